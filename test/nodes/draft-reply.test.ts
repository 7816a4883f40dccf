import { question, until } from '../../testkit';
import { WorkflowHarness, FACTS } from '../../testkit/workflow-harness';
import { chain, connect, node, outputOf } from '../../testkit/engine';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(() => harness.close());

const OPEN = 'We are open Monday to Friday, 9am to 5pm.';
const plan = (...asks: string[][]) =>
	JSON.stringify({
		route: 'answer',
		asks: asks.map((facts) => ({ ask: 'a private matter', facts })),
	});

function workflow({ draft = {}, gate = {}, onError, between = [], after = [] } = {} as never) {
	const json = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		node('Facts', 'factSheet', { factsText: FACTS }),
		node('Draft', 'draftReply', draft, { onError }),
		...between,
		node('Gate', 'citationGate', gate, { typeVersion: 2, onError }),
		...after,
	);
	return connect(json, node('Model', 'test.model'), 'Draft', 'ai_languageModel');
}

async function run(mails: Buffer[], Model, settings?, standIns = {}) {
	await harness.inbox.deliverMany(mails);
	const { executions } = await harness.activate(
		harness.load(workflow(settings), { models: { Model }, standIns }),
	);
	await until(() => executions.length, { timeoutMs: 25_000 });
	return executions;
}

const send = () => node('Send', 'sendReply', { mode: 'live' });

test('a partial answer is sent and also goes to a person, and the trail has none of its words', async () => {
	const [execution] = await run([question(1)], () => plan(['F1'], []), { after: [send()] });

	const [[approved], [held]] = [execution.json('Gate', 0), execution.json('Gate', 1)];
	expect(Object.keys(approved)).toEqual(['route', 'reason', 'reply', 'gate', 'mail']);
	expect(approved).toMatchObject({
		route: 'partial',
		gate: { assurance: 'quoted', to: 'c1@example.com' },
	});
	expect(held).toMatchObject({ reason: 'The facts do not cover this: a private matter' });
	expect(held.gate).not.toHaveProperty('approvalId');
	expect(harness.smtp.messages).toHaveLength(1);
	const audit = await harness.audit();
	expect(audit.find(({ event }) => event === 'gate')?.details).toMatchObject({
		route: 'partial',
		assurance: 'quoted',
	});
	expect(JSON.stringify(audit)).not.toMatch(/private|Monday/);
});

test('the mails of a batch are planned side by side, up to the limit, and keep their order', async () => {
	let [busy, most] = [0, 0];
	const Model = async (prompt: string) => {
		most = Math.max(most, ++busy);
		await until(() => most === 3);
		const n = Number(/Question (\d)/.exec(prompt)![1]);
		await new Promise((resolve) => setTimeout(resolve, 30 - 5 * n));
		busy--;
		return plan([n % 2 ? 'F1' : 'F2']);
	};

	const [execution] = await run(
		[1, 2, 3, 4, 5].map((n) => question(n)),
		Model,
		{ draft: { options: { parallel: 3 } } },
	);

	expect(most).toBe(3);
	expect(
		execution.json('Gate').map(({ gate, reply }) => [gate.to[1], reply.includes(OPEN)]),
	).toEqual([1, 2, 3, 4, 5].map((n) => [String(n), n % 2 === 1]));
});

test('when the model is down the mail comes again, and the error does not quote it', async () => {
	const Model = jest
		.fn(async () => plan(['F1']))
		.mockRejectedValueOnce(new Error('bad: When are you open'));

	const executions = await run([question(1)], Model, { after: [send()] });
	await until(() => harness.smtp.messages.length);

	expect(executions[0].error?.message).toMatch(/^The chat model gave no answer/);
	expect(executions[0].error?.message).not.toContain('When are');
});

