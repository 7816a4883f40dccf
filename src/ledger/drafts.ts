import { SECOND } from '../duration';
import { insert, one, update } from '../store/database';
import type { Transaction } from '../store/store';
import type { About } from '../store/trail';

/** No longer than a message's lease: after a crash a second draft does less harm than none. */
const FILING_TIME = 15 * SECOND;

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
	{ message, bodyBytes, about }: { message: string | null; bodyBytes: number; about: About },
): Promise<void> {
	await update(tx.sql, 'drafts', id, { filing_since: null });
	await tx.sql.run(
		`UPDATE messages SET outcome = 'drafted', waiting_since = coalesce(waiting_since, ?) WHERE id = ?`,
		[tx.now, message],
	);
	tx.audit({ event: 'draft', outcome: 'filed', details: { bodyBytes }, about });
}

export async function releaseDraft(tx: Transaction, id: string, about: About): Promise<void> {
	await tx.sql.run('DELETE FROM drafts WHERE id = ?', [id]);
	tx.audit({ event: 'draft', outcome: 'failed', about });
}
