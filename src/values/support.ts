import { languageOf } from '../text/language';
import { dayKeys } from './quantities';
import type { FoundValue, ValueMatch } from './reading';
import { findValues } from './values-in';

type Reading = Omit<ValueMatch, 'next'>;

/** The values of texts, each read in its own language or else in the one given. */
export function valuesOfAll(texts: string[], language: string | undefined): FoundValue[] {
	return texts.flatMap((text) => findValues(text, languageOf(text) ?? language));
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

	has(value: Reading): boolean {
		const { kind, keys, amounts = [], qualifier } = value;
		if (kind === 'date') return this.hasDate(value);
		const known = kind === 'number' ? this.amounts : this.bareAmounts;
		return keys.some((key) => this.hasKey(key, qualifier)) || amounts.some((it) => known.has(it));
	}

	/** "Monday to Friday" is how "on weekdays" is spelled out, in whichever language it was said. */
	private allowsWorkingWeek(value: Reading, next: Reading | undefined): boolean {
		const endsIt = (end: Reading | undefined): boolean =>
			end?.keys[0] === 'weekday 5' && end.implies?.[0] === 'weekday 1';
		return !this.hasRangeOfDays && (endsIt(value) || (value.kind === 'weekday' && endsIt(next)));
	}

	private hasKey(key: string, qualifier?: string): boolean {
		const qualifiers = this.keys.get(key);
		return !!qualifiers && (!qualifier || qualifiers.has(qualifier) || qualifiers.has(''));
	}

	/** A source may give the day in one place and the month in another: "od 8. do 10. května". */
	private hasDate({ keys, implies = [], amounts: [day] = [], qualifier: year }: Reading): boolean {
		if (year && !this.amounts.has(+year)) return false;
		const hasDay = this.bareAmounts.has(day) || this.hasKey(dayKeys(day)[0]);
		return keys.some((key) => this.hasKey(key, year)) || (hasDay && this.hasKey(implies[0]));
	}

	/** Those of a text's values that need support and have none here. */
	lacking(values: FoundValue[]): FoundValue[] {
		return values.filter(
			(value, at) =>
				!value.isLoose && !this.has(value) && !this.allowsWorkingWeek(value, values[at + 1]),
		);
	}
}
