import { accountFrom } from '../../src/account/from-credential';
import { MINUTE } from '../../src/duration';
import { type Batch, type Inbox, inboxOf, type Outlet } from '../../src/flows/receive/inbox';
import { Intake } from '../../src/flows/receive/intake';
import { onMailbox } from '../../src/flows/run';
import { ImapSession } from '../../src/imap/session';
import type { Database, Sql } from '../../src/store/database';
import { storeUnavailable } from '../../src/store/problems';
import { Store } from '../../src/store/store';

export type Moment = 'before transaction' | 'before commit' | 'after commit';

export interface Surroundings {
	store: Store;
	clock(): number;
	credential: Record<string, unknown>;
	batchSize: number;
	/** Whether the store fails at this moment. The process may also be killed meanwhile. */
	storeFails(moment: Moment): Promise<boolean>;
}

const UNHEARD: Outlet = {
	deliver: () => Promise.reject(new Error('The schedule runs the executions.')),
	report: () => undefined,
	fail: () => undefined,
};

let started = 0;

/** An n8n process: an instance of a workflow's trigger, and a worker for any execution. */
export class Process {
	dead = false;
	/** What others are doing in the middle of its work. It waits for that, also if its line drops. */
	interlude?: Promise<void>;
	readonly inbox: Inbox;
	/** The messages whose executions it waits for. */
	readonly busy = new Set<string>();
	/** Resolves once it is dead and has stopped. */
	readonly halted: Promise<void>;
	private halt = (): void => {};
	private readonly intake: Intake;
	private session?: ImapSession;

	constructor(
		readonly workflow: string,
		private readonly surroundings: Surroundings,
		readonly startFrom: 'everything' | 'new' = 'everything',
	) {
		const { store, clock, credential, batchSize } = surroundings;
		const own = new Store(store.id, this.mortal(store.database), store.keys, clock);
		// Credentials that differ share no connection, and neither do processes.
		const account = accountFrom({ name: 'Shop', fields: { ...credential, process: ++started } });
		this.inbox = inboxOf(
			onMailbox({ store: own, actor: { workflow } }, account),
			account.identity,
			{
				folder: 'INBOX',
				startFrom: { kind: startFrom },
				batchSize,
				parallel: 4,
				sweepEvery: MINUTE,
				attachments: false,
				organize: { action: 'markRead', when: 'answered' },
				reading: {},
			},
		);
		this.intake = new Intake(this.inbox, UNHEARD);
		this.halted = new Promise((resolve) => (this.halt = resolve));
	}

	/** One round of the trigger, as `Receiver` makes it. True when it found work. */
	async receive(sweep: boolean, emit: (batch: Batch) => void): Promise<boolean> {
		const { intake } = this;
		try {
			let { session } = this;
			if (!session?.usable || sweep || intake.needsLook) {
				if (!session?.usable)
					session = this.session = await ImapSession.open(this.inbox.account.imap);
				if (sweep) await intake.followPeople(session);
				await intake.look(session);
				await intake.noteSweep();
			}
			await intake.sendReport();
			const page = await intake.nextPage(session);
			if (page?.arrivals.length) emit(page);
			const again = await intake.nextRetry(session, this.busy);
			if (again?.arrivals.length || again?.replyOf) emit(again);
			return Boolean(page || again || intake.needsLook || (await intake.organize(session)));
		} catch (error) {
			this.hangUp();
			throw error;
		}
	}

	/** As a deactivation, which waits for none of its executions. */
	async stop(): Promise<void> {
		await this.intake.noteStop();
		this.dead = true;
		this.hangUp();
	}

	hangUp(): void {
		this.session?.drop();
	}

	/** A dead process stops at its next use of the store, and none of its error handling runs. */
	private async stopIfDead(): Promise<void> {
		await this.interlude;
		if (!this.dead) return;
		this.halt();
		await new Promise(() => undefined);
	}

	private mortal(database: Database): Database {
		const pass = async (moment: Moment): Promise<void> => {
			const fails = await this.surroundings.storeFails(moment);
			if (fails || this.dead) throw storeUnavailable(database.location, `failed ${moment}`);
		};
		const transaction = async <T>(work: (sql: Sql) => Promise<T>): Promise<T> => {
			try {
				await this.interlude;
				await pass('before transaction');
				const result = await database.transaction(async (sql) => {
					const done = await work(sql);
					await pass('before commit');
					return done;
				});
				await pass('after commit');
				return result;
			} finally {
				await this.stopIfDead();
			}
		};
		return {
			dialect: database.dialect,
			location: database.location,
			transaction,
			run: (statement, values) => transaction((sql) => sql.run(statement, values)),
			all: (statement, values) => this.stopIfDead().then(() => database.all(statement, values)),
			wipeDeleted: () => database.wipeDeleted(),
			close: async () => undefined,
		};
	}
}
