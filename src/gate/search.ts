import type MiniSearch from 'minisearch';
import type { Fact, FactSheet } from '../facts/fact';
import { sheetLanguage } from '../facts/sheet-language';
import type { Language } from '../languages/language';
import { loadLanguages } from '../languages/languages';
import { tokenize } from '../text/tokens';

const MAX_QUERY_LENGTH = 5000;

const indexes = new WeakMap<FactSheet, MiniSearch>();

/** The facts that share words with the question, the best match first. */
export function searchFacts(sheet: FactSheet, question: string): Fact[] {
	const language = sheetLanguage(sheet, loadLanguages());
	const index = indexes.get(sheet) ?? buildIndex(sheet, language);
	indexes.set(sheet, index);
	const words = new Set(searchWords(question.slice(0, MAX_QUERY_LENGTH), language));
	const results = index.search([...words].join(' '), {
		boost: { text: 2 },
		tokenize: (query) => query.split(' '),
	});
	return results.map((result) => sheet.facts[result.id]);
}

function buildIndex(sheet: FactSheet, language: Language): MiniSearch {
	const Index = require('minisearch') as typeof MiniSearch;
	const index = new Index({
		fields: ['text', 'context'],
		tokenize: (text) => searchWords(text, language),
	});
	index.addAll(sheet.facts.map(({ text, context }, id) => ({ id, text, context })));
	return index;
}

/** The stems of the content words, with synonyms folded together. */
export function searchWords(text: string, language: Language): string[] {
	const tokens = language.synonyms.apply(language.rewrites.apply(language.expand(tokenize(text))));
	return tokens
		.filter(({ kind, key }) => kind !== 'mark' && !language.roles.has(key))
		.map(({ key }) => language.stem(key));
}
