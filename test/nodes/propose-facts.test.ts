import fs from 'node:fs';
import path from 'node:path';
import { accountFrom } from '../../src/account/from-credential';
import { addFact } from '../../src/flows/facts/decide';
import { onMailbox } from '../../src/flows/run';
import { approvedSheet } from '../../src/store/facts';
import { sharedStore } from '../../src/store/shared';
import { buildMessage } from '../../testkit';
import { chain, connect, type Json, node } from '../../testkit/engine';
import { WorkflowHarness } from '../../testkit/workflow-harness';

let harness: WorkflowHarness;
let prompts: string[];
let answer: object;

beforeEach(async () => {
	harness = await WorkflowHarness.open();
	harness.credential.grants = ['read'];
	prompts = [];
});
afterEach(() => harness.close());

async function propose(parameters: Json, items: Json[] = [{}], hasCredential = true) {
	const proposer = node('Propose', 'proposeFacts', parameters);
	const workflow = chain(proposer);
	connect(workflow, node('Chat Model', 'test.model'), proposer, 'ai_languageModel');
	const models = {
		'Chat Model': (prompt: string) => (prompts.push(prompt), JSON.stringify(answer)),
	};
	const loaded = harness.load(workflow, { models });
	if (!hasCredential) delete loaded.workflow.nodes.Propose.credentials;
	const execution = await loaded.run({ items });
	const [summary, rows] = [0, 1].map((output) => execution.json('Propose', output));
	return { error: execution.error?.message, summary, rows };
}

async function desk() {
	const account = accountFrom({
		name: 'Desk',
		fields: { ...harness.credential, grants: ['read', 'review'] },
	});
	return onMailbox({ store: await sharedStore(), actor: {} }, account);
}

test('Import takes items, only proposes, and costs nothing the second time', async () => {
	answer = {
		rows: [{ topic: 'Bike', text: 'A bike costs $5.', lines: [1] }],
		left: [{ line: 2, why: 'staff' }],
	};
	const parameters = { operation: 'import', factSource: 'items', sourceName: 'Prices' };
	const items = [
		{ item: 'Bike', price: '$5' },
		{ item: 'Alarm', price: 4471 },
	];

	const first = await propose(parameters, items);

	expect(first).toEqual({
		summary: [{ proposals: { source: 'Prices', proposed: 1, rejected: 0, stale: 0, leftOut: 1 } }],
		rows: [{ status: 'proposed', section: 'Bike', old: '', new: 'A bike costs $5.', problem: '' }],
	});
	expect(await propose(parameters, items)).toEqual(first);
	expect(prompts).toHaveLength(1);
	const { store, mailbox } = await desk();
	expect((await approvedSheet(store, mailbox, '2026-04-14')).facts).toEqual([]);
});

test('Import reads a file from binary data, under its name', async () => {
	answer = { rows: [{ text: 'A city bike costs $27.50.', lines: [4] }] };
	const data = fs.readFileSync(path.join(__dirname, '../authoring/fixtures/prices.xlsx'), 'base64');
	const proposer = node('Propose', 'proposeFacts', { operation: 'import' });
	const workflow = chain(proposer);
	connect(workflow, node('Chat Model', 'test.model'), proposer, 'ai_languageModel');
	const binary = { data: { data, mimeType: 'application/octet-stream', fileName: 'prices.xlsx' } };
	const loaded = harness.load(workflow, { models: { 'Chat Model': () => JSON.stringify(answer) } });

	const { execution } = await loaded.execute(
		loaded.workflow.nodes.Propose,
		[[{ json: {}, binary }]],
		'manual',
	);

	expect(execution.json('Propose')).toMatchObject([
		{ proposals: { source: 'prices.xlsx', proposed: 1 } },
	]);
});

test.each([
	[{ factsText: 'Open at 9.' }, /Fill in Source Name/],
	[
		{ factsText: '={{ $json.page }}', sourceName: 'Site' },
		/Item 2 has the Source Name of an earlier item/,
	],
	[{ factsText: 'Open at 9.', sourceName: 'Site' }, /could not be read.*0 of 1 parts/],
])('Import with %j fails', async (parameters, message) => {
	answer = {};

	const { error } = await propose({ operation: 'import', factSource: 'text', ...parameters }, [
		{ page: 'a' },
		{ page: 'b' },
	]);

	expect(error).toMatch(message);
});

test('Translate proposes for the approved facts', async () => {
	await addFact(await desk(), 'Ada', { topic: 'Bike', text: 'A bike costs $5.' });
	answer = { facts: [{ id: 1, topic: 'Rad', text: 'Ein Rad kostet $5.' }] };

	const { rows } = await propose({ operation: 'translate', language: 'de' });

	expect(rows).toMatchObject([
		{ section: 'Rad', old: 'A bike costs $5.', new: 'Ein Rad kostet $5.' },
	]);
});

test('Learn proposes what several customers were told, though its words are in the greeting', async () => {
	const text = 'Ein Rad kostet 9 € pro Tag.';
	for (const to of ['a@example.net', 'b@example.net']) {
		const sent = buildMessage({
			from: harness.inbox.user,
			to,
			subject: 'Re: Rad',
			text: `Guten Tag,\n\n${text}`,
		});
		await harness.inbox.deliver(sent, { folder: 'Sent' });
	}
	answer = {
		facts: [
			{ text, replies: [1, 2] },
			{ text: 'Ein Rad kostet 9 €.', replies: [1] },
		],
	};

	const { summary, rows } = await propose({ operation: 'learn' });

	expect(summary).toMatchObject([{ proposals: { proposed: 1, leftOut: 1 } }]);
	expect(rows).toMatchObject([{ new: text }]);
	expect((await propose({ operation: 'learn' })).rows).toHaveLength(1);
});

test('Tidy with no credential, or with no approved facts, names the step', async () => {
	expect((await propose({}, [{}], false)).error).toMatch(/Choose the mailbox credential.*Import/);
	expect((await propose({})).error).toMatch(/Run the operation Import/);
	expect(prompts).toEqual([]);
});
