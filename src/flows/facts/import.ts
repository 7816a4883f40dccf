import { assertAllowed } from '../../account/grants';
import {
	type Change,
	type ImportPlan,
	type KeptPart,
	planImport,
	settlePart,
} from '../../authoring/changes';
import { type CsvFact, readFactsCsv } from '../../authoring/facts-csv';
import type { Source } from '../../authoring/files/source';
import { assertWithin, MAX_FILE_BYTES } from '../../authoring/limits';
import { csvProposals } from '../../authoring/read-back';
import { readLines } from '../../authoring/read-lines';
import { type ImportModel, readPart } from '../../authoring/read-part';
import { oneLine } from '../../authoring/wording';
import { isProposal, type KeptFacts } from '../../authoring/kept-fact';
import { ModelRefusal } from '../../model/model';
import { Problem } from '../../problem';
import { newId } from '../../store/cipher';
import {
	CLAIM_TIME,
	type ClaimedPart,
	claimPart,
	finishPart,
	keepSource,
	keptParts,
	releasePart,
	renewClaim,
	replaceParts,
	sourceId,
} from '../../store/fact-sources';
import { changeFacts, keptFacts } from '../../store/facts';
import type { Reader, Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import { addProposals, auditFacts, factsFrom, inBatches, sourceOf, withFacts } from './change';
import { type FactSource, viewSource } from './views';

const operation = 'proposeFacts.import';
const MAX_NAME_LENGTH = 200;
/** Past this the fault is the model's and not a part's, and going on would only cost money. */
const MAX_FAILURES_IN_A_ROW = 3;

/**
 * Reads the source, takes each fact whose lines have changed out of use, and lays out the parts.
 * It calls no model. The name, or else the file's, tells which source is imported again.
 */
export async function startImport(
	run: MailboxRun,
	input: Source & { name?: string },
): Promise<FactSource> {
	assertAllowed(run.account.permissions, operation);
	const name = (oneLine(input.name) || oneLine(input.fileName)).slice(0, MAX_NAME_LENGTH);
	if (!name) {
		throw new Problem(
			'noSourceName',
			'The source has no name. Give it one, and use the same when you import it again.',
		);
	}
	assertWithin(input.content.length, MAX_FILE_BYTES, 'bytes');
	const exported = await readFactsCsv(input.content);
	if (exported) return await viewSource(run, await readBack(run, name, exported));

	const lines = await readLines(input);
	const source = sourceId(run.store, run.mailbox, { kind: 'import', name });
	const planWith = async (reader: Reader, all: KeptFacts): Promise<ImportPlan | null> => {
		const earlier: KeptPart[] = [];
		for await (const part of keptParts(reader, source)) earlier.push(part);
		return await planImport(lines, earlier, factsFrom(all, source));
	};
	// The bulk of the changes goes first. The last transaction plans again, and misses none.
	const first = await planWith(run.store, await keptFacts(run.store, run.mailbox));
	await inBatches(run, first?.changes ?? [], (tx, all, batch) => apply(tx, run, all, batch));
	await withFacts(run, async (tx, all) => {
		await keepSource(tx, run.mailbox, { kind: 'import', name });
		const plan = await planWith(tx, all);
		if (plan) await replaceParts(tx, source, plan.parts);
		await apply(tx, run, all, plan?.changes ?? []);
		auditFacts(tx, run, 'imported', {});
	});
	return await viewSource(run, source);
}

async function apply(
	tx: Transaction,
	run: MailboxRun,
	all: KeptFacts,
	changes: Change[],
): Promise<void> {
	const due = changes.filter(({ from }) => all.get(from.id)?.revision === from.revision);
	const remove = due.filter(({ to }) => !to).map(({ from }) => from.id);
	await changeFacts(tx, run.mailbox, { save: due.flatMap(({ to }) => to ?? []), remove });
	const facts = due.filter(
		({ from, to }) => from.state === 'active' && to?.state === 'stale',
	).length;
	if (facts) auditFacts(tx, run, 'changed', { facts });
}

async function readBack(run: MailboxRun, name: string, rows: CsvFact[]): Promise<string> {
	const { store, actor, mailbox } = run;
	const source = await store.transaction(actor, (tx) => {
		auditFacts(tx, run, 'imported', { facts: rows.length });
		return keepSource(tx, mailbox, { kind: 'csv', name });
	});
	const known = await keptFacts(store, mailbox);
	const earlier = factsFrom(known, source)
		.filter(isProposal)
		.map((from) => ({ from }));
	await inBatches(run, earlier, (tx, all, batch) => apply(tx, run, all, batch));
	const proposals = await csvProposals(rows, known, newId);
	await inBatches(run, proposals, (tx, _, batch) => addProposals(tx, run, source, batch));
	return source;
}

/**
 * Works through the unfinished parts, each of which is saved as it ends. Any number of runs may do
 * so at once. A part that the model refuses or garbles is passed over, and named in `problem`.
 * Any other failure is noted there too, and thrown. The next call tries those parts again.
 */
export async function continueImport(
	run: MailboxRun,
	source: string,
	model: ImportModel,
	{ instructions }: { instructions?: string } = {},
): Promise<FactSource> {
	assertAllowed(run.account.permissions, operation);
	const { store, actor } = run;
	await sourceOf(store, run, source);
	for (let place = 0, failures = 0; failures < MAX_FAILURES_IN_A_ROW;) {
		const claimed = await store.transaction(actor, (tx) => claimPart(tx, source, place));
		if (!claimed) break;
		place = claimed.place + 1;
		try {
			if (!(await workOn(run, source, claimed, model, instructions))) place = 0;
			failures = 0;
		} catch (error) {
			const isKnown = error instanceof Problem;
			const problem = isKnown ? error.message : 'The model gave no answer. Try again.';
			await store.transaction(actor, (tx) => releasePart(tx, claimed, problem));
			if (!(error instanceof ModelRefusal || (isKnown && error.code === 'unreadableProposals')))
				throw error;
			failures++;
		}
	}
	return await viewSource(run, source);
}

/** False if the part was no longer this run's when the model had answered. */
async function workOn(
	run: MailboxRun,
	source: string,
	claimed: ClaimedPart,
	model: ImportModel,
	instructions?: string,
): Promise<boolean> {
	// A renewal that fails costs at most the claim, and that is checked below.
	const renew = (): void =>
		void run.store.transaction(run.actor, (tx) => renewClaim(tx, claimed)).catch(() => false);
	const timer = setInterval(renew, CLAIM_TIME / 3).unref();
	const reading = await readPart(claimed.part, model, instructions).finally(() =>
		clearInterval(timer),
	);
	return await withFacts(run, async (tx, all) => {
		if (!(await renewClaim(tx, claimed))) return false;
		const { proposals, finished } = await settlePart(claimed.part, reading, factsFrom(all, source));
		await addProposals(tx, run, source, proposals);
		await finishPart(tx, claimed, finished);
		return true;
	});
}
