import { simpleParser } from 'mailparser';
import { HANDLERS } from '../../nodes/Mailbox/handlers';
import { HOUR } from '../../src/duration';
import { buildMessage, newsletter, question, questions, until } from '../support';
import { EDIT, ReviewDesk } from './desk';

const desk = new ReviewDesk();
const subjects = async (list?: string) => (await desk.waiting(list)).map(({ subject }) => subject);
const drafts = async () =>
	Promise.all((await desk.account.messages('Drafts')).map(({ raw }) => simpleParser(raw)));

describe('the waiting list', () => {
	test('is oldest first, has the reasons, and keeps approved drafts apart', async () => {
		await desk.mailbox(
			'saveDraft',
			{},
			(await desk.hold(question(1, { subject: 'Complaint' }))).held,
		);
		desk.advance(HOUR);
		const { approved } = await desk.hold(question(2), question(3, { subject: 'Answer' }));
		await desk.call('sendReply', { mode: 'draft' }, approved);

		expect(await desk.waiting()).toMatchObject([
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
		const { held } = await desk.hold(...questions(1, 5));
		await desk.answerByHand(1);
		await desk.account.expunge(1);
		await desk.account.addFlags(2, ['\\Answered']);
		await desk.review([held[2]], { decision: 'Dismiss' });
		await desk.answerByHand(4, 'colleague@example.org');
		const away = { 'In-Reply-To': '<q5@example.com>', 'Auto-Submitted': 'auto-replied' };
		await desk.account.deliver(buildMessage({ to: 'c5@example.com', headers: away }), {
			folder: 'Sent',
		});

		expect(await subjects()).toEqual(['Question 4', 'Question 5']);
		expect(await desk.waiting('answered')).toHaveLength(2);
	});

	test('loses a mail whose draft a person sends', async () => {
		await desk.call(
			'sendReply',
			{ mode: 'draft' },
			(await desk.hold(question(1, { subject: 'Answer' }))).approved,
		);
		const [{ raw }] = await desk.account.messages('Drafts');

		await desk.account.deliver(raw, { folder: 'Sent' });

		expect(await desk.waiting('approvedDrafts')).toEqual([]);
	});

	test('is counted in the digest, which asks for attention past the set time', async () => {
		await desk.hold(...questions(1, 2));
		desk.advance(5 * HOUR);
		await desk.sweep();

		const [[calm], [urgent]] = [
			await desk.ledger('digest'),
			await desk.ledger('digest', { maxWaitHours: 4 }),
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
		await desk.hold(
			question(1, { headers: { 'List-Unsubscribe': '<mailto:leave@example.com>' } }),
			question(2, { headers: { 'X-Auto-Response-Suppress': 'All' } }),
			newsletter(),
		);

		const waiting = await desk.waiting();
		expect(waiting).toMatchObject([
			{ subject: 'Question 1', reason: 'bulk' },
			{ subject: 'Question 2', reason: 'autoReply' },
		]);
		await desk.ledger('dismiss', {}, [waiting[0]]);
		await desk.answerByHand(2);
		expect(await desk.waiting()).toEqual([]);
	});

	test("has a web form with no Reply-To and a colleague's forward, and no reply goes to either sender", async () => {
		const text =
			'---------- Forwarded message ---------\nFrom: Zoe <zoe@example.com>\nSubject: Hours\n\nWhen are you open?';
		const { approved, held } = await desk.hold(
			question(1, {
				subject: 'Answer',
				from: 'wordpress@example.org',
				text: 'Email: zoe@example.com\nWhen are you open?',
			}),
			question(2, { subject: 'Fwd: Hours', from: 'alex@example.org', text }),
		);

		expect(approved).toEqual([]);
		expect(await desk.waiting()).toMatchObject([{ reason: 'relayed' }, { reason: 'relayed' }]);
		expect((await desk.review(held)).map(({ review }) => review.reason)).toEqual([
			'noRecipient',
			'noRecipient',
		]);
		await desk.answerByHand(1, 'zoe@example.com');
		expect(await subjects()).toEqual(['Fwd: Hours']);
	});
});

describe('the acknowledgement', () => {
	const ACKNOWLEDGEMENT = 'Thank you. One of us will answer within a day.';
	beforeEach(() => void (desk.gateOptions = { acknowledgement: ACKNOWLEDGEMENT }));

	test('goes once to a waiting customer, whose mail still waits and can be answered', async () => {
		const { approved, held } = await desk.hold(
			question(1),
			question(2, { from: 'c1@example.com' }),
		);
		const sent = await desk.send([...approved, ...approved]);
		await desk.mailbox('saveDraft', {}, sent.slice(1));

		expect(sent.map(({ send }) => send.reason)).toEqual([
			undefined,
			...Array(3).fill('alreadyAcknowledged'),
		]);
		expect((await simpleParser(desk.smtp.messages[0].raw)).text).toBe(`${ACKNOWLEDGEMENT}\n`);
		expect(await desk.waiting()).toMatchObject([{ state: 'held' }, { state: 'held' }]);
		expect(await drafts()).toEqual([]);
		expect(await desk.send(await desk.review([held[0]]))).toMatchObject([
			{ send: { status: 'sent' }, reply: EDIT },
		]);
	});

	test('goes to nobody who has a partial answer or may not be written to', async () => {
		const { approved } = await desk.hold(
			question(1, { subject: 'Partial' }),
			question(2, { headers: { 'Reply-To': 'other@example.net' } }),
			question(3, { from: 'wordpress@example.org' }),
		);

		expect(approved).toMatchObject([{ route: 'partial' }]);
	});

	test('does not follow an answer, and its failure leaves the mail as it was', async () => {
		const { approved, held } = await desk.hold(...questions(1, 2));
		await desk.send(await desk.review([held[0]]));
		await desk.smtp.stop();

		expect((await desk.send(approved)).map(({ send }) => send.status)).toEqual([
			'refused',
			'refused',
		]);
		expect(await desk.waiting()).toMatchObject([{ state: 'held', reason: 'needsPerson' }]);
	});
});

describe('drafts', () => {
	test("an empty one leaves room for the message's own, which replaces it", async () => {
		const { held } = await desk.hold();
		const text = { draftSource: 'text', text: 'We will look into it.' };
		const results = [];
		for (const parameters of [{}, {}, text, text, {}])
			results.push(...(await desk.mailbox('saveDraft', parameters, held)));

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
		const { held } = await desk.hold(...questions(1, 5, { subject: 'Complaint' }));
		await desk.mailbox('saveDraft', {}, held);
		const fourth = (await desk.account.messages('Drafts'))[3];
		await desk.account.expunge(fourth.uid, 'Drafts');
		await desk.account.deliver(`${fourth.raw}My own words\r\n`, { folder: 'Drafts' });
		const left = async () => (await drafts()).map(({ inReplyTo }) => inReplyTo[2]);

		await desk.send(await desk.review([held[0]]));
		await desk.review([held[1]], { decision: 'dismiss' });
		expect(await left()).toEqual(['3', '5', '4']);
		await desk.answerByHand(3);
		await desk.answerByHand(4);
		await desk.sweep();
		expect(await left()).toEqual(['5', '4']);
	});

	test('a running trigger notices an answer', async () => {
		await desk.mailbox('saveDraft', {}, (await desk.hold()).held);
		await desk.answerByHand(9);
		const activation = await desk
			.workflow({ startFrom: 'new', options: { sweepSeconds: 1 } })
			.activate();

		await desk.answerByHand(1);

		await until(async () => !(await drafts()).length).finally(() => activation.deactivate());
		expect((await desk.audit('draft')).at(-1).outcome).toBe('removed');
	});

	test("a person's reply that is not sent is filed beside a partial answer", async () => {
		const { approved, held } = await desk.hold(question(1, { subject: 'Partial' }));
		await desk.send(approved);
		await desk.mailbox('saveDraft', {}, held);

		await desk.mailbox(
			'saveDraft',
			{},
			await desk.call('sendReply', { mode: 'dryRun' }, await desk.review(held)),
		);

		expect(await drafts()).toMatchObject([{ text: `${EDIT}\n` }]);
		expect(await subjects('approvedDrafts')).toEqual(['Partial']);
	});
});

describe('Move and Flag', () => {
	test('work by handle, and a mail that we moved is still answered', async () => {
		const { approved } = await desk.hold(question(1, { subject: 'Answer' }));
		await desk.account.createFolder('Done');

		await desk.mailbox('flag', { flag: 'flagged' }, approved);
		await desk.mailbox('flag', { flag: 'read' }, approved);
		await desk.mailbox('flag', { flag: 'unread' }, approved);
		const moved = await desk.mailbox('move', { toFolder: 'Done' }, approved);

		expect(await desk.account.messages('Done')).toMatchObject([{ flags: ['\\Flagged'] }]);
		expect(await desk.mailbox('read', { handle: moved[0].organized.handle })).toMatchObject([
			{ mail: { subject: 'Answer' } },
		]);
		expect(await desk.send(moved)).toMatchObject([{ send: { status: 'sent' } }]);
		await expect(desk.mailbox('move', { toFolder: 'Done' }, approved)).rejects.toThrow(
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
		const { held } = await desk.hold();

		desk.credential.allowedFolders = 'INBOX';
		await expect(desk.mailbox('move', { toFolder: 'Sent' }, held)).rejects.toThrow(
			/only these folders/,
		);
		desk.credential.grants = ['read'];
		await expect(desk.mailbox('flag', {}, held)).rejects.toThrow(/may not organize/);
		expect(await desk.account.messages()).toMatchObject([{ flags: [] }]);
	});
});
