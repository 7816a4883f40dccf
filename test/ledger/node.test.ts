import { DAY } from '../../src/duration';
import { addFooter, newsletter, question, questions, startMockImap, until } from '../../testkit';
import { chain, node, outputOf } from '../../testkit/engine';
import { NodeHarness, unchanged } from '../nodes/node-harness';
import { ANSWER, NOT_COVERED } from '../../testkit/scripted-model';

const harness = new NodeHarness(startMockImap);
const list = (state = 'all') => harness.ledger('list', { state });

/** Questions 1 to 9, each with a fate of its own, and a newsletter. */
async function busyDay() {
	const items = await harness.receive(...questions(1, 8));
	for (const [index, provider] of [unchanged, addFooter('Ad.'), undefined].entries()) {
		harness.provider = provider;
		await harness.readBack(await harness.send([items[index]]));
	}
	for (const [index, fault] of [
		{ drop: true as const },
		{ refuse: 550 },
		{ refuse: 451 },
	].entries()) {
		harness.smtp.fault('END', fault);
		await harness.send([items[3 + index]]);
	}
	await harness.send([items[6]], { maxAgeDays: 0 });
	await harness.mailbox('saveDraft', {}, [items[7]]);
	harness.model.plan = NOT_COVERED;
	await harness.receive(question(9), newsletter());
}

async function uncertainReply() {
	harness.smtp.fault('END', { drop: true, keep: false });
	await harness.send(await harness.receive());
	return await list('uncertain');
}

describe('List', () => {
	test('picks by state, the newest first, masked', async () => {
		await busyDay();
		const expected = {
			sent: [3, 2, 1],
			differs: [2],
			unverified: [3],
			uncertain: [4],
			rejected: [5],
			waiting: [6],
			refused: [7],
			drafted: [8],
			held: [9],
			notice: [10],
			failed: [],
		};

		const found = {};
		for (const state of Object.keys(expected))
			found[state] = (await list(state)).map(({ uid }) => uid);

		expect(found).toEqual(expected);
		expect(await list('waiting')).toMatchObject([
			{ address: 'c***@example.com', reason: 'smtpTemporary', retryAt: expect.any(String) },
		]);
		expect(await list('refused')).toMatchObject([{ reason: 'tooOld' }]);
		expect(await harness.ledger('list', { limit: 3 }, [{}, {}])).toHaveLength(3);
	});

	test('keeps the row of an erased correspondent, without their address', async () => {
		await harness.send(await harness.receive());
		harness.credential.grants = ['read', 'erase'];
		await harness.call('auditTrail', { operation: 'erase', address: 'c1@example.com' });

		expect(await list()).toMatchObject([{ state: 'sent', address: null, subject: null }]);
	});
});

describe('Digest', () => {
	test('counts by outcome, notice and rule, and says what needs a person', async () => {
		await busyDay();

		const [digest] = await harness.ledger('digest');

		expect(digest).toMatchObject({
			received: 10,
			outcomes: { sent: 3, uncertain: 1, rejected: 1, waiting: 1, refused: 1, drafted: 1, held: 1 },
			notices: { bulk: 1 },
			readback: { match: 1, differs: 1, unverified: 1 },
			needsAttention: true,
			subject: 'Safe Reply: 10 received, 3 sent, needs attention',
		});
		expect(Object.values(digest.rules)).toContain(1);
		expect(digest.text).toMatch(/gone out: 1\n.*Resolve Uncertain.*\n.*landed changed: 1/);
		expect(digest.text).not.toMatch(/@|Question/);
	});

	test('keeps showing an uncertain reply after its day has passed', async () => {
		await uncertainReply();
		harness.advance(3 * DAY);

		expect(await harness.ledger('digest')).toMatchObject([
			{ received: 0, rules: {}, open: { uncertain: 1 }, needsAttention: true },
		]);
	});

	test.each(['always', 'never'])('advises a witness once, with Sent Copy %s', async (sentCopy) => {
		await harness.readBack(
			await harness.send(await harness.receive(...questions(1, 3)), { sentCopy }),
		);

		const [{ text, needsAttention }] = await harness.ledger('digest');

		expect(text.match(/Witness Address/g)).toHaveLength(1);
		expect(needsAttention).toBe(false);
	});

	test('counts a reply once when two workflows read the mailbox', async () => {
		await harness.send(await harness.receive());
		await harness.activate(
			harness.load(chain(node('Inbox', 'inboxTrigger', { startFrom: 'everything' }))),
			1,
		);

		expect(await harness.ledger('digest')).toMatchObject([{ received: 1, outcomes: { sent: 1 } }]);
	});
});

describe('Replay', () => {
	test('brings a held message again, to be answered', async () => {
		harness.model.plan = NOT_COVERED;
		await harness.receive();
		harness.model.plan = ANSWER;

		expect(await harness.ledger('replay', {}, await list('held'))).toMatchObject([
			{ state: 'waiting' },
		]);

		expect(await harness.send(await harness.next())).toMatchObject([{ send: { status: 'sent' } }]);
	});

	test('frees a message whose reply the server rejected', async () => {
		harness.smtp.fault('RCPT', { refuse: 550 });
		await harness.send(await harness.receive());

		await harness.ledger('replay', {}, await list('rejected'));

		expect(await harness.send(await harness.next())).toMatchObject([{ send: { status: 'sent' } }]);
	});

	test('refuses a message that was answered, or may have been, and goes on with its list', async () => {
		await uncertainReply();
		await harness.send(await harness.receive(question(2)));

		harness.model.plan = NOT_COVERED;
		await harness.receive(question(3));

		expect(await harness.ledger('replay', {}, (await list()).reverse())).toMatchObject([
			{ state: 'refused', reason: 'alreadyAnswered' },
			{ state: 'refused', reason: 'alreadyAnswered' },
			{ state: 'waiting' },
		]);
	});
});

