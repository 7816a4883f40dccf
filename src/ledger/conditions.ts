// Causes for an alarm that a node has seen, and that no message's state would show.
import { DAY } from '../duration';
import { insert, marks } from '../store/database';
import type { Reader, Transaction } from '../store/store';

/** How often in a row each must be seen. */
const CONDITIONS = {
	unconfirmed: 1,
	noFacts: 1,
	sourceShrank: 1,
	modelLimit: 1,
	modelDown: 1,
	promptCut: 1,
	modelRefused: 3,
	reviewerVoid: 3,
	reviewerFailed: 3,
	noReviewer: 1,
} as const;

export type Condition = keyof typeof CONDITIONS;

export function isCondition(name: string): name is Condition {
	return Object.hasOwn(CONDITIONS, name);
}

/** `detail` is shown in the alarm, and must hold nothing of a mail. */
export async function noteCondition(
	{ sql, now }: Transaction,
	mailbox: string,
	cause: Condition,
	detail: string | null = null,
): Promise<void> {
	const again = `ON CONFLICT (mailbox, cause) DO UPDATE
		SET times = conditions.times + 1, seen_at = excluded.seen_at, detail = excluded.detail`;
	await insert(sql, 'conditions', [{ mailbox, cause, times: 1, seen_at: now, detail }], again);
}

export async function clearConditions(
	{ sql }: Transaction,
	mailbox: string,
	causes: Condition[],
): Promise<void> {
	await sql.run(`DELETE FROM conditions WHERE mailbox = ? AND cause IN (${marks(causes)})`, [
		mailbox,
		...causes,
	]);
}

/** Those that were seen within a day, and not ended since. */
export async function conditionsOf(
	{ sql, now }: Reader,
	mailbox: string,
): Promise<{ cause: Condition; detail: string | null }[]> {
	const rows = await sql.all<{ cause: Condition; detail: string | null; times: number }>(
		'SELECT cause, detail, times FROM conditions WHERE mailbox = ? AND seen_at > ?',
		[mailbox, now - DAY],
	);
	return rows.filter(({ cause, times }) => times >= CONDITIONS[cause]);
}
