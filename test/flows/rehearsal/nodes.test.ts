import '../../quick-keys';
import { accountFrom } from '../../../src/account/from-credential';
import { addFact, approveProposals } from '../../../src/flows/facts/decide';
import { listProposals } from '../../../src/flows/facts/views';
import { onMailbox } from '../../../src/flows/run';
import { TABLES } from '../../../src/store/schema';
import { sharedStore } from '../../../src/store/shared';
import { buildMessage, newsletter, question } from '../../../testkit';
import { WorkflowHarness } from '../../../testkit/workflow-harness';
import { chain, connect, type Json, node } from '../../../testkit/engine';
import { replyChain } from '../../../testkit/reply-chain';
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

/** With `facts` null, it has no Fact Sheet. */
function rehearsalOf(parameters: Json = {}, { learn = false, facts = {} as Json | null } = {}) {
	const source = { factSource: 'text', factsText: FACTS, confirmed: true, ...facts };
	const asking = [
		node('Rehearsal', 'rehearsal', { operation: 'run', ...parameters }),
		...(learn ? [node('Learn', 'proposeFacts', { operation: 'learn' })] : []),
	];
	const workflow = chain(
		node('Start', 'n8n-nodes-base.manualTrigger'),
		...(facts ? [node('Facts', 'factSheet', source)] : []),
		...asking,
	);
	const model = node('Chat Model', 'test.model');
	for (const each of asking) connect(workflow, model, each, 'ai_languageModel');
	return workflow;
}

async function desk() {
	const fields = { ...harness.credential, grants: ['read', 'review'] };
	return onMailbox(
		{ store: await sharedStore(), actor: {} },
		accountFrom({ name: 'Desk', fields }),
	);
}

async function approveFacts() {
	for (const [, text] of FACTS.matchAll(/^- (.*)/gm))
		await addFact(await desk(), 'Sam', { topic: 'Shop', text });
}

/** Publishes a workflow for new mail, and takes it down again. */
async function publish({ trigger = {}, ...setup }: Json) {
	const json = replyChain({ trigger: { startFrom: 'new', ...trigger }, ...setup });
	const activation = await harness.activate(harness.load(json));
	await activation.deactivate();
	await activation.settled();
}

async function run(workflow = rehearsalOf(), standIns = {}) {
	const execution = await harness.load(workflow, { models, standIns }).run({ from: 'Start' });
	const [item] = execution.items('Rehearsal');
	const html = Buffer.from(item?.binary?.data.data ?? '', 'base64').toString();
	return { execution, error: execution.error?.message, result: item?.json.rehearsal as Json, html };
}

const folders = () =>
	Promise.all(['INBOX', 'Sent', 'Drafts'].map((it) => harness.inbox.messages(it)));

test('Count First states the count for the live wording, and asks no model', async () => {
	await fillHistory(harness.inbox, 10);

	const { result } = await run(rehearsalOf({ operation: 'count', maxMails: 8 }));

	expect(result).toMatchObject({ found: 10, mails: 8, modelCalls: 17 });
	await publish({ draft: { wording: 'quoted' } });
	expect((await run(rehearsalOf({ operation: 'count', maxMails: 8 }))).result.modelCalls).toBe(9);
	expect(prompts).toEqual([]);
});

