import '../quick-keys';
import { question, until } from '../../testkit';
import { chain, type Json, node, outputOf } from '../../testkit/engine';
import { type ChainSetup, replyChain } from '../../testkit/reply-chain';
import { DELIVERY, OPEN, planFor, sentencesIn } from '../../testkit/scripted-model';
import { FACTS, WorkflowHarness } from '../../testkit/workflow-harness';
import { withRows } from './rows';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(async () => {
	jest.restoreAllMocks();
	await harness.close();
});

const plan = (...asks: string[][]) =>
	JSON.stringify({
		route: 'answer',
		asks: asks.map((facts) => ({ ask: 'a private matter', facts })),
	});

/** In quoted wording, with no Reviewer. */
function workflow({ draft = {}, gate = {}, onError, between, after = [] } = {} as never) {
	const json = replyChain(
		{ draft: { wording: 'quoted', ...draft }, gate, reviewer: false },
		...after,
	);
	for (const it of json.nodes) if (/Draft|Gate/.test(it.name)) it.onError = onError;
	if (!between) return json;
	const { connections } = chain(node('Draft', 'draftReply'), between, node('Gate', 'citationGate'));
	return { nodes: [...json.nodes, between], connections: { ...json.connections, ...connections } };
}

async function run(mails: Buffer[], Model, settings?, standIns = {}) {
	await harness.inbox.deliverMany(mails);
	const { executions } = await harness.activate(
		harness.load(workflow(settings), { models: { 'Chat Model': Model }, standIns }),
	);
	await until(() => executions.length, { timeoutMs: 25_000 });
	return executions;
}

const send = () => node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } });

test('a partial answer is sent and also goes to a person, and the trail has none of its words', async () => {
	const [execution] = await run([question(1)], () => plan([OPEN], []), { after: [send()] });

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
		return plan([n % 2 ? OPEN : DELIVERY]);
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
		.fn(async () => plan([OPEN]))
		.mockRejectedValueOnce(new Error('bad: When are you open'));

	const executions = await run([question(1)], Model, { after: [send()] });
	await until(() => harness.smtp.messages.length);

	expect(executions[0].error?.message).toMatch(/^The chat model gave no answer/);
	expect(executions[0].error?.message).not.toContain('When are');
});

test('under Continue On Fail, a failed item goes to a person and not to No Reply', async () => {
	const between = node('Swap', 'test.swap');
	const Swap = (json) =>
		json.plan ? { ...json, plan: { ...json.plan, madeFor: 'another' } } : json;
	const Model = (prompt: string) =>
		prompt.includes('Question 1') ? Promise.reject(new Error()) : plan([OPEN]);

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
		{ type: 'text', text: plan([OPEN]) },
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
		() => plan([OPEN]),
		{ after: [node('Edit', 'test.edit'), send()] },
		{ Edit },
	);

	expect(execution.json('Send', 1)).toMatchObject([{ send: { reason: 'edited' } }]);
});

