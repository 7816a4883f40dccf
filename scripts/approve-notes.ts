/** What an owner does on the Desk, for a demo or a test that has no person: import, and approve all. */
import { accountFrom } from '../src/account/from-credential';
import type { Source } from '../src/authoring/files/source';
import { approveProposals } from '../src/flows/facts/decide';
import { continueImport, startImport } from '../src/flows/facts/import';
import { listFacts, listLeftOut, listProposals } from '../src/flows/facts/views';
import { type MailboxRun, openMailbox } from '../src/flows/run';
import type { Store } from '../src/store/store';
import { scriptedAnswer } from './scripted-model';

export interface Imported {
	approved: string[];
	rejected: string[];
	leftOut: string[];
}

const ALL = { limit: Infinity };

/** `fields` are the data of the mailbox's credential. */
export function ownersRun(store: Store, fields: Record<string, unknown>): Promise<MailboxRun> {
	return openMailbox({ store, actor: { node: 'Desk' } }, accountFrom({ name: 'Mailbox', fields }));
}

export async function approveAll(run: MailboxRun): Promise<void> {
	const { items } = await listProposals(run, { status: 'proposed', ...ALL });
	await approveProposals(run, 'Owner', { ids: items.map(({ id }) => id) });
}

export async function approveNotes(run: MailboxRun, notes: Source): Promise<Imported> {
	const { id } = await startImport(run, notes);
	await continueImport(run, id, async ({ prompt }) => scriptedAnswer(prompt));
	await approveAll(run);
	return {
		approved: (await listFacts(run, ALL)).items.map(({ text }) => text),
		rejected: (await listProposals(run, ALL)).items.map((it) => `${it.text} (${it.problem})`),
		leftOut: (await listLeftOut(run, id, ALL)).items.map(({ text, why }) => `${text} (${why})`),
	};
}
