import { simpleParser } from 'mailparser';
import { DAY, HOUR } from '../../src/duration';
import { newsletter, question, questions, until } from '../../testkit';
import { connect, node, outputOf } from '../../testkit/engine';
import { unchanged } from '../nodes/node-harness';
import { EDIT, ReviewDesk } from './desk';

const harness = new ReviewDesk();
const sentTexts = () =>
	Promise.all(harness.smtp.messages.map(async ({ raw }) => (await simpleParser(raw)).text));

test('an edited reply goes once, in the thread, is read back, and leaves no text in the trail', async () => {
	harness.provider = unchanged;
	const { held } = await harness.hold(question(1, { subject: 'Complaint' }));
	expect(held[0].card.suggestion).toContain('Monday to Friday');

	const approved = await harness.review(held, { text: `${EDIT.replaceAll('\n', '\r\n')}\r\n` });
	const sent = await harness.send(approved);

	expect(await harness.send(approved)).toMatchObject([{ send: { reason: 'alreadyAnswered' } }]);
	expect(harness.smtp.messages).toMatchObject([{ to: ['c1@example.com'] }]);
	const mail = await simpleParser(harness.smtp.messages[0].raw);
	expect(mail).toMatchObject({
		text: `${EDIT}\n`,
		subject: 'Re: Complaint',
		inReplyTo: '<q1@example.com>',
	});
	expect(mail.headers.get('auto-submitted')).toBe('no');
	expect(await harness.readBack(sent)).toMatchObject([{ verdict: 'match' }]);
	expect(await harness.waiting()).toEqual([]);
	expect(await harness.ledger('list')).toMatchObject([
		{ state: 'sent', assurance: 'person', verdict: 'match' },
	]);
	expect(await harness.audit('review')).toMatchObject([
		{
			outcome: 'approved',
			details: { assurance: 'person', edited: true, reviewer: approved[0].review.reviewer },
		},
	]);
	expect(JSON.stringify(await harness.audit())).not.toMatch(/Parking|Sam|Reed/);
});

test('the suggestion as it stands is not edited, and one name has one pseudonym', async () => {
	const { held } = await harness.hold(...questions(1, 3, { subject: 'Complaint' }));
	const names = ['Sam Reed', ' sam  reed', 'Alex'];

	const reviews = await harness.review(
		held.map((item, index) => ({ ...item, name: names[index] })),
		{ text: '={{ $json.card.suggestion }}', reviewer: '={{ $json.name }}' },
	);

	const [first, second, third] = reviews.map(({ review }) => review);
	expect(first).toEqual({ status: 'approved', edited: false, reviewer: second.reviewer });
	expect(third.reviewer).not.toBe(first.reviewer);
});

test('it finds its mail through the pairing, whatever the item says of the recipient', async () => {
	await harness.account.deliverMany(questions(1, 2));
	const json = harness.workflowJson();
	connect(json, 'Gate', node('Form', 'test.form'), 1);
	connect(
		json,
		'Form',
		node('Review', 'reviewReply', { text: '={{ $json.text }}', reviewer: 'Sam' }),
	);
	connect(
		json,
		'Review',
		node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } }),
	);
	const Form = ({ mail }) => ({
		text: `About ${mail.subject}`,
		gate: { holdId: 'x', to: 'other@example.net' },
	});

	await harness.activate(harness.load(json, { Form }), 2);
	await until(() => harness.smtp.messages.length === 2);

	expect(harness.smtp.messages.map(({ to }) => to)).toEqual([
		['c1@example.com'],
		['c2@example.com'],
	]);
	expect(await sentTexts()).toEqual(['About Question 1\n', 'About Question 2\n']);
});

test('a change after the review is refused', async () => {
	const [approved] = await harness.review((await harness.hold()).held);

	expect(await harness.send([{ ...approved, reply: 'Other words' }])).toMatchObject([
		{ send: { reason: 'edited' } },
	]);
});

