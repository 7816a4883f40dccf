import { DAY } from '../../src/duration';
import { MAX_MESSAGE_BYTES } from '../../src/mail/limits';
import { addFooter, buildMessage, question, questions, startMockImap } from '../../testkit';
import { monotonicClock } from '../account/providers/clock';
import { NodeHarness, replacing, unchanged } from '../nodes/node-harness';
import { readbackContract } from './contract';

const harness = new NodeHarness(startMockImap);
const sendOne = async (options = {}) => harness.send(await harness.receive(), options);
const commands = (name: string) =>
	harness.imap.commands.filter((it) => it.name === name && it.user === harness.account.user);

beforeEach(() => {
	// This one would sit out 8 real seconds.
	if (!expect.getState().currentTestName?.includes('after one wait')) return;
	const skip = monotonicClock();
	harness.imap.fault('EXAMINE', { match: 'Sent', times: 3, before: () => skip(3000) });
});

afterEach(() => {
	harness.imap.clearFaults();
	harness.imap.capabilities.add('UIDPLUS');
});

readbackContract(harness);

describe('servers with gaps', () => {
	test.each([{ answer: ['SEARCH'] }, { refuse: true as const }])('search: %j', async (fault) => {
		harness.provider = unchanged;
		const items = await harness.receive();
		harness.imap.fault('SEARCH', { ...fault, times: Infinity });

		expect(await harness.readBack(await harness.send(items))).toMatchObject([{ verdict: 'match' }]);
	});

	test.each([
		['keywords, but no UIDPLUS', false, true],
		['UIDPLUS, but no keywords', true, false],
		['neither', false, false],
	])("with %s, our copy is told from the provider's", async (_, uidPlus, keywords) => {
		if (!uidPlus) harness.imap.capabilities.delete('UIDPLUS');
		if (!keywords) harness.imap.fault('APPEND', { refuse: true, match: 'SafeReplyCopy' });
		const items = await sendOne({ sentCopy: 'always' });

		expect(items[0].send.copy).toBe('own');
		expect(await harness.readBack(items)).toMatchObject([
			{ verdict: 'unverified', evidence: 'ownCopy' },
		]);
		await harness.account.deliver(addFooter('Ad.')(harness.smtp.messages[0].raw), {
			folder: 'Sent',
		});
		expect(await harness.readBack(items)).toMatchObject([
			{ verdict: 'differs', evidence: 'providerCopy' },
		]);
	});

	test('a copy that cannot be filed leaves the reply sent, and says so', async () => {
		harness.imap.fault('APPEND', { refuse: '[OVERQUOTA] Full', times: Infinity });

		expect(await sendOne({ sentCopy: 'always' })).toMatchObject([
			{ send: { status: 'sent', copy: 'none', detail: expect.stringContaining('OVERQUOTA') } },
		]);
		expect((await harness.audit('sentCopy')).at(-1)?.outcome).toBe('failed');
	});

	test('a refused fetch is an error, not a missing copy', async () => {
		harness.provider = unchanged;
		const items = await sendOne();
		harness.imap.fault('FETCH', { refuse: true });

		await expect(harness.readBack(items)).rejects.toThrow(/refused to read the folder/);
	});
});

describe('the Sent folder', () => {
	async function sendInto(folder: string) {
		harness.smtp.onMessage = ({ raw }) => harness.account.deliver(raw, { folder });
		return await harness.readBack(await sendOne());
	}

	test.each(['Gesendete Elemente', 'Sent Messages', 'INBOX/Sent', 'Éléments envoyés'])(
		'is known by the name %j when none is flagged',
		async (folder) => {
			await harness.account.deleteFolder('Sent');
			await harness.account.createFolder(folder);

			expect(await sendInto(folder)).toMatchObject([{ verdict: 'match' }]);
		},
	);

	test('is the flagged one before any that is named so', async () => {
		await harness.account.deleteFolder('Sent');
		await harness.account.createFolder('Sent');
		await harness.imap.account(harness.account.user).createFolder('Out/2026', '\\Sent');

		expect(await sendInto('Out/2026')).toMatchObject([{ verdict: 'match' }]);
	});

	test('when missing stops no reply, and the readback says how to name it', async () => {
		await harness.account.deleteFolder('Sent');
		await harness.account.createFolder('Raus');
		const items = await sendOne({ sentCopy: 'auto' });
		await harness.account.deliver(harness.smtp.messages[0].raw, { folder: 'Raus' });

		expect(items).toMatchObject([{ send: { status: 'sent', copy: 'none' } }]);
		await expect(harness.readBack(items)).rejects.toThrow(/enter its path under Sent Folder/);
		expect(await harness.readBack(items, { options: { folder: 'Raus' } })).toMatchObject([
			{ verdict: 'match' },
		]);
		harness.credential.sentFolder = 'Raus';
		expect(await harness.readBack(items)).toMatchObject([{ verdict: 'match' }]);
	});

	test("must be among the credential's allowed folders", async () => {
		const items = await sendOne();
		harness.credential.allowedFolders = 'INBOX';

		await expect(harness.readBack(items)).rejects.toThrow(/may use only these folders/);
	});

	test('is read only at its end, however large it is and however long the wait', async () => {
		await harness.account.deliverMany(Array(5000).fill(question(1)), { folder: 'Sent' });
		harness.provider = replacing(/^(Message-ID|X-Safe-Reply-Id):/gim, 'X-Gone:');
		const items = await sendOne();
		const before = commands('FETCH').length;

		await harness.readBack(items, { options: { waitSeconds: 0.4 } });

		expect(commands('FETCH').slice(before)).toMatchObject([
			{ line: expect.stringContaining(' 4994:5001 ') },
		]);
	});
});

