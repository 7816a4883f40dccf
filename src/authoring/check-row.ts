import { unsupportedValues } from '../values/unsupported-values';
import type { Line } from './lines';
import { type Wording, wordingProblem } from './wording';

const NUMBER = /\d(?:[\d.,]*\d)?/g;
/** A number with the signs and the word that belong to it. */
const VALUE = /(?:\p{Sc} ?|\b[A-Z]{3} )?\S*\d\S*(?: [\p{L}\p{Sc}%]+)?/gu;
const UNIT = /[A-Z]{0,3}\p{Sc}|%|°?\p{L}+[²³]?/gu;
const MAX_UNITS = 200;

/** A table names a currency or a unit once, in a heading or a remark, for numbers that have none. */
function hasUnitApart(value: string, cited: Line[], language?: string): boolean {
	const bare = cited
		.flatMap(
			({ text }) => text.replace(/\p{Sc} ?[\d.,]+|\d[\d.,]* ?[\p{Sc}%]/gu, '').match(NUMBER) ?? [],
		)
		.filter((number) => value.includes(number.split(/[.,]/)[0]));
	const apart = cited.map(({ text, kind }) =>
		kind === 'heading' ? text : text.replace(VALUE, ''),
	);
	const units = [...new Set(apart.join(' ').match(UNIT))].slice(0, MAX_UNITS);
	const joined = [...new Set(bare)].flatMap((number) => units.map((unit) => `${number} ${unit}`));
	return !unsupportedValues(value, joined, { language, sourceLanguage: language }).length;
}

function missingValues(wording: Wording, cited: Line[]): string[] {
	const { text, link, language, validFrom = '', validUntil = '' } = wording;
	const sources = cited.map((line) => line.text);
	const stated = [text, validFrom, validUntil].flatMap((it) =>
		it ? unsupportedValues(it, sources, { language, sourceLanguage: language }) : [],
	);
	const hasLink = !link || sources.some((it) => it.includes(link));
	return [...stated.filter((it) => !hasUnitApart(it, cited, language)), ...(hasLink ? [] : [link])];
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
