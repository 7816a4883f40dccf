import path from 'node:path';
import { simpleParser } from 'mailparser';
import { example, LIVE } from '../../scripts/examples';
import {
	createCredentials,
	type Playground,
	startPlayground,
	withScriptedModel,
} from '../../scripts/playground';
import { scriptedAnswer } from '../../scripts/scripted-model';
import { openStore } from '../../src/store/open';
import { openSealed } from '../../src/store/correspondents';
import { chain, connect, type CredentialRef, node, question, sharedN8n } from '../../testkit/real';
import { Editor } from '../../testkit/real/n8n/editor';
import { sentencesIn } from '../../testkit/scripted-model';
import { START } from './owner';

const n8n = sharedN8n();
const SHOP = 'orders@otterbrook.example';
let playground: Playground;
let credentials: CredentialRef;

async function createTable(name: string, types: Record<string, string>, data: object[]) {
	const { id: project } = await n8n.rest('GET', '/projects/personal');
	const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
	const { id } = await n8n.rest('POST', `/projects/${project}/data-tables`, { name, columns });
	await n8n.rest('POST', `/projects/${project}/data-tables/${id}/insert`, {
		data,
		returnType: 'count',
	});
}

/** The orders that anyone with the store and its key can still read. */
async function storedOrders(): Promise<string[]> {
	const store = await openStore({ folder: path.join(n8n.home, '.n8n/safe-reply') });
	try {
		const opened = await openSealed(store, await store.sql.all('SELECT * FROM records'));
		const decisions = await openSealed(store, await store.sql.all('SELECT * FROM decisions'));
		const replies = await openSealed(store, await store.sql.all('SELECT * FROM replies'));
		return [...new Set(JSON.stringify([opened, decisions, replies]).match(/OC-\d+/g))].sort();
	} finally {
		await store.close();
	}
}

beforeAll(async () => {
	playground = await startPlayground(SHOP);
	(playground.mailbox.grants as string[]).push('erase');
	credentials = await createCredentials(n8n, playground);
	// It picks every record that it is shown.
	playground.model.script = ({ prompt }) => {
		if (sentencesIn(prompt)) return scriptedAnswer(prompt);
		const shown = prompt.split("## The customer's records")[1].split('\n## ')[0];
		const records = [...shown.matchAll(/^\[(R\w+)\] (.*)/gm)];
		const asks = [{ ask: 'my order', facts: records.map(([, id]) => id) }];
		return JSON.stringify({ asks, route: 'answer', reply: records.map((it) => it[2]).join('\n') });
	};
	const types = {
		email: 'string',
		order: 'string',
		status: 'string',
		sent_on: 'date',
		total: 'number',
	};
	await createTable('orders', types, [
		{
			email: 'C1@example.com',
			order: 'OC-101',
			status: 'shipped',
			sent_on: '2026-03-03T00:00:00.000Z',
			total: 27.5,
		},
		{ email: 'c2@example.com', order: 'OC-202', status: 'cancelled', sent_on: null, total: 80 },
		// The look-up for c3@example.com finds this row too.
		{ email: 'abc3@example.com', order: 'OC-303', status: 'packed', sent_on: null, total: 12 },
	]);
});
afterAll(() => playground.close());

test('each mail of a batch gets its own order, a stranger none, and Erase removes it', async () => {
	const { inbox, model, smtp } = playground;
	await inbox.recreate([1, 2, 3].map((n) => question(n, { text: 'Where is my order?', to: SHOP })));
	const json = withScriptedModel(example('answer-about-orders', LIVE));
	const workflow = await n8n.createWorkflow({ ...json, settings: {} }, credentials);

	await workflow.activate();
	const [batch] = await workflow.waitForExecutions(1, 120_000);
	await inbox.deliver(question(4, { text: 'Where is my order?', to: SHOP }));
	const [, unknown] = await workflow
		.waitForExecutions(2, 120_000)
		.finally(() => workflow.deactivate());

	expect([batch.error, unknown.error]).toEqual([undefined, undefined]);
	expect(batch.json('Find Orders')).toHaveLength(3);
	expect(batch.json('Fact Sheet').map(({ facts }) => facts.records)).toEqual([1, 1, 0]);
	const sent = await Promise.all(smtp.messages.map(({ raw }) => simpleParser(raw)));
	expect(smtp.messages.map(({ to }) => to)).toEqual([['c1@example.com'], ['c2@example.com']]);
	expect(sent[0].text).toContain('Order OC-101 was sent on March 3, 2026.');
	expect(sent[0].text).toContain('Order OC-101 comes to $27.50.');
	expect(sent[1].text).toContain('You will not be charged for order OC-202.');
	expect(sent[1].text).not.toMatch(/OC-101|was sent/);
	expect(JSON.stringify(model.requests)).not.toContain('OC-303');
	for (const [execution, subject] of [
		[batch, 'Question 3'],
		[unknown, 'Question 4'],
	] as const) {
		expect(execution.json('Citation Gate', 1)).toMatchObject([
			{ route: 'person', mail: { subject } },
		]);
	}

	expect(await storedOrders()).toEqual(['OC-101', 'OC-202']);
	const erase = node('Erase', 'auditTrail', { operation: 'erase', address: 'c1@example.com' });
	const erasure = await (await n8n.createWorkflow(chain(START, erase), credentials)).run();
	expect(erasure.json('Erase')).toMatchObject([{ erased: true }]);
	expect(await storedOrders()).toEqual(['OC-202']);
});

test('the editor previews the rows of a Data Table, and hints at a source that is not confirmed', async () => {
	await createTable(
		'faq',
		{ question: 'string', answer: 'string', notes: 'string', valid_until: 'date' },
		[
			{
				question: 'Is delivery free?',
				answer: 'Only over $100.',
				notes: 'We pay $4',
				valid_until: null,
			},
			{
				question: 'Are you open at Easter?',
				answer: 'Yes.',
				notes: '',
				valid_until: '2020-04-13T00:00:00.000Z',
			},
		],
	);
	const table = {
		operation: 'get',
		dataTableId: { __rl: true, mode: 'name', value: 'faq' },
		returnAll: true,
	};
	const json = chain(
		START,
		node('Table', 'n8n-nodes-base.dataTable', table, { typeVersion: 1.1, position: [220, 160] }),
	);
	const sheet = node('Facts', 'factSheet', { operation: 'preview', factSource: 'rows' });
	connect(json, START, sheet);
	json.connections.Table = { main: [[{ node: 'Facts', type: 'main', index: 1 }]] };
	connect(
		json,
		START,
		node('Unread', 'factSheet', { factSource: 'text', factsText: 'We are open.' }),
	);
	const { id } = await n8n.createWorkflow(json);
	const editor = await Editor.open(n8n);

	try {
		await editor.page.goto(`/workflow/${id}`);
		await editor.page.getByText('Rows', { exact: true }).waitFor();
		await editor.part('execute-workflow-button').click();
		await editor.node('Facts').dblclick();
		const output = editor.part('output-panel');
		await output.getByText('Table', { exact: true }).click();
		await output.getByText('expired').waitFor();
		const shown = await output.innerText();

		expect(shown).toContain('Is delivery free? Only over $100.');
		expect(shown).not.toMatch(/We pay|Easter/);

		await editor.closeNode();
		await editor.openNode('Unread');
		await output.getByText('not confirmed as public').waitFor();
	} finally {
		await editor.close();
	}
});
