import type { Language } from '../../../languages/language';
import type { Rewritten } from '../../../languages/phrase-table';
import { readPhone } from '../../../text/phone';
import { isHyphen, type Token } from '../../../text/tokens';
import { readDate, readDay, readTime, readWeekday } from './calendar';
import { readNumber } from './numbers';
import { isCurrency, quantity, type Value, type ValueReading } from './value';

export type Item = Rewritten | Value;

/** Puts one value in the place of the tokens that spell it. */
export function readValues(tokens: Rewritten[], language: Language): Item[] {
	const items: Item[] = [];
	const add = ({ type, key, next }: ValueReading, at: number, range?: Value['range']): number => {
		items.push({
			kind: 'value',
			type,
			key,
			range,
			start: tokens[at].start,
			end: tokens[next - 1].end,
		});
		return next;
	};
	for (let at = 0; at < tokens.length;) {
		const first = readValue(tokens, at, language);
		const range = first && readRange(tokens, at, first, language);
		if (range) {
			const joint = add(range.from, at, 'from');
			at = add(range.to, joint + 1, 'to');
		} else if (first) at = add(first, at);
		else items.push(tokens[at++]);
	}
	return items;
}

function readValue(tokens: Token[], at: number, language: Language): ValueReading | undefined {
	if (at >= tokens.length) return undefined;
	const { kind, key } = tokens[at];
	if (kind === 'link' || kind === 'email') return { type: kind, key, next: at + 1 };
	return (
		readDate(tokens, at, language) ??
		readPhone(tokens, at) ??
		readTime(tokens, at, language) ??
		readWeekday(tokens, at, language) ??
		readOrdinal(tokens, at, language) ??
		readQuantity(tokens, at, language)
	);
}

function readOrdinal(tokens: Token[], at: number, language: Language): ValueReading | undefined {
	const day = readDay(tokens, at, language);
	return day?.isOrdinal
		? { type: 'ordinal', key: `ordinal ${day.day}`, next: day.next }
		: undefined;
}

function readQuantity(tokens: Token[], at: number, language: Language): ValueReading | undefined {
	const prefix = unitOf(tokens[at], language);
	const hasPrefix = isCurrency(prefix);
	const number = readNumber(tokens, hasPrefix ? at + 1 : at, language);
	if (!number) return undefined;
	let { next } = number;
	if (number.amount === undefined) {
		return hasPrefix ? undefined : { type: 'number', key: `digits ${tokens[at].key}`, next };
	}

	// German writes whole amounts as "12,- €".
	const hasNoCents =
		tokens[next]?.key === ',' && tokens[next + 1]?.key === '-' && tokens[next + 1].glued;
	if (hasNoCents) next += 2;
	const unitAt = isHyphen(tokens, next) ? next + 1 : next;
	const suffix = unitOf(tokens[unitAt], language);
	const startsNextAmount =
		isCurrency(suffix) && !!tokens[unitAt + 1]?.glued && tokens[unitAt + 1].kind === 'number';
	if (suffix && !startsNextAmount && (!hasPrefix || suffix === prefix)) {
		return { ...quantity(number.amount, suffix), next: unitAt + 1 };
	}
	if (hasPrefix) return { ...quantity(number.amount, prefix), next };
	// Without a unit it may be a version, and 2.10 is not 2.1.
	const digits = /[.,]\d?0$/.test(tokens[at].key) ? tokens[at].key : number.amount;
	return { type: 'number', key: `number ${digits}`, next };
}

function unitOf(token: Token | undefined, language: Language): string | undefined {
	if (!token) return undefined;
	return language.units.get(token.key) ?? (isCurrency(token.key) ? token.key : undefined);
}

/** In "3 to 5 days", "9-5pm" and "1 to 15 May", the first end takes its unit from the second. */
function readRange(
	tokens: Token[],
	at: number,
	first: ValueReading,
	language: Language,
): { from: ValueReading; to: ValueReading } | undefined {
	const joint = tokens[first.next]?.key;
	const role = language.roles.get(joint);
	const isBetween = role === 'and' && language.lists.between.has(tokens[at - 1]?.key);
	if (joint !== '-' && role !== 'to' && !isBetween && !language.lists.through.has(joint))
		return undefined;
	const to = readValue(tokens, first.next + 1, language);
	if (!to) return undefined;

	if (to.type === 'time' && (first.type === 'number' || first.type === 'time')) {
		const half = language.units.get(tokens[to.next - 1].key);
		const assumed = readTime(tokens, at, language, half ?? 'clock');
		const from =
			assumed && assumed.key > to.key ? readTime(tokens, at, language, 'clock') : assumed;
		return from && { from, to };
	}
	if (first.type === to.type) return { from: first, to };
	if (first.type === 'date' && (to.type === 'number' || to.type === 'ordinal')) {
		return { from: first, to: withDay(first, to) };
	}
	if (first.type === 'money' && to.type === 'number') {
		return { from: first, to: withUnit(to, first.key.split(' ')[1]) };
	}
	if (to.type === 'date' && (first.type === 'number' || first.type === 'ordinal')) {
		return { from: withDay(to, first), to };
	}
	const unit = unitOf(tokens[to.next - 1], language);
	return first.type === 'number' && unit ? { from: withUnit(first, unit), to } : undefined;
}

function withDay(date: ValueReading, day: ValueReading): ValueReading {
	return { type: 'date', key: date.key.replace(/\d*$/, day.key.split(' ')[1]), next: day.next };
}

function withUnit(number: ValueReading, unit: string): ValueReading {
	const [kind, digits] = number.key.split(' ');
	if (kind !== 'number') return number;
	return { ...quantity(+digits.replace(',', '.'), unit), next: number.next };
}
