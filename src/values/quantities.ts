import type { Token } from '../text/tokens';
import {
	BEFORE_AGE,
	BEFORE_PERIOD,
	BEFORE_UNIT,
	LIST_WORDS,
	ORDINAL_ENDINGS,
	RANGE_WORDS,
} from './lexicon';
import type { Lexicon, Match } from './lexicon';
import { readNumber, type NumberReading } from './numbers';
import type { ValueMatch, ValueKind } from './reading';
import { UNIT_ENDINGS } from './words';

/** Only exact equals are folded together: a month is not 30 days, nor a day 24 hours. */
const DURATIONS: Record<string, [factor: number, unit: string]> = {
	second: [1, 'second'],
	minute: [60, 'second'],
	hour: [3600, 'second'],
	day: [1, 'day'],
	week: [7, 'day'],
	month: [1, 'month'],
	year: [12, 'month'],
	workday: [1, 'workday'],
	night: [1, 'night'],
};

const COINS: Record<string, string[]> = { penny: ['£'], cent: ['€', '$'] };
const CLOCK_WORDS = new Set(['clock', 'am', 'pm']);
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const UNIT_ENDING = new RegExp(`^(.*?)(${Object.keys(UNIT_ENDINGS).join('|')})(?:e[mnrs]?)?$`);
const MAX_LIST_LENGTH = 8;
const MAX_RATE_LENGTH = 3;

/** A number with its unit, its currency or neither. */
export function readQuantity(
	tokens: Token[],
	at: number,
	lexicon: Lexicon,
): ValueMatch | undefined {
	const reading = readAmount(tokens, at, lexicon);
	if (reading?.kind !== 'money') return reading;
	return { ...reading, period: periodAfter(tokens, reading.next, lexicon) };
}

/** The "month" of "$5 per user per month". */
function periodAfter(tokens: Token[], from: number, lexicon: Lexicon): string | undefined {
	for (let at = from; at < from + MAX_RATE_LENGTH; at++) {
		if (tokens[at]?.kind !== 'word' && tokens[at]?.key !== '/') break;
		const unit = BEFORE_PERIOD.has(tokens[at].key) && unitAt(tokens, at + 1, lexicon)?.meanings[0];
		if (unit && unit in DURATIONS) return unit;
	}
	return undefined;
}

function readAmount(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const currency = currencyAt(tokens, at, lexicon);
	if (currency) return readPrice(tokens, currency, lexicon);
	const number = readNumber(tokens, at, lexicon);
	if (!number) return readArticle(tokens, at, lexicon) ?? readAdjective(tokens, at, lexicon);

	const unit = unitAfter(tokens, number.next, lexicon);
	if (unit) return quantity(signed(number.amount, tokens, at, unit), unit.meanings, unit.next);
	const ending = tokens[number.next];
	if (ending?.glued && ending.kind === 'word') {
		if (ORDINAL_ENDINGS.has(ending.key)) return bare(number.amount, number.next + 1);
		// "5k" and "4B" are not 5 and 4.
		return undefined;
	}
	return withBorrowedUnit(tokens, at, number, lexicon);
}

function isCurrency(unit: string): boolean {
	return /^([A-Z]{0,3}\p{Sc}|[A-Z]{3})$/u.test(unit);
}

export function kindOfUnit(unit: string): ValueKind {
	if (isCurrency(unit) || unit in COINS) return 'money';
	if (unit in DURATIONS) return 'duration';
	return unit === '%' ? 'percent' : 'measure';
}

function quantity(amount: number, units: string[], next: number): ValueMatch {
	const keys = units.flatMap((unit) => {
		if (unit in COINS) return COINS[unit].map((currency) => `${amount / 100} ${currency}`);
		const [factor, base] = DURATIONS[unit] ?? [1, unit];
		return `${amount * factor} ${base}`;
	});
	return { kind: kindOfUnit(units[0]), keys, next };
}

function bare(amount: number, next: number): ValueMatch {
	return { kind: 'number', keys: [`${amount}`], next };
}

/** Elsewhere a minus is a dash, or marks a discount. */
function signed(amount: number, tokens: Token[], at: number, unit: Match<string>): number {
	const hasMinus = tokens[at].glued && tokens[at - 1].key === '-' && !tokens[at - 1].glued;
	return hasMinus && /celsius|fahrenheit/.test(unit.meanings[0]) ? -amount : amount;
}

function unitAt(tokens: Token[], at: number, lexicon: Lexicon): Match<string> | undefined {
	const token = tokens[at];
	if (!token) return undefined;
	const match = lexicon.units.find(tokens, at);
	const meanings = match?.meanings.filter((unit) => !CLOCK_WORDS.has(unit)) ?? [];
	if (match && meanings.length) return { meanings, next: match.next };
	if (CURRENCY_CODES.has(token.text) || /^\p{Sc}$/u.test(token.text)) {
		return { meanings: [token.text], next: at + 1 };
	}
	const isDollar = /^[A-Z]{1,3}$/.test(token.text) && tokens[at + 1]?.key === '$';
	return isDollar && tokens[at + 1].glued
		? { meanings: [`${token.text}$`], next: at + 2 }
		: undefined;
}

