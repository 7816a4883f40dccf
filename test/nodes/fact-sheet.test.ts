import '../quick-keys';
import { accountFrom } from '../../src/account/from-credential';
import { addFact, approveProposals } from '../../src/flows/facts/decide';
import { continueImport, startImport } from '../../src/flows/facts/import';
import { listProposals } from '../../src/flows/facts/views';
import { onMailbox } from '../../src/flows/run';
import { sharedStore } from '../../src/store/shared';
import { question, until } from '../../testkit';
import { chain, node, outputOf } from '../../testkit/engine';
import { CONFIRMED, replyChain } from '../../testkit/reply-chain';
import { OPEN, planFor } from '../../testkit/scripted-model';
import { FACTS, WorkflowHarness } from '../../testkit/workflow-harness';
import { withRows } from './rows';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(() => harness.close());

const start = node('Start', 'n8n-nodes-base.manualTrigger');
const sheet = (parameters = {}) => node('Facts', 'factSheet', { ...CONFIRMED, ...parameters });
const load = (parameters, items?) => harness.load(chain(start, sheet(parameters))).run({ items });
const send = () => node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } });

test('the item is small, and has no fact', async () => {
	await harness.inbox.deliver(question(1));
	const execution = await harness.load(chain(node('Inbox', 'inboxTrigger'), sheet())).run();

	const [{ mail, facts }] = execution.json('Facts');
	expect(mail.subject).toBe('Question 1');
	expect(facts).toEqual({
		sheetId: expect.any(String),
		madeFor: expect.any(String),
		title: 'Harbour Books',
		count: 3,
		withheld: 1,
		warnings: 0,
	});
});

test('the gate goes by the sections that the Fact Sheet made quotable', async () => {
	const factsText = '# Shop\n## Public\n- We sell maps.\n## Notes\n- The till is often short.';
	const workflow = chain(
		start,
		sheet({ factsText, options: { sections: 'Public' } }),
		node('Gate', 'citationGate'),
	);
	const items = ['We sell maps.', 'The till is often short.'].map((reply) => ({
		draft: { reply, facts: [reply] },
	}));
	const execution = await harness.load(workflow).run({ items });

	expect(execution.json('Gate', 0).map(({ gate }) => gate.reply)).toEqual(['We sell maps.']);
	expect(execution.json('Gate', 1)[0].gate.rules).toContain('unknownCitation');
});

test.each([
	[{ factsText: '' }, /fact file is empty/i],
	[
		{ factSource: 'file', factsFile: '/nowhere/facts.md' },
		/"\/nowhere\/facts.md" could not be read/,
	],
	[{ factSource: 'binary' }, /binary file 'data'/],
])('%j is an error that names the cause', async (parameters, message) => {
	expect((await load(parameters)).error.message).toMatch(message);
});

test('until its source is confirmed, no model is called, mail goes to a person, and an alarm names the step', async () => {
	const json = replyChain(
		{ facts: { confirmed: false }, trigger: { options: { sweepSeconds: 1 } } },
		send(),
	);
	await harness.inbox.deliver(question(1));

	const { executions } = await harness.activate(harness.load(json));

	const alarm = await until(() => outputOf(executions, 'Inbox', 1)[0]);
	expect(alarm.mail).toMatchObject({
		notice: { cause: 'unconfirmed' },
		text: expect.stringMatching(/meant for customers[^]*Publish/),
	});
	expect(outputOf(executions, 'Gate', 1)).toMatchObject([
		{ route: 'person', gate: { rules: ['unconfirmed'] } },
	]);
	expect(JSON.stringify(outputOf(executions, 'Gate', 1))).not.toContain('Monday');
	expect([harness.model.calls, harness.smtp.messages.length]).toEqual([0, 0]);
});

