import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { AuditRecord } from '../../src/audit/export-format';
import { auditRecords } from '../../src/flows/audit/export';
import type { Run } from '../../src/flows/run';
import { correspondentsFor, labelFor } from '../../src/store/correspondents';
import { openStore } from '../../src/store/open';
import type { Store } from '../../src/store/store';
import type { TrailFilter } from '../../src/store/trail';

export const MAILBOX = 'mailbox-1';

/** A SQLite store in a scratch folder, with a clock that only the test moves. */
export class ScratchTrail implements Run {
	readonly root = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-trail-'));
	readonly folder = path.join(this.root, 'store');
	readonly actor = { workflow: 'w1', node: 'Inbox', execution: '7' };
	now = Date.parse('2026-03-01T00:00:00Z');
	store!: Store;

	static async open(): Promise<ScratchTrail> {
		const trail = new ScratchTrail();
		trail.store = await openStore({ folder: trail.folder }, { clock: () => trail.now });
		return trail;
	}

	/** One `received` row for each sender. */
	async receive(senders: string[], subject = 'A question', mailbox = MAILBOX): Promise<void> {
		await this.store.transaction(this.actor, async (tx) => {
			const mails = senders.map((address) => ({ from: { address }, subject }));
			for (const [index, them] of (await correspondentsFor(tx, mailbox, mails)).entries()) {
				const about = { mailbox, correspondent: them.id, label: labelFor(them, mails[index]) };
				const details = { bodyBytes: index, attempt: 1 };
				tx.audit({ event: 'received', outcome: 'mail', details, about });
			}
		});
	}

	async records(filter: TrailFilter = {}): Promise<AuditRecord[]> {
		const records: AuditRecord[] = [];
		for await (const record of auditRecords(this.store, filter)) records.push(record);
		return records;
	}

	/** As someone who can write to the file would: with the database's guards out of the way. */
	async tamper(...statements: string[]): Promise<void> {
		for (const guard of ['update', 'delete', 'replace']) {
			await this.store.sql.run(`DROP TRIGGER IF EXISTS audit_no_${guard}`);
		}
		for (const statement of statements) await this.store.sql.run(statement);
	}

	async close(): Promise<void> {
		await this.store.close();
		fs.rmSync(this.root, { recursive: true, force: true });
	}
}

export function senders(count: number): string[] {
	return Array.from({ length: count }, (_, index) => `person${index + 1}@example.com`);
}
