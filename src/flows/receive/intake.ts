import { setImmediate as yieldTurn } from 'node:timers/promises';
import { Outage } from '../../account/connection-problem';
import { fetchSources, type Source } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { searchUids, uidsAfter } from '../../imap/search';
import { type ImapSession, Refusal } from '../../imap/session';
import { receive, setAside } from '../../ledger/deliveries';
import { dueMessages } from '../../ledger/messages';
import { noteStop, noteSweep } from '../../ledger/triggers';
import { messagesAwaitingAnswer } from '../../ledger/waiting';
import { newId } from '../../store/cipher';
import { findWatermark, moveWatermark, type Watermark } from '../../ledger/watermarks';
import { removeOutdatedDrafts } from '../drafts/remove-drafts';
import { HandAnswers } from '../waiting/hand-answers';
import { raiseAlarms } from './alarms';
import { RecentFailures } from './failures';
import type { Batch, Inbox, Outlet, Report } from './inbox';
import { organize } from './organize';
import { read, type ReadMessage } from './reading';
import { contentsOf } from './record';
import { markRepeats } from './repeats';
import { checkForSurge, sortOutKnown } from './rescan';
import { fetchAgain, retry, retryReply, withheld } from './retry';
import { HEADER_PAGE, indexLeftBehind, isLeftBehind, windowReport } from './start-point';
import { takeOver } from './takeover';
import { holdPeoplesThreads } from './threads';
import { placeWatermark } from './watermark';

/** A message whose fetch has failed this often is set aside, so that the rest can arrive. */
const STRIKES = 2;
/** Milliseconds of reading after which n8n's other work gets a turn. */
const READING_SLICE = 10;
/** Recording more messages than this takes as long, so it too is done in turns. */
const LARGE_PAGE = 50;

/** A step that did work, but has nothing to deliver. */
const NOTHING: Batch = { delivery: '', attempt: 0, arrivals: [] };

/** Takes mail from one folder into the store, a step at a time. It has no timers of its own. */
export class Intake {
	/** Null when it has to be read again, because someone else moved it or another folder was opened. */
	private watermark: Watermark | null = null;
	private waiting: number[] = [];
	private unindexed: number[] | null = null;
	private window: Report | null = null;
	private swept = false;
	private suspect = { uid: 0, strikes: 0 };
	private readonly failures = new RecentFailures();
	private readonly handAnswers = new HandAnswers();

	constructor(
		private readonly inbox: Inbox,
		private readonly outlet: Outlet,
	) {}

	get needsLook(): boolean {
		return this.watermark === null;
	}

	get hasWaiting(): boolean {
		return this.waiting.length > 0;
	}

	/** Opens the folder, fits the watermark to it, and lists what lies beyond. */
	async look(session: ImapSession): Promise<void> {
		const { inbox } = this;
		this.watermark = null;
		this.waiting = [];
		this.unindexed = null;
		const known = await findWatermark(inbox.store.sql, inbox.id);
		const folder = await openFolder(session, inbox.settings.folder);
		const fitted = await placeWatermark(session, inbox, known, folder);
		const placed = fitted && (await takeOver(inbox, fitted));
		if (!placed) return;
		const waiting = folder.messages ? await uidsAfter(session, placed.last_uid) : [];
		this.window = windowReport(folder, placed.last_uid, waiting);
		this.watermark = await checkForSurge(session, inbox, placed, waiting);
		if (this.watermark) this.waiting = waiting;
	}

	/** Brings the waiting list and Drafts up to date. It opens other folders, so a `look` must follow. */
	async followPeople(session: ImapSession): Promise<void> {
		const { inbox } = this;
		try {
			await this.handAnswers.note(
				inbox,
				session,
				await messagesAwaitingAnswer(inbox.store.sql, inbox.mailbox),
			);
		} catch (error) {
			// Mail must arrive all the same.
			if (!(error instanceof Refusal)) throw error;
		}
		await removeOutdatedDrafts(inbox, session);
	}

	/** Notes that the trigger is alive, and whether it found mail waiting. */
	async noteSweep(): Promise<void> {
		const { store, actor, id, settings } = this.inbox;
		const caughtUp = !this.needsLook && !this.hasWaiting;
		await store.transaction(actor, (tx) => noteSweep(tx, id, settings.sweepEvery, caughtUp));
		this.swept = true;
	}

	/** Lets a successor take over at once. Without the store, the missed sweeps say the same. */
	async noteStop(): Promise<void> {
		const { store, actor, id } = this.inbox;
		await store.transaction(actor, (tx) => noteStop(tx, id)).catch(() => undefined);
	}

	/** A stored report is cleared only afterwards, so a crash repeats the report rather than losing it. */
	async sendReport(): Promise<void> {
		if (this.swept) await raiseAlarms(this.inbox, (report) => this.outlet.report(report));
		this.swept = false;
		if (this.window) this.outlet.report(this.window);
		this.window = null;
		const { watermark, inbox } = this;
		if (!watermark?.report) return;
		this.outlet.report(JSON.parse(watermark.report) as Report);
		this.watermark = await inbox.store.transaction(inbox.actor, ({ sql }) =>
			moveWatermark(sql, watermark, { report: null }),
		);
	}

