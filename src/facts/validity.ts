import { findDates } from './dates';
import { FROM_WORDS, UNTIL_WORDS, VALID_WORDS } from './word-lists';

export interface Retirement {
	reason: 'expired' | 'not yet valid' | 'unclear date';
	warning?: string;
}

const MARKER = new RegExp(String.raw`[(\[]${VALID_WORDS} ([^()[\]]{4,80})[)\]]`, 'iu');
const PERIOD = new RegExp(
	String.raw`^(?:${FROM_WORDS}:? ?(.+?))?(?:(?:^|,? )(?:${VALID_WORDS} )?(?:${UNTIL_WORDS}|[-–]):? (.+))?$`,
	'iu',
);

/** Why something that holds from one day until another, both included, does not hold today. */
export function retirement(from: string, until: string, today: string): Retirement | undefined {
	const verdicts = [
		verdict(until, (date) => date < today.slice(0, date.length), 'expired'),
		verdict(from, (date) => date > today.slice(0, date.length), 'not yet valid'),
	];
	return verdicts.find(Boolean);
}

/** Reads a marker such as "(valid from 2026-12-01 until 2027-01-06)". */
export function retirementOfLine(text: string, today: string): Retirement | undefined {
	const [, from = '', until = ''] = PERIOD.exec(MARKER.exec(text)?.[1] ?? '') ?? [];
	// "(valid until used)" and "(valid from 9am)" are words of the fact.
	const dated = (part: string): string => (/\d{4}/.test(part) ? part : '');
	return retirement(dated(from), dated(until), today);
}

/** The days that a text may name, or else the month, as 2026-12. */
function readingsOf(text: string): string[] {
	const months = (): string[] | undefined =>
		findDates(`1 ${text}`)[0]?.readings.map((day) => day.slice(0, 7));
	return findDates(text)[0]?.readings ?? months() ?? [];
}

function verdict(
	text: string,
	excludes: (date: string) => boolean,
	reason: Retirement['reason'],
): Retirement | undefined {
	if (!text) return undefined;
	const answers = new Set(readingsOf(text).map(excludes));
	if (answers.size === 1) return answers.has(true) ? { reason } : undefined;
	const warning = 'is withheld: the date that limits it is not clear. Write it as 2026-12-31.';
	return { reason: 'unclear date', warning };
}
