import { date } from './dates';
import type { FoundValue, ValueMatch } from './reading';

const DAY = 86_400_000;
const MINUTES_A_DAY = 1440;
/** Far enough for "next Friday". */
const DAYS_AHEAD = 14;
/** Today, tomorrow and the day after. A whole week would support every weekday. */
const WEEKDAYS_AHEAD = 2;
const MAX_STARTS = 20;

/** Dates and weekdays that the calendar gives, if the day is known. */
export class Calendar {
	private readonly today: number;

	constructor(today = '') {
		this.today = /^\d{4}-\d\d-\d\d$/.test(today) ? Date.parse(today) : NaN;
	}

	/** Today and the next days, next month, this year and the next. */
	comingDays(): ValueMatch[] {
		if (Number.isNaN(this.today)) return [];
		const days = Array.from({ length: DAYS_AHEAD + 1 }, (_, at) => this.today + at * DAY);
		const now = new Date(this.today);
		const year = now.getUTCFullYear();
		return [
			...days.map(dateAt),
			...days.slice(0, WEEKDAYS_AHEAD + 1).map(weekdayAt),
			{ ...date(undefined, ((now.getUTCMonth() + 1) % 12) + 1), conversions: [year, year + 1] },
		];
	}

	/** The weekday that each date falls on. */
	weekdaysOf(values: Omit<ValueMatch, 'next'>[]): ValueMatch[] {
		return values.flatMap((value) => this.timesOf(value)).map(weekdayAt);
	}

	/** Where a period of the facts ends, counted either way from today or from what the mail says. */
	deadlines(quoted: FoundValue[], facts: FoundValue[]): ValueMatch[] {
		const keys = [...new Set(facts.filter((it) => !it.isLoose).flatMap((it) => it.keys))];
		const spans = (unit: string): number[] =>
			keys
				.filter((key) => key.endsWith(` ${unit}`))
				.slice(0, MAX_STARTS)
				.flatMap((key) => [parseFloat(key), -parseFloat(key)]);
		const [minutes, months] = [spans('minute'), spans('month')];
		const days = [this.today, ...quoted.flatMap((value) => this.timesOf(value))];
		const dates = days
			.slice(0, MAX_STARTS)
			.flatMap((day) => [
				...minutes.filter((it) => it % MINUTES_A_DAY === 0).map((it) => day + it * 60_000),
				...months.map((it) => new Date(day).setUTCMonth(new Date(day).getUTCMonth() + it)),
			]);
		const clocks = quoted.filter(({ kind }) => kind === 'time').flatMap((it) => it.keys);
		const times = clocks
			.slice(0, MAX_STARTS)
			.flatMap((clock) =>
				minutes
					.filter((it) => Math.abs(it) < MINUTES_A_DAY)
					.map((it) => new Date(Date.parse(`2000-01-01T${clock}Z`) + it * 60_000)),
			);
		return [
			...dates.filter((time) => !Number.isNaN(time)).map(dateAt),
			{ kind: 'time', keys: times.map((time) => time.toISOString().slice(11, 16)), next: 0 },
		];
	}

	/** A date with no year is in this year, or in the next if it has passed. So is a day with no month. */
	private timesOf({ keys, qualifier }: Omit<ValueMatch, 'next'>): number[] {
		return keys.flatMap((key) => {
			const [, month, day] = /^(?:date (\d+)-|day )(\d+)$/.exec(key) ?? [];
			if (!day) return [];
			const now = new Date(this.today);
			const year = +(qualifier ?? now.getUTCFullYear());
			const inMonth = month ? +month - 1 : now.getUTCMonth();
			const [time, later] = [0, month ? 12 : 1].map((it) => Date.UTC(year, inMonth + it, +day));
			if (Number.isNaN(time) || +day > 31) return [];
			return qualifier || time >= this.today ? [time] : [time, later];
		});
	}
}

/** It supports that date and no bare number. */
function dateAt(time: number): ValueMatch {
	const day = new Date(time);
	return {
		...date(day.getUTCDate(), day.getUTCMonth() + 1, `${day.getUTCFullYear()}`),
		amounts: [],
	};
}

function weekdayAt(time: number): ValueMatch {
	return { kind: 'weekday', keys: [`weekday ${new Date(time).getUTCDay() || 7}`], next: 0 };
}
