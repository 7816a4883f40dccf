import { isCapitalised, type Token } from '../text/tokens';
import {
	BEFORE_MONTH,
	LIST_WORDS,
	ORDINAL_ENDINGS,
	ORDINAL_NOUNS,
	RANGE_WORDS,
	STOREYS,
} from './lexicon';
import type { Lexicon, Match } from './lexicon';
import { readNumber, type NumberReading } from './numbers';
import type { ValueMatch } from './reading';

/** English months that are verbs too. */
const VERBS = new Set(['may', 'march']);

/** Asked for each short name in a line, which would take quadratic time. */
const timetables = new WeakMap<Token[], boolean>();

export function readDate(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	return (
		readNumericDate(tokens, at, lexicon) ??
		readDayFirst(tokens, at, lexicon) ??
		readMonthFirst(tokens, at, lexicon)
	);
}

export function readWeekday(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const full = lexicon.weekdays.find(tokens, at);
	const day = full ?? lexicon.shortWeekdays.find(tokens, at);
	if (!day) return undefined;
	const reading: ValueMatch = {
		kind: 'weekday',
		keys: [`weekday ${day.meanings[0]}`],
		next: day.next,
	};
	if (full || isAmongDays(tokens, at, lexicon)) return reading;
	// "So" and "Sun" are words too, but hardly in a line that lists days.
	return isCapitalised(tokens[at]) && listsDays(tokens, lexicon) ? reading : undefined;
}

function listsDays(tokens: Token[], lexicon: Lexicon): boolean {
	const isDay = (_: Token, at: number): boolean =>
		!!lexicon.shortWeekdays.find(tokens, at) && isAmongDays(tokens, at, lexicon);
	const lists = timetables.get(tokens) ?? tokens.some(isDay);
	timetables.set(tokens, lists);
	return lists;
}

/** "first" and "second" count in "the first Saturday", and are often mere words elsewhere. */
export function readOrdinal(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const ordinal = lexicon.ordinals.find(tokens, at);
	if (!ordinal) return undefined;
	const counts =
		lexicon.weekdays.find(tokens, ordinal.next) ?? STOREYS.has(tokens[ordinal.next]?.key);
	const isLoose = !counts && (ordinal.meanings[0] <= 2 || ORDINAL_NOUNS.has(tokens[at].key));
	return { kind: 'number', keys: [`${ordinal.meanings[0]}`], isLoose, next: ordinal.next };
}

function isAmongDays(tokens: Token[], at: number, { weekdays, shortWeekdays }: Lexicon): boolean {
	const isDay = (place: number): boolean =>
		!!(weekdays.find(tokens, place) ?? shortWeekdays.find(tokens, place));
	const isJoint = (place: number): boolean =>
		(LIST_WORDS.has(tokens[place]?.key) || RANGE_WORDS.skip(tokens, place) > place) &&
		// "on Monday, so ..."
		(tokens[place].key !== ',' || isCapitalised(tokens[at]));
	const next = tokens[at + 1]?.key === '.' ? at + 2 : at + 1;
	const before = tokens[at - 2]?.key === '.' ? at - 3 : at - 2;
	const opensHours =
		isCapitalised(tokens[at]) &&
		tokens[tokens[next]?.key === ':' ? next + 1 : next]?.kind === 'number';
	return opensHours || (isJoint(next) && isDay(next + 1)) || (isJoint(at - 1) && isDay(before));
}

function readNumericDate(
	tokens: Token[],
	at: number,
	{ language }: Lexicon,
): ValueMatch | undefined {
	if (tokens[at].kind !== 'number') return undefined;
	const isJoint = (place: number, mark: string): boolean =>
		tokens[place]?.key === mark &&
		tokens[place].glued &&
		/^\d+$/.test(tokens[place + 1]?.key) &&
		tokens[place + 1].glued;
	const mark = tokens[at + 1]?.key === '-' ? '-' : '/';
	let next = at + 1;
	while (next < at + 5 && isJoint(next, mark)) next += 2;
	const text = tokens
		.slice(at, next)
		.map(({ key }) => key)
		.join('');

	const iso = /^(\d{4})-(0\d|1[0-2])-([0-3]\d)$/.exec(text);
	if (iso) return date(+iso[3], +iso[2], iso[1], next);
	const [, first, joint, second, year] =
		/^([0-3]?\d)([./-])([0-3]?\d)(?:\2((?:19|20)?\d\d))?$/.exec(text) ?? [];
	if (!first || (!year && joint === '-')) return undefined;
	if (!year && joint === '.') {
		// "24.12." has a last dot, which "9.10" at the end of a sentence has too.
		const isDate = language === 'de' && tokens[next]?.key === '.' && +second <= 12 && +second > 0;
		if (!isDate) return undefined;
		return date(+first, +second, undefined, next);
	}
	// In English, 01/02 is another day in each country, so only the same spelling supports it.
	const isDayFirst = +second <= 12 && (+first > 12 || joint === '.' || (language ?? 'en') !== 'en');
	const isMonthFirst = +first <= 12 && +second > 12;
	const spelling = text.replace(/\b0/g, '');
	if (!isDayFirst && !isMonthFirst) return { kind: 'date', keys: [spelling], next };
	const [day, month] = isDayFirst ? [first, second] : [second, first];
	const reading = date(+day, +month, year?.padStart(4, '20'), next);
	return { ...reading, keys: [...reading.keys, spelling] };
}

