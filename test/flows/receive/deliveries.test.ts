import { DAY, HOUR, MINUTE } from '../../../src/duration';
import { Intake } from '../../../src/flows/receive/intake';
import { ImapSession } from '../../../src/imap/session';
import { Problem } from '../../../src/problem';
import { LEASE, RETRY_DELAYS } from '../../../src/ledger/lifecycle';
import { replayMessage } from '../../../src/ledger/repairs';
import { type MockImap, question, questions, sleep, startMockImap } from '../../support';
import { ascending, EVERYTHING, numberOf, range, Watcher } from './watcher';

let imap: MockImap;
let watcher: Watcher;
const states = async () => (await watcher.rows()).map(({ state }) => state);
const batches = () => watcher.batches.map((batch) => batch.map(({ mail }) => numberOf(mail)));

beforeEach(async () => {
	imap = await startMockImap();
	watcher = await Watcher.on(imap);
});
afterEach(async () => {
	jest.restoreAllMocks();
	await watcher.close();
	await imap.close();
});

/** Commits the waiting mail as running and hands none of it over, as a process that dies then. */
async function crashAfterCommit() {
	const inbox = watcher.inboxWith(EVERYTHING);
	const session = await ImapSession.open(inbox.account.imap);
	const intake = new Intake(inbox, { deliver: jest.fn(), report: jest.fn(), fail: jest.fn() });
	await intake.look(session);
	await intake.nextPage(session);
	session.drop();
}

test('a failing batch comes again one by one, so one bad message holds back no other', async () => {
	await watcher.account.deliverMany(questions(1, 3));
	watcher.execute = (mails) => !mails.some((mail) => numberOf(mail) === 2);
	await watcher.start(EVERYTHING);
	await watcher.caughtUp();
	watcher.skip(RETRY_DELAYS[0]);
	await watcher.caughtUp();
	await watcher.account.deliver(question(4));
	await watcher.caughtUp();

	expect(batches()).toEqual([[1, 2, 3], [1], [2], [3], [4]]);
	expect(await states()).toEqual(['settled', 'pending', 'settled', 'settled']);
	expect(watcher.mails[3]).toMatchObject({ id: watcher.mails[0].id, attempt: 2 });
});

test('a message that keeps failing comes with backoff for hours, fails once, and can be replayed', async () => {
	await watcher.account.deliver(question(1));
	watcher.execute = () => false;
	await watcher.start(EVERYTHING);
	for (const [index, delay] of RETRY_DELAYS.entries()) {
		await watcher.caughtUp();
		watcher.skip(delay / 2);
		if (delay > MINUTE) expect(await watcher.caughtUp()).toHaveLength(index + 1);
		watcher.skip(delay / 2);
	}
	await watcher.until(() => watcher.failures.length);
	watcher.skip(DAY);

	expect(await watcher.caughtUp()).toHaveLength(RETRY_DELAYS.length + 1);
	expect(RETRY_DELAYS.reduce((sum, delay) => sum + delay)).toBeGreaterThan(12 * HOUR);
	expect(await states()).toEqual(['failed']);
	expect(watcher.failures.map(({ message }) => message)).toEqual([
		expect.stringMatching(/UID 1 in "INBOX".*after 10 attempts.*Replay/),
	]);

	watcher.execute = () => true;
	const [row] = await watcher.rows();
	await watcher.store.transaction({}, (tx) => replayMessage(tx, row, null));
	await watcher.caughtUp();
	expect(await states()).toEqual(['settled']);
});

test('a message that is deleted before it could come again is a failure, not a silence', async () => {
	await watcher.account.deliver(question(1));
	watcher.execute = () => false;
	await watcher.start(EVERYTHING);
	await watcher.whileOff(() => watcher.account.expunge(1), EVERYTHING);
	watcher.skip(MINUTE);

	await watcher.until(() => watcher.failures.length);
	expect(watcher.failures[0].message).toMatch(/left the folder before it was handled/);
});

test('work that a crash cut off comes again within a minute of the restart', async () => {
	await watcher.account.deliverMany(questions(1, 10));
	await crashAfterCommit();
	await watcher.start(EVERYTHING);
	await watcher.account.deliver(question(11));
	await watcher.until(() => watcher.batches.length);
	expect(watcher.numbers).toEqual([11]);

	await watcher.until(async () => (await states())[10] === 'settled');
	watcher.skip(MINUTE / 2);
	expect(await watcher.caughtUp()).toEqual([11, ...range(1, 10)]);
});

