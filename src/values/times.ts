import type { Token } from '../text/tokens';
import { LIST_WORDS, RANGE_WORDS, type Lexicon } from './lexicon';
import { readNumber } from './numbers';
import { readQuantity } from './quantities';
import type { ValueMatch } from './reading';

interface Clock {
	hour: string;
	minutes?: string;
	/** "am" or "pm". */
	half?: string;
	/** A word such as "Uhr" follows. */
	hasWord?: boolean;
	/** As written it can be nothing but a time, unlike "2 h" or "7.30". */
	isCertain: boolean;
	next: number;
}

const CLOCK_TIME = /^([01]?\d|2[0-4])(?:[:.]([0-5]\d)(?::00)?)?$/;

export function readTime(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const clock = readAfterHalf(tokens, at, lexicon) ?? readClock(tokens, at, lexicon);
	if (!clock) return undefined;
	const joint = LIST_WORDS.has(tokens[clock.next]?.key)
		? clock.next + 1
		: RANGE_WORDS.skip(tokens, clock.next);
	const end = joint > clock.next && !clock.half ? readClock(tokens, joint, lexicon) : undefined;
	const time = timeOf(clock, end);
	// In "room 5, 3pm" the first number is no time.
	if (clock.isCertain || (end?.isCertain && tokens[clock.next].key !== ',')) return time;

	const other = readQuantity(tokens, at, lexicon);
	const mayBeTime = clock.minutes || lexicon.beforeHour.has(tokens[at - 1]?.key);
	const isBare = (other?.kind ?? 'number') === 'number';
	if (!clock.hasWord && !end?.hasWord && !(mayBeTime && isBare)) return undefined;
	if (!other || (isBare && clock.hasWord && clock.minutes)) return time;
	const amounts = [...(other.amounts ?? []), ...(time.amounts ?? [])];
	return { ...other, keys: [...other.keys, ...time.keys], amounts };
}

/** "午後3時", "शाम 6 बजे". */
function readAfterHalf(tokens: Token[], at: number, lexicon: Lexicon): Clock | undefined {
	const word = lexicon.hasWords ? undefined : readHalf(tokens, at, lexicon);
	const clock = word && readClock(tokens, word.next, lexicon);
	const isTime = clock && (clock.isCertain || clock.hasWord) && !clock.half;
	return isTime ? { ...clock, half: word.half, isCertain: true } : undefined;
}

function readClock(tokens: Token[], at: number, lexicon: Lexicon): Clock | undefined {
	const inWords = tokens[at]?.kind === 'word' ? readNumber(tokens, at, lexicon) : undefined;
	const match = CLOCK_TIME.exec(inWords ? `${inWords.amount}` : (tokens[at]?.key ?? ''));
	if (!match) return undefined;
	const clock: Clock = {
		hour: match[1],
		minutes: match[2],
		isCertain: match[0].includes(':'),
		next: inWords?.next ?? at + 1,
	};
	const word = lexicon.units.find(tokens, clock.next);
	if (word?.meanings.includes('clock')) {
		// "3点" are three items too.
		const isPlain = word.meanings.length === 1 && !/[点點]/.test(tokens[clock.next].key);
		clock.isCertain ||= isPlain || lexicon.beforeHour.has(tokens[at - 1]?.key);
		[clock.hasWord, clock.next] = [true, word.next];
		if (!clock.minutes) readMinutes(clock, tokens, lexicon);
	}
	// "am" is a German word too, but that one is never glued to a number.
	const isGluedAm = tokens[clock.next]?.glued && tokens[clock.next].key === 'am';
	const after = isGluedAm
		? { half: 'am', next: clock.next + 1 }
		: readHalf(tokens, clock.next, lexicon);
	const opensNext = after && !lexicon.hasWords && tokens[after.next]?.kind === 'number';
	return after && !opensNext ? { ...clock, ...after, isCertain: true } : clock;
}

/** "15h30", "15 Uhr 30", "15時30分", "15時半". "2 h 30 min" may be a duration still. */
function readMinutes(clock: Clock, tokens: Token[], lexicon: Lexicon): void {
	const [, minutes] = /^(?:([0-5]?\d)|[半반])$/.exec(tokens[clock.next]?.key) ?? [null, null];
	const unit = lexicon.units.find(tokens, clock.next + 1);
	if (minutes === null || (minutes && !(unit ? unit.meanings.includes('minute') : minutes[1]))) {
		return;
	}
	clock.minutes = minutes?.padStart(2, '0') ?? '30';
	clock.next = minutes && unit ? unit.next : clock.next + 1;
}

function readHalf(
	tokens: Token[],
	at: number,
	lexicon: Lexicon,
): { half: string; next: number } | undefined {
	const word = lexicon.units.find(tokens, at);
	const halves = word?.meanings.filter((meaning) => meaning === 'am' || meaning === 'pm') ?? [];
	return word && halves.length === 1 ? { half: halves[0], next: word.next } : undefined;
}

/** "5:00" may be in the afternoon, and "05:00" is not. In "2-5pm" the start is, in "9-5pm" not. */
function timeOf({ hour, minutes = '00', half, next }: Clock, end: Clock | undefined): ValueMatch {
	const early = +hour % 12;
	const meant = half ?? (end?.half && (early <= +end.hour % 12 ? end.half : 'am'));
	let hours = [+hour % 24];
	if (+hour <= 12 && meant) hours = [meant === 'pm' ? early + 12 : early];
	else if (/^([1-9]|1[01])$/.test(hour)) hours.push(early + 12);
	return {
		kind: 'time',
		keys: hours.map((full) => `${String(full).padStart(2, '0')}:${minutes}`),
		amounts: [+hour, ...hours, hours[0] % 12 || 12].map((it) => +`${it}.${minutes}`),
		next,
	};
}
