import { CONFIRMED, replyChain } from '../../testkit/reply-chain';
import {
	DELIVERY,
	planFor,
	reviewOf,
	ScriptedModel,
	sentencesIn,
} from '../../testkit/scripted-model';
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

const PLAN = planFor(DELIVERY);
const text = 'What does delivery cost for 3 parcels?';

beforeAll(async () => {
	[imap, model] = [await startMockImap(), await startModelServer(() => '')];
	await imap.account().deliverMany([question(1, { text }), question(2, { text })]);
	credentials = {
		...(await n8n.createCredential('safeReplyMailboxApi', mailboxCredential({ imap }))),
		...(await n8n.createCredential('openAiApi', model.credential)),
	};
});
afterAll(() => Promise.all([imap.close(), model.close()]));

const inbox = (options = {}) => node('Inbox', 'inboxTrigger', { options });
const facts = () => node('Facts', 'factSheet', CONFIRMED);
const gate = () => node('Gate', 'citationGate');

async function runMainPath() {
	model.requests.length = 0;
	return (await n8n.createWorkflow(replyChain({ model: chatModelNode() }), credentials)).run();
}

const withSum = (total: number) => ({
	...planFor(DELIVERY, `For your 3 parcels, delivery comes to $${total}.`),
	given: ['3 parcels'],
	sums: [{ expression: '3 * 5', result: total }],
});

test('natural wording with a right sum goes once it is reviewed, and a wrong one gives way to the quoted reply', async () => {
	const scripted = new ScriptedModel();
	scripted.plan = ({ subject }) => withSum(subject === 'Question 2' ? 15 : 12);
	model.script = ({ prompt }) => scripted.answer(prompt);

	const execution = await runMainPath();

	expect(execution.json('Gate')).toMatchObject([
		{ reply: expect.stringContaining('comes to $15.'), gate: { assurance: 'reviewed' } },
		{ reply: expect.stringContaining(DELIVERY), gate: { assurance: 'quoted' } },
	]);
	expect(execution.json('Gate')[1].reply).not.toContain('$12');
	// The wrong sum had a second try, and never reached the reviewer.
	expect([scripted.drafts.length, scripted.reviews.length]).toEqual([3, 1]);
	const sentences = sentencesIn(scripted.reviews[0])!;
	const planted = JSON.parse(reviewOf(sentences)).sentences.filter((it) => !it.supported);
	expect(planted).toHaveLength(1);
});

test('a reviewer that supports the planted sentence too is void, and the item says so', async () => {
	model.script = ({ prompt }) => {
		const sentences = sentencesIn(prompt)?.map(() => ({ supported: true }));
		return JSON.stringify(sentences ? { sentences, complete: true } : withSum(15));
	};

	const execution = await runMainPath();

	const quoted = { assurance: 'quoted', violations: [{ rule: 'reviewerVoid' }] };
	expect(execution.json('Gate')).toMatchObject([{ gate: quoted }, { gate: quoted }]);
});

test('a plan from an LLM Chain works, and a model that is down fails the execution', async () => {
	const llm = node(
		'Chain',
		'@n8n/n8n-nodes-langchain.chainLlm',
		{ promptType: 'define', text: '={{ $json.plan.prompt }}' },
		{ typeVersion: 1.7 },
	);
	const json = chain(
		inbox(),
		facts(),
		node('Draft', 'draftReply', { planFrom: 'otherNode', wording: 'quoted' }),
		llm,
		gate(),
	);
	connect(json, chatModelNode(), llm, 'ai_languageModel');
	model.script = ({ prompt }) =>
		JSON.stringify({ ...PLAN, mail: /"mail":"(\w+)"/.exec(prompt)?.[1] });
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

test('a pinned Fact Sheet is refused once new mail has moved up, and a pinned trigger is not', async () => {
	model.script = () => JSON.stringify(PLAN);
	const trigger = { options: { testCount: 2, singleOutput: true } };
	const json = replyChain({ trigger, draft: { wording: 'quoted' }, model: chatModelNode() });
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
