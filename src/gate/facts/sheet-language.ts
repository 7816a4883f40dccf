import type { Language } from '../languages/language';
import { detectLanguage, type Languages } from '../languages/languages';
import { tokenize } from '../text/tokens';
import type { FactSheet } from './fact';

const SAMPLE_FACTS = 40;

/** The language of the file's first facts. */
export function sheetLanguage(sheet: FactSheet, languages: Languages): Language {
	const sample = sheet.facts.slice(0, SAMPLE_FACTS).map((fact) => fact.text.slice(0, 200));
	const tokens = tokenize(sample.join(' '));
	// A file of a line or two has too few words to tell.
	const fallback = tokens.length < 30 ? languages.all[0] : languages.unknown;
	return detectLanguage(tokens, languages) ?? fallback;
}
