// The lists that the Desk and the digest show.
import type { Label } from '../audit/export-format';
import { openSealed } from '../store/correspondents';
import { marks, type Sql } from '../store/database';
import type { Reader } from '../store/store';
import { type Message, type MessageRow, messagesWhere } from './messages';
import type { ReplyRow } from './replies';
import { WAITING_LISTS, waitingStretches } from './waiting';
import type { Watermark } from './watermarks';

export interface WaitingMail {
	id: string;
	fingerprint: string;
	correspondent: string;
	arrived_at: number;
	waiting_since: number;
	isDraft: boolean;
}

/** In the subject of all that we write to the owner. */
export const OWNER_SUBJECT = 'Safe Reply';

/** Both waiting lists, the oldest first, and each mail once. `condition` is on `messages m`. */
export async function waitingMails(
	sql: Sql,
	mailbox: string,
	condition: string = '1 = 1',
): Promise<WaitingMail[]> {
	const mails = new Map<string, WaitingMail>();
	for (const list of ['forPerson', 'approvedDrafts'] as const) {
		for await (const stretch of waitingStretches(sql, mailbox, list)) {
			const rows = await sql.all<WaitingMail>(
				`SELECT id, fingerprint, correspondent, arrived_at, waiting_since FROM messages m
				WHERE ${stretch.condition} AND fingerprint IS NOT NULL AND ${condition}
				ORDER BY waiting_since`,
				stretch.values,
			);
			for (const row of rows.filter(({ fingerprint }) => !mails.has(fingerprint)))
				mails.set(row.fingerprint, { ...row, isDraft: list === 'approvedDrafts' });
		}
	}
	return [...mails.values()].sort((one, other) => one.arrived_at - other.arrived_at);
}

/** Where a trigger's waiting mail lies in its folder. */
export function waitingPlaces(
	sql: Sql,
	{ id, mailbox, numbering }: Watermark,
): Promise<{ uid: number; fingerprint: string }[]> {
	return sql.all(
		`SELECT p.uid, m.fingerprint FROM messages m JOIN positions p ON p.message = m.id
		WHERE m.mailbox = ? AND waiting_since IS NOT NULL AND watermark = ? AND p.numbering = ?`,
		[mailbox, id, numbering],
	);
}

export async function isWaiting(sql: Sql, { id }: MessageRow): Promise<boolean> {
	const lists = Object.values(WAITING_LISTS).map((it) => `(${it})`);
	return (await messagesWhere(sql, `m.id = ? AND (${lists.join(' OR ')})`, [id])).length > 0;
}

/** In the order of `ids`. */
export async function messagesById(sql: Sql, ids: string[]): Promise<Message[]> {
	const found = ids.length ? await messagesWhere(sql, `m.id IN (${marks(ids)})`, ids) : [];
	return ids.flatMap((id) => found.find((it) => it.id === id) ?? []);
}

/** Notices, spam, and what the gate or a person found to need no reply. The newest first. */
export function setAsideMessages(
	sql: Sql,
	mailbox: string,
	{ offset, limit }: { offset: number; limit: number },
): Promise<Message[]> {
	return messagesWhere(
		sql,
		`m.mailbox = ? AND waiting_since IS NULL AND correspondent IS NOT NULL
		AND (state = 'dismissed' OR (state = 'settled' AND (notice IS NOT NULL OR route = 'none')))
		AND coalesce(notice, '') <> 'alreadyAnswered' AND coalesce(outcome, '') <> 'answered'
		AND NOT EXISTS (SELECT 1 FROM replies r WHERE r.mailbox = m.mailbox
			AND r.fingerprint = m.fingerprint AND r.route = 'answer' AND r.state <> 'rejected')
		ORDER BY received_at DESC, uid DESC LIMIT ? OFFSET ?`,
		[mailbox, limit, offset],
	);
}

/** The newest first. An acknowledgement answers nothing. */
export function latestReplies(
	sql: Sql,
	mailbox: string,
	{ offset, limit }: { offset: number; limit: number },
): Promise<ReplyRow[]> {
	return sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE mailbox = ? AND author <> 'acknowledgement' AND message IS NOT NULL
		ORDER BY claimed_at DESC LIMIT ? OFFSET ?`,
		[mailbox, limit, offset],
	);
}

export function uncertainReplies(sql: Sql, mailbox: string, limit: number): Promise<ReplyRow[]> {
	// The last condition is spelled as in the index `replies_troubled`.
	return sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE mailbox = ? AND dismissed = 0 AND state = 'uncertain'
		AND author <> 'acknowledgement' AND (state IN ('uncertain', 'rejected') OR verdict = 'differs')
		ORDER BY claimed_at LIMIT ?`,
		[mailbox, limit],
	);
}

/** Without our own mail to the owner, which can land in the very mailbox that it is about. */
export async function withoutOwnerMail<
	Row extends Pick<MessageRow, 'notice' | 'waiting_since' | 'correspondent' | 'label'>,
>(reader: Reader, rows: Row[]): Promise<Row[]> {
	const labels = await openSealed<Label>(
		reader,
		rows.map(({ notice, waiting_since, correspondent, label }) => ({
			correspondent,
			sealed: notice && waiting_since === null ? label : null,
		})),
	);
	return rows.filter((_, at) => !labels[at]?.subject?.includes(OWNER_SUBJECT));
}
