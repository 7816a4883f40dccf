import type { FactSheet } from '../facts/fact';
import { languageOfSheet } from './cues';

/** A bare price list has too few common words to show its language. */
const LEAST_SENTENCES = 5;
const SENTENCE = /(?:\p{Ll}{2,},? ){4}\p{Ll}+\.|。/u;

export function languageWarnings(sheet: FactSheet): string[] {
	if (languageOfSheet(sheet)) return [];
	const sentences = sheet.facts.slice(0, 200).filter(({ text }) => SENTENCE.test(text));
	if (sentences.length < LEAST_SENTENCES) return [];
	return [
		'The facts seem to be in a language whose marks for private notes are not recognised. Start each private note with INTERNAL.',
	];
}
