import { insert, type Sql, update } from './database';
export { mailboxState } from '../ledger/mailboxes';
export async function changeMailbox(sql: Sql, id: string, changes: object): Promise<void> {
	await insert(sql, 'mailboxes', [{ id }], 'ON CONFLICT DO NOTHING');
	await update(sql, 'mailboxes', id, changes);
}
