import { setTimeout as sleep } from 'node:timers/promises';
import { Outage } from '../../account/connection-problem';
import { MINUTE, SECOND } from '../../duration';
import { openFolder } from '../../imap/folders';
import { ImapSession, Refusal } from '../../imap/session';
import { Problem } from '../../problem';
import { StoreProblem } from '../../store/problems';
import { findWatermark } from '../../ledger/watermarks';
import { auditFailure } from '../run';
import { Deliveries, giveBack } from './deliveries';
import { asProblem, RecentFailures } from './failures';
import type { Batch, Inbox, Outlet } from './inbox';
import { Intake } from './intake';
import { assertMayReceive } from './permission';

export interface Pace {
	/** How often the store is asked for messages that are due again. */
	dueCheck: number;
	/** The first wait before reconnecting. It doubles, up to a minute or the sweep interval. */
	backoff: number;
	/** A failure that lasts this long is recorded as a failed execution. */
	lasting: number;
	/** How long one connection is used. Only a new one cures a server's frozen view of the folder. */
	connectionLife: number;
	/** How long `start` waits for its first look at the folder, which then goes on behind it. */
	activation: number;
	silence?: number;
}

export const PACE: Pace = {
	dueCheck: SECOND,
	backoff: SECOND / 2,
	lasting: MINUTE,
	connectionLife: 15 * MINUTE,
	// n8n aborts a publication after 84 s.
	activation: 45 * SECOND,
};

/** How long a sweep waits for a sign of life: its own interval, within these bounds. */
const PROBE = { least: 2 * SECOND, most: 10 * SECOND };
/** Without IDLE nothing else keeps the connection from timing out. */
const LONGEST_QUIET = 4 * MINUTE;
/** Providers lock an account that keeps trying a wrong password. */
const REFUSED_LOGIN_WAIT = 10 * MINUTE;

/** Monotonic, so that setting the system's clock neither stops nor hurries the trigger. */
const now = (): number => performance.now();

/** Keeps an inbox flowing until it is stopped. IDLE only rings the bell; sweeps are what is relied on. */
export class Receiver {
	private intake: Intake;
	private deliveries: Deliveries;
	private readonly stopping = new AbortController();
	private session?: ImapSession;
	private loop?: Promise<void>;
	private connectedAt = -Infinity;
	private sweptAt = -Infinity;
	private hasNews = false;
	private mayOrganize = true;
	private wake = (): void => {};
	private trouble: { since: number; count: number } | null = null;
	private readonly failures = new RecentFailures();

	/** `current` gives the inbox as its credential describes it now. */
	constructor(
		private inbox: Inbox,
		private readonly outlet: Outlet,
		private readonly pace: Pace = PACE,
		private readonly current?: () => Promise<Inbox>,
	) {
		this.intake = new Intake(inbox, outlet);
		this.deliveries = this.newDeliveries();
	}

	/** Throws what the builder must mend. Once there is a watermark, an outage is waited out instead. */
	async start(): Promise<void> {
		assertMayReceive(this.inbox);
		const firstLook = this.firstLook();
		const patience = new AbortController();
		const { signal } = patience;
		await Promise.race([firstLook, sleep(this.pace.activation, undefined, { signal })]).finally(
			() => patience.abort(),
		);
		// A failure after the wait recurs in the loop, which reports it.
		this.loop = firstLook.catch(() => undefined).then(() => this.run());
	}

	async stop(): Promise<void> {
		this.stopping.abort();
		this.wake();
		// The loop may be waiting for a store that does not answer; it delivers nothing more either way.
		const ended = Promise.resolve(this.loop).then(() => this.intake.noteStop());
		await Promise.race([ended, sleep(2 * SECOND, undefined, { ref: false })]);
	}

	private get stopped(): boolean {
		return this.stopping.signal.aborted;
	}

	private async firstLook(): Promise<void> {
		const { store, id, settings } = this.inbox;
		try {
			const session = await this.connect();
			// Otherwise a missing folder would show only when the first message is done.
			if (settings.organize?.action === 'move') await openFolder(session, settings.organize.folder);
			await this.sweepFolder(session);
		} catch (error) {
			this.session?.drop();
			if (!(error instanceof Outage) || !(await findWatermark(store.sql, id))) throw error;
		}
	}

	private async run(): Promise<void> {
		while (!this.stopped) {
			try {
				const busy = await this.step();
				this.trouble = null;
				if (!busy) await this.rest();
			} catch (error) {
				if (!this.stopped) await this.recover(error);
			}
		}
	}

	/** One round of work. True when there may be more to do at once. */
	private async step(): Promise<boolean> {
		let { session } = this;
		if (!session?.usable || this.sweepIsDue(session)) {
			session = await this.sweep();
		} else if (this.intake.needsLook || (this.hasNews && !this.intake.hasWaiting)) {
			this.hasNews = false;
			await this.intake.look(session);
		}
		const { intake, deliveries } = this;
		if (!this.stopped) await intake.sendReport();

		let busy = intake.needsLook;
		if (deliveries.hasRoom) busy = (await this.hand(await intake.nextPage(session))) || busy;
		// On the dropped connection of a stopped trigger, a retry would use up an attempt.
		if (deliveries.hasRoom && !this.stopped) {
			busy = (await this.hand(await intake.nextRetry(session, deliveries.busy))) || busy;
		}
		return busy || (await this.organize(session)) || (await intake.index(session));
	}

