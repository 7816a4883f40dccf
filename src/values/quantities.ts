import { isUnspaced, type Token } from '../text/tokens';
import { BEFORE_PERIOD, BEFORE_UNIT, CURRENCIES, ORDINAL_ENDINGS, RANGE_WORDS } from './lexicon';
import type { Lexicon, Match } from './lexicon';
import { exact, readNumber, type NumberReading } from './numbers';
import type { ValueMatch } from './reading';
import { UNIT_ENDINGS } from './words';

/** Units that are exact multiples of the first in their row. A month is not 30 days. */
const DURATIONS: Record<string, number>[] = [
	{ minute: 1, hour: 60, day: 1440, night: 1440, week: 10_080 },
	{ month: 1, year: 12 },
	{ second: 1 },
	{ workday: 1 },
];
const MEASURES: Record<string, number>[] = [
	{ gram: 1, kilogram: 1000 },
	{ millimeter: 1, centimeter: 10, meter: 1000, kilometer: 1e6 },
	{ milliliter: 1, liter: 1000 },
];

const COINS: Record<string, string> = { penny: 'GBP', cent: 'EUR USD CAD AUD NZD SGD CHF MXN BRL' };
const MULTIPLIERS: Record<string, number> = { k: 1e3, m: 1e6, bn: 1e9 };
const CLOCK_WORDS = new Set(['clock', 'am', 'pm']);
const UNIT_ENDING = new RegExp(`^(.*?)(${Object.keys(UNIT_ENDINGS).join('|')})(?:e[mnrs]?)?$`);
const MAX_RATE_LENGTH = 3;

/** A number with its unit, its currency or neither. */
export function readQuantity(
	tokens: Token[],
	at: number,
	lexicon: Lexicon,
): ValueMatch | undefined {
	const reading = readSignFirst(tokens, at, lexicon) ?? readNumberFirst(tokens, at, lexicon);
	if (reading?.kind !== 'money') return reading;
	return { ...reading, qualifier: periodAfter(tokens, reading.next, lexicon) };
}

/** An amount of what may be any of the units. */
export function quantity(amount: number, units: string[], next: number): ValueMatch {
	const [unit] = units;
	if (isCurrency(unit) || unit in COINS) {
		const value = unit in COINS ? exact(amount / 100) : amount;
		const currencies = units.flatMap((it) => (COINS[it] ?? it).split(' '));
		const keys = currencies.map((currency) => `${value} ${currency}`);
		return { kind: 'money', keys, amounts: [value, amount], currencies, next };
	}
	if (unit === '%' || unit === 'tenth') {
		// "8折" is what is left to pay, and so 20% off.
		const share = unit === 'tenth' && amount < 10 ? amount * 10 : amount;
		const amounts = unit === '%' ? [share] : [share, 100 - share];
		const conversions = amounts.flatMap((it) => [it, 100 - it, 100 + it]);
		conversions.push(...conversions.map((it) => exact(it / 100)));
		return { kind: 'percent', keys: amounts.map((it) => `${it} %`), amounts, conversions, next };
	}
	const isYear = unit === 'year' && amount > 1900;
	if (isYear || units.every((it) => it === 'date')) return bare(amount, next, !isYear);
	const rowOf = (it: string): Record<string, number> =>
		[...DURATIONS, ...MEASURES].find((row) => it in row) ?? { [it]: 1 };
	const keys = units.flatMap((it) =>
		it === 'date'
			? dayKeys(amount)
			: `${exact(amount * rowOf(it)[it])} ${Object.keys(rowOf(it))[0]}`,
	);
	const row = rowOf(unit);
	const conversions = Object.values(row).map((factor) => exact((amount * row[unit]) / factor));
	const kind = DURATIONS.includes(row) ? 'duration' : 'measure';
	return { kind, keys, amounts: [amount], conversions, next };
}

/** A day with no month, as in "the 18th" and "18日". A whole date implies only the second key. */
export function dayKeys(day: number): [string, string] {
	return [`day ${day}`, `day ${day} of some month`];
}

export function bare(amount: number, next: number, mayBeDay = false): ValueMatch {
	const keys = [`${amount}`, ...(mayBeDay ? dayKeys(amount) : [])];
	return { kind: 'number', keys, amounts: [amount], next };
}

