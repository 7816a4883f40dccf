import { setImmediate as yieldTurn } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../src/duration';
import { pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { replay, resolveUncertain } from '../../src/flows/ledger/corrections';
import { listMessages } from '../../src/flows/ledger/views';
import { readBackUnverified } from '../../src/flows/readback/replies';
import { settle } from '../../src/flows/receive/deliveries';
import type { MailboxRun } from '../../src/flows/run';
import type { SendSettings } from '../../src/flows/send/result';
import { shutdown } from '../../src/flows/shutdown';
import { Problem } from '../../src/problem';
import { one } from '../../src/store/database';
import type { Store } from '../../src/store/store';
import { CLAIM_SILENCE } from '../../src/ledger/lifecycle';
import { mailboxState } from '../../src/ledger/mailboxes';
import { upkeep } from '../../src/ledger/upkeep';
import { watermarksOf } from '../../src/ledger/watermarks';
import {
	buildMessage,
	mailboxCredential,
	type MockAccount,
	type MockImap,
	type MockSmtp,
} from '../../testkit';
import { fromSent, LIVE } from '../../testkit/flow-settings';
import { Dice } from './dice';
import { Execution } from './execution';
import { AIMS, Hazards } from './hazards';
import { Process, type Surroundings } from './process';
import { checkPromises, type Findings, type Kind, letter, numberOf, repliesTo } from './promises';

export interface Rig {
	store: Store;
	imap: MockImap;
	smtp: MockSmtp;
	/** Breaks the product on purpose, after each step. */
	sabotage?(run: MailboxRun): Promise<unknown>;
}

export interface Outcome {
	findings: Findings;
	/** What happened, in order. A fault's line starts with "!". */
	trace: string[];
	states: string[];
}

const START = Date.UTC(2026, 0, 5, 9);
const STEPS = 32;
const KINDS: Kind[] = [...Array(6).fill('answerable'), 'unanswerable', 'newsletter'];
/** The workflow of each process: two instances of one trigger, a copy of the workflow, or both. */
const CASTS = [['first'], ['first', 'first'], ['first', 'copy'], ['first', 'first', 'copy']];

let mailboxes = 0;

/** A few messages in a mailbox of their own, under faults and then in calm until all work has ended. */
export class Schedule {
	private now = START;
	private readonly trace: string[] = [];
	private readonly dice: Dice;
	private readonly hazards: Hazards;
	private readonly surroundings: Surroundings;
	private readonly mailbox: MockAccount;
	private readonly kinds: Kind[] = [];
	private readonly dates: Date[] = [];
	private readonly dealtWith = new Map<number, number>();
	private readonly sending: SendSettings;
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
		const aim = AIMS[seed % AIMS.length];
		this.hazards = new Hazards({ aim, dice, note, meanwhile: () => this.meanwhile() }, imap, smtp);
		this.surroundings = {
			store,
			clock: () => this.now,
			credential: mailboxCredential({ imap, smtp }, { user }),
			batchSize: 1 + dice.below(3),
			storeFails: (moment) => this.hazards.storeFails(moment),
		};
		this.processes = dice.pick(CASTS).map((workflow) => new Process(workflow, this.surroundings));
		this.sending = dice.oneIn(4) ? { ...LIVE, caps: { ...LIVE.caps, overall: 2 } } : LIVE;
		this.owner = new Process('ledger', this.surroundings).inbox;
		smtp.messages.length = 0;
		// Only where the provider files no copy is one of ours appended.
		smtp.onMessage =
			dice.oneIn(3) || aim.place === 'IMAP APPEND'
				? undefined
				: ({ raw }) => this.mailbox.deliver(raw, { folder: 'Sent', date: new Date(this.now) });
	}

	async run(): Promise<Outcome> {
		const { imap, smtp } = this.rig;
		try {
			await this.arrive();
			for (let step = 0; step < STEPS; step++) await this.step();
			await this.calmDown();
			const ledger = await listMessages(this.owner, 'all', 100);
			const findings = checkPromises(this.kinds, smtp.messages, ledger, this.dealtWith);
			return { findings, trace: this.trace, states: ledger.map(({ state }) => state).sort() };
		} finally {
			for (const process of this.processes) process.hangUp();
			await shutdown();
			imap.accounts.delete(this.mailbox.user);
			imap.commands.length = 0;
		}
	}

	private async step(): Promise<void> {
		const roll = this.dice.below(35);
		if (roll === 0) await this.recreate();
		else if (roll === 1) await this.intervene();
		else if (roll === 2) await this.check();
		else if (roll < 5) await this.arrive();
		else if (roll < 8) this.wait(this.dice.pick([3 * SECOND, 40 * SECOND, 6 * MINUTE]));
		else if (roll === 8) await this.arriveAgain();
		else if (roll === 9) await this.dealWith();
		else if (roll === 10) await this.replaceWorkflow();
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

	private async arrive(): Promise<void> {
		const n = this.kinds.push(this.dice.pick(KINDS));
		this.trace.push(`message ${n} arrives, ${this.kinds[n - 1]}`);
		const date = (this.dates[n - 1] = new Date(this.now));
		await this.mailbox.deliver(letter(n, this.kinds[n - 1], date), { date });
	}

	/** A copy of an earlier message, as a gateway tags it. */
	private async arriveAgain(): Promise<void> {
		const n = 1 + this.dice.below(this.kinds.length);
		if (this.dealtWith.has(n)) return;
		this.trace.push(`! a copy arrives`);
		await this.mailbox.deliver(letter(n, this.kinds[n - 1], this.dates[n - 1], '[EXT] '), {
			date: new Date(this.now),
		});
	}

	private async dealWith(): Promise<void> {
		const n = 1 + this.dice.below(this.kinds.length);
		const trace = this.dice.pick(['\\Answered', '\\Deleted', 'a reply in Sent']);
		this.trace.push(`! a colleague leaves ${trace}`);
		if (!this.dealtWith.has(n)) this.dealtWith.set(n, repliesTo(n, this.rig.smtp.messages));
		const id = `<q${n}@example.com>`;
		if (trace === 'a reply in Sent') {
			const reply = buildMessage({ to: `c${n}@example.com`, headers: { 'In-Reply-To': id } });
			await this.mailbox.deliver(reply, { folder: 'Sent', date: new Date(this.now) });
			return;
		}
		for (const { uid, raw } of await this.mailbox.messages()) {
			if (raw.includes(id)) await this.mailbox.addFlags(uid, [trace]);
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
		if (ready.length && !this.dice.oneIn(4)) await this.advance(this.dice.pick(ready), process);
		else await this.receive(process, !this.dice.oneIn(3));
	}

	private async receive(process: Process, sweep: boolean): Promise<boolean> {
		let found = true;
		await this.act(process, 'receive', async () => {
			found = await process.receive(sweep, (batch) => {
				if (process.dead) return;
				const subjects = batch.arrivals.map(({ mail }) => mail.subject);
				this.trace.push(`attempt ${batch.attempt} starts for ${subjects.join(', ')}`);
				for (const { mail } of batch.arrivals) process.busy.add(mail.id as string);
				this.executions.add(new Execution(process, batch, this.sending, this.dice.oneIn(6)));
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
			execution.failed = !(await this.act(worker, node, () => execution[node](run)));
			execution.occupied = false;
		} else if (trigger.dead) {
			this.executions.delete(execution);
		} else if (this.idle().includes(trigger)) {
			this.executions.delete(execution);
			await this.act(trigger, 'settle', () => settle(trigger.inbox, batch, !failed));
			for (const { mail } of batch.arrivals) trigger.busy.delete(mail.id as string);
		}
	}

	private async check(): Promise<void> {
		const process = this.dice.pick(this.processes);
		await this.act(process, 'upkeep', async () => {
			await upkeep(process.inbox.store);
			await readBackUnverified(process.inbox, fromSent(process.inbox));
		});
	}

	/** The owner pauses, or deals with what the ledger shows. They know which replies really left. */
	private async intervene(): Promise<void> {
		this.trace.push('the owner opens the ledger');
		if (this.dice.oneIn(3)) return void (await pauseSending(this.owner));
		const ledger = await listMessages(this.owner, 'all', 100);
		for (const n of this.kinds.keys()) {
			const entry = ledger
				.filter((it) => numberOf(it) === n + 1)
				.sort((a, b) => a.workflow.localeCompare(b.workflow))
				.at(-1);
			if (entry?.state === 'rejected') await replay(this.owner, entry.id);
			if (entry?.state !== 'uncertain') continue;
			const left = repliesTo(n + 1, this.rig.smtp.messages) > 0;
			await resolveUncertain(this.owner, entry.id, left ? 'sent' : 'notSent');
		}
	}

	/** False when the work failed or its process died. Only a Problem is an expected failure. */
	private async act(process: Process, doing: string, work: () => Promise<void>): Promise<boolean> {
		const place = this.processes.indexOf(process);
		this.trace.push(`process ${place} (${process.workflow}): ${doing}`);
		this.hazards.acting.push({ process, doing });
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
		for (let round = 0; round < 100; round++) {
			// An aimed fault may still strike, and a refusal of the sender pauses the mailbox.
			const { paused_at } = await mailboxState(this.owner.store.sql, this.owner.mailbox);
			if (paused_at !== null) await resumeSending(this.owner);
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
		this.wait(CLAIM_SILENCE);
	}
}
