import { HOUR, MINUTE, SECOND } from '../duration';
import { insert, marks, one, type Sql, update } from './database';
import type { Reader, Transaction } from './store';
import type { About } from './trail';

export type OrganizeWhen = 'answered' | 'handled';

/** One message as one trigger saw it. It holds no mail text; the `_key` columns are keyed hashes. */
export interface Message {
	id: string;
	watermark: string;
	mailbox: string;
	/** Null from a reset until the rescan finds the message again. */
	uid_validity: string | null;
	uid: number;
	/** Null until the server has handed the message over. */
	fingerprint: string | null;
	header_key: string | null;
	/** Lets the gate check that the sender and thread on an item are the ones received. */
	envelope_key: string | null;
	correspondent: string | null;
	label: string | null;
	notice: string | null;
	migrated: number;
	/** When the mailbox got it, and when the trigger did. */
	arrived_at: number;
	received_at: number;
	state: 'running' | 'pending' | 'settled' | 'failed';
	attempt: number;
	/** Names its latest delivery. The attempt cannot, as that starts again after a replay. */
	delivery: string | null;
	/** When it comes again. While it is running, this is a lease that the trigger keeps renewing. */
	due_at: number | null;
	/** The last thing that a later node did with it, and why. */
	outcome: 'approved' | 'held' | 'refused' | 'drafted' | null;
	reason: string | null;
	organize: OrganizeWhen | null;
}

export const LEASE = 20 * SECOND;

/** The wait after each attempt: about 16 hours in all, less than the caps' day, so a loop ends. */
export const RETRY_DELAYS = [
	2 * SECOND,
	30 * SECOND,
	2 * MINUTE,
	10 * MINUTE,
	30 * MINUTE,
	HOUR,
	2 * HOUR,
	4 * HOUR,
	8 * HOUR,
];

export function aboutMessage({ mailbox, id, correspondent, label }: Message): About {
	return { mailbox, message: id, correspondent, label };
}

export function findMessage(sql: Sql, id: string): Promise<Message | null> {
	return one<Message>(sql, 'SELECT * FROM messages WHERE id = ?', [id]);
}

export async function addMessages(sql: Sql, messages: Message[]): Promise<void> {
	await insert(sql, 'messages', messages);
}

export async function changeMessage(
	sql: Sql,
	id: string,
	changes: Partial<Message>,
): Promise<void> {
	await update(sql, 'messages', id, changes);
}

export async function messagesWithHeaders(
	sql: Sql,
	watermark: string,
	headerKeys: string[],
): Promise<Message[]> {
	if (!headerKeys.length) return [];
	return await sql.all<Message>(
		`SELECT * FROM messages WHERE watermark = ? AND header_key IN (${marks(headerKeys)})`,
		[watermark, ...headerKeys],
	);
}

/** After a reset no UID means what it did. The rescan meets unread messages again as unknown ones. */
export async function forgetPlaces(sql: Sql, watermark: string): Promise<void> {
	await sql.run('DELETE FROM messages WHERE watermark = ? AND fingerprint IS NULL', [watermark]);
	await sql.run('UPDATE messages SET uid_validity = NULL WHERE watermark = ?', [watermark]);
}

export function dueMessages(
	{ sql, now }: Reader,
	watermark: string,
	limit: number,
): Promise<Message[]> {
	return sql.all<Message>(
		'SELECT * FROM messages WHERE watermark = ? AND due_at <= ? ORDER BY due_at, uid LIMIT ?',
		[watermark, now, limit],
	);
}

export async function renewLeases({ sql, now }: Transaction, ids: string[]): Promise<void> {
	await sql.run(
		`UPDATE messages SET due_at = ? WHERE state = 'running' AND id IN (${marks(ids)})`,
		[now + LEASE, ...ids],
	);
}

/** Those of one delivery that nothing else has rescheduled or taken over since. */
const STILL_RUNNING = (ids: string[]): string =>
	`state = 'running' AND delivery = ? AND id IN (${marks(ids)})`;

export function stillRunning(sql: Sql, ids: string[], delivery: string): Promise<Message[]> {
	return sql.all<Message>(`SELECT * FROM messages WHERE ${STILL_RUNNING(ids)}`, [delivery, ...ids]);
}

export function settleMessages(sql: Sql, ids: string[], delivery: string): Promise<number> {
	return sql.run(
		`UPDATE messages SET state = 'settled', due_at = NULL WHERE ${STILL_RUNNING(ids)}`,
		[delivery, ...ids],
	);
}

/**
 * Has the message come again after its backoff, and resolves to the time. Once the attempts are
 * used up it resolves to null, and the trigger finds the message due and reports it as failed.
 */
export async function comeAgain(
	tx: Transaction,
	message: Message,
	reason: string,
	atLeast: number = 0,
): Promise<number | null> {
	const delay: number | undefined = RETRY_DELAYS[message.attempt - 1];
	const due_at = tx.now + (delay === undefined ? 0 : Math.max(delay, atLeast));
	await changeMessage(tx.sql, message.id, { state: 'pending', due_at, reason });
	return delay === undefined ? null : due_at;
}

/** Starts the attempts afresh, due at once. */
export async function replayMessage(tx: Transaction, message: Message): Promise<void> {
	await changeMessage(tx.sql, message.id, { state: 'pending', attempt: 0, due_at: tx.now });
	tx.audit({ event: 'handled', outcome: 'replayed', about: aboutMessage(message) });
}

export function messagesStoppedBy(sql: Sql, mailbox: string, reason: string): Promise<Message[]> {
	return sql.all<Message>(
		`SELECT * FROM messages WHERE mailbox = ? AND state IN ('pending', 'failed') AND reason = ?`,
		[mailbox, reason],
	);
}

export function messagesToOrganize(
	sql: Sql,
	watermark: string,
	uidValidity: string,
): Promise<Message[]> {
	return sql.all<Message>(
		`SELECT * FROM messages m
		WHERE watermark = ? AND organize IS NOT NULL AND uid_validity = ? AND state = 'settled'
		AND (organize = 'handled' OR EXISTS (SELECT 1 FROM replies r
			WHERE r.mailbox = m.mailbox AND r.fingerprint = m.fingerprint AND r.state = 'sent'))
		LIMIT 200`,
		[watermark, uidValidity],
	);
}
