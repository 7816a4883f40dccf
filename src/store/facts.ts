// A mailbox's facts and proposals. The rows are encrypted, so the database cannot search them:
// each process keeps a copy, and fetches the rows whose revision is newer than its own.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sheetOf } from '../authoring/approved-sheet';
import type { KeptFact } from '../authoring/kept-fact';
import { batchesOf } from '../batches';
import type { FactSheet } from '../facts/fact';
import { Recent } from '../recent';
import { seal, unseal } from './cipher';
import { insert, type Sql } from './database';
import type { Keyring } from './keyring';
import type { Reader, Transaction } from './store';

interface FactRow {
	id: string;
	mailbox: string;
	/** Counts the mailbox's changes, one for each row written. */
	revision: number;
	/** Null once it is deleted. The row stays, so that other processes hear of it. */
	sealed: string | null;
}

interface Copy {
	revision: number;
	facts: Map<string, KeptFact>;
	/** Of the sealed rows that were read into it, which bounds its memory. */
	characters: number;
	sheet?: { revision: number; today: string; made: Promise<FactSheet> };
}

export interface FactChanges {
	save?: KeptFact[];
	remove?: string[];
}

const ROWS_PER_TURN = 500;
const CACHED_CHARACTERS = 100_000_000;
const REPLACE =
	'ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, sealed = excluded.sealed';

const copies = new WeakMap<Keyring, Recent<Copy>>();

async function lastRevision(sql: Sql, mailbox: string): Promise<number> {
	const [last] = await sql.all<Pick<FactRow, 'revision'>>(
		'SELECT revision FROM facts WHERE mailbox = ? ORDER BY revision DESC LIMIT 1',
		[mailbox],
	);
	return last?.revision ?? 0;
}

async function currentCopy({ sql, keys }: Reader, mailbox: string): Promise<Copy> {
	const cache = copies.get(keys) ?? new Recent<Copy>(CACHED_CHARACTERS);
	copies.set(keys, cache);
	const known = cache.get(mailbox)?.revision ?? 0;
	const last = await lastRevision(sql, mailbox);
	// A store that was put back from a backup is behind the copy.
	const kept = last < known ? undefined : cache.get(mailbox);
	const copy: Copy = kept ?? { revision: 0, facts: new Map(), characters: 0 };
	if (kept && kept.revision === last) return kept;

	// Callers share the work page by page. Waiting for one another could deadlock a transaction.
	for (;;) {
		cache.set(mailbox, copy, copy.characters + 1000);
		const from = copy.revision;
		const page = await sql.all<Omit<FactRow, 'mailbox'>>(
			`SELECT id, revision, sealed FROM facts WHERE mailbox = ? AND revision > ?
				ORDER BY revision LIMIT ${ROWS_PER_TURN}`,
			[mailbox, from],
		);
		if (!page.length && copy.revision === from) return copy;
		for (const { id, revision, sealed } of page.filter((it) => it.revision > copy.revision)) {
			if (sealed) copy.facts.set(id, { ...unseal<KeptFact>(keys.data, sealed), id, revision });
			else copy.facts.delete(id);
			copy.characters += sealed?.length ?? 0;
			copy.revision = revision;
		}
		await nextTurn();
	}
}

/**
 * All of them, in any state. In a transaction, call it before `changeFacts` and never after it:
 * the copy would keep what may yet be rolled back.
 */
export async function keptFacts(reader: Reader, mailbox: string): Promise<Map<string, KeptFact>> {
	return new Map((await currentCopy(reader, mailbox)).facts);
}

export async function changeFacts(
	{ sql, keys }: Transaction,
	mailbox: string,
	{ save = [], remove = [] }: FactChanges,
): Promise<void> {
	let revision = await lastRevision(sql, mailbox);
	const changed = new Map<string, KeptFact | null>(remove.map((id) => [id, null]));
	for (const fact of save) changed.set(fact.id, fact);
	for (const batch of batchesOf([...changed], ROWS_PER_TURN)) {
		const rows = batch.map(([id, fact]): FactRow => {
			const sealed = fact && seal(keys.data, { ...fact, id: undefined, revision: undefined });
			return { id, mailbox, revision: ++revision, sealed };
		});
		await insert(sql, 'facts', rows, REPLACE);
		await nextTurn();
	}
}

/** What a reply may state today. It is the same object for as long as that stays the same. */
export async function approvedSheet(
	reader: Reader,
	mailbox: string,
	today: string,
): Promise<FactSheet> {
	const copy = await currentCopy(reader, mailbox);
	const { revision, sheet } = copy;
	if (sheet?.revision === revision && sheet.today === today) return await sheet.made;
	const made = Promise.all([sheetOf(new Map(copy.facts), today), sheet?.made]).then(
		([fresh, old]) => (old?.digest === fresh.digest ? old : fresh),
	);
	copy.sheet = { revision, today, made };
	return await made;
}
