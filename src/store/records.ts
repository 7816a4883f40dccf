import { DAY } from '../duration';
import type { Records } from '../facts/records';
import { newId, seal } from './cipher';
import { type Correspondent, openSealed } from './correspondents';
import { insert, one } from './database';
import type { Reader, Transaction } from './store';

/** As long as an approval lasts by default. The gate shortens it to its own setting. */
const KEPT = DAY;

interface RecordsRow {
	id: string;
	correspondent: string;
	sealed: string;
	expires_at: number;
}

function rowId({ keys }: Reader, workflow: string | undefined, recordsId: string): string {
	return keys.keyFor('records', workflow, recordsId);
}

/** Seals one customer's rows under that customer's key, so that erasure reaches them. */
export async function keepRecords(
	tx: Transaction,
	workflow: string | undefined,
	correspondent: Correspondent,
	records: Records,
): Promise<string> {
	const recordsId = newId();
	const row: RecordsRow = {
		id: rowId(tx, workflow, recordsId),
		correspondent: correspondent.id,
		sealed: seal(correspondent.key, records),
		expires_at: tx.now + KEPT,
	};
	await insert(tx.sql, 'records', [row]);
	return recordsId;
}

/** Null once they have expired or their customer was erased. */
export async function findRecords(
	reader: Reader,
	workflow: string | undefined,
	recordsId: string,
): Promise<Records | null> {
	const row = await one<RecordsRow>(
		reader.sql,
		'SELECT * FROM records WHERE id = ? AND expires_at > ?',
		[rowId(reader, workflow, recordsId), reader.now],
	);
	return row && (await openSealed<Records>(reader, [row]))[0];
}

export async function shortenRecords(
	tx: Transaction,
	workflow: string | undefined,
	recordsId: string,
	validFor: number,
): Promise<void> {
	const expiresAt = Math.floor(tx.now + validFor);
	await tx.sql.run('UPDATE records SET expires_at = ? WHERE id = ? AND expires_at > ?', [
		expiresAt,
		rowId(tx, workflow, recordsId),
		expiresAt,
	]);
}
