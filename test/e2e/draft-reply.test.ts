import { FACTS } from '../../testkit/set-model';
import {
	chain,
	chatModelNode,
	connect,
	type CredentialRef,
	mailboxCredential,
	type MockImap,
	type ModelServer,
	node,
	question,
	sharedN8n,
	startMockImap,
	startModelServer,
} from '../../testkit/real';

const n8n = sharedN8n();
let imap: MockImap;
let model: ModelServer;
let credentials: CredentialRef;

const PLAN = { route: 'answer', asks: [{ ask: 'delivery', facts: ['F2'] }] };
const DELIVERY = 'Standard delivery costs $5 and takes 3 days.';

beforeAll(async () => {
	[imap, model] = [await startMockImap(), await startModelServer(() => '')];
	await imap.account().deliverMany([question(1), question(2)]);
	credentials = {
		...(await n8n.createCredential('safeReplyMailboxApi', mailboxCredential({ imap }))),
		...(await n8n.createCredential('openAiApi', model.credential)),
	};
});
afterAll(() => Promise.all([imap.close(), model.close()]));

const inbox = (options = {}) => node('Inbox', 'inboxTrigger', { options });
const facts = () => node('Facts', 'factSheet', { factsText: FACTS });
const gate = (parameters = {}) => node('Gate', 'citationGate', parameters, { typeVersion: 2 });

test('natural wording goes once the reviewer has passed it, and a wrong price falls back', async () => {
	const natural = { wording: 'natural' };
	const json = chain(inbox(), facts(), node('Draft', 'draftReply', natural), gate(natural));
	connect(json, chatModelNode(), 'Draft', 'ai_languageModel');
	connect(json, chatModelNode('Reviewer'), 'Gate', 'ai_languageModel');
	model.script = ({ prompt }) => {
		if (prompt.includes('## The reply')) return '{"sentences":[{"supported":true}]}';
		return JSON.stringify({
			...PLAN,
			reply: `Delivery is $${prompt.includes('Question 2') ? 5 : 2}.`,
		});
	};

	const execution = await (await n8n.createWorkflow(json, credentials)).run();

	expect(execution.json('Gate')).toMatchObject([
		{ reply: expect.stringContaining('Delivery is $5.'), gate: { assurance: 'reviewed' } },
		{ reply: expect.stringContaining(DELIVERY), gate: { assurance: 'quoted' } },
	]);
	expect(model.requests).toHaveLength(3);
});

test('a plan from an LLM Chain works, and a model that is down fails the execution', async () => {
	const text = '={{ $json.plan.prompt }}';
	const llm = node(
		'Chain',
		'@n8n/n8n-nodes-langchain.chainLlm',
		{ promptType: 'define', text },
		{ typeVersion: 1.7 },
	);
	const json = chain(
		inbox(),
		facts(),
		node('Draft', 'draftReply', { planFrom: 'otherNode' }),
		llm,
		gate(),
	);
	connect(json, chatModelNode(), llm, 'ai_languageModel');
	model.script = () => JSON.stringify(PLAN);
	const own = chain(inbox(), facts(), node('Draft', 'draftReply'), gate());
	connect(own, chatModelNode(), 'Draft', 'ai_languageModel');

	const chained = await (await n8n.createWorkflow(json, credentials)).run();
	model.script = () => Promise.reject(new Error('down'));
	const down = await (await n8n.createWorkflow(own, credentials)).run();

	expect(
		chained.json('Gate').map(({ gate, reply }) => [gate.to, reply.includes(DELIVERY)]),
	).toEqual([
		['c2@example.com', true],
		['c1@example.com', true],
	]);
	expect(down.status).toBe('error');
	expect(down.error?.message).toContain('The chat model gave no answer');
});

test('an untidy spreadsheet answers, and what its owner keeps there stays out of the prompt', async () => {
	const factsText = [
		'Item\tSize\tPrice\tMy notes',
		'Rope\t5 m\t$4\tsecret supplier',
		'\t10 m\t$7\t',
		'\t\t\t',
		'ODDS AND ENDS\t\t\t',
		'We take cards and cash at the till.\t\t\t',
		'For me: secret discount on Fridays\t\t\t',
	].join('\n');
	const sheet = node('Facts', 'factSheet', { factsText }, { typeVersion: 2 });
	const json = chain(inbox({ testCount: 1 }), sheet, node('Draft', 'draftReply'), gate());
	connect(json, chatModelNode(), 'Draft', 'ai_languageModel');
	model.script = ({ prompt }) => {
		const idOf = (text: string) =>
			/F\d[\w.]*/.exec(prompt.split('\n').find((it) => it.includes(text)))[0];
		const asks = [{ facts: [idOf('$7')] }, { facts: [idOf('at the till')], heading: false }];
		return JSON.stringify({ route: 'answer', asks });
	};

	const [{ reply }] = (await (await n8n.createWorkflow(json, credentials)).run()).json('Gate');

	expect(reply).toMatch(/Rope[^]*10 m[^]*\$7\n\nWe take cards and cash at the till\./);
	expect(model.requests.at(-1).prompt).not.toContain('secret');
});

test('a pinned Fact Sheet is refused once new mail has moved up, and a pinned trigger is not', async () => {
	const quoting = node('Facts', 'factSheet', { factsText: FACTS, drafter: 'quote' });
	const json = chain(
		inbox({ testCount: 2, singleOutput: true }),
		quoting,
		node('Gate', 'citationGate'),
	);
	const workflow = await n8n.createWorkflow(json, credentials);
	const first = await workflow.run();
	await imap.account().deliver(question(3));
	const pinned = async (...names: string[]) => {
		await workflow.pin(Object.fromEntries(names.map((name) => [name, first.items(name)])));
		return await workflow.run();
	};

	expect((await pinned('Facts')).error?.message).toContain('made for another mail');
	expect((await pinned('Inbox', 'Facts')).error).toBeUndefined();
});
