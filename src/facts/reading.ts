import { createHash } from 'node:crypto';
import { Problem } from '../problem';
import type { Entry, Withheld } from './entry';
import type { Fact, Layout } from './fact';
import { attachFootnotes } from './footnotes';
import type { FactDocument } from './formats/document';
import { withLeadIn } from './lead-ins';
import { readDocument } from './read-document';
import { doubtsAbout } from './warnings';

/** A fact or a withheld line. */
export interface ReadLine {
	line: number;
	/** Where the owner finds it, as in "Line 7" or "Row 3 of prices.csv". */
	place: string;
	warnings: string[];
	quotable?: { fact: Fact; layout: Layout };
	withheld?: { reason: string; text: string };
}

/** All that is known about a set of sources, as plain data that can pass between threads. */
export interface Reading {
	title: string | null;
	digest: string;
	/** Each source as Markdown, from which the same facts can be read again. */
	texts: string[];
	/** Those that concern no one line. */
	warnings: string[];
	lines: ReadLine[];
}

export interface NamedDocument extends FactDocument {
	name?: string;
}

const MAX_FACTS = 20_000;
const MAX_WITHHELD = 50_000;

/** Reads each document on its own, so that no heading or comment reaches into the next. */
export function readDocuments(
	documents: NamedDocument[],
	sections: string[],
	today: string,
): Reading {
	const outlines = documents.map((document) => readDocument(document, today));
	const title = outlines.find((outline) => outline.title)?.title ?? null;
	const wanted = wantedSections(
		sections,
		outlines.flatMap(({ headings }) => headings),
	);
	const entries: Entry[][] = [];
	const withheld: Withheld[][] = [];
	const starts: number[] = [];
	let start = 0;

	for (const outline of outlines) {
		const isWhole = !wanted.size || wanted.has(sectionKey(outline.title ?? ''));
		const isQuotable = ({ headings }: Entry): boolean =>
			isWhole || headings.some((heading) => wanted.has(sectionKey(heading)));
		const outside = outline.entries
			.filter((entry) => !isQuotable(entry))
			.map(({ line, text }) => ({ line, text, reason: 'outside the quotable sections' }));
		const hidden = [...outline.withheld, ...outside];
		if (hidden.length > MAX_WITHHELD) {
			throw new Problem(
				'tooManyFacts',
				`The fact file has over ${MAX_WITHHELD} withheld lines. Shorten it.`,
			);
		}
		const candidates = outline.entries.filter(isQuotable);
		refuseTooMany(candidates.length);
		const noted = attachFootnotes(candidates, hidden);
		entries.push(
			noted.entries.map((it) => ({
				...it,
				line: it.line + start,
				parentLine: it.parentLine && it.parentLine + start,
			})),
		);
		withheld.push([...hidden, ...noted.withheld].map((it) => ({ ...it, line: it.line + start })));
		starts.push(start);
		start += outline.text.split('\n').length;
	}

	const placeOf = (line: number): string => {
		const at = starts.findLastIndex((first) => first < line);
		const { places, name } = documents[at];
		const place = places?.[line - starts[at] - 1] || `Line ${line - starts[at]}`;
		return documents.length > 1 ? `${place} of ${name ?? `source ${at + 1}`}` : place;
	};
	const facts = identify(entries.flat());
	if (!facts.size) refuseNone(withheld.flat());
	refuseTooMany(facts.size);
	const doubts = doubtsAbout([...facts.keys()], placeOf, today);
	const lines = [
		...withheld.flat().map(({ line, reason, text, warning }) => ({
			line,
			place: placeOf(line),
			warnings: warning ? [warning] : [],
			withheld: { reason, text },
		})),
		...[...facts].map(([entry, fact]) => ({
			line: entry.line,
			place: placeOf(entry.line),
			warnings: doubts.get(entry) ?? [],
			quotable: { fact, layout: layoutFrom(entry) },
		})),
	];
	const texts = outlines.map(({ text }) => text);
	return {
		title,
		digest: sha256(texts.join('\0')),
		texts,
		warnings: documents.flatMap(({ warnings = [] }) => warnings),
		lines: lines.sort((one, other) => one.line - other.line),
	};
}

function sectionKey(name: string): string {
	return name.replace(/^#+\s*/, '').toLowerCase();
}

function wantedSections(sections: string[], headings: string[]): Set<string> {
	const known = new Set(headings.map(sectionKey));
	const missing = sections.find((name) => !known.has(sectionKey(name)));
	if (missing) {
		throw new Problem(
			'unknownSection',
			`The fact file has no quotable section "${missing}". Name a heading as it is written there.`,
		);
	}
	return new Set(sections.map(sectionKey));
}

function refuseNone(withheld: Withheld[]): never {
	const reasons = [...new Set(withheld.map(({ reason }) => reason))].join(', ');
	const found = reasons ? `headings and withheld lines (${reasons})` : 'headings';
	throw new Problem(
		'noQuotableFacts',
		`The fact file has nothing to quote: only ${found}. Add a fact.`,
	);
}

function refuseTooMany(count: number): void {
	if (count <= MAX_FACTS) return;
	throw new Problem('tooManyFacts', `The fact file has over ${MAX_FACTS} facts. Shorten it.`);
}

/** An id depends on the words alone, so other edits keep it. */
function identify(entries: Entry[]): Map<Entry, Fact> {
	const facts = new Map<Entry, Fact>();
	const ids = new Set<string>();
	const seen = new Set<string>();
	for (const entry of entries) {
		const { text, headings, line } = entry;
		const context = headings.join(' > ');
		const placed = `${context}\n${text}`;
		if (seen.has(placed)) continue;
		seen.add(placed);
		let id = idOf(text);
		if (ids.has(id)) id = idOf(placed);
		ids.add(id);
		facts.set(entry, { id, text: withQuestion(entry), context, line });
	}
	return facts;
}

function withQuestion({ text, question, needsQuestion }: Entry): string {
	if (!question) return text;
	if (text.includes(`${question}:`) || (question.endsWith('?') && text.includes(question))) {
		return text.replace(`${question}: `, () => withLeadIn(question, ''));
	}
	return needsQuestion ? withLeadIn(question, text) : text;
}

function layoutFrom({ ownText, text, headings, question, parentLine, sign, cells }: Entry): Layout {
	// A lead-in inside an answer is in the fact's text, which leaves the question as the last heading.
	const asked = question ? headings.lastIndexOf(question) : headings.length;
	const own = headings.filter((heading, at) => at <= asked || !text.includes(`${heading}:`));
	return { ownText, headings: own, parentLine, sign, cells };
}

function idOf(text: string): string {
	return `F${sha256(text).slice(0, 8)}`;
}

function sha256(text: string): string {
	return createHash('sha256').update(text).digest('hex');
}
