import { simpleParser } from 'mailparser';
import { HANDLERS } from '../../nodes/Mailbox/handlers';
import { HOUR } from '../../src/duration';
import { sharedStore } from '../../src/store/shared';
import { buildMessage, newsletter, question, questions, until } from '../../testkit';
import { EDIT, ReviewDesk } from './desk';

const harness = new ReviewDesk();
const subjects = async (list?: string) =>
	(await harness.waiting(list)).map(({ subject }) => subject);
const drafts = async () =>
	Promise.all((await harness.account.messages('Drafts')).map(({ raw }) => simpleParser(raw)));

describe('the waiting list', () => {
	test('is oldest first, has the reasons, and keeps approved drafts apart', async () => {
		await harness.mailbox(
			'saveDraft',
			{},
			(await harness.hold(question(1, { subject: 'Complaint' }))).held,
		);
		harness.advance(HOUR);
		const { approved } = await harness.hold(question(2), question(3, { subject: 'Answer' }));
		await harness.call('sendReply', { mode: 'draft' }, approved);

		expect(await harness.waiting()).toMatchObject([
			{
				subject: 'Complaint',
				reason: 'complaint',
				waitingSince: expect.any(String),
				handle: expect.stringMatching(/:1:INBOX$/),
			},
			{ subject: 'Question 2', reason: 'needsPerson' },
		]);
		expect(await subjects('approvedDrafts')).toEqual(['Answer']);
	});

	test('loses a mail that is answered, flagged as answered or dismissed, and not one that is forwarded', async () => {
		const { held } = await harness.hold(...questions(1, 5));
		await harness.answerByHand(1);
		await harness.account.expunge(1);
		await harness.account.addFlags(2, ['\\Answered']);
		await harness.review([held[2]], { decision: 'Dismiss' });
		await harness.answerByHand(4, 'colleague@example.org');
		const away = { 'In-Reply-To': '<q5@example.com>', 'Auto-Submitted': 'auto-replied' };
		await harness.account.deliver(buildMessage({ to: 'c5@example.com', headers: away }), {
			folder: 'Sent',
		});

		expect(await subjects()).toEqual(['Question 4', 'Question 5']);
		expect(await harness.waiting('answered')).toHaveLength(2);
	});

	test('keeps its order and its count when it is too long for one query', async () => {
		await harness.hold(question(1));
		const { sql } = await sharedStore();
		const copies = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)';
		await sql.run(`${copies} INSERT INTO messages (id, watermark, mailbox, fingerprint, arrived_at,
			received_at, state, attempt, outcome, route, waiting_since)
			SELECT 'copy' || i, watermark, mailbox, 'mail' || i, arrived_at, received_at, state, attempt,
			outcome, route, waiting_since - 1 - i / 3 FROM (SELECT * FROM messages ORDER BY rowid DESC LIMIT 1), n`);
		await sql.run(`${copies} INSERT INTO positions SELECT 'copy' || i, 0, 9000 - i, 0 FROM n`);

		const listed = await harness.ledger('list', { state: 'forPerson', limit: 1200 });
		await harness.answerByHand(1);
		const [digest] = await harness.ledger('digest');

		expect(listed.map(({ uid }) => uid)).toEqual(
			Array.from({ length: 1200 }, (_, at) => 6500 + at),
		);
		expect(digest.waiting.forPerson).toBe(2500);
	});

	test('loses a mail whose draft a person sends', async () => {
		await harness.call(
			'sendReply',
			{ mode: 'draft' },
			(await harness.hold(question(1, { subject: 'Answer' }))).approved,
		);
		const [{ raw }] = await harness.account.messages('Drafts');

		await harness.account.deliver(raw, { folder: 'Sent' });

		expect(await harness.waiting('approvedDrafts')).toEqual([]);
	});

	test('is counted in the digest, which asks for attention past the set time', async () => {
		await harness.hold(...questions(1, 2));
		harness.advance(5 * HOUR);
		await harness.sweep();

		const [[calm], [urgent]] = [
			await harness.ledger('digest'),
			await harness.ledger('digest', { maxWaitHours: 4 }),
		];

		expect(calm).toMatchObject({
			needsAttention: false,
			waiting: { forPerson: 2, oldestHours: 5, approvedDrafts: 0 },
		});
		expect(calm.text).toContain('Waiting for a person: 2, the oldest for 5 hours');
		expect(urgent).toMatchObject({
			needsAttention: true,
			attention: [{ cause: 'waitingLong', count: 2 }],
		});
	});

	test('has doubtful mail, and no plain notice', async () => {
		await harness.hold(
			question(1, { headers: { 'List-Unsubscribe': '<mailto:leave@example.com>' } }),
			question(2, { headers: { 'X-Auto-Response-Suppress': 'All' } }),
			newsletter(),
		);

		const waiting = await harness.waiting();
		expect(waiting).toMatchObject([
			{ subject: 'Question 1', reason: 'bulk' },
			{ subject: 'Question 2', reason: 'autoReply' },
		]);
		await harness.ledger('dismiss', {}, [waiting[0]]);
		await harness.answerByHand(2);
		expect(await harness.waiting()).toEqual([]);
	});

	test("has a web form with no Reply-To and a colleague's forward, and no reply goes to either sender", async () => {
		const text =
			'---------- Forwarded message ---------\nFrom: Zoe <zoe@example.com>\nSubject: Hours\n\nWhen are you open?';
		const { approved, held } = await harness.hold(
			question(1, {
				subject: 'Answer',
				from: 'wordpress@example.org',
				text: 'Email: zoe@example.com\nWhen are you open?',
			}),
			question(2, { subject: 'Fwd: Hours', from: 'alex@example.org', text }),
		);

		expect(approved).toEqual([]);
		expect(await harness.waiting()).toMatchObject([{ reason: 'relayed' }, { reason: 'relayed' }]);
		expect((await harness.review(held)).map(({ review }) => review.reason)).toEqual([
			'noRecipient',
			'noRecipient',
		]);
		await harness.answerByHand(1, 'zoe@example.com');
		expect(await subjects()).toEqual(['Fwd: Hours']);
	});
});