function currencyAt(tokens: Token[], at: number, lexicon: Lexicon): Match<string> | undefined {
	const unit = unitAt(tokens, at, lexicon);
	return unit && isCurrency(unit.meanings[0]) ? unit : undefined;
}

function unitAfter(tokens: Token[], from: number, lexicon: Lexicon): Match<string> | undefined {
	// German writes whole amounts as "12,- €".
	const hasNoCents = /^[.,]$/.test(tokens[from]?.key) && tokens[from + 1]?.key === '-';
	const at = hasNoCents ? from + 2 : BEFORE_UNIT.skip(tokens, from);
	const ending = UNIT_ENDING.exec(tokens[at]?.key ?? '');
	if (ending && !ending[1] && UNIT_ENDINGS[ending[2]]) {
		return { meanings: [UNIT_ENDINGS[ending[2]]], next: at + 1 };
	}
	const unit = unitAt(tokens, at, lexicon);
	const after = unit && tokens[unit.next];
	// In "2 £5 vouchers" the sign is the next number's.
	const startsPrice = after?.glued && after.kind === 'number' && !tokens[at].glued;
	return startsPrice ? undefined : unit;
}

/** "£9.90", and "Price (£): 9.90" from a table. */
function readPrice(
	tokens: Token[],
	currency: Match<string>,
	lexicon: Lexicon,
): ValueMatch | undefined {
	let at = currency.next;
	for (const mark of [')', ':']) if (tokens[at]?.key === mark) at++;
	const number = tokens[at]?.kind === 'number' ? readNumber(tokens, at, lexicon) : undefined;
	if (!number) return undefined;
	const after = tokens[number.next];
	// "$9 CAD" and "£5m" are other amounts than $9 and £5.
	const other = after?.kind === 'word' ? currencyAt(tokens, number.next, lexicon) : undefined;
	if (other) return quantity(number.amount, other.meanings, other.next);
	if (after?.kind !== 'word' || !after.glued) {
		return quantity(number.amount, currency.meanings, number.next);
	}
	const keys = [`${number.amount}${after.key} ${currency.meanings[0]}`];
	return { kind: 'money', keys, next: number.next + 1 };
}

/** "a year" is one year, but not in the rate "£16 a year". */
function readArticle(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const { key } = tokens[at];
	if (!lexicon.articles.has(key)) return undefined;
	const unit = unitAt(tokens, tokens[at + 1]?.key === '-' ? at + 2 : at + 1, lexicon);
	if (!unit) return /^(one|uno)$/.test(key) ? { ...bare(1, at + 1), isLoose: true } : undefined;
	// In "a £40 deposit" the sign is the next number's.
	if (isCurrency(unit.meanings[0]) && tokens[unit.next]?.kind === 'number') return undefined;
	return isRate(tokens, at, lexicon) ? undefined : quantity(1, unit.meanings, unit.next);
}

function isRate(tokens: Token[], at: number, lexicon: Lexicon): boolean {
	if (!/^an?$/.test(tokens[at].key)) return false;
	for (let before = at - 1; before >= Math.max(0, at - 4); before--) {
		const { key } = tokens[before];
		if (/^(for|within|in|after|to|of|about|than|and|or|[,.;:])$/.test(key)) return false;
		if (/^(once|times|one)$/.test(key) || readNumber(tokens, before, lexicon)) return true;
	}
	return false;
}

/** "dreitägig", "zweimal". */
function readAdjective(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const [, count, ending] = UNIT_ENDING.exec(tokens[at].key) ?? [];
	const number = count ? readNumber([{ ...tokens[at], key: count }], 0, lexicon) : undefined;
	if (!number) return undefined;
	const unit = UNIT_ENDINGS[ending];
	return unit ? quantity(number.amount, [unit], at + 1) : bare(number.amount, at + 1);
}

/** In "2-4 days", "3, 7 and 14 days" and "£10-15", one unit serves several numbers. */
function withBorrowedUnit(
	tokens: Token[],
	at: number,
	{ amount, next }: NumberReading,
	lexicon: Lexicon,
): ValueMatch {
	const plain = bare(amount, next);
	const isRange = RANGE_WORDS.skip(tokens, next) > next;
	let end = next;
	for (let count = 0; count < MAX_LIST_LENGTH; count++) {
		const joint = LIST_WORDS.has(tokens[end]?.key) ? end + 1 : RANGE_WORDS.skip(tokens, end);
		const number = joint > end ? readNumber(tokens, joint, lexicon) : undefined;
		if (!number) break;
		end = number.next;
		const unit = unitAfter(tokens, end, lexicon);
		if (!unit) continue;
		const borrowed = quantity(amount, unit.meanings, next);
		return isRange ? borrowed : { ...borrowed, keys: [...borrowed.keys, ...plain.keys] };
	}
	const endsPriceRange = at > 2 && RANGE_WORDS.skip(tokens, at - 1) === at;
	const currency =
		endsPriceRange && tokens[at - 2].kind === 'number' && currencyAt(tokens, at - 3, lexicon);
	if (currency) return quantity(amount, currency.meanings, next);

	const before = tokens[tokens[at - 1]?.key === '-' ? at - 2 : at - 1]?.key;
	if (BEFORE_AGE.has(before)) plain.keys.push(...quantity(amount, ['year'], next).keys);
	return plain;
}
