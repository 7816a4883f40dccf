import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { INode } from 'n8n-workflow';
import type { AuditRecord } from '../../src/audit/export-format';
import { auditRecords } from '../../src/flows/audit/export';
import { shutdown } from '../../src/flows/shutdown';
import { imapSessions } from '../../src/imap/shared-session';
import { smtpSessions } from '../../src/smtp/session';
import { sharedStore } from '../../src/store/shared';
import {
	chain,
	type Execution,
	type Json,
	type LoadedWorkflow,
	loadWorkflow,
} from '../../testkit/engine';
import { node, outputOf, type StandIn, type WorkflowJson } from '../../testkit/engine';
import type { Filter } from '../../testkit/gateway-filters';
import {
	DEFAULT_USER,
	type ImapServer,
	type MailAccount,
	type Raw,
} from '../../testkit/mail-server';
import { mailboxCredential } from '../../testkit/mailbox-credential';
import { question } from '../../testkit/messages';
import { CREDENTIALS, NODES } from '../../testkit/package-classes';
import { CHAT_MODEL, CONFIRMED, replyChain } from '../../testkit/reply-chain';
import { ScriptedModel } from '../../testkit/scripted-model';
import { type MockSmtp, startMockSmtp } from '../../testkit/smtp/server';
import { until } from '../../testkit/until';

const realNow = Date.now;
let mailboxes = 0;

/**
 * Runs our nodes one at a time on n8n's engine, against any IMAP server and a mock SMTP server.
 * The tests of a file share the servers and the store; each gets a mailbox of its own.
 */
export class NodeHarness<Server extends ImapServer> {
	imap!: Server;
	smtp!: MockSmtp;
	account!: MailAccount;
	witness!: MailAccount;
	/** The mailbox credential's data. A change applies from the next run. */
	credential!: Json;
	/** The Chat Model. Set its `plan` for another answer than the opening hours. */
	model!: ScriptedModel;
	/** If set before the first mail, a stand-in "Model" with this bare draft replaces Draft Reply. */
	draft?: object;
	gateOptions!: Json;
	/** What the provider files in Sent. Without it, it files nothing. */
	provider?: Filter;
	/** What happens to a message on its way to the witness. */
	gateway?: Filter;
	/** How `run` starts a node. A manual run sends nothing. */
	mode!: 'webhook' | 'manual';
	private loaded?: LoadedWorkflow;
	private skipped = 0;
	private auditStart = 0;

	/** Call it where `beforeAll` may stand. */
	constructor(startImap: () => Promise<Server>) {
		const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-store-'));
		beforeAll(async () => {
			process.env.SAFE_REPLY_FOLDER = folder;
			[this.imap, this.smtp] = await Promise.all([startImap(), startMockSmtp()]);
		});
		beforeEach(() => this.newMailbox());
		afterEach(async () => {
			jest.restoreAllMocks();
			await Promise.all([imapSessions.closeAll(), smtpSessions.closeAll()]);
		});
		afterAll(async () => {
			await shutdown();
			await Promise.all([this.imap.close(), this.smtp.close()]);
			fs.rmSync(folder, { recursive: true, force: true });
		});
	}

	/** The workflow behind `receive` and `next`. */
	get receiver(): LoadedWorkflow {
		return (this.loaded ??= this.load(this.gateWorkflow()));
	}

	/** Moves the clock on, for this test. */
	advance(time: number): void {
		this.skipped += time;
		jest.spyOn(Date, 'now').mockImplementation(() => realNow() + this.skipped);
	}

	load(json: WorkflowJson, standIns: Record<string, StandIn> = {}): LoadedWorkflow {
		const witness = mailboxCredential({ imap: this.imap }, { user: this.witness.user });
		return loadWorkflow(json, {
			nodes: NODES,
			credentialTypes: CREDENTIALS,
			credentials: { safeReplyMailboxApi: this.credential, safeReplyWitnessApi: witness },
			standIns: { Model: (json) => ({ ...json, output: this.draft }), ...standIns },
			models: { [CHAT_MODEL]: this.model.answer },
		});
	}

	/** Inbox, Facts, Draft and Gate. */
	gateWorkflow(gate: Partial<INode> = {}): WorkflowJson {
		const parameters = { options: this.gateOptions };
		const json = this.draft
			? chain(
					node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
					node('Facts', 'factSheet', CONFIRMED),
					node('Model', 'test.model'),
					node('Gate', 'citationGate', parameters),
				)
			: replyChain({ gate: parameters });
		Object.assign(
			json.nodes.find(({ name }) => name === 'Gate')!,
			gate,
		);
		return json;
	}

