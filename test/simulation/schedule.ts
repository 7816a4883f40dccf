import { setImmediate as yieldTurn } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../src/duration';
import { pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { dismiss, replay, resolveUncertain } from '../../src/flows/ledger/corrections';
import { type LedgerEntry, listMessages } from '../../src/flows/ledger/views';
import { readBackUnverified } from '../../src/flows/readback/replies';
import { idsOf, settle } from '../../src/flows/receive/deliveries';
import type { MailboxRun } from '../../src/flows/run';
import { shutdown } from '../../src/flows/shutdown';
import { Problem } from '../../src/problem';
import { one } from '../../src/store/database';
import type { Store } from '../../src/store/store';
import { concernsOf } from '../../src/ledger/concerns';
import { CLAIM_SILENCE } from '../../src/ledger/lifecycle';
import { mailboxState } from '../../src/ledger/mailboxes';
import { findMessage, type Message } from '../../src/ledger/messages';
import { repliesTo as claimsOn } from '../../src/ledger/replies';
import { upkeep } from '../../src/ledger/upkeep';
import { watermarksOf } from '../../src/ledger/watermarks';
import {
	buildMessage,
	DEFAULT_USER,
	mailboxCredential,
	type MockAccount,
	type MockImap,
	type MockSmtp,
	type Submitted,
} from '../../testkit';
import { fromSent } from '../../testkit/flow-settings';
import { Dice } from './dice';
import { Execution, type Node } from './execution';
import { type Aim, AIMS, Hazards } from './hazards';
import { Process, type Surroundings } from './process';
import {
	checkPromises,
	type Findings,
	type Kind,
	letter,
	numberOf,
	replyOf,
	repliesTo,
} from './promises';
import { Shop } from './shop';

export interface Rig {
	store: Store;
	imap: MockImap;
	smtp: MockSmtp;
	/** Breaks the product on purpose, after each step. */
	sabotage?(run: MailboxRun): Promise<unknown>;
}

export interface Outcome {
	findings: Findings & {
		/** Sent with a price that had been corrected. */
		stale: string[];
	};
	replies: string[];
	/** What happened, in order. A fault's line starts with "!". */
	trace: string[];
	states: string[];
}

const START = Date.UTC(2026, 0, 5, 9);
const STEPS = 44;
const KINDS: Kind[] = [
	...(['answerable', 'priced', 'priced', 'partial', 'partial', 'partial', 'partial'] as const),
	...(['unanswerable', 'unanswerable', 'threat', 'thanks', 'newsletter'] as const),
];
/** The workflow of each process: two instances of one trigger, a copy of the workflow, or both. */
const CASTS = [['first'], ['first', 'first'], ['first', 'copy'], ['first', 'first', 'copy']];

/** The ledger breaks ties by a random id, which a seed cannot repeat. */
function inOrder(a: LedgerEntry, b: LedgerEntry): number {
	return numberOf(a) - numberOf(b) || a.workflow.localeCompare(b.workflow) || a.uid - b.uid;
}

let mailboxes = 0;

/** A few messages in a mailbox of their own, under faults and then in calm until all work has ended. */
export class Schedule {
	private now = START;
	private readonly trace: string[] = [];
	private readonly dice: Dice;
	private readonly aim: Aim;
	private readonly hazards: Hazards;
	private readonly surroundings: Surroundings;
	private readonly mailbox: MockAccount;
	private readonly shop: Shop;
	private readonly dates: Date[] = [];
	private readonly stale: string[] = [];
	/** A successor can take over only while the UIDs hold, so a schedule has one or the other. */
	private upheaval?: 'recreated' | 'replaced';
	private readonly processes: Process[];
	private readonly executions = new Set<Execution>();
	/** The owner, at the Reply Ledger. Nothing befalls them. */
	private readonly owner: MailboxRun;

	constructor(
		private readonly rig: Rig,
		seed: number,
	) {
		const { store, imap, smtp } = rig;
		const dice = (this.dice = new Dice(seed));
		const user = `help${++mailboxes}@example.org`;
		this.mailbox = imap.account(user);
		const note = (line: string): void => void this.trace.push(line);
		const aim = (this.aim = AIMS[seed % AIMS.length]);
		this.hazards = new Hazards({ aim, dice, note, meanwhile: () => this.meanwhile() }, imap, smtp);
		this.surroundings = {
			store,
			clock: () => this.now,
			credential: mailboxCredential({ imap, smtp }, { user, fromAddress: DEFAULT_USER }),
			batchSize: 1 + dice.below(3),
			storeFails: (moment) => this.hazards.storeFails(moment),
		};
		this.processes = dice.pick(CASTS).map((workflow) => new Process(workflow, this.surroundings));
		this.owner = new Process('ledger', this.surroundings).inbox;
		this.shop = new Shop(dice, this.owner, note);
		smtp.messages.length = 0;
		// Only where the provider files no copy is one of ours appended.
		const filesCopy = !dice.oneIn(3) && aim.place !== 'IMAP APPEND';
		smtp.onMessage = async (reply) => {
			this.checkPrice(reply);
			if (filesCopy)
				await this.mailbox.deliver(reply.raw, { folder: 'Sent', date: new Date(this.now) });
		};
	}

	async run(): Promise<Outcome> {
		const { imap } = this.rig;
		try {
			await this.shop.publish();
			for (let mails = this.dice.below(2); mails >= 0; mails--) await this.arrive();
			for (let step = 0; step < STEPS; step++) await this.step();
			await this.pursueAim();
			await this.calmDown();
			return await this.judge();
		} finally {
			for (const process of this.processes) process.hangUp();
			await shutdown();
			imap.accounts.delete(this.mailbox.user);
			imap.commands.length = 0;
		}
	}

	/** Chance alone seldom takes a mail all the way to a person's reply, so the way is cleared. */
	private async pursueAim(): Promise<void> {
		for (let step = 0; step < 4 * STEPS && !this.hazards.aimMet; step++) {
			if (step % 20 === 0) await this.arrive('partial');
			await this.resume();
			await this.step();
		}
	}

	private async resume(): Promise<void> {
		const { paused_at } = await mailboxState(this.owner.store.sql, this.owner.mailbox);
		if (paused_at !== null) await resumeSending(this.owner);
	}

	/** An approved fact counts at once, and a confirmed source from the next time that it is read. */
	private checkPrice(reply: Submitted): void {
		const { usesApproved, price } = this.shop;
		const known = usesApproved ? price : (this.hazards.acting.at(-1)?.execution?.price ?? price);
		const said = Number(/costs \$(\d+)/.exec(reply.raw.toString())?.[1]);
		this.trace.push(`${reply.to} gets a reply: ${replyOf(reply)}`);
		if (said < known) this.stale.push(`${reply.to} was told $${said} in place of $${known}`);
	}

	private async judge(): Promise<Outcome> {
		const { owner, shop } = this;
		const { sql, keys } = owner.store;
		const submitted = [...this.rig.smtp.messages];
		const ledger = await listMessages(owner, 'all', 100);
		const waiting = await listMessages(owner, 'forPerson', 100);
		const alarms = (await concernsOf({ sql, keys, now: this.now }, owner.mailbox, 0)).map(
			({ cause }) => cause,
		);
		// A process may have died before it could say that it had approved a reply.
		for (const entry of ledger)
			if ((await findMessage(sql, entry.id))?.approval)
				shop.storyOf(entry).personsReply ??= 'approved';
		const findings = checkPromises(shop.stories, { submitted, ledger, waiting, alarms });

		// A mail on the list has reached a person only if they can answer it.
		for (const entry of waiting) {
			const own = ledger.filter((it) => numberOf(it) === numberOf(entry));
			if (shop.storyOf(entry).dealtWith || own.some(({ state }) => state === 'uncertain')) continue;
			const status = await shop.reply(owner, entry);
			if (status !== 'sent') findings.promiseBroken.push(`${entry.subject} on the Desk: ${status}`);
		}
		return {
			findings: { ...findings, stale: this.stale },
			trace: this.trace,
			states: ledger.map(({ state }) => state).sort(),
			replies: submitted.map(replyOf),
		};
	}

	private async step(): Promise<void> {
		const roll = this.dice.below(44);
		if (roll === 0) await this.recreate();
		else if (roll === 1) await this.intervene();
		else if (roll === 2) await this.check();
		else if (roll < 5) await this.arrive();
		else if (roll < 8) this.wait(this.dice.pick([3 * SECOND, 40 * SECOND, 6 * MINUTE]));
		else if (roll === 8) await this.arriveAgain();
		else if (roll === 9) await this.dealWith();
		else if (roll === 10) await this.replaceWorkflow();
		else if (roll < 13) await this.changeFacts();
		else if (roll === 13) await this.pauseOrResume();
		else if (roll === 14) this.review();
		else if (roll < 17) await this.useDesk();
		else if (roll < 22 && this.aim.doing === 'desk') await this.useDesk();
		else if (roll < 22 && this.aim.doing.toLowerCase().includes('review')) this.review();
		else await this.work();
		await this.rig.sabotage?.(this.owner);
	}

	/** Long enough for a lease to run out, so that another process may take the same message up. */
	private async meanwhile(): Promise<void> {
		if (this.dice.oneIn(4)) await this.recreate();
		if (this.dice.oneIn(2)) this.wait(40 * SECOND);
		for (let steps = this.dice.below(5); steps >= 0; steps--) await this.work();
	}

	private wait(time: number): void {
		this.trace.push(`${time / SECOND} s pass`);
		this.now += time;
	}

	private async arrive(kind = this.dice.pick(KINDS)): Promise<void> {
		const { stories } = this.shop;
		// A threat comes from someone who has written before.
		const n = stories.push({ kind, ...(kind === 'threat' && { customer: 1 }) });
		this.trace.push(`message ${n} arrives, ${kind}`);
		const date = (this.dates[n - 1] = new Date(this.now));
		await this.mailbox.deliver(letter(n, kind, date, '', stories[n - 1].customer), { date });
	}

	/** A copy of an earlier message, as a gateway tags it. */
	private async arriveAgain(): Promise<void> {
		const n = 1 + this.dice.below(this.dates.length);
		const { kind, customer, dealtWith } = this.shop.stories[n - 1];
		if (dealtWith) return;
		this.trace.push(`! a copy arrives`);
		await this.mailbox.deliver(letter(n, kind, this.dates[n - 1], '[EXT] ', customer), {
			date: new Date(this.now),
		});
	}

	private async dealWith(): Promise<void> {
		const n = 1 + this.dice.below(this.dates.length);
		const story = this.shop.stories[n - 1];
		const trace = this.dice.pick(['\\Answered', '\\Deleted', 'a reply in Sent']);
		this.trace.push(`! a colleague leaves ${trace}`, `on message ${n}`);
		const replies = repliesTo(n, this.rig.smtp.messages).length;
		story.dealtWith ??= { replies, mayReply: trace === '\\Deleted' };
		const id = `<q${n}@example.com>`;
		if (trace === 'a reply in Sent') {
			const to = `c${story.customer ?? n}@example.com`;
			const reply = buildMessage({ to, headers: { 'In-Reply-To': id } });
			await this.mailbox.deliver(reply, { folder: 'Sent', date: new Date(this.now) });
			return;
		}
		for (const { uid, raw } of await this.mailbox.messages()) {
			if (raw.includes(id)) await this.mailbox.addFlags(uid, [trace]);
		}
	}

	private async changeFacts(): Promise<void> {
		const { shop } = this;
		if (this.dice.oneIn(4)) shop.repairsViolins = true;
		else shop.price++;
		this.trace.push('! the facts change');
		await shop.publishFacts();
	}

	private async pauseOrResume(): Promise<void> {
		const { paused_at } = await mailboxState(this.owner.store.sql, this.owner.mailbox);
		this.trace.push(paused_at === null ? '! the owner pauses' : 'the owner resumes');
		await (paused_at === null ? pauseSending : resumeSending)(this.owner);
	}

	/** A person fills in the form that a card has led them to. */
	private review(): void {
		const cards = this.shop.cards.splice(0, 1);
		if (!cards.length) return;
		const isCut = this.dice.oneIn(4);
		if (isCut) this.trace.push('! a node after Review Reply fails');
		const nodes: Node[] = isCut ? ['review'] : ['review', 'sendReviewed'];
		this.executions.add(new Execution(this.shop, nodes, this.processes[0], undefined, cards));
	}

	/** A person answers a waiting mail, has it tried again, or dismisses it. */
	private async useDesk(): Promise<void> {
		const { owner, shop, dice } = this;
		const waiting = (await listMessages(owner, 'forPerson', 100)).sort(inOrder);
		if (!waiting.length) return;
		const entry = dice.pick(waiting);
		const story = shop.storyOf(entry);
		const action = dice.pick(['answers', 'answers', 'answers', 'replays', 'replays', 'dismisses']);
		this.trace.push(`the owner ${action} ${entry.subject}`);
		if (action === 'answers') {
			const process = dice.pick(this.processes);
			await this.act(process, 'desk', async () => void (await shop.reply(process.inbox, entry)));
		} else if (action === 'replays') {
			story.replayed = true;
			await replay(owner, entry.id);
		} else if (!['sending', 'uncertain'].includes(entry.state)) {
			const dismissed = await dismiss(owner, entry.id).catch(() => null);
			if (dismissed) story.dismissed = true;
		}
	}

	/** The first workflow is taken down for good, and a copy that starts from new mail is published. */
	private async replaceWorkflow(): Promise<void> {
		const { store, mailbox } = this.owner;
		const watermarks = await watermarksOf(store.sql, mailbox);
		if (this.upheaval || !watermarks.some(({ workflow }) => workflow === 'first')) return;
		this.upheaval = 'replaced';
		this.trace.push('! the workflow is replaced');
		for (const [place, process] of this.processes.entries()) {
			if (process.workflow !== 'first') continue;
			await process.stop();
			this.processes[place] = new Process('mended', this.surroundings, 'new');
		}
		this.wait(3 * SECOND);
	}

	private async recreate(): Promise<void> {
		if (this.upheaval === 'replaced') return;
		this.upheaval = 'recreated';
		this.trace.push('! the folder is recreated');
		const messages = await this.mailbox.messages();
		await this.mailbox.recreate();
		for (const { raw, flags } of messages.reverse())
			await this.mailbox.deliver(raw, { flags, date: new Date(this.now) });
		await this.letSocketsClose();
	}

	private idle(): Process[] {
		return this.processes.filter(
			(it) => !this.hazards.acting.some(({ process }) => process === it),
		);
	}

	private async work(): Promise<void> {
		const idle = this.idle();
		if (!idle.length) return;
		const process = this.dice.pick(idle);
		const ready = [...this.executions].filter(({ occupied }) => !occupied);
		if (!ready.length || this.dice.oneIn(5))
			return void (await this.receive(process, !this.dice.oneIn(3)));
		const execution = this.dice.pick(ready);
		for (let nodes = this.dice.below(3); nodes >= 0 && this.executions.has(execution); nodes--)
			if (this.idle().includes(process) && !execution.occupied)
				await this.advance(execution, process);
	}

	private async receive(process: Process, sweep: boolean): Promise<boolean> {
		let found = true;
		await this.act(process, 'receive', async () => {
			found = await process.receive(sweep, (batch) => {
				if (process.dead) return;
				const mails = batch.arrivals.map(({ mail }) => mail);
				const subjects = mails.map(({ subject }) => subject).join(', ') || "a person's reply";
				this.trace.push(`attempt ${batch.attempt} starts for ${subjects}`);
				for (const id of idsOf(batch)) process.busy.add(id);
				const nodes: Node[] = batch.replyOf ? ['sendDeferred'] : this.shop.nodes();
				this.executions.add(new Execution(this.shop, nodes, process, batch));
			});
		});
		return found;
	}

	/** As in queue mode, an execution runs on any worker, and goes on when its trigger has died. */
	private async advance(execution: Execution, worker: Process): Promise<void> {
		const { trigger, batch, failed, ahead } = execution;
		if (!failed && ahead.length) {
			const [node] = ahead.splice(0, 1);
			const run = { ...worker.inbox, actor: trigger.inbox.actor };
			execution.occupied = true;
			execution.failed = !(await this.act(worker, node, () => execution[node](run), execution));
			execution.occupied = false;
		} else if (trigger.dead || !batch) {
			this.executions.delete(execution);
		} else if (this.idle().includes(trigger)) {
			this.executions.delete(execution);
			await this.act(trigger, 'settle', () => settle(trigger.inbox, batch, !failed));
			for (const id of idsOf(batch)) trigger.busy.delete(id);
		}
	}

	private async check(): Promise<void> {
		const process = this.dice.pick(this.processes);
		await this.act(process, 'upkeep', async () => {
			await upkeep(process.inbox.store);
			await readBackUnverified(process.inbox, fromSent(process.inbox));
		});
	}

	/** The owner deals with what the ledger shows. They know which replies really left. */
	private async intervene(): Promise<void> {
		this.trace.push('the owner opens the ledger');
		const ledger = await listMessages(this.owner, 'all', 100);
		for (const [index, story] of this.shop.stories.entries()) {
			const entry = ledger
				.filter((it) => numberOf(it) === index + 1)
				.sort(inOrder)
				.at(-1);
			if (entry?.state !== 'rejected' && entry?.state !== 'uncertain') continue;
			story.replayed = true;
			if (entry.state === 'rejected') {
				await replay(this.owner, entry.id);
				continue;
			}
			const message = (await findMessage(this.owner.store.sql, entry.id)) as Message;
			const [reply] = (await claimsOn(this.owner.store.sql, message)).filter(
				({ state }) => state === 'uncertain',
			);
			const left = this.rig.smtp.messages.some(({ raw }) => raw.includes(reply.id));
			await resolveUncertain(this.owner, entry.id, left ? 'sent' : 'notSent');
		}
	}

	/** False when the work failed or its process died. Only a Problem is an expected failure. */
	private async act(
		process: Process,
		doing: string,
		work: () => Promise<void>,
		execution?: Execution,
	): Promise<boolean> {
		const place = this.processes.indexOf(process);
		this.trace.push(`process ${place} (${process.workflow}): ${doing}`);
		this.hazards.acting.push({ process, doing, execution });
		let succeeded = true;
		try {
			await Promise.race([work(), process.halted]);
		} catch (error) {
			if (!(error instanceof Problem)) throw error;
			succeeded = false;
		}
		await process.interlude;
		this.hazards.acting.pop();
		if (!succeeded) this.trace.push(`${doing} fails`);
		if (process.dead) {
			process.hangUp();
			this.processes[place] = new Process(process.workflow, this.surroundings, process.startFrom);
		}
		await this.letSocketsClose();
		return succeeded && !process.dead;
	}

	/** Whether a client has noticed a dropped line must not depend on the machine's speed. */
	private async letSocketsClose(): Promise<void> {
		for (let turns = 0; turns < 4; turns++) await yieldTurn();
	}

	private async calmDown(): Promise<void> {
		this.trace.push('the chance faults end');
		this.hazards.left = 0;
		this.shop.isShaky = false;
		// Under a cap of two replies a day, twenty mails take some 150 rounds.
		for (let round = 0; round < 500; round++) {
			// An aimed fault may still strike, and a refusal of the sender pauses the mailbox.
			await this.resume();
			let busy = false;
			for (const process of this.processes) busy = (await this.receive(process, true)) || busy;
			for (const execution of this.executions) {
				while (this.executions.has(execution)) await this.advance(execution, this.processes[0]);
				busy = true;
			}
			if (busy) continue;
			const next = await one<{ due_at: number }>(
				this.owner.store.sql,
				'SELECT due_at FROM messages WHERE mailbox = ? AND due_at IS NOT NULL ORDER BY due_at',
				[this.owner.mailbox],
			);
			if (!next) break;
			this.wait(Math.max(0, next.due_at - this.now));
		}
		this.wait(CLAIM_SILENCE + SECOND);
	}
}
