import { MINUTE, SECOND } from '../../duration';
import { findCited } from '../../facts/citations';
import { dayOf } from '../../facts/dates';
import type { LedgerRow } from '../../ledger/rows';
import type { Activity, DayCounts } from '../../report/digest-html';
import { currentSheet } from '../reply/facts';
import type { MailboxRun } from '../run';

/** What one message adds to the activity. */
export interface Contribution {
	arrivedAt: number;
	column: Exclude<keyof DayCounts, 'day'> | null;
	seconds: number | null;
	cited: string | null;
}

const MOST_USED = 10;
/** Every zone's days start on a multiple of this, and finding a time's day is slow. */
const QUARTER_HOUR = 15 * MINUTE;

/** `waits` says that it is on a waiting list. A partial answer whose rest is done counts as answered. */
export function contributionOf(row: LedgerRow, waits: boolean): Contribution {
	const arrivedAt = row.arrived_at;
	if (row.state !== 'sent')
		return { arrivedAt, column: waits ? 'waiting' : null, seconds: null, cited: null };
	return {
		arrivedAt,
		column: waits ? 'partial' : 'answered',
		seconds: Math.max(0, Math.round(((row.sent_at ?? arrivedAt) - arrivedAt) / SECOND)),
		cited: row.cited,
	};
}

/** Counts messages by day, by time to reply and by fact. A step of -1 takes one back. */
export class ActivityCounts {
	private readonly days = new Map<string, DayCounts>();
	private readonly dayOfQuarter = new Map<number, string>();
	private readonly seconds = new Map<number, number>();
	private readonly facts = new Map<string, number>();

	constructor(private readonly timeZone: string) {}

	count({ arrivedAt, column, seconds, cited }: Contribution, step: number): void {
		if (!column) return;
		const quarter = Math.floor(arrivedAt / QUARTER_HOUR);
		const day = this.dayOfQuarter.get(quarter) ?? dayOf(new Date(arrivedAt), this.timeZone);
		this.dayOfQuarter.set(quarter, day);
		const counts = this.days.get(day) ?? { day, answered: 0, partial: 0, waiting: 0 };
		counts[column] += step;
		this.days.set(day, counts);
		if (seconds !== null) add(this.seconds, seconds, step);
		for (const id of cited ? cited.split(' ') : []) add(this.facts, id, step);
	}

	async result({ store, mailbox }: MailboxRun): Promise<Activity> {
		const used = [...this.facts].sort(([, one], [, other]) => other - one).slice(0, MOST_USED);
		const today = dayOf(new Date(store.now), this.timeZone);
		const sheet = used.length ? await currentSheet(store, mailbox, today) : null;
		const textOf = (id: string): string | null => (sheet && findCited(sheet, id)?.text) ?? null;
		return {
			days: [...this.days.values()]
				.filter(({ answered, partial, waiting }) => answered + partial + waiting)
				.sort((one, other) => one.day.localeCompare(other.day)),
			secondsToReply: this.secondsToReply(),
			mostUsedFacts: used.map(([id, replies]) => ({ id, text: textOf(id), replies })),
		};
	}

	private secondsToReply(): Activity['secondsToReply'] {
		const times = [...this.seconds].sort(([one], [other]) => one - other);
		let rest = times.reduce((sum, [, count]) => sum + count, 0) / 2;
		const middle = times.find(([, count]) => (rest -= count) <= 0);
		return middle ? { median: middle[0], slowest: times[times.length - 1][0] } : null;
	}
}

function add<Key>(counts: Map<Key, number>, key: Key, step: number): void {
	const count = (counts.get(key) ?? 0) + step;
	if (count) counts.set(key, count);
	else counts.delete(key);
}
