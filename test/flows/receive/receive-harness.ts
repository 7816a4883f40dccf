import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { accountFrom } from '../../../src/account/from-credential';
import { MINUTE } from '../../../src/duration';
import { type Arrival, type Inbox, inboxOf } from '../../../src/flows/receive/inbox';
import type { InboxSettings, ReceivedMail, Report } from '../../../src/flows/receive/inbox';
import { PACE, type Pace, Receiver } from '../../../src/flows/receive/receiver';
import { onMailbox } from '../../../src/flows/run';
import type { Problem } from '../../../src/problem';
import type { Message } from '../../../src/ledger/messages';
import { openStore } from '../../../src/store/open';
import type { Store } from '../../../src/store/store';
import { findWatermark } from '../../../src/ledger/watermarks';
import { type ImapServer, type MailAccount, mailboxCredential, until } from '../../../testkit';

const SETTINGS: InboxSettings = {
	folder: 'INBOX',
	startFrom: { kind: 'new' },
	batchSize: 250,
	parallel: 4,
	sweepEvery: MINUTE,
	attachments: false,
	organize: null,
	reading: {},
};
const QUICK: Pace = { ...PACE, dueCheck: 10, backoff: 5 };
const PATIENCE = { timeoutMs: 25_000, everyMs: 5 };

export const EVERYTHING = { startFrom: { kind: 'everything' } } as const;

let users = 0;

/** The receive flow on a new account and an empty store, with a list standing for the workflow. */
export class ReceiveHarness {
	readonly account: MailAccount;
	/** A change applies from the next start or sweep. */
	readonly credential: Record<string, unknown>;
	readonly batches: Arrival[][] = [];
	readonly reports: Report[] = [];
	readonly failures: Problem[] = [];
	/** Stands for an execution: true when it succeeds. */
	execute: (mails: ReceivedMail[]) => boolean | Promise<boolean> = () => true;
	store!: Store;
	private inbox!: Inbox;
	private skipped = 0;
	private readonly receivers: Receiver[] = [];
	private readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-store-'));

	private constructor(imap: ImapServer) {
		const user = `help${++users}@example.org`;
		this.account = imap.account(user);
		this.credential = mailboxCredential({ imap }, { user });
	}

	static async on(imap: ImapServer) {
		const harness = new ReceiveHarness(imap);
		const clock = () => Date.now() + harness.skipped;
		harness.store = await openStore({ folder: harness.folder }, { clock });
		return harness;
	}

	get mails() {
		return this.batches.flat().map(({ mail }) => mail);
	}

	/** The number of each "Question n" that was handed over, in that order. */
	get numbers() {
		return this.mails.map(numberOf);
	}

	inboxWith(settings: Partial<InboxSettings> = {}, trigger = 'trigger') {
		const account = accountFrom({ name: 'Support', fields: { ...this.credential } });
		const run = { store: this.store, actor: { workflow: 'workflow', node: 'Inbox' } };
		return inboxOf(onMailbox(run, account), trigger, { ...SETTINGS, ...settings });
	}

	async start(settings: Partial<InboxSettings> = {}, pace: Partial<Pace> = {}, trigger?: string) {
		const outlet = {
			deliver: async (arrivals: Arrival[]) => {
				this.batches.push(arrivals);
				return this.execute(arrivals.map(({ mail }) => mail));
			},
			report: (report: Report) => void this.reports.push(report),
			fail: (problem: Problem) => void this.failures.push(problem),
		};
		const current = async () => (this.inbox = this.inboxWith(settings, trigger));
		const receiver = new Receiver(await current(), outlet, { ...QUICK, ...pace }, current);
		await receiver.start();
		this.receivers.push(receiver);
	}

	async stop() {
		await Promise.all(this.receivers.splice(0).map((receiver) => receiver.stop()));
	}

	/** Moves the store's clock, which times leases and retries. */
	skip(time: number) {
		this.skipped += time;
	}

	rows() {
		return this.store.sql.all<Message>('SELECT * FROM messages ORDER BY rowid');
	}

	until<T>(check: () => T | Promise<T>) {
		return until(check, PATIENCE);
	}

	/** Waits until the watermark has passed all mail and no message is due, and gives `numbers`. */
	async caughtUp() {
		await this.until(async () => {
			const { uidValidity, uidNext } = await this.account.status(this.inbox.settings.folder);
			const mark = await findWatermark(this.store.sql, this.inbox.id);
			if (mark?.uid_validity !== String(uidValidity) || mark.last_uid !== uidNext - 1) return false;
			if (mark.report || mark.indexed_uid < mark.start_uid) return false;
			const open = `SELECT id FROM messages WHERE state = 'running' OR due_at <= ? LIMIT 1`;
			return !(await this.store.sql.all(open, [this.store.now])).length;
		});
		return this.numbers;
	}

	/** Stops once it has caught up, forgets what came so far, and starts again after `change`. */
	async whileOff(change: () => unknown, settings?: Partial<InboxSettings>) {
		await this.caughtUp();
		await this.stop();
		this.batches.length = this.reports.length = 0;
		await change();
		await this.start(settings);
	}

	/** Keeps the executions that start from now on running, until the result is called. */
	hold() {
		const { promise, resolve } = Promise.withResolvers<boolean>();
		this.execute = () => promise;
		return () => {
			this.execute = () => true;
			resolve(true);
		};
	}

	async close() {
		await this.stop();
		await this.store.close();
		fs.rmSync(this.folder, { recursive: true, force: true });
	}
}

export const numberOf = ({ subject }: ReceivedMail) => Number(subject.replace('Question ', ''));

export const range = (first: number, last: number) =>
	Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const ascending = (numbers: number[]) => numbers.toSorted((one, other) => one - other);
