import { simpleParser } from 'mailparser';
import { Mailbox } from '../../../nodes/Mailbox/Mailbox.node';
import { DAY, HOUR } from '../../../src/duration';
import { RETRY_DELAYS } from '../../../src/ledger/lifecycle';
import { question, questions, startMockImap, until } from '../../../testkit';
import { chain, node } from '../../../testkit/engine';
import { NodeHarness } from '../../nodes/node-harness';
import { WRONG_PRICE } from '../../../testkit/set-model';
import { mailboxContract } from './contract';

const harness = new NodeHarness(startMockImap);
const TEXT = { draftSource: 'text', text: 'Hello' };
const drafts = () => harness.account.messages('Drafts');

afterEach(() => harness.imap.clearFaults());

mailboxContract(harness);

test('no operation sends or deletes', () => {
	const operation = new Mailbox().description.properties.find(({ name }) => name === 'operation');

	expect(operation?.options).toMatchObject(
		['flag', 'getAttachment', 'list', 'move', 'read', 'saveDraft', 'search'].map((value) => ({
			value,
		})),
	);
});

describe('limits', () => {
	test('a page has at most 100 messages', async () => {
		await harness.account.deliverMany(questions(1, 120));

		const items = await harness.mailbox('list', { pageSize: 5000 });

		expect(items).toHaveLength(100);
		expect(items[0].paging).toEqual({ total: 120, page: 1, nextPage: 2 });
	});

	test('an attachment that is too large is refused before it is downloaded', async () => {
		const attachments = [{ name: 'big.bin', content: Buffer.alloc(200_000) }];
		await harness.account.deliver(question(1, { attachments }));
		const items = await harness.mailbox('list');
		harness.imap.commands.length = 0;

		await expect(harness.mailbox('getAttachment', { maxMegabytes: 0.1 }, items)).rejects.toThrow(
			/Raise Max Size/,
		);

		const fetches = harness.imap.commands.filter(({ name }) => name === 'FETCH');
		expect(fetches).toMatchObject([{ line: expect.not.stringContaining('BODY.PEEK') }]);
	});

	test.each([
		['list', { page: 0 }, /Page must be/],
		['search', { filters: { text: 'x'.repeat(201) } }, /at most 200 characters/],
		['search', { filters: { since: '01/02/2026' } }, /Since is not a date/],
		['read', { handle: '17' }, /not a message handle/],
		['read', { handle: '1:9999999999:INBOX' }, /not a message handle/],
		['saveDraft', { ...TEXT, handle: '1:1:INBOX', text: 'x'.repeat(100_001) }, /Shorten the text/],
		['saveDraft', {}, /no result of a Citation Gate/],
	])('%s names what is wrong with its input (%#)', async (operation, parameters, message) => {
		await expect(harness.mailbox(operation, parameters)).rejects.toThrow(message);
	});

	test('a refused search is an error, not an empty result', async () => {
		await harness.account.deliver(question(1));
		harness.imap.fault('SEARCH', { refuse: true });

		await expect(harness.mailbox('search', { filters: { text: 'a' } })).rejects.toThrow(
			/refused to search/,
		);
	});
});

describe('grants', () => {
	test.each([
		['list', {}, 'Read'],
		['search', {}, 'Read'],
		['read', {}, 'Read'],
		['getAttachment', {}, 'Read'],
		['saveDraft', {}, 'Draft'],
		['saveDraft', TEXT, 'Draft'],
		['saveDraft', { options: { flagOriginal: true } }, 'Organize'],
	])(
		'%s %j needs %s, and is refused before any connection',
		async (operation, parameters, grant) => {
			const items = await harness.receive();
			harness.credential.grants = ['read', 'organize', 'draft', 'send'].filter(
				(it) => it !== grant.toLowerCase(),
			);
			const { accepted } = harness.imap;

			await expect(harness.mailbox(operation, parameters, items)).rejects.toThrow(
				`Add ${grant} under`,
			);

			expect(harness.imap.accepted).toBe(accepted);
			expect(await harness.audit('operation')).toMatchObject([
				{ outcome: 'started' },
				{
					outcome: 'denied',
					details: { operation: `mailbox.${operation}`, reason: `no${grant}Grant` },
				},
			]);
		},
	);

	test('a folder that is not allowed cannot be reached, by name or by handle', async () => {
		await harness.account.deliver(question(1), { folder: 'Sent' });
		const items = await harness.mailbox('list', { folder: 'Sent' });
		harness.credential.allowedFolders = 'inbox';

		for (const operation of ['list', 'search', 'read', 'getAttachment', 'saveDraft']) {
			await expect(harness.mailbox(operation, { folder: 'Sent', ...TEXT }, items)).rejects.toThrow(
				/may use only these folders/,
			);
		}
	});

	test('the picker offers exactly the folders that a run accepts', async () => {
		await harness.account.createFolder('INBOX/Private');
		harness.credential.allowedFolders = 'inbox\nDrafts';
		const accepted: string[] = [];
		for (const folder of await harness.account.folders()) {
			if (!(await harness.run('mailbox', { folder })).error) accepted.push(folder);
		}

		const offered = await harness.load(chain(node('Node', 'mailbox'))).pick('Node', 'folders');

		expect(accepted).toEqual(['Drafts', 'INBOX']);
		expect(offered.map(({ value }) => value).sort()).toEqual(accepted);
	});

	test('no draft goes to a domain that is not allowed, and the rest of the batch is filed', async () => {
		const items = await harness.receive(question(1, { from: 'ann@other.test' }), question(2));
		harness.credential.allowedRecipientDomains = 'example.com';

		await expect(harness.mailbox('saveDraft', TEXT, items)).rejects.toThrow(/Recipient Domains/);
		expect(await harness.mailbox('saveDraft', {}, items)).toMatchObject([
			{ savedDraft: { status: 'skipped', reason: 'recipientNotAllowed' } },
			{ savedDraft: { status: 'filed' } },
		]);
		expect(await drafts()).toHaveLength(1);
	});

	test("the gate's result for one mailbox is not filed in another", async () => {
		const items = await harness.receive();
		harness.credential.user = harness.witness.user;

		await expect(harness.mailbox('saveDraft', {}, items)).rejects.toThrow(/for this mailbox/);
	});
});

