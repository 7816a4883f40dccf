import { Readable } from 'node:stream';
import { assertEventNames } from '../../audit/events';
import type { AuditRecord, Label } from '../../audit/export-format';
import type { Operation } from '../../account/grants';
import { aliasesOf } from '../../ledger/mailboxes';
import {
	correspondentsFor,
	labelFor,
	type Party,
	pseudonymsMeantBy,
} from '../../store/correspondents';
import { type About, type TrailFilter, workflowsOn } from '../../store/trail';
import { proveAccess } from '../access';
import { type MailboxRun, type Run, scopeOf, workflowScope } from '../run';
import { erase, type Erasure } from './erase';
import { auditRecords, type ExportFormat, exportText } from './export';

// What the Audit Trail node does with the rows it may see: a mailbox's, or else its own workflow's.

type AnyRun = Run | MailboxRun;

export interface RowQuery extends Pick<TrailFilter, 'since' | 'until' | 'events'> {
	/** An address, or a pseudonym from an earlier export. */
	correspondent?: string;
}

async function enter(run: AnyRun, operation: Operation): Promise<About> {
	if (!('mailbox' in run)) return {};
	await proveAccess(run.account, operation);
	return { mailbox: run.mailbox };
}

/** A manual test's mail has no mailbox in the store, so its correspondents are the workflow's. */
async function scopesOf(run: AnyRun): Promise<string[]> {
	const aliases = 'mailbox' in run ? await aliasesOf(run.store.sql, run.mailbox) : [];
	return [
		scopeOf(run),
		...aliases,
		...[run.actor.workflow, ...(await readersOf(run))].map(workflowScope),
	];
}

async function readersOf(run: AnyRun): Promise<string[]> {
	return 'mailbox' in run ? await workflowsOn(run.store.sql, run.mailbox) : [];
}

async function filterOf(run: AnyRun, { correspondent, ...rest }: RowQuery): Promise<TrailFilter> {
	assertEventNames(rest.events ?? []);
	const own = 'mailbox' in run ? { mailbox: run.mailbox } : { workflow: run.actor.workflow ?? '' };
	if (correspondent === undefined) return { ...rest, ...own };
	const correspondents = await pseudonymsMeantBy(run.store, await scopesOf(run), correspondent);
	return { ...rest, ...own, readers: await readersOf(run), correspondents };
}

/** `fields` are already masked. They are sealed too, so that erasing the correspondent removes them. */
export async function recordFields(
	run: AnyRun,
	fields: NonNullable<Label['fields']>,
	party: Party,
): Promise<void> {
	const place = await enter(run, 'auditTrail.record');
	await run.store.transaction(run.actor, async (tx) => {
		const [correspondent] = await correspondentsFor(tx, scopeOf(run), [party]);
		const label = labelFor(correspondent, { from: party.from }, fields);
		tx.audit({
			event: 'record',
			outcome: 'recorded',
			details: { fields: Object.keys(fields).length },
			about: { ...place, correspondent: correspondent.id, label },
		});
	});
}

export async function exportItems(
	run: AnyRun,
	query: RowQuery,
	limit: number,
): Promise<AuditRecord[]> {
	const about = await enter(run, 'auditTrail.export');
	const records: AuditRecord[] = [];
	for await (const record of auditRecords(run.store, await filterOf(run, query))) {
		if (records.push(record) >= limit) break;
	}
	const details = { rows: records.length };
	await run.store.audit(run.actor, { event: 'trail', outcome: 'exported', details, about });
	return records;
}

/** Streams the file into `keep`, so that a long trail is never in memory whole. */
export async function exportFile<T>(
	run: AnyRun,
	query: RowQuery,
	format: ExportFormat,
	keep: (file: Readable) => Promise<T>,
): Promise<{ rows: number; file: T }> {
	const about = await enter(run, 'auditTrail.export');
	let rows = 0;
	const text = exportText(run.store, await filterOf(run, query), format, (more) => (rows += more));
	const file = await keep(Readable.from(text, { objectMode: false }));
	await run.store.audit(run.actor, {
		event: 'trail',
		outcome: 'exported',
		details: { rows },
		about,
	});
	return { rows, file };
}

export async function eraseOwn(run: AnyRun, address: string): Promise<Erasure> {
	const about = await enter(run, 'auditTrail.erase');
	return await erase(run, await scopesOf(run), address, about);
}
