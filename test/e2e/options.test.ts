import { DEFAULT_USER, mailboxCredential, newsletter } from '../../testkit';
import { FACTS, FAITHFUL, setModel } from '../../testkit/set-model';
import {
	chain,
	type MockImap,
	node,
	outputOf,
	question,
	sharedN8n,
	startMockImap,
} from '../../testkit/real';

const n8n = sharedN8n();
let imap: MockImap;
let mailboxes = 0;

beforeAll(async () => (imap = await startMockImap()));
afterAll(() => imap.close());

/** Publishes trigger, model and gate on a mailbox of its own, and waits for the gate to run. */
async function published(mails: [Buffer, Date?][], trigger: object, gate: object = {}) {
	const user = `options${++mailboxes}@example.org`;
	for (const [raw, date] of mails) await imap.account(user).deliver(raw, { date });
	const workflow = await n8n.createWorkflow(
		chain(
			node('Inbox', 'inboxTrigger', { startFrom: 'everything', ...trigger }),
			setModel(FAITHFUL),
			node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS, ...gate }),
		),
		await n8n.createCredential(
			'safeReplyMailboxApi',
			mailboxCredential({ imap }, { user, fromAddress: DEFAULT_USER }),
		),
	);
	await workflow.activate();
	const executions = await workflow.waitForExecutions((all) => all.some((it) => it.ran('Gate')));
	await workflow.deactivate();
	return executions;
}

test.each([
	{ startFrom: 'uid', startUid: 2, options: { handOff: 'noWait' } },
	{ startFrom: 'date', startDate: '2020-01-01T00:00:00' },
])('the trigger starts from %j', async (trigger) => {
	const executions = await published(
		[[question(1), new Date('2019-06-01')], [question(2)]],
		trigger,
	);

	expect(outputOf(executions, 'Inbox').map(({ mail }) => mail.subject)).toEqual(['Question 2']);
});

test('a listed web form is answered at its Reply-To, with a signature', async () => {
	const form = question(1, {
		from: 'noreply@forms.example.net',
		headers: { 'Reply-To': 'ana@example.com' },
	});
	const options = {
		replyToSenders: '@forms.example.net',
		signOffs: 'Harbour Books',
		signature: '1 Quay Street',
	};
	const executions = await published([[form]], {}, { options });

	expect(outputOf(executions, 'Gate')).toMatchObject([
		{ gate: { to: 'ana@example.com', body: `${FAITHFUL.reply}\n\n1 Quay Street` } },
	]);
});

test('bulk mail can pass as mail, and is held when authentication is required', async () => {
	const executions = await published(
		[[newsletter({ subject: 'Question 1' })]],
		{ options: { ignoredNotices: ['bulk'] } },
		{ options: { requireAuthentication: true } },
	);

	expect(outputOf(executions, 'Gate', 1)[0].gate.rules).toEqual(['authenticationFailed']);
});
