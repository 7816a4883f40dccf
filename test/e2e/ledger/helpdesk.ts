import { question, until } from '../../../testkit';
import { replyChain } from '../../../testkit/reply-chain';
import { WorkflowHarness } from '../../../testkit/workflow-harness';
import {
	type Activation,
	chain,
	connect,
	type Json,
	type LoadedWorkflow,
	node,
	outputOf,
} from '../../../testkit/engine';
import { sharedStore } from '../../../src/store/shared';

const realNow = Date.now;
const PATIENCE = { timeoutMs: 20_000, everyMs: 10 };

export interface Setup {
	id?: string;
	trigger?: Json;
	options?: Json;
	send?: Json;
	readback?: Json;
}

/** A published reply workflow on the mock servers, with a clock that the test moves. */
export class Helpdesk {
	harness!: WorkflowHarness;
	private activations: Activation[] = [];
	private skipped = 0;

	/** Call it where `beforeEach` may stand. */
	constructor() {
		beforeEach(async () => {
			this.harness = await WorkflowHarness.open();
			this.skipped = 0;
			this.activations = [];
			jest.spyOn(Date, 'now').mockImplementation(() => realNow() + this.skipped);
		});
		afterEach(async () => {
			await this.unpublish();
			await this.harness.close();
			jest.restoreAllMocks();
		});
	}

	get model() {
		return this.harness.model;
	}

	/** How often a mail was drafted. */
	get calls() {
		return this.model.drafts.length;
	}

	get inbox() {
		return this.harness.inbox;
	}

	/** The number of each customer that got a reply, in order. */
	get answered() {
		return this.harness.smtp.messages.map(({ to }) => Number(/\d+/.exec(to[0])?.[0]));
	}

	get executions() {
		return this.activations.flatMap(({ executions }) => executions);
	}

	get failures() {
		return this.activations.flatMap(({ failures }) => failures.map(({ message }) => message));
	}

	/** The cause of each alarm, and the reason of each other report. */
	get reports() {
		const reports = outputOf(this.executions, 'Inbox', 1).filter(({ mail }) => !mail.id);
		return reports.map(({ mail }) => mail.notice.cause ?? mail.notice.reason);
	}

	skip(time: number) {
		this.skipped += time;
	}

	until<T>(check: () => T | Promise<T>) {
		return until(check, PATIENCE);
	}

	workflow({ id = 'replies', trigger, options, send, readback }: Setup = {}): LoadedWorkflow {
		const save = node('Save', 'mailbox', { operation: 'saveDraft' });
		const inbox = { startFrom: 'new', batchSize: 1, ...trigger };
		const json = replyChain(
			{
				trigger: { ...inbox, options: { sweepSeconds: 1, ...options } },
				draft: { wording: 'quoted' },
			},
			node('Send', 'sendReply', {
				mode: 'live',
				...send,
				options: { sentCopy: 'always', ...send?.options },
			}),
			...(readback ? [node('Readback', 'sentReadback', readback)] : []),
		);
		json.nodes[0].id = 'inbox';
		connect(connect(json, 'Gate', save, 1), 'Send', save, 1);
		return this.harness.load({ ...json, id });
	}

	async publish(setup?: Setup): Promise<Activation> {
		const activation = await this.harness.activate(this.workflow(setup));
		this.activations.push(activation);
		return activation;
	}

	async unpublish() {
		for (const activation of this.activations) await activation.deactivate();
		for (const activation of this.activations) await activation.settled();
	}

	async deliver(...numbers: number[]) {
		await this.inbox.deliverMany(
			numbers.map((n) => question(n)),
			{ date: new Date(Date.now()) },
		);
	}

	/** Waits until the store has `count` messages and none is running or due. Gives each one's state and reason. */
	async quiet(count: number): Promise<string[]> {
		const store = await sharedStore();
		await this.until(async () => {
			const rows = await store.sql.all<Json>('SELECT state, due_at FROM messages');
			const busy = ({ state, due_at }: Json) =>
				state === 'running' || (due_at ?? Infinity) <= store.now;
			return rows.length >= count && !rows.some(busy);
		});
		const rows = (await this.ledger('list')).toSorted((one, other) => one.uid - other.uid);
		return rows.map(({ state, reason }) => (reason ? `${state}: ${reason}` : state));
	}

	/** Waits for two sweeps, so that one has run from its start to its alarms. */
	async sweeps() {
		const { sql } = await sharedStore();
		const seen = async () =>
			(await sql.all<Json>('SELECT max(seen_at) AS at FROM watermarks'))[0].at;
		for (let sweeps = 0; sweeps < 2; sweeps++) {
			const before = await seen();
			await this.until(async () => (await seen()) !== before);
		}
	}

	async call(type: string, parameters: Json, items?: Json[]): Promise<Json[]> {
		const execution = await this.harness.load(chain(node('Node', type, parameters))).run({ items });
		if (execution.error) throw new Error(execution.error.message);
		return execution.json('Node');
	}

	ledger(operation: string, parameters: Json = {}, items?: Json[]): Promise<Json[]> {
		return this.call('replyLedger', { operation, ...parameters }, items);
	}

	/** The causes for which the digest asks for attention. */
	async attention(): Promise<string[]> {
		const [{ attention, needsAttention }] = await this.ledger('digest');
		expect(needsAttention).toBe(attention.length > 0);
		return attention.map(({ cause }) => cause);
	}

	async count(folder: string) {
		return (await this.inbox.folders()).includes(folder)
			? (await this.inbox.messages(folder)).length
			: 0;
	}
}
