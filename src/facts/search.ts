import type MiniSearch from 'minisearch';
import type { Language } from '../languages/language';
import { loadLanguages } from '../languages/languages';
import { keysOf, tokenize } from '../text/tokens';
import type { Fact, FactSheet } from './fact';
import { sheetLanguage } from './sheet-language';

const MAX_QUERY_LENGTH = 5000;
const MAX_WORD_LENGTH = 40;
const GRAM_LENGTH = 4;

/** "US" and "IT" are no pronouns. */
const ABBREVIATION = /^\p{Lu}{2}$/u;

/** Plain BM25. A heading says more of a passage's subject than its text does. */
const WEIGHTS = { bm25: { k: 1.2, b: 1, d: 0 }, boost: { context: 2 } };

/** Of two sections that match alike, the shorter leaves more room in a prompt. */
const SECTION_LENGTH_COST = 0.25;

type Passage = Pick<Fact, 'text' | 'context'>;

/** Gives the places of the passages that match a question, the best first. */
type Search = (question: string) => number[];

const factSearches = new WeakMap<FactSheet, Search>();
const sectionSearches = new WeakMap<FactSheet, Search>();

/** Every context of the sheet: the best match first, and those with no match last, in file order. */
export function rankSections(sheet: FactSheet, question: string): string[] {
	const contexts = [...new Set(sheet.facts.map((fact) => fact.context))];
	const search =
		sectionSearches.get(sheet) ?? searchOver(sectionsOf(sheet), sheet, SECTION_LENGTH_COST);
	sectionSearches.set(sheet, search);
	return [...new Set([...search(question).map((at) => contexts[at]), ...contexts])];
}

/** The facts that best match the question, the best first. Fewer than `count` if fewer match. */
export function nearestFacts(sheet: FactSheet, question: string, count: number): Fact[] {
	const search = factSearches.get(sheet) ?? searchOver(sheet.facts, sheet);
	factSearches.set(sheet, search);
	return search(question)
		.slice(0, count)
		.map((at) => sheet.facts[at]);
}

/** The stems of the content words, with synonyms folded together. */
export function searchWords(text: string, language: Language): string[] {
	const tokens = language.synonyms.apply(language.rewrites.apply(language.expand(tokenize(text))));
	return tokens
		.filter(
			({ kind, key, text }) =>
				kind !== 'mark' && (!language.roles.has(key) || ABBREVIATION.test(text)),
		)
		.map(({ key }) => language.stem(key));
}

function sectionsOf({ facts }: FactSheet): Passage[] {
	const texts = new Map<string, string>();
	for (const { context, text } of facts) texts.set(context, `${texts.get(context) ?? ''}${text}\n`);
	return [...texts].map(([context, text]) => ({ context, text }));
}

function searchOver(passages: Passage[], sheet: FactSheet, lengthCost = 0): Search {
	const language = sheetLanguage(sheet, loadLanguages());
	const termsOf = (text: string): string[] => [
		...searchWords(text, language).flatMap(withGrams),
		// "Who" and "when" tell one question of a FAQ from another.
		...keysOf(text).filter((key) => language.roles.has(key)),
	];
	const Index = require('minisearch') as typeof MiniSearch;
	const index = new Index({ fields: ['text', 'context'], tokenize: termsOf });
	index.addAll(passages.map(({ text, context }, id) => ({ id, text, context })));
	return (question) => {
		const terms = [...new Set(termsOf(question.slice(0, MAX_QUERY_LENGTH)))];
		return (
			index
				.search(question, { ...WEIGHTS, tokenize: () => terms })
				// MiniSearch multiplies by the number of matched terms, which favours long passages.
				.map(({ id, score, queryTerms }) => ({
					id,
					score: score / queryTerms.length / passages[id].text.length ** lengthCost,
				}))
				.sort((one, other) => other.score - one.score || one.id - other.id)
				.map(({ id }) => id)
		);
	};
}

/** Runs of letters match inflections, compounds and typing errors in a language with no stemmer. */
function withGrams(word: string): string[] {
	const plain = word.slice(0, MAX_WORD_LENGTH).normalize('NFD').replace(/\p{M}/gu, '');
	const padded = `^${plain}$`;
	if (padded.length <= GRAM_LENGTH || /\d/.test(plain)) return [padded];
	const starts = Array.from({ length: padded.length - GRAM_LENGTH + 1 }, (_, at) => at);
	return [padded, ...starts.map((at) => padded.slice(at, at + GRAM_LENGTH))];
}
