// Where facts came from, and the parts in which an import works through a source.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { KeptPart } from '../authoring/changes';
import { batchesOf } from '../batches';
import { MINUTE } from '../duration';
import { newId, seal, unseal } from './cipher';
import { insert, one, update } from './database';
import type { Reader, Transaction } from './store';

/** `csv` is an export that was read back, and `answer` what people wrote on the Desk. */
export type SourceKind = 'import' | 'csv' | 'typed' | 'answer' | 'tidy' | 'translate' | 'learn';

export interface SourceName {
	kind: SourceKind;
	/** An import's or a file's name, or a translation's language. Otherwise empty. */
	name: string;
}

export interface KeptSource extends SourceName {
	id: string;
	importedAt: number;
	parts: number;
	done: number;
	leftOut: number;
	/** A process is at work on a part. */
	isRunning: boolean;
	/** Why an unfinished part failed. */
	problem?: string;
}

interface PartRow {
	id: string;
	source: string;
	place: number;
	done: number;
	left_out: number;
	/** Stands for the run that works on it, until `claimed_until`. */
	claim: string | null;
	claimed_until: number;
	problem: string | null;
	sealed: string;
}

export interface ClaimedPart {
	id: string;
	place: number;
	claim: string;
	part: KeptPart;
}

/** Short, so that an import can go on soon after a crash. A run renews it while the model works. */
export const CLAIM_TIME = MINUTE;
const PARTS_PER_TURN = 20;

export function sourceId({ keys }: Reader, mailbox: string, { kind, name }: SourceName): string {
	return keys.keyFor('factSource', mailbox, kind, name.toLowerCase());
}

export async function keepSource(
	tx: Transaction,
	mailbox: string,
	name: SourceName,
): Promise<string> {
	const id = sourceId(tx, mailbox, name);
	const row = { id, mailbox, imported_at: tx.now, sealed: seal(tx.keys.data, name) };
	const conflict = 'ON CONFLICT (id) DO UPDATE SET imported_at = excluded.imported_at';
	await insert(tx.sql, 'fact_sources', [row], conflict);
	return id;
}

/** The newest first. */
export async function keptSources(
	reader: Reader,
	mailbox: string,
	id?: string,
): Promise<KeptSource[]> {
	type Row = Record<'id' | 'sealed', string> & { problem: string | null } & Record<
			'imported_at' | 'parts' | 'done' | 'left_out' | 'claimed_until',
			number | null
		>;
	const rows = await reader.sql.all<Row>(
		`SELECT s.id, s.sealed, s.imported_at, count(p.id) AS parts, sum(p.done) AS done,
				sum(p.left_out) AS left_out, max(p.claimed_until) AS claimed_until, max(p.problem) AS problem
			FROM fact_sources s LEFT JOIN fact_parts p ON p.source = s.id
			WHERE s.mailbox = ? ${id === undefined ? '' : 'AND s.id = ?'}
			GROUP BY s.id, s.sealed, s.imported_at ORDER BY s.imported_at DESC, s.id`,
		id === undefined ? [mailbox] : [mailbox, id],
	);
	return rows.map((row) => ({
		...unseal<SourceName>(reader.keys.data, row.sealed),
		id: row.id,
		importedAt: Number(row.imported_at),
		parts: Number(row.parts),
		done: Number(row.done),
		leftOut: Number(row.left_out),
		isRunning: Number(row.claimed_until) > reader.now,
		problem: row.problem ?? undefined,
	}));
}

export async function deleteSource({ sql }: Transaction, id: string): Promise<void> {
	await sql.run('DELETE FROM fact_parts WHERE source = ?', [id]);
	await sql.run('DELETE FROM fact_sources WHERE id = ?', [id]);
}

function columnsOf({ keys }: Reader, part: KeptPart): Omit<PartRow, 'id' | 'source' | 'place'> {
	const [done, left_out] = [Number(!part.open.length), part.left.length];
	return {
		done,
		left_out,
		claim: null,
		claimed_until: 0,
		problem: null,
		sealed: seal(keys.data, part),
	};
}

export async function* keptParts({ sql, keys }: Reader, source: string): AsyncIterable<KeptPart> {
	for (let place = 0; ; place += PARTS_PER_TURN) {
		const rows = await sql.all<Pick<PartRow, 'sealed'>>(
			'SELECT sealed FROM fact_parts WHERE source = ? AND place >= ? AND place < ? ORDER BY place',
			[source, place, place + PARTS_PER_TURN],
		);
		if (!rows.length) return;
		yield* rows.map(({ sealed }) => unseal<KeptPart>(keys.data, sealed));
		await nextTurn();
	}
}

/** A run that works on one of the old parts finds its claim gone. */
export async function replaceParts(
	tx: Transaction,
	source: string,
	parts: KeptPart[],
): Promise<void> {
	await tx.sql.run('DELETE FROM fact_parts WHERE source = ?', [source]);
	for (const batch of batchesOf([...parts.entries()], PARTS_PER_TURN)) {
		await nextTurn();
		const rows = batch.map(([place, part]) => ({
			id: newId(),
			source,
			place,
			...columnsOf(tx, part),
		}));
		await insert<PartRow>(tx.sql, 'fact_parts', rows);
	}
}

/** The first unfinished part from `place` on at which nobody works. */
export async function claimPart(
	tx: Transaction,
	source: string,
	place: number,
): Promise<ClaimedPart | null> {
	const row = await one<PartRow>(
		tx.sql,
		`SELECT * FROM fact_parts WHERE source = ? AND place >= ? AND done = 0 AND claimed_until <= ?
			ORDER BY place LIMIT 1`,
		[source, place, tx.now],
	);
	if (!row) return null;
	const claim = newId();
	await update(tx.sql, 'fact_parts', row.id, {
		claim,
		claimed_until: tx.now + CLAIM_TIME,
		problem: null,
	});
	return { id: row.id, place: row.place, claim, part: unseal<KeptPart>(tx.keys.data, row.sealed) };
}

/** False if the part has been replaced, or another run has taken it over. */
export async function renewClaim(
	{ sql, now }: Transaction,
	{ id, claim }: ClaimedPart,
): Promise<boolean> {
	const renew = 'UPDATE fact_parts SET claimed_until = ? WHERE id = ? AND claim = ?';
	return (await sql.run(renew, [now + CLAIM_TIME, id, claim])) > 0;
}

export async function releasePart(
	tx: Transaction,
	{ id, claim }: ClaimedPart,
	problem: string,
): Promise<void> {
	await tx.sql.run(
		'UPDATE fact_parts SET claim = NULL, claimed_until = 0, problem = ? WHERE id = ? AND claim = ?',
		[problem, id, claim],
	);
}

export async function finishPart(
	tx: Transaction,
	{ id }: ClaimedPart,
	part: KeptPart,
): Promise<void> {
	await update(tx.sql, 'fact_parts', id, columnsOf(tx, part));
}