describe('Save Draft', () => {
	test('files an empty reply for a held draft that has no repair', async () => {
		harness.draft = { reply: 'Everything is free today.', facts: [] };

		await harness.mailbox(
			'saveDraft',
			{ options: { reviewFolder: 'Check' } },
			await harness.receive(),
		);

		expect(((await simpleParser((await drafts())[0].raw)).text ?? '').trim()).toBe('');
		expect(String((await harness.account.messages('Check'))[0].raw)).toContain(
			'Everything is free',
		);
	});

	test('files what the gate stored, not what the item says', async () => {
		harness.draft = WRONG_PRICE;
		const [{ gate }] = await harness.receive();
		const { reply } = WRONG_PRICE;

		await harness.mailbox('saveDraft', {}, [
			{ gate: { ...gate, reply, repairedReply: reply, body: reply } },
		]);

		expect(String((await drafts())[0].raw)).not.toContain('$3');
	});

	test('can be tried again after the server refused it', async () => {
		const items = await harness.receive();
		harness.imap.fault('APPEND', { refuse: true });

		await expect(harness.mailbox('saveDraft', {}, items)).rejects.toThrow(/refused to file/);
		await harness.mailbox('saveDraft', {}, items);

		expect(await drafts()).toHaveLength(1);
	});

	test.each([
		['alreadyAnswered', { drop: true }],
		['willRetry', { refuse: 451 }],
	] as const)('after Not Sent, skips a reply with %s', async (reason, fault) => {
		harness.smtp.fault('END', fault);

		const results = await harness.mailbox(
			'saveDraft',
			{},
			await harness.send(await harness.receive()),
		);

		expect(results).toMatchObject([{ savedDraft: { status: 'skipped', reason } }]);
		expect(await drafts()).toEqual([]);
	});

	test('after Not Sent, files a reply that the server rejected', async () => {
		harness.smtp.fault('RCPT', { refuse: 550 });

		await harness.mailbox('saveDraft', {}, await harness.send(await harness.receive()));

		expect(await drafts()).toHaveLength(1);
	});

	test('after Not Sent, files a reply whose attempts are used up', async () => {
		harness.smtp.fault('END', { refuse: 451, times: Infinity });
		let items = await harness.send(await harness.receive());
		for (const delay of RETRY_DELAYS) {
			harness.advance(delay + HOUR);
			items = await harness.send(await harness.next());
		}

		expect(items[0].send).toMatchObject({ status: 'deferred', retryAt: null });
		expect(await harness.mailbox('saveDraft', {}, items)).toMatchObject([
			{ savedDraft: { status: 'filed' } },
		]);
	});

	test("says so when the gate's result has expired", async () => {
		const items = await harness.receive();
		harness.advance(2 * DAY);

		await expect(harness.mailbox('saveDraft', {}, items)).rejects.toThrow(/has expired/);
	});
});

test('each call leaves a row, with the filters masked', async () => {
	await harness.account.deliver(question(1, { from: 'Annabel Lee <annabel@example.com>' }));
	const filters = {
		from: 'annabel@example.com',
		to: 'Harriet',
		subject: 'Divorce',
		text: 'Diagnosis',
	};

	await harness.mailbox('search', { filters });
	await harness.mailbox('search', { filters: { text: 'Diagnosis of Annabel' } });
	await harness.mailbox('read', {}, await harness.mailbox('list'));

	const rows = (await harness.audit('operation')).filter(({ outcome }) => outcome === 'done');
	expect(rows.map(({ details }) => details.operation)).toEqual(
		['search', 'search', 'list', 'read'].map((operation) => `mailbox.${operation}`),
	);
	expect(Object.keys(rows[0].fields!)).toEqual(Object.keys(filters));
	expect(rows[0].fields?.from).toBe('a***@example.com');
	expect(JSON.stringify(rows)).not.toMatch(/annabel|harriet|divorce|diagnosis|are you open/i);
});

test('a call has left a row before the server answers, so also if n8n is killed then', async () => {
	await harness.account.deliver(question(1));
	const items = await harness.mailbox('list');
	const asked = harness.imap.commands.length;
	harness.imap.fault('FETCH', { stall: true });

	const reading = harness.mailbox('read', {}, items).catch(() => undefined);
	await until(() => harness.imap.commands.slice(asked).some(({ name }) => name === 'FETCH'));

	expect((await harness.audit('operation')).at(-1)).toMatchObject({
		outcome: 'started',
		details: { operation: 'mailbox.read' },
	});
	harness.imap.clearFaults();
	harness.imap.dropConnections();
	await reading;
});
