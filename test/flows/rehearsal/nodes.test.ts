import { example } from '../../../scripts/examples';
import { TABLES } from '../../../src/store/schema';
import { sharedStore } from '../../../src/store/shared';
import { buildMessage, newsletter, question } from '../../../testkit';
import { WorkflowHarness } from '../../../testkit/workflow-harness';
import { chain, connect, type Json, node } from '../../../testkit/engine';
import { FACTS, fillHistory, scriptedModel, WRAPPING } from './history';

let harness: WorkflowHarness;
let prompts: string[];
let script: (prompt: string) => string;

beforeEach(async () => {
	harness = await WorkflowHarness.open();
	harness.credential.grants = ['read'];
	[prompts, script] = [[], scriptedModel];
});
afterEach(() => harness.close());

const models = { 'Chat Model': (prompt: string) => (prompts.push(prompt), script(prompt)) };

function rehearsalOf(parameters: Json = {}, { learn = false, moreFacts = '' } = {}) {
	return example('rehearse', {
		'Fact Sheet': { parameters: { factsText: FACTS, options: { moreFacts } } },
		Rehearsal: { parameters: { operation: 'run', ...parameters } },
		Learn: { disabled: !learn },
	});
}

async function run(workflow = rehearsalOf(), standIns = {}) {
	const execution = await harness.load(workflow, { models, standIns }).run({ from: 'Start' });
	const [item] = execution.items('Rehearsal');
	const html = Buffer.from(item?.binary?.data.data ?? '', 'base64').toString();
	return { execution, error: execution.error?.message, result: item?.json.rehearsal as Json, html };
}

const folders = () =>
	Promise.all(['INBOX', 'Sent', 'Drafts'].map((it) => harness.inbox.messages(it)));

test('as shipped, the example states the count and asks no model', async () => {
	await fillHistory(harness.inbox, 10);

	const { result } = await run(rehearsalOf({ operation: 'count', maxMails: 8 }));

	expect(result).toMatchObject({ found: 10, mails: 8, modelCalls: 9 });
	expect(prompts).toEqual([]);
});

test('it finds the gap and the stale price, changes nothing, and the learnt fact closes the gap', async () => {
	await fillHistory(harness.inbox, 60);
	await harness.inbox.deliver(newsletter());
	const before = await folders();

	const { result, html, execution } = await run(rehearsalOf({}, { learn: true }));

	expect(result).toMatchObject({
		complete: true,
		mails: 61,
		notices: 1,
		answeredByPerson: 48,
		routes: { answer: 24, person: 36 },
		modelCalls: 61,
		missing: [{ topic: 'Gift wrapping', mails: 24, wouldAnswer: 24 }, { mails: 12 }],
		stale: [{ ours: '$5', theirs: '$6', mails: 12 }],
	});
	expect(html).toMatch(/Facts never used[^]*We sell maps[^]*Mail by mail/);
	expect(await folders()).toEqual(before);
	expect(harness.smtp.messages).toEqual([]);
	const { sql } = await sharedStore();
	const filled: string[] = [];
	for (const table of Object.keys(TABLES))
		if ((await sql.all(`SELECT * FROM ${table}`)).length) filled.push(table);
	expect(filled.sort()).toEqual(['audit', 'fact_sheets', 'keys', 'meta']);
	expect((await harness.audit()).map(({ event }) => event)).toEqual([
		'facts',
		'operation',
		'operation',
	]);
	expect(prompts.join()).not.toContain('supplier');

	expect(execution.json('Learn', 1)).toMatchObject([{ new: WRAPPING, mails: 24 }]);
	expect(prompts.at(-1)).not.toContain('$6');
	const moreFacts = execution.json('Learn')[0].proposals.text;
	expect((await run(rehearsalOf({}, { moreFacts }))).result.routes.answer).toBe(48);
});

test('the period goes by arrival, to the hour, and the limit takes the newest', async () => {
	for (const [n, day] of ['03T12', '01T08', '01T10', '04T10', '02T12'].entries())
		await harness.inbox.deliver(question(n), { date: new Date(`2026-03-${day}:00Z`) });
	const period = { since: '2026-03-01T09:00Z', before: '2026-03-04T10:00Z' };

	const { result, html } = await run(rehearsalOf({ ...period, maxMails: 2 }));

	expect(html.match(/Question \d/g)).toEqual(['Question 0', 'Question 4']);
	expect(result.summary).toContain('The period has 3 mails');
	expect((await run(rehearsalOf({ since: '2030-01-01' }))).error).toContain(
		'no mail of that period',
	);
	expect((await run(rehearsalOf({ ...period, since: '2030-01-01' }))).error).toContain(
		'later than Since',
	);
});

