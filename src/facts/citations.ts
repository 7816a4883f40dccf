import { loadLanguages } from '../languages/languages';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import { withoutFinalStop } from '../text/sentences';
import { keysOf, tokenize } from '../text/tokens';
import type { Fact, FactSheet, Layout } from './fact';
import { plainText } from './inline';
import { MAX_FACT_LENGTH } from './outline';

interface SheetIndex {
	byIdOrText: Map<string, Fact>;
	layouts: Map<Fact, Layout>;
	withheldText: string;
	/** Built on first need: most drafts cite exactly, and most are not held. */
	byWords?: Map<string, Fact>;
	privateWords?: Set<string>;
}

// Kept beside the sheet, so that a sheet can be shown or stored without its withheld text.
const indexes = new WeakMap<FactSheet, SheetIndex>();

export function indexSheet(
	sheet: FactSheet,
	layouts = new Map<Fact, Layout>(),
	withheldText = '',
): SheetIndex {
	const byIdOrText = new Map<string, Fact>();
	for (const fact of sheet.facts.toReversed()) {
		byIdOrText.set(fact.text, fact).set(fact.id.toLowerCase(), fact);
	}
	const index = { byIdOrText, layouts, withheldText };
	indexes.set(sheet, index);
	return index;
}

function indexOf(sheet: FactSheet): SheetIndex {
	return indexes.get(sheet) ?? indexSheet(sheet);
}

export function layoutOf(sheet: FactSheet, fact: Fact): Layout {
	const headings = fact.context ? fact.context.split(' > ') : [];
	return indexOf(sheet).layouts.get(fact) ?? { ownText: fact.text, headings };
}

/** The fact that a citation names: by its id, its whole text, or both as the prompt lists them. */
export function findCited(sheet: FactSheet, citation: string): Fact | undefined {
	if (citation.length > 2 * MAX_FACT_LENGTH) return undefined;
	const index = indexOf(sheet);
	const exact = index.byIdOrText.get(citation);
	if (exact) return exact;

	const [, id, rest] = /^\[?(f[\da-f]{8})\b\]?:?(.*)$/is.exec(citation.trim()) ?? [];
	if (id) {
		const fact = index.byIdOrText.get(id.toLowerCase());
		return fact && (!rest || wordsOf(rest) === wordsOf(fact.text)) ? fact : undefined;
	}
	index.byWords ??= indexWords(sheet, index);
	const unbulleted = plainText(withoutHiddenCharacters(citation)).replace(/^[-*•] /, '');
	return index.byWords.get(wordsOf(citation)) ?? index.byWords.get(wordsOf(unbulleted));
}

function indexWords(sheet: FactSheet, { layouts }: SheetIndex): Map<string, Fact> {
	const byWords = new Map<string, Fact>();
	for (const [fact, { ownText }] of layouts) {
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
		index.privateWords = new Set([...new Set(keysOf(index.withheldText))].filter(isTelling));
		for (const fact of index.privateWords.size ? sheet.facts : []) {
			for (const key of keysOf(fact.text)) index.privateWords.delete(key);
		}
	}
	const { privateWords } = index;
	return keysOf(text).some((key) => privateWords.has(key));
}
