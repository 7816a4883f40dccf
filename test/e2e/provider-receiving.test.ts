import { accountFrom } from '../../src/account/from-credential';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/duration';
import { appendMessage, moveMessages } from '../../src/imap/change';
import { openFolder } from '../../src/imap/folders';
import { searchUids } from '../../src/imap/search';
import { ImapSession } from '../../src/imap/session';
import { storeFull } from '../../src/store/problems';
import { EVERYTHING, range, ReceiveHarness } from '../flows/receive/receive-harness';
import { type MockImap, question, questions, sleep, startMockImap } from '../../testkit';
import type { MockImapOptions } from '../../testkit/imap/server';
import { monotonicClock } from '../account/providers/clock';
import { GMAIL, MICROSOFT, NETEASE, YAHOO } from '../account/providers/profiles';

let imap: MockImap;
let harness: ReceiveHarness;
let skip: (time: number) => void;
const sessions: ImapSession[] = [];

async function serve(options: MockImapOptions = {}) {
	imap = await startMockImap(options);
	harness = await ReceiveHarness.on(imap);
	skip = monotonicClock();
}
afterEach(async () => {
	jest.restoreAllMocks();
	for (const session of sessions.splice(0)) session.drop();
	await harness.close();
	await imap.close();
});

const sent = (name: string) => imap.commands.filter((command) => command.name === name);
const reasons = () => harness.reports.map(({ reason }) => reason);

async function logIn() {
	const session = await ImapSession.open(
		accountFrom({ name: 'S', fields: harness.credential }).imap,
	);
	sessions.push(session);
	return session;
}

/** Lets `time` pass, and waits until the sweep that is then due has ended. */
async function sweepAfter(time: number) {
	await harness.until(() => imap.idling);
	const before = sent('EXAMINE').length;
	skip(time);
	await harness.until(() => sent('EXAMINE').length > before && imap.idling);
}

describe('logins', () => {
	test('an idle trigger sweeps every minute, and logs in 5 times in its first hour', async () => {
		await serve(YAHOO.imap);
		await harness.start();
		for (let minute = 1; minute <= 60; minute++) await sweepAfter(MINUTE);

		expect([sent('EXAMINE').length, imap.logins.length]).toEqual([61, 5]);
		expect(harness.failures).toEqual([]);
	});

	test('a frozen view is left after 15 minutes', async () => {
		await serve(MICROSOFT.imap);
		await harness.start();
		imap.freezeViews();
		await harness.account.deliver(question(1));

		await sweepAfter(13 * MINUTE);
		expect(harness.numbers).toEqual([]);
		skip(2 * MINUTE);
		expect(await harness.caughtUp()).toEqual([1]);
	});

	test('a store that is away costs no login', async () => {
		await serve();
		await harness.start({ sweepEvery: 20 }, { lasting: 0 });
		const failing = jest.spyOn(harness.store, 'transaction').mockRejectedValue(storeFull('here'));
		await harness.until(() => failing.mock.calls.length > 5);
		failing.mockRestore();
		await harness.account.deliver(question(1));

		expect([await harness.caughtUp(), imap.accepted]).toEqual([[1], 1]);
	});
});

describe.each([
	['Yahoo', YAHOO.imap, YAHOO.imap.loginsPerHour, /Rate limit hit/],
	['Gmail', GMAIL.imap, GMAIL.imap.maxConnections, /Too many simultaneous connections/],
	['Microsoft', MICROSOFT.imap, MICROSOFT.imap.maxConnections, /authenticated but not connected/],
])("%s's limit", (_, options, { count }, words) => {
	const useUp = () => Promise.all(range(1, count).map(logIn));
	beforeEach(() => serve(options));

	test('is an outage in its own words, which stops logins for growing minutes', async () => {
		await useUp();
		const waits: number[] = [];
		for (let round = 0; round < 5; round++) {
			const outage = await logIn().catch((error) => error);
			expect(outage).toMatchObject({ code: 'throttled', message: expect.stringMatching(words) });
			expect(outage.message).not.toMatch(/password/);
			await expect(logIn()).rejects.toThrow(words);
			waits.push(Math.round(outage.wait / MINUTE));
			skip(outage.wait);
		}

		expect(waits).toEqual([2, 4, 8, 15, 15]);
		expect(imap.accepted).toBe(count + 5);
	});

	test('is reported at once and waited out by a trigger', async () => {
		await harness.start();
		await harness.stop();
		await harness.until(() => imap.connections === 0);
		imap.logins.length = 0;
		await useUp();
		const before = imap.accepted;
		await harness.start({ sweepEvery: 20 });
		await harness.account.deliver(question(1));
		await harness.until(() => harness.failures.length);
		await sleep(100);
		expect(imap.accepted).toBe(before + 1);

		for (const session of sessions) await session.close();
		skip(HOUR);
		expect(await harness.caughtUp()).toEqual([1]);
		expect(harness.failures.map(({ message }) => message)).toEqual([expect.stringMatching(words)]);
	});
});

