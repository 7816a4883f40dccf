import { languageOf } from '../text/language';
import { dayKeys } from './quantities';
import type { FoundValue, ValueMatch } from './reading';
import { findValues } from './values-in';

type Reading = Omit<ValueMatch, 'next'>;

const WEEK = [1, 2, 3, 4, 5, 6, 7].map((day) => `weekday ${day}`);

/** The values of texts, each read in its own language or else in the one given. */
export function valuesOfAll(
	texts: string[],
	language: string | undefined,
	assumed?: string,
): FoundValue[] {
	return texts.flatMap((text) => findValues(text, languageOf(text) ?? language, assumed));
}

/** What some values stand for. Two units must agree, and a bare number agrees with any. */
export class Support {
	/** The qualifiers that each key was given with; an empty one stands for none. */
	private readonly keys = new Map<string, Set<string>>();
	private readonly amounts = new Set<number>();
	private readonly bareAmounts = new Set<number>();
	private hasRangeOfDays = false;

	constructor(values: Reading[]) {
		for (const value of values) {
			const { kind, keys, implies = [], amounts = [], conversions = [], qualifier = '' } = value;
			for (const key of [...keys, ...implies]) {
				this.keys.set(key, (this.keys.get(key) ?? new Set<string>()).add(qualifier));
			}
			for (const amount of [...amounts, ...conversions]) this.amounts.add(amount);
			if (kind === 'number' && !value.isLoose) amounts.forEach((it) => this.bareAmounts.add(it));
			if (kind === 'weekday' && implies.length) this.hasRangeOfDays = true;
		}
	}

	has({ kind, keys, amounts = [], conversions = [], qualifier }: Reading): boolean {
		const isWritten = keys.some((key) => this.hasKey(key, qualifier) || this.hasDayAndMonth(key));
		if (kind === 'date') return isWritten && (!qualifier || this.amounts.has(+qualifier));
		const known = kind === 'number' ? this.amounts : this.bareAmounts;
		// "90 minutes" may be the 1.5 of a unit that is not known. A whole number would be chance.
		const fractions = kind === 'duration' ? conversions.filter((it) => !Number.isInteger(it)) : [];
		return isWritten || [...amounts, ...fractions].some((amount) => known.has(amount));
	}

	/** Those of a text's values that need support and have none here. */
	lacking(values: FoundValue[]): FoundValue[] {
		return values.filter(
			(value, at) =>
				!value.isLoose &&
				!this.has(value) &&
				![value, values[at + 1]].some((it) => value.kind === 'weekday' && this.allowsRangeTo(it)),
		);
	}

	private hasKey(key: string, qualifier?: string): boolean {
		const qualifiers = this.keys.get(key);
		return !!qualifiers && (!qualifier || qualifiers.has(qualifier) || qualifiers.has(''));
	}

	/** A source may give the day in one place and the month in another: "od 8. do 10. května". */
	private hasDayAndMonth(key: string): boolean {
		const [, month, day] = /^(date \d+-)(\d+)$/.exec(key) ?? [];
		return this.hasKey(month) && (this.bareAmounts.has(+day) || this.hasKey(dayKeys(+day)[0]));
	}

	/** "On weekdays" and "not on Sundays" are spelled out as a range of days that no source has. */
	private allowsRangeTo(last: Reading | undefined): boolean {
		if (this.hasRangeOfDays || last?.kind !== 'weekday' || !last.implies) return false;
		const range = [...last.implies, ...last.keys];
		const others = WEEK.filter((day) => !range.includes(day));
		return others.join() === WEEK.slice(5).join() || others.every((day) => this.hasKey(day));
	}
}
