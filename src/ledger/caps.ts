import { DAY, HOUR } from '../duration';
import { count, one } from '../store/database';
import type { Reader } from '../store/store';
import { type Message, UNSETTLED } from './messages';

export interface Caps {
	perCorrespondent: number;
	overall: number;
}

const COUNTED = `replies WHERE mailbox = ? AND claimed_at > ? AND state <> 'rejected'`;

/** Null while there is room. For the overall cap, `wait` lasts until this message's turn. */
export async function capReached(
	{ sql, now }: Reader,
	message: Message,
	recipientKey: string,
	caps: Caps,
): Promise<{ reason: 'correspondentCap' | 'overallCap'; wait?: number } | null> {
	const { mailbox } = message;
	const [sent] = await sql.all<{ overall: number; to_recipient: number }>(
		`SELECT count(*) AS overall, count(*) FILTER (WHERE recipient_key = ?) AS to_recipient FROM ${COUNTED}`,
		[recipientKey, mailbox, now - DAY],
	);
	if (sent.to_recipient >= caps.perCorrespondent) return { reason: 'correspondentCap' };

	const hasWaited = message.reason === 'overallCap';
	if (hasWaited && sent.overall < caps.overall) return null;
	// New mail lines up behind what waits, unless the trigger of that has stopped bringing it.
	const ahead = await count(
		sql,
		`messages WHERE mailbox = ? AND ${UNSETTLED} AND state = 'deferred' AND reason = 'overallCap'
		AND due_at > ? AND received_at <= ? AND id <> ?`,
		[mailbox, now - HOUR, message.received_at, message.id],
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
