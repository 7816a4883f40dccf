import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { HookContext, WebhookContext } from 'n8n-core';

import { accountFrom } from '../../src/account/from-credential';
import { type MailboxRun, onMailbox } from '../../src/flows/run';
import { sharedStore } from '../../src/store/shared';
import { buildMessage, type Sample, until } from '../../testkit';
import {
	type Activation,
	connect,
	type Json,
	type LoadedWorkflow,
	node,
} from '../../testkit/engine';
import { HOST, listen } from '../../testkit/loopback';
import { type ChainSetup, replyChain } from '../../testkit/reply-chain';
import { PACKAGE } from '../../testkit/workflow';
import { WorkflowHarness } from '../../testkit/workflow-harness';
import { Browser } from './browser';
import { importAnswer } from './import-answer';

export const ANA = { user: 'Ana', password: 'a long password' };
export const BEN = { user: 'Ben', password: 'another long one' };

export interface Setup extends ChainSetup {
	desk?: Json;
	send?: Json;
	hasModel?: boolean;
}

/** The answering workflow with a Desk, on n8n's engine, behind a server that does what n8n's does. */
export class DeskHarness {
	readonly login: Json = { ...ANA, people: { person: [BEN] } };
	/** The Desk's own mailbox credential. */
	readonly credential: Json;
	/** The Desk's own Chat Model. */
	model = async (prompt: string) => importAnswer(prompt) ?? (await this.chain.model.answer(prompt));
	url = '';
	workflow!: LoadedWorkflow;
	activation?: Activation;
	private readonly server = http.createServer((request, response) => this.serve(request, response));

	private constructor(readonly chain: WorkflowHarness) {
		this.credential = { ...chain.credential };
	}

	static async open(): Promise<DeskHarness> {
		const harness = new DeskHarness(await WorkflowHarness.open());
		harness.url = `http://${HOST}:${await listen(harness.server)}/webhook/desk`;
		const { smtp, inbox } = harness.chain;
		smtp.onMessage = ({ raw }) => inbox.deliver(raw, { folder: 'Sent' });
		return harness;
	}

	async publish({ desk, send, hasModel = true, ...setup }: Setup = {}): Promise<void> {
		await this.activation?.deactivate();
		const json = replyChain(
			setup,
			node('Send', 'sendReply', { mode: 'live', ...send }),
			node('Readback', 'sentReadback', {
				onDifference: 'pause',
			}),
		);
		json.nodes[0].id = 'inbox';
		const credentials = { safeReplyMailboxApi: { id: 'desk', name: 'Support' } };
		json.nodes.push(node('Desk', 'desk', desk, { webhookId: 'desk', credentials }));
		if (hasModel) connect(json, node('Desk Model', 'test.model'), 'Desk', 'ai_languageModel');
		this.workflow = this.chain.load(
			{ ...json, id: 'replies' },
			{
				credentials: { safeReplyDeskApi: this.login, Support: this.credential },
				models: { 'Desk Model': (prompt) => this.model(prompt) },
			},
		);
		await this.hook('create');
		this.activation = await this.chain.activate(this.workflow);
	}

	hook(method: 'create' | 'delete'): Promise<boolean> {
		const { workflow } = this.workflow;
		const context = new HookContext(
			workflow,
			workflow.nodes.Desk,
			this.data(),
			'trigger',
			'activate',
		);
		return this.node.webhookMethods!.default![method].call(context);
	}

	async logIn(person = ANA): Promise<Browser> {
		return await (await new Browser(this.url).open()).press('Log in', person);
	}

	/** Delivers them, and waits until the workflow has dealt with all that is due. */
	async receive(...mails: (Sample | Buffer)[]): Promise<void> {
		const { inbox } = this.chain;
		for (const mail of mails)
			await inbox.deliver(Buffer.isBuffer(mail) ? mail : buildMessage(mail), {
				date: (mail as Sample).date ?? new Date(Date.now()),
			});
		const { uidNext } = await inbox.status();
		const store = await sharedStore();
		const busy = `SELECT 1 FROM messages WHERE state = 'running' OR due_at <= ?
			UNION ALL SELECT 1 FROM watermarks WHERE last_uid < ?`;
		await until(async () => !(await store.sql.all(busy, [store.now, uidNext - 1])).length);
	}

	/** The trigger's. */
	async run(): Promise<MailboxRun> {
		const account = accountFrom({ name: 'Mailbox', fields: this.chain.credential });
		return onMailbox({ store: await sharedStore(), actor: { workflow: 'replies' } }, account);
	}

	async close(): Promise<void> {
		this.server.close().closeAllConnections();
		await this.activation?.deactivate();
		await this.activation?.settled();
		await this.chain.close();
	}

	private get node() {
		return this.workflow.workflow.nodeTypes.getByNameAndVersion(`${PACKAGE}.desk`);
	}

	private data(): Json {
		return {
			...this.workflow.additionalData('webhook'),
			webhookBaseUrl: new URL('.', this.url).href.slice(0, -1),
		};
	}

	private async serve(request: http.IncomingMessage, httpResponse: http.ServerResponse) {
		const query = Object.fromEntries(new URL(request.url!, this.url).searchParams);
		const contentType = request.headers['content-type']?.split(';')[0];
		const body = await this.bodyOf(request, contentType);
		const httpRequest = Object.assign(request, { query, contentType, body, ip: HOST });
		const { workflow } = this.workflow;
		const data = { ...this.data(), httpRequest, httpResponse } as never;
		await this.node.webhook!.call(
			new WebhookContext(workflow, workflow.nodes.Desk, data, 'webhook', {} as never, [], null),
		);
	}

	private async bodyOf(request: http.IncomingMessage, contentType?: string): Promise<Json> {
		const sent = new Response(await buffer(request), { headers: request.headers as never });
		if (!contentType) return {};
		if (contentType === 'application/json') return (await sent.json()) as Json;
		const [data, files]: Json[] = [{}, {}];
		for (const [name, value] of await sent.formData()) {
			if (typeof value === 'string') {
				data[name] = name in data ? [data[name], value].flat() : value;
				continue;
			}
			const filepath = path.join(this.chain.storeFolder, 'upload');
			fs.writeFileSync(filepath, await value.bytes());
			files[name] = { filepath, originalFilename: value.name, size: value.size };
		}
		return contentType === 'multipart/form-data' ? { data, files } : data;
	}
}
