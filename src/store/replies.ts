import { DAY } from '../duration';
import type { Reply } from '../mail/compose';
import { insert, marks, one, type Sql, update } from './database';
import type { Reader } from './store';
import type { About } from './trail';

export type Evidence = 'witness' | 'providerCopy' | 'ownCopy';

/** The claim on answering one message. Its unique (mailbox, fingerprint) is "at most once". */
export interface ReplyRow {
	/** Also the value of the reply's marker header. */
	id: string;
	mailbox: string;
	fingerprint: string;
	message: string | null;
	correspondent: string | null;
	label: string | null;
	recipient_key: string | null;
	state: 'claimed' | 'sent' | 'uncertain' | 'rejected';
	claimed_at: number;
	/** A SentText, kept for the readback until `sealed_until`. */
	sealed: string | null;
	sealed_until: number | null;
	/** 1 when a witness was among the envelope's recipients. */
	witness: number;
	/** 1 from just before we append a copy to Sent. */
	own_copy: number;
	verdict: 'match' | 'differs' | null;
	evidence: Evidence | null;
}

export interface SentText {
	reply: Reply;
	/** Ours, and the provider's if its answer named one. */
	messageIds: string[];
	witness?: string;
	/** The approval and the item that made the claim, to know them when n8n runs the node again. */
	claimant?: string;
	/** Where the Sent folder stood before sending. */
	sentFolder?: { path: string; uidValidity: string; uidNext: number };
}

export function aboutReply({ mailbox, message, correspondent, label }: ReplyRow): About {
	return { mailbox, message, correspondent, label };
}

export function findReply(sql: Sql, mailbox: string, id: string): Promise<ReplyRow | null> {
	return one<ReplyRow>(sql, 'SELECT * FROM replies WHERE mailbox = ? AND id = ?', [mailbox, id]);
}

export async function repliesTo(
	sql: Sql,
	mailbox: string,
	fingerprints: (string | null)[],
): Promise<ReplyRow[]> {
	if (!fingerprints.length) return [];
	return await sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE mailbox = ? AND fingerprint IN (${marks(fingerprints)})`,
		[mailbox, ...fingerprints],
	);
}

/** A reply that the server rejected still holds the claim, but answered nobody. */
export function mayHaveLeft(reply: ReplyRow): boolean {
	return reply.state !== 'rejected';
}

export async function addClaim(sql: Sql, reply: ReplyRow): Promise<void> {
	await insert(sql, 'replies', [reply]);
}

export async function changeReply(sql: Sql, id: string, changes: Partial<ReplyRow>): Promise<void> {
	await update(sql, 'replies', id, changes);
}

/** Only for a reply that is known not to have left. */
export async function releaseClaim(sql: Sql, id: string): Promise<void> {
	await sql.run('DELETE FROM replies WHERE id = ?', [id]);
}

export async function repliesSince(
	sql: Sql,
	mailbox: string,
	since: number,
	recipientKey: string,
): Promise<{ overall: number; toRecipient: number }> {
	const [counts] = await sql.all<{ overall: number; to_recipient: number }>(
		`SELECT count(*) AS overall, count(*) FILTER (WHERE recipient_key = ?) AS to_recipient
		FROM replies WHERE mailbox = ? AND claimed_at > ? AND state <> 'rejected'`,
		[recipientKey, mailbox, since],
	);
	return { overall: counts.overall, toRecipient: counts.to_recipient };
}

/**
 * Replies that a readback could still add something to, the uncertain first. Beside our own copy,
 * the provider's may yet turn up for a day.
 */
export function unverifiedReplies(
	{ sql, now }: Reader,
	mailbox: string,
	source: 'sent' | 'witness',
	limit: number,
): Promise<ReplyRow[]> {
	const [open, ...values]: [string, ...number[]] =
		source === 'witness'
			? [
					`witness = 1 AND coalesce(evidence, '') <> 'witness' AND coalesce(verdict, '') <> 'differs'`,
				]
			: [`(evidence IS NULL OR (evidence = 'ownCopy' AND claimed_at > ?))`, now - DAY];
	return sql.all<ReplyRow>(
		`SELECT * FROM replies
		WHERE mailbox = ? AND sealed_until IS NOT NULL AND state IN ('sent', 'uncertain') AND ${open}
		ORDER BY state DESC, claimed_at DESC LIMIT ?`,
		[mailbox, ...values, limit],
	);
}