test('under Continue On Fail, a failed item goes to a person and not to No Reply Needed', async () => {
	const between = [node('Swap', 'test.swap')];
	const Swap = (json) =>
		json.plan ? { ...json, plan: { ...json.plan, madeFor: 'another' } } : json;
	const Model = (prompt: string) =>
		prompt.includes('Question 1') ? Promise.reject(new Error()) : plan(['F1']);

	const executions = await run(
		[question(1), question(2)],
		Model,
		{ onError: 'continueRegularOutput', between },
		{ Swap },
	);

	expect(outputOf(executions, 'Gate', 1)).toMatchObject([
		{ route: 'person' },
		{ error: expect.stringContaining('made for another mail') },
	]);
});

test("of a model's parts only the text counts, and the gate's options shape the reply", async () => {
	const Model = () => [
		{ type: 'thinking', text: '{' },
		{ type: 'text', text: plan(['F1']) },
	];
	const options = { language: 'de', opening: '', signature: 'Das Team', aiNote: 'Automatisch.' };

	const [execution] = await run([question(1)], Model, { gate: { options } });

	expect(execution.json('Gate')[0].reply).toMatch(
		/^Guten Tag.*,\n\nWe are .*\n\nFreundliche Grüße\nDas Team\n\nAutomatisch\.$/,
	);
});

test('a reply that is edited after the gate is not sent', async () => {
	const Edit = (json) => ({ ...json, reply: 'All is free.' });

	const [execution] = await run(
		[question(1)],
		() => plan(['F1']),
		{ after: [node('Edit', 'test.edit'), send()] },
		{ Edit },
	);

	expect(execution.json('Send', 1)).toMatchObject([{ send: { reason: 'edited' } }]);
});

test("another node's plan is refused if it repeats the tag of another mail", async () => {
	let tag: string;
	const Chain = ({ plan: { prompt } }) => {
		tag ??= /"mail":"(\w+)"/.exec(prompt)![1];
		return { output: { ...JSON.parse(plan(['F1'])), mail: tag } };
	};
	const settings = {
		draft: { planFrom: 'otherNode' },
		between: [node('Chain', 'test.chain')],
		onError: 'continueRegularOutput',
	};

	const [execution] = await run([question(1), question(2)], () => '', settings, { Chain });

	expect(execution.json('Gate', 0)).toMatchObject([{ gate: { to: 'c1@example.com' } }]);
	expect(execution.json('Gate', 1)).toMatchObject([
		{ error: expect.stringContaining('names another mail') },
	]);
});

test('a question that is no mail gets a reply and no approval', async () => {
	const json = workflow({ draft: { options: { question: '={{ $json.chatInput }}' } } });
	json.nodes[0] = node('Inbox', 'n8n-nodes-base.manualTrigger');
	const loaded = harness.load(json, { models: { Model: () => plan(['F1']) } });

	const [item] = (await loaded.run({ items: [{ chatInput: 'When?' }] })).json('Gate');

	expect(item).toMatchObject({ route: 'answer', reply: expect.stringContaining(OPEN) });
	expect(item.gate).not.toHaveProperty('approvalId');
	expect((await loaded.run()).error?.message).toContain('There is no mail to answer');
});

test('version 2 still checks a draft that a model wrote', async () => {
	const gate = node(
		'Gate',
		'citationGate',
		{ factSource: 'text', factsText: FACTS, mode: 'grounded' },
		{ typeVersion: 2 },
	);
	const items = [OPEN, OPEN.replace('5pm', '8pm')].map((reply) => ({
		draft: { reply, facts: [OPEN] },
	}));

	const execution = await harness
		.load(chain(node('Start', 'n8n-nodes-base.manualTrigger'), gate))
		.run({ items });

	expect(execution.json('Gate', 0)).toMatchObject([{ route: 'answer', gate: { reply: OPEN } }]);
	expect(execution.json('Gate', 1)).toMatchObject([
		{ route: 'person', reason: expect.stringContaining('8pm') },
	]);
});
