import { Pool, type PoolClient, type QueryResult, types } from 'pg';
import { SECOND } from '../duration';
import { Turns } from '../turns';
import type { Database, Sql, Value } from './database';
import { StoreProblem, storeFull, storeUnavailable, storeVanished } from './problems';

const SCHEMA = 'safe_reply';
/** Any number will do that no other program locks. */
const WRITE_LOCK = 0x5afe_4e91;
const DISK_FULL = '53100';
const UNDEFINED_TABLE = '42P01';

// Settings are local to the transaction, so they also hold behind a pooler.
const BEGIN_READ = `BEGIN; SET LOCAL search_path TO ${SCHEMA}`;
const BEGIN_WRITE = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path TO ${SCHEMA};
	SET LOCAL synchronous_commit TO on; SET LOCAL idle_in_transaction_session_timeout TO '20s';
	SELECT pg_advisory_xact_lock(${WRITE_LOCK})`;

export async function openPostgres(url: string): Promise<Database> {
	if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url)) {
		throw new StoreProblem(
			'badDatabaseUrl',
			'The database URL is not valid. Write it as postgres://user:password@host:5432/database, with special characters percent-encoded.',
		);
	}
	const database = new PostgresDatabase(url);
	try {
		await database.transaction(async (sql) => {
			// IF NOT EXISTS would still ask for the right to create schemas.
			const found = await sql.all('SELECT 1 FROM pg_namespace WHERE nspname = ?', [SCHEMA]);
			if (!found.length) await sql.run(`CREATE SCHEMA ${SCHEMA}`);
		});
	} catch (error) {
		await database.close();
		throw error;
	}
	return database;
}

function numbered(statement: string): string {
	let position = 0;
	return statement.replace(/\?/g, () => `$${++position}`);
}

/** Our 64-bit columns hold times and UIDs, which fit a JavaScript number. */
const getTypeParser = ((type: number, format?: 'text'): unknown =>
	type === Number(types.builtins.INT8)
		? Number
		: types.getTypeParser(type, format)) as typeof types.getTypeParser;

class PostgresDatabase implements Database {
	readonly dialect = 'postgres';
	readonly location: string;
	private readonly pool: Pool;
	// Writers wait for one lock anyway; waiting here leaves the connections to readers.
	private readonly writers = new Turns();

	constructor(url: string) {
		const { host, pathname } = new URL(url);
		this.location = `PostgreSQL at ${host}${pathname}`;
		this.pool = new Pool({
			connectionString: url,
			max: 4,
			connectionTimeoutMillis: 10 * SECOND,
			query_timeout: 60 * SECOND,
			keepAlive: true,
			allowExitOnIdle: true,
			types: { getTypeParser },
		});
		// An error event with no listener would end n8n. The next query reports the cause.
		this.pool.on('error', () => {});
		this.pool.on('connect', (client) => client.on('error', () => {}));
	}

	all<Row>(statement: string, values?: Value[]): Promise<Row[]> {
		return this.within(BEGIN_READ, (sql) => sql.all<Row>(statement, values));
	}

	run(statement: string, values?: Value[]): Promise<number> {
		return this.transaction((sql) => sql.run(statement, values));
	}

	transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
		return this.writers.take(() => this.within(BEGIN_WRITE, work));
	}

	async wipeDeleted(): Promise<void> {
		await this.explained(this.pool.query(`VACUUM FULL ${SCHEMA}.correspondents`));
	}

	async close(): Promise<void> {
		if (!this.pool.ending) await this.pool.end();
	}

	private async within<T>(begin: string, work: (sql: Sql) => Promise<T>): Promise<T> {
		const client: PoolClient = await this.explained(this.pool.connect());
		const query = (statement: string, values?: Value[]): Promise<QueryResult> =>
			this.explained(client.query(numbered(statement), values));
		try {
			await query(begin);
			const result = await work({
				all: async <Row>(statement: string, values?: Value[]): Promise<Row[]> =>
					(await query(statement, values)).rows as Row[],
				run: async (statement, values) => (await query(statement, values)).rowCount ?? 0,
			});
			await query('COMMIT');
			client.release();
			return result;
		} catch (error) {
			// Closing the connection rolls back, and works when the server does not answer.
			client.release(true);
			throw error;
		}
	}

	private async explained<T>(pending: Promise<T>): Promise<T> {
		try {
			return await pending;
		} catch (error) {
			const { code, message } = error as NodeJS.ErrnoException;
			if (code === DISK_FULL) throw storeFull(this.location);
			if (code === UNDEFINED_TABLE) throw storeVanished(this.location);
			throw storeUnavailable(this.location, message || String(code));
		}
	}
}
