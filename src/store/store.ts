import type { Database, Sql } from './database';
import type { Keyring } from './keyring';
import { assertKnownVersion } from './migrate';
import { storeMoved, storeVanished } from './problems';
import { type Actor, type AuditEntry, appendEntries } from './trail';

/** What reading needs. A transaction is one too. */
export interface Reader {
	sql: Sql;
	keys: Keyring;
	now: number;
}

export interface Transaction extends Reader {
	/** The row commits with the rest of the transaction, or neither does. */
	audit(entry: AuditEntry): void;
}

interface Standing {
	id: string | null;
	version: string;
	moved: string | null;
	keys: number;
}

const STANDING = `SELECT
	(SELECT value FROM meta WHERE id = 'id') AS id,
	(SELECT value FROM meta WHERE id = 'version') AS version,
	(SELECT value FROM meta WHERE id = 'moved') AS moved,
	(SELECT count(*) FROM keys WHERE id LIKE 'chain-%') AS keys`;

export class Store {
	constructor(
		readonly id: string,
		readonly database: Database,
		private keyring: Keyring,
		private readonly clock: () => number,
	) {}

	/** The store itself is a Reader, outside any transaction. */
	get sql(): Sql {
		return this.database;
	}

	get keys(): Keyring {
		return this.keyring;
	}

	get now(): number {
		return this.clock();
	}

	transaction<T>(actor: Actor, work: (tx: Transaction) => Promise<T> | T): Promise<T> {
		return this.database.transaction(async (sql) => {
			await this.checkStanding(sql);
			const entries: AuditEntry[] = [];
			const audit = (entry: AuditEntry): void => void entries.push(entry);
			const tx: Transaction = { sql, keys: this.keyring, now: this.now, audit };
			const result = await work(tx);
			await appendEntries(tx, actor, entries);
			return result;
		});
	}

	/** For an outcome that changes no other state. */
	audit(actor: Actor, entry: AuditEntry): Promise<void> {
		return this.transaction(actor, (tx) => tx.audit(entry));
	}

	/** Picks up a key that another process has added. */
	async refreshKeys(): Promise<void> {
		this.keyring = await this.keyring.reload(this.sql);
	}

	close(): Promise<void> {
		return this.database.close();
	}

	/** Another process may have replaced, upgraded, moved or rekeyed the store since it was opened. */
	private async checkStanding(sql: Sql): Promise<void> {
		const { location } = this.database;
		const [standing] = await sql.all<Standing>(STANDING);
		if (standing.id !== this.id) throw storeVanished(location);
		assertKnownVersion(Number(standing.version), location);
		if (standing.moved) throw storeMoved(location, standing.moved);
		if (standing.keys !== this.keyring.chain.size) this.keyring = await this.keyring.reload(sql);
	}
}
