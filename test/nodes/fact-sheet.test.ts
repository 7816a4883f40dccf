import type { IExecuteFunctions } from 'n8n-workflow';
import { recordsFor } from '../../src/flows/facts';
import { sharedStore } from '../../src/store/shared';
import { question } from '../../testkit';
import { WorkflowHarness, FACTS } from '../../testkit/workflow-harness';
import { chain, connect, loadWorkflow, node } from '../../testkit/engine';
import { CREDENTIALS, NODES } from '../../testkit/package-classes';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(() => harness.close());

const start = node('Start', 'n8n-nodes-base.manualTrigger');
const sheet = (parameters = {}) => node('Facts', 'factSheet', { factsText: FACTS, ...parameters });
const load = (parameters) => harness.load(chain(start, sheet(parameters))).run();

test('the item shows what is quotable, and nothing that is internal', async () => {
	await harness.inbox.deliver(question(1));
	const execution = await harness.load(chain(node('Inbox', 'inboxTrigger'), sheet())).run();

	const [{ mail, facts }] = execution.json('Facts');
	expect(mail.subject).toBe('Question 1');
	expect(facts).toMatchObject({ title: 'Harbour Books', count: 2, withheld: [{ line: 4 }] });
	expect(facts.quotable.map(({ text }) => text)).toEqual([
		'We are open Monday to Friday, 9am to 5pm.',
		'Standard delivery costs $5 and takes 3 days.',
	]);
	expect(facts.prompt).toContain('When are you open?');
	expect(JSON.stringify(facts)).not.toContain('supplier');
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

test('with no model, a question is quoted a fact or declined', async () => {
	const workflow = chain(
		start,
		sheet({ drafter: 'quote', options: { question: '={{ $json.question }}' } }),
		node('Gate', 'citationGate'),
	);
	const items = ['What does standard delivery cost?', 'Do you repair clocks?'].map((question) => ({
		question,
	}));
	const execution = await harness.load(workflow).run({ items });

	expect(execution.json('Gate', 0)[0].gate.reply).toContain('Standard delivery costs $5');
	expect(execution.json('Gate', 1)[0].gate).toMatchObject({
		rules: ['declined'],
		retryable: false,
	});
});

test('of a large file the model gets only the best matches', async () => {
	const filler = Array.from({ length: 200 }, (_, n) => `- Shelf ${n} holds atlases.`).join('\n');
	const options = { maxFacts: 5, question: 'How long does delivery take?' };
	const [{ facts }] = (await load({ factsText: `${FACTS}\n${filler}`, options })).json('Facts');

	expect(facts.count).toBe(202);
	expect(facts.quotable.length).toBeLessThanOrEqual(5);
	expect(facts.prompt).toContain('takes 3 days');
});

test.each([
	[{ factsText: '' }, /fact file is empty/i],
	[{ drafter: 'quote' }, /no question/],
	[
		{ factSource: 'file', factsFile: '/nowhere/facts.md' },
		/"\/nowhere\/facts.md" could not be read/,
	],
	[{ factSource: 'binary' }, /binary file 'data'/],
])('%j is an error that names the cause', async (parameters, message) => {
	expect((await load(parameters)).error.message).toMatch(message);
});

describe('version 2', () => {
	const inbox = node('Inbox', 'inboxTrigger');
	const second = (parameters = {}) => ({ ...sheet(parameters), typeVersion: 2 });
	const RECORDS = { useRecords: true, recordTemplates: 'Order {order} is on its way.' };

	/** Each list comes from a look-up of its own, whole for every mail, on the next input. */
	async function withLookUps(parameters, ...lists: object[][]) {
		const json = chain(inbox, second(parameters));
		lists.forEach((_, at) => {
			connect(json, inbox, node(`Find ${at}`, 'lookUp'));
			json.connections[`Find ${at}`] = { main: [[{ node: 'Facts', type: 'main', index: at + 1 }]] };
		});
		class LookUp {
			description = {
				name: 'lookUp',
				version: 1,
				inputs: ['main'],
				outputs: ['main'],
				properties: [],
			};
			async execute(this: IExecuteFunctions) {
				const rows = lists[Number(this.getNode().name.slice(-1))];
				return [
					this.getInputData().flatMap((_, item) =>
						rows.map((json) => ({ json, pairedItem: { item } })),
					),
				];
			}
		}

		const credentials = { safeReplyMailboxApi: harness.credential };
		const nodes = [...NODES, LookUp] as never;
		return await loadWorkflow(
			{ ...json, id: 'orders' },
			{ nodes, credentialTypes: CREDENTIALS, credentials },
		).run();
	}

	async function offered({ facts }, recipient: string, validFor?: number) {
		const run = { store: await sharedStore(), actor: { workflow: 'orders' } };
		return (await recordsFor(run, facts.recordsId, recipient, 'en', validFor)).flatMap(
			(it) => it.statements,
		);
	}

	test('the item is small, and has a prompt only for a model that writes its own words', async () => {
		await harness.inbox.deliver(question(1));
		const factsOf = async (parameters?) => (await withLookUps(parameters)).json('Facts')[0].facts;

		expect(await factsOf()).toEqual({
			sheetId: expect.any(String),
			madeFor: expect.any(String),
			title: 'Harbour Books',
			count: 2,
			withheld: 1,
			warnings: 0,
		});
		expect((await factsOf({ drafter: 'model' })).prompt).toContain('When are you open?');
		expect(await factsOf({ drafter: 'quote' })).toHaveProperty('draft');
	});

	test('two tables, a text and records feed a batch, and each mail gets its own rows', async () => {
		await harness.inbox.deliverMany([question(1), question(2), question(3)]);
		const execution = await withLookUps(
			{
				...RECORDS,
				factSource: 'rows',
				columns: 'Question, Answer, Item, Price',
				options: { rowInputs: 2, moreFacts: FACTS },
			},
			[{ Question: 'Do you deliver?', Answer: 'Yes.' }],
			[{ Item: 'Map', Price: '$4', Shelf: 'B2' }],
			[
				{ email: 'c2@example.com', order: 'HB-2' },
				{ email: 'c1@example.com', order: 'HB-1' },
			],
		);

		const items = execution
			.json('Facts')
			.sort((a, b) => a.mail.subject.localeCompare(b.mail.subject));
		expect(items.map(({ facts }) => [facts.count, facts.records])).toEqual([
			[4, 1],
			[4, 1],
			[4, 0],
		]);
		expect(await offered(items[0], 'c1@example.com')).toEqual(['Order HB-1 is on its way.']);
		expect(await offered(items[0], 'c2@example.com')).toEqual([]);
		expect(JSON.stringify([items, await harness.audit()])).not.toContain('HB-');
	});

	test('mail goes on when the look-up finds no record, and not when it finds no fact', async () => {
		await harness.inbox.deliver(question(1));

		expect((await withLookUps(RECORDS, [])).json('Facts')).toMatchObject([
			{ facts: { records: 0 } },
		]);
		expect((await withLookUps({ factSource: 'rows' }, [])).error.message).toContain(
			'No rows reached',
		);
	});

	test('a Reply-To gets its records only behind a listed sender, and they expire with the approval', async () => {
		await harness.inbox.deliver(question(1, { headers: { 'Reply-To': 'ana@example.com' } }));
		const rows = ['c1', 'ana'].map((name) => ({ email: `${name}@example.com`, order: name }));
		const itemFor = async (options) =>
			(await withLookUps({ ...RECORDS, options }, rows)).json('Facts')[0];

		expect((await itemFor({})).facts).toMatchObject({ records: 0, warnings: 1 });
		const item = await itemFor({ replyToSenders: 'c1@example.com' });
		expect(await offered(item, 'ana@example.com', 0)).toEqual(['Order ana is on its way.']);
		await expect(offered(item, 'ana@example.com')).rejects.toThrow('they expired');
	});

	test('Preview gives each line with its status, and withheld text only when asked', async () => {
		const preview = async (options = {}) =>
			(
				await harness
					.load(chain(start, second({ operation: 'preview', options })))
					.run({ items: [{}, {}] })
			).json('Facts');

		expect(await preview()).toMatchObject([
			{ status: 'quotable', text: 'We are open Monday to Friday, 9am to 5pm.', place: 'Line 2' },
			{ status: 'quotable' },
			{ status: 'withheld', text: '', reason: 'internal', place: 'Line 4' },
		]);
		expect((await preview({ showWithheld: true }))[2].text).toContain('supplier');
	});

	test('an expression may give a list of rows', async () => {
		const workflow = chain(start, second({ operation: 'preview', factsText: '={{ $json.rows }}' }));
		const execution = await harness
			.load(workflow)
			.run({ items: [{ rows: [{ Item: 'Map', Price: '$4' }] }] });

		expect(execution.json('Facts')).toMatchObject([{ text: 'Item: Map; Price: $4' }]);
	});
});
