// Counts that expire, each under a keyed hash: a login that is open, or the failed tries of a name or a client.
import { insert, one } from './database';
import type { Reader, Transaction } from './store';

export async function timesOf({ sql, now }: Reader, id: string): Promise<number> {
	const statement = 'SELECT times FROM desk_logins WHERE id = ? AND expires_at > ?';
	return (await one<{ times: number }>(sql, statement, [id, now]))?.times ?? 0;
}

export async function addOne({ sql, now }: Transaction, id: string, lasts: number): Promise<void> {
	await sql.run('DELETE FROM desk_logins WHERE expires_at <= ?', [now]);
	const again = `ON CONFLICT (id) DO UPDATE
		SET times = desk_logins.times + 1, expires_at = excluded.expires_at`;
	await insert(sql, 'desk_logins', [{ id, times: 1, expires_at: now + lasts }], again);
}

export async function forget({ sql }: Transaction, id: string): Promise<void> {
	await sql.run('DELETE FROM desk_logins WHERE id = ?', [id]);
}
