import { getEventListeners } from 'node:events';
import { accountFrom } from '../../../src/account/from-credential';
import { ImapSession } from '../../../src/imap/session';
import { type MockImap, question, questions, startMockImap } from '../../../testkit';
import { EVERYTHING, range, ReceiveHarness } from './receive-harness';

let imap: MockImap;
let harness: ReceiveHarness;
const codes = () => harness.failures.map(({ code }) => code);
const sent = (name: string) => imap.commands.filter((command) => command.name === name).length;

async function moreConnections(count: number) {
	const before = imap.accepted;
	await harness.until(() => imap.accepted >= before + count);
}

beforeEach(async () => {
	imap = await startMockImap();
	harness = await ReceiveHarness.on(imap);
});
afterEach(async () => {
	await harness.close();
	await imap.close();
});

describe('finding mail', () => {
	test('IDLE is entered again at once, so each message arrives without a sweep', async () => {
		await harness.start({}, { dueCheck: 60_000 });
		for (const number of [1, 2, 3]) {
			await harness.until(() => imap.idling);
			await harness.account.deliver(question(number));
			await harness.caughtUp();
		}

		expect([harness.numbers, imap.accepted]).toEqual([[1, 2, 3], 1]);
	});

	test('without IDLE the sweep alone serves', async () => {
		imap.capabilities.delete('IDLE');
		await harness.start({ sweepEvery: 50 });
		await harness.account.deliver(question(1));

		expect(await harness.caughtUp()).toEqual([1]);
		expect(sent('IDLE')).toBe(0);
	});

	test('behind a socket that has gone silent, mail arrives with the next sweep', async () => {
		await harness.start({ sweepEvery: 400 });
		await harness.until(() => imap.idling);
		imap.silenceConnections();
		await harness.account.deliver(question(1));

		expect(await harness.caughtUp()).toEqual([1]);
	});

	test('20 messages that come during a slow fetch arrive once each', async () => {
		const before = () => harness.account.deliverMany(questions(2, 21));
		imap.fault('FETCH', { before, delayMs: 50 });
		await harness.account.deliver(question(1));
		await harness.start(EVERYTHING);
		await harness.until(() => harness.batches.length);

		expect(await harness.caughtUp()).toEqual(range(1, 21));
	});

	test('a refused search is not taken for an empty folder', async () => {
		await harness.start();
		imap.fault('SEARCH', { refuse: true, times: 3 });
		await harness.account.deliver(question(1));

		expect(await harness.caughtUp()).toEqual([1]);
	});

	test('UIDs that run backwards under the same UIDVALIDITY are a reset', async () => {
		const account = imap.account(harness.account.user);
		const { uidValidity } = account.folder();
		await harness.start();
		await account.deliverMany(questions(1, 3));
		await harness.whileOff(async () => {
			await account.recreate([question(1), question(4)]);
			account.folder().uidValidity = uidValidity;
		});

		expect(await harness.caughtUp()).toEqual([4]);
		expect(harness.reports).toMatchObject([{ reason: 'folderReset' }]);
	});

	test('a reset before the old mail was noted still leaves that mail behind', async () => {
		const date = new Date(Date.now() - 60_000);
		await harness.account.deliverMany(questions(1, 2), { date });
		imap.fault('FETCH', { stall: true });
		await harness.start();
		await harness.until(() => sent('FETCH'));
		await harness.stop();
		await harness.account.recreate(questions(1, 2), { date });
		await harness.account.deliver(question(3), { date: new Date(Date.now() + 2000) });
		await harness.start();

		expect(await harness.caughtUp()).toEqual([3]);
		expect(harness.reports[1].text).toMatch(/Mail that arrived before .* stays behind/);
	});
});

