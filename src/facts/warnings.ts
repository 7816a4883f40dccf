import { DAY } from '../duration';
import { contradictions } from './contradictions';
import { findDates } from './dates';
import type { Entry } from './entry';
import { unstatedLimits } from './limiting-headings';

const DOUBTS: [RegExp, string][] = [
	[
		/^(it|they|this|these|that|those|dies|diese[rs]?) /i,
		'starts with a word that points at another line. Name the thing itself.',
	],
	[/\{\{|\?\?|\bxxx\b|lorem ipsum/i, 'seems to hold a placeholder.'],
	[
		/(^|: )(owner|author|created( by| time)?|last edited( by| time)?|tags|assignee): /i,
		'looks like a page property from an export. Delete it if customers should not read it.',
	],
	[/\ufffd|Ã[\u0080-\u00bf]|â€/, 'has garbled characters. Save the file as UTF-8.'],
	[
		/\b(password|passwort|secret|geheim|do not (share|tell)|don't (share|tell)|staff only|internally|our margin)\b|^private?:/i,
		'is quotable but looks private. If it is, start it with INTERNAL.',
	],
];

const PRIVATE_HEADING = /\b(staff|not for|drafts?|notizen)\b/i;
const LONG_PAST = 60 * DAY;
/** Before a date that is meant to be in the past. */
const HISTORY =
	/(?<!\p{L})(since|founded|opened|established|as of|from|after|before|updated|seit|gegründet|ab|stand|vor|nach|depuis|fondée?|desde|fundad[oa]|dal|fondat[oa]|sinds|vanaf|opgericht)(?!\p{L})[^.\d]{0,12}$/iu;
const SEASON_AND_YEAR =
	/(?<!\p{L})(?:until|christmas|easter|summer|winter|season|holidays?|hours|prices|bis|weihnachten|ostern|sommer|saison|preise|noël|été|navidad|verano|natale?|estate|kerst|zomer|verão):? (?:\p{L}+ )?(20\d\d)(?![-/\d])/iu;

/** What looks wrong with each fact, worded to follow "Line 7". */
export function doubtsAbout(
	entries: Entry[],
	placeOf: (line: number) => string,
	today: string,
): Map<Entry, string[]> {
	const limits = unstatedLimits(entries.filter(({ question }) => !question));
	const opposed = contradictions(entries);
	const longAgo = new Date(Date.parse(today) - LONG_PAST).toISOString().slice(0, 10);
	const dated = new Set<string>();

	const doubtsOf = (entry: Entry): string[] => {
		const { text, headings, question, needsQuestion } = entry;
		const patterns = DOUBTS.slice(needsQuestion ? 1 : 0);
		const doubts = patterns.filter(([pattern]) => pattern.test(text)).map(([, doubt]) => doubt);
		if (limits.has(entry)) {
			doubts.push(
				`can be quoted without its heading "${limits.get(entry)}". If the heading limits the facts under it, write the limit into each.`,
			);
		}
		if (entry.mayContinueNote)
			doubts.push('is quotable. If it belongs to the note above, indent it.');
		if (headings.some((heading) => heading !== question && PRIVATE_HEADING.test(heading))) {
			doubts.push('is quotable under a heading that looks private. Add INTERNAL to the heading.');
		}
		const other = opposed.get(entry);
		if (other) {
			const place = placeOf(other.line).replace(/^./, (letter) => letter.toLowerCase());
			doubts.push(`says the same as ${place} with another value. Keep the one that holds.`);
		}
		const past = [...headings, text].find((part) => isLongPast(part, longAgo));
		if (past && !dated.has(past)) {
			dated.add(past);
			doubts.push(
				'speaks of a date long past. Delete it, or mark it as in (valid until 2026-01-06).',
			);
		}
		return doubts;
	};
	return new Map(entries.map((entry) => [entry, doubtsOf(entry)]));
}

function isLongPast(text: string, longAgo: string): boolean {
	const last = findDates(text).at(-1);
	if (!last) return (SEASON_AND_YEAR.exec(text)?.[1] ?? '9999') < longAgo.slice(0, 4);
	return last.readings.every((day) => day < longAgo) && !HISTORY.test(text.slice(0, last.index));
}
