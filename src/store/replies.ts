import { type Sql, update } from './database';
export type { SentText } from '../ledger/replies';
export async function changeReply(sql: Sql, id: string, changes: object): Promise<void> {
	await update(sql, 'replies', id, changes);
}
