import { DAY, HOUR, MINUTE } from '../../../src/duration';
import { sharedStore } from '../../../src/store/shared';
import { question, questions, startMockImap, until } from '../../../testkit';
import { chain, connect, node, outputOf } from '../../../testkit/engine';
import { NodeHarness } from '../../nodes/node-harness';

const harness = new NodeHarness(startMockImap);
const LIVE = { mode: 'live', options: { sentCopy: 'never' } };
const recipients = () => harness.smtp.messages.map(({ to }) => to.join());
const outcomes = (items) => items.map(({ send }) => send.reason ?? send.status);

beforeEach(() => harness.imap.clearFaults());

describe('one reply to a message', () => {
	test('however often its item comes, also from parallel executions', async () => {
		const [item] = await harness.receive();

		const results = await Promise.all([1, 2, 3].map(() => harness.send([item, item])));

		expect(outcomes(results.flat()).sort()).toEqual([...Array(5).fill('alreadyAnswered'), 'sent']);
		expect(recipients()).toEqual(['c1@example.com']);
	});

	test('from copies of the workflow with credentials of their own', async () => {
		await harness.account.deliverMany(questions(1, 5));
		const copies = ['One', 'Other'].map((fromName) => {
			harness.credential = { ...harness.credential, fromName };
			return harness.load(connect(harness.gateWorkflow(), 'Gate', node('Send', 'sendReply', LIVE)));
		});

		const executions = await Promise.all(copies.map((copy) => harness.activate(copy, 5)));

		expect(outputOf(executions.flat(), 'Send')).toHaveLength(5);
		expect(recipients().sort()).toEqual([1, 2, 3, 4, 5].map((n) => `c${n}@example.com`));
	});

	test('when item 2 of 3 fails under Retry On Fail, and all three leave by Sent', async () => {
		const items = await harness.receive(...questions(1, 3));
		// The server hangs up after the first message, and refuses the next login.
		harness.smtp.fault('AUTH', { refuse: 535, skip: 1 });
		const store = await sharedStore();
		const transaction = store.transaction.bind(store);
		jest.spyOn(store, 'transaction').mockImplementation(async (actor, work) => {
			if (recipients().length === 1 && harness.smtp.accepted === 1) {
				harness.smtp.dropConnections();
				await until(() => harness.smtp.connections === 0);
				await new Promise((resolve) => setTimeout(resolve, 50));
			}
			return transaction(actor, work);
		});

		const retry = { retryOnFail: true, maxTries: 3, waitBetweenTries: 1 };
		const execution = await harness.run('sendReply', LIVE, items, retry);

		expect(await harness.audit('operation')).toMatchObject([
			{ details: { reason: 'loginRefused' } },
		]);
		expect(outcomes(execution.json('Node'))).toEqual(['sent', 'sent', 'sent']);
		expect(recipients()).toEqual(['c1@example.com', 'c2@example.com', 'c3@example.com']);
	});

	test('when a loop brings its item to the node again', async () => {
		const items = await harness.receive();
		const json = connect(chain(node('Send', 'sendReply', LIVE)), 'Send', 'Send');

		const execution = await harness.load(json).run({ items, from: 'Send', mode: 'webhook' });

		expect(outcomes(execution.json('Send', 0))).toEqual(['sent']);
		expect(outcomes(execution.json('Send', 1))).toEqual(['alreadyAnswered']);
	});

	test('when our own reply lands in the inbox', async () => {
		await harness.send(await harness.receive());
		await harness.account.deliver(harness.smtp.messages[0].raw);

		expect(await harness.next()).toEqual([]);
		expect(await harness.ledger('list', { state: 'notice' })).toMatchObject([
			{ reason: 'ownMail' },
		]);
		expect(recipients()).toHaveLength(1);
	});

	test('is claimed in the store before the server hears of it', async () => {
		const items = await harness.receive();
		let rows;
		harness.smtp.fault('MAIL', { before: async () => (rows = await harness.audit('send')) });

		await harness.send(items);

		expect(rows).toMatchObject([{ outcome: 'claimed' }]);
	});

	test('is not sent when the store cannot take the claim', async () => {
		const items = await harness.receive();
		jest.spyOn(await sharedStore(), 'transaction').mockRejectedValue(new Error('disk'));

		await expect(harness.send(items)).rejects.toThrow();
		expect(recipients()).toEqual([]);
	});

	test('is recorded as sent although the store was away for a moment', async () => {
		const items = await harness.receive();
		const transaction = jest.spyOn(await sharedStore(), 'transaction');
		harness.smtp.onMessage = () => void transaction.mockRejectedValueOnce(new Error('away'));

		expect(outcomes(await harness.send(items))).toEqual(['sent']);
		expect(await harness.ledger('list')).toMatchObject([{ state: 'sent' }]);
	});

	test('becomes uncertain, not free, when its claim falls silent as after a crash', async () => {
		const items = await harness.receive();
		let release;
		harness.smtp.fault('MAIL', { before: () => new Promise((resolve) => (release = resolve)) });
		const sending = harness.send(items);
		await until(() => release);

		expect(await harness.ledger('list')).toMatchObject([{ state: 'sending' }]);
		harness.advance(6 * MINUTE);
		expect(await harness.ledger('list')).toMatchObject([{ state: 'uncertain' }]);
		expect(outcomes(await harness.send(items))).toEqual(['alreadyAnswered']);
		release();
		await sending;
		expect(recipients()).toHaveLength(1);
	});
});