test.each(['FETCH', 'SEARCH', 'EXAMINE', 'LOGIN'])(
	"Microsoft's suggested wait at %s is kept, and costs no message an attempt",
	async (command) => {
		await serve(MICROSOFT.imap);
		await harness.start({ sweepEvery: 20 });
		await harness.stop();
		await harness.account.deliver(question(1));
		const bad = 'Request is throttled. Suggested Backoff Time: 299961 milliseconds';
		imap.fault(command, { bad, times: 2 });
		await harness.start({ sweepEvery: 20 });
		const { message } = await harness.until(() => harness.failures[0]);
		const before = imap.accepted;

		skip(290 * SECOND);
		await sleep(100);
		expect(imap.accepted).toBe(before);
		skip(10 * SECOND);
		await harness.until(() => imap.accepted > before && imap.connections === 0);
		await sleep(50);
		skip(300 * SECOND);

		expect(await harness.caughtUp()).toEqual([1]);
		expect(harness.mails[0].attempt).toBe(1);
		expect(message).toMatch(/Request is throttled.*No login is tried for 5 min/);
	},
);

test('a wait that is suggested in answer to IDLE is kept too', async () => {
	await serve(MICROSOFT.imap);
	imap.fault('IDLE', { bad: 'Request is throttled. Suggested Backoff Time: 90000 milliseconds' });
	await harness.start();

	expect(await harness.until(() => harness.failures[0])).toMatchObject({ code: 'throttled' });
	expect(imap.accepted).toBe(1);
});

test('a limit that is announced in place of the greeting is an outage too', async () => {
	await serve(GMAIL.imap);
	imap.fault('GREETING', { refuse: 'Too many connections from your address' });

	await expect(logIn()).rejects.toMatchObject({ code: 'throttled' });
});

describe('with no UIDNEXT', () => {
	beforeEach(() => serve(NETEASE.imap));

	test.each([[[3]], [[1, 2, 3]]])('removing the messages %j is no reset', async (uids) => {
		await harness.start();
		await harness.account.deliverMany(questions(1, 3));
		await harness.whileOff(() => Promise.all(uids.map((uid) => harness.account.expunge(uid))));
		await harness.account.deliver(question(4, { date: new Date(Date.now() - 9 * DAY) }));

		expect(await harness.caughtUp()).toEqual([4]);
		expect([reasons(), harness.mails[0].migrated]).toEqual([[], false]);
	});
});

