import { DAY } from '../duration';
import type { Route } from '../reply/route';
import type { Reply } from '../outgoing/reply';
import { marks, one, type Sql } from '../store/database';
import type { Reader } from '../store/store';
import type { About } from '../store/trail';
import { type Author, CLAIM_SILENCE, type ReplyState } from './lifecycle';
import type { MessageRow } from './messages';
import { openSealed } from '../store/correspondents';

export type Evidence = 'witness' | 'providerCopy' | 'ownCopy';

/** How long a reply's text waits for a readback. */
export const TEXT_KEPT = 7 * DAY;

/** The claim on answering one message. Its unique (mailbox, fingerprint, author) is "at most once". */
export interface ReplyRow {
	/** Also the value of the reply's marker header. */
	id: string;
	mailbox: string;
	fingerprint: string;
	author: Author;
	route: Route;
	/** Set when retention deletes the message, so that the claim still covers its other copies. */
	copy_key: string | null;
	message: string | null;
	correspondent: string | null;
	label: string | null;
	recipient_key: string | null;
	state: ReplyState;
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
	/** 1 once the owner has taken note of its rejection or difference. */
	dismissed: number;
}

export interface SentText {
	reply: Reply;
	/** Ours, and the provider's if its answer named one. */
	messageIds: string[];
	witness?: string;
	/** Stands for the words of the mail that it answers. */
	asked?: string;
	/** The approval and the item that made the claim, to know them when n8n runs the node again. */
	claimant?: string;
	/** Where the Sent folder stood before sending. */
	sentFolder?: { path: string; uidValidity: string; uidNext: number };
	/** What a readback found added to the text. */
	added?: string;
	/** The same as Allowed Footers takes it, where nothing else differed. */
	footers?: string[];
}

type Claimed = Pick<MessageRow, 'mailbox' | 'fingerprint' | 'copy_key'>;

export function aboutReply({ mailbox, message, correspondent, label }: ReplyRow): About {
	return { mailbox, message, correspondent, label };
}

export function findReply(sql: Sql, mailbox: string, id: string): Promise<ReplyRow | null> {
	return one<ReplyRow>(sql, 'SELECT * FROM replies WHERE id = ? AND mailbox = ?', [id, mailbox]);
}

/** The automatic replies and a person's, as far as there are any. An acknowledgement answers nothing. */
export async function repliesTo(
	sql: Sql,
	{ mailbox, fingerprint, copy_key }: Claimed,
): Promise<ReplyRow[]> {
	const rows = await sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE mailbox = ? AND fingerprint = ?
		UNION ALL SELECT * FROM replies WHERE mailbox = ? AND copy_key = ?`,
		[mailbox, fingerprint, mailbox, copy_key],
	);
	return rows.filter(({ author }) => author !== 'acknowledgement');
}

export function isOpen({ state }: ReplyRow): boolean {
	return state === 'claimed' || state === 'uncertain';
}

/** A process is handing it to the server, as far as can be told. */
export function isUnderWay({ state, claimed_at }: ReplyRow, now: number): boolean {
	return state === 'claimed' && now - claimed_at < CLAIM_SILENCE;
}

/** Nothing may follow it. */
export function answersInFull({ route }: ReplyRow): boolean {
	return route === 'answer';
}

/** A reply that the server rejected still holds the claim, but answered nobody. */
export function mayHaveLeft(reply: ReplyRow | null): boolean {
	return reply !== null && reply.state !== 'rejected';
}

/** The one meaning of "already answered": in full, by a reply of ours that may have left or by a person. */
export async function isAnswered(
	sql: Sql,
	message: Claimed & Partial<Pick<MessageRow, 'notice' | 'outcome' | 'reason'>>,
): Promise<boolean> {
	if (message.notice === 'alreadyAnswered' || message.outcome === 'answered') return true;
	// Its reply went to the same question in another mail.
	if (message.reason === 'repeated') return true;
	return (await repliesTo(sql, message)).filter(mayHaveLeft).some(answersInFull);
}

/** For a whole page of new mail: the reply that may have left, by fingerprint. A full one outranks a partial one. */
export async function answersAmong(
	sql: Sql,
	mailbox: string,
	fingerprints: string[],
): Promise<Map<string, ReplyRow>> {
	if (!fingerprints.length) return new Map();
	const rows = await sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE mailbox = ? AND fingerprint IN (${marks(fingerprints)})
		AND author <> 'acknowledgement'`,
		[mailbox, ...fingerprints],
	);
	// Asked for this order, SQLite would walk the index of all the mailbox's replies.
	rows.sort((one, other) => +answersInFull(one) - +answersInFull(other));
	return new Map(rows.filter(mayHaveLeft).map((row) => [row.fingerprint, row]));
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
		`SELECT * FROM replies WHERE mailbox = ? AND claimed_at >= ?
		AND sealed_until IS NOT NULL AND state IN ('sent', 'uncertain') AND ${open}
		ORDER BY state DESC, claimed_at DESC LIMIT ?`,
		[mailbox, now - TEXT_KEPT, ...values, limit],
	);
}

const MAX_CHANGED = 200;

/** The latest replies that landed changed and still ask for attention, with what a readback found. */
export async function changedReplies(
	reader: Reader,
	mailbox: string,
): Promise<{ reply: ReplyRow; added?: string; footers: string[] }[]> {
	// The last condition is spelled as in the index `replies_troubled`. For a bare column's order,
	// SQLite would walk all the mailbox's replies instead.
	const replies = await reader.sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE mailbox = ? AND dismissed = 0 AND verdict = 'differs'
		AND (state IN ('uncertain', 'rejected') OR verdict = 'differs')
		ORDER BY claimed_at + 0 DESC LIMIT ${MAX_CHANGED}`,
		[mailbox],
	);
	const texts = await openSealed<SentText>(reader, replies);
	return replies.map((reply, at) => ({
		reply,
		added: texts[at]?.added,
		footers: texts[at]?.footers ?? [],
	}));
}
