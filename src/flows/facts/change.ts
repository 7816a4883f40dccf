import type { KeptFact, KeptFacts } from '../../authoring/kept-fact';
import { batchesOf } from '../../batches';
import { Problem } from '../../problem';
import { newId } from '../../store/cipher';
import {
	keepSource,
	keptSources,
	type KeptSource,
	type SourceName,
} from '../../store/fact-sources';
import { changeFacts, keptFacts } from '../../store/facts';
import type { Reader, Transaction } from '../../store/store';
import type { MailboxRun } from '../run';

/** What a model's run may add. It has no state, so nothing that goes this way can be active. */
export type NewProposal = Omit<KeptFact, 'id' | 'source' | 'state' | 'approvedBy' | 'approvedAt'>;

const ROWS_PER_TRANSACTION = 250;

/** A transaction with the mailbox's facts as they are in it. `all` is the caller's own to change. */
export async function withFacts<T>(
	run: MailboxRun,
	work: (tx: Transaction, all: Map<string, KeptFact>) => Promise<T>,
): Promise<T> {
	// The first reading is slow, and should not hold the store's lock.
	await keptFacts(run.store, run.mailbox);
	return await run.store.transaction(run.actor, async (tx) =>
		work(tx, await keptFacts(tx, run.mailbox)),
	);
}

/** For changes of many rows, since SQLite commits on the event loop's thread. */
export async function inBatches<Item>(
	run: MailboxRun,
	items: Item[],
	work: (tx: Transaction, all: Map<string, KeptFact>, batch: Item[]) => Promise<void>,
): Promise<void> {
	for (const batch of batchesOf(items, ROWS_PER_TRANSACTION)) {
		await withFacts(run, (tx, all) => work(tx, all, batch));
	}
}

export function auditFacts(
	tx: Transaction,
	{ mailbox }: MailboxRun,
	outcome:
		| 'proposed'
		| 'approved'
		| 'edited'
		| 'refused'
		| 'retired'
		| 'changed'
		| 'imported'
		| 'exported',
	details: { reviewer?: string; fact?: string; facts?: number },
): void {
	tx.audit({ event: 'fact', outcome, details, about: { mailbox } });
}

export async function addProposals(
	tx: Transaction,
	run: MailboxRun,
	source: string | SourceName,
	proposals: (NewProposal & { id?: string })[],
	remove: string[] = [],
): Promise<void> {
	if (!proposals.length && !remove.length) return;
	const id = typeof source === 'string' ? source : await keepSource(tx, run.mailbox, source);
	const save = proposals.map((it): KeptFact => {
		return { ...it, id: it.id ?? newId(), source: id, state: it.problem ? 'rejected' : 'proposed' };
	});
	await changeFacts(tx, run.mailbox, { save, remove });
	auditFacts(tx, run, 'proposed', { facts: save.length });
}

export async function sourceOf(
	reader: Reader,
	{ mailbox }: MailboxRun,
	id: string,
): Promise<KeptSource> {
	const [source] = await keptSources(reader, mailbox, id);
	if (source) return source;
	throw new Problem('noSuchSource', 'This source is not there any more. Look at the list again.');
}

export const factsFrom = (all: KeptFacts, source: string): KeptFact[] =>
	[...all.values()].filter((it) => it.source === source);
