// What a mailbox's owner does beside the workflow under test.
import path from 'node:path';
import { simpleParser } from 'mailparser';
import { ownersRun } from '../../scripts/approve-notes';
import type { MailboxRun } from '../../src/flows/run';
import { openStore } from '../../src/store/open';
import {
	chain,
	type CredentialRef,
	type Json,
	type MailAccount,
	type N8nClient,
	node,
} from '../../testkit/real';

export const PATIENCE = { timeoutMs: 120_000, everyMs: 250 };
export const START = node('Start', 'n8n-nodes-base.manualTrigger');

/** Runs one node by hand, and gives its first output. */
export async function runNode(
	n8n: N8nClient,
	credentials: CredentialRef,
	type: string,
	parameters: object,
): Promise<Json[]> {
	const json = chain(START, node('Node', type, parameters));
	const execution = await (await n8n.createWorkflow(json, credentials)).run();
	expect(execution.error).toBeUndefined();
	return execution.json('Node');
}

/** Calls the Desk's flows on that n8n's store. desk.test.ts goes through the page itself. */
export async function asOwner<T>(
	{ home }: N8nClient,
	mailbox: Json,
	work: (run: MailboxRun) => Promise<T>,
): Promise<T> {
	const store = await openStore({ folder: path.join(home, '.n8n/safe-reply') });
	try {
		return await work(await ownersRun(store, mailbox));
	} finally {
		await store.close();
	}
}

export async function mailIn(account: MailAccount, folder: string) {
	return Promise.all((await account.messages(folder)).map(({ raw }) => simpleParser(raw)));
}
