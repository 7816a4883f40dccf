import { findMessage, type Message } from '../../src/ledger/messages';
import type { Fact } from '../../src/facts/fact';
import { keepChain } from '../../src/flows/chain';
import type { ReceivedMail } from '../../src/flows/receive/inbox';
import type { DecideSettings } from '../../src/flows/reply/decide';
import { sendPersonReply } from '../../src/flows/reply/person-reply';
import type { MailboxRun } from '../../src/flows/run';
import type { SendSettings } from '../../src/flows/send/result';
import { ModelOutage } from '../../src/model/model';
import { buildReply } from '../../src/outgoing/reply';
import { Problem } from '../../src/problem';
import type { Plan } from '../../src/reply/plan';
import {
	ACKNOWLEDGEMENT,
	approveFacts,
	confirmedSource,
	GATE,
	LIVE,
	OPEN,
	planFor,
	priceAt,
	VIOLINS,
} from '../../testkit/flow-settings';
import type { Dice } from './dice';
import type { Card, Node, Workflow } from './execution';
import { numberOf, PERSONS_TEXT, type Story } from './promises';

/** One schedule's business: its facts, its model, its workflow, and the people behind For a Person. */
export class Shop implements Workflow {
	readonly stories: Story[] = [];
	/** What people were handed, and have not acted on. */
	readonly cards: Card[] = [];
	readonly gate: DecideSettings;
	readonly sending: SendSettings;
	readonly usesApproved: boolean;
	/** Its model gives another plan now and then, for the same mail. */
	private readonly isFickle: boolean;
	/** Its model and the node after For a Person fail now and then. */
	isShaky = true;
	/** It only ever rises. */
	price = 1;
	repairsViolins = false;
	private readonly asksFirst: boolean;
	private readonly reviewsAtOnce: boolean;

	constructor(
		private readonly dice: Dice,
		private readonly owner: MailboxRun,
		private readonly note: (line: string) => void,
	) {
		this.gate = { ...GATE, acknowledgement: dice.oneIn(3) ? undefined : ACKNOWLEDGEMENT };
		this.sending = dice.oneIn(4) ? { ...LIVE, caps: { ...LIVE.caps, overall: 2 } } : LIVE;
		this.usesApproved = !dice.oneIn(3);
		this.isFickle = dice.oneIn(3);
		this.asksFirst = dice.oneIn(3);
		this.reviewsAtOnce = dice.oneIn(6);
	}

	/** Send Reply may run again on the same items, as under Retry On Fail. */
	nodes(): Node[] {
		const send: Node[] = this.dice.oneIn(6) ? ['send', 'send', 'readback'] : ['send', 'readback'];
		const ask: Node[] = this.reviewsAtOnce ? ['handOff', 'review', 'sendReviewed'] : ['handOff'];
		return ['draft', 'gate', ...(this.asksFirst ? [...ask, ...send] : [...send, ...ask])];
	}

	private get texts(): string[] {
		return [OPEN, priceAt(this.price), ...(this.repairsViolins ? [VIOLINS] : [])];
	}

	async publish(): Promise<void> {
		const { usesApproved, sending: send } = this;
		const unset = { reading: {}, reply: {}, additions: {}, timeZone: 'UTC', keepsMail: false };
		await keepChain(this.owner, { ...unset, usesApproved, send });
		await this.publishFacts();
	}

	async publishFacts(): Promise<void> {
		if (this.usesApproved) await approveFacts(this.owner, this.texts);
	}

	facts(): ReturnType<Workflow['facts']> {
		const approved = { approvedFor: this.owner.mailbox };
		return {
			source: this.usesApproved ? approved : confirmedSource(this.texts),
			price: this.price,
		};
	}

	model(mail: ReceivedMail, facts: Fact[]): Plan {
		if (this.isShaky && this.dice.oneIn(12)) {
			this.note('! the model is down');
			throw new ModelOutage('It is down.', this.dice.pick([0, 60_000]));
		}
		const misreads = this.isFickle && this.dice.oneIn(2);
		const read = misreads ? this.dice.pick(['', 'open', 'cost parking', 'parking']) : mail.text;
		const plan = planFor(read, facts);
		this.note(`the model reads ${mail.subject} as "${read}"`);
		if (plan.route === 'none') this.storyOf(mail).calledThanks = true;
		return plan;
	}

	handOff(card: Card): void {
		if (this.isShaky && this.dice.oneIn(3)) {
			this.note('! the hand-off fails');
			throw new Problem('handOff', 'The chat is down.');
		}
		this.storyOf(card.mail).handedOn = true;
		this.cards.push(card);
	}

	storyOf(mail: { subject: string | null }): Story {
		return this.stories[numberOf(mail) - 1];
	}

	/** As on the Desk. Resolves to the reply's status. */
	async reply(
		run: MailboxRun,
		{ id, subject }: { id: string; subject: string | null },
	): Promise<string> {
		const n = numberOf({ subject });
		const story = this.stories[n - 1];
		const mail = { subject: `Question ${n}`, messageId: `<q${n}@example.com>`, references: [] };
		const { status } = await sendPersonReply(run, {
			message: (await findMessage(run.store.sql, id)) as Message,
			thread: buildReply(mail, `c${story.customer ?? n}@example.com`, ''),
			text: PERSONS_TEXT,
			person: 'Owner',
		});
		if (status === 'deferred') story.personsReply = 'accepted';
		return status;
	}
}