describe('a clear refusal for now is tried again', () => {
	test.each([
		['GREETING', { refuse: 421 }, 'unreachable'],
		['AUTH', { refuse: 454 }, 'unreachable'],
		['MAIL', { refuse: 451 }, 'smtpTemporary'],
		['RCPT', { refuse: 450 }, 'smtpTemporary'],
		['DATA', { refuse: 451 }, 'smtpTemporary'],
		['END', { refuse: 452 }, 'smtpTemporary'],
		['END', { refuse: 421 }, 'smtpTemporary'],
		['MAIL', { drop: true }, 'smtpTemporary'],
		['DATA', { drop: true }, 'smtpTemporary'],
	] as const)('%s %j', async (stage, fault, reason) => {
		harness.smtp.fault(stage, fault);

		const [{ send }] = await harness.send(await harness.receive());

		expect(send).toMatchObject({ status: 'deferred', reason, retryAt: expect.any(String) });
		expect(recipients()).toEqual([]);
		harness.advance(MINUTE);
		expect(outcomes(await harness.send(await harness.next()))).toEqual(['sent']);
		expect(recipients()).toEqual(['c1@example.com']);
	});

	test('a server that is down is not asked for each item of a batch', async () => {
		const items = await harness.receive(...questions(1, 8));
		harness.smtp.fault('GREETING', { drop: true, times: Infinity });

		expect(outcomes(await harness.send(items))).toEqual(Array(8).fill('unreachable'));
		expect(harness.smtp.accepted).toBe(3);
		expect(await harness.ledger('list', { state: 'waiting' })).toHaveLength(8);
	});
});

describe('a refusal for good is not', () => {
	test.each(['RCPT', 'DATA', 'END'] as const)('550 at %s', async (stage) => {
		const items = await harness.receive();
		harness.smtp.fault(stage, { refuse: 550, text: 'No mail for c1@example.com' });

		const [{ send }] = await harness.send(items);

		expect(send).toMatchObject({ status: 'rejected', reason: 'smtpPermanent' });
		expect(send.detail).toMatch(/No mail for (?!c1@)/);
		expect((await harness.audit('send')).at(-1)?.details).toMatchObject({ smtpCode: 550 });
		expect(outcomes(await harness.send(items))).toEqual(['rejectedBefore']);
		expect(recipients()).toEqual([]);
	});
});

describe('a line that drops after the final dot', () => {
	test.each([
		['arrived', {}, 1],
		['was lost', { keep: false }, 0],
	] as const)('is uncertain and not resent, when the reply %s', async (_, fault, delivered) => {
		const items = await harness.receive();
		harness.smtp.fault('END', { drop: true, ...fault });

		const execution = await harness.run('sendReply', LIVE, items);

		expect(execution.json('Node', 1)).toMatchObject([{ send: { status: 'uncertain' } }]);
		expect(outcomes(await harness.send(items))).toEqual(['alreadyAnswered']);
		expect(recipients()).toHaveLength(delivered);
	});

	test('is not resent from a kept-open connection either, and the next reply goes', async () => {
		harness.smtp.fault('END', { drop: true, skip: 1 });

		const results = await harness.send(await harness.receive(...questions(1, 3)));

		expect(outcomes(results)).toEqual(['sent', 'sent', 'connectionLost']);
		expect(recipients()).toEqual(['c1@example.com', 'c2@example.com', 'c3@example.com']);
	});
});

