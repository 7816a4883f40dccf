import { assertAllowed } from '../../account/grants';
import { factsAsCsv } from '../../authoring/facts-csv';
import {
	inOrder,
	isProposal,
	type KeptFact,
	type KeptFacts,
	stateOf,
} from '../../authoring/kept-fact';
import type { LeftReason } from '../../authoring/read-part';
import { eachInTurns } from '../../turns';
import { type Wording, wordingOf } from '../../authoring/wording';
import { keptParts, type KeptSource, keptSources } from '../../store/fact-sources';
import { keptFacts } from '../../store/facts';
import { pseudonymOf } from '../person';
import type { MailboxRun } from '../run';
import { auditFacts, sourceOf, withFacts } from './change';

export interface FactSource extends KeptSource {
	/** How many of its facts have each status. */
	counts: Record<FactView['status'], number>;
}

export interface FactView extends Wording {
	id: string;
	/** `rejected` failed a check. `stale` is out of use, since its source or original has changed. */
	status: 'proposed' | 'rejected' | 'stale' | 'active';
	source: string;
	/** Its source lines, which may hold private remarks; or a note on where it came from. */
	lines: string[];
	problem?: string;
	/** The fact that it would replace. */
	old?: { text: string; lines: string[] };
	/** What it translates, as that reads now. */
	original?: string;
	approvedBy?: string;
	approvedAt?: number;
}

export interface Paging {
	offset?: number;
	/** 50, unless given. */
	limit?: number;
}

export interface Page<Item> {
	items: Item[];
	total: number;
}

const MAX_QUERY_WORDS = 10;

function viewOf(fact: KeptFact, all: KeptFacts): FactView {
	const { id, source, lines, problem, approvedBy, approvedAt } = fact;
	const old = all.get(fact.replaces ?? '');
	return {
		...wordingOf(fact),
		...{ id, source, lines, problem, approvedBy, approvedAt },
		status: stateOf(fact, all) as FactView['status'],
		old: old && old.state !== 'closed' ? { text: old.text, lines: old.lines } : undefined,
		original: all.get(fact.translates?.id ?? '')?.text,
	};
}

function pageOf(
	facts: KeptFact[],
	all: KeptFacts,
	{ offset = 0, limit = 50 }: Paging,
): Page<FactView> {
	const items = inOrder(facts).slice(offset, offset + limit);
	return { items: items.map((it) => viewOf(it, all)), total: facts.length };
}

function readFacts(run: MailboxRun): Promise<KeptFacts> {
	assertAllowed(run.account.permissions, 'desk.view');
	return keptFacts(run.store, run.mailbox);
}

const activeIn = (all: KeptFacts): KeptFact[] =>
	[...all.values()].filter((it) => stateOf(it, all) === 'active');

/** The proposals, and the stale facts that no proposal would replace. */
export function waitingIn(all: KeptFacts): KeptFact[] {
	const facts = [...all.values()];
	const proposals = facts.filter((it) => isProposal(it) && stateOf(it, all) !== 'closed');
	const replaced = new Set(proposals.map(({ replaces }) => replaces));
	// While an original waits for a person, there is nothing to decide about its translation.
	const canBeDecided = ({ id, translates }: KeptFact): boolean =>
		!replaced.has(id) && (!translates || all.get(translates.id)?.state === 'active');
	return [...proposals, ...facts.filter((it) => stateOf(it, all) === 'stale' && canBeDecided(it))];
}

async function withCounts(run: MailboxRun, sources: KeptSource[]): Promise<FactSource[]> {
	const all = await readFacts(run);
	const counted = new Map(
		sources.map((it) => [
			it.id,
			{ ...it, counts: { proposed: 0, rejected: 0, stale: 0, active: 0 } },
		]),
	);
	for (const fact of [...activeIn(all), ...waitingIn(all)]) {
		const counts = counted.get(fact.source)?.counts;
		if (counts) counts[stateOf(fact, all) as FactView['status']]++;
	}
	return [...counted.values()];
}

/** The newest first. An import is finished when `done` equals `parts`. */
export async function listSources(run: MailboxRun): Promise<FactSource[]> {
	return await withCounts(run, await keptSources(run.store, run.mailbox));
}

export async function viewSource(run: MailboxRun, source: string): Promise<FactSource> {
	return (await withCounts(run, [await sourceOf(run.store, run, source)]))[0];
}

/** The lines of a source that are in no proposal. */
export async function listLeftOut(
	run: MailboxRun,
	source: string,
	{ offset = 0, limit = 50 }: Paging = {},
): Promise<Page<{ text: string; why: LeftReason }>> {
	assertAllowed(run.account.permissions, 'desk.view');
	const { leftOut: total } = await sourceOf(run.store, run, source);
	const items: { text: string; why: LeftReason }[] = [];
	for await (const { lines, left } of keptParts(run.store, source)) {
		const texts = new Map(lines.map(({ at, text }) => [at, text]));
		items.push(...left.map(([at, why]) => ({ text: texts.get(at) ?? '', why })));
		if (items.length >= Math.min(total, offset + limit)) break;
	}
	return { items: items.slice(offset, offset + limit), total };
}

/** All that waits for a person. `seen` is for a decision about all of a source. */
export async function listProposals(
	run: MailboxRun,
	{ source, status, ...paging }: Paging & { source?: string; status?: FactView['status'] } = {},
): Promise<Page<FactView> & { seen: number }> {
	const all = await readFacts(run);
	const waiting = waitingIn(all).filter(
		(it) => (!source || it.source === source) && (!status || stateOf(it, all) === status),
	);
	const seen = waiting.reduce((last, { revision = 0 }) => Math.max(last, revision), 0);
	return { ...pageOf(waiting, all, paging), seen };
}

/** The approved facts that have each word of the query, also those that are not valid today. */
export async function listFacts(
	run: MailboxRun,
	{ query = '', source, ...paging }: Paging & { query?: string; source?: string } = {},
): Promise<Page<FactView>> {
	const all = await readFacts(run);
	const plain = (text: string): string =>
		text
			.normalize('NFD')
			.replace(/[\u0300-\u036f]/g, '')
			.toLowerCase();
	const words = plain(query).match(/\S+/g)?.slice(0, MAX_QUERY_WORDS) ?? [];
	const found: KeptFact[] = [];
	await eachInTurns(activeIn(all), (fact) => {
		const text = words.length ? plain(`${fact.topic} ${fact.text}`) : '';
		if ((!source || fact.source === source) && words.every((it) => text.includes(it)))
			found.push(fact);
	});
	return pageOf(found, all, paging);
}

/** A fact or a proposal. Null once it is refused, retired or gone. */
export async function viewFact(run: MailboxRun, id: string): Promise<FactView | null> {
	const all = await readFacts(run);
	const fact = all.get(id);
	return fact && stateOf(fact, all) !== 'closed' ? viewOf(fact, all) : null;
}

/** The approved facts as CSV, without their source lines. `startImport` reads it back. */
export async function exportFacts(run: MailboxRun, person: string): Promise<string> {
	assertAllowed(run.account.permissions, 'desk.view');
	const facts = await withFacts(run, async (tx, all) => {
		const active = activeIn(all);
		auditFacts(tx, run, 'exported', { reviewer: pseudonymOf(tx, person), facts: active.length });
		return active;
	});
	return await factsAsCsv(inOrder(facts));
}