test.each([
	['send', 'send'],
	['send', 'dismiss'],
	['dismiss', 'send'],
	['dismiss', 'dismiss'],
])('after %s, a second decision to %s is refused', async (first, second) => {
	const { held } = await harness.hold();
	await harness.review(held, { decision: first });

	const [again] = await harness.review(held, { decision: second, text: 'Second thoughts' });

	expect(again.review).toMatchObject({ status: 'refused', reason: 'alreadyDecided' });
	expect(again.gate).toBeUndefined();
});

test('run again with the same text, it gives the same approval until that is sent', async () => {
	const { held } = await harness.hold();
	const [[first], [second]] = [await harness.review(held), await harness.review(held)];
	await harness.send([second]);

	expect(second.gate).toEqual(first.gate);
	expect(await harness.review(held)).toMatchObject([{ review: { reason: 'alreadyDecided' } }]);
	expect((await harness.audit('review')).map(({ outcome }) => outcome)).toEqual([
		'approved',
		'refused',
	]);
});

test("a colleague's answer refuses the review before it, and the sending after it", async () => {
	const { held } = await harness.hold(...questions(1, 2));
	const approved = await harness.review([held[1]]);
	await harness.answerByHand(1);
	await harness.answerByHand(2);

	expect(await harness.review([held[0]])).toMatchObject([
		{ review: { reason: 'answeredMeanwhile' }, reply: EDIT },
	]);
	expect(await harness.send(approved)).toMatchObject([{ send: { reason: 'answeredMeanwhile' } }]);
	expect(harness.smtp.messages).toEqual([]);
	expect(await harness.waiting()).toEqual([]);
});

test('it cannot overrule a notice, not even a doubtful one', async () => {
	await harness.account.deliverMany([
		question(1, { headers: { 'X-Auto-Response-Suppress': 'All' } }),
		newsletter(),
	]);
	const executions = await harness.activate(
		harness.workflow({ options: { singleOutput: true } }),
		2,
	);
	const items = [1, 2].map((output) => outputOf(executions, 'Gate', output));

	expect(items).toMatchObject([[{ route: 'person' }], [{ route: 'none' }]]);
	expect(await harness.review(items.flat())).toMatchObject([
		{ review: { reason: 'notice' } },
		{ review: { reason: 'notice' } },
	]);
	expect(await harness.waiting()).toHaveLength(1);
});

test('it follows a partial answer as one further reply, and no full answer', async () => {
	const { approved, held } = await harness.hold(
		question(1, { subject: 'Partial' }),
		question(2, { subject: 'Answer' }),
	);
	await harness.send(approved);
	expect(held[0].card).toMatchObject({
		suggestion: '',
		text: expect.stringContaining('About to be sent to them'),
	});
	expect(await harness.waiting()).toMatchObject([{ route: 'partial', reason: 'notCovered' }]);

	await harness.send(await harness.review(held));

	expect(await harness.review([approved[1]])).toMatchObject([
		{ review: { reason: 'alreadyAnswered' } },
	]);
	expect(await harness.review(held, { text: 'More' })).toMatchObject([
		{ review: { reason: 'alreadyDecided' } },
	]);
	expect(await sentTexts()).toEqual([
		expect.stringContaining('Monday'),
		expect.stringContaining('Monday'),
		`${EDIT}\n`,
	]);
	expect(await harness.waiting()).toEqual([]);
});

test("the gate's approval gives way to a person's", async () => {
	const { approved } = await harness.hold(question(1, { subject: 'Answer' }));
	const reviewed = await harness.review(approved);

	expect(await harness.send([...approved, ...reviewed])).toMatchObject([
		{ send: { status: 'sent' } },
		{ send: { reason: 'reviewed' } },
	]);
	expect(await sentTexts()).toEqual([`${EDIT}\n`]);
});

