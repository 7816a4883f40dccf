import { wordsOf } from '../drafting/cues';
import { splitSentences } from '../drafting/sentences';
import { readingOf } from '../facts/citations';
import type { FactSheet } from '../facts/fact';
import { valuesIn } from '../gate/values/values-in';

const RUN_LENGTH = 5;

function tracesOf(text: string): string[] {
	const words = wordsOf(text);
	const runs = words
		.slice(RUN_LENGTH - 1)
		.map((_, at) => words.slice(at, at + RUN_LENGTH).join(' '));
	// Too many sentences have a weekday or a small count.
	const telling = valuesIn(text).filter(
		({ kind, text: written }) => kind !== 'weekday' && (kind !== 'number' || /\d{3}/.test(written)),
	);
	return [...runs, ...telling.map(({ key }) => key)];
}

/**
 * Staff do tell a customer the door code or the secret discount. This takes out each sentence
 * that has a value or a run of words which only a withheld line has.
 */
export function withheldRemover(sheet: FactSheet | null): (text: string) => string {
	const lines = sheet ? readingOf(sheet).lines : [];
	const traces = new Set(lines.flatMap(({ withheld }) => tracesOf(withheld?.text ?? '')));
	for (const { text } of sheet?.facts ?? []) for (const it of tracesOf(text)) traces.delete(it);
	const isClean = (sentence: string): boolean => !tracesOf(sentence).some((it) => traces.has(it));
	return (text) =>
		paragraphsOf(text)
			.map((paragraph) => splitSentences(paragraph).filter(isClean).join(' '))
			.filter(Boolean)
			.join('\n');
}

/** Mail programs wrap lines in the middle of a sentence. */
export function paragraphsOf(text: string): string[] {
	return text.split(/\n\s*\n|\n(?=[-*•] )/).map((it) => it.replace(/\s+/g, ' ').trim());
}
