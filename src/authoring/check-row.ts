import { unsupportedValues } from '../values/unsupported-values';
import { findValues } from '../values/values-in';
import type { Line } from './lines';
import { type Wording, wordingProblem } from './wording';
import { wordsOf } from '../text/words';

const WORD_OR_SIGN = /\p{L}*\p{Sc}|\p{L}+/gu;

/** A table names its currency once, apart from its numbers, so each word is tried as one. */
function currenciesIn(sources: string[], language: string | undefined): string[] {
	const words = [...new Set(sources.join(' ').match(WORD_OR_SIGN))];
	const prices = [...sources, ...words.map((word) => `2 ${word}`)].join('\n');
	return findValues(prices, language).flatMap(({ currencies = [] }) => currencies);
}

/** The model is told to write "Sept" out, and notes shorten a month or a day in any way. */
function isShortenedIn(value: string, sources: string[], language: string | undefined): boolean {
	const [found] = findValues(value, language);
	if (/\d/.test(value) || (found?.kind !== 'date' && found?.kind !== 'weekday')) return false;
	const name = value.toLowerCase();
	// A script without spaces shortens it to its first sign.
	if (/^\p{Script=Han}/u.test(name)) return sources.some((it) => it.includes(name[0]));
	return wordsOf(sources.join(' ')).some((word) => word.length > 1 && name.startsWith(word));
}

function missingValues(wording: Wording, cited: Line[]): string[] {
	const { text, link, language, validFrom = '', validUntil = '' } = wording;
	const sources = cited.map((line) => line.text);
	const missing = [text, validFrom, validUntil]
		.flatMap((it) =>
			it ? unsupportedValues(it, sources, { language, sourceLanguage: language }) : [],
		)
		.filter((it) => !isShortenedIn(it, sources, language));
	// To the reader of values, a bare number stands for any currency.
	const prices = findValues(text, language).filter((it) => it.currencies && !it.isLoose);
	const named = prices.length ? currenciesIn(sources, language) : [];
	const unnamed = prices.filter(({ currencies }) => !currencies?.some((it) => named.includes(it)));
	const hasLink = !link || sources.some((it) => it.includes(link));
	const lacking = unnamed.filter((it) => !missing.includes(it.text));
	return [
		...missing,
		...lacking.map((it) => `the currency of ${it.text}`),
		...(hasLink ? [] : [link]),
	];
}

/** The lines that a row rests on, with each heading that it needs, and why it fails if it does. */
export function checkRow(
	wording: Wording,
	cited: Line[],
	shown: Line[],
): { source: Line[]; problem?: string } {
	const problem = cited.length ? wordingProblem(wording) : 'It names no line of the source.';
	if (problem) return { source: cited, problem };
	let [source, missing] = [cited, missingValues(wording, cited)];
	const headings = shown.filter(({ at }) => cited.some(({ above }) => above.includes(at)));
	for (const heading of headings.reverse()) {
		if (!missing.length || source.includes(heading)) continue;
		const still = missingValues(wording, [...source, heading]);
		if (still.length < missing.length) [source, missing] = [[...source, heading], still];
	}
	source = source.toSorted((one, other) => one.at - other.at);
	if (!missing.length) return { source };
	return { source, problem: `Its source lines do not have ${missing.join(', ')}.` };
}
