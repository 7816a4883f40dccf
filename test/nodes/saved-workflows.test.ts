// Nodes as 0.1.0 and 0.2.0 saved them: each keeps its meaning, is stricter, or names its upgrade step.
import '../quick-keys';
import { question, until } from '../../testkit';
import { chain, connect, type Json, node, outputOf, type WorkflowJson } from '../../testkit/engine';
import { CHAT_MODEL, replyChain } from '../../testkit/reply-chain';
import { ANSWER, DELIVERY, OPEN, planFor } from '../../testkit/scripted-model';
import { FACTS, FAITHFUL, WorkflowHarness, WRONG_PRICE } from '../../testkit/workflow-harness';
import { withRows } from './rows';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(async () => {
	jest.restoreAllMocks();
	await harness.close();
});

const saved = (name: string, type: string, typeVersion: number, parameters: Json = {}) =>
	node(name, type, parameters, { typeVersion });
const inbox = () => node('Inbox', 'inboxTrigger', { startFrom: 'everything' }, { id: 'inbox' });

/** The main example of 0.2.0, with its source confirmed. */
function mainExample({ facts = {}, draft = {}, gate = {}, reviewer = false } = {}): WorkflowJson {
	const workflow = chain(
		inbox(),
		saved('Facts', 'factSheet', 2, { factsText: FACTS, confirmed: true, ...facts }),
		saved('Draft', 'draftReply', 1, draft),
		saved('Gate', 'citationGate', 2, gate),
		saved('Send', 'sendReply', 1, { mode: 'live', options: { sentCopy: 'never' } }),
	);
	connect(workflow, 'Gate', saved('Save', 'mailbox', 1, { operation: 'saveDraft' }), 1);
	connect(workflow, node(CHAT_MODEL, 'test.chatModel'), 'Draft', 'ai_languageModel');
	return reviewer ? connect(workflow, CHAT_MODEL, 'Gate', 'ai_languageModel') : workflow;
}

test('the main example leaves its mail to a person, with a note, until its source is confirmed', async () => {
	const execution = await harness.receive(
		harness.load(mainExample({ facts: { confirmed: undefined } })),
		question(1),
	);

	expect(execution.json('Save')).toMatchObject([
		{
			reason: expect.stringContaining('Every Word Is Meant for Customers'),
			savedDraft: { status: 'filed' },
		},
	]);
	expect(await harness.inbox.messages('Safe Reply Review')).toHaveLength(1);
	expect([harness.model.calls, harness.smtp.messages.length]).toEqual([0, 0]);
});

test.each([
	[undefined, undefined, 'quoted'],
	['natural', 'natural', 'reviewed'],
	[undefined, 'natural', 'quoted'],
	['natural', undefined, 'quoted'],
])(
	'Wording %s in Draft Reply and %s in the gate is still %s',
	async (drafted, checked, assurance) => {
		harness.model.plan = planFor(OPEN, 'Come by on a weekday, 9am to 5pm.');
		// The gate had its Reviewer input only for natural wording.
		const json = mainExample({
			draft: { wording: drafted },
			gate: { wording: checked },
			reviewer: !!checked,
		});

		const [{ gate, reply }] = (await harness.receive(harness.load(json), question(1))).json('Send');

		expect([gate.assurance, reply.includes(OPEN)]).toEqual([assurance, assurance === 'quoted']);
	},
);

test.each([
	['both nodes', { replyToSenders: 'c1@example.com' }, ['ana@example.com']],
	['Fact Sheet alone', {}, []],
])('Reply-To Senders in %s answers whom it did', async (_, options, answered) => {
	const facts = {
		useRecords: true,
		recordTemplates: 'Order {order} has left.',
		options: { replyToSenders: 'c1@example.com' },
	};
	harness.model.plan = planFor('Order A-1 has left.');
	const workflow = withRows(harness, mainExample({ facts, gate: { options } }), [
		{ email: 'ana@example.com', order: 'A-1' },
	]);

	await harness.receive(workflow, question(1, { headers: { 'Reply-To': 'ana@example.com' } }));

	expect(harness.smtp.messages.flatMap(({ to }) => to)).toEqual(answered);
});

describe.each([1, 2])('version %d of the gate', (version) => {
	const alone = (parameters: Json, items: Json[]) =>
		harness
			.load(
				chain(
					saved('Gate', 'citationGate', version, {
						factSource: 'text',
						factsText: FACTS,
						...parameters,
					}),
				),
			)
			.run({ items });

	test('passes only whole facts, whatever mode, synonyms and language packs it names', async () => {
		const options = { synonyms: 'delivery, haulage', languagePacks: '[]' };
		const others = ['Standard haulage costs $5 and takes 3 days.', `${DELIVERY} Returns are free.`];
		const items = [FAITHFUL, WRONG_PRICE, ...others.map((reply) => ({ reply, facts: [DELIVERY] }))];

		for (const mode of ['grounded', 'verbatim', 'values']) {
			const execution = await alone({ mode, options }, items);

			expect(execution.json('Gate')).toMatchObject([{ gate: { reply: FAITHFUL.reply } }]);
			expect(execution.json('Gate', 1)).toHaveLength(3);
		}
	});

	test.each([{ categories: 'hours' }, { minConfidence: 0.8 }])(
		'with %j, is not passed by a model that answers with a plan',
		async (options) => {
			const execution = await alone({ mode: 'verbatim', options }, [{ output: ANSWER }]);

			expect(execution.json('Gate', 1)).toHaveLength(1);
		},
	);
});

test.each([
	[1, {}, 'Version 1 of Fact Sheet is gone'],
	[2, { drafter: 'quote' }, 'no longer drafts'],
	[2, { drafter: 'model' }, 'no longer drafts'],
])(
	'Fact Sheet %d with %j names the step, and its mail is answered after it',
	async (version, parameters, cause) => {
		const old = chain(
			inbox(),
			saved('Facts', 'factSheet', version, { factsText: FACTS, ...parameters }),
			saved('Gate', 'citationGate', version),
		);

		const { error } = await harness.receive(harness.load({ id: 'replies', ...old }), question(1));

		expect(error?.message).toMatch(new RegExp(`${cause}.*Draft Reply.*Publish`));

		const now = Date.now;
		jest.spyOn(Date, 'now').mockImplementation(() => now() + 60_000);
		const upgraded = replyChain();
		upgraded.nodes[0] = inbox();
		const { executions } = await harness.activate(harness.load({ id: 'replies', ...upgraded }));

		expect(await until(() => outputOf(executions, 'Gate')[0])).toMatchObject({
			gate: { to: 'c1@example.com' },
		});
	},
);

test('version 1 of the gate keeps its error output, so that no mail leaves by one without a wire', async () => {
	const gate = saved('Gate', 'citationGate', 1, { factSource: 'text', factsText: '' });
	const json = chain(inbox(), { ...gate, onError: 'continueErrorOutput' });
	connect(json, 'Gate', node('Errors', 'n8n-nodes-base.noOp'), 2);

	const execution = await harness.receive(harness.load(json), question(1));

	expect(execution.json('Errors')).toMatchObject([
		{ mail: { subject: 'Question 1' }, error: expect.stringContaining('empty') },
	]);
});
