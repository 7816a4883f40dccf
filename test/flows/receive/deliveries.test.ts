import { DAY, HOUR, MINUTE } from '../../../src/duration';
import { Intake } from '../../../src/flows/receive/intake';
import { ImapSession } from '../../../src/imap/session';
import { Problem } from '../../../src/problem';
import { LEASE, RETRY_DELAYS } from '../../../src/ledger/lifecycle';
import { replayMessage } from '../../../src/ledger/corrections';
import { type MockImap, question, questions, sleep, startMockImap } from '../../../testkit';
import { ascending, EVERYTHING, numberOf, range, ReceiveHarness } from './receive-harness';

let imap: MockImap;
let harness: ReceiveHarness;
const states = async () => (await harness.rows()).map(({ state }) => state);
const batches = () => harness.batches.map((batch) => batch.map(({ mail }) => numberOf(mail)));

beforeEach(async () => {
	imap = await startMockImap();
	harness = await ReceiveHarness.on(imap);
});
afterEach(async () => {
	jest.restoreAllMocks();
	await harness.close();
	await imap.close();
});

/** Commits the waiting mail as running and hands none of it over, as a process that dies then. */
async function crashAfterCommit() {
	const inbox = harness.inboxWith(EVERYTHING);
	const session = await ImapSession.open(inbox.account.imap);
	const intake = new Intake(inbox, { deliver: jest.fn(), report: jest.fn(), fail: jest.fn() });
	await intake.look(session);
	await intake.nextPage(session);
	session.drop();
}

test('a failing batch comes again one by one, so one bad message holds back no other', async () => {
	await harness.account.deliverMany(questions(1, 3));
	harness.execute = (mails) => !mails.some((mail) => numberOf(mail) === 2);
	await harness.start(EVERYTHING);
	await harness.caughtUp();
	harness.skip(RETRY_DELAYS[0]);
	await harness.caughtUp();
	await harness.account.deliver(question(4));
	await harness.caughtUp();

	expect(batches()).toEqual([[1, 2, 3], [1], [2], [3], [4]]);
	expect(await states()).toEqual(['settled', 'pending', 'settled', 'settled']);
	expect(harness.mails[3]).toMatchObject({ id: harness.mails[0].id, attempt: 2 });
});

test('a message that keeps failing comes with backoff for hours, fails once, and can be replayed', async () => {
	await harness.account.deliver(question(1));
	harness.execute = () => false;
	await harness.start(EVERYTHING);
	for (const [index, delay] of RETRY_DELAYS.entries()) {
		await harness.caughtUp();
		harness.skip(delay / 2);
		if (delay > MINUTE) expect(await harness.caughtUp()).toHaveLength(index + 1);
		harness.skip(delay / 2);
	}
	await harness.until(() => harness.failures.length);
	harness.skip(DAY);

	expect(await harness.caughtUp()).toHaveLength(RETRY_DELAYS.length + 1);
	expect(RETRY_DELAYS.reduce((sum, delay) => sum + delay)).toBeGreaterThan(12 * HOUR);
	expect(await states()).toEqual(['failed']);
	expect(harness.failures.map(({ message }) => message)).toEqual([
		expect.stringMatching(/UID 1 in "INBOX".*after 10 attempts.*Replay/),
	]);

	harness.execute = () => true;
	const [row] = await harness.rows();
	await harness.store.transaction({}, (tx) => replayMessage(tx, row, null));
	await harness.caughtUp();
	expect(await states()).toEqual(['settled']);
});

test('a message that is deleted before it could come again is a failure, not a silence', async () => {
	await harness.account.deliver(question(1));
	harness.execute = () => false;
	await harness.start(EVERYTHING);
	await harness.whileOff(() => harness.account.expunge(1), EVERYTHING);
	harness.skip(MINUTE);

	await harness.until(() => harness.failures.length);
	expect(harness.failures[0].message).toMatch(/left the folder before it was handled/);
});

test('work that a crash cut off comes again within a minute of the restart', async () => {
	await harness.account.deliverMany(questions(1, 10));
	await crashAfterCommit();
	await harness.start(EVERYTHING);
	await harness.account.deliver(question(11));
	await harness.until(() => harness.batches.length);
	expect(harness.numbers).toEqual([11]);

	await harness.until(async () => (await states())[10] === 'settled');
	harness.skip(MINUTE / 2);
	expect(await harness.caughtUp()).toEqual([11, ...range(1, 10)]);
});

