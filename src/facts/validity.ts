import { FROM, UNTIL, VALID } from './columns';
import { readingsOf } from './dates';

const MARKER = new RegExp(String.raw`[(\[]${VALID} ([^()[\]]{4,80})[)\]]`, 'giu');
const PERIOD = new RegExp(
	String.raw`^(?:${FROM}:? ?(.+?))?(?:(?:^|,? )(?:${VALID} )?(?:${UNTIL}|[-–]):? (.+))?$`,
	'iu',
);

/** Why something that holds from one day until another, both included, does not hold today. */
export function retirement(from: string, until: string, today: string): string | undefined {
	return (
		verdict(until, (date) => date < today.slice(0, date.length), 'expired') ??
		verdict(from, (date) => date > today.slice(0, date.length), 'not yet valid')
	);
}

/** Reads markers such as "(valid from 2026-12-01 until 2027-01-06)". */
export function retirementOfLine(text: string, today: string): string | undefined {
	const reasons = [...text.matchAll(MARKER)].map(([, period]) => {
		const [, from = '', until = ''] = PERIOD.exec(period) ?? [];
		// "(valid until used)" and "(valid from 9am)" are words of the fact.
		const dated = (part: string): string => (/\d{4}|\d[./]\d\d?[./]\d/.test(part) ? part : '');
		return retirement(dated(from), dated(until), today);
	});
	return reasons.find(Boolean);
}

function verdict(
	text: string,
	excludes: (date: string) => boolean,
	reason: string,
): string | undefined {
	if (!text) return undefined;
	const answers = new Set(readingsOf(text).map(excludes));
	if (answers.size !== 1) return 'unclear date';
	return answers.has(true) ? reason : undefined;
}
