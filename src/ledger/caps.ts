import { DAY, HOUR } from '../duration';
import { one } from '../store/database';
import type { Reader } from '../store/store';
import type { Author } from './lifecycle';
import { type Message, UNSETTLED } from './messages';

export interface Caps {
	perCorrespondent: number;
	overall: number;
}

const RECENT = `replies WHERE mailbox = ? AND claimed_at > ? AND state <> 'rejected'`;
const COUNTED = `${RECENT} AND author <> 'acknowledgement'`;

/**
 * Null while there is room. Acknowledgements only use what answers leave, and never count against
 * one. For the overall cap, `wait` lasts until this message's turn.
 */
export async function capReached(
	{ sql, now }: Reader,
	message: Message,
	recipientKey: string,
	caps: Caps,
	author: Author,
): Promise<{ reason: 'correspondentCap' | 'overallCap'; wait?: number } | null> {
	const { mailbox } = message;
	const [sent] = await sql.all<{ total: number; overall: number; to_recipient: number }>(
		`SELECT count(*) AS total, count(*) FILTER (WHERE author <> 'acknowledgement') AS overall,
		count(*) FILTER (WHERE recipient_key = ?) AS to_recipient FROM ${RECENT}`,
		[recipientKey, mailbox, now - DAY],
	);
	if (sent.to_recipient >= caps.perCorrespondent) return { reason: 'correspondentCap' };

	if (author === 'acknowledgement')
		return sent.total < caps.overall ? null : { reason: 'overallCap' };
	const hasWaited = message.reason === 'overallCap';
	if (hasWaited && sent.overall < caps.overall) return null;
	// New mail lines up behind what waits, unless the trigger of that has stopped bringing it.
	// In the WHERE clause, `received_at` would make SQLite walk the index of all messages.
	const [{ ahead }] = await sql.all<{ ahead: number }>(
		`SELECT count(*) FILTER (WHERE received_at <= ? AND id <> ?) AS ahead FROM messages
		WHERE mailbox = ? AND ${UNSETTLED} AND state = 'deferred' AND reason = 'overallCap' AND due_at > ?`,
		[message.received_at, message.id, mailbox, now - HOUR],
	);
	const excess = sent.overall + ahead - caps.overall;
	if (excess < 0) return null;
	const freed = await one<{ claimed_at: number }>(
		sql,
		`SELECT claimed_at FROM ${COUNTED} ORDER BY claimed_at LIMIT 1 OFFSET ?`,
		[mailbox, now - DAY, excess],
	);
	return { reason: 'overallCap', wait: (freed?.claimed_at ?? now) + DAY - now };
}
