import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const RUN = `
	const { file, statements } = require('node:worker_threads').workerData;
	const connection = new (require('node:sqlite').DatabaseSync)(file);
	try {
		for (const statement of statements) connection.exec(statement);
	} finally {
		connection.close();
	}`;

/**
 * SQLite overwrites a deleted row, but not a copy that it left behind when it moved the row to
 * another page. Emptying a table overwrites all its pages. That takes too long for n8n's thread.
 */
export async function rewriteTables(file: string, tables: string[], wait: number): Promise<void> {
	const statements = [
		`PRAGMA busy_timeout = ${wait}; PRAGMA synchronous = FULL`,
		'PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -65536',
		'BEGIN IMMEDIATE',
		...tables.map(
			(table) => `CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table};
			INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept`,
		),
		'COMMIT; PRAGMA wal_checkpoint(PASSIVE)',
	];
	const options = { eval: true, execArgv: ['--no-warnings'], workerData: { file, statements } };
	await once(new Worker(RUN, options), 'exit');
}