test("another node's plan is refused if it repeats the tag of another mail", async () => {
	let tag: string;
	const Chain = ({ plan: { prompt } }) => {
		tag ??= /"mail":"(\w+)"/.exec(prompt)![1];
		return { output: { ...JSON.parse(plan([OPEN])), mail: tag } };
	};
	const settings = {
		draft: { planFrom: 'otherNode' },
		between: node('Chain', 'test.chain'),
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
	const loaded = harness.load(json, { models: { 'Chat Model': () => plan([OPEN]) } });

	const [item] = (await loaded.run({ items: [{ chatInput: 'When?' }] })).json('Gate');

	expect(item).toMatchObject({ route: 'answer', reply: expect.stringContaining(OPEN) });
	expect(item.gate).not.toHaveProperty('approvalId');
	expect((await loaded.run()).error?.message).toContain('There is no mail to answer');
});

describe('a pinned plan', () => {
	/** Cites by the id that the prompt shows, as a model does. */
	const citing =
		(words: (subject: string) => string) =>
		({ subject, prompt }) =>
			plan([new RegExp(`^\\[(\\w+)\\] .*${words(subject)}`, 'm').exec(prompt)![1]]);
	const quoted = (facts: object) => replyChain({ facts, draft: { wording: 'quoted' } });
	const replies = (execution) => execution.json('Gate').map(({ gate, reply }) => [gate.to, reply]);

	test('keeps its facts when one is added at the top, and goes to a person when its own has changed', async () => {
		await harness.inbox.deliverMany([question(1), question(2)]);
		harness.model.plan = citing((subject) => (subject === 'Question 1' ? 'open' : 'delivery'));
		const first = await harness.load(quoted({})).run();
		const rerun = (factsText: string) =>
			harness.load(quoted({ factsText })).run({ pinned: { Draft: first.items('Draft') } });

		const longer = await rerun(FACTS.replace('\n', '\n- We sell maps.\n'));
		const dearer = await rerun(FACTS.replace('$5', '$6'));

		expect(replies(first).sort()).toEqual([
			['c1@example.com', expect.stringContaining(OPEN)],
			['c2@example.com', expect.stringContaining(DELIVERY)],
		]);
		expect(replies(longer)).toEqual(replies(first));
		expect(dearer.json('Gate', 1)).toMatchObject([
			{ mail: { subject: 'Question 2' }, gate: { rules: ['unknownFact'] } },
		]);
		expect(harness.model.calls).toBe(2);
	});

	test('keeps its record when another is added at the top', async () => {
		await harness.inbox.deliver(question(1));
		harness.model.plan = citing(() => 'shipped');
		const json = quoted({ useRecords: true, recordTemplates: 'Order {order} is {status}.' });
		const [shipped, cancelled] = ['shipped', 'cancelled'].map((status, n) => ({
			email: 'c1@example.com',
			order: `A-${n}`,
			status,
		}));
		const first = await withRows(harness, json, [shipped]).run();
		const rerun = (...rows: object[]) =>
			withRows(harness, json, rows).run({ pinned: { Draft: first.items('Draft') } });

		expect(first.json('Gate')[0].reply).toContain('Order A-0 is shipped.');
		expect(replies(await rerun(cancelled, shipped))).toEqual(replies(first));
		expect((await rerun({ ...shipped, status: 'cancelled' })).json('Gate')).toEqual([]);
	});

	test('is refused for new mail', async () => {
		await harness.inbox.deliver(question(1));
		const loaded = harness.load(replyChain());
		const pinned = { Draft: (await loaded.run()).items('Draft') };
		await harness.inbox.deliver(question(2));

		expect((await loaded.run({ pinned })).error?.message).toContain('made for another mail');
	});
});

describe('natural wording', () => {
	const SOUND = planFor(DELIVERY, 'It is $5, and with you in 3 days.');
	const WRONG = planFor(DELIVERY, 'It is $4, and with you in 3 days.');
	const INVENTED = planFor(DELIVERY, 'It is $5. Returns are free.');

	/** The gate's item, when the model gives these plans in turn. */
	async function answer(plans: Json[], setup: ChainSetup = {}, models = {}) {
		harness.model.plan = () => plans[harness.model.drafts.length - 1];
		harness.model.supports = (sentence) => !sentence.includes('Returns');
		const execution = await harness.receive(
			harness.load(replyChain(setup), { models }),
			question(1),
		);
		return [0, 1].flatMap((output) => execution.json('Gate', output))[0];
	}

	test('takes two calls, and is signed by the gate', async () => {
		expect(await answer([SOUND])).toMatchObject({
			reply: `${SOUND.reply}\n\nHarbour Books`,
			gate: { verdict: 'approved', assurance: 'reviewed' },
		});
		expect(harness.model.calls).toBe(2);
	});

	test.each([
		['code', WRONG, '"$4"'],
		['the reviewer', INVENTED, 'Returns are free'],
	])('what %s rejects gets a second try, with the cause', async (_, first, cause) => {
		expect(await answer([first, SOUND])).toMatchObject({
			reply: expect.stringContaining(SOUND.reply),
			gate: { assurance: 'reviewed' },
		});
		expect(harness.model.drafts[1].split('## Second try')[1]).toContain(cause);
	});

	test('after two failed tries the quoted reply goes, and the item says why', async () => {
		const { reply, gate } = await answer([WRONG, INVENTED]);

		expect(reply).toContain(DELIVERY);
		expect(reply).not.toMatch(/\$4|Returns/);
		expect(gate).toMatchObject({
			verdict: 'approved',
			assurance: 'quoted',
			fallback: expect.stringContaining('reviewer'),
		});
		expect(harness.model.drafts).toHaveLength(2);
	});

	test('a quoted reply in another language than the mail is only a suggestion', async () => {
		const polish = { ...WRONG, language: 'pl' };

		expect(await answer([polish, polish])).toMatchObject({
			route: 'person',
			reply: expect.stringContaining(DELIVERY),
			gate: { verdict: 'held', rules: ['otherLanguage'] },
		});
	});

	test('a reviewer that agrees to everything costs only the wording', async () => {
		const agreeing = (prompt: string) => {
			const sentences = sentencesIn(prompt)?.map(() => ({ supported: true }));
			return JSON.stringify(sentences ? { sentences, complete: true } : INVENTED);
		};

		const { reply, gate } = await answer([], {}, { 'Chat Model': agreeing });

		expect(reply).not.toContain('Returns');
		expect(gate).toMatchObject({
			assurance: 'quoted',
			fallback: expect.stringContaining('planted'),
		});
	});
});

test.each([
	['Pacific/Auckland', 'Friday, 1 January 2027'],
	['America/Los_Angeles', 'Thursday, 31 December 2026'],
])('in %s the drafter and the reviewer are told that it is %s', async (timezone, day) => {
	const [now, shift] = [Date.now, Date.parse('2026-12-31T20:00Z') - Date.now()];
	jest.spyOn(Date, 'now').mockImplementation(() => now() + shift);
	await harness.inbox.deliver(question(1), { date: new Date(Date.now()) });

	await harness.receive(harness.load({ ...replyChain(), settings: { timezone } }));

	const { drafts, reviews } = harness.model;
	for (const prompt of [drafts[0], reviews[0]])
		expect(prompt).toMatch(new RegExp(`Today is ${day.replace(',', ',?')}\\.\\n`));
});

test("past Max Model Calls per Day, which counts the reviewer's, mail goes to a person", async () => {
	const loaded = harness.load(replyChain({ draft: { options: { maxCallsPerDay: 2 } } }));

	await harness.receive(loaded, question(1));
	const execution = await harness.receive(loaded, question(2));

	expect(execution.json('Gate', 1)).toMatchObject([{ gate: { rules: ['modelLimit'] } }]);
	expect(harness.model.calls).toBe(2);
});
