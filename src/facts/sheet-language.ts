import type { Language } from '../languages/language';
import { detectLanguage, type Languages } from '../languages/languages';
import { tokenize } from '../text/tokens';
import type { Fact, FactSheet } from './fact';

const SAMPLE_FACTS = 40;

const detected = new WeakMap<Languages, WeakMap<Fact | FactSheet, Language>>();

/** The language of the file's first facts. */
export function sheetLanguage(sheet: FactSheet, languages: Languages): Language {
	return remembered(sheet, languages, () => {
		const sample = sheet.facts.slice(0, SAMPLE_FACTS).map((fact) => fact.text.slice(0, 200));
		const tokens = tokenize(sample.join(' '));
		// A file of a line or two has too few words to tell.
		if (tokens.length < 30) return detectLanguage(tokens, languages, 1) ?? languages.all[0];
		return detectLanguage(tokens, languages) ?? languages.unknown;
	});
}

/** A fact is in its file's language unless it clearly is in another. */
export function factLanguage(fact: Fact, sheet: FactSheet, languages: Languages): Language {
	return remembered(fact, languages, () => {
		return detectLanguage(tokenize(fact.text), languages) ?? sheetLanguage(sheet, languages);
	});
}

function remembered(key: Fact | FactSheet, languages: Languages, detect: () => Language): Language {
	const known = detected.get(languages) ?? new WeakMap<Fact | FactSheet, Language>();
	const language = known.get(key) ?? detect();
	detected.set(languages, known.set(key, language));
	return language;
}
