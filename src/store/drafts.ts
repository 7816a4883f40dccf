import { SECOND } from '../duration';
import { insert, one, type Sql, update } from './database';
import type { Transaction } from './store';

/** No longer than a message's lease: after a crash a second draft does less harm than none. */
const FILING_TIME = 15 * SECOND;

/** False when this draft is filed, or someone is filing it. */
export async function claimDraft({ sql, now }: Transaction, id: string): Promise<boolean> {
	const row = await one<{ filing_since: number | null }>(
		sql,
		'SELECT filing_since FROM drafts WHERE id = ?',
		[id],
	);
	if (row && (row.filing_since === null || row.filing_since > now - FILING_TIME)) return false;
	await releaseDraft(sql, id);
	await insert(sql, 'drafts', [{ id, filing_since: now }]);
	return true;
}

export async function markFiled(sql: Sql, id: string): Promise<void> {
	await update(sql, 'drafts', id, { filing_since: null });
}

export async function releaseDraft(sql: Sql, id: string): Promise<void> {
	await sql.run('DELETE FROM drafts WHERE id = ?', [id]);
}