test('a slow execution keeps its messages, also across a deactivation', async () => {
	const intervals = jest.spyOn(globalThis, 'setInterval');
	await watcher.account.deliver(question(1));
	const release = watcher.hold();
	await watcher.start(EVERYTHING);
	await watcher.until(() => watcher.batches.length);
	await watcher.stop();

	const heartbeat = intervals.mock.calls.find(([, every]) => every === LEASE / 4)?.[0];
	watcher.skip(HOUR);
	heartbeat?.();
	await watcher.until(async () => (await watcher.rows())[0].due_at! > watcher.store.now);
	await watcher.start(EVERYTHING);
	await watcher.until(() => imap.idling);
	release();

	expect(await watcher.caughtUp()).toEqual([1]);
});

test('an execution that never reports back counts as failed after the limit', async () => {
	await watcher.account.deliver(question(1));
	watcher.execute = ([{ attempt }]) => attempt > 1 || new Promise(() => {});
	await watcher.start({ ...EVERYTHING, longestExecution: 30 });
	await watcher.caughtUp();
	watcher.skip(MINUTE);

	expect(await watcher.caughtUp()).toEqual([1, 1]);
	expect(await states()).toEqual(['settled']);
});

test('a hand-off that n8n refuses is recorded once, and the mail comes again', async () => {
	await watcher.account.deliverMany(questions(1, 2));
	watcher.execute = () => Promise.reject(new Problem('handOffRefused', 'No.'));
	await watcher.start({ ...EVERYTHING, batchSize: 1 });
	await watcher.caughtUp();

	expect(await states()).toEqual(['pending', 'pending']);
	expect(watcher.failures.map(({ code }) => code)).toEqual(['handOffRefused']);
});

test('no more executions run at once than allowed, and none exceeds the Batch Size', async () => {
	await watcher.account.deliverMany(questions(1, 20));
	const running = { now: 0, most: 0 };
	watcher.execute = async () => {
		running.most = Math.max(running.most, ++running.now);
		await watcher.until(() => running.most > 1);
		await sleep(30);
		return running.now-- > 0;
	};
	await watcher.start({ ...EVERYTHING, batchSize: 3, parallel: 2 });

	expect(await watcher.caughtUp()).toEqual(range(1, 20));
	expect(batches().map(({ length }) => length)).toEqual([3, 3, 3, 3, 3, 3, 2]);
	expect(running.most).toBe(2);
});

test('nothing is handed over after deactivation, and the next activation brings the rest', async () => {
	await watcher.account.deliverMany(questions(1, 6));
	const transaction = watcher.store.transaction.bind(watcher.store);
	let stopping: Promise<void> | undefined;
	await watcher.start({ ...EVERYTHING, batchSize: 3 });
	// The stop falls between the commit of the first page and its hand-over.
	jest.spyOn(watcher.store, 'transaction').mockImplementation((actor, work) => {
		stopping ??= watcher.stop();
		return transaction(actor, work);
	});
	await watcher.until(() => stopping !== undefined);
	await stopping;
	expect(watcher.numbers).toEqual([]);

	await watcher.start(EVERYTHING);
	expect(ascending(await watcher.caughtUp())).toEqual(range(1, 6));
});

test('a commit that fails moves no watermark, and the mail arrives once the store is back', async () => {
	await watcher.start();
	const transaction = watcher.store.transaction.bind(watcher.store);
	jest.spyOn(watcher.store, 'transaction').mockImplementationOnce((actor, work) =>
		transaction(actor, async (tx) => {
			await work(tx);
			throw new Error('The disk is full.');
		}),
	);
	await watcher.account.deliverMany(questions(1, 2));

	expect(await watcher.caughtUp()).toEqual([1, 2]);
});

test('the store and its trail hold no address, subject or text', async () => {
	await watcher.account.deliver(question(1));
	await watcher.start(EVERYTHING);
	await watcher.caughtUp();

	const tables = ['messages', 'watermarks', 'correspondents', 'audit'];
	const rows = await Promise.all(tables.map((it) => watcher.store.sql.all(`SELECT * FROM ${it}`)));
	expect(rows[3]).toMatchObject(['started', 'mail', 'settled'].map((outcome) => ({ outcome })));
	expect(JSON.stringify(rows)).not.toMatch(/example\.|Question|Customer|When are/);
});
