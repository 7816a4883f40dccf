import type MiniSearch from 'minisearch';
import type { Language } from '../languages/language';
import { loadLanguages } from '../languages/languages';
import { finishAtOnce, type Steps } from '../steps';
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

type Searched = Pick<Fact, 'text' | 'context'>;

/** A longer section is indexed in parts, each of which takes little time. */
const PART_LENGTH = 10_000;

/** In a larger index, the tables of all common words would grow at once, and stall n8n. */
const INDEX_SIZE = 4000;

/** Gives the passages that match a question, the best first. */
type Search<Found> = (question: string) => Found[];

const factSearches = new WeakMap<FactSheet, Search<Fact>>();
const sectionSearches = new WeakMap<FactSheet, Search<Searched>>();

/** Builds ahead what the two searches would build on first need. */
export function* indexing(sheet: FactSheet): Steps {
	yield* factSearch(sheet);
	yield* sectionSearch(sheet);
}

/** Every context of the sheet: the best match first, and those with no match last, in file order. */
export function rankSections(sheet: FactSheet, question: string): string[] {
	const matches = finishAtOnce(sectionSearch(sheet))(question);
	return [...new Set([...matches, ...sheet.facts].map(({ context }) => context))];
}

/** The facts that best match the question, the best first. Fewer than `count` if fewer match. */
export function nearestFacts(sheet: FactSheet, question: string, count: number): Fact[] {
	return finishAtOnce(factSearch(sheet))(question).slice(0, count);
}

function* factSearch(sheet: FactSheet): Steps<Search<Fact>> {
	const search = factSearches.get(sheet) ?? (yield* searchOver(sheet.facts, sheet));
	factSearches.set(sheet, search);
	return search;
}

function* sectionSearch(sheet: FactSheet): Steps<Search<Searched>> {
	const search =
		sectionSearches.get(sheet) ??
		(yield* searchOver(sectionsOf(sheet), sheet, SECTION_LENGTH_COST));
	sectionSearches.set(sheet, search);
	return search;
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

function sectionsOf({ facts }: FactSheet): Searched[] {
	const parts: Searched[] = [];
	const open = new Map<string, Searched>();
	for (const { context, text } of facts) {
		let part = open.get(context);
		if (!part || part.text.length > PART_LENGTH) parts.push((part = { context, text: '' }));
		open.set(context, part);
		part.text += `${text}\n`;
	}
	return parts;
}

function* searchOver<Found extends Searched>(
	passages: Found[],
	sheet: FactSheet,
	lengthCost = 0,
): Steps<Search<Found>> {
	const languages = loadLanguages();
	yield;
	const language = sheetLanguage(sheet, languages);
	const termsOf = (text: string): string[] => [
		...searchWords(text, language).flatMap(withGrams),
		// "Who" and "when" tell one question of a FAQ from another.
		...keysOf(text).filter((key) => language.roles.has(key)),
	];
	const Index = require('minisearch') as typeof MiniSearch;
	const indexes = Array.from(
		{ length: Math.ceil(passages.length / INDEX_SIZE) },
		() => new Index({ fields: ['text', 'context'], tokenize: termsOf }),
	);
	// Dealt out in turn, so that a word is about as rare in each index.
	for (const [id, { text, context }] of passages.entries()) {
		yield indexes[id % indexes.length].add({ id, text, context });
	}
	return (question) => {
		const terms = [...new Set(termsOf(question.slice(0, MAX_QUERY_LENGTH)))];
		return (
			indexes
				.flatMap((index) => index.search(question, { ...WEIGHTS, tokenize: () => terms }))
				// MiniSearch multiplies by the number of matched terms, which favours long passages.
				.map(({ id, score, queryTerms }) => ({
					id,
					score: score / queryTerms.length / passages[id].text.length ** lengthCost,
				}))
				.sort((one, other) => other.score - one.score || one.id - other.id)
				.map(({ id }) => passages[id])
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
