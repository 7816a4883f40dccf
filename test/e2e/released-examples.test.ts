import { simpleParser } from 'mailparser';
import { example, type NodeChanges, RELEASED } from '../../scripts/examples';
import { createCredentials, type Playground, startPlayground } from '../../scripts/playground';
import { type CredentialRef, outputOf, question, sharedN8n } from '../../testkit/real';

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
	return n8n.createWorkflow({ ...example(name, changes, RELEASED), settings: {} }, credentials);
}

async function inFolder(folder: string) {
	const messages = await playground.inbox.messages(folder);
	return Promise.all(messages.map(({ raw }) => simpleParser(raw)));
}

test('the released model example retries once and keeps each reply with its sender', async () => {
	const OPEN = 'The shop is open Tuesday to Saturday, 9am to 6pm.';
	const DELIVERY = 'Delivery costs $8 and takes 3 to 5 working days.';
	const GIFT = 'Gift cards are valid for 12 months.';
	const draft = (fact: string, reply = fact) => JSON.stringify({ reply, facts: [fact] });
	const answers = [
		[draft(GIFT, GIFT.replace('12', '24')), draft(GIFT, GIFT.replace('12', '36'))],
		[draft(OPEN)],
		[JSON.stringify({ reply: '', facts: [] })],
		[draft(DELIVERY, DELIVERY.replace('8', '2')), draft(DELIVERY)],
		['Sure, here is my answer.', draft(GIFT)],
	];
	const { inbox, model, smtp } = playground;
	model.script = ({ prompt }) => answers[Number(/Question (\d)/.exec(prompt)?.[1])].shift() ?? '';
	await inbox.recreate(answers.map((_, n) => question(n)));
	const workflow = await load('answer-with-a-model', {
		'Inbox Trigger': { parameters: { startFrom: 'everything', batchSize: 10 } },
		'Send Reply': { parameters: { mode: 'live' } },
	});

	await workflow.activate();
	const executions = await workflow
		.waitForExecutions(1, 120_000)
		.finally(() => workflow.deactivate());

	expect(executions[0].error).toBeUndefined();
	expect(model.requests).toHaveLength(8);
	const retry = model.requests.findLast(({ prompt }) => prompt.includes('Question 3'));
	expect(retry?.prompt).toMatch(/Your first answer[^]*\$2[^]*Your reply was held/);
	const sent = await Promise.all(
		smtp.messages.map(async ({ to, raw }) => [...to, (await simpleParser(raw)).text?.trim()]),
	);
	expect(sent).toEqual([
		['c1@example.com', OPEN],
		['c3@example.com', DELIVERY],
		['c4@example.com', GIFT],
	]);
	expect(outputOf(executions, 'Sent Readback')).toHaveLength(3);
	const drafts = await inFolder('Drafts');
	expect(drafts.map(({ subject }) => subject).sort()).toEqual(['Re: Question 0', 'Re: Question 2']);
	expect(drafts.map(({ text }) => text).join()).not.toMatch(/24|36/);
});

test.each([
	[
		'answer-without-a-model',
		'Send Reply',
		1,
		{ gate: { verdict: 'approved', body: expect.any(String) } },
	],
	['gate-alone', 'Post the Answer', 0, { gate: { reply: expect.stringContaining('$65') } }],
	['readback-after-send-email', 'Landed as Written', 0, { readback: { verdict: 'match' } }],
])('the released %s still runs', async (name, last, output, item) => {
	const execution = await (await load(name)).run();

	expect(execution.error).toBeUndefined();
	expect(execution.json(last, output)[0]).toMatchObject(item);
});

test('the released digest still runs', async () => {
	const workflow = await load('daily-digest', { 'Email It to Me': { disabled: false } });

	expect((await workflow.run()).error).toBeUndefined();
	expect(await inFolder('Sent')).toMatchObject([
		{ text: expect.stringContaining('chain is whole') },
	]);
});