describe('Resolve Uncertain', () => {
	test('as sent closes it for good', async () => {
		const rows = await uncertainReply();

		await harness.ledger('resolve', { outcome: 'sent' }, rows);

		expect(await list()).toMatchObject([{ state: 'sent' }]);
		expect(await harness.audit('resolved')).toMatchObject([
			{ outcome: 'sent', details: { by: 'person' } },
		]);
		await expect(harness.ledger('resolve', { outcome: 'notSent' }, rows)).rejects.toThrow(
			/no uncertain reply/,
		);
	});

	test('as not sent has the message answered', async () => {
		await harness.ledger('resolve', { outcome: 'notSent' }, await uncertainReply());

		await harness.send(await harness.next());

		expect(harness.smtp.messages).toHaveLength(1);
	});
});

describe('Pause and Resume Sending', () => {
	test('hold replies back, and bring their messages again at once', async () => {
		await harness.ledger('pause');
		const held = await harness.send(await harness.receive());
		expect(held).toMatchObject([{ send: { status: 'deferred', reason: 'paused' } }]);
		expect(await harness.ledger('digest')).toMatchObject([{ paused: true, needsAttention: true }]);

		expect(await harness.ledger('resume')).toEqual([{ paused: false, replayed: 1 }]);

		expect(await harness.send(await harness.next())).toMatchObject([{ send: { status: 'sent' } }]);
	});

	test('lose no message to a pause that outlasts any attempts', async () => {
		await harness.ledger('pause');
		await harness.send(await harness.receive());
		harness.advance(3 * DAY);
		expect(await list()).toMatchObject([{ state: 'waiting', reason: 'paused', retryAt: null }]);

		await harness.ledger('resume');

		expect(await harness.send(await harness.next())).toMatchObject([{ send: { status: 'sent' } }]);
	});
});

describe('watermarks', () => {
	test('show how far a trigger has read, and go back for mail that it left behind', async () => {
		await harness.account.deliverMany(questions(1, 3));
		const workflow = harness.load(
			chain(node('Inbox', 'inboxTrigger', { startFrom: 'uid', startUid: 3 })),
		);
		const activation = await workflow.activate();
		await until(() => outputOf(activation.executions, 'Inbox').length).finally(() =>
			activation.deactivate(),
		);
		const rows = await harness.ledger('watermarks');
		expect(rows).toMatchObject([{ folder: 'INBOX', lastUid: 3 }]);

		await expect(harness.ledger('resetWatermark', { fromUid: 9 }, rows)).rejects.toThrow(
			/only go back/,
		);
		await harness.ledger('resetWatermark', { fromUid: 2 }, rows);

		expect(outputOf(await harness.activate(workflow, 1), 'Inbox')).toMatchObject([
			{ mail: { uid: 2 } },
		]);
	});
});

describe('a credential', () => {
	const OPERATIONS = [
		'list',
		'allowFooter',
		'watermarks',
		'resetWatermark',
		'replay',
		'resolve',
		'dismiss',
		'setRetention',
		'pause',
		'resume',
	];

	test('that cannot log in sees and changes nothing, even while a good one is connected', async () => {
		const rows = await uncertainReply();
		harness.credential.password = 'wrong';

		for (const operation of OPERATIONS) {
			await expect(harness.ledger(operation, {}, rows)).rejects.toThrow(/refused the login/);
		}
		const [digest] = await harness.ledger('digest');
		expect(digest).toMatchObject({ needsAttention: true, attention: [{ cause: 'loginFailed' }] });
		expect(digest.open?.uncertain).toBeFalsy();
	});

	test('of another mailbox sees and changes only that one', async () => {
		const [rows, watermarks] = [await uncertainReply(), await harness.ledger('watermarks')];
		harness.credential.user = harness.witness.user;

		expect([await list(), await harness.ledger('watermarks')]).toEqual([[], []]);
		expect(await harness.ledger('digest')).toMatchObject([{ received: 0, open: { uncertain: 0 } }]);
		await expect(harness.ledger('replay', {}, rows)).rejects.toThrow(/no message with that ID/);
		await expect(harness.ledger('resolve', {}, rows)).rejects.toThrow(/no message with that ID/);
		await expect(harness.ledger('resetWatermark', {}, watermarks)).rejects.toThrow(/no watermark/);
		await harness.ledger('pause');
		harness.credential.user = harness.account.user;
		expect(await harness.ledger('digest')).toMatchObject([{ paused: false }]);
	});

	test('without Send can pause, but not resume or resolve', async () => {
		const rows = await uncertainReply();
		harness.credential.grants = ['read'];

		await harness.ledger('pause');

		await expect(harness.ledger('resume')).rejects.toThrow(/Add Send/);
		await expect(harness.ledger('resolve', {}, rows)).rejects.toThrow(/Add Send/);
	});
});
