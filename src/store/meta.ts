import { insert, one, type Sql } from './database';

export async function readMeta(sql: Sql, id: string): Promise<string | null> {
	const row = await one<{ value: string }>(sql, 'SELECT value FROM meta WHERE id = ?', [id]);
	return row?.value ?? null;
}

export async function writeMeta(sql: Sql, id: string, value: string): Promise<void> {
	await insert(
		sql,
		'meta',
		[{ id, value }],
		'ON CONFLICT (id) DO UPDATE SET value = excluded.value',
	);
}
