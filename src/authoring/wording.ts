import { Problem } from '../problem';
import { withoutHiddenCharacters } from '../text/hidden-characters';

/** What a person approves. */
export interface Wording {
	topic: string;
	text: string;
	link?: string;
	/** A two-letter code. */
	language?: string;
	/** The first and the last day on which it is used, as 2026-12-31. */
	validFrom?: string;
	validUntil?: string;
}

export const MAX_TEXT_LENGTH = 2000;
const MAX_TOPIC_LENGTH = 100;

/** With nothing in it that the person who approves it could not see. */
function visibleText(value: unknown): string {
	if (typeof value !== 'string') return '';
	const lines = value.toWellFormed().replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n');
	return withoutHiddenCharacters(lines).trim();
}

export const oneLine = (value: unknown): string => visibleText(value).replace(/\s+/g, ' ');

/** From a model's answer, a form or a row. What is empty is left out. */
export function wordingOf(fields: Partial<Record<keyof Wording, unknown>>): Wording {
	const wording: Wording = {
		topic: oneLine(fields.topic).slice(0, MAX_TOPIC_LENGTH).toWellFormed(),
		text: visibleText(fields.text),
	};
	for (const name of ['link', 'language', 'validFrom', 'validUntil'] as const) {
		const value = oneLine(fields[name]);
		if (value) wording[name] = name === 'language' ? value.toLowerCase() : value;
	}
	return wording;
}

export const isLanguage = (code: string): boolean => /^[a-z]{2}$/.test(code);

export const isLink = (link: string): boolean =>
	link.length <= MAX_TEXT_LENGTH && /^https?:\/\/\S+$/i.test(link) && URL.canParse(link);

const isDay = (day: string): boolean =>
	/^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);

/** Why it cannot be a fact, or nothing. */
export function wordingProblem(wording: Wording): string | undefined {
	const { text, link, language, validFrom, validUntil } = wording;
	if (!text) return 'It has no text. Write what a customer may be told.';
	if (text.length > MAX_TEXT_LENGTH) {
		return `It has over ${MAX_TEXT_LENGTH} characters. Make several facts of it.`;
	}
	if (link && !isLink(link)) return 'Its link is no web address. Start it with https://.';
	if (language && !isLanguage(language)) return 'Give its language as two letters, such as en.';
	if ([validFrom, validUntil].some((day) => day && !isDay(day))) {
		return 'Write its first and last day as 2026-12-31.';
	}
	if (validFrom && validUntil && validUntil < validFrom) {
		return 'Its last day is before its first. Correct one of them.';
	}
	return undefined;
}

/** For what a person typed. */
export function checkedWording(
	fields: Partial<Record<keyof Wording, unknown>>,
	name: string = 'The fact',
): Wording {
	const wording = wordingOf(fields);
	const problem = wordingProblem(wording);
	if (problem) throw new Problem('badFact', `${name} was not saved. ${problem}`);
	return wording;
}