describe('a kept-open connection', () => {
	test('carries a whole batch', async () => {
		await harness.send(await harness.receive(...questions(1, 5)));

		expect([recipients().length, harness.smtp.accepted]).toEqual([5, 1]);
	});

	test.each([{ drop: true }, { refuse: 421 }, { stall: true }] as const)(
		'is replaced at once when it proves stale: %j',
		async (fault) => {
			const items = await harness.receive(...questions(1, 2));
			const realTimeout = setTimeout;
			const hurried = (work, time) => realTimeout(work, time === 10_000 ? 100 : time);
			jest.spyOn(globalThis, 'setTimeout').mockImplementation(hurried as never);
			harness.smtp.fault('MAIL', { ...fault, skip: 1 });

			expect(outcomes(await harness.send(items))).toEqual(['sent', 'sent']);
			expect([recipients().length, harness.smtp.accepted]).toEqual([2, 2]);
		},
	);

	test('that cannot be replaced defers the reply', async () => {
		harness.smtp.fault('MAIL', { drop: true, skip: 1 });
		harness.smtp.fault('GREETING', { drop: true, skip: 1 });

		const results = await harness.send(await harness.receive(...questions(1, 2)));

		expect(outcomes(results)).toEqual(['sent', 'smtpTemporary']);
	});
});

describe('the witness', () => {
	test('is in the envelope only', async () => {
		const { user } = harness.witness;

		const [{ send }] = await harness.send(await harness.receive(), { witness: user });

		expect(send.witnessed).toBe(true);
		expect(recipients()).toEqual([`c1@example.com,${user}`]);
		expect(harness.smtp.messages[0].raw.toString()).not.toContain(user);
	});

	test('stops no reply by being refused', async () => {
		harness.smtp.fault('RCPT', { refuse: 550, match: 'witness' });

		const [{ send }] = await harness.send(await harness.receive(), {
			witness: harness.witness.user,
		});

		expect(send).toMatchObject({ status: 'sent', witnessed: false });
		expect(recipients()).toEqual(['c1@example.com']);
	});

	test.each([
		[450, 'deferred'],
		[550, 'rejected'],
	])('gets nothing when the customer is refused with %d', async (refuse, status) => {
		harness.smtp.fault('RCPT', { refuse, match: 'c1@' });

		const [{ send }] = await harness.send(await harness.receive(), {
			witness: harness.witness.user,
		});

		expect(send.status).toBe(status);
		expect(recipients()).toEqual([]);
	});
});

describe('loop protection', () => {
	const from = (address: (n: number) => string) =>
		[1, 2, 3, 4, 5, 6].map((n) => question(n, { from: address(n) }));

	test('a robot gets five replies a day, whatever tag or case it uses', async () => {
		const results = await harness.send(
			await harness.receive(...from((n) => `Ann+${n}@example.com`)),
		);

		expect(outcomes(results)).toEqual([...Array(5).fill('sent'), 'correspondentCap']);
		expect(results[5].send.status).toBe('refused');
	});

	test('one with a new address each time meets the overall cap, which lifts after a day', async () => {
		const items = await harness.receive(...from((n) => `a${n}@example.com`));

		const results = await harness.send(items, { maxPerDay: 5 });
		expect(outcomes(results)).toEqual([...Array(5).fill('sent'), 'overallCap']);

		harness.advance(DAY + MINUTE);
		expect(outcomes(await harness.send(await harness.next(), { maxPerDay: 5 }))).toEqual(['sent']);
	});

	test('parallel executions cannot pass a cap together', async () => {
		const items = await harness.receive(...questions(1, 6));

		await Promise.all(
			items.map((item, index) => {
				harness.credential = { ...harness.credential, fromName: `Desk ${index}` };
				return harness.send([item], { maxPerDay: 2 });
			}),
		);

		expect(recipients()).toHaveLength(2);
	});

	test('age counts from the arrival in the mailbox, not from the Date header', async () => {
		const longAgo = new Date(Date.now() - 7 * DAY - HOUR);
		await harness.account.deliver(question(1), { date: longAgo });
		await harness.account.deliver(question(2, { date: longAgo }));
		const items = await harness.next(2);

		expect(outcomes(await harness.send(items))).toEqual(['sent', 'tooOld']);
		expect(outcomes(await harness.send([items[0]], { maxAgeDays: 8 }))).toEqual(['sent']);
	});

	test.each([{ maxPerDay: 0 }, { maxPerCorrespondent: '={{ "many" }}' }, { maxAgeDays: -1 }])(
		'%j is an error, not an absent limit',
		async (options) => {
			await expect(harness.send(await harness.receive(), options)).rejects.toThrow(
				/must be a number/,
			);
		},
	);
});
