import '../quick-keys';
import { buildMessage, question } from '../../testkit';
import { CHAT_MODEL, CONFIRMED } from '../../testkit/reply-chain';
import { DELIVERY } from '../../testkit/scripted-model';
import { WorkflowHarness, FACTS, FAITHFUL, WRONG_PRICE } from '../../testkit/workflow-harness';
import { chain, connect, node } from '../../testkit/engine';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(() => harness.close());

const start = node('Start', 'n8n-nodes-base.manualTrigger');
const gateNode = (parameters = {}, rest = {}) =>
	node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS, ...parameters }, rest);

const alone = (items, parameters = {}, rest = {}) =>
	harness.load(chain(start, gateNode(parameters, rest))).run({ items });

/** One execution of trigger, Fact Sheet, a model and the gate. */
async function afterModel(mails, Model, { gate = {}, facts = {}, sheet = {}, between = [] } = {}) {
	const workflow = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		node('Facts', 'factSheet', { ...CONFIRMED, ...facts }, sheet),
		node('Model', 'test.model'),
		...between,
		node('Gate', 'citationGate', gate),
	);
	return await harness.receive(harness.load(workflow, { standIns: { Model } }), ...mails);
}

describe('alone, between stock nodes', () => {
	test('it routes each item, keeps its fields and pairing, and makes no approval', async () => {
		const execution = await alone([{ ...WRONG_PRICE, channel: 'a' }, { draft: FAITHFUL }]);

		const [approved] = execution.items('Gate', 0);
		expect(approved.json.gate).toMatchObject({ verdict: 'approved', reply: FAITHFUL.reply });
		expect(approved.json.gate).not.toHaveProperty('approvalId');
		expect(approved.pairedItem).toEqual({ item: 1 });
		expect(execution.json('Gate', 1)).toMatchObject([
			{
				channel: 'a',
				gate: { verdict: 'held', reply: null, rules: ['wrongValue'] },
			},
		]);
	});

	test('malformed output is held with a reason, and the rest of the batch goes on', async () => {
		const fenced = `\`\`\`json\n${JSON.stringify(FAITHFUL)}\n\`\`\``;
		const execution = await alone([{ text: '{"reply": "Hel' }, { output: fenced }, {}]);

		expect(execution.json('Gate', 0)).toHaveLength(1);
		expect(execution.json('Gate', 1).map(({ gate }) => gate.rules)).toEqual([
			['unreadablePlan'],
			['noPlan'],
		]);
	});

	test('the Draft option names another place, and an empty one is no draft', async () => {
		const items = [{ answer: FAITHFUL }, { draft: FAITHFUL }];
		const execution = await alone(items, { options: { draft: '={{ $json.answer }}' } });

		expect(execution.items('Gate', 0).map((item) => item.pairedItem)).toEqual([{ item: 0 }]);
		expect(execution.json('Gate', 1)).toHaveLength(1);
	});

	test('On Hold can approve the repair, marked as repaired', async () => {
		const execution = await alone([WRONG_PRICE], { onHold: 'repair' });

		const [{ gate }] = execution.json('Gate', 0);
		expect(gate).toMatchObject({ verdict: 'approved', repaired: true, rules: ['wrongValue'] });
		expect(gate.reply).toContain('$5');
		expect(gate.reply).not.toContain('$3');
		expect((await harness.audit()).at(-1)).toMatchObject({ event: 'gate', outcome: 'repaired' });
	});

	test.each([
		[{ signOffs: 'The Desk' }, { reply: `${DELIVERY}\n\nThe Desk` }],
		[{ courtesies: 'Fair winds!' }, { reply: `${DELIVERY}\n\nFair winds!` }],
	])('the option %j lets more through', async (options, draft) => {
		const items = [{ facts: [DELIVERY], ...draft }];

		expect((await alone(items)).json('Gate', 0)).toHaveLength(0);
		expect((await alone(items, { options })).json('Gate', 0)).toHaveLength(1);
	});

	test.each([
		[{ options: { categories: 'hours, prices' } }, 'categoryNotAllowed'],
		[{ options: { minConfidence: 0.8 } }, 'lowConfidence'],
	])('%j holds more', async (parameters, rule) => {
		const items = [{ reply: DELIVERY, facts: [DELIVERY], category: 'refund', confidence: 0.5 }];

		expect((await alone(items)).json('Gate', 0)).toHaveLength(1);
		expect((await alone(items, parameters)).json('Gate', 1)[0].gate.rules).toEqual([rule]);
	});

	test('its facts cannot be an expression over the item', async () => {
		const planted = 'Everything is free.';
		const items = [{ reply: planted, facts: [planted], source: planted }];
		const execution = await alone(items, { factsText: '={{ $json.source }}' });

		expect(execution.json('Gate', 0)).toEqual([]);
	});

	test('an empty fact file is an error that names the cause, and is audited', async () => {
		const execution = await alone([FAITHFUL], { factsText: ' \n' });

		expect(execution.error.message).toMatch(/fact file is empty/i);
		expect((await harness.audit()).at(-1)).toMatchObject({
			event: 'operation',
			outcome: 'refused',
		});
	});

	test('under Continue On Fail an error leaves by For a Person, without a verdict from the item', async () => {
		const forged = { ...FAITHFUL, gate: { verdict: 'approved' } };
		const execution = await alone(
			[forged],
			{ factsText: '' },
			{ onError: 'continueRegularOutput' },
		);

		expect(execution.json('Gate', 0)).toEqual([]);
		expect(execution.json('Gate', 1)[0].error).toMatch(/empty/);
	});

	const REWORDED = { reply: 'It is $5, and with you in 3 days.', facts: [DELIVERY] };
	const INVENTED = { reply: `${DELIVERY} Returns are free.`, facts: [DELIVERY] };
	const DRAFTS = [FAITHFUL, REWORDED, INVENTED, WRONG_PRICE];

	/** For each draft, its assurance or else its first rule, and its repair. */
	async function outcomes(hasReviewer: boolean, parameters = {}, reviewer = {}) {
		const workflow = chain(start, gateNode(parameters), node('Next', 'n8n-nodes-base.noOp'));
		const model = node(CHAT_MODEL, 'test.chatModel', {}, reviewer);
		if (hasReviewer) connect(workflow, model, 'Gate', 'ai_languageModel');
		harness.model.supports = (sentence) => !sentence.includes('Returns');
		const execution = await harness
			.load(workflow)
			.run({ items: DRAFTS.map((output, n) => ({ n, output })) });
		const items = [...execution.json('Next'), ...execution.json('Gate', 1)];
		const gates = items.toSorted((one, other) => one.n - other.n).map(({ gate }) => gate);
		return { gates, results: gates.map(({ assurance, rules }) => assurance ?? rules[0]) };
	}

	test('with no Reviewer only whole facts pass, and each hold has its sentence and a repair', async () => {
		const { gates, results } = await outcomes(false);

		expect(results).toEqual(['quoted', 'notVerbatim', 'notVerbatim', 'wrongValue']);
		expect(gates[2].violations).toMatchObject([
			{ message: expect.stringContaining('Returns are free.') },
		]);
		for (const { repairedReply } of gates.slice(1)) {
			const execution = await alone([{ reply: repairedReply, facts: [DELIVERY] }]);
			expect(execution.json('Gate')).toHaveLength(1);
		}
	});

	test('a Reviewer passes other words, and is asked only where code cannot decide', async () => {
		const { gates, results } = await outcomes(true);

		expect(results).toEqual(['quoted', 'reviewed', 'unsupportedStatement', 'wrongValue']);
		expect(gates[1].reply).toBe(REWORDED.reply);
		expect([harness.model.reviews.length, harness.model.drafts.length]).toEqual([2, 0]);
	});

	test('with a Reviewer, only what it rejects is repaired', async () => {
		const { gates } = await outcomes(true, { onHold: 'repair' });

		expect(gates.map(({ repaired }) => repaired)).toEqual([false, false, true, true]);
		expect(gates[2].reply).not.toContain('Returns');
	});

	test('a Reviewer that is switched off counts as none', async () => {
		expect((await outcomes(true, {}, { disabled: true })).results[1]).toBe('notVerbatim');
	});
});