describe('approved facts', () => {
	const PROPOSED = 'Gift wrapping costs $2.';
	const approved = () => harness.load(replyChain({ facts: { factSource: 'approved' } }, send()));
	const desk = async (user = harness.credential.user) =>
		onMailbox(
			{ store: await sharedStore(), actor: {} },
			accountFrom({ name: 'Desk', fields: { ...harness.credential, user } }),
		);

	test("a proposal and another mailbox's fact are in no prompt, and a proposal answers once it is approved", async () => {
		const run = await desk();
		await addFact(run, 'Sam', { topic: 'Hours', text: OPEN });
		await addFact(await desk('other@example.org'), 'Sam', { topic: 'Maps', text: 'We sell maps.' });
		const { id } = await startImport(run, { name: 'notes.txt', content: PROPOSED });
		const rows = [{ topic: 'Gifts', text: PROPOSED, lines: [1] }];
		await continueImport(run, id, async () => JSON.stringify({ rows }));
		harness.model.plan = planFor(PROPOSED);
		const workflow = approved();

		const before = await harness.receive(workflow, question(1));

		expect(before.json('Gate', 1)).toMatchObject([{ gate: { rules: ['unknownFact'] } }]);
		expect(harness.model.drafts[0]).toContain(OPEN);
		expect([...harness.model.drafts, ...harness.model.reviews].join()).not.toMatch(/wrapping|maps/);
		expect(harness.smtp.messages).toEqual([]);

		const { items } = await listProposals(run);
		await approveProposals(run, 'Sam', { ids: items.map((it) => it.id) });
		const after = await harness.receive(workflow, question(2));

		expect(after.json('Send')).toMatchObject([{ reply: expect.stringContaining(PROPOSED) }]);
	});

	test('with none, no model is called and the reason names the Desk', async () => {
		const execution = await harness.receive(approved(), question(1));

		expect(execution.json('Gate', 1)).toMatchObject([{ reason: expect.stringContaining('Desk') }]);
		expect(harness.model.calls).toBe(0);
	});

	test('with no Inbox Trigger they need a credential that can log in', async () => {
		await addFact(await desk(), 'Sam', { topic: 'Hours', text: OPEN });
		const workflow = harness.load(chain(start, node('Facts', 'factSheet')));

		expect((await workflow.run()).json('Facts')).toMatchObject([{ facts: { count: 1 } }]);
		harness.credential.password = 'guessed';
		expect((await workflow.run()).error?.message).toContain('refused the login');
		delete workflow.workflow.nodes.Facts.credentials;
		expect((await workflow.run()).error?.message).toContain('Choose the mailbox credential');
	});
});

