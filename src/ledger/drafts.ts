import { SECOND } from '../duration';
import { insert, one, type Sql, update } from '../store/database';
import type { Transaction } from '../store/store';
import type { About } from '../store/trail';
import { findMessage, hasPersonsReply, isClosedByPerson, type MessageRow } from './messages';

/** No longer than a message's lease: after a crash a second draft does less harm than none. */
const FILING_TIME = 15 * SECOND;

/** A message gets one of each: its own draft, an empty one, one for the rest of a partial answer, and a reviewer's. */
export type DraftKind = 'draft' | 'empty' | 'remainder' | 'reviewed';

export interface FiledDraft {
	kind: DraftKind;
	mailbox: string;
	/** Null for a test's draft, which only the next test removes. */
	fingerprint: string | null;
	/** Null where the server does not say where it put the draft. */
	handle: string | null;
}

export async function hasDraft(sql: Sql, id: string): Promise<boolean> {
	return (await one(sql, 'SELECT 1 FROM drafts WHERE id = ?', [id])) !== null;
}

/** False when this draft is filed, or someone is filing it. */
export async function claimDraft(tx: Transaction, id: string, about: About): Promise<boolean> {
	const row = await one<{ filing_since: number | null }>(
		tx.sql,
		'SELECT filing_since FROM drafts WHERE id = ?',
		[id],
	);
	// A time far ahead is from before the clock was set back.
	if (row && Math.abs(tx.now - (row.filing_since ?? tx.now)) < FILING_TIME) return false;
	const again = 'ON CONFLICT (id) DO UPDATE SET filing_since = excluded.filing_since';
	await insert(tx.sql, 'drafts', [{ id, filing_since: tx.now }], again);
	tx.audit({ event: 'draft', outcome: 'filing', about });
	return true;
}

/** `message` is the one whose outcome the draft becomes. */
export async function markFiled(
	tx: Transaction,
	id: string,
	draft: FiledDraft,
	{ message, bodyBytes, about }: { message: string | null; bodyBytes: number; about: About },
): Promise<void> {
	if (draft.kind === 'reviewed') await outdateDrafts(tx, draft);
	if (draft.kind === 'draft') await outdateDrafts(tx, draft, `kind = 'empty'`);
	await update(tx.sql, 'drafts', id, { ...draft, filing_since: null });
	const row = message ? await findMessage(tx.sql, message) : null;
	// The gate's draft must not take the place of what a person has decided meanwhile.
	if (row && !isClosedByPerson(row) && (draft.kind === 'reviewed' || !hasPersonsReply(row))) {
		const waiting_since = row.waiting_since ?? tx.now;
		await update(tx.sql, 'messages', row.id, { outcome: 'drafted', waiting_since });
	}
	tx.audit({ event: 'draft', outcome: 'filed', details: { bodyBytes }, about });
}

export async function releaseDraft(tx: Transaction, id: string, about: About): Promise<void> {
	await tx.sql.run('DELETE FROM drafts WHERE id = ?', [id]);
	tx.audit({ event: 'draft', outcome: 'failed', about });
}

export async function outdateDrafts(
	{ sql }: Transaction,
	{ mailbox, fingerprint }: Pick<MessageRow, 'mailbox' | 'fingerprint'>,
	condition: string = '1 = 1',
): Promise<void> {
	await sql.run(
		`UPDATE drafts SET outdated = 1
		WHERE mailbox = ? AND outdated = 0 AND fingerprint = ? AND handle IS NOT NULL AND ${condition}`,
		[mailbox, fingerprint],
	);
}

export async function outdateDraft({ sql }: Transaction, id: string): Promise<void> {
	await sql.run('UPDATE drafts SET outdated = 1 WHERE id = ? AND handle IS NOT NULL', [id]);
}

export function outdatedDrafts(
	sql: Sql,
	mailbox: string,
): Promise<{ id: string; handle: string }[]> {
	return sql.all(
		'SELECT id, handle FROM drafts WHERE mailbox = ? AND outdated = 1 AND handle IS NOT NULL',
		[mailbox],
	);
}

/** The row goes too, so that a replayed message can get a draft again. */
export async function markRemoved(tx: Transaction, mailbox: string, id: string): Promise<void> {
	if (await tx.sql.run('DELETE FROM drafts WHERE id = ?', [id]))
		tx.audit({ event: 'draft', outcome: 'removed', about: { mailbox } });
}