test('it finds the gap and the stale price, changes nothing, and the learnt fact closes the gap', async () => {
	await fillHistory(harness.inbox, 60);
	await harness.inbox.deliver(newsletter());
	const before = await folders();
	await approveFacts();
	const rows = (await harness.audit()).length;

	const { result, html, execution } = await run(rehearsalOf({}, { learn: true, facts: null }));

	expect(result).toMatchObject({
		complete: true,
		mails: 61,
		notices: 1,
		answeredByPerson: 48,
		routes: { answer: 24, person: 36 },
		modelCalls: 85,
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
	expect(filled.sort()).toEqual(['audit', 'fact_sources', 'facts', 'keys', 'meta']);
	expect((await harness.audit()).slice(rows).map(({ event }) => event)).toEqual([
		'operation',
		'fact',
		'operation',
	]);
	expect(result.summary).toContain('default settings');

	expect(execution.json('Learn', 1)).toMatchObject([{ new: WRAPPING }]);
	expect(prompts.at(-1)).not.toContain('$6');
	const again = async () =>
		(await run(rehearsalOf({ maxMails: 20 }, { facts: null }))).result.routes.answer;
	const unapproved = await again();
	const { items } = await listProposals(await desk());
	await approveProposals(await desk(), 'Sam', { ids: items.map(({ id }) => id) });
	expect([unapproved, await again()]).toEqual([3, 7]);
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
	await publish({ draft: { wording: 'quoted' } });
	script = (prompt) => (prompts.length > 7 ? JSON.parse('down') : scriptedModel(prompt));

	const { result, html } = await run();

	expect(result).toMatchObject({ complete: false, mails: 7 });
	expect(html).toContain('stopped after 7 of 20 mails');
	expect((await run()).error).toContain('The chat model gave no answer');
});

test('a mail that the provider refuses goes to a person, and spares the rest', async () => {
	await fillHistory(harness.inbox, 5);
	script = (prompt) => {
		if (prompt.includes('Subject: Question 3')) throw Object.assign(new Error(), { status: 400 });
		return scriptedModel(prompt);
	};

	const { result } = await run();

	expect(result).toMatchObject({
		complete: true,
		mails: 5,
		routes: { answer: 1 },
		reasons: { modelRefused: 1 },
	});
	expect(prompts.filter((it) => it.includes('Subject: Question 3'))).toHaveLength(1);
	expect(prompts.join()).not.toContain('supplier');
});

test('it uses the settings of the published workflow, and records from its second input', async () => {
	const texts = ['Where is my order?', 'When are you open, says my lawyer?'];
	await harness.inbox.deliverMany([
		...texts.map((text, at) => question(at + 1, { text })),
		newsletter({ text: 'When are you open?', from: 'list@example.net' }),
	]);
	// As 0.2.0 saved it, with templates of its own.
	const workflow = rehearsalOf({ useRecords: true, recordTemplates: 'Old {order}.' });
	connect(workflow, 'Start', node('Orders', 'test.orders'));
	workflow.connections.Orders = { main: [[{ node: 'Rehearsal', type: 'main', index: 1 }]] };
	const Orders = () => ({ email: 'c1@example.com', order: 'A-17' });
	expect((await run(workflow, { Orders })).error).toContain(
		"Record Templates in that workflow's Fact Sheet",
	);
	await publish({
		trigger: { options: { people: 'list@example.net' } },
		facts: { useRecords: true, recordTemplates: 'Your order {order} has left.' },
		draft: { wording: 'quoted', options: { instructions: 'Be brief' } },
		gate: { options: { personWords: 'lawyer', closing: 'Fair winds,', aiNote: 'Picked by AI.' } },
	});
	// A later try in the editor does not count while a workflow is published.
	await harness.load(replyChain({ gate: { options: { closing: 'Bye,' } } })).run();

	const { result, html } = await run(workflow, { Orders });

	expect(result).toMatchObject({ notices: 0, routes: { answer: 2 }, reasons: { listedWord: 1 } });
	expect(result.summary).not.toContain('default settings');
	expect(html).toMatch(/Your order A-17 has left.\s+Fair winds,[^<]*Picked by AI./);
	expect(prompts.filter((it) => it.includes('Be brief'))).toHaveLength(2);
	expect(prompts.filter((it) => it.includes('A-17'))).toHaveLength(1);
});

test.each([
	[{ confirmed: false }, 'not confirmed as public'],
	[null, 'no facts to rehearse with'],
])('with the facts %j it names the step, and asks no model', async (facts, cause) => {
	await fillHistory(harness.inbox, 5);

	expect((await run(rehearsalOf({}, { facts }))).error).toContain(cause);
	expect(prompts).toEqual([]);
});

test('Learn makes first proposals from the Sent folder alone', async () => {
	const learn = node('Learn', 'proposeFacts', { operation: 'learn' });
	const workflow = chain(node('Start', 'n8n-nodes-base.manualTrigger'), learn);
	connect(workflow, node('Chat Model', 'test.model'), learn, 'ai_languageModel');
	expect((await run(workflow)).error).toContain('has no reply by a person');
	await fillHistory(harness.inbox, 10);

	const { execution } = await run(workflow);

	expect(execution.json('Learn', 1)).toMatchObject([{ status: 'proposed', new: WRAPPING }]);
	expect(prompts.join()).not.toContain('nice paper');
});