describe('a connection that breaks', () => {
	test.each([
		['FETCH', { cut: true }],
		['FETCH', { drop: true }],
		['FETCH', { stall: true }],
		['SEARCH', { cut: true }],
		['EXAMINE', { drop: true }],
		['IDLE', { drop: true }],
	] as const)('at %s (%j) brings each message once', async (command, fault) => {
		await harness.start({}, { silence: 'stall' in fault ? 1000 : undefined });
		imap.fault(command, fault);
		imap.dropConnections();
		await harness.account.deliverMany(questions(1, 5));
		await harness.until(() => imap.accepted > 2);

		expect(await harness.caughtUp()).toEqual(range(1, 5));
		expect(harness.failures).toEqual([]);
	});

	test('for long is one failed execution, and the trigger carries on afterwards', async () => {
		await harness.start({ sweepEvery: 20 }, { lasting: 50 });
		imap.fault('GREETING', { refuse: true, times: Infinity });
		imap.dropConnections();
		await harness.until(() => harness.failures.length);
		await moreConnections(3);
		await harness.account.deliver(question(1));
		imap.clearFaults();

		expect(await harness.caughtUp()).toEqual([1]);
		expect(codes()).toEqual(['unreachable']);
	});

	test('is tried again with growing waits', async () => {
		const times: number[] = [];
		await harness.start({}, { backoff: 20 });
		imap.fault('GREETING', { drop: true, times: 5, before: () => times.push(performance.now()) });
		imap.dropConnections();
		await harness.until(() => times.length === 5);

		// A lower bound, which a slow machine cannot break.
		expect(times[4] - times[3]).toBeGreaterThan(7 * 20);
	});

	test('fails a first start, but is waited out once there is a watermark', async () => {
		await imap.stop();
		await expect(harness.start()).rejects.toThrow(/could not be reached/);
		await imap.start();
		await harness.start();
		await harness.whileOff(() => imap.stop());
		await harness.account.deliver(question(1));
		await imap.start();

		expect(await harness.caughtUp()).toEqual([1]);
	});

	test.each(['GREETING', 'LOGIN', 'NAMESPACE', 'EXAMINE'])(
		'by stalling at %s meets a deadline with a clear error',
		async (stage) => {
			imap.fault(stage, { stall: true });

			await expect(harness.start({}, { silence: 150 })).rejects.toThrow(
				/IMAP server 127.0.0.1:\d+ could not be reached or stopped answering \(no answer/,
			);
			await harness.until(() => imap.connections === 0);
		},
	);
});

describe('deactivation', () => {
	test('30 cycles with a reconnect leave no connection behind', async () => {
		for (let cycle = 1; cycle <= 30; cycle++) {
			await harness.start();
			imap.dropConnections();
			await moreConnections(1);
			await harness.stop();
		}

		await harness.until(() => imap.connections === 0);
		expect(harness.failures).toEqual([]);
	});

	test('sweeps leave no listener on its signal', async () => {
		const { signal } = new AbortController();
		const server = accountFrom({ name: 'Support', fields: harness.credential }).imap;
		await (await ImapSession.open(server, { signal })).close();
		await imap.stop();
		await expect(ImapSession.open(server, { signal })).rejects.toThrow();

		await harness.until(() => !getEventListeners(signal, 'abort').length);
	});

	test.each(['GREETING', 'LOGIN', 'FETCH', 'IDLE'])('ends a stall at %s', async (stage) => {
		let stalled = false;
		await harness.start();
		imap.fault(stage, { stall: true, before: () => (stalled = true) });
		imap.dropConnections();
		await harness.account.deliver(question(1));
		await harness.until(() => stalled);
		await harness.stop();

		await harness.until(() => imap.connections === 0);
		expect(harness.failures).toEqual([]);
	});

	test('waits for neither an execution nor a store that does not answer', async () => {
		harness.hold();
		await harness.start();
		await harness.account.deliver(question(1));
		await harness.until(() => harness.batches.length);
		const hung = jest.spyOn(harness.store, 'transaction').mockReturnValue(new Promise(() => {}));
		await harness.account.deliver(question(2));
		await harness.until(() => hung.mock.calls.length);

		await harness.stop();
		await harness.until(() => imap.connections === 0);
		expect(harness.numbers).toEqual([1]);
	});
});

describe('a credential that changes under a running trigger', () => {
	beforeEach(() => harness.start({ ...EVERYTHING, sweepEvery: 20 }, { connectionLife: 200 }));

	test('a refused password is one failed execution, and the new one is picked up', async () => {
		imap.account(harness.account.user).password = 'rotated';
		await harness.until(() => harness.failures.length);
		await harness.account.deliver(question(1));
		await moreConnections(3);
		harness.credential.password = 'rotated';

		expect(await harness.caughtUp()).toEqual([1]);
		expect(codes()).toEqual(['loginRefused']);
	});

	test('a grant that is withdrawn stops the mail until it is given again', async () => {
		harness.credential.grants = ['send'];
		await harness.until(() => harness.failures.length && imap.connections === 0);
		await harness.account.deliver(question(1));
		expect(codes()).toEqual(['noReadGrant']);

		harness.credential.grants = ['read'];
		expect(await harness.caughtUp()).toEqual([1]);
	});

	test('another account with the same UIDVALIDITY has a watermark of its own', async () => {
		await harness.account.deliverMany(questions(1, 3));
		await harness.caughtUp();
		const other = imap.account('other@example.org');
		other.folder().uidValidity = (await harness.account.status()).uidValidity;
		await other.deliverMany(questions(4, 8));
		harness.credential.user = other.user;

		await harness.until(() => harness.numbers.includes(8));
		expect(harness.numbers).toEqual(range(1, 8));
	});
});

test('a lasting fault of our own is recorded without its text, which may quote mail', async () => {
	await harness.start({ sweepEvery: 20 }, { lasting: 0 });
	jest.spyOn(harness.store, 'transaction').mockRejectedValue(new TypeError('Dear Ms Miller'));

	const { message } = await harness.until(() => harness.failures[0]);
	expect(message).toMatch(/unexpected fault \(TypeError.*keeps trying/);
	expect(message).not.toMatch(/Miller/);
});

test('a folder that cannot be organized is one failed execution, and mail still arrives', async () => {
	imap.fault('STORE', { refuse: '[NOPERM] Read-only', times: Infinity });
	await harness.start({ organize: { action: 'flag', when: 'handled' } });
	await harness.account.deliver(question(1));
	await harness.until(() => harness.failures.length);
	await harness.account.deliver(question(2));

	expect(await harness.caughtUp()).toEqual([1, 2]);
	expect(harness.failures.map(({ message }) => message)).toEqual([
		expect.stringMatching(/refused to flag a message/),
	]);
});