test.each([
	[{ grants: ['read', 'send'] }, {}, /may not review\. Add Review/],
	[{ password: 'wrong' }, {}, /login|password/i],
	[{}, { text: ' \r\n\u200b' }, /Text of the reply is empty/],
	[{}, { text: 'x'.repeat(50_001) }, /over 50000 characters/],
	[{}, { reviewer: '' }, /Reviewer is empty/],
	[{}, { decision: '={{ "maybe" }}' }, /Decision must be one of/],
])(
	'a failure names its cause, and the mail can still be reviewed (%#)',
	async (credential, parameters, message) => {
		const { held } = await harness.hold();
		const good = harness.credential;
		harness.credential = { ...good, ...credential };

		await expect(harness.review(held, parameters)).rejects.toThrow(message);

		harness.credential = good;
		expect(await harness.waiting()).toHaveLength(1);
		expect(await harness.send(await harness.review(held))).toMatchObject([
			{ send: { status: 'sent' } },
		]);
	},
);

test('an item that no gate held is an error', async () => {
	await expect(harness.review([{ text: 'Hello' }])).rejects.toThrow(/No held mail/);
});

test('a manual run changes nothing, and is never sent', async () => {
	const { held } = await harness.hold();
	harness.mode = 'manual';
	const approved = await harness.review(held);
	await harness.review(held, { decision: 'dismiss' });
	harness.mode = 'webhook';

	expect(await harness.send(approved)).toMatchObject([{ send: { reason: 'testItem' } }]);
	expect(await harness.waiting()).toHaveLength(1);
});

test('old mail that was moved away can be answered, up to the end of the time for a review', async () => {
	const { held } = await harness.hold(...questions(1, 2));
	await harness.account.expunge(1);
	harness.advance(10 * DAY);
	await harness.waiting();

	expect(await harness.send(await harness.review([held[0]]))).toMatchObject([
		{ send: { status: 'sent' } },
	]);
	harness.advance(30 * DAY);
	expect(await harness.review([held[1]])).toMatchObject([{ review: { reason: 'expired' } }]);
});

test('the edit is taken while IMAP is down', async () => {
	const { held } = await harness.hold();
	await harness.imap.stop();
	const approved = await harness.review(held).finally(() => harness.imap.start());

	expect(await harness.send(approved)).toMatchObject([{ send: { status: 'sent' } }]);
});

test('through an SMTP outage of days, the partial answer and then the edit go without a second review', async () => {
	await harness.account.deliver(question(1, { subject: 'Partial' }));
	const json = harness.workflowJson();
	const send = node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } });
	connect(json, 'Gate', send);
	connect(json, 'Gate', node('Review', 'reviewReply', { text: EDIT, reviewer: 'Sam' }), 1);
	connect(json, 'Review', send);
	const workflow = harness.load(json);
	const nextTry = async (): Promise<void> => {
		const activation = await workflow.activate();
		await until(() => activation.executions.length).finally(() => activation.deactivate());
		await activation.settled();
		harness.advance(6 * HOUR);
	};
	await harness.smtp.stop();

	for (let tries = 0; tries < 12; tries++) await nextTry();
	expect(await harness.waiting()).toEqual([]);
	await harness.smtp.start();
	await nextTry();

	expect(await sentTexts()).toEqual([expect.stringContaining('Monday'), `${EDIT}\n`]);
	expect(await harness.audit('review')).toHaveLength(1);
}, 60_000);

test('an edit that never left goes after a replay, and one that was turned down is the suggestion', async () => {
	const { held } = await harness.hold(...questions(1, 2));
	const [, second] = await harness.review(held);
	await harness.send([{ ...second, reply: 'Other words' }]);

	await harness.ledger('replay', {}, await harness.waiting());
	const again = await harness.again(2);

	expect(again).toMatchObject({
		approved: [{ reply: EDIT }],
		held: [{ card: { suggestion: EDIT } }],
	});
	await harness.send([...again.approved, ...(await harness.review(again.held))]);
	expect(await sentTexts()).toEqual([`${EDIT}\n`, `${EDIT}\n`]);
});

test("a follow-up to a person's reply stays with people", async () => {
	harness.provider = unchanged;
	await harness.send(await harness.review((await harness.hold()).held));
	const headers = { References: '<q1@example.com>' };

	const { held } = await harness.hold(
		question(1, { subject: 'Answer', messageId: '<later@example.com>', headers }),
	);

	expect(held).toMatchObject([{ gate: { rules: ['colleagueInThread'] } }]);
});
