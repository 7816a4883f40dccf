import type { Token } from '../text/tokens';
import { LIST_WORDS, RANGE_WORDS, type Lexicon } from './lexicon';
import { readNumber } from './numbers';
import { readQuantity } from './quantities';
import type { ValueMatch } from './reading';

interface Clock {
	hour: number;
	minutes?: string;
	/** "am", "pm", or "clock" for a word such as "Uhr". */
	marker?: string;
	/** As written it can be nothing but a time, unlike "2 h" or "7.30". */
	isCertain: boolean;
	next: number;
}

const CLOCK_TIME = /^([01]?\d|2[0-4])(?:[:.]([0-5]\d)(?::00)?)?$/;

export function readTime(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const clock = readClock(tokens, at, lexicon);
	if (!clock) return undefined;
	const joint = LIST_WORDS.has(tokens[clock.next]?.key)
		? clock.next + 1
		: RANGE_WORDS.skip(tokens, clock.next);
	const isOpen = joint > clock.next && (clock.marker ?? 'clock') === 'clock';
	const end = isOpen ? readClock(tokens, joint, lexicon) : undefined;
	const keys = keysOf(clock, end);
	// In "room 5, 3pm" the first number is no time.
	const endsRange = end?.isCertain && tokens[clock.next].key !== ',';
	if (clock.isCertain || endsRange) return { kind: 'time', keys, next: clock.next };

	const other = readQuantity(tokens, at, lexicon);
	const mayBeTime = clock.minutes || lexicon.beforeHour.has(tokens[at - 1]?.key);
	if (clock.marker || end?.marker || (mayBeTime && (other?.kind ?? 'number') === 'number')) {
		// Nobody opens at "2 h", and "24 h" is seldom midnight.
		const isLikely = clock.hour > 6 && clock.hour < 24 && tokens[clock.next]?.key !== ',';
		const others = other?.keys ?? [];
		return isLikely || !other
			? { kind: 'time', keys: [...keys, ...others], next: clock.next }
			: { kind: other.kind, keys: [...others, ...keys], next: clock.next };
	}
	return undefined;
}

function readClock(tokens: Token[], at: number, lexicon: Lexicon): Clock | undefined {
	const inWords = tokens[at]?.kind === 'word' ? readNumber(tokens, at, lexicon) : undefined;
	const match = CLOCK_TIME.exec(inWords ? `${inWords.amount}` : (tokens[at]?.key ?? ''));
	if (!match) return undefined;
	const clock: Clock = {
		hour: +match[1],
		minutes: match[2],
		isCertain: match[0].includes(':'),
		next: inWords?.next ?? at + 1,
	};
	const word = lexicon.units.find(tokens, clock.next);
	if (word?.meanings.includes('clock')) {
		clock.marker = 'clock';
		clock.isCertain ||=
			!word.meanings.includes('hour') || lexicon.beforeHour.has(tokens[at - 1]?.key);
		clock.next = word.next;
		// "15h30", "15 Uhr 30".
		const hasMinutes =
			!clock.minutes &&
			/^[0-5]\d$/.test(tokens[word.next]?.key) &&
			!lexicon.units.find(tokens, word.next + 1);
		if (hasMinutes) [clock.minutes, clock.isCertain] = [tokens[clock.next++].key, true];
	}
	const half = lexicon.units.find(tokens, clock.next);
	// "am" is a German word too, but that one is never glued to a number.
	const isGluedAm = tokens[clock.next]?.glued && tokens[clock.next].key === 'am';
	const marker = isGluedAm ? 'am' : half?.meanings.find((unit) => unit === 'am' || unit === 'pm');
	if (!marker) return clock;
	return { ...clock, marker, isCertain: true, next: half?.next ?? clock.next + 1 };
}

/** In "2-5pm" the start is in the afternoon too, and in "9-5pm" it is not. */
function keysOf({ hour, minutes = '00', marker }: Clock, end: Clock | undefined): string[] {
	const half = end?.marker === 'pm' && hour % 12 <= end.hour % 12 ? 'pm' : marker;
	const isHalf = hour <= 12 && (half === 'am' || half === 'pm');
	const full = isHalf ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour % 24;
	return [`${String(full).padStart(2, '0')}:${minutes}`];
}
