import type { Span } from '../../../text/tokens';

export type ValueType =
	| 'link'
	| 'email'
	| 'phone'
	| 'date'
	| 'time'
	| 'weekday'
	| 'ordinal'
	| 'money'
	| 'percent'
	| 'duration'
	| 'measure'
	| 'number';

export interface Value extends Span {
	kind: 'value';
	type: ValueType;
	/** The same for every spelling of the same value. */
	key: string;
	/** It is the end of a range, or the start of one. */
	range?: 'from' | 'to';
}

/** A value, and the index of the token after it. */
export interface ValueReading {
	type: ValueType;
	key: string;
	next: number;
}

const CURRENCY = /^(\p{Sc}|[A-Z]{3})$/u;

/** Only exact equals are folded together: a month is not 30 days, nor a day 24 hours. */
const DURATIONS = new Map<string, [number, string]>([
	['second', [1, 'second']],
	['minute', [60, 'second']],
	['hour', [3600, 'second']],
	['day', [1, 'day']],
	['week', [7, 'day']],
	['month', [1, 'month']],
	['year', [12, 'month']],
	['workday', [1, 'workday']],
	['night', [1, 'night']],
]);

export function isCurrency(unit: string | undefined): unit is string {
	return !!unit && CURRENCY.test(unit);
}

export function isDuration(unit: string | undefined): unit is string {
	return !!unit && DURATIONS.has(unit);
}

export function quantity(amount: number, unit: string): Omit<ValueReading, 'next'> {
	const duration = DURATIONS.get(unit);
	if (duration) return { type: 'duration', key: `${amount * duration[0]} ${duration[1]}` };
	const key = `${amount} ${unit}`;
	if (isCurrency(unit)) return { type: 'money', key };
	return { type: unit === '%' ? 'percent' : 'measure', key };
}