	private sweepIsDue(session: ImapSession): boolean {
		const { sweepEvery } = this.inbox.settings;
		const every = session.supports('IDLE') ? sweepEvery : Math.min(sweepEvery, LONGEST_QUIET);
		return now() >= Math.min(this.sweptAt + every, this.connectedAt + this.pace.connectionLife);
	}

	/** On the open connection while it answers, since providers limit logins. */
	private async sweep(): Promise<ImapSession> {
		const changed = await this.followCredential();
		if (changed || now() >= this.connectedAt + this.pace.connectionLife) {
			await this.session?.close();
		}
		const { sweepEvery } = this.inbox.settings;
		await this.session?.dropIfSilent(Math.min(Math.max(sweepEvery, PROBE.least), PROBE.most));
		const session = this.session?.usable ? this.session : await this.connect();
		await this.sweepFolder(session);
		return session;
	}

	private async sweepFolder(session: ImapSession): Promise<void> {
		this.hasNews = false;
		this.mayOrganize = true;
		await this.intake.followPeople(session);
		await this.intake.look(session);
		await this.intake.noteSweep();
		this.sweptAt = now();
	}

	private async connect(): Promise<ImapSession> {
		// A server that closes every connection at once is not hammered.
		await this.pause(this.connectedAt + this.pace.backoff - now());
		this.connectedAt = now();
		const options = { signal: this.stopping.signal, silence: this.pace.silence };
		const session = await ImapSession.open(this.inbox.account.imap, options);
		this.session = session;
		session.onNews(() => {
			this.hasNews = true;
			this.wake();
		});
		return session;
	}

	/** n8n restarts no trigger when its credential gets a new password, account or set of grants. */
	private async followCredential(): Promise<boolean> {
		const { id, account } = this.inbox;
		const inbox = await this.current?.();
		if (!inbox || inbox.account.connectionKey === account.connectionKey) return false;
		assertMayReceive(inbox);
		this.inbox = inbox;
		this.intake = new Intake(inbox, this.outlet);
		if (inbox.id !== id) this.deliveries = this.newDeliveries();
		return true;
	}

	private newDeliveries(): Deliveries {
		const onEnd = (): void => {
			this.mayOrganize = true;
			this.wake();
		};
		const onFailure = (error: unknown): void => void this.report('inboxTrigger.receive', error);
		return new Deliveries(this.inbox, this.outlet, onEnd, onFailure);
	}

	private async hand(batch: Batch | null): Promise<boolean> {
		if (batch?.arrivals.length || batch?.replyOf) {
			if (this.stopped) await giveBack(this.inbox, batch);
			else void this.deliveries.deliver(batch);
		}
		return batch !== null;
	}

	/** A folder that cannot be organized must not stop mail from arriving. */
	private async organize(session: ImapSession): Promise<boolean> {
		if (!this.mayOrganize || !this.inbox.settings.organize) return false;
		this.mayOrganize = false;
		try {
			const worked = await this.intake.organize(session);
			// Opening the folder anew can swallow the news of a message.
			if (worked) this.mayOrganize = this.hasNews = true;
			return worked;
		} catch (error) {
			if (!session.usable) throw error;
			this.hasNews = true;
			await this.report('inboxTrigger.organize', error);
			return true;
		}
	}

	private async rest(): Promise<void> {
		const { intake, deliveries, session } = this;
		const more = intake.hasWaiting ? deliveries.hasRoom : this.hasNews;
		if (this.stopped || more) return;
		if (!intake.hasWaiting) session?.idle();
		await new Promise<void>((resolve) => {
			const timer = setTimeout(resolve, this.pace.dueCheck);
			this.wake = (): void => {
				clearTimeout(timer);
				resolve();
			};
		});
	}

	private async recover(error: unknown): Promise<void> {
		// The connection is not to blame for the store, and a new one would cost a login.
		if (!(error instanceof StoreProblem)) this.session?.drop();
		this.sweptAt = -Infinity;
		const trouble = (this.trouble ??= { since: now(), count: 0 });
		const askedWait = error instanceof Outage ? error.wait : 0;
		const lasting = now() + askedWait - trouble.since >= this.pace.lasting;
		// A refused login or a bad certificate will not pass by itself.
		const needsOwner =
			error instanceof Problem && !(error instanceof Outage || error instanceof Refusal);
		if (lasting || (needsOwner && trouble.count > 2)) {
			await this.report('inboxTrigger.receive', error);
		}
		const refused = error instanceof Problem && error.code === 'loginRefused';
		const longest = refused ? REFUSED_LOGIN_WAIT : this.longestPause;
		const backoff = Math.min(longest, this.pace.backoff * 2 ** trouble.count++);
		await this.holdOff(Math.max(askedWait, backoff));
	}

	private get longestPause(): number {
		return Math.min(MINUTE, this.inbox.settings.sweepEvery);
	}

	/** A long wait ends when the credential changes, which may be the cure. */
	private async holdOff(time: number): Promise<void> {
		const end = now() + time;
		while (!this.stopped && end - now() > this.longestPause) {
			await this.pause(this.longestPause);
			if (await this.followCredential().catch(() => false)) return;
		}
		await this.pause(end - now());
	}

	private async report(operation: string, error: unknown): Promise<void> {
		const problem = asProblem(error);
		if (!this.failures.admit(problem.code)) return;
		this.outlet.fail(problem);
		await auditFailure(this.inbox, operation, error);
	}

	private async pause(time: number): Promise<void> {
		if (time <= 0) return;
		await sleep(time, undefined, { signal: this.stopping.signal }).catch(() => undefined);
	}
}
