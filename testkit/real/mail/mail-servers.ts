import { randomUUID } from 'node:crypto';
import type { Json } from '../../execution';
import { mailboxCredential } from '../../mailbox-credential';
import type { MailAccount } from '../../mail-server';
import { question, type Sample } from '../../messages';
import type { WorkflowJson } from '../../workflow';
import type { CredentialRef, N8nClient } from '../n8n/client';
import type { RemoteWorkflow } from '../n8n/remote-workflow';
import { type Dovecot, startDovecot } from './dovecot';
import { type Postfix, startPostfix } from './postfix';

export interface TestMailbox {
	account: MailAccount;
	credential: CredentialRef;
	/** The credential's data. */
	data: Json;
	/** "Question n", written to this mailbox. */
	question(n: number, sample?: Sample): Buffer;
}

/** Dovecot and Postfix, with a mailbox of its own for each test, so that none sees another's records. */
export class MailServers {
	private readonly active: RemoteWorkflow[] = [];

	private constructor(
		readonly n8n: N8nClient,
		readonly dovecot: Dovecot,
		readonly postfix: Postfix,
	) {}

	static async open(n8n: N8nClient): Promise<MailServers> {
		const dovecot = await startDovecot();
		return new MailServers(n8n, dovecot, await startPostfix(dovecot));
	}

	async testMailbox(fields: Json = {}): Promise<TestMailbox> {
		const account = this.dovecot.account(`help-${randomUUID().slice(0, 8)}@example.org`);
		const servers = { imap: this.dovecot, smtp: this.postfix };
		const data = mailboxCredential(servers, { user: account.user, ...fields });
		return {
			account,
			data,
			credential: await this.n8n.createCredential('safeReplyMailboxApi', data),
			question: (n, sample) => question(n, { to: account.user, ...sample }),
		};
	}

	async witness(): Promise<Pick<TestMailbox, 'account' | 'credential'>> {
		const account = this.dovecot.account(`witness-${randomUUID().slice(0, 8)}@example.net`);
		const data = mailboxCredential({ imap: this.dovecot }, { user: account.user });
		return { account, credential: await this.n8n.createCredential('safeReplyWitnessApi', data) };
	}

	async activate(json: WorkflowJson, credentials: CredentialRef): Promise<RemoteWorkflow> {
		const workflow = await this.n8n.createWorkflow(json, credentials);
		this.active.push(workflow);
		await workflow.activate();
		return workflow;
	}

	/** Deactivates the workflows, and has Postfix pass mail on unchanged again. */
	async reset(): Promise<void> {
		for (const workflow of this.active.splice(0)) await workflow.deactivate();
		Object.assign(this.postfix, { filesSentCopy: false, filter: undefined });
	}

	async close(): Promise<void> {
		await this.reset();
		await Promise.all([this.postfix.close(), this.dovecot.close()]);
	}
}