	/** The next page of new mail, committed together with the watermark. It may turn out empty. */
	async nextPage(session: ImapSession): Promise<Batch | null> {
		const { watermark, suspect } = this;
		if (!watermark || !this.hasWaiting) return null;
		if (this.waiting[0] === suspect.uid && suspect.strikes >= STRIKES) {
			return await this.commit(watermark, 1, [], [suspect.uid]);
		}

		const uids = this.waiting.slice(0, this.inbox.settings.batchSize);
		// A suspect is fetched alone, after those before it.
		const position = uids.indexOf(suspect.uid);
		if (position >= 0) uids.length = Math.max(position, 1);

		const sources = await this.fetch(session, uids);
		const absent = uids.filter((_, index) => sources[index] === null);
		const unread = absent.length ? await searchUids(session, { uid: absent.join(',') }) : [];
		const readings = await this.readAll(watermark, sources);
		const leftFolder = await holdPeoplesThreads(session, this.inbox, readings);
		return await this.commit(watermark, sources.length, readings, unread).finally(() => {
			if (leftFolder) this.watermark = null;
		});
	}

	/** One message that is due again, if any. `busy` are those whose execution is still running. */
	async nextRetry(session: ImapSession, busy: ReadonlySet<string>): Promise<Batch | null> {
		const { watermark, inbox } = this;
		// A rescan must first find out where the message is now.
		if (!watermark || this.waiting[0] <= watermark.rescan_uid) return null;
		const due = await dueMessages(inbox.store, inbox.id, busy.size + 1);
		const message = due.find(({ id }) => !busy.has(id));
		if (!message) return null;
		const reply = await retryReply(inbox, message);
		if (reply) return reply;
		if (message.uid_validity !== null && message.uid_validity !== watermark.uid_validity) {
			this.watermark = null;
			return null;
		}
		const problem = withheld(inbox, message);
		if (problem && this.failures.admit(problem.code)) this.outlet.fail(problem);
		const reading = await fetchAgain(session, inbox, this.outlet, message);
		if (!reading) return NOTHING;
		if (!message.fingerprint && (await holdPeoplesThreads(session, inbox, [reading])))
			this.watermark = null;
		return (await retry(inbox, watermark, message, reading)) ?? NOTHING;
	}

	async organize(session: ImapSession): Promise<boolean> {
		return !!this.watermark && (await organize(session, this.inbox, this.watermark));
	}

	/** One page of noting what was left behind. False when that is done. */
	async index(session: ImapSession): Promise<boolean> {
		const { watermark } = this;
		if (!watermark || watermark.indexed_uid >= watermark.start_uid) return false;
		this.unindexed ??= await uidsAfter(session, watermark.indexed_uid);
		const uids = this.unindexed.splice(0, HEADER_PAGE).filter((uid) => uid <= watermark.start_uid);
		this.watermark = await indexLeftBehind(session, this.inbox, watermark, uids);
		return true;
	}

	private async fetch(session: ImapSession, uids: number[]): Promise<(Source | null)[]> {
		let uid = uids[0];
		try {
			return await fetchSources(session, uids, (reached) => (uid = reached));
		} catch (error) {
			// A throttle is not the message's fault.
			if (error instanceof Outage && error.wait) throw error;
			this.suspect = { uid, strikes: this.suspect.uid === uid ? this.suspect.strikes + 1 : 1 };
			throw error;
		}
	}

	private async readAll(watermark: Watermark, sources: (Source | null)[]): Promise<ReadMessage[]> {
		const readings: ReadMessage[] = [];
		let sliceStart = performance.now();
		for (const source of sources) {
			if (!source || isLeftBehind(watermark, source)) continue;
			readings.push(await read(this.inbox, watermark.uid_validity, source));
			if (performance.now() - sliceStart > READING_SLICE) {
				await yieldTurn();
				sliceStart = performance.now();
			}
		}
		return readings;
	}

	/** Moves the watermark past the first `covered` waiting messages, with their rows or not at all. */
	private async commit(
		watermark: Watermark,
		covered: number,
		readings: ReadMessage[],
		unread: number[],
	): Promise<Batch> {
		const { inbox } = this;
		const last_uid = this.waiting[covered - 1];
		const delivery = newId();
		const breathe = (): unknown => readings.length > LARGE_PAGE && yieldTurn();
		await breathe();
		const { moved, arrivals } = await inbox.store.transaction(inbox.actor, async (tx) => {
			const moved = await moveWatermark(tx.sql, watermark, { last_uid });
			if (!moved) return { moved, arrivals: [] };
			const arrivals = await sortOutKnown(tx, watermark, readings);
			await markRepeats(tx, watermark, arrivals);
			for (const uid of unread)
				await setAside(tx, watermark, uid, inbox.settings.organize?.when ?? null);
			const entries = arrivals.map((reading) => ({ id: newId(), attempt: 1, reading }));
			const received = await contentsOf(tx, inbox, entries);
			await breathe();
			await receive(tx, watermark, received, delivery);
			await breathe();
			return { moved, arrivals };
		});
		this.watermark = moved;
		this.waiting = moved ? this.waiting.slice(covered) : [];
		return { delivery, attempt: 1, arrivals };
	}
}
