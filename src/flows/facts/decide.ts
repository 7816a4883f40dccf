// A person's decisions, and the only code that makes a fact active. No node but the Desk imports it.
import { assertAllowed } from '../../account/grants';
import {
	type FactState,
	inOrder,
	isProposal,
	type KeptFact,
	type KeptFacts,
	stateOf,
} from '../../authoring/kept-fact';
import { checkedWording, oneLine, type Wording, wordingOf } from '../../authoring/wording';
import { Problem } from '../../problem';
import { newId } from '../../store/cipher';
import { deleteSource, keepSource } from '../../store/fact-sources';
import { changeFacts, keptFacts } from '../../store/facts';
import type { Transaction } from '../../store/store';
import { languageOf } from '../../text/language';
import { pseudonymOf } from '../person';
import type { MailboxRun } from '../run';
import { auditFacts, factsFrom, inBatches, sourceOf, withFacts } from './change';
import { waitingIn } from './views';

/**
 * Some by their ids, or all of a source that have one status: `proposed`, unless given. `seen` comes
 * from `listProposals`, so that what an import added since is not decided unread.
 */
export type Selection =
	{ ids: string[] } | { source: string; seen: number; status?: 'proposed' | 'rejected' | 'stale' };

/** `skipped` were decided by someone else meanwhile, or are gone, or need editing first. */
export interface Decided {
	decided: number;
	skipped: number;
}

type Decision = (fact: KeptFact, all: KeptFacts, now: number) => KeptFact;

function assertMayDecide(run: MailboxRun, person: string): void {
	assertAllowed(run.account.permissions, 'desk.decide');
	if (!oneLine(person))
		throw new Problem('noPerson', 'A decision needs the name of who makes it. Log in again.');
}

/** A change takes over the id of the fact that it replaces. */
function approval(person: string, edited?: Wording): Decision {
	return (fact, all, now) => {
		const replaced = all.get(fact.replaces ?? '');
		const old = replaced?.state === 'active' || replaced?.state === 'stale' ? replaced : fact;
		// A rewording has no lines of its own, and must go on following the old fact's.
		const { source, position, lines, marks, outdated } = fact.marks ? fact : old;
		const original = isProposal(fact) ? undefined : all.get(fact.translates?.id ?? '');
		return {
			...(edited ?? wordingOf(fact)),
			...{ id: old.id, state: 'active', source, position, lines, marks, outdated },
			translates: original
				? { id: original.id, text: original.text }
				: (fact.translates ?? old.translates),
			approvedBy: person,
			approvedAt: now,
		};
	};
}

const closing: Decision = (fact) => ({ ...fact, state: 'closed' });

function outcomeOf(
	before: KeptFact,
	after: KeptFact,
	isEdit: boolean,
): Parameters<typeof auditFacts>[2] {
	if (after.state === 'closed') return isProposal(before) ? 'refused' : 'retired';
	return isEdit ? 'edited' : 'approved';
}

async function selected(run: MailboxRun, selection: Selection): Promise<string[]> {
	if ('ids' in selection) return [...new Set(selection.ids)];
	const { source, seen, status = 'proposed' } = selection;
	const all = await keptFacts(run.store, run.mailbox);
	const wasSeen = ({ revision = 0 }: KeptFact): boolean => revision <= seen;
	const facts = waitingIn(all).filter((it) => it.source === source && stateOf(it, all) === status);
	return inOrder(facts.filter(wasSeen)).map(({ id }) => id);
}

