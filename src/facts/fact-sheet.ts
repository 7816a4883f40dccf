import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { Problem } from '../problem';
import { readBlocks } from './blocks';
import { indexSheet } from './citations';
import { removeComments, type Removed } from './comments';
import { decodeFactFile, refuseBinary, refuseOversize } from './decode';
import type { Fact, FactSheet, Layout } from './fact';
import { attachFootnotes } from './footnotes';
import { inlineReferences, plainText } from './inline';
import { markerOfHeading } from './markers';
import { readOutline, type Entry, type Outline } from './outline';
import { removeRegions } from './regions';
import { joinRunOns } from './run-ons';
import { warningsFor } from './warnings';
import { Recent } from '../recent';
import { withoutHiddenCharacters } from '../text/hidden-characters';

export { decodeFactFile };
export type { Fact, FactSheet };

export const MAX_FACTS = 20_000;

/** Word saves its bullets as private-use characters. */
const WORD_BULLET = /[\uf0a7\uf0b7\uf0d8\uf0fc]/g;

const sheets = new Recent<Recent<FactSheet>>(8);

/** Reads a fact file. The result is shared between callers and must not be changed. */
export function loadFacts(
	source: string | Buffer,
	options: { sections?: string[] } = {},
): FactSheet {
	const text = Buffer.isBuffer(source) ? decodeFactFile(source) : source;
	if (typeof text !== 'string') {
		throw new Problem('factFileMissing', 'No fact file was given. Pass its text.');
	}
	refuseOversize(text.length);
	const sections = (options.sections ?? []).map((name) => name.trim()).filter(Boolean);
	const bySections = sheets.get(text, () => new Recent(4));
	return bySections.get(sections.join('\n'), () => parse(text, sections));
}

export interface ReadOptions {
	/** Its extension tells the format. */
	fileName?: string;
	sections?: string[];
}

/** Reads a fact file of any format. The result is shared between callers and must not be changed. */
export async function readFacts(
	source: string | Buffer,
	options: ReadOptions = {},
): Promise<FactSheet> {
	return loadFacts(source, options);
}

function parse(source: string, sections: string[]): FactSheet {
	refuseBinary(source);
	const unixText = source.normalize('NFC').replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n');
	const text = withoutHiddenCharacters(
		stripVTControlCharacters(unixText).replace(WORD_BULLET, '•'),
	);
	if (!text.trim()) {
		throw new Problem('factFileEmpty', 'The fact file is empty. Write one fact a line.');
	}
	const sourceLines = text.split('\n');
	const { lines, removed } = removeComments(sourceLines);
	const regions = removeRegions(lines, sourceLines);
	const outline = readOutline(joinRunOns(readBlocks(inlineReferences(regions.lines))));
	outline.title ??= frontMatterTitle(removed);

	const isQuotable = sectionFilter(outline, sections);
	const candidates = outline.entries.filter(isQuotable);
	refuseCount(candidates.length);
	const outside = outline.entries
		.filter((entry) => !isQuotable(entry))
		.map((entry) => ({ ...entry, reason: 'outside the quotable sections' }));
	const hidden = [...removed, ...regions.removed, ...outline.withheld, ...outside];
	const { entries, withheld: unnoted } = attachFootnotes(candidates, hidden);
	refuseCount(entries.length);
	const withheld = [...hidden, ...unnoted].sort((a, b) => a.line - b.line);

	const facts = identify(entries);
	const sheet: FactSheet = {
		title: outline.title,
		digest: sha256(text),
		facts: [...facts.keys()],
		withheld: withheld.map(({ line, reason }) => ({ line, reason })),
		warnings: warningsFor(outline.title, entries, withheld),
	};
	indexSheet(sheet, facts, withheld.map((entry) => entry.text).join('\n'));
	return sheet;
}

function frontMatterTitle(removed: Removed[]): string | null {
	const entry = removed.find(
		({ reason, text }) => reason === 'front matter' && /^title ?[:=]/i.test(text),
	);
	const value =
		entry?.text
			.slice(0, 200)
			.replace(/^title ?[:=]/i, '')
			.trim() ?? '';
	const title = plainText(value.replace(/^(["'])(.*)\1$/, '$2'));
	return title && !markerOfHeading(title) ? title : null;
}

function sectionFilter(outline: Outline, sections: string[]): (entry: Entry) => boolean {
	const keyOf = (name: string): string => name.replace(/^#+\s*/, '').toLowerCase();
	const known = new Set(outline.headings.map(keyOf));
	const missing = sections.find((name) => !known.has(keyOf(name)));
	if (missing) {
		throw new Problem(
			'unknownSection',
			`The fact file has no quotable section "${missing}". Name a heading as it is written there.`,
		);
	}
	const wanted = new Set(sections.map(keyOf));
	if (!wanted.size || wanted.has(keyOf(outline.title ?? ''))) return () => true;
	return (entry) => entry.headings.some((heading) => wanted.has(keyOf(heading)));
}

function refuseCount(count: number): void {
	if (count === 0) {
		throw new Problem(
			'noQuotableFacts',
			'The fact file has nothing to quote: only headings, comments or INTERNAL and TODO lines. Add a fact.',
		);
	}
	if (count > MAX_FACTS) {
		throw new Problem('tooManyFacts', `The fact file has over ${MAX_FACTS} facts. Shorten it.`);
	}
}

/** Gives each fact with its layout. An id depends on the words alone, so other edits keep it. */
function identify(entries: Entry[]): Map<Fact, Layout> {
	const facts = new Map<Fact, Layout>();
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
		facts.set({ id, text, context, line }, entry);
	}
	return facts;
}

function idOf(text: string): string {
	return `F${sha256(text).slice(0, 8)}`;
}

function sha256(text: string): string {
	return createHash('sha256').update(text).digest('hex');
}