/** "3rd of May 2027", and the "1" of "1 to 15 May". */
function readDayFirst(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const day = readDay(tokens, at, lexicon);
	if (!day) return undefined;
	const month = monthAt(tokens, BEFORE_MONTH.skip(tokens, day.next), lexicon, true);
	if (month) return withYear(tokens, day.amount, month.meanings[0], month.next);

	const joint = tokens[day.next]?.key === '.' ? day.next + 1 : day.next;
	const lastAt = LIST_WORDS.has(tokens[joint]?.key) ? joint + 1 : RANGE_WORDS.skip(tokens, joint);
	const last = lastAt > joint && tokens[joint].key !== ',' && readDay(tokens, lastAt, lexicon);
	const shared = last && monthAt(tokens, BEFORE_MONTH.skip(tokens, last.next), lexicon, true);
	if (!shared) return undefined;
	return { ...withYear(tokens, day.amount, shared.meanings[0], shared.next), next: day.next };
}

/** "May", "May 2027", "May 3rd, 2027", and the "15" of "May 1-15". */
function readMonthFirst(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const endsRange =
		at > 2 && tokens[at - 2].kind === 'number' && RANGE_WORDS.skip(tokens, at - 1) === at;
	const earlier = endsRange ? monthAt(tokens, at - 3, lexicon, true) : undefined;
	const last = earlier && readDay(tokens, at, lexicon);
	if (earlier && last) return withYear(tokens, last.amount, earlier.meanings[0], last.next);

	const afterDot = tokens[at + 1]?.key === '.' ? at + 2 : at + 1;
	const isInRange = (step: number): boolean =>
		RANGE_WORDS.skip(tokens, at + step) > at + step &&
		!!monthAt(tokens, at + 2 * step, lexicon, true);
	const isDated = tokens[afterDot]?.kind === 'number' || isInRange(1) || isInRange(-1);
	const month = monthAt(tokens, at, lexicon, isDated);
	if (!month) return undefined;
	const day =
		tokens[month.next]?.kind === 'number' ? readDay(tokens, month.next, lexicon) : undefined;
	const isDay = day && !lexicon.units.find(tokens, day.next);
	return withYear(
		tokens,
		isDay ? day.amount : undefined,
		month.meanings[0],
		isDay ? day.next : month.next,
	);
}

/** A short name, or a "May" that opens a sentence, is a month only in a date. */
function monthAt(
	tokens: Token[],
	at: number,
	lexicon: Lexicon,
	isDated: boolean,
): Match<number> | undefined {
	const month = lexicon.months.find(tokens, at);
	if (month && VERBS.has(tokens[at].key)) {
		const opensSentence = at === 0 || /^[.!?]$/.test(tokens[at - 1].key);
		return isCapitalised(tokens[at]) && (isDated || !opensSentence) ? month : undefined;
	}
	if (month || !isDated) return month;
	const short = lexicon.shortMonths.find(tokens, at);
	const hasDot =
		short && tokens[short.next]?.key === '.' && tokens[short.next + 1]?.kind === 'number';
	return hasDot ? { ...short, next: short.next + 1 } : short;
}

function readDay(tokens: Token[], at: number, lexicon: Lexicon): NumberReading | undefined {
	const ordinal = lexicon.ordinals.find(tokens, at);
	if (ordinal) return { amount: ordinal.meanings[0], next: ordinal.next };
	const inDigits = /^\d\d?$/.test(tokens[at]?.key) && { amount: +tokens[at].key, next: at + 1 };
	const day = tokens[at]?.kind === 'word' ? readNumber(tokens, at, lexicon) : inDigits;
	if (!day || day.amount < 1 || day.amount > 31) return undefined;
	const hasEnding = tokens[day.next]?.glued && ORDINAL_ENDINGS.has(tokens[day.next].key);
	return hasEnding ? { ...day, next: day.next + 1 } : day;
}

function withYear(
	tokens: Token[],
	day: number | undefined,
	month: number,
	next: number,
): ValueMatch {
	const at = /^(,|de|del)$/.test(tokens[next]?.key) ? next + 1 : next;
	const hasYear = /^(19|20)\d\d$/.test(tokens[at]?.key);
	return date(day, month, hasYear ? tokens[at].key : undefined, hasYear ? at + 1 : next);
}

function date(
	day: number | undefined,
	month: number,
	year: string | undefined,
	next: number,
): ValueMatch {
	const keyOf = (inYear = '', onDay: number | string = ''): string =>
		`date ${inYear}-${month}-${onDay}`;
	const implies = [keyOf('', day), keyOf(year), keyOf(), ...(year ? [year] : [])];
	return { kind: 'date', keys: [keyOf(year, day)], implies, next };
}
