import '../quick-keys';
import { simpleParser } from 'mailparser';
import { allow } from '../../src/flows/allow-lists';
import { sharedStore } from '../../src/store/shared';
import { question, until } from '../../testkit';
import { node, outputOf } from '../../testkit/engine';
import { type ChainSetup, replyChain } from '../../testkit/reply-chain';
import { NOT_COVERED } from '../../testkit/scripted-model';
import { WorkflowHarness } from '../../testkit/workflow-harness';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(() => harness.close());

const live = (setup: ChainSetup = {}) =>
	harness.load(
		replyChain(setup, node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } })),
	);
const sent = () => Promise.all(harness.smtp.messages.map(({ raw }) => simpleParser(raw)));
const heldFor = (execution) => execution.json('Gate', 1).map(({ gate }) => gate.rules.join());

test('one mailbox answers each of three addresses from its own, and any other mail goes to a person', async () => {
	const entries = [
		{ address: 'bookings@inn.example', name: 'The Inn', signature: 'The Inn\n2 Quay Road' },
		{ address: 'maps@example.org', name: 'Map Room' },
	];
	Object.assign(harness.credential, { otherAddresses: { entries }, colleagues: '@staff.example' });

	const execution = await harness.receive(
		live({ gate: { options: { signature: 'The Shop' } } }),
		question(1, { to: 'help+web@example.org' }),
		question(2, { to: 'Bookings@inn.example' }),
		question(3, { to: 'maps@example.org' }),
		question(4, { to: 'jobs@example.org' }),
		question(5, { to: 'courier@example.net', headers: { Cc: 'help@example.org' } }),
		question(6, { from: 'sam@staff.example' }),
	);

	expect(
		(await sent()).map(({ from, text }) => [from!.value[0], text!.split('5pm.')[1].trim()]),
	).toEqual([
		[{ address: 'help@example.org', name: '' }, 'The Shop'],
		[{ address: 'bookings@inn.example', name: 'The Inn' }, 'The Inn\n2 Quay Road'],
		[{ address: 'maps@example.org', name: 'Map Room' }, 'Map Room'],
	]);
	expect(heldFor(execution)).toEqual(['otherAddress', 'onlyCopied', 'colleague']);
	expect(harness.model.drafts).toHaveLength(3);
});

describe('a web form', () => {
	const form = (n: number) =>
		question(n, {
			from: 'noreply@forms.example.net',
			subject: 'New message from books.example.org',
			headers: { 'Reply-To': `c${n}@example.com`, 'Auto-Submitted': 'auto-generated' },
		});
	const recipients = () => harness.smtp.messages.map(({ to }) => to.join());

	test('that the gate lists is answered at its Reply-To, with no link in the subject', async () => {
		await harness.receive(
			live({ gate: { options: { replyToSenders: '@forms.example.net' } } }),
			form(1),
		);

		expect(recipients()).toEqual(['c1@example.com']);
		expect((await sent())[0].subject).toBe('Re: New message from …');
	});

	test('that is not listed waits for a person, and is answered once it is listed on the Desk', async () => {
		const workflow = live();
		const execution = await harness.receive(workflow, form(1));
		const [{ mail }] = [...execution.json('Inbox'), ...execution.json('Inbox', 1)];
		const store = await sharedStore();

		expect([harness.model.calls, recipients()]).toEqual([0, []]);
		expect(await store.sql.all('SELECT id FROM messages WHERE waiting_since > 0')).toEqual([
			{ id: mail.id },
		]);

		await store.transaction({}, (tx) => allow(tx, mail.mailbox, 'forms', [mail.from.address]));
		await harness.receive(workflow, form(2));

		expect(recipients()).toEqual(['c2@example.com']);
	});

	test('that is listed later is answered with no restart of the trigger', async () => {
		const workflow = live();
		const { executions } = await harness.activate(workflow);
		workflow.workflow.nodes.Gate.parameters.options = { replyToSenders: '@forms.example.net' };
		await harness.inbox.deliver(question(1));
		await until(() => outputOf(executions, 'Send').length);

		await harness.inbox.deliver(form(2));

		await until(() => recipients().includes('c2@example.com'));
		expect(recipients()).toEqual(['c1@example.com', 'c2@example.com']);
	});
});

test.each([false, true])(
	'spam and a DMARC failure cost no call and get no acknowledgement (single output: %s)',
	async (singleOutput) => {
		harness.model.plan = NOT_COVERED;
		const trigger = { options: { trustedAuthServers: 'mx.example.org', singleOutput } };

		const execution = await harness.receive(
			live({ trigger, gate: { options: { acknowledgement: 'We will write soon.' } } }),
			question(1, { headers: { 'X-Spam-Flag': 'YES' } }),
			question(2, { headers: { 'Authentication-Results': 'mx.example.org; dmarc=fail' } }),
			question(3),
		);

		expect(heldFor(execution)).toEqual(['authenticationFailed', 'notCovered']);
		expect(harness.model.calls).toBe(1);
		expect(await sent()).toMatchObject([
			{ to: { text: 'c3@example.com' }, text: 'We will write soon.\n' },
		]);
	},
);
