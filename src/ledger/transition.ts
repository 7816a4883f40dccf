import { marks, type Value } from '../store/database';
import type { Transaction } from '../store/store';
import { MESSAGE_TRANSITIONS, REPLY_TRANSITIONS } from './lifecycle';
import type { MessageRow } from './messages';
import type { ReplyRow } from './replies';

// The only two statements that change a state. Each resolves to the number of rows for which the
// transition was legal: another process may always have been first.

/** An SQL condition with its values. */
export type Which = [condition: string, ...values: Value[]];

export function byId(...ids: string[]): Which {
	return [`id IN (${marks(ids)})`, ...ids];
}

function apply(
	{ sql }: Transaction,
	table: string,
	{ from, to }: { from: readonly string[]; to: string },
	[condition, ...values]: Which,
	changes: object,
): Promise<number> {
	const row: Record<string, Value> = { ...changes, state: to };
	const assignments = Object.keys(row).map((column) => `${column} = ?`);
	return sql.run(
		`UPDATE ${table} SET ${assignments.join(', ')} WHERE ${condition} AND state IN (${marks(from)})`,
		[...Object.values(row), ...values, ...from],
	);
}

export function moveMessages(
	tx: Transaction,
	transition: keyof typeof MESSAGE_TRANSITIONS,
	which: Which,
	changes: Partial<Omit<MessageRow, 'state'>> & Pick<MessageRow, 'due_at'>,
): Promise<number> {
	return apply(tx, 'messages', MESSAGE_TRANSITIONS[transition], which, changes);
}

export function moveReply(
	tx: Transaction,
	transition: keyof typeof REPLY_TRANSITIONS,
	id: string,
	changes: Partial<Omit<ReplyRow, 'state'>> = {},
): Promise<number> {
	return apply(tx, 'replies', REPLY_TRANSITIONS[transition], byId(id), changes);
}