async function decide(
	run: MailboxRun,
	person: string,
	selection: Selection,
	{ from, decision, isEdit = false }: { from: FactState[]; decision: Decision; isEdit?: boolean },
): Promise<Decided> {
	assertMayDecide(run, person);
	const ids = await selected(run, selection);
	let decided = 0;
	await inBatches(run, ids, async (tx, all, batch) => {
		const [save, remove]: [KeptFact[], string[]] = [[], []];
		const reviewer = pseudonymOf(tx, person);
		for (const id of batch) {
			const before = all.get(id);
			if (!before || !from.includes(stateOf(before, all))) continue;
			const after = decision(before, all, tx.now);
			if (after.id !== id) remove.push(id);
			save.push(after);
			all.set(after.id, after);
			auditFacts(tx, run, outcomeOf(before, after, isEdit), { reviewer, fact: after.id });
		}
		await changeFacts(tx, run.mailbox, { save, remove });
		decided += save.length;
	});
	return { decided, skipped: ids.length - decided };
}

/** Proposals as they stand, and stale facts that are still right. One that failed a check needs `editFact`. */
export function approveProposals(
	run: MailboxRun,
	person: string,
	selection: Selection,
): Promise<Decided> {
	return decide(run, person, selection, {
		from: ['proposed', 'stale'],
		decision: approval(person),
	});
}

/** The fact that a refused proposal would have replaced stays as it is. A stale fact is retired. */
export function refuseProposals(
	run: MailboxRun,
	person: string,
	selection: Selection,
): Promise<Decided> {
	return decide(run, person, selection, {
		from: ['proposed', 'rejected', 'stale'],
		decision: closing,
	});
}

export function retireFacts(run: MailboxRun, person: string, ids: string[]): Promise<Decided> {
	return decide(run, person, { ids }, { from: ['active', 'stale'], decision: closing });
}

function typed(fields: Wording): Wording {
	const wording = checkedWording(fields);
	return { ...wording, language: wording.language ?? languageOf(wording.text) };
}

/** Approves a proposal in the person's own words, or corrects a fact. A field that is not given is cleared. */
export async function editFact(
	run: MailboxRun,
	person: string,
	id: string,
	fields: Wording,
): Promise<void> {
	const from: FactState[] = ['proposed', 'rejected', 'stale', 'active'];
	const decision = approval(person, typed(fields));
	if ((await decide(run, person, { ids: [id] }, { from, decision, isEdit: true })).decided) return;
	throw new Problem(
		'factGone',
		'This fact was decided or replaced meanwhile. Look at the list again, or add your text as a new fact.',
	);
}

/** Resolves to its id. */
export async function addFact(run: MailboxRun, person: string, fields: Wording): Promise<string> {
	assertMayDecide(run, person);
	const [id, wording] = [newId(), typed(fields)];
	await run.store.transaction(run.actor, async (tx) => {
		const source = await keepSource(tx, run.mailbox, { kind: 'typed', name: '' });
		const fact: KeptFact = { ...wording, id, source, state: 'active', position: tx.now, lines: [] };
		await changeFacts(tx, run.mailbox, {
			save: [{ ...fact, approvedBy: person, approvedAt: tx.now }],
		});
		auditFacts(tx, run, 'approved', { reviewer: pseudonymOf(tx, person), fact: id });
	});
	return id;
}

/** Deletes a source's lines, facts, proposals and refusals for good. */
export async function removeSource(run: MailboxRun, person: string, source: string): Promise<void> {
	assertMayDecide(run, person);
	await sourceOf(run.store, run, source);
	const idsIn = (all: KeptFacts): string[] => factsFrom(all, source).map(({ id }) => id);
	const ids = idsIn(await keptFacts(run.store, run.mailbox));
	const retire = async (tx: Transaction, remove: string[]): Promise<void> => {
		await changeFacts(tx, run.mailbox, { remove });
		auditFacts(tx, run, 'retired', { reviewer: pseudonymOf(tx, person), facts: remove.length });
	};
	await inBatches(run, ids.slice(1), (tx, _, batch) => retire(tx, batch));
	// With the last fact go any that an import has added meanwhile.
	await withFacts(run, async (tx, all) => {
		await deleteSource(tx, source);
		await retire(tx, idsIn(all));
	});
}
