import type { Language } from '../../../languages/language';
import { isCapitalised, isHyphen, type Token } from '../../../text/tokens';
import { readNumber } from './numbers';
import type { ValueReading } from './value';

const ORDINAL_ENDING = /^(st|nd|rd|th)$/;
const CLOCK_TIME = /^([01]?\d|2[0-4])(?:[:.]([0-5]\d))?$/;
const DOTTED_DATE = /^(\d{1,2})\.(\d{1,2})(?:\.(\d{4}))?$/;

/** "may", "sun" and "so" are words too, so a short name counts only with a capital. */
function named(names: Map<string, number>, token: Token | undefined): number | undefined {
	if (!token || (token.key.length <= 5 && !isCapitalised(token))) return undefined;
	return names.get(token.key);
}

/** The index after an abbreviation's or an ordinal's dot, unless it also ends the sentence. */
function afterDot(tokens: Token[], at: number): number {
	return tokens[at]?.key === '.' && tokens[at].glued && at + 1 < tokens.length ? at + 1 : at;
}

export function readWeekday(
	tokens: Token[],
	at: number,
	language: Language,
): ValueReading | undefined {
	const day = named(language.weekdays, tokens[at]);
	if (!day) return undefined;
	const next = tokens[at].key.length <= 4 ? afterDot(tokens, at + 1) : at + 1;
	return { type: 'weekday', key: `weekday ${day}`, next };
}

/** A day of the month or a rank: "3", "3rd", "3." or "third". */
export function readDay(
	tokens: Token[],
	at: number,
	language: Language,
): { day: number; next: number; isOrdinal: boolean } | undefined {
	const word = language.ordinals.get(tokens[at]?.key);
	if (word) return { day: word, next: at + 1, isOrdinal: true };
	if (!/^\d{1,2}$/.test(tokens[at]?.key ?? '')) return undefined;
	const hasEnding = !!tokens[at + 1]?.glued && ORDINAL_ENDING.test(tokens[at + 1].key);
	const dotted = language.pack.values?.decimalMark === ',' ? afterDot(tokens, at + 1) : at + 1;
	const next = hasEnding ? at + 2 : dotted;
	return { day: +tokens[at].key, next, isOrdinal: next > at + 1 };
}

export function readDate(
	tokens: Token[],
	at: number,
	language: Language,
): ValueReading | undefined {
	const numeric = readNumericDate(tokens, at, language);
	if (numeric) return numeric;

	const before = readDay(tokens, at, language);
	let next = before?.next ?? at;
	if (before && tokens[next]?.key === 'of') next++;
	const month = named(language.months, tokens[next]);
	if (
		!month ||
		(!before && at === 0 && language.roles.has(tokens[at].key) && !readDay(tokens, 1, language))
	) {
		return undefined;
	}
	next =
		tokens[next].key.length <= 4 && tokens[next + 2]?.kind === 'number'
			? afterDot(tokens, next + 1)
			: next + 1;

	const after = before ? undefined : readDay(tokens, next, language);
	const isDay = after && !language.units.has(tokens[after.next]?.key);
	if (isDay) next = after.next;
	const yearAt = tokens[next]?.key === ',' ? next + 1 : next;
	const year = /^(19|20)\d\d$/.test(tokens[yearAt]?.key ?? '') ? tokens[yearAt].key : undefined;
	return date(
		year,
		month,
		before?.day ?? (isDay ? after.day : undefined),
		year ? yearAt + 1 : next,
	);
}

/** 01/02/2027 is left as three numbers, since its order differs by country. */
function readNumericDate(
	tokens: Token[],
	at: number,
	language: Language,
): ValueReading | undefined {
	if (tokens[at].kind !== 'number') return undefined;
	const glued = isHyphen(tokens, at + 1) && isHyphen(tokens, at + 3);
	const text = glued
		? tokens
				.slice(at, at + 5)
				.map((token) => token.key)
				.join('')
		: '';
	const iso = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text);
	if (iso) return date(iso[1], +iso[2], +iso[3], at + 5);

	const dotted = language.pack.values?.decimalMark === ',' && DOTTED_DATE.exec(tokens[at].key);
	if (!dotted || +dotted[2] < 1 || +dotted[2] > 12) return undefined;
	if (dotted[3]) return date(dotted[3], +dotted[2], +dotted[1], at + 1);
	// At the end of a sentence, the date's dot is also the full stop.
	if (at + 1 < tokens.length && tokens[at + 1].key !== '.') return undefined;
	return date(undefined, +dotted[2], +dotted[1], afterDot(tokens, at + 1));
}

function date(
	year: string | undefined,
	month: number,
	day: number | undefined,
	next: number,
): ValueReading {
	return { type: 'date', key: `date ${year ?? ''}-${month}-${day ?? ''}`, next };
}

/** `assumed` is the "am", "pm" or "clock" that a range gives its first time. */
export function readTime(
	tokens: Token[],
	at: number,
	language: Language,
	assumed?: string,
): ValueReading | undefined {
	const inWords = tokens[at].kind === 'word' ? readNumber(tokens, at, language) : undefined;
	const match = CLOCK_TIME.exec(inWords ? String(inWords.amount) : tokens[at].key);
	if (!match) return undefined;
	const after = inWords?.next ?? at + 1;
	const unit = language.units.get(tokens[after]?.key);
	const written = unit === 'am' || unit === 'pm' || unit === 'clock' ? unit : undefined;
	const half = written ?? assumed;
	if (!half && !tokens[at].key.includes(':')) return undefined;

	let hour = +match[1];
	if (hour <= 12 && (half === 'am' || half === 'pm')) hour = (hour % 12) + (half === 'pm' ? 12 : 0);
	const key = `time ${String(hour).padStart(2, '0')}:${match[2] ?? '00'}`;
	return { type: 'time', key, next: written ? after + 1 : after };
}