describe('a server that cuts commands short', () => {
	test('all of 1,200 waiting messages arrive, in order', async () => {
		await serve(YAHOO.imap);
		await harness.account.deliverMany(questions(1, 1200));
		await harness.start(EVERYTHING);

		expect(await harness.caughtUp()).toEqual(range(1, 1200));
		expect(reasons()).toEqual([]);
	});

	test.each([true, false])('a search finds the oldest mail (limit announced: %s)', async (told) => {
		await serve({ messageLimit: 7 });
		if (!told) imap.capabilities.delete('MESSAGELIMIT=7');
		await harness.account.deliverMany(questions(1, 60));
		const session = await logIn();
		await openFolder(session, 'INBOX');
		imap.fault('SEARCH', { skip: 4, before: () => harness.account.expunge(2) });

		expect(await searchUids(session, { subject: 'Question 1' })).toEqual([1, ...range(10, 19)]);
		expect(await searchUids(session, { uid: '5:*' })).toEqual(range(5, 60));
	});

	test('every message is moved', async () => {
		await serve({ messageLimit: 7 });
		await harness.account.createFolder('Done');
		await harness.account.deliverMany(questions(1, 30));
		const session = await logIn();
		await openFolder(session, 'INBOX', 'write');
		await moveMessages(session, range(1, 30), 'Done');

		expect(await harness.account.messages('Done')).toHaveLength(30);
	});

	test.each([
		[25, ['folderWindow']],
		[20, []],
	])('of %i waiting messages 20 are shown, with the reports %j', async (count, expected) => {
		await serve({ messageLimit: 20, window: 20 });
		await harness.start();
		await harness.whileOff(() => harness.account.deliverMany(questions(1, count)));

		expect(await harness.caughtUp()).toEqual(range(count - 19, count));
		expect(reasons()).toEqual(expected);
	});

	test("Yahoo's 10,000 are taken for a window, and another server's are not", async () => {
		await serve({ ...YAHOO.imap });
		await harness.account.deliverMany(Array(10_050).fill(question(1)));
		const look = async () => await openFolder(await logIn(), 'INBOX');

		expect(await look()).toMatchObject({ messages: 10_000, windowed: true });
		imap.capabilities.delete('MESSAGELIMIT=1000');
		expect(await look()).toMatchObject({ messages: 10_000, windowed: false });
	});
});

test('a filed message has a place only where the server names it', async () => {
	await serve();
	const file = async () => await appendMessage(await logIn(), 'Drafts', question(1), []);
	const uidValidity = String((await harness.account.status('Drafts')).uidValidity);

	expect(await file()).toEqual({ folder: 'Drafts', uidValidity, uid: 1 });
	imap.capabilities.delete('UIDPLUS');
	expect(await file()).toBeNull();
});

describe('activation', () => {
	const date = Date.now() - 30 * DAY;
	const startFrom = { kind: 'date', date } as const;
	beforeEach(async () => {
		await serve();
		const at = (offset: number) => ({ date: new Date(date + offset) });
		await harness.account.deliverMany(Array(2000).fill(question(9)), at(-9 * DAY));
		await harness.account.deliver(question(8), at(-MINUTE));
		await harness.account.deliver(question(1), at(MINUTE));
		await harness.account.deliverMany(questions(2, 3), at(9 * DAY));
	});

	test('reads only the days around a Start Date', async () => {
		await harness.start({ startFrom });

		expect(sent('FETCH')[0].line).toMatch(/^UID FETCH 2001:2002 /);
		expect(await harness.caughtUp()).toEqual([1, 2, 3]);
		expect(harness.reports).toMatchObject([{ leftBehind: 2001 }]);
	});

	test('does not wait for a slow server to finish', async () => {
		const { promise, resolve } = Promise.withResolvers<void>();
		imap.fault('SEARCH', { before: () => promise });
		await harness.start({ startFrom }, { activation: 50 });
		resolve();

		expect(await harness.caughtUp()).toEqual([1, 2, 3]);
	});
});

describe('time', () => {
	beforeEach(() => serve());

	test('a clock that is set back an hour delays neither a reconnect nor a sweep', async () => {
		imap.capabilities.delete('IDLE');
		await harness.start({ sweepEvery: 50 });
		const { now } = Date;
		jest.spyOn(Date, 'now').mockImplementation(() => now() - HOUR);
		await harness.account.deliver(question(1));
		await harness.caughtUp();
		imap.dropConnections();
		await harness.account.deliver(question(2));

		expect(await harness.caughtUp()).toEqual([1, 2]);
	});

	test('a FETCH that trickles is given up for a new connection', async () => {
		await harness.account.deliverMany(questions(1, 5));
		imap.fault('FETCH', { trickleMs: 50 });
		await harness.start(EVERYTHING, { silence: 500 });

		expect(await harness.caughtUp()).toEqual(range(1, 5));
		expect(imap.accepted).toBeGreaterThan(1);
	});
});
