import { isCapitalised, isUnspaced, type Token } from '../text/tokens';
import { BEFORE_MONTH, LIST_WORDS, ORDINAL_ENDINGS, RANGE_WORDS } from './lexicon';
import type { Lexicon, Match, Names } from './lexicon';
import { readNumber, type NumberReading } from './numbers';
import { bare, dayKeys } from './quantities';
import type { ValueMatch } from './reading';

/** English months that are verbs too. */
const VERBS = new Set(['may', 'march']);
const YEAR = /^(19|20)\d\d$/;
const MAX_NUMERIC_TOKENS = 5;

export function readDate(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	return (
		readNumericDate(tokens, at, lexicon) ??
		readDayFirst(tokens, at, lexicon) ??
		readMonthFirst(tokens, at, lexicon)
	);
}

export function date(day: number | undefined, month: number, year?: string, next = 0): ValueMatch {
	return {
		kind: 'date',
		keys: [`date ${month}-${day ?? ''}`],
		implies: [`date ${month}-`, ...(day ? [dayKeys(day)[1]] : [])],
		amounts: day ? [day] : [],
		conversions: year ? [+year] : [],
		qualifier: year,
		next,
	};
}

/** A number that may be a date as well. */
export function orDate(number: ValueMatch, { keys, implies }: ValueMatch): ValueMatch {
	return { ...number, keys: [...number.keys, ...keys], implies };
}

/** A name is a value. What only looks like one, as "Sun" and "So" do, is loose. */
export function readWeekday(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const { long, short } = lexicon.weekdays;
	const name = long.find(tokens, at) ?? readPlural(tokens, at, lexicon);
	const day = name ?? readShortDay(tokens, at, lexicon) ?? inflected(tokens, at, lexicon.weekdays);
	if (!day) return undefined;
	const isJoined = (dash: number, other: number): boolean =>
		tokens[dash]?.key === '-' && !!short.find(tokens, other);
	const isSetOff = tokens[at - 1]?.key === '(' && tokens[day.next]?.key === ')';
	const isShort = isSetOff || isJoined(day.next, day.next + 1) || isJoined(at - 1, at - 2);
	const isLoose = !name && !(isShort && short.find(tokens, at));
	const keys = day.meanings.map((number) => `weekday ${number}`);
	return { kind: 'weekday', keys, isLoose, next: day.next };
}

/** "Mondays", "freitags". */
function readPlural(tokens: Token[], at: number, { weekdays }: Lexicon): Match<number> | undefined {
	const day = weekdays.long.find([{ ...tokens[at], key: tokens[at].key.replace(/s$/, '') }], 0);
	return day && { ...day, next: at + 1 };
}

function readShortDay(
	tokens: Token[],
	at: number,
	{ weekdays }: Lexicon,
): Match<number> | undefined {
	const { key, glued, kind } = tokens[at];
	const short = weekdays.short.find(tokens, at);
	if (isUnspaced(tokens[at])) {
		// "金" is Friday in "月〜金" and "毎週金曜", and not in "料金".
		const endsWord =
			glued && tokens[at - 1].kind !== 'mark' && !weekdays.short.find(tokens, at - 1);
		return short?.next === at + 1 && endsWord && tokens[at + 1]?.key !== '曜' ? undefined : short;
	}
	const isInRange = [at - 1, at + 1].some((place) => tokens[place]?.key === '-');
	if (short || !isInRange || kind !== 'word' || key.length < 2 || key.length > 4) return short;
	// People shorten as they like: "pn-pt".
	const letters = new RegExp(`^${[...key].join('.*')}`);
	const meanings = weekdays.own.filter(([name]) => letters.test(name)).map(([, day]) => day);
	return meanings.length ? { meanings, next: at + 1 } : undefined;
}

/** "heinäkuun", "w lipcu", "Montagabend": a word that holds a name but for its last letter. */
function inflected(tokens: Token[], at: number, { own }: Names): Match<number> | undefined {
	if (tokens[at]?.kind !== 'word') return undefined;
	const stemOf = (name: string): string => (name.length > 4 ? name.slice(0, -1) : name);
	const [longest] = own
		.filter(([name]) => name.length > 2 && tokens[at].key.includes(stemOf(name)))
		.sort(([one], [other]) => other.length - one.length);
	return longest && { meanings: [longest[1]], next: at + 1 };
}