function isCurrency(unit: string): boolean {
	return /^(\p{Sc}|[A-Z]{3})/u.test(unit);
}

/** The "month" of "$5 per user per month". */
function periodAfter(tokens: Token[], from: number, lexicon: Lexicon): string | undefined {
	for (let at = from; at < from + MAX_RATE_LENGTH; at++) {
		if (tokens[at]?.kind !== 'word' && tokens[at]?.key !== '/') break;
		const unit = BEFORE_PERIOD.has(tokens[at].key) && unitAt(tokens, at + 1, lexicon)?.meanings[0];
		if (unit && DURATIONS.some((row) => unit in row)) return unit === 'night' ? 'day' : unit;
	}
	return undefined;
}

/** "£9.90", "%10", and "Price (£): 9.90" from a table. */
function readSignFirst(tokens: Token[], from: number, lexicon: Lexicon): ValueMatch | undefined {
	// "元" and "원" end ordinary words too.
	const sign = isUnspaced(tokens[from]) ? undefined : unitAt(tokens, from, lexicon);
	if (!sign) return undefined;
	let at = sign.next;
	const isPercent = sign.meanings[0] === '%' && !lexicon.hasWords;
	// Before a number a whole word is seldom a currency: "on livre 3 fois".
	const isSign = tokens[from].key.length <= 3 || tokens[from].key === 'euro';
	if (!isPercent && !(isSign && isCurrency(sign.meanings[0]))) return undefined;
	for (const mark of [')', ':']) if (tokens[at]?.key === mark) at++;
	const number = tokens[at]?.kind === 'number' ? readNumber(tokens, at, lexicon) : undefined;
	if (!number) return undefined;
	const { amount, next } = number;
	// "$9 CAD" and "£5m" are other amounts than $9 and £5.
	const code = tokens[next]?.text;
	if (CURRENCIES.includes(code)) return quantity(amount, [code], next + 1);
	const factor = tokens[next]?.glued && Object.hasOwn(MULTIPLIERS, tokens[next].key);
	return factor
		? quantity(exact(amount * MULTIPLIERS[tokens[next].key]), sign.meanings, next + 1)
		: quantity(amount, sign.meanings, next);
}

function readNumberFirst(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const number = readNumber(tokens, at, lexicon);
	if (!number) return readArticle(tokens, at, lexicon) ?? readAdjective(tokens, at, lexicon);
	const { amount, next } = number;
	const unit = unitAfter(tokens, next, lexicon);
	if (unit?.meanings[0] === 'hour') return withMinutes(tokens, amount, unit, lexicon);
	if (unit) return quantity(signed(amount, tokens, at, unit), unit.meanings, unit.next);
	const ending = tokens[next]?.glued ? tokens[next] : undefined;
	if (ending && ORDINAL_ENDINGS.has(ending.key)) return bare(amount, next + 1, true);
	if (ending?.key === 'p') return quantity(amount, ['penny'], next + 1);
	if (ending?.key === 'k') return bare(exact(amount * 1000), next + 1);
	// "4B" is a code, and in "300dpi" and "10x15" the number stands by itself.
	if (ending && /^([A-WYZ]+|\d.*)$/.test(ending.text)) return undefined;
	return inRange(tokens, at, number, lexicon) ?? bare(amount, next, ending?.key === '.');
}

/** "1 hour 30 minutes", "1h30", "1時間半". */
function withMinutes(
	tokens: Token[],
	hours: number,
	{ meanings, next }: Match<string>,
	lexicon: Lexicon,
): ValueMatch {
	if (/^[半반]$/.test(tokens[next]?.key)) return quantity(hours + 0.5, meanings, next + 1);
	const minutes = readNumber(tokens, tokens[next]?.key === 'and' ? next + 1 : next, lexicon);
	const unit = minutes && unitAt(tokens, minutes.next, lexicon);
	const isMinutes = unit ? unit.meanings[0] === 'minute' : /^[0-5]\d$/.test(tokens[next]?.key);
	return minutes && isMinutes
		? quantity(hours * 60 + minutes.amount, ['minute'], unit?.next ?? minutes.next)
		: quantity(hours, meanings, next);
}