describe('a copy that cannot be compared', () => {
	const unknownCharset = replacing('charset=utf-8', 'charset=x-unheard-of');

	test('is unverified when nothing shows it to differ, but settles an uncertain send', async () => {
		harness.provider = unknownCharset;
		harness.smtp.fault('END', { drop: true });

		const [result] = await harness.readBack(await sendOne());

		expect(result).toMatchObject({
			verdict: 'unverified',
			reason: 'unreadable',
			evidence: 'providerCopy',
		});
		expect(result.removedBytes).toBeUndefined();
		expect(await harness.ledger('list')).toMatchObject([{ state: 'sent', verdict: null }]);
	});

	test('differs when its headers do', async () => {
		harness.provider = (raw) => unknownCharset(replacing('Subject: ', 'Subject: [EXT] ')(raw));

		expect(await harness.readBack(await sendOne())).toMatchObject([
			{ verdict: 'differs', differences: [{ kind: 'subject' }] },
		]);
	});

	test.each([2 * 1024 * 1024, MAX_MESSAGE_BYTES])(
		'differs when it grew by %d bytes',
		async (bytes) => {
			harness.provider = (raw) =>
				Buffer.concat([raw, Buffer.alloc(bytes, `${'x'.repeat(70)}\r\n`)]);

			expect(await harness.readBack(await sendOne())).toMatchObject([
				{
					verdict: 'differs',
					differences: [{ kind: 'unreadable', detail: expect.stringMatching(/can fill/) }],
				},
			]);
		},
	);

	test('is unverified when the expected text is as large', async () => {
		const text = `${'x'.repeat(70)}\n`.repeat(20_000);
		await harness.account.deliver(buildMessage({ messageId: '<big@x.test>', text }), {
			folder: 'Sent',
		});

		const parameters = { operation: 'message', messageId: '<big@x.test>', expectedText: text };

		expect(await harness.readBack([{}], parameters)).toMatchObject([{ reason: 'unreadable' }]);
	});
});

describe('On Difference', () => {
	async function firstChanged() {
		harness.provider = addFooter('Ad.');
		const [first, second] = await harness.receive(...questions(1, 2));
		return { sent: await harness.send([first]), waiting: [second] };
	}

	test('routes by default, and the trail keeps counts but no text', async () => {
		const { sent, waiting } = await firstChanged();

		const execution = await harness.run('sentReadback', {}, sent);

		expect(execution.json('Node', 1)).toHaveLength(1);
		const rows = await harness.audit('readback');
		expect(rows).toMatchObject([
			{ details: { evidence: 'providerCopy', differences: ['text'], addedBytes: 4 } },
		]);
		expect(JSON.stringify(rows)).not.toMatch(/Ad\.|Monday|c1@/);
		expect(await harness.send(waiting)).toMatchObject([{ send: { status: 'sent' } }]);
	});

	test('can fail the execution, with the difference on record', async () => {
		const { sent } = await firstChanged();

		await expect(harness.readBack(sent, { onDifference: 'fail' })).rejects.toThrow(
			'landed changed (text; 4 bytes added, 0 removed)',
		);
		expect(await harness.ledger('list', { state: 'differs' })).toHaveLength(1);
	});

	test('can pause all sending from the mailbox', async () => {
		const { sent, waiting } = await firstChanged();

		expect(await harness.readBack(sent, { onDifference: 'pause' })).toMatchObject([
			{ verdict: 'differs' },
		]);

		expect(await harness.send(waiting)).toMatchObject([
			{ send: { status: 'deferred', reason: 'paused' } },
		]);
		expect(await harness.audit('sending')).toMatchObject([{ details: { by: 'readback' } }]);
	});

	test('does not pause for a match or a missing copy', async () => {
		await harness.readBack(await sendOne(), { onDifference: 'pause' });

		expect(await harness.audit('sending')).toEqual([]);
	});

	test('keeps a difference on record, with its evidence, when another copy matches', async () => {
		harness.provider = addFooter('Ad.');
		const items = await sendOne({ witness: harness.witness.user });

		await harness.readBack(items);
		await harness.readBack(items, { source: 'witness' });

		expect(await harness.ledger('list')).toMatchObject([
			{ verdict: 'differs', evidence: 'providerCopy' },
		]);
	});
});

describe('Check All Unverified', () => {
	test('gives each open reply once a run, and none that is verified or past its week', async () => {
		await harness.send(await harness.receive(...questions(1, 3)));
		await harness.account.deliver(harness.smtp.messages[1].raw, { folder: 'Sent' });
		const check = async () =>
			(await harness.readBack([{}, {}], { operation: 'unverified' })).map(({ verdict }) => verdict);

		expect(await check()).toEqual(['match', 'unverified', 'unverified']);
		expect(await check()).toEqual(['unverified', 'unverified']);
		harness.advance(8 * DAY);
		await harness.ledger('list');
		expect(await check()).toEqual([]);
	});
});

describe("a witness's credential", () => {
	test.each(['reply', 'unverified', 'message'])(
		"opens nothing of the sender's: %s",
		async (operation) => {
			harness.gateway = addFooter('Ad.');
			const items = await sendOne({ witness: harness.witness.user });
			harness.credential.password = 'wrong';
			const parameters = {
				operation,
				source: 'witness',
				onDifference: 'pause',
				messageId: items[0].send.messageId,
			};

			await expect(harness.readBack(items, parameters)).rejects.toThrow(/refused the login/);
			expect(await harness.audit('sending')).toEqual([]);
		},
	);

	test("used as the mailbox credential does not know the sender's replies", async () => {
		const items = await sendOne({ witness: harness.witness.user });
		harness.credential.user = harness.witness.user;

		expect(await harness.readBack(items, { source: 'witness' })).toMatchObject([
			{ reason: 'notSent' },
		]);
	});
});
