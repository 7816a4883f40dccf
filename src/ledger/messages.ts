import type { Assurance, Route } from '../reply/route';
import type { Place } from '../imap/handle';
import type { NoticeReason } from '../mail/notice-reasons';
import { marks, type Sql, type Value } from '../store/database';
import type { Reader } from '../store/store';
import type { About } from '../store/trail';
import type { Handoff, Author, Hold, MessageState, Outcome, Reason } from './lifecycle';

export type OrganizeWhen = 'answered' | 'handled';

/** One message as one trigger saw it. It holds no mail text; the `_key` columns are keyed hashes. */
export interface MessageRow {
	id: string;
	watermark: string;
	mailbox: string;
	/**
	 * What a reply claims: the `content_key` of the first copy that was read. Null, like the other
	 * keys, until the server has handed the message over.
	 */
	fingerprint: string | null;
	content_key: string | null;
	header_key: string | null;
	/** Message-ID, sender and date, which all copies of a mail share. Null from format 1. */
	copy_key: string | null;
	/** What the mail says, whatever its encoding and subject tags. */
	text_key: string | null;
	/** By this a person's answer is known in Sent. Null from format 1. */
	message_id_key: string | null;
	/** Lets the gate check that the sender and thread on an item are the ones received. */
	envelope_key: string | null;
	correspondent: string | null;
	label: string | null;
	notice: NoticeReason | null;
	hold: Hold | null;
	/** When the mailbox got it, and when the trigger did. */
	arrived_at: number;
	received_at: number;
	state: MessageState;
	attempt: number;
	/** Names its latest delivery. The attempt cannot, as that starts again after a replay. */
	delivery: string | null;
	/** When it comes again; null during a pause. While it is running, this is its lease. */
	due_at: number | null;
	outcome: Outcome | null;
	reason: Reason | null;
	/** The delivery during which the gate last decided. */
	decided_in: string | null;
	/** The gate's latest decision. The next four are copied from that, since they outlast it. */
	decision: string | null;
	route: Route | null;
	assurance: Assurance | null;
	/** Codes, with spaces between them. */
	reasons: string | null;
	/** The ids of the facts in the approved reply, likewise. */
	cited: string | null;
	/** Whose reply is the latest that was approved. */
	author: Exclude<Author, 'acknowledgement'>;
	/** A person's latest approval, and when they gave it. */
	approval: string | null;
	approved_at: number | null;
	handoff: Handoff | null;
	/** 1 once the owner has had it drafted anew. */
	replayed: number;
	/** For a reply that was deferred while the hand-off was still running: when it is due after that. */
	send_at: number | null;
	/** Why its last execution failed, with nothing of the mail, and since when they have failed. */
	fault: string | null;
	fault_at: number | null;
	/** That models have read and written for it. */
	tokens: number;
	/** Since when it waits for a person, which it can also after a partial answer. */
	waiting_since: number | null;
	/** What Afterwards waits for. `answered` turns into `handled` with the reply. */
	organize: OrganizeWhen | null;
}

/** A message with its position. */
export interface Message extends MessageRow {
	folder: string;
	/** Null from a renumbering until the rescan finds the message again. */
	uid_validity: string | null;
	uid: number;
}

const PLACED = `SELECT m.*, w.folder, p.uid,
	CASE WHEN p.numbering = w.numbering THEN w.uid_validity END AS uid_validity
	FROM messages m
	JOIN positions p ON p.message = m.id
	JOIN watermarks w ON w.id = m.watermark`;

/** Spelled as in the index `messages_open`, so that the planner uses it. */
export const UNSETTLED = `state <> 'settled'`;

export function messagesWhere(sql: Sql, condition: string, values: Value[]): Promise<Message[]> {
	return sql.all<Message>(`${PLACED} WHERE ${condition}`, values);
}

export function aboutMessage({ mailbox, id, correspondent, label }: MessageRow): About {
	return { mailbox, message: id, correspondent, label };
}

/** A person has approved a reply that nothing has turned down. It may have been sent. */
export function hasPersonsReply({ author, outcome, approval }: MessageRow): boolean {
	return author === 'person' && outcome === 'approved' && approval !== null;
}

/** A person has dealt with it, and no execution that is still under way may undo that. */
export function isClosedByPerson({ state, outcome }: MessageRow): boolean {
	return state === 'dismissed' || outcome === 'answered';
}

export function placeOfMessage({ folder, uid_validity, uid }: Message): Place | null {
	return uid_validity === null ? null : { folder, uidValidity: uid_validity, uid };
}

export async function findMessage(sql: Sql, id: string): Promise<Message | null> {
	// With a bare parameter, SQLite plans this join anew at every call.
	return (await messagesWhere(sql, 'm.id = (SELECT ?)', [id]))[0] ?? null;
}

export async function messagesWithHeaders(
	sql: Sql,
	watermark: string,
	headerKeys: string[],
): Promise<Message[]> {
	if (!headerKeys.length) return [];
	const condition = `m.watermark = ? AND header_key IN (${marks(headerKeys)})`;
	return await messagesWhere(sql, condition, [watermark, ...headerKeys]);
}

/** Of all triggers on the mailbox. */
export async function copiesAmong(
	sql: Sql,
	mailbox: string,
	copyKeys: string[],
): Promise<MessageRow[]> {
	if (!copyKeys.length) return [];
	// Asked for the mailbox too, SQLite could take the index of all its messages.
	const rows = await sql.all<MessageRow>(
		`SELECT * FROM messages WHERE copy_key IN (${marks(copyKeys)})`,
		copyKeys,
	);
	return rows.filter((row) => row.mailbox === mailbox);
}

export function newestMessages(sql: Sql, mailbox: string, limit: number): Promise<Message[]> {
	return messagesWhere(sql, 'm.mailbox = ? ORDER BY received_at DESC LIMIT ?', [mailbox, limit]);
}

export function dueMessages(
	{ sql, now }: Reader,
	watermark: string,
	limit: number,
): Promise<Message[]> {
	const condition = 'm.watermark = ? AND due_at <= ? ORDER BY due_at, received_at, uid LIMIT ?';
	return messagesWhere(sql, condition, [watermark, now, limit]);
}

export function messagesIn(
	sql: Sql,
	mailbox: string,
	states: readonly MessageState[],
): Promise<Message[]> {
	const condition = `m.mailbox = ? AND ${UNSETTLED} AND state IN (${marks(states)})`;
	return messagesWhere(sql, condition, [mailbox, ...states]);
}
