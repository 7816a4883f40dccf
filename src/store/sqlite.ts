import fs from 'node:fs';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../duration';
import { Mutex } from '../mutex';
import type { Database, Sql, Value } from './database';
import {
	fileProblem,
	StoreProblem,
	storeDamaged,
	storeFull,
	storeUnavailable,
	storeVanished,
} from './problems';
import { KEY_TABLES } from './schema';
import { rewriteTables } from './sqlite-rewrite';

const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const SQLITE_NOTADB = 26;
const LOCK_WAIT = 15 * SECOND;
const CACHED_STATEMENTS = 400;

export async function openSqlite(file: string): Promise<Database> {
	const sqlite = process.getBuiltinModule('node:sqlite');
	if (!sqlite) {
		throw new StoreProblem(
			'nodeTooOld',
			`The Safe Reply store needs Node.js 24, and this is ${process.version}. Run the command with the Node.js that runs n8n.`,
		);
	}
	let database: SqliteDatabase | undefined;
	try {
		// Closing any descriptor of a file drops every lock that this process holds on it.
		if (!fs.existsSync(file)) fs.closeSync(fs.openSync(file, 'a', 0o600));
		database = new SqliteDatabase(new sqlite.DatabaseSync(file), file);
		await database.configure();
		return database;
	} catch (error) {
		await database?.close();
		throw explain(error, file);
	}
}

function resultCode(error: unknown): number {
	return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

function explain(error: unknown, file: string): StoreProblem {
	if (error instanceof StoreProblem) return error;
	const code = resultCode(error);
	if (code === SQLITE_FULL) return storeFull(file);
	if (code === SQLITE_CORRUPT || code === SQLITE_NOTADB) return storeDamaged(file);
	return fileProblem(file, error);
}

class SqliteDatabase implements Database {
	readonly dialect = 'sqlite';
	// There is one connection, so a read outside a transaction must not see into an open one.
	private readonly mutex = new Mutex();
	private readonly statements = new Map<string, StatementSync>();
	private readonly inode: number;

	private readonly direct: Sql = {
		all: async <Row>(statement: string, values: Value[] = []): Promise<Row[]> =>
			this.use(statement, (prepared) => prepared.all(...values) as Row[]),
		run: async (statement: string, values: Value[] = []): Promise<number> =>
			this.use(statement, (prepared) => Number(prepared.run(...values).changes)),
	};

	constructor(
		private readonly connection: DatabaseSync,
		readonly location: string,
	) {
		this.inode = fs.statSync(location).ino;
	}

	async configure(): Promise<void> {
		// Short, since SQLite waits on the event loop's thread.
		this.connection.exec('PRAGMA busy_timeout = 20');
		await this.whenFree('PRAGMA journal_mode = WAL');
		this.connection.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
	}

	all<Row>(statement: string, values?: Value[]): Promise<Row[]> {
		return this.mutex.run(() => this.direct.all<Row>(statement, values));
	}

	run(statement: string, values?: Value[]): Promise<number> {
		return this.transaction((sql) => sql.run(statement, values));
	}

	transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
		return this.mutex.run(async () => {
			// A deleted file keeps taking writes, and they would be gone at the next start.
			const now = fs.statSync(this.location, { throwIfNoEntry: false });
			if (now?.ino !== this.inode) throw storeVanished(this.location);
			await this.whenFree('BEGIN IMMEDIATE');
			try {
				const result = await work(this.direct);
				await this.direct.run('COMMIT');
				return result;
			} catch (error) {
				if (this.connection.isOpen && this.connection.isTransaction) {
					this.connection.exec('ROLLBACK');
				}
				throw error;
			}
		});
	}

	async wipeDeleted(): Promise<void> {
		await this.mutex.run(() =>
			rewriteTables(this.location, KEY_TABLES, LOCK_WAIT).catch((error: unknown) => {
				throw explain(error, this.location);
			}),
		);
		for (const deadline = Date.now() + LOCK_WAIT; Date.now() < deadline; await sleep(50)) {
			const [{ busy }] = await this.all<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)');
			if (!busy) return;
		}
		throw storeUnavailable(
			this.location,
			'another program is reading it, so its log was not wiped',
		);
	}

	close(): Promise<void> {
		return this.mutex.run(() => {
			if (this.connection.isOpen) this.connection.close();
		});
	}

	private async whenFree(statement: string): Promise<void> {
		for (const deadline = Date.now() + LOCK_WAIT; ; await sleep(10)) {
			try {
				return this.connection.exec(statement);
			} catch (error) {
				if (resultCode(error) !== SQLITE_BUSY || Date.now() > deadline) {
					throw explain(error, this.location);
				}
			}
		}
	}

	private use<T>(statement: string, action: (prepared: StatementSync) => T): T {
		try {
			let prepared = this.statements.get(statement);
			if (!prepared) {
				if (this.statements.size >= CACHED_STATEMENTS) this.statements.clear();
				prepared = this.connection.prepare(statement);
				this.statements.set(statement, prepared);
			}
			return action(prepared);
		} catch (error) {
			throw explain(error, this.location);
		}
	}
}
