import { setTimeout as sleep } from 'node:timers/promises';
import { Outage } from '../../account/connection-problem';
import { MINUTE, SECOND } from '../../duration';
import { openFolder } from '../../imap/folders';
import { ImapSession, Refusal } from '../../imap/session';
import { Problem } from '../../problem';
import { findWatermark } from '../../store/watermarks';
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
	silence?: number;
}

export const PACE: Pace = { dueCheck: SECOND, backoff: SECOND / 2, lasting: MINUTE };

/** Keeps an inbox flowing until it is stopped. IDLE only rings the bell; sweeps are what is relied on. */
export class Receiver {
	private intake: Intake;
	private deliveries: Deliveries;
	private readonly stopping = new AbortController();
	private session?: ImapSession;
	private loop?: Promise<void>;
	private connectedAt = 0;
	private rung = false;
	private untidy = true;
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
		const { store, id, settings } = this.inbox;
		try {
			const session = await this.connect();
			// Otherwise a missing folder would show only when the first message is done.
			if (settings.organize?.action === 'move') await openFolder(session, settings.organize.folder);
			await this.intake.look(session);
			await this.intake.noteSweep();
		} catch (error) {
			this.session?.drop();
			if (!(error instanceof Outage) || !(await findWatermark(store.sql, id))) throw error;
		}
		this.loop = this.run();
	}

	async stop(): Promise<void> {
		this.stopping.abort();
		this.wake();
		// The loop may be waiting for a store that does not answer; it delivers nothing more either way.
		await Promise.race([this.loop, sleep(2 * SECOND, undefined, { ref: false })]);
	}

	private get stopped(): boolean {
		return this.stopping.signal.aborted;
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
		if (!session?.usable || Date.now() >= this.connectedAt + this.inbox.settings.sweepEvery) {
			session = await this.sweep();
		} else if (this.intake.needsLook || (this.rung && !this.intake.hasWaiting)) {
			this.rung = false;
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
		return busy || (await this.tidy(session)) || (await intake.index(session));
	}

	/** A fresh connection, since an old one can fall silent without closing. */
	private async sweep(): Promise<ImapSession> {
		await this.session?.close();
		// A server that closes every connection at once is not hammered.
		await this.pause(this.connectedAt + this.pace.backoff - Date.now());
		await this.followCredential();
		const session = await this.connect();
		await this.intake.look(session);
		await this.intake.noteSweep();
		return session;
	}

	private async connect(): Promise<ImapSession> {
		this.connectedAt = Date.now();
		const options = { signal: this.stopping.signal, silence: this.pace.silence };
		const session = await ImapSession.open(this.inbox.account.imap, options);
		this.session = session;
		session.onNews(() => {
			this.rung = true;
			this.wake();
		});
		this.rung = false;
		this.untidy = true;
		return session;
	}

	/** n8n restarts no trigger when its credential gets a new password, account or set of grants. */
	private async followCredential(): Promise<void> {
		const { id, account } = this.inbox;
		const inbox = await this.current?.();
		if (!inbox || inbox.account.connectionKey === account.connectionKey) return;
		assertMayReceive(inbox);
		this.inbox = inbox;
		this.intake = new Intake(inbox, this.outlet);
		if (inbox.id !== id) this.deliveries = this.newDeliveries();
	}

	private newDeliveries(): Deliveries {
		const onEnd = (): void => {
			this.untidy = true;
			this.wake();
		};
		const onFailure = (error: unknown): void => void this.report('inboxTrigger.receive', error);
		return new Deliveries(this.inbox, this.outlet, onEnd, onFailure);
	}

	private async hand(batch: Batch | null): Promise<boolean> {
		if (batch?.arrivals.length) {
			if (this.stopped) await giveBack(this.inbox, batch);
			else void this.deliveries.deliver(batch);
		}
		return batch !== null;
	}

	/** A folder that cannot be organized must not stop mail from arriving. */
	private async tidy(session: ImapSession): Promise<boolean> {
		if (!this.untidy || !this.inbox.settings.organize) return false;
		this.untidy = false;
		try {
			const worked = await this.intake.organize(session);
			// Opening the folder anew can swallow the news of a message.
			if (worked) this.untidy = this.rung = true;
			return worked;
		} catch (error) {
			if (!session.usable) throw error;
			this.rung = true;
			await this.report('inboxTrigger.organize', error);
			return true;
		}
	}

	private async rest(): Promise<void> {
		const { intake, deliveries, session } = this;
		const more = intake.hasWaiting ? deliveries.hasRoom : this.rung;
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
		this.session?.drop();
		const trouble = (this.trouble ??= { since: Date.now(), count: 0 });
		const lasting = Date.now() - trouble.since >= this.pace.lasting;
		// A refused login or a bad certificate will not pass by itself.
		const needsOwner =
			error instanceof Problem && !(error instanceof Outage || error instanceof Refusal);
		if (lasting || (needsOwner && trouble.count > 2)) {
			await this.report('inboxTrigger.receive', error);
		}
		const longest = Math.min(MINUTE, this.inbox.settings.sweepEvery);
		await this.pause(Math.min(longest, this.pace.backoff * 2 ** trouble.count++));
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
