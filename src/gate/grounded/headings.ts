import type { Fact, FactSheet } from '../../facts/fact';
import { factLanguage } from '../../facts/sheet-language';
import type { Judgement } from './finding';
import type { Languages } from '../../languages/languages';
import { isCapitalised, keysOf, type Token } from '../../text/tokens';

/** The words of each heading of a sheet, by its first word. */
const indexes = new WeakMap<FactSheet, Map<string, string[][]>>();

/**
 * "About the York branch:" may not lead into a fact from under "Leeds branch". Headings such as
 * "Delivery" only sort the facts, so this holds for those that name a place, a product or a group.
 */
export function checkHeadings(
	judgements: Judgement[],
	sheet: FactSheet,
	languages: Languages,
): void {
	let named: Named[] = [];
	for (const { piece, facts, findings } of judgements) {
		if (piece.kind === 'courtesy' || piece.kind === 'leadIn') {
			const found = namedHeadings(piece.tokens, sheet);
			if (found.length) named = found;
			continue;
		}
		const stray = facts.find((fact) => isMisplaced(fact, named, sheet, languages));
		if (stray && !findings.length)
			findings.push({ rule: 'wrongAttachment', span: piece, fact: stray });
	}
}

interface Named {
	words: string[];
	/** The heading's first word, as the reply writes it. */
	opening: Token;
}

function namedHeadings(tokens: Token[], sheet: FactSheet): Named[] {
	const index = indexOf(sheet);
	const keys = new Set(tokens.map(({ key }) => key));
	return tokens.slice(1).flatMap((opening) => {
		const headings = index.get(opening.key) ?? [];
		const isNamed = (words: string[]): boolean => words.every((word) => keys.has(word));
		return headings.filter(isNamed).map((words) => ({ words, opening }));
	});
}

function isMisplaced(fact: Fact, named: Named[], sheet: FactSheet, languages: Languages): boolean {
	if (!named.length) return false;
	const [heading, text] = [fact.context, fact.text].map(keysOf);
	const isIn = (keys: string[], words: string[]): boolean =>
		words.every((word) => keys.includes(word));
	if (!heading.length || named.some(({ words }) => isIn([...heading, ...text], words)))
		return false;
	// A fact that names its own heading cannot be taken for another's.
	const own = keysOf(fact.context.split(' > ').at(-1) ?? '');
	if (isIn(text, own)) return false;

	const { capitalisesNouns, lists } = factLanguage(fact, sheet, languages);
	return named.some(({ words, opening }) => {
		const isSibling = words.length > 1 && words.at(-1) === own.at(-1);
		const isGroup = words.some((word) => lists.groups.has(word));
		return isSibling || isGroup || (!capitalisesNouns && isCapitalised(opening));
	});
}

function indexOf(sheet: FactSheet): Map<string, string[][]> {
	let index = indexes.get(sheet);
	if (index) return index;
	index = new Map();
	for (const heading of new Set(sheet.facts.flatMap(({ context }) => context.split(' > ')))) {
		const words = heading === sheet.title ? [] : keysOf(heading);
		const others = index.get(words[0]) ?? [];
		if (words.length) index.set(words[0], others);
		others.push(words);
	}
	indexes.set(sheet, index);
	return index;
}
