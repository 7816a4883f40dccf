import { accountFrom } from '../src/account/from-credential';
import { MINUTE } from '../src/duration';
import { listMessages } from '../src/flows/ledger/views';
import { settle } from '../src/flows/receive/deliveries';
import {
	type Batch,
	type Inbox,
	inboxOf,
	type InboxSettings,
	type ReceivedMail,
	type Report,
} from '../src/flows/receive/inbox';
import { Intake } from '../src/flows/receive/intake';
import { decide, type DecideSettings } from '../src/flows/reply/decide';
import type { Decided } from '../src/flows/reply/decided';
import { type FactsRequest, prepareFacts } from '../src/flows/reply/facts';
import { sendPersonReply } from '../src/flows/reply/person-reply';
import { planReply, type PlanningSettings } from '../src/flows/reply/plan';
import { onMailbox } from '../src/flows/run';
import { sendDeferred } from '../src/flows/send/deferred';
import type { SendResult, SendSettings } from '../src/flows/send/result';
import { sendReply } from '../src/flows/send/send-reply';
import { shutdown } from '../src/flows/shutdown';
import { ImapSession } from '../src/imap/session';
import { findDecision } from '../src/ledger/decisions';
import { findMessage, type Message } from '../src/ledger/messages';
import { type Reply, threadOf } from '../src/outgoing/reply';
import { Problem } from '../src/problem';
import type { Drafter } from '../src/reply/offer';
import { openStore } from '../src/store/open';
import type { StoreSettings } from '../src/store/settings';
import type { Store } from '../src/store/store';
import { confirmedSource, GATE, LIVE, OPEN, planFor, priceAt } from './flow-settings';
import {
	mailboxCredential,
	type MockAccount,
	type MockImap,
	type MockSmtp,
	startMockImap,
	startMockSmtp,
} from './index';

/** The flows, a step at a time, on any store and with a clock that the test moves. */
export class FlowHarness {
	now = Date.now();
	store!: Store;
	readonly mailbox: MockAccount;
	readonly trigger: InboxSettings = {
		folder: 'INBOX',
		startFrom: { kind: 'everything' },
		batchSize: 250,
		parallel: 1,
		sweepEvery: MINUTE,
		attachments: false,
		organize: null,
		reading: {},
	};
	/** Over the credential's usual fields. */
	readonly credential: Record<string, unknown> = {};
	/** A confirmed source's facts, or those that `approveFacts` has put in the store. */
	facts: string[] | 'approved' = [OPEN, priceAt(2)];
	factSheet: Partial<FactsRequest> = {};
	drafting: PlanningSettings = { draft: {} };
	gate: DecideSettings = { ...GATE };
	/** Runs before each call of the model. It may throw, or give another plan than `planFor`. */
	model?: (mail: ReceivedMail) => object | undefined | Promise<object | undefined>;
	modelCalls = 0;
	/** The node after For a Person. It may throw. */
	handOff?: (item: Decided) => unknown;
	/** The items that it has taken. */
	readonly handed: Decided[] = [];
	readonly reports: Report[] = [];
	private readonly stores: Store[] = [];

	private constructor(
		readonly imap: MockImap,
		readonly smtp: MockSmtp,
	) {
		this.mailbox = imap.account();
		smtp.onMessage = ({ raw }) => this.mailbox.deliver(raw, { folder: 'Sent' });
	}

	static async open(): Promise<FlowHarness> {
		return new FlowHarness(await startMockImap(), await startMockSmtp());
	}

	/** Opens a store as one more process would, and works on it from here on. */
	async use(settings: StoreSettings): Promise<Store> {
		const store = await openStore(settings, { clock: () => this.now });
		this.stores.push(store);
		return (this.store = store);
	}

	get run(): Inbox {
		const account = accountFrom({ name: 'Shop', fields: mailboxCredential(this, this.credential) });
		const actor = { workflow: 'replies', node: 'Node' };
		return inboxOf(onMailbox({ store: this.store, actor }, account), 'trigger', this.trigger);
	}

