import { readBackReplies } from '../../src/flows/readback/replies';
import type { Batch, ReceivedMail } from '../../src/flows/receive/inbox';
import { decide, type DecideSettings } from '../../src/flows/reply/decide';
import type { Decided } from '../../src/flows/reply/decided';
import { type FactsRequest, prepareFacts } from '../../src/flows/reply/facts';
import { planReply } from '../../src/flows/reply/plan';
import { reviewReply } from '../../src/flows/reply/review';
import type { MailboxRun } from '../../src/flows/run';
import { sendDeferred } from '../../src/flows/send/deferred';
import type { SendSettings } from '../../src/flows/send/result';
import { sendReply } from '../../src/flows/send/send-reply';
import { findMessage } from '../../src/ledger/messages';
import type { Fact } from '../../src/facts/fact';
import type { Plan } from '../../src/reply/plan';
import { fromSent } from '../../testkit/flow-settings';
import type { Process } from './process';
import { PERSONS_TEXT, type Story } from './promises';

/** The nodes' settings, and the world outside that they reach. */
export interface Workflow {
	gate: DecideSettings;
	sending: SendSettings;
	/** What Fact Sheet reads now, and the price in it. */
	facts(): { source: FactsRequest['source']; price: number };
	model(mail: ReceivedMail, facts: Fact[]): Plan;
	/** The node after For a Person. It may throw. */
	handOff(card: Card): void;
	storyOf(mail: ReceivedMail): Story;
}

export interface Card {
	mail: ReceivedMail;
	item: Decided;
}

export type Node =
	'sendDeferred' | 'draft' | 'gate' | 'send' | 'readback' | 'handOff' | 'review' | 'sendReviewed';

/** One run of a workflow, a node at a time. */
export class Execution {
	failed = false;
	/** A node of it is running. */
	occupied = false;
	/** The price that its Fact Sheet has read. */
	price = Infinity;
	private readonly drafted: { mail: ReceivedMail; gate(run: MailboxRun): Promise<Decided[]> }[] =
		[];
	private readonly approved: Card[] = [];
	private readonly reviewed: { mail: ReceivedMail; item: object }[] = [];
	private readonly replyIds: unknown[] = [];

	/** With no `batch` it starts from `cards`, as after a form, and no trigger waits for its end. */
	constructor(
		private readonly workflow: Workflow,
		readonly ahead: Node[],
		readonly trigger: Process,
		readonly batch?: Batch,
		private readonly cards: Card[] = [],
	) {}

	async sendDeferred(run: MailboxRun): Promise<void> {
		await sendDeferred(run, this.batch?.replyOf as string);
	}

	async draft(run: MailboxRun): Promise<void> {
		const { workflow } = this;
		const { source, price } = workflow.facts();
		this.price = price;
		for (const { mail } of this.batch?.arrivals.filter(({ mail }) => !mail.notice) ?? []) {
			const request = { asked: { mail }, facts: await prepareFacts(run, { source, mail }) };
			const planned = await planReply(run, request, {
				draft: {},
				model: async ({ facts }) => JSON.stringify(workflow.model(mail, facts)),
			});
			const given = { ...request, item: { plan: planned }, planned };
			this.drafted.push({ mail, gate: (later) => decide(later, given, workflow.gate) });
		}
	}

	async gate(run: MailboxRun): Promise<void> {
		for (const { mail, gate } of this.drafted) {
			for (const item of await gate(run)) {
				const story = this.workflow.storyOf(mail);
				// The ledger knows also of an approval whose process died before it could say so.
				if (item.route === 'partial' && !item.reason)
					story.grewWhole ||= !!(await findMessage(run.store.sql, mail.id as string))?.approval;
				if (item.gate.verdict === 'approved') this.approved.push({ mail, item });
				else if (item.route !== 'none') this.cards.push({ mail, item });
			}
		}
	}

	async send(run: MailboxRun): Promise<void> {
		for (const { item } of this.approved) {
			const { status, replyId } = await sendReply(run, item, this.workflow.sending);
			if (status === 'sent') this.replyIds.push(replyId);
		}
	}

	async readback(run: MailboxRun): Promise<void> {
		if (this.replyIds.length) await readBackReplies(run, this.replyIds, fromSent(run));
	}

	async handOff(): Promise<void> {
		for (const card of this.cards) this.workflow.handOff(card);
	}

	async review(run: MailboxRun): Promise<void> {
		for (const { mail, item } of this.cards) {
			const request = { gate: item.gate, text: PERSONS_TEXT, reviewer: 'Owner' };
			const result = await reviewReply(run, { ...request, decision: 'send' });
			if (!result.gate) continue;
			this.workflow.storyOf(mail).personsReply ??= 'approved';
			this.reviewed.push({ mail, item: result });
		}
	}

	async sendReviewed(run: MailboxRun): Promise<void> {
		for (const { mail, item } of this.reviewed) {
			const { status } = await sendReply(run, item, this.workflow.sending);
			if (status === 'deferred') this.workflow.storyOf(mail).personsReply = 'accepted';
		}
	}
}
