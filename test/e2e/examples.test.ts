import { simpleParser } from 'mailparser';
import { example, type NodeChanges } from '../../scripts/examples';
import { createCredentials, type Playground, startPlayground } from '../../scripts/playground';
import { SHOP_ADDRESS } from '../../scripts/sample-mail';
import {
	type CredentialRef,
	type Json,
	mailboxCredential,
	outputOf,
	question,
	sharedN8n,
} from '../../testkit/real';

const n8n = sharedN8n();
let playground: Playground;
let credentials: CredentialRef;

beforeEach(async () => {
	playground = await startPlayground();
	credentials = await createCredentials(n8n, playground);
});
afterEach(() => playground.close());

/** With saving on, since that is how a test sees an execution. */
function load(name: string, changes?: NodeChanges) {
	return n8n.createWorkflow({ ...example(name, changes), settings: {} }, credentials);
}

async function inFolder(folder: string) {
	const messages = await playground.inbox.messages(folder);
	return Promise.all(messages.map(({ raw }) => simpleParser(raw)));
}

test('with a credential that may only read, the no-model example shows its replies and changes nothing', async () => {
	const data = mailboxCredential(playground, { user: SHOP_ADDRESS, grants: ['read'] });
	credentials = await n8n.createCredential('safeReplyMailboxApi', data);

	const execution = await (await load('answer-without-a-model')).run();

	expect(execution.error).toBeUndefined();
	expect(execution.json('Inbox Trigger')).toHaveLength(10);
	const about = (subject: string) => (item: Json) => item.mail.subject === subject;
	expect(execution.json('Send Reply', 1).find(about('Opening hours'))).toMatchObject({
		send: { status: 'dryRun' },
		reply: expect.stringContaining('The shop is open Tuesday to Saturday, 9am to 6pm.'),
	});
	expect(execution.json('Citation Gate', 1).find(about('Summer job'))?.gate.rules).toEqual([
		'notCovered',
	]);
	expect(playground.smtp.accepted).toBe(0);
	expect(await inFolder('Drafts')).toEqual([]);
});

test('the model example, as it is shipped, files its replies in Drafts and sends nothing', async () => {
	const execution = await (await load('answer-with-a-model')).run();

	expect(execution.error).toBeUndefined();
	const drafts = await inFolder('Drafts');
	expect(drafts.find(({ subject }) => subject === 'Re: Weekend hire')?.text).toContain('$28 a day');
	// The partial answer has a second draft, for the rest.
	expect(drafts).toHaveLength(6);
	expect(playground.model.requests).toHaveLength(5);
	// This credential may send, so the dry run tries its login, once.
	expect(playground.smtp.accepted).toBe(1);
	expect(playground.smtp.messages).toEqual([]);
});

test("the README's first reply: cells pasted from a spreadsheet answer a mail in Drafts", async () => {
	const rows = [
		'Quay Cycles\t',
		'Question\tAnswer',
		'When are you open?\tTuesday to Saturday, 9am to 6pm.',
		'Do you hire bikes?\tYes, for $28 a day.',
	];
	await playground.inbox.recreate([question(1)]);
	playground.model.script = () => '{"route":"answer","asks":[{"facts":["F1"]}]}';
	const changes = { 'Fact Sheet': { parameters: { factsText: `${rows.join('\r\n')}\r\n` } } };

	await (await load('answer-with-a-model', changes)).run();

	expect(await inFolder('Drafts')).toMatchObject([
		{
			text: expect.stringMatching(
				/When are you open\?\nTuesday to Saturday, 9am to 6pm\.\n\n.*\nQuay Cycles\n/,
			),
		},
	]);
});

test('live, a full answer, a partial one, a complaint and thanks each take their route', async () => {
	const { inbox, model, smtp } = playground;
	const subjects = ['Opening hours', 'Weekend hire', 'Still broken', 'Thank you'];
	await inbox.recreate(
		subjects.map((subject, n) => question(n, { subject, text: 'As in the subject.' })),
	);
	const workflow = await load('answer-with-a-model', {
		'Inbox Trigger': { parameters: { startFrom: 'everything' } },
		'Send Reply': { parameters: { mode: 'live' } },
	});

	await workflow.activate();
	const executions = await workflow
		.waitForExecutions(1, 120_000)
		.finally(() => workflow.deactivate());

	expect(executions[0].error).toBeUndefined();
	const routes = [0, 1, 2].map((output) =>
		outputOf(executions, 'Citation Gate', output).map(({ route }) => route),
	);
	expect(routes).toEqual([['answer', 'partial'], ['partial', 'person'], ['none']]);
	expect(model.requests).toHaveLength(4);
	const sent = await Promise.all(
		smtp.messages.map(async ({ to, raw }) => [...to, (await simpleParser(raw)).text]),
	);
	expect(sent).toEqual([
		[
			'c0@example.com',
			expect.stringContaining('The shop is open Tuesday to Saturday, 9am to 6pm.'),
		],
		['c1@example.com', expect.stringMatching(/\$28 a day[^]*get back to you/)],
	]);
	expect(outputOf(executions, 'Sent Readback').map(({ readback }) => readback.verdict)).toEqual([
		'match',
		'match',
	]);
	const drafts = (await inFolder('Drafts')).map(({ subject }) => subject);
	expect(drafts).toContain('Re: Still broken');
	expect(drafts).not.toContain('Re: Thank you');
});

test('the gate alone approves one draft and holds two', async () => {
	const execution = await (await load('gate-alone')).run();

	expect(execution.json('Post the Answer')).toMatchObject([
		{ gate: { reply: expect.stringContaining('$65') } },
	]);
	expect(execution.json('Ask a Person').map(({ gate }) => gate.rules)).toEqual([
		['wrongValue'],
		['conditionDropped'],
	]);
});

test("the readback after Send Email matches, and shows n8n's attribution once that is on", async () => {
	const plain = await (await load('readback-after-send-email')).run();
	const changes = { 'Send Email': { parameters: { options: { appendAttribution: true } } } };
	const attributed = await (await load('readback-after-send-email', changes)).run();

	expect(plain.json('Landed as Written')).toHaveLength(1);
	expect(attributed.json('Landed Changed')).toMatchObject([
		{ readback: { diff: expect.stringContaining('n8n') } },
	]);
});

test('the digest reports the counts and the state of the trail', async () => {
	const workflow = await load('daily-digest', { 'Email It to Me': { disabled: false } });

	const execution = await workflow.run();

	expect(execution.error).toBeUndefined();
	expect(await inFolder('Sent')).toMatchObject([
		{
			subject: expect.stringMatching(/^Safe Reply: \d+ received, \d+ sent$/),
			text: expect.stringMatching(/last 24 hours[^]*chain is whole[^]*Anchor: \S{20}/),
		},
	]);
});

test("with the playground's script for a model, Tidy gives the facts back and a rehearsal its report", async () => {
	const rehearsal = { Rehearsal: { parameters: { operation: 'run' } } };

	const tidied = await (await load('improve-the-facts')).run();
	const rehearsed = await (await load('rehearse', rehearsal)).run();

	expect([tidied.error, rehearsed.error]).toEqual([undefined, undefined]);
	expect(JSON.stringify(tidied.json('Propose Facts'))).toContain('Bike hire costs $28 a day');
	expect(JSON.stringify(rehearsed.json('Rehearsal'))).toContain('winter storage');
});
