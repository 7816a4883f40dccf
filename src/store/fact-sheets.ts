// A confirmed source as Fact Sheet read it. Later nodes take it from here, and never from an item.
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { DAY } from '../duration';
import type { FactSheet } from '../facts/fact';
import { Recent } from '../recent';
import { decrypt, encrypt } from './cipher';
import { insert, one, update } from './database';
import type { Reader, Transaction } from './store';

/** Long enough for an execution that waits for a person before its gate. */
const KEPT = 30 * DAY;
const CACHED_CHARACTERS = 8_000_000;

const opened = new Recent<FactSheet>(CACHED_CHARACTERS);

/** Gives the sheet's id. */
export async function keepSheet(tx: Transaction, sheet: FactSheet): Promise<string> {
	const id = tx.keys.keyFor('sheet', sheet.digest);
	const expires_at = tx.now + KEPT;
	const known = 'SELECT expires_at FROM fact_sheets WHERE id = ?';
	const row = await one<{ expires_at: number }>(tx.sql, known, [id]);
	if (!row) {
		const json = JSON.stringify(sheet);
		opened.set(id, sheet, json.length);
		await yieldTurn();
		const sealed = encrypt(tx.keys.data, Buffer.from(json));
		await yieldTurn();
		await insert(tx.sql, 'fact_sheets', [{ id, sealed, expires_at }]);
	} else if (row.expires_at < expires_at - DAY) {
		await update(tx.sql, 'fact_sheets', id, { expires_at });
	}
	return id;
}

export async function findSheet({ sql, keys }: Reader, id: string): Promise<FactSheet | null> {
	const cached = opened.get(id);
	if (cached) return cached;
	const row = await one<{ sealed: string }>(sql, 'SELECT sealed FROM fact_sheets WHERE id = ?', [
		id,
	]);
	if (!row) return null;
	const json = decrypt(keys.data, row.sealed).toString();
	await yieldTurn();
	const sheet = JSON.parse(json) as FactSheet;
	opened.set(id, sheet, json.length);
	return sheet;
}