describe('the acknowledgement', () => {
	const ACKNOWLEDGEMENT = 'Thank you. One of us will answer within a day.';
	beforeEach(() => void (harness.gateOptions = { acknowledgement: ACKNOWLEDGEMENT }));

	test('goes once to a waiting customer, whose mail still waits and can be answered', async () => {
		const { approved, held } = await harness.hold(
			question(1),
			question(2, { from: 'c1@example.com' }),
		);
		const sent = await harness.send([...approved, ...approved]);
		await harness.mailbox('saveDraft', {}, sent.slice(1));

		expect(sent.map(({ send }) => send.reason)).toEqual([
			undefined,
			...Array(3).fill('alreadyAcknowledged'),
		]);
		expect((await simpleParser(harness.smtp.messages[0].raw)).text).toBe(`${ACKNOWLEDGEMENT}\n`);
		expect(await harness.waiting()).toMatchObject([{ state: 'held' }, { state: 'held' }]);
		expect(await drafts()).toEqual([]);
		expect(await harness.send(await harness.review([held[0]]))).toMatchObject([
			{ send: { status: 'sent' }, reply: EDIT },
		]);
	});

	test('goes to nobody who has a partial answer or may not be written to', async () => {
		const { approved } = await harness.hold(
			question(1, { subject: 'Partial' }),
			question(2, { headers: { 'Reply-To': 'other@example.net' } }),
			question(3, { from: 'wordpress@example.org' }),
		);

		expect(approved).toMatchObject([{ route: 'partial' }]);
	});

	test('does not follow an answer, and its failure leaves the mail as it was', async () => {
		const { approved, held } = await harness.hold(...questions(1, 2));
		await harness.send(await harness.review([held[0]]));
		await harness.smtp.stop();

		expect((await harness.send(approved)).map(({ send }) => send.status)).toEqual([
			'refused',
			'refused',
		]);
		expect(await harness.waiting()).toMatchObject([{ state: 'held', reason: 'needsPerson' }]);
	});
});

