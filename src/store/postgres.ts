import { Pool, type PoolClient, type QueryResult, types } from 'pg';
import { SECOND } from '../duration';
import { Mutex } from '../mutex';
import type { Database, Sql, Value } from './database';
import {
	storeCertificate,
	storeEncryption,
	StoreProblem,
	storeFull,
	storeUnavailable,
	storeVanished,
} from './problems';
import { KEY_TABLES, POSTGRES_SCHEMA as SCHEMA } from './schema';

/** Any number will do that no other program locks. */
const WRITE_LOCK = 0x5afe_4e91;
const DISK_FULL = '53100';
const UNDEFINED_TABLE = '42P01';

// Settings are local to the transaction, so they also hold behind a pooler.
const BEGIN_READ = `BEGIN; SET LOCAL search_path TO ${SCHEMA}`;
// A process that falls silent in a transaction must not keep the lock from all others.
const BEGIN_WRITE = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path TO ${SCHEMA};
	SET LOCAL synchronous_commit TO on; SET LOCAL idle_in_transaction_session_timeout TO '20s';
	SELECT pg_advisory_xact_lock(${WRITE_LOCK})`;

type Query = (statement: string, values?: Value[]) => Promise<QueryResult>;

/** Connects at the first statement. */
export function openPostgres(url: string): Database {
	const parsed = /^postgres(ql)?:\/\//.test(url) && URL.canParse(url) ? new URL(url) : null;
	// A "/" or "#" in a password would put the rest of it where errors show it.
	if (!parsed || `${parsed.pathname}${parsed.hash}`.includes('@')) {
		throw new StoreProblem(
			'badDatabaseUrl',
			'The database URL is not valid. Write it as postgres://user:password@host:5432/database, with special characters percent-encoded.',
		);
	}
	return new PostgresDatabase(url, `PostgreSQL at ${parsed.host}${parsed.pathname}`);
}

function numbered(statement: string): string {
	let position = 0;
	return statement.replace(/\?/g, () => `$${++position}`);
}

/** Every numeric column is an integer, and a setting such as 0.333 hours gives a fraction. */
function whole(value: Value): Value {
	return typeof value === 'number' ? Math.round(value) : value;
}

/** Our 64-bit columns hold times and UIDs, which fit a JavaScript number. */
const getTypeParser = ((type: number, format?: 'text'): unknown =>
	type === Number(types.builtins.INT8)
		? Number
		: types.getTypeParser(type, format)) as typeof types.getTypeParser;

/** Statements that do not need each other's answers are pipelined, and share a round trip. */
class PostgresDatabase implements Database {
	readonly dialect = 'postgres';
	private readonly pool: Pool;
	// Writers wait for one lock anyway; waiting here leaves the connections to readers.
	private readonly writers = new Mutex();

	constructor(
		url: string,
		readonly location: string,
	) {
		this.pool = new Pool({
			connectionString: url,
			max: 4,
			pipeline: true,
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
		return this.connected(async (query) => {
			const steps = [query(BEGIN_READ), query(statement, values), query('COMMIT')];
			const [, { rows }] = await Promise.all(steps);
			return rows as Row[];
		});
	}

	run(statement: string, values?: Value[]): Promise<number> {
		return this.transaction((sql) => sql.run(statement, values));
	}

	transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
		return this.writers.run(() => this.connected((query) => this.transact(query, work)));
	}

	async wipeDeleted(): Promise<void> {
		const tables = KEY_TABLES.map((table) => `${SCHEMA}.${table}`).join(', ');
		await this.connected((query) => query(`VACUUM FULL ${tables}`));
	}

	/** Lets the transactions that were asked for end first. */
	close(): Promise<void> {
		return this.writers.run(async () => {
			if (!this.pool.ending) await this.pool.end();
		});
	}

	private async transact<T>(query: Query, work: (sql: Sql) => Promise<T>): Promise<T> {
		let begun: Promise<unknown> | undefined;
		const within: Query = async (statement, values) => {
			begun ??= query(BEGIN_WRITE);
			const [, result] = await Promise.all([begun, query(statement, values)]);
			return result;
		};
		const result = await work({
			all: async <Row>(statement: string, values?: Value[]): Promise<Row[]> =>
				(await within(statement, values)).rows as Row[],
			run: async (statement, values) => (await within(statement, values)).rowCount ?? 0,
		});
		// After a failed statement, PostgreSQL answers COMMIT with ROLLBACK and no error.
		if ((await within('COMMIT')).command === 'COMMIT') return result;
		throw storeUnavailable(this.location, 'a transaction was rolled back');
	}

	private async connected<T>(work: (query: Query) => Promise<T>): Promise<T> {
		const client: PoolClient = await this.explained(() => this.pool.connect());
		try {
			const result = await work((statement, values) =>
				this.explained(() => client.query(numbered(statement), values?.map(whole))),
			);
			client.release();
			return result;
		} catch (error) {
			// Closing the connection rolls back, and works when the server does not answer.
			client.release(true);
			throw error;
		}
	}

	private async explained<T>(action: () => Promise<T>): Promise<T> {
		try {
			return await action();
		} catch (error) {
			const { code, message } = error as NodeJS.ErrnoException;
			if (code === DISK_FULL) throw storeFull(this.location);
			if (code === UNDEFINED_TABLE) throw storeVanished(this.location);
			if (/certificate|altnames/i.test(message)) throw storeCertificate(this.location, message);
			if (/not support SSL|no encryption|SSL off/i.test(message)) {
				throw storeEncryption(this.location, message);
			}
			throw storeUnavailable(this.location, message || String(code));
		}
	}
}
