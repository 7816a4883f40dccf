import { DAY } from '../duration';
import { seal, unseal } from './cipher';
import { insert, one, update } from './database';
import type { Reader, Transaction } from './store';

/** A fact file as a Fact Sheet node loaded it. The gate reads it from here, never from an item. */
export interface FactSource {
	text: string;
	/** The further sources of the same sheet. */
	more?: string[];
	sections: string[];
	/** The day on which it was loaded. With it, the texts are Markdown that was made from the sources. */
	today?: string;
}

/** Long enough for an execution that waits for a person before its gate. */
const KEPT = 30 * DAY;

function rowId({ keys }: Reader, workflow: string | undefined, sheetId: string): string {
	return keys.keyFor('factSheet', workflow, sheetId);
}

export async function keepFactSource(
	tx: Transaction,
	workflow: string | undefined,
	sheetId: string,
	source: FactSource,
): Promise<void> {
	const id = rowId(tx, workflow, sheetId);
	const expires_at = tx.now + KEPT;
	const row = await one<{ expires_at: number }>(
		tx.sql,
		'SELECT expires_at FROM fact_sheets WHERE id = ?',
		[id],
	);
	if (!row) {
		await insert(tx.sql, 'fact_sheets', [{ id, sealed: seal(tx.keys.data, source), expires_at }]);
	} else if (row.expires_at < expires_at - DAY) {
		await update(tx.sql, 'fact_sheets', id, { expires_at });
	}
}

export async function findFactSource(
	reader: Reader,
	workflow: string | undefined,
	sheetId: string,
): Promise<FactSource | null> {
	const row = await one<{ sealed: string }>(
		reader.sql,
		'SELECT sealed FROM fact_sheets WHERE id = ?',
		[rowId(reader, workflow, sheetId)],
	);
	return row && unseal<FactSource>(reader.keys.data, row.sealed);
}