describe('drafts', () => {
	test("an empty one leaves room for the message's own, which replaces it", async () => {
		const { held } = await harness.hold();
		const text = { draftSource: 'text', text: 'We will look into it.' };
		const results = [];
		for (const parameters of [{}, {}, text, text, {}])
			results.push(...(await harness.mailbox('saveDraft', parameters, held)));

		expect(results.map(({ savedDraft }) => savedDraft.status)).toEqual([
			'filed',
			'skipped',
			'filed',
			'skipped',
			'skipped',
		]);
		expect(await drafts()).toMatchObject([{ text: 'We will look into it.\n' }]);
	});

	test('ours goes when its mail is answered or dismissed, and one that was changed stays', async () => {
		const { held } = await harness.hold(...questions(1, 5, { subject: 'Complaint' }));
		await harness.mailbox('saveDraft', {}, held);
		const fourth = (await harness.account.messages('Drafts'))[3];
		await harness.account.expunge(fourth.uid, 'Drafts');
		await harness.account.deliver(`${fourth.raw}My own words\r\n`, { folder: 'Drafts' });
		const left = async () => (await drafts()).map(({ inReplyTo }) => inReplyTo[2]);

		await harness.send(await harness.review([held[0]]));
		await harness.review([held[1]], { decision: 'dismiss' });
		expect(await left()).toEqual(['3', '5', '4']);
		await harness.answerByHand(3);
		await harness.answerByHand(4);
		await harness.sweep();
		expect(await left()).toEqual(['5', '4']);
	});

	test('a running trigger notices an answer', async () => {
		await harness.mailbox('saveDraft', {}, (await harness.hold()).held);
		await harness.answerByHand(9);
		const activation = await harness
			.workflow({ startFrom: 'new', options: { sweepSeconds: 1 } })
			.activate();

		await harness.answerByHand(1);

		await until(async () => !(await drafts()).length).finally(() => activation.deactivate());
		expect((await harness.audit('draft')).at(-1).outcome).toBe('removed');
	});

	test("a person's reply that is not sent is filed beside a partial answer", async () => {
		const { approved, held } = await harness.hold(question(1, { subject: 'Partial' }));
		await harness.send(approved);
		await harness.mailbox('saveDraft', {}, held);

		await harness.mailbox(
			'saveDraft',
			{},
			await harness.call('sendReply', { mode: 'dryRun' }, await harness.review(held)),
		);

		expect(await drafts()).toMatchObject([{ text: `${EDIT}\n` }]);
		expect(await subjects('approvedDrafts')).toEqual(['Partial']);
	});
});

describe('Move and Flag', () => {
	test('work by handle, and a mail that we moved is still answered', async () => {
		const { approved } = await harness.hold(question(1, { subject: 'Answer' }));
		await harness.account.createFolder('Done');

		await harness.mailbox('flag', { flag: 'flagged' }, approved);
		await harness.mailbox('flag', { flag: 'read' }, approved);
		await harness.mailbox('flag', { flag: 'unread' }, approved);
		const moved = await harness.mailbox('move', { toFolder: 'Done' }, approved);

		expect(await harness.account.messages('Done')).toMatchObject([{ flags: ['\\Flagged'] }]);
		expect(await harness.mailbox('read', { handle: moved[0].organized.handle })).toMatchObject([
			{ mail: { subject: 'Answer' } },
		]);
		expect(await harness.send(moved)).toMatchObject([{ send: { status: 'sent' } }]);
		await expect(harness.mailbox('move', { toFolder: 'Done' }, approved)).rejects.toThrow(
			/moved or deleted/,
		);
	});

	test.each(['move', 'flag'])('%s is refused to an agent', async (operation) => {
		const tool = { getNode: () => ({ type: 'n8n-nodes-safe-reply.mailboxTool' }) };

		await expect(HANDLERS[operation](tool as never, undefined, 0)).rejects.toThrow(
			/An agent may not/,
		);
	});

	test('need Organize and an allowed folder', async () => {
		const { held } = await harness.hold();

		harness.credential.allowedFolders = 'INBOX';
		await expect(harness.mailbox('move', { toFolder: 'Sent' }, held)).rejects.toThrow(
			/only these folders/,
		);
		harness.credential.grants = ['read'];
		await expect(harness.mailbox('flag', {}, held)).rejects.toThrow(/may not organize/);
		expect(await harness.account.messages()).toMatchObject([{ flags: [] }]);
	});
});
