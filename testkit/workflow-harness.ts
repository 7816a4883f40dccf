import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { auditRecords } from '../src/flows/audit/export';
import type { AuditRecord } from '../src/audit/export-format';
import { shutdown } from '../src/flows/shutdown';
import { sharedStore } from '../src/store/shared';
import {
	type Activation,
	type EngineOptions,
	type Execution,
	type LoadedWorkflow,
	loadWorkflow,
	type WorkflowJson,
} from './engine';
import type { MockAccount } from './imap/account';
import { type MockImap, startMockImap } from './imap/server';
import type { Raw } from './mail-server';
import { mailboxCredential } from './mailbox-credential';
import { CREDENTIALS, NODES } from './package-classes';
import { CHAT_MODEL } from './reply-chain';
import { ScriptedModel } from './scripted-model';
import { type MockSmtp, startMockSmtp } from './smtp/server';
import { until } from './until';

export { FACTS, FAITHFUL, WRONG_PRICE } from './set-model';

const PATIENCE = { everyMs: 5, timeoutMs: 20_000 };

type Options = Partial<Pick<EngineOptions, 'credentials' | 'standIns' | 'models'>>;

/** Mock servers, an empty store and all our nodes on n8n's engine. One is open at a time. */
export class WorkflowHarness {
	readonly inbox: MockAccount;
	/** The mailbox credential's data. A change applies from the next execution or activation. */
	readonly credential: Record<string, unknown>;
	readonly storeFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-store-'));
	/** It stands for each node called "Chat Model", as in `replyChain`. */
	readonly model = new ScriptedModel();
	private readonly activations: Activation[] = [];

	private constructor(
		readonly imap: MockImap,
		readonly smtp: MockSmtp,
	) {
		this.inbox = imap.account();
		this.credential = mailboxCredential({ imap, smtp });
		process.env.SAFE_REPLY_FOLDER = this.storeFolder;
	}

	static async open(
		options: {
			imap?: Parameters<typeof startMockImap>[0];
			smtp?: Parameters<typeof startMockSmtp>[0];
		} = {},
	): Promise<WorkflowHarness> {
		return new WorkflowHarness(
			await startMockImap(options.imap),
			await startMockSmtp(options.smtp),
		);
	}

	load(workflow: WorkflowJson, { credentials, standIns, models }: Options = {}): LoadedWorkflow {
		return loadWorkflow(workflow, {
			nodes: NODES,
			credentialTypes: CREDENTIALS,
			credentials: { safeReplyMailboxApi: this.credential, ...credentials },
			standIns,
			models: { [CHAT_MODEL]: this.model.answer, ...models },
		});
	}

	/** It is deactivated when the harness closes. */
	async activate(workflow: LoadedWorkflow): Promise<Activation> {
		const activation = await workflow.activate();
		this.activations.push(activation);
		return activation;
	}

	/** Delivers the mail, and keeps the workflow active until one execution has brought some. */
	async receive(workflow: LoadedWorkflow, ...mails: Raw[]): Promise<Execution> {
		await this.inbox.deliverMany(mails);
		const activation = await this.activate(workflow);
		const hasMail = (execution: Execution): boolean =>
			[0, 1].some((output) => execution.json('Inbox', output).some(({ mail }) => mail.id));
		const execution = await until(() => activation.executions.find(hasMail), PATIENCE);
		await activation.deactivate();
		await activation.settled();
		return execution;
	}

	async audit(): Promise<AuditRecord[]> {
		const records: AuditRecord[] = [];
		for await (const record of auditRecords(await sharedStore(), {})) records.push(record);
		return records;
	}

	async close(): Promise<void> {
		for (const activation of this.activations) await activation.deactivate();
		await shutdown();
		await Promise.all([this.imap.close(), this.smtp.close()]);
		fs.rmSync(this.storeFolder, { recursive: true, force: true });
	}
}
