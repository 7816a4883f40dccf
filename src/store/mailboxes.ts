import { insert, one, type Sql, update } from './database';
import type { Reader } from './store';

export interface MailboxState {
	paused_at: number | null;
	/** Whether the provider was last seen to file a Sent copy, and when. */
	files_copy: number | null;
	files_copy_at: number | null;
}

export function mailboxId({ keys }: Reader, account: { identity: string }): string {
	return `m${keys.keyFor('mailbox', account.identity).slice(0, 19)}`;
}

export async function mailboxState(sql: Sql, id: string): Promise<MailboxState> {
	const state = await one<MailboxState>(sql, 'SELECT * FROM mailboxes WHERE id = ?', [id]);
	return state ?? { paused_at: null, files_copy: null, files_copy_at: null };
}

export async function changeMailbox(
	sql: Sql,
	id: string,
	changes: Partial<MailboxState>,
): Promise<void> {
	await insert(sql, 'mailboxes', [{ id }], 'ON CONFLICT DO NOTHING');
	await update(sql, 'mailboxes', id, changes);
}
