import { setImmediate as yieldTurn } from 'node:timers/promises';
import { AUDIT_FORMAT, type AuditRow, macOf } from '../audit/chain';
import { type AuditEvent, detailsOf } from '../audit/events';
import { scrubSubject } from '../audit/masking/scrub-text';
import { insert, marks, one, type Sql, type Value } from './database';
import type { Reader } from './reader';

/** Who acts: a node in an execution, or nobody in particular for the command line and upkeep. */
export interface Actor {
	workflow?: string;
	node?: string;
	execution?: string;
	/** Started in the editor. Such a run sends nothing, and changes no message's record. */
	manual?: boolean;
}

/** Whom and what a row concerns. */
export interface About {
	mailbox?: string | null;
	message?: string | null;
	correspondent?: string | null;
	/** A Label, sealed under the correspondent's key. */
	label?: string | null;
}

export type AuditEntry = AuditEvent & { about?: About };

export interface TrailFilter {
	mailbox?: string;
	/** Beside `mailbox`: the rows of these workflows that name no mailbox, as a manual run's. */
	readers?: string[];
	workflow?: string;
	since?: number;
	until?: number;
	events?: string[];
	correspondents?: string[];
}

export type Head = Pick<AuditRow, 'seq' | 'key_id' | 'at' | 'mac'>;

const PAGE_ROWS = 1000;

export function trailHead(sql: Sql): Promise<Head | null> {
	return one<Head>(sql, 'SELECT seq, key_id, at, mac FROM audit ORDER BY seq DESC LIMIT 1');
}

/** A number would be signed as one but read back as text, and break the chain for good. */
function textOrNull(id: string | undefined): string | null {
	return id ? String(id) : null;
}

export async function appendEntries(
	{ sql, keys, now }: Reader,
	actor: Actor,
	entries: AuditEntry[],
): Promise<void> {
	if (!entries.length) return;
	const key = keys.chain.get(keys.chainId) as Buffer;
	const node = actor.node ? scrubSubject(actor.node) : null;
	let head = (await trailHead(sql)) ?? { seq: 0, at: 0, mac: '' };
	const rows = entries.map((entry): AuditRow => {
		const row: AuditRow = {
			seq: head.seq + 1,
			format: AUDIT_FORMAT,
			key_id: keys.chainId,
			at: Math.max(now, head.at),
			event: entry.event,
			outcome: entry.outcome,
			workflow: textOrNull(actor.workflow),
			node,
			execution: textOrNull(actor.execution),
			mailbox: entry.about?.mailbox ?? null,
			message: entry.about?.message ?? null,
			correspondent: entry.about?.correspondent ?? null,
			details: detailsOf(entry),
			sealed: entry.about?.label ?? null,
			mac: '',
		};
		row.mac = macOf(key, head.mac, row);
		head = row;
		return row;
	});
	await insert(sql, 'audit', rows);
}

/** Every row up to `lastSeq`, a page at a time. Asks for no range, so a row out of place still shows. */
export async function* allRows(sql: Sql, lastSeq: number): AsyncGenerator<AuditRow[]> {
	for (let after = Number.MIN_SAFE_INTEGER; ; await yieldTurn()) {
		const page = await sql.all<AuditRow>(
			`SELECT * FROM audit WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ${PAGE_ROWS}`,
			[after, lastSeq],
		);
		if (!page.length) return;
		yield page;
		after = page[page.length - 1].seq;
	}
}

/** The rows that match. Each query covers a bounded stretch, so none holds up the event loop. */
export async function* matchingRows(
	sql: Sql,
	filter: TrailFilter,
	lastSeq: number,
): AsyncGenerator<AuditRow[]> {
	if (filter.correspondents?.length === 0) return;
	const conditions = ['seq >= ? AND seq < ?'];
	const values: Value[] = [];
	const limit = (column: string, allowed: string[] | undefined): void => {
		if (!allowed?.length) return;
		conditions.push(`${column} IN (${marks(allowed)})`);
		values.push(...allowed);
	};
	if (filter.mailbox !== undefined) {
		const { readers = [] } = filter;
		const unbound = readers.length
			? `OR (mailbox IS NULL AND workflow IN (${marks(readers)}))`
			: '';
		conditions.push(`(mailbox = ? ${unbound})`);
		values.push(filter.mailbox, ...readers);
	}
	limit('workflow', filter.workflow === undefined ? undefined : [filter.workflow]);
	limit('event', filter.events);
	limit('correspondent', filter.correspondents);

	const seqAt = async (time: number): Promise<number> => {
		const first = 'SELECT seq FROM audit WHERE at >= ? ORDER BY at, seq LIMIT 1';
		return (await one<{ seq: number }>(sql, first, [time]))?.seq ?? lastSeq + 1;
	};
	const start = filter.since === undefined ? 1 : await seqAt(filter.since);
	const end = Math.min(lastSeq + 1, await seqAt(filter.until ?? Number.MAX_SAFE_INTEGER));
	// Asked for each time, since an edited trail may have a gap of any size.
	const seqFrom = async (seq: number): Promise<number> => {
		const next = 'SELECT seq FROM audit WHERE seq >= ? ORDER BY seq LIMIT 1';
		return (await one<{ seq: number }>(sql, next, [seq]))?.seq ?? end;
	};
	for (let from = start; from < end; from = await seqFrom(from + PAGE_ROWS)) {
		yield await sql.all<AuditRow>(
			`SELECT * FROM audit WHERE ${conditions.join(' AND ')} ORDER BY seq`,
			[from, Math.min(from + PAGE_ROWS, end), ...values],
		);
		await yieldTurn();
	}
}

export async function trailScopes(sql: Sql): Promise<{ mailboxes: string[]; workflows: string[] }> {
	const distinct = async (column: string): Promise<string[]> => {
		const statement = `SELECT DISTINCT ${column} AS id FROM audit WHERE ${column} IS NOT NULL`;
		return (await sql.all<{ id: string }>(statement)).map(({ id }) => id);
	};
	return { mailboxes: await distinct('mailbox'), workflows: await distinct('workflow') };
}

/** The workflows whose trigger has read this mailbox, in a manual test or for real. */
export async function workflowsOn(sql: Sql, mailbox: string): Promise<string[]> {
	const rows = await sql.all<{ workflow: string }>(
		`SELECT DISTINCT workflow FROM audit
		WHERE mailbox = ? AND event IN ('operation', 'watermark') AND outcome IN ('done', 'started')
		AND NOT (event = 'operation' AND outcome = 'started')
		AND workflow IS NOT NULL`,
		[mailbox],
	);
	return rows.map(({ workflow }) => workflow);
}