/** "2027-12-24", "24/12", "24.12.2027", "24. 12.". "9.10" alone is left to the other readers. */
function readNumericDate(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	if (tokens[at].kind !== 'number') return undefined;
	const mark = /^[-/.]$/.exec(tokens[at + 1]?.key)?.[0];
	const isJoint = (place: number): boolean =>
		tokens[place]?.key === mark &&
		tokens[place].glued &&
		(mark === '.'
			? place === at + 1 || YEAR.test(tokens[place + 1]?.key)
			: tokens[place + 1]?.glued) &&
		/^\d+$/.test(tokens[place + 1]?.key);
	let next = at + 1;
	while (mark && next < at + MAX_NUMERIC_TOKENS && isJoint(next)) next += 2;
	const text = tokens
		.slice(at, next)
		.map(({ key }) => key)
		.join('');

	const iso = /^((?:19|20)\d\d)([./-])(0?[1-9]|1[0-2])\2([0-3]?\d)$/.exec(text);
	if (iso) return date(+iso[4], +iso[3], iso[1], next);
	const [, first, joint, second, year] =
		/^([0-3]?\d)([./-])([0-3]?\d)(?:\2((?:19|20)?\d\d))?$/.exec(text) ?? [];
	const isDotted = joint === '.' && mark === '.' && next > at + 1 && tokens[next]?.key === '.';
	if (!first || !(year || joint === '/' || (isDotted && lexicon.decimalMark !== '.'))) {
		return undefined;
	}
	// 01/02 is another day in each country.
	const [one, other] = [[first, second], ...(joint === '.' ? [] : [[second, first]])]
		.filter(([day, month]) => +day > 0 && +month > 0 && +month <= 12)
		.map(([day, month]) => date(+day, +month, year?.padStart(4, '20'), next));
	if (!other) return one;
	return {
		...one,
		keys: [...one.keys, ...other.keys],
		implies: [...one.implies!, ...other.implies!],
	};
}

/** "3rd of May 2027", and the "1" of "1 to 15 May". */
function readDayFirst(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const monthAfter = ({ next }: NumberReading): Match<number> | undefined => {
		const place = BEFORE_MONTH.skip(tokens, next);
		const isName = tokens[place]?.kind === 'word' && !isUnspaced(tokens[place]);
		return isName ? monthAt(tokens, place, lexicon, true) : undefined;
	};
	const day = readDay(tokens, at, lexicon);
	if (!day) return undefined;
	const month = monthAfter(day);
	if (month) {
		const reading = withYear(tokens, day.amount, month.meanings[0], month.next);
		// A short name may be a word too: "pro" is December and "for" in Czech.
		const name = tokens[month.next - 1];
		const isDoubtful = !isCapitalised(name) && !lexicon.months.long.find([name], 0);
		return isDoubtful && !reading.qualifier
			? orDate(bare(day.amount, month.next), reading)
			: reading;
	}

	const joint = tokens[day.next]?.key === '.' ? day.next + 1 : day.next;
	const lastAt = LIST_WORDS.has(tokens[joint]?.key) ? joint + 1 : RANGE_WORDS.skip(tokens, joint);
	const last = lastAt > joint && tokens[joint].key !== ',' && readDay(tokens, lastAt, lexicon);
	const shared = last && last.amount > day.amount && monthAfter(last);
	if (!shared) return undefined;
	return { ...withYear(tokens, day.amount, shared.meanings[0], shared.next), next: day.next };
}

/** "May", "May 2027", "May 3rd, 2027", "5月3日", and the "15" of "May 1-15". */
function readMonthFirst(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const endsRange =
		at > 2 && tokens[at - 2].kind === 'number' && RANGE_WORDS.skip(tokens, at - 1) === at;
	const earlier = endsRange ? monthAt(tokens, at - 3, lexicon, true) : undefined;
	const last = earlier && readDay(tokens, at, lexicon);
	if (earlier && last && last.amount > +tokens[at - 2].key) {
		return withYear(tokens, last.amount, earlier.meanings[0], last.next);
	}

	const afterDot = tokens[at + 1]?.key === '.' ? at + 2 : at + 1;
	const isInRange = (step: number): boolean =>
		RANGE_WORDS.skip(tokens, at + step) > at + step &&
		!!monthAt(tokens, at + 2 * step, lexicon, true);
	const isDated = tokens[afterDot]?.kind === 'number' || isInRange(1) || isInRange(-1);
	const month = monthAt(tokens, at, lexicon, isDated && isCapitalised(tokens[at]));
	if (!month) return undefined;
	const isNumber = tokens[month.next]?.kind === 'number' || isUnspaced(tokens[month.next]);
	const day = isNumber ? readDay(tokens, month.next, lexicon) : undefined;
	const unit = day && lexicon.units.find(tokens, day.next);
	if (day && (!unit || unit.meanings.includes('date'))) {
		return withYear(tokens, day.amount, month.meanings[0], unit?.next ?? day.next);
	}
	// In other languages a month is often an ordinary word too: "ocak" is a stove.
	const isLoose = !lexicon.hasWords && tokens[at].kind === 'word';
	return { ...withYear(tokens, undefined, month.meanings[0], month.next), isLoose };
}

/** A short name, or a "May" that opens a sentence, is a month only in a date. */
function monthAt(
	tokens: Token[],
	at: number,
	{ months, hasWords }: Lexicon,
	isDated: boolean,
): Match<number> | undefined {
	const month = months.long.find(tokens, at);
	if (month && VERBS.has(tokens[at].key)) {
		const opensSentence = at === 0 || /^[.!?]$/.test(tokens[at - 1].key);
		return isCapitalised(tokens[at]) && (isDated || !opensSentence) ? month : undefined;
	}
	const short = isDated ? months.short.find(tokens, at) : undefined;
	if (month || !short) return month ?? (hasWords ? undefined : inflected(tokens, at, months));
	const hasDot = tokens[short.next]?.key === '.' && tokens[short.next + 1]?.kind === 'number';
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
	return YEAR.test(tokens[at]?.key)
		? date(day, month, tokens[at].key, at + 1)
		: date(day, month, undefined, next);
}
