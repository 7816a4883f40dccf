/** What the examples need in order to run in a real n8n with no account and no key, all on loopback. */
import { chatModelNode, type ModelServer, startModelServer } from '../testkit/real/model-server';
import type { CredentialRef, N8nClient } from '../testkit/real/n8n/client';
import type { RemoteWorkflow } from '../testkit/real/n8n/remote-workflow';
import { mailboxCredential, startMockImap, startMockSmtp } from '../testkit';
import type { MockAccount, MockImap, MockSmtp } from '../testkit';
import type { WorkflowJson } from '../testkit/workflow';
import { example, EXAMPLE_NAMES, LIVE, MAIN_EXAMPLE } from './examples';
import { sampleMail, SHOP_ADDRESS, SHOP_NAME } from './sample-mail';
import { scriptedAnswer } from './scripted-model';

export const DESK_LOGIN = { user: 'owner', password: 'otterbrook-cycles' };

export interface Playground {
	imap: MockImap;
	smtp: MockSmtp;
	model: ModelServer;
	inbox: MockAccount;
	/** The data of its credential. */
	mailbox: Record<string, unknown>;
	close(): Promise<unknown>;
}

/** A store knows a mailbox by its address, so playgrounds that share an n8n each need their own. */
export async function startPlayground(address: string = SHOP_ADDRESS): Promise<Playground> {
	const imap = await startMockImap();
	const inbox = imap.account(address);
	for (const { raw, arrived } of sampleMail(address)) await inbox.deliver(raw, { date: arrived });

	const smtp = await startMockSmtp({
		// Like the large providers, it files what it sends.
		async onMessage({ raw, to }) {
			await inbox.deliver(raw, { folder: to.includes(address) ? 'INBOX' : 'Sent' });
		},
	});
	const model = await startModelServer(({ prompt }) => scriptedAnswer(prompt));
	const close = (): Promise<unknown> => Promise.all([imap.close(), smtp.close(), model.close()]);
	const mailbox = mailboxCredential({ imap, smtp }, { user: address, fromName: SHOP_NAME });
	return { imap, smtp, model, inbox, mailbox, close };
}

export async function createCredentials(
	n8n: N8nClient,
	{ smtp, model, inbox, mailbox }: Playground,
): Promise<CredentialRef> {
	const { user, password } = inbox;
	const server = { host: smtp.host, port: smtp.port, secure: false, disableStartTls: true };
	return {
		...(await n8n.createCredential('safeReplyMailboxApi', mailbox, 'Sample mailbox')),
		...(await n8n.createCredential('smtp', { ...server, user, password }, 'Sample SMTP server')),
		...(await n8n.createCredential('openAiApi', model.credential, 'Scripted model')),
		...(await n8n.createCredential('safeReplyDeskApi', DESK_LOGIN, 'Sample Desk login')),
	};
}

/** An example in which the scripted model has been chosen. */
export function withScriptedModel(workflow: WorkflowJson): WorkflowJson {
	const { type, parameters } = chatModelNode();
	const nodes = workflow.nodes.map((it) =>
		it.type === type ? { ...it, parameters, notes: undefined } : it,
	);
	return { ...workflow, nodes };
}

/** Saves every example with its credentials, and returns them by name. */
export async function loadExamples(
	n8n: N8nClient,
	playground: Playground,
): Promise<Record<string, RemoteWorkflow>> {
	const credentials = await createCredentials(n8n, playground);
	const workflows: Record<string, RemoteWorkflow> = {};
	for (const name of EXAMPLE_NAMES) {
		const json = example(name, name === MAIN_EXAMPLE ? LIVE : {});
		workflows[name] = await n8n.createWorkflow(withScriptedModel(json), credentials);
	}
	return workflows;
}