describe('rows and records', () => {
	const RECORDS = { useRecords: true, recordTemplates: 'Order {order} is on its way.' };
	const promptFor = (n: number) => harness.model.drafts.find((it) => it.includes(`Question ${n}`));
	const run = (setup, ...lists: object[][]) => withRows(harness, replyChain(setup), ...lists).run();

	test('two tables, a text and records feed a batch, and each mail gets its own rows', async () => {
		await harness.inbox.deliverMany([question(1), question(2), question(3)]);
		const facts = {
			...RECORDS,
			factSource: 'rows',
			columns: 'Question, Answer, Item, Price',
			options: { rowInputs: 2, moreFacts: FACTS },
		};

		const execution = await run(
			{ facts },
			[{ Question: 'Do you deliver?', Answer: 'Yes.' }],
			[{ Item: 'Map', Price: '$4', Shelf: 'B2' }],
			[
				{ email: 'c2@example.com', order: 'HB-2' },
				{ email: 'c1@example.com', order: 'HB-1' },
			],
		);

		const items = execution.json('Facts');
		expect(items.map(({ facts }) => facts.count)).toEqual([5, 5, 5]);
		expect([1, 2, 3].map((n) => promptFor(n)!.match(/Order HB-\d|B2/g))).toEqual([
			['Order HB-1'],
			['Order HB-2'],
			null,
		]);
		expect(JSON.stringify([items, await harness.audit()])).not.toContain('HB-');
	});

	test('mail goes on when the look-up finds no record, and not when it finds no fact', async () => {
		await harness.inbox.deliver(question(1));

		expect((await run({ facts: RECORDS }, [])).json('Facts')).toMatchObject([
			{ facts: { records: 0 } },
		]);
		expect((await run({ facts: { factSource: 'rows' } }, [])).error.message).toContain(
			'No rows reached',
		);
	});

	test("a Reply-To gets its records only behind the gate's listed sender, and they expire with the approval", async () => {
		await harness.inbox.deliver(question(1, { headers: { 'Reply-To': 'ana@example.com' } }));
		const rows = ['c1', 'ana'].map((name) => ({ email: `${name}@example.com`, order: name }));
		const options = { replyToSenders: 'c1@example.com', validHours: 0 };
		harness.model.plan = planFor('Order ana is on its way.');

		const unlisted = await run({ facts: RECORDS }, rows);
		const workflow = withRows(harness, replyChain({ facts: RECORDS, gate: { options } }), rows);
		const listed = await workflow.run();
		const again = await workflow.run({ pinned: { Facts: listed.items('Facts') } });

		expect(unlisted.json('Facts')[0].facts).toMatchObject({ records: 0, warnings: 1 });
		expect(listed.json('Gate')).toMatchObject([
			{ reply: expect.stringContaining('Order ana'), gate: { to: 'ana@example.com' } },
		]);
		expect(harness.model.drafts.join()).not.toContain('Order c1');
		expect(again.error?.message).toContain('they expired');
	});

	test('behind a stock trigger, records are an error and do not vanish', async () => {
		const json = replyChain({
			facts: RECORDS,
			draft: { options: { question: 'Where is my order?' } },
		});
		json.nodes[0] = node('Inbox', 'n8n-nodes-base.manualTrigger');

		const execution = await withRows(harness, json, [
			{ email: 'c1@example.com', order: 'A' },
		]).run();

		expect(execution.error?.message).toContain('Customer records need mail from an Inbox Trigger');
		expect(harness.model.calls).toBe(0);
	});
});

describe('Preview', () => {
	const PREVIEW = { operation: 'preview', confirmed: false };
	const previewing = () => harness.load(replyChain({ facts: PREVIEW }));

	test('gives each line with its status, once, and no withheld text', async () => {
		expect((await load(PREVIEW, [{}, {}])).json('Facts')).toMatchObject([
			{ status: 'quotable', text: OPEN, place: 'Line 2' },
			{ status: 'quotable' },
			{ status: 'quotable' },
			{ status: 'withheld', text: '', reason: 'internal', place: 'Line 5' },
		]);
	});

	test('takes an expression that gives a list of rows', async () => {
		const items = [{ rows: [{ Item: 'Map', Price: '$4' }] }];
		const execution = await load({ ...PREVIEW, factsText: '={{ $json.rows }}' }, items);

		expect(execution.json('Facts')).toMatchObject([{ text: 'Item: Map; Price: $4' }]);
	});

	test('runs on an empty folder, and the next node says that it was left on', async () => {
		const execution = await previewing().run();

		expect(execution.json('Facts')).toHaveLength(4);
		expect(execution.error?.message).toMatch(/set to Preview.*Operation to Load/);
	});

	test('leaves the trigger its test mail', async () => {
		await harness.inbox.deliver(question(1));

		expect((await previewing().run()).json('Inbox')).toMatchObject([
			{ mail: { subject: 'Question 1' } },
		]);
	});

	test('cannot be published, also not over a trigger that is running', async () => {
		await expect(previewing().activate()).rejects.toThrow(/set to Preview.*publish/);

		const workflow = harness.load(chain(node('Inbox', 'inboxTrigger'), sheet()));
		const { executions } = await harness.activate(workflow);
		workflow.workflow.nodes.Facts.parameters.operation = 'preview';
		await harness.inbox.deliver(question(1));

		expect((await until(() => executions[0])).error?.message).toMatch(/set to Preview/);
	});
});