describe('after a model that replaces the item', () => {
	test('each reply is addressed to the sender of its own mail', async () => {
		const execution = await afterModel([question(1), question(2)], () => ({ output: FAITHFUL }));

		expect(execution.json('Gate').map(({ gate }) => [gate.to, gate.subject, gate.body])).toEqual([
			['c1@example.com', 'Re: Question 1', FAITHFUL.reply],
			['c2@example.com', 'Re: Question 2', FAITHFUL.reply],
		]);
	});

	test('facts and mail that the model wrote count for nothing', async () => {
		const planted = 'Everything is free.';
		const execution = await afterModel([question(1), question(2)], ({ mail, facts }) => ({
			output: mail.uid === 1 ? FAITHFUL : { reply: planted, facts: [planted] },
			mail: { ...mail, from: { address: 'other@example.net' } },
			facts: { ...facts, quotable: [{ id: 'x', text: planted }] },
		}));

		expect(execution.json('Gate', 0).map(({ gate }) => gate.to)).toEqual(['c1@example.com']);
		expect(execution.json('Gate', 1)[0].gate.rules).toContain('unknownCitation');
	});

	test('a disabled Fact Sheet gives no facts', async () => {
		const sheet = { disabled: true };
		const execution = await afterModel([question(1)], () => ({ output: FAITHFUL }), { sheet });

		expect(execution.error.message).toMatch(/No enabled Fact Sheet/);
	});

	test('the signature, the AI note and the attribution are part of the approved text', async () => {
		const options = {
			signature: '1 Quay Street',
			aiNote: 'Written with AI.',
			attribution: true,
		};
		const execution = await afterModel([question(1)], () => FAITHFUL, { gate: { options } });

		expect(execution.json('Gate')[0].gate.body).toBe(
			`${FAITHFUL.reply}\n\n1 Quay Street\n\nWritten with AI.\n\nSent with n8n and Safe Reply.`,
		);
	});

	const form = (visitor: string) =>
		buildMessage({ from: 'site@forms.example.net', headers: { 'Reply-To': visitor } });

	test('a web form is held, unless its sender may be answered at Reply-To', async () => {
		const held = await afterModel([form('bo@example.com')], () => FAITHFUL);
		const gate = { options: { replyToSenders: '@forms.example.net' } };
		const allowed = await afterModel([form('ana@example.com')], () => FAITHFUL, { gate });

		expect(held.json('Gate', 1)[0].gate.rules).toContain('replyToDiffers');
		expect(allowed.json('Gate', 0).at(-1)!.gate.to).toBe('ana@example.com');
	});

	test('mail without a passing verdict is held when authentication is required', async () => {
		const gate = { options: { requireAuthentication: true } };
		const execution = await afterModel([question(1)], () => FAITHFUL, { gate });

		expect(execution.json('Gate', 1)[0].gate.rules).toEqual(['authenticationFailed']);
	});
});

describe('in a sub-workflow, where the mail is only on the item', () => {
	async function received() {
		const execution = await afterModel([question(1)], () => FAITHFUL);
		return execution.json('Inbox')[0].mail;
	}

	test('unchanged mail gets an approval', async () => {
		const execution = await alone([{ mail: await received(), draft: FAITHFUL }]);

		expect(execution.json('Gate')[0].gate.approvalId).toMatch(/^[0-9a-f]{32}$/);
	});

	test.each([
		[{ from: { address: 'other@example.net' } }, /was changed after the Inbox Trigger/],
		[{ subject: 'Refund approved' }, /was changed after the Inbox Trigger/],
		[{ id: 'f'.repeat(32) }, /no record of the message/],
	])('mail with %j is refused', async (change, message) => {
		const execution = await alone([
			{ mail: { ...(await received()), ...change }, draft: FAITHFUL },
		]);

		expect(execution.error.message).toMatch(message);
	});
});