test("a mail is paired with a person's reply to its writer, and with nothing else", async () => {
	await harness.inbox.deliverMany([1, 2, 3, 4].map((n) => question(n)));
	const sent = (n: number, text: string, headers = {}, rest = {}) =>
		buildMessage({ to: `c${n}@example.com`, subject: `AW: Question ${n}`, text, headers, ...rest });
	const thread = (n: number) => ({ References: `<q${n}@example.com>` });
	await harness.inbox.deliverMany(
		[
			sent(1, 'Forwarded aside', thread(1), { to: 'colleague@example.com' }),
			sent(2, 'Ours', { ...thread(2), 'X-Safe-Reply-Id': 'abc' }),
			sent(3, 'Away', { ...thread(3), 'Auto-Submitted': 'auto-replied' }),
			sent(3, 'Threaded', thread(3)),
			sent(4, 'By subject'),
		],
		{ folder: 'Sent' },
	);

	const { html } = await run();

	expect(html.match(/Forwarded aside|Ours|Away|Threaded|By subject/g)).toEqual([
		'By subject',
		'Threaded',
	]);
});

test('a Sent folder that the credential may not read costs only the pairing', async () => {
	await fillHistory(harness.inbox, 5);
	harness.credential.allowedFolders = 'INBOX';

	const { result } = await run();

	expect(result).toMatchObject({ mails: 5, answeredByPerson: 0 });
	expect(result.summary).toContain('may use only these folders');
	expect((await run(rehearsalOf({ folder: 'Sent' }))).error).toContain(
		'may use only these folders',
	);
});

test('a model that fails half way leaves a report of what was done, and at once an error', async () => {
	await fillHistory(harness.inbox, 20);
	script = (prompt) => (prompts.length > 7 ? JSON.parse('down') : scriptedModel(prompt));

	const { result, html } = await run();

	expect(result).toMatchObject({ complete: false, mails: 7 });
	expect(html).toContain('stopped after 7 of 20 mails');
	expect((await run()).error).toContain('The chat model gave no answer');
});

test('it uses the settings of the live nodes on the canvas, and records from its second input', async () => {
	const texts = ['Where is my order?', 'When are you open, says my lawyer?'];
	await harness.inbox.deliverMany([
		...texts.map((text, at) => question(at + 1, { text })),
		newsletter({ text: 'When are you open?', from: 'list@example.net' }),
	]);
	const records = { useRecords: true, recordTemplates: 'Your order {order} has left.' };
	const workflow = rehearsalOf({ ...records, options: { gateNode: 'Our Gate' } });
	const options = { personWords: 'lawyer', closing: 'Fair winds,', aiNote: 'Picked by AI.' };
	workflow.nodes.push(
		node('Our Gate', 'citationGate', { options }, { typeVersion: 2 }),
		node('Draft Reply', 'draftReply', { options: { instructions: '={{ "Be " + "brief" }}' } }),
		node('Inbox Trigger', 'inboxTrigger', { options: { people: 'list@example.net' } }),
	);
	connect(workflow, 'Start', node('Orders', 'test.orders'));
	workflow.connections.Orders = { main: [[{ node: 'Rehearsal', type: 'main', index: 1 }]] };

	const Orders = () => ({ email: 'c1@example.com', order: 'A-17' });
	const { result, html } = await run(workflow, { Orders });

	expect(result).toMatchObject({ notices: 0, routes: { answer: 2 }, reasons: { listedWord: 1 } });
	expect(html).toMatch(/Your order A-17 has left.\s+Fair winds,[^<]*Picked by AI./);
	expect(prompts.filter((it) => it.includes('Be brief'))).toHaveLength(2);
	expect(prompts.filter((it) => it.includes('A-17'))).toHaveLength(1);
	expect((await run(rehearsalOf({ options: { gateNode: 'Gone' } }))).error).toContain(
		'name of a node',
	);
});

test('Learn makes a first fact file from the Sent folder alone', async () => {
	const learn = node('Learn', 'proposeFacts', { operation: 'learn' });
	const workflow = chain(node('Start', 'n8n-nodes-base.manualTrigger'), learn);
	connect(workflow, node('Chat Model', 'test.model'), learn, 'ai_languageModel');
	expect((await run(workflow)).error).toContain('has no reply by a person');
	await fillHistory(harness.inbox, 10);

	const { execution } = await run(workflow);

	expect(execution.json('Learn')).toMatchObject([
		{ proposals: { proposed: 1, text: expect.stringContaining(WRAPPING) } },
	]);
	expect(prompts.join()).not.toContain('nice paper');
});

test('a translation that is put under More Facts is used', async () => {
	const text = 'Die Standardlieferung kostet $5 und dauert 3 Tage.';
	script = () => JSON.stringify({ facts: [{ id: 'F2', text }] });
	const { execution } = await run(
		example('improve-the-facts', {
			'Fact Sheet': { parameters: { factsText: FACTS } },
			'Propose Facts': { parameters: { operation: 'translate', language: 'de' } },
		}),
	);
	const [{ json, binary }] = execution.items('Propose Facts');
	await harness.inbox.deliver(question(1));
	script = () => '{"route":"answer","language":"de","asks":[{"ask":"Versand","facts":["F2"]}]}';

	const { html } = await run(rehearsalOf({}, { moreFacts: (json.proposals as Json).text }));

	expect(binary?.data.fileName).toBe('facts.de.md');
	expect(html).toContain(text);
	expect(html).toContain('no current German translation: 2');
});