	/** One sweep of the trigger: the new mail, and then what is due again. */
	async receive(): Promise<Batch[]> {
		const intake = new Intake(this.run, {
			deliver: () => Promise.reject(new Error('The test runs the executions.')),
			report: (report) => void this.reports.push(report),
			fail: () => undefined,
		});
		const session = await ImapSession.open(this.run.account.imap);
		try {
			await intake.followPeople(session);
			await intake.look(session);
			await intake.noteSweep();
			await intake.sendReport();
			const batches: Batch[] = [];
			for (let rounds = 0; rounds < 100; rounds++) {
				if (intake.needsLook) await intake.look(session);
				const batch =
					(await intake.nextPage(session)) ?? (await intake.nextRetry(session, new Set()));
				if (batch?.arrivals.length || batch?.replyOf) batches.push(batch);
				if (!batch && !(await intake.organize(session)) && !(await intake.index(session))) break;
			}
			return batches;
		} finally {
			await session.close();
		}
	}

	/** Fact Sheet, Draft Reply and the gate. Resolves to the gate's items, of all outputs. */
	async decide(mail: ReceivedMail): Promise<Decided[]> {
		return await (
			await this.plan(mail)
		)();
	}

	/** Fact Sheet and Draft Reply. Resolves to the gate's step. */
	async plan(mail: ReceivedMail): Promise<() => Promise<Decided[]>> {
		const { run } = this;
		const source =
			this.facts === 'approved' ? { approvedFor: run.mailbox } : confirmedSource(this.facts);
		const facts = await prepareFacts(run, { source, mail, ...this.factSheet });
		const model: Drafter = async (request) => {
			this.modelCalls++;
			return JSON.stringify((await this.model?.(mail)) ?? planFor(mail.text, request.facts));
		};
		const request = { asked: { mail }, facts };
		const planned = await planReply(run, request, { ...this.drafting, model });
		return () => decide(run, { ...request, item: { plan: planned }, planned }, this.gate);
	}

	send(item: object, settings: Partial<SendSettings> = {}): Promise<SendResult> {
		return sendReply(this.run, item, { ...LIVE, ...settings });
	}

	/** The whole workflow for all that is waiting. Resolves to what became of each of the gate's items. */
	async answer(settings: Partial<SendSettings> = {}): Promise<string[]> {
		const results: string[] = [];
		for (const batch of await this.receive())
			results.push(...(await this.execute(batch, settings)));
		return results;
	}

	/** One execution, a node at a time. A Problem fails it, and shows as "failed". */
	async execute(batch: Batch, settings: Partial<SendSettings> = {}): Promise<string[]> {
		const results: string[] = [];
		const wordFor = (sent: SendResult | null): string => sent?.reason ?? sent?.status ?? 'nothing';
		try {
			if (batch.replyOf) results.push(wordFor(await sendDeferred(this.run, batch.replyOf)));
			const items: Decided[] = [];
			for (const { mail } of batch.arrivals)
				if (!mail.notice) items.push(...(await this.decide(mail)));
			for (const item of items.filter(({ gate }) => gate.verdict === 'approved'))
				results.push(wordFor(await this.send(item, settings)));
			for (const item of items.filter(({ gate }) => gate.verdict === 'held')) {
				if (item.route !== 'none') {
					await this.handOff?.(item);
					this.handed.push(item);
				}
				results.push(item.route === 'none' ? 'noReply' : 'held');
			}
		} catch (error) {
			if (!(error instanceof Problem)) throw error;
			await settle(this.run, batch, error.message);
			return [...results, 'failed'];
		}
		await settle(this.run, batch, true);
		return results;
	}

	/** A person's reply, as the Desk sends it. */
	async reply(id: string, text: string): ReturnType<typeof sendPersonReply> {
		const message = (await findMessage(this.store.sql, id)) as Message;
		const decision = await findDecision(this.store, message.decision as string, 'kept');
		const thread = threadOf(decision?.text?.reply as Reply);
		return await sendPersonReply(this.run, { message, thread, text, person: 'Owner' });
	}

	/** The ledger's states, oldest message first. */
	async states(): Promise<string[]> {
		return (await listMessages(this.run, 'all', 5000)).map(({ state }) => state).reverse();
	}

	recipients(): string[] {
		return this.smtp.messages.map(({ to }) => to[0]);
	}

	async close(): Promise<void> {
		await shutdown();
		await Promise.all([...this.stores, this.imap, this.smtp].map((each) => each.close()));
	}
}