	/** Keeps a workflow active until `count` messages have left its trigger, and those executions are over. */
	async activate(workflow: LoadedWorkflow, count: number): Promise<Execution[]> {
		const activation = await workflow.activate();
		const { executions } = activation;
		const arrived = (): number =>
			[0, 1]
				.flatMap((output) => outputOf(executions, 'Inbox', output))
				.filter(({ mail }) => mail.id).length;
		try {
			await until(() => arrived() >= count, { everyMs: 5, timeoutMs: 25_000 });
		} finally {
			await activation.deactivate();
			await activation.settled();
		}
		return executions;
	}

	/** The gate's items, approved and then held, for the next `count` messages that are new or due again. */
	async next(count = 1): Promise<Json[]> {
		const executions = await this.activate(this.receiver, count);
		return [...outputOf(executions, 'Gate'), ...outputOf(executions, 'Gate', 1)];
	}

	async receive(...raws: Raw[]): Promise<Json[]> {
		const mail = raws.length ? raws : [question(1)];
		await this.account.deliverMany(mail);
		return await this.next(mail.length);
	}

	/** Runs one of our nodes, under the name "Node". */
	run(
		type: string,
		parameters: Json,
		items?: Json[],
		settings?: Partial<INode>,
	): Promise<Execution> {
		return this.load(chain(node('Node', type, parameters, settings))).run({
			items,
			mode: this.mode,
		});
	}

	/** The items of all outputs, in the outputs' order. It rejects if the node fails. */
	async call(type: string, parameters: Json, items?: Json[]): Promise<Json[]> {
		const execution = await this.run(type, parameters, items);
		if (execution.error) throw new Error(execution.error.message);
		return [0, 1, 2].flatMap((output) => execution.json('Node', output));
	}

	/** Live, and with no copy of our own unless the options ask for one. */
	send(items: Json[], options: Json = {}): Promise<Json[]> {
		return this.call(
			'sendReply',
			{ mode: 'live', options: { sentCopy: 'never', ...options } },
			items,
		);
	}

	async readBack(items: Json[] | undefined, parameters: Json = {}): Promise<Json[]> {
		const options = { waitSeconds: 0, ...parameters.options };
		const results = await this.call('sentReadback', { ...parameters, options }, items);
		return results.map(({ readback }) => readback);
	}

	ledger(operation: string, parameters: Json = {}, items?: Json[]): Promise<Json[]> {
		return this.call('replyLedger', { operation, ...parameters }, items);
	}

	mailbox(operation: string, parameters: Json = {}, items?: Json[]): Promise<Json[]> {
		return this.call('mailbox', { operation, ...parameters }, items);
	}

	/** The rows that this test has caused. */
	async audit(event?: string): Promise<AuditRecord[]> {
		const records: AuditRecord[] = [];
		for await (const record of auditRecords(await sharedStore(), {})) records.push(record);
		return records.slice(this.auditStart).filter((record) => !event || record.event === event);
	}

	private async newMailbox(): Promise<void> {
		const { imap, smtp } = this;
		this.account = imap.account(`help${++mailboxes}@example.org`);
		this.witness = imap.account(`witness${mailboxes}@example.net`);
		// Each test has its own login. The mailbox's address is the one that sample mail is written to.
		const login = { user: this.account.user, fromAddress: DEFAULT_USER };
		this.credential = mailboxCredential({ imap, smtp }, login);
		this.provider = this.gateway = this.loaded = undefined;
		this.model = new ScriptedModel();
		this.draft = undefined;
		this.gateOptions = {};
		this.mode = 'webhook';
		this.skipped = 0;
		this.auditStart += (await this.audit()).length;

		await smtp.start();
		smtp.clearFaults();
		smtp.messages.length = smtp.accepted = 0;
		smtp.onMessage = async ({ raw, to }) => {
			if (this.provider) await this.account.deliver(this.provider(raw), { folder: 'Sent' });
			if (to.includes(this.witness.user)) await this.witness.deliver(this.gateway?.(raw) ?? raw);
		};
	}
}

export const unchanged: Filter = (raw) => raw;

/** Edits the message as text, headers included. */
export function replacing(pattern: RegExp | string, replacement: string): Filter {
	return (raw) => Buffer.from(raw.toString('latin1').replace(pattern, replacement), 'latin1');
}