test('a slow execution keeps its messages, also across a deactivation', async () => {
	const intervals = jest.spyOn(globalThis, 'setInterval');
	await harness.account.deliver(question(1));
	const release = harness.hold();
	await harness.start(EVERYTHING);
	await harness.until(() => harness.batches.length);
	await harness.stop();

	const heartbeat = intervals.mock.calls.find(([, every]) => every === LEASE / 4)?.[0];
	harness.skip(HOUR);
	heartbeat?.();
	await harness.until(async () => (await harness.rows())[0].due_at! > harness.store.now);
	await harness.start(EVERYTHING);
	await harness.until(() => imap.idling);
	release();

	expect(await harness.caughtUp()).toEqual([1]);
});

test('an execution that never reports back counts as failed after the limit', async () => {
	await harness.account.deliver(question(1));
	harness.execute = ([{ attempt }]) => attempt > 1 || new Promise(() => {});
	await harness.start({ ...EVERYTHING, longestExecution: 30 });
	await harness.caughtUp();
	harness.skip(MINUTE);

	expect(await harness.caughtUp()).toEqual([1, 1]);
	expect(await states()).toEqual(['settled']);
});

test('a hand-off that n8n refuses is recorded once, and the mail comes again', async () => {
	await harness.account.deliverMany(questions(1, 2));
	harness.execute = () => Promise.reject(new Problem('handOffRefused', 'No.'));
	await harness.start({ ...EVERYTHING, batchSize: 1 });
	await harness.caughtUp();

	expect(await states()).toEqual(['pending', 'pending']);
	expect(harness.failures.map(({ code }) => code)).toEqual(['handOffRefused']);
});

test('no more executions run at once than allowed, and none exceeds the Batch Size', async () => {
	await harness.account.deliverMany(questions(1, 20));
	const running = { now: 0, most: 0 };
	harness.execute = async () => {
		running.most = Math.max(running.most, ++running.now);
		await harness.until(() => running.most > 1);
		await sleep(30);
		return running.now-- > 0;
	};
	await harness.start({ ...EVERYTHING, batchSize: 3, parallel: 2 });

	expect(await harness.caughtUp()).toEqual(range(1, 20));
	expect(batches().map(({ length }) => length)).toEqual([3, 3, 3, 3, 3, 3, 2]);
	expect(running.most).toBe(2);
});

test('nothing is handed over after deactivation, and the next activation brings the rest', async () => {
	await harness.account.deliverMany(questions(1, 6));
	const transaction = harness.store.transaction.bind(harness.store);
	let stopping: Promise<void> | undefined;
	await harness.start({ ...EVERYTHING, batchSize: 3 });
	// The stop falls between the commit of the first page and its hand-over.
	jest.spyOn(harness.store, 'transaction').mockImplementation((actor, work) => {
		stopping ??= harness.stop();
		return transaction(actor, work);
	});
	await harness.until(() => stopping !== undefined);
	await stopping;
	expect(harness.numbers).toEqual([]);

	await harness.start(EVERYTHING);
	expect(ascending(await harness.caughtUp())).toEqual(range(1, 6));
});

test('a commit that fails moves no watermark, and the mail arrives once the store is back', async () => {
	await harness.start();
	const transaction = harness.store.transaction.bind(harness.store);
	jest.spyOn(harness.store, 'transaction').mockImplementationOnce((actor, work) =>
		transaction(actor, async (tx) => {
			await work(tx);
			throw new Error('The disk is full.');
		}),
	);
	await harness.account.deliverMany(questions(1, 2));

	expect(await harness.caughtUp()).toEqual([1, 2]);
});

test('the store and its trail hold no address, subject or text', async () => {
	await harness.account.deliver(question(1));
	await harness.start(EVERYTHING);
	await harness.caughtUp();

	const tables = ['messages', 'watermarks', 'correspondents', 'audit'];
	const rows = await Promise.all(tables.map((it) => harness.store.sql.all(`SELECT * FROM ${it}`)));
	expect(rows[3]).toMatchObject(['started', 'mail', 'settled'].map((outcome) => ({ outcome })));
	expect(JSON.stringify(rows)).not.toMatch(/example\.|Question|Customer|When are/);
});
