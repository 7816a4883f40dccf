import '../quick-keys';
import { simpleParser } from 'mailparser';
import { question, questions } from '../../testkit';
import { chain, connect, node } from '../../testkit/engine';
import { type ChainSetup, replyChain } from '../../testkit/reply-chain';
import { ANSWER, NOT_COVERED, PARTIAL, planFor } from '../../testkit/scripted-model';
import { FACTS, WorkflowHarness } from '../../testkit/workflow-harness';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(async () => {
	jest.restoreAllMocks();
	await harness.close();
});

function workflow(setup: ChainSetup = {}, settings = {}) {
	const json = replyChain(setup, node('Send', 'sendReply', { mode: 'draft' }));
	connect(json, 'Gate', node('Save', 'mailbox', { operation: 'saveDraft' }), 1);
	return harness.load({ id: 'replies', ...json, settings });
}

async function runInEditor(setup?: ChainSetup) {
	expect((await workflow(setup).run()).error).toBeUndefined();
}

async function drafts() {
	const messages = await harness.inbox.messages('Drafts');
	return await Promise.all(
		messages.map(async ({ raw }) => (await simpleParser(raw)).text?.trim() ?? ''),
	);
}

test("a test's draft takes the place of the last one, and comes back once it is deleted", async () => {
	await harness.inbox.deliver(question(1));
	await runInEditor();
	const earlier = 'We are open Monday to Friday, 8am to 5pm.';
	harness.model.plan = planFor(earlier);
	const changed = { facts: { factsText: FACTS.replace('9am', '8am') } };

	await runInEditor(changed);

	expect(await drafts()).toEqual([expect.stringContaining(earlier)]);

	await harness.inbox.expunge((await harness.inbox.messages('Drafts'))[0].uid, 'Drafts');
	await runInEditor(changed);

	expect(await drafts()).toEqual([expect.stringContaining(earlier)]);
});

test('a test leaves one draft for a mail, whichever route it takes', async () => {
	await harness.inbox.deliver(question(1));

	for (const plan of [NOT_COVERED, PARTIAL, ANSWER]) {
		harness.model.plan = plan;
		await runInEditor();
	}

	expect(await drafts()).toEqual([expect.stringContaining('9am')]);
});

test('a test files no second note for held mail, and leaves the live draft alone', async () => {
	harness.model.plan = NOT_COVERED;
	await harness.receive(workflow(), question(1));
	const [live] = await harness.inbox.messages('Drafts');

	await runInEditor();
	await runInEditor();

	expect(await harness.inbox.messages('Safe Reply Review')).toHaveLength(1);
	expect(await harness.inbox.messages('Drafts')).toEqual([live, expect.anything()]);
});

test('a test puts no erased name back into the trail', async () => {
	harness.credential.grants = ['read', 'draft', 'erase'];
	const named = async () => JSON.stringify(await harness.audit()).match(/Lindqvist|@private/g);
	await harness.receive(
		workflow(),
		question(1, { from: 'zoe@private.example', subject: 'For Mrs Lindqvist' }),
	);
	expect(await named()).not.toBeNull();
	const erase = node('Erase', 'auditTrail', { operation: 'erase', address: 'zoe@private.example' });
	await harness.load(chain(erase)).run();

	await runInEditor();
	harness.model.plan = NOT_COVERED;
	await runInEditor();
	const reading = chain(
		node('Inbox', 'inboxTrigger'),
		node('Read', 'mailbox', { operation: 'read' }),
		node('Save', 'mailbox', { operation: 'saveDraft', draftSource: 'text', text: 'Hello' }),
	);
	expect((await harness.load(reading).run()).json('Save')).toHaveLength(1);

	expect(await named()).toBeNull();
});

test.each([
	[{}, true],
	[{ saveDataSuccessExecution: 'none' }, true],
	[{ saveDataSuccessExecution: 'none', saveDataErrorExecution: 'none' }, false],
])(
	'with the settings %j, the trigger says that n8n keeps the mail: %s',
	async (settings, warns) => {
		await harness.inbox.deliver(question(1));

		const [{ hints = [] }] = (await workflow({}, settings).run()).data.runData.Inbox;

		expect(hints.some(({ message }) => message.includes('Do not save'))).toBe(warns);
	},
);

test('by default a batch has 10 mails before a gate, and all of a backlog otherwise', async () => {
	harness.model.plan = NOT_COVERED;
	const bare = chain(node('Inbox', 'inboxTrigger', { startFrom: 'everything' }));
	const gated = replyChain({ trigger: { options: { parallel: 1 } } });

	expect(
		(await harness.receive(harness.load(bare), ...questions(1, 11))).json('Inbox'),
	).toHaveLength(11);
	expect((await harness.receive(harness.load(gated))).json('Inbox')).toHaveLength(10);
});