/** Elsewhere a minus is a dash, or marks a discount. */
function signed(amount: number, tokens: Token[], at: number, unit: Match<string>): number {
	const hasMinus = tokens[at].glued && tokens[at - 1].key === '-' && !tokens[at - 1].glued;
	return hasMinus && /celsius|fahrenheit/.test(unit.meanings[0]) ? -amount : amount;
}

function unitAt(tokens: Token[], at: number, lexicon: Lexicon): Match<string> | undefined {
	const token = tokens[at];
	if (!token) return undefined;
	if (CURRENCIES.includes(token.text)) return { meanings: [token.text], next: at + 1 };
	const match = lexicon.units.find(tokens, at);
	const meanings = match?.meanings.filter((unit) => !CLOCK_WORDS.has(unit)) ?? [];
	// "A$40" is Australian, and "a $40 fee" is not.
	const isApart =
		tokens[at + 1]?.key.match(/\p{Sc}/u) && !tokens[at + 1].glued && match?.next === at + 2;
	if (match && meanings.length && !isApart) return { meanings, next: match.next };
	return /^\p{Sc}$/u.test(token.key) ? { meanings: [token.key], next: at + 1 } : undefined;
}

function unitAfter(tokens: Token[], from: number, lexicon: Lexicon): Match<string> | undefined {
	// Whole amounts are written "12,- €" and "12:- kr".
	const hasNoCents = /^[.,:]$/.test(tokens[from]?.key) && tokens[from + 1]?.key === '-';
	const at = hasNoCents ? from + 2 : BEFORE_UNIT.skip(tokens, from);
	const ending = UNIT_ENDING.exec(tokens[at]?.key ?? '');
	if (ending && !ending[1] && UNIT_ENDINGS[ending[2]]) {
		return { meanings: [UNIT_ENDINGS[ending[2]]], next: at + 1 };
	}
	const unit = unitAt(tokens, at, lexicon);
	const after = unit && /^[\p{Sc}%]$/u.test(tokens[unit.next - 1].key) && tokens[unit.next];
	// In "2 £5 vouchers" the sign is the next number's.
	const startsNext = after && after.glued && after.kind === 'number' && !tokens[at].glued;
	return startsNext ? undefined : unit;
}

/** "a year" may be one year, and "a good day" is none. */
function readArticle(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	if (!lexicon.articles.has(tokens[at].key)) return undefined;
	const unit = unitAt(tokens, tokens[at + 1]?.key === '-' ? at + 2 : at + 1, lexicon);
	// In "a £40 deposit" the sign is the next number's.
	const isOwn = unit && tokens[unit.next]?.kind !== 'number';
	return { ...(isOwn ? quantity(1, unit.meanings, unit.next) : bare(1, at + 1)), isLoose: true };
}

/** "dreitägig", "zweimal". */
function readAdjective(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const [, count, ending] = UNIT_ENDING.exec(tokens[at].key) ?? [];
	const number = count ? readNumber([{ ...tokens[at], key: count }], 0, lexicon) : undefined;
	if (!number) return undefined;
	const unit = UNIT_ENDINGS[ending];
	return unit ? quantity(number.amount, [unit], at + 1) : bare(number.amount, at + 1);
}

/** In "2-4 days" and "£10-15", one unit serves both numbers. */
function inRange(
	tokens: Token[],
	at: number,
	{ amount, next }: NumberReading,
	lexicon: Lexicon,
): ValueMatch | undefined {
	// In "child 2 - 45 €" the dash makes no range.
	const isJoint = (place: number): boolean =>
		RANGE_WORDS.skip(tokens, place) === place + 1 &&
		(tokens[place].glued || tokens[place].kind === 'word');
	const end = isJoint(next) ? readNumber(tokens, next + 1, lexicon) : undefined;
	const unit = end && end.amount > amount && unitAfter(tokens, end.next, lexicon);
	if (unit) return quantity(amount, unit.meanings, next);
	const start = at > 2 && isJoint(at - 1) && readSignFirst(tokens, at - 3, lexicon);
	const currencies = start && start.amounts![0] < amount && start.currencies;
	return currencies ? quantity(amount, currencies, next) : undefined;
}
