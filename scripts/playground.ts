/** What the examples need in order to run in a real n8n with no account and no key, all on loopback. */
import fs from 'node:fs';
import { loadFacts } from '../src/facts/fact-sheet';
import type { ModelServer } from '../testkit/real/model-server';
import { startModelServer } from '../testkit/real/model-server';
import type { CredentialRef, N8nClient } from '../testkit/real/n8n/client';
import type { RemoteWorkflow } from '../testkit/real/n8n/remote-workflow';
import { mailboxCredential, startMockImap, startMockSmtp } from '../testkit';
import type { MockAccount, MockImap, MockSmtp } from '../testkit';
import { example, EXAMPLE_NAMES, SAMPLE_FACTS_FILE } from './examples';
import { sampleMail, SHOP_ADDRESS } from './sample-mail';
import { scriptedAnswer } from './scripted-model';

export interface Playground {
	imap: MockImap;
	smtp: MockSmtp;
	model: ModelServer;
	inbox: MockAccount;
	close(): Promise<unknown>;
}

export async function startPlayground(): Promise<Playground> {
	const imap = await startMockImap();
	const inbox = imap.account(SHOP_ADDRESS);
	for (const { raw, arrived } of sampleMail()) await inbox.deliver(raw, { date: arrived });

	const smtp = await startMockSmtp({
		// Like the large providers, it files what it sends.
		async onMessage({ raw, to }) {
			await inbox.deliver(raw, { folder: to.includes(SHOP_ADDRESS) ? 'INBOX' : 'Sent' });
		},
	});
	const sheet = loadFacts(fs.readFileSync(SAMPLE_FACTS_FILE));
	const model = await startModelServer(({ prompt }) => scriptedAnswer(prompt, sheet));
	const close = (): Promise<unknown> => Promise.all([imap.close(), smtp.close(), model.close()]);
	return { imap, smtp, model, inbox, close };
}

export async function createCredentials(
	n8n: N8nClient,
	{ imap, smtp, model, inbox }: Playground,
): Promise<CredentialRef> {
	const { user, password } = inbox;
	const mailbox = mailboxCredential({ imap, smtp }, { user });
	const server = { host: smtp.host, port: smtp.port, secure: false, disableStartTls: true };
	return {
		...(await n8n.createCredential('safeReplyMailboxApi', mailbox, 'Sample mailbox')),
		...(await n8n.createCredential('smtp', { ...server, user, password }, 'Sample SMTP server')),
		...(await n8n.createCredential('openAiApi', model.credential, 'Scripted model')),
	};
}

/** Saves every example with its credentials, and returns them by name. */
export async function loadExamples(
	n8n: N8nClient,
	playground: Playground,
): Promise<Record<string, RemoteWorkflow>> {
	const credentials = await createCredentials(n8n, playground);
	const workflows: Record<string, RemoteWorkflow> = {};
	for (const name of EXAMPLE_NAMES) {
		workflows[name] = await n8n.createWorkflow(example(name), credentials);
	}
	return workflows;
}
