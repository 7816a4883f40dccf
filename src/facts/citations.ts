import { loadLanguages } from '../languages/languages';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import { withoutFinalStop } from '../text/sentences';
import { keysOf, tokenize } from '../text/tokens';
import { type Fact, type FactSheet, type Layout, MAX_FACT_LENGTH } from './fact';
import { plainText } from './inline';
import type { Reading } from './reading';

/** Each part is built on first need: most drafts cite exactly, and most are not held. */
interface SheetIndex {
	reading: Reading;
	layouts?: Map<Fact, Layout>;
	byIdOrText?: Map<string, Fact>;
	byWords?: Map<string, Fact>;
	privateWords?: Set<string>;
}

// Kept beside the sheet, so that a sheet can be shown or stored without its withheld text.
const indexes = new WeakMap<FactSheet, SheetIndex>();

export function attachReading(sheet: FactSheet, reading: Reading): void {
	indexes.set(sheet, { reading });
}

/** A sheet that was copied or built by hand has no reading. */
function indexOf(sheet: FactSheet): SheetIndex {
	const index = indexes.get(sheet) ?? { reading: { ...sheet, texts: [], lines: [] } };
	indexes.set(sheet, index);
	return index;
}

export function readingOf(sheet: FactSheet): Reading {
	return indexOf(sheet).reading;
}

function layoutsOf(index: SheetIndex): Map<Fact, Layout> {
	index.layouts ??= new Map(
		index.reading.lines.flatMap(({ quotable }) =>
			quotable ? [[quotable.fact, quotable.layout]] : [],
		),
	);
	return index.layouts;
}

function indexIds({ facts }: FactSheet): Map<string, Fact> {
	const byIdOrText = new Map<string, Fact>();
	for (const fact of facts.toReversed())
		byIdOrText.set(fact.text, fact).set(fact.id.toLowerCase(), fact);
	return byIdOrText;
}

export function layoutOf(sheet: FactSheet, fact: Fact): Layout {
	const headings = fact.context ? fact.context.split(' > ') : [];
	return layoutsOf(indexOf(sheet)).get(fact) ?? { ownText: fact.text, headings };
}

/** The fact that a citation names: by its id, its whole text, or both as the prompt lists them. */
export function findCited(sheet: FactSheet, citation: string): Fact | undefined {
	if (citation.length > 2 * MAX_FACT_LENGTH) return undefined;
	const index = indexOf(sheet);
	index.byIdOrText ??= indexIds(sheet);
	const exact = index.byIdOrText.get(citation);
	if (exact) return exact;

	const [, id, rest] = /^\[?(f[\da-f]{8})\b\]?:?(.*)$/is.exec(citation.trim()) ?? [];
	if (id) {
		const fact = index.byIdOrText.get(id.toLowerCase());
		const texts = fact ? [fact.text, layoutOf(sheet, fact).ownText] : [];
		return !rest || texts.some((text) => wordsOf(text) === wordsOf(rest)) ? fact : undefined;
	}
	index.byWords ??= indexWords(sheet, index);
	const unbulleted = plainText(withoutHiddenCharacters(citation)).replace(/^[-*•] /, '');
	return index.byWords.get(wordsOf(citation)) ?? index.byWords.get(wordsOf(unbulleted));
}

function indexWords(sheet: FactSheet, index: SheetIndex): Map<string, Fact> {
	const byWords = new Map<string, Fact>();
	for (const [fact, { ownText }] of layoutsOf(index)) {
		if (ownText !== fact.text) byWords.set(wordsOf(ownText), fact);
	}
	for (const fact of sheet.facts.toReversed()) byWords.set(wordsOf(fact.text), fact);
	byWords.delete('');
	return byWords;
}

function wordsOf(text: string): string {
	const tokens = withoutFinalStop(tokenize(text));
	return tokens.map((token) => token.key).join(' ');
}

/** Whether the text has a word that stands in a withheld line and in no quotable one. */
export function hasPrivateWord(sheet: FactSheet, text: string): boolean {
	const index = indexOf(sheet);
	if (!index.privateWords) {
		const isTelling = (key: string): boolean =>
			/[\p{L}\d]/u.test(key) && !loadLanguages().all.some(({ roles }) => roles.has(key));
		const withheldText = index.reading.lines.map(({ withheld }) => withheld?.text ?? '').join('\n');
		index.privateWords = new Set([...new Set(keysOf(withheldText))].filter(isTelling));
		for (const fact of index.privateWords.size ? sheet.facts : []) {
			for (const key of keysOf(fact.text)) index.privateWords.delete(key);
		}
	}
	const { privateWords } = index;
	return keysOf(text).some((key) => privateWords.has(key));
}
