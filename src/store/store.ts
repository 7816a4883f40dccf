import type { Database, Sql } from './database';
import type { Keyring } from './keyring';
import { assertKnownVersion } from './migrate';
import { storeMoved, storeVanished } from './problems';
import type { Reader } from './reader';
import { type Actor, type AuditEntry, appendEntries } from './trail';

export type { Reader };

export interface Transaction extends Reader {
	/** The row commits with the rest of the transaction, or neither does. */
	audit(entry: AuditEntry): void;
}

interface Header {
	id: string | null;
	version: string;
	moved: string | null;
	keys: number;
}

const HEADER = `SELECT
	(SELECT value FROM meta WHERE id = 'id') AS id,
	(SELECT value FROM meta WHERE id = 'version') AS version,
	(SELECT value FROM meta WHERE id = 'moved') AS moved,
	(SELECT count(*) FROM keys WHERE id LIKE 'chain-%') AS keys`;

export class Store {
	private readonly closing: (() => void)[] = [];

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
			await this.checkHeader(sql);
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

	onClose(listener: () => void): void {
		this.closing.push(listener);
	}

	close(): Promise<void> {
		for (const listener of this.closing.splice(0)) listener();
		return this.database.close();
	}

	/** Another process may have replaced, upgraded, moved or rekeyed the store since it was opened. */
	private async checkHeader(sql: Sql): Promise<void> {
		const { location } = this.database;
		const [header] = await sql.all<Header>(HEADER);
		if (header.id !== this.id) throw storeVanished(location);
		assertKnownVersion(Number(header.version), location);
		if (header.moved) throw storeMoved(location, header.moved);
		if (header.keys !== this.keyring.chain.size) this.keyring = await this.keyring.reload(sql);
	}
}
