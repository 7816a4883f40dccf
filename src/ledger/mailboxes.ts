import { DAY } from '../duration';
import { insert, one, type Sql, update } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import { MODEL_PATIENCE, type PausedBy, waitsForResume } from './lifecycle';
import { type MessageRow, UNSETTLED } from './messages';
import { moveMessages } from './transition';

export interface MailboxState {
	paused_at: number | null;
	paused_by: PausedBy | null;
	/** Whether the provider was last seen to file a Sent copy, and when. */
	files_copy: number | null;
	files_copy_at: number | null;
	/** Set while the latest reply's Sent copy could not be filed. */
	copy_failed_at: number | null;
	/** Stands for the user name, to know the mailbox again behind another host name. */
	login_key: string | null;
	/** Set while a trigger asks whether this is the mailbox that it last read. */
	asked_at: number | null;
	/** Milliseconds for which a settled message keeps its row. Null is for good. */
	keep_for: number | null;
	/** The model's provider has asked not to be called before this. */
	model_after: number | null;
}

const UNTOUCHED: MailboxState = {
	paused_at: null,
	paused_by: null,
	files_copy: null,
	files_copy_at: null,
	copy_failed_at: null,
	login_key: null,
	asked_at: null,
	keep_for: null,
	model_after: null,
};

/** Stands for a host and user. A mailbox has the id of the first name that it was known by. */
export function mailboxName({ keys }: Reader, account: { identity: string }): string {
	return `m${keys.keyFor('mailbox', account.identity).slice(0, 19)}`;
}

export async function mailboxNamed(sql: Sql, name: string): Promise<string> {
	const alias = 'SELECT mailbox FROM mailbox_aliases WHERE id = ?';
	return (await one<{ mailbox: string }>(sql, alias, [name]))?.mailbox ?? name;
}

export async function aliasesOf(sql: Sql, mailbox: string): Promise<string[]> {
	const aliases = 'SELECT id FROM mailbox_aliases WHERE mailbox = ?';
	return (await sql.all<{ id: string }>(aliases, [mailbox])).map(({ id }) => id);
}

export async function mailboxesWithLogin(sql: Sql, loginKey: string): Promise<string[]> {
	const found = 'SELECT id FROM mailboxes WHERE login_key = ?';
	return (await sql.all<{ id: string }>(found, [loginKey])).map(({ id }) => id);
}

export async function mailboxState(sql: Sql, id: string): Promise<MailboxState> {
	return (await one<MailboxState>(sql, 'SELECT * FROM mailboxes WHERE id = ?', [id])) ?? UNTOUCHED;
}

async function change(
	{ sql }: Transaction,
	id: string,
	changes: Partial<MailboxState>,
): Promise<void> {
	await insert(sql, 'mailboxes', [{ id }], 'ON CONFLICT DO NOTHING');
	await update(sql, 'mailboxes', id, changes);
}

/** From now on `name` leads to the records of `mailbox`. A pause under either name holds. */
export async function addAlias(tx: Transaction, name: string, mailbox: string): Promise<void> {
	if ((await mailboxNamed(tx.sql, name)) !== name) return;
	await insert(tx.sql, 'mailbox_aliases', [{ id: name, mailbox }]);
	const { paused_at, paused_by } = await mailboxState(tx.sql, name);
	if (paused_at !== null) await change(tx, mailbox, { paused_at, paused_by });
	await tx.sql.run('DELETE FROM mailboxes WHERE id = ?', [name]);
	tx.audit({ event: 'mailbox', outcome: 'renamed', about: { mailbox } });
}

export async function askAboutName(tx: Transaction, name: string): Promise<void> {
	if ((await mailboxState(tx.sql, name)).asked_at !== null) return;
	await change(tx, name, { asked_at: tx.now });
	tx.audit({ event: 'mailbox', outcome: 'unrecognised', about: { mailbox: name } });
}

/** A trigger reads the mailbox with this login, so nothing is left to ask. */
export function noteLogin(tx: Transaction, mailbox: string, login_key: string): Promise<void> {
	return change(tx, mailbox, { login_key, asked_at: null });
}

export function noteProviderCopy(tx: Transaction, mailbox: string, files: boolean): Promise<void> {
	return change(tx, mailbox, { files_copy: Number(files), files_copy_at: tx.now });
}

export function noteCopyFailure(tx: Transaction, mailbox: string, failed: boolean): Promise<void> {
	return change(tx, mailbox, { copy_failed_at: failed ? tx.now : null });
}

export function noteModelWait(tx: Transaction, mailbox: string, wait: number): Promise<void> {
	return change(tx, mailbox, { model_after: tx.now + Math.min(Math.ceil(wait), MODEL_PATIENCE) });
}

/** 0 keeps every row. */
export async function setRetention(tx: Transaction, mailbox: string, days: number): Promise<void> {
	await change(tx, mailbox, { keep_for: days ? days * DAY : null });
	tx.audit({ event: 'mailbox', outcome: 'retention', details: { days }, about: { mailbox } });
}

export async function pause(tx: Transaction, mailbox: string, by: PausedBy): Promise<void> {
	await change(tx, mailbox, { paused_at: tx.now, paused_by: by });
	tx.audit({ event: 'sending', outcome: 'paused', details: { by }, about: { mailbox } });
}

/** Null for a reply that Resume will wake. The pause that it met may have ended a moment ago. */
export async function dueUnlessPaused(
	{ sql }: Transaction,
	{ mailbox, reason }: MessageRow,
	due: number,
): Promise<number | null> {
	const isPaused = waitsForResume(reason) && (await mailboxState(sql, mailbox)).paused_at !== null;
	return isPaused ? null : due;
}

/** Every deferred reply is due at once. Resolves to their number. */
export async function resume(tx: Transaction, mailbox: string): Promise<number> {
	await change(tx, mailbox, { paused_at: null, paused_by: null });
	// The next pause may come before any sweep has seen this one end, and is news again.
	await tx.sql.run(`DELETE FROM alarms WHERE mailbox = ? AND cause LIKE 'paused%'`, [mailbox]);
	const waiting = `mailbox = ? AND ${UNSETTLED}`;
	const changes = { due_at: tx.now, attempt: 0 };
	const woken = await moveMessages(tx, 'wake', [waiting, mailbox], changes);
	// Format 1 had no deferred state: a pause left its messages pending, and in the end failed.
	const stopped = `${waiting} AND state IN ('pending', 'failed') AND reason = 'paused'`;
	const messages = woken + (await moveMessages(tx, 'replay', [stopped, mailbox], changes));
	tx.audit({
		event: 'sending',
		outcome: 'resumed',
		details: { by: 'person', messages },
		about: { mailbox },
	});
	return messages;
}
