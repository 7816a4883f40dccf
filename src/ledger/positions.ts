import type { Place } from '../imap/handle';
import { insert, marks, type Sql } from '../store/database';
import type { Transaction } from '../store/store';
import type { Watermark } from './watermarks';
import { type Message, messagesWhere } from './messages';

/** Where a message lies in its trigger's folder. */
interface Position {
	message: string;
	/** The UID holds only while the watermark has this `numbering`. */
	numbering: number;
	uid: number;
	/** 1 once Afterwards or Mailbox has moved the message out of the folder. */
	moved: number;
}

const ORGANIZE_PAGE = 200;

export async function placeMessages(
	{ sql }: Transaction,
	{ numbering }: Watermark,
	messages: { id: string; uid: number }[],
): Promise<void> {
	const rows = messages.map(({ id, uid }): Position => ({ message: id, numbering, uid, moved: 0 }));
	await insert(
		sql,
		'positions',
		rows,
		'ON CONFLICT (message) DO UPDATE SET numbering = excluded.numbering, uid = excluded.uid, moved = 0',
	);
}

/** A message that was never read is known only by its UID. The rescan meets it as an unknown one. */
export async function forgetUnread({ sql }: Transaction, watermark: string): Promise<void> {
	const unread = 'messages WHERE watermark = ? AND header_key IS NULL';
	await sql.run(`DELETE FROM positions WHERE message IN (SELECT id FROM ${unread})`, [watermark]);
	await sql.run(`DELETE FROM ${unread}`, [watermark]);
}

export function messagesToOrganize(sql: Sql, { id, numbering }: Watermark): Promise<Message[]> {
	return messagesWhere(
		sql,
		`m.watermark = ? AND organize = 'handled' AND state = 'settled' AND p.numbering = ? LIMIT ${ORGANIZE_PAGE}`,
		[id, numbering],
	);
}

export async function noteOrganized(
	tx: Transaction,
	messages: Message[],
	moved: boolean,
): Promise<void> {
	const ids = messages.map(({ id }) => id);
	await tx.sql.run(`UPDATE messages SET organize = NULL WHERE id IN (${marks(ids)})`, ids);
	if (moved)
		await tx.sql.run(`UPDATE positions SET moved = 1 WHERE message IN (${marks(ids)})`, ids);
	const about = { mailbox: messages[0].mailbox };
	tx.audit({ event: 'handled', outcome: 'organized', details: { messages: ids.length }, about });
}

/** Whether a trigger's Afterwards, and no person, has moved the message or is doing so now. */
export async function movedByTrigger(
	sql: Sql,
	{ mailbox, fingerprint }: Message,
): Promise<boolean> {
	const moved = await messagesWhere(
		sql,
		`fingerprint = ? AND m.mailbox = ? AND (moved = 1 OR (organize = 'handled' AND state = 'settled'))`,
		[fingerprint, mailbox],
	);
	return moved.length > 0;
}

/** Mailbox has moved whatever lay there, which is then no sign that a person has dealt with it. */
export async function noteMoved(
	{ sql }: Transaction,
	mailbox: string,
	{ folder, uidValidity, uid }: Place,
): Promise<void> {
	await sql.run(
		`UPDATE positions SET moved = 1 WHERE uid = ? AND EXISTS (
			SELECT 1 FROM messages m JOIN watermarks w ON w.id = m.watermark
			WHERE m.id = positions.message AND w.numbering = positions.numbering
			AND m.mailbox = ? AND w.folder = ? AND w.uid_validity = ?)`,
		[uid, mailbox, folder, uidValidity],
	);
}
