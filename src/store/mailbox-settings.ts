// What nodes and the Desk tell each other about a mailbox. It is sealed, since some of it has addresses.
import { seal, unseal } from './cipher';
import { insert, one } from './database';
import type { Reader, Transaction } from './store';

export async function findSetting<Value>(
	{ sql, keys }: Reader,
	mailbox: string,
	name: string,
): Promise<Value | null> {
	const statement = 'SELECT sealed FROM settings WHERE mailbox = ? AND name = ?';
	const row = await one<{ sealed: string }>(sql, statement, [mailbox, name]);
	return row && unseal<Value>(keys.data, row.sealed);
}

export async function keepSetting(
	{ sql, keys }: Transaction,
	mailbox: string,
	name: string,
	value: object,
): Promise<void> {
	const again = 'ON CONFLICT (mailbox, name) DO UPDATE SET sealed = excluded.sealed';
	await insert(sql, 'settings', [{ mailbox, name, sealed: seal(keys.data, value) }], again);
}
