import fc from 'fast-check';
import { checkWorkflow } from '../../src/guard/check-workflow';
import { Problem } from '../../src/problem';
import { ai, base, node, own, sketch } from './sketch';

const QUIET = { options: { appendAttribution: false } };
const OFF = { disabled: true };
const CHAIN = {
	Inbox: own('inboxTrigger'),
	Agent: ai('agent'),
	Gate: own('citationGate'),
	Send: base('emailSend', QUIET),
};
const GATED = 'Inbox > Agent > Gate > Send';
const HTTP = base('httpRequestTool');

function found(nodes, ...wires) {
	const { ok, findings } = checkWorkflow(sketch({ ...CHAIN, ...nodes }, ...wires));
	expect(ok).toBe(findings.length === 0);
	for (const { node, message } of findings) expect(message).toContain(`"${node}"`);
	return findings.map(({ rule, node }) => `${rule} ${node}`);
}

test('a gated workflow passes', () => {
	const nodes = { Reply: own('sendReply'), Draft: own('mailbox'), Think: ai('toolThink') };
	expect(found(nodes, GATED, 'Gate > Reply', 'Gate:1 > Draft', 'Think ai_tool Agent')).toEqual([]);
});

describe('tools', () => {
	test("the trigger's own list allows a tool, and only that list", () => {
		const wires = [GATED, 'HTTP ai_tool Agent'];
		const Inbox = own('inboxTrigger', { options: { allowedTools: 'CRM, HTTP' } });
		expect(found({ HTTP }, ...wires)).toEqual(['tool-not-allowed HTTP']);
		expect(found({ HTTP, Inbox }, ...wires)).toEqual([]);
		expect(
			found({ HTTP, Inbox, Second: own('inboxTrigger') }, ...wires, 'Second > Agent'),
		).toHaveLength(1);
		expect(checkWorkflow(sketch({ ...CHAIN, HTTP }, ...wires), { allowedTools: ['HTTP'] }).ok).toBe(
			false,
		);
	});

	test.each([
		base('emailReadImap'),
		base('gmailTrigger'),
		base('microsoftOutlookTrigger'),
		base('gmail', { operation: 'getAll' }),
		base('executeWorkflowTrigger'),
		node('CUSTOM.inboxTrigger'),
		own('mailbox'),
	])('mail from $type counts too', (Inbox) => {
		const nodes = { Inbox, HTTP, Clock: base('scheduleTrigger') };
		const wires = [GATED, 'HTTP ai_tool Agent'];
		expect(found(nodes, ...wires)).toEqual(['tool-not-allowed HTTP']);
		expect(
			checkWorkflow(sketch({ ...CHAIN, ...nodes }, ...wires), { allowedTools: ['HTTP'] }).ok,
		).toBe(true);
	});

	test('an agent that sees no mail may have any tool, until it gets our mailbox', () => {
		const nodes = { Inbox: ai('chatTrigger'), HTTP };
		expect(found(nodes, GATED, 'HTTP ai_tool Agent')).toEqual([]);
		const wires = [GATED, 'HTTP ai_tool Agent', 'Mail ai_tool Agent'];
		expect(found({ ...nodes, Mail: own('mailboxTool') }, ...wires)).toContain(
			'tool-not-allowed HTTP',
		);
	});

	test('nodes copied without their trigger are checked', () => {
		expect(checkWorkflow(sketch({ Agent: ai('agent'), HTTP }, 'HTTP ai_tool Agent')).ok).toBe(
			false,
		);
	});
});

describe('model output and the gate', () => {
	const UNGATED = ['ungated-send Send'];
	const Step = base('set');

	test.each([
		['no gate', ['Inbox > Agent > Step > Send']],
		['a way round the gate', [GATED, 'Agent > Step > Send']],
		['the Held output', ['Inbox > Agent > Gate:1 > Step > Send']],
		['the error output', ['Inbox > Agent > Gate:2 > Send']],
		['a gate before the model', ['Inbox > Gate > Agent > Send']],
		['a loop', ['Inbox > Step > Agent > Step:1 > Send']],
	])('%s is found', (_, wires) => expect(found({ Step }, ...wires)).toEqual(UNGATED));

	test('a second model after the gate is found', () => {
		expect(found({ Polish: ai('chainLlm') }, 'Inbox > Agent > Gate > Polish > Send')).toEqual(
			UNGATED,
		);
	});

	test('a held draft may go back to the model', () => {
		expect(found({}, GATED, 'Gate:1 > Agent')).toEqual([]);
	});

	test('a gate that is not ours is no gate', () => {
		expect(found({ Gate: node('CUSTOM.citationGate') }, GATED)).toEqual(UNGATED);
	});

	test('a disabled gate is found, and passes drafts to Approved alone', () => {
		const Gate = own('citationGate', {}, OFF);
		expect(found({ Gate }, GATED)).toEqual(['gate-disabled Gate', ...UNGATED]);
		expect(found({ Gate }, 'Inbox > Agent > Gate:1 > Send')).toEqual(['gate-disabled Gate']);
	});

	test.each([{ continueOnFail: true }, { onError: 'continueRegularOutput' }])(
		'a gate with %j protects Send Reply only',
		(settings) => {
			const Gate = own('citationGate', {}, settings);
			expect(found({ Gate }, GATED)).toEqual(UNGATED);
			expect(found({ Gate, Send: own('sendReply') }, GATED)).toEqual([]);
		},
	);

	test.each([
		["={{ $('Agent').item.json.output }}", UNGATED],
		['={{ $node["Agent"].json.output }}', UNGATED],
		['={{ $node.Agent.json.output }}', UNGATED],
		["={{ $('Gate').item.json.gate.body }}", []],
		["={{ $('Inbox').item.json.mail.subject }}", []],
		["Ask $('Agent') about it", []],
	])('after the gate, the text %s', (text, findings) => {
		expect(found({ Send: base('emailSend', { ...QUIET, text }) }, GATED)).toEqual(findings);
	});

	test('code that fetches the draft past the gate is found, and a condition on it is not', () => {
		const wires = 'Inbox > Agent > Gate > Step > Send';
		expect(found({ Step: base('code', { jsCode: "return $('Agent').all()" }) }, wires)).toEqual(
			UNGATED,
		);
		expect(found({ Step: base('if', { left: "={{ $('Agent').item.json.x }}" }) }, wires)).toEqual(
			[],
		);
	});

	test.each([
		[ai('openAi'), true],
		[ai('modelOfNextYear'), true],
		[base('openAi'), true],
		[node('n8n-nodes-deepseek.chat'), true],
		[base('httpRequest', { url: 'https://llm.example/v1/chat/completions' }), true],
		[base('httpRequest', { url: '={{ $env.URL }}', nodeCredentialType: 'anthropicApi' }), true],
		[base('httpRequest', { url: 'https://shop.example/orders' }), false],
		[ai('textClassifier'), false],
		[ai('agent', {}, OFF), false],
		[own('factSheet'), false],
	])('%j writes text: %s', (Agent, writes) => {
		expect(found({ Agent }, 'Inbox > Agent > Send')).toEqual(writes ? UNGATED : []);
	});

	test('a sending tool is found even when it is allowed by name', () => {
		const Inbox = own('inboxTrigger', { options: { allowedTools: 'Mail' } });
		expect(found({ Inbox, Mail: base('gmailTool') }, GATED, 'Mail ai_tool Agent')).toEqual([
			'ungated-send Mail',
			'attribution-appended Mail',
		]);
	});

	test('a tool that is wired to nothing sends nothing', () => {
		expect(found({ Mail: base('gmailTool') }, GATED)).toEqual([]);
	});
});

// An export leaves out a resource or an operation that is at its default.
test.each([
	['emailSend', 2.1, {}, 'sends, appends'],
	['emailSend', 2.1, { options: {} }, 'sends, appends'],
	['emailSend', 2.1, { options: { appendAttribution: '={{ false }}' } }, 'sends, appends'],
	['emailSend', 2.1, QUIET, 'sends'],
	['emailSend', undefined, {}, 'sends, appends'],
	['emailSend', 2, {}, 'sends'],
	['emailSend', 2, { options: { appendAttribution: true } }, 'sends, appends'],
	['emailSend', 2, { operation: 'sendAndWait' }, 'sends, appends'],
	['emailSend', 1, {}, 'sends'],
	['gmail', 2.2, {}, 'sends, appends'],
	['gmail', 2.2, { operation: '={{ $json.todo }}' }, 'sends, appends'],
	['gmail', 2.2, { operation: 'reply' }, 'sends'],
	['gmail', 2.2, { resource: 'thread', operation: 'reply' }, 'sends'],
	['gmail', 2.2, { resource: 'thread' }, ''],
	['gmail', 2.2, { resource: 'draft' }, ''],
	['gmail', 2.2, { operation: 'addLabels' }, ''],
	['gmail', 1, {}, ''],
	['gmail', 1, { resource: 'message' }, 'sends'],
	['microsoftOutlook', 2, {}, 'sends'],
	['microsoftOutlook', 2, { operation: 'sendAndWait' }, 'sends, appends'],
	['microsoftOutlook', 2, { operation: 'reply' }, 'sends'],
	['microsoftOutlook', 2, { operation: 'reply', options: { saveAsDraft: true } }, ''],
	['microsoftOutlook', 2, { resource: 'draft' }, ''],
	['microsoftOutlook', 2, { resource: 'draft', operation: 'send' }, 'sends'],
	['sendGrid', 1, {}, ''],
	['sendGrid', 1, { resource: 'mail' }, 'sends'],
	['mailjet', 1, { resource: 'sms' }, ''],
	...['awsSes', 'mailgun', 'mailjet', 'mandrill', 'sendInBlue'].map((name) => [
		name,
		1,
		{},
		'sends',
	]),
	['slack', 2, {}, ''],
	['constructor', 1, {}, ''],
])('%s %s with %j: %s', (type, typeVersion, parameters, does) => {
	const rules = found({ Send: base(type, parameters, { typeVersion }) }, 'Inbox > Agent > Send');
	expect(rules.map((rule) => (rule.startsWith('ungated') ? 'sends' : 'appends')).join(', ')).toBe(
		does,
	);
});

test('a disabled sender sends nothing', () => {
	expect(found({ Send: base('emailSend', {}, OFF) }, 'Inbox > Agent > Send')).toEqual([]);
});

describe('sub-workflows', () => {
	const NOT_INSPECTED = ['sub-workflow-not-inspected Call'];
	const inline = (nodes, ...wires) => {
		const workflowJson = JSON.stringify(
			sketch({ Start: base('executeWorkflowTrigger'), ...nodes }, ...wires),
		);
		return base('executeWorkflow', { source: 'parameter', workflowJson });
	};

	test('one that gets mail or model output, or feeds a sender, is reported', () => {
		const Call = base('executeWorkflow', { workflowId: 'abc' });
		expect(found({ Call }, GATED, 'Inbox > Call')).toEqual(NOT_INSPECTED);
		expect(found({ Call, Inbox: base('webhook') }, GATED, 'Agent > Call')).toEqual(NOT_INSPECTED);
		expect(found({ Call, Clock: base('scheduleTrigger') }, GATED, 'Clock > Call')).toEqual([]);
		expect(found({ Call, Inbox: base('webhook') }, 'Inbox > Call > Send')).toEqual(NOT_INSPECTED);
		expect(found({ Call: { ...Call, ...OFF } }, GATED, 'Inbox > Call')).toEqual([]);
	});

	test('a workflow tool is reported even when it is allowed by name', () => {
		const Inbox = own('inboxTrigger', { options: { allowedTools: 'Call' } });
		expect(found({ Inbox, Call: ai('toolWorkflow') }, GATED, 'Call ai_tool Agent')).toEqual(
			NOT_INSPECTED,
		);
	});

	test('one that is written out in the node is inspected, with what goes in and out', () => {
		const sends = inline({ Send: CHAIN.Send }, 'Start > Send');
		expect(found({ Call: sends }, GATED, 'Gate > Call')).toEqual([]);
		expect(found({ Call: sends }, GATED, 'Agent > Call')).toEqual(['ungated-send Call']);
		const drafts = inline({ Agent: CHAIN.Agent, HTTP }, 'Start > Agent', 'HTTP ai_tool Agent');
		expect(found({ Call: drafts }, 'Inbox > Call > Send')).toEqual([
			'ungated-send Send',
			'tool-not-allowed Call',
		]);
	});

	test.each(['={{ $json.workflow }}', '{ broken', undefined])(
		'one given as %j is not',
		(workflowJson) => {
			const Call = base('executeWorkflow', { source: 'parameter', workflowJson });
			expect(found({ Call }, GATED, 'Inbox > Call')).toEqual(NOT_INSPECTED);
		},
	);
});

describe('odd exports', () => {
	const bad = sketch(CHAIN, 'Inbox > Agent > Send');
	const report = checkWorkflow(bad);

	test.each([
		['a list of one', [bad]],
		["an API's answer", { data: [bad], nextCursor: null }],
		['a template', { workflow: { nodes: [{ name: 'n8n-nodes-base.set' }], workflow: bad } }],
		['text with a byte order mark', `\ufeff${JSON.stringify(bad)}\r\n`],
		[
			'lists kept as JSON text',
			{ nodes: JSON.stringify(bad.nodes), connections: JSON.stringify(bad.connections) },
		],
		['connections to deleted nodes', sketch(CHAIN, 'Inbox > Agent > Send > Gone > Agent')],
		[
			'a null output and a flat one',
			{
				...bad,
				connections: { ...bad.connections, Agent: { main: [null, { node: 'Send' }] }, Gate: null },
			},
		],
	])('%s gives the same report', (_, exported) => {
		expect(report.findings).toHaveLength(1);
		expect(checkWorkflow(exported)).toEqual(report);
	});

	test('in a list, a finding names its workflow', () => {
		const { findings } = checkWorkflow([sketch(CHAIN, GATED), { ...bad, name: 'Support' }, bad]);
		expect(findings.map(({ workflow }) => workflow)).toEqual(['Support', 'workflow 3']);
	});

	test.each([undefined, null, []])('connections of %j are no connections', (connections) => {
		const { findings } = checkWorkflow({
			nodes: [{ name: 'Send', type: 'n8n-nodes-base.emailSend' }],
			connections,
		});
		expect(findings.map(({ rule }) => rule)).toEqual(['attribution-appended']);
	});

	test('a node that cannot be read never passes, and the rest is still checked', () => {
		const { findings } = checkWorkflow({
			...bad,
			nodes: [null, { name: 'X' }, bad.nodes[0], ...bad.nodes],
		});
		expect(findings.map(({ node }) => node)).toEqual(['node 1', 'X', 'Inbox', 'Send']);
	});

	test.each(['agent', 'Agent ', 'Ａgent', 'id-7'])('a connection to %j is reported', (name) => {
		const Agent = ai('agent', {}, { id: 'id-7' });
		expect(found({ Agent }, `Inbox > ${name} > Send`)).toEqual(['connection-misnamed Agent']);
	});

	test('names are only names', () => {
		const nodes = { constructor: ai('agent'), toString: CHAIN.Send };
		expect(found(nodes, 'Inbox > constructor > toString')).toEqual(['ungated-send toString']);
	});

	test.each([null, 7, {}, [], [1], 'nodes', { nodes: 3 }, { nodes: [], connections: 'x' }])(
		'%j is refused',
		(exported) => {
			expect(() => checkWorkflow(exported)).toThrow(
				expect.objectContaining({ code: 'not-a-workflow' }),
			);
		},
	);

	test('broken JSON is placed, and not quoted', () => {
		expect(() => checkWorkflow('{"a": "canary",\n}')).toThrow(
			/^This is not valid JSON \(see (line 2|position)/,
		);
		expect(() => checkWorkflow('canary')).toThrow(/^This is not valid JSON\. /);
	});

	test('a chain of 20,000 nodes is followed to its end', () => {
		const names = Array.from({ length: 20_000 }, (_, index) => `N${index}`);
		const nodes = Object.fromEntries(names.map((name) => [name, base('noOp')]));
		expect(found(nodes, `Inbox > Agent > ${names.join(' > ')} > Send`)).toEqual([
			'ungated-send Send',
		]);
	});

	test('damage anywhere gives a report or a Problem, never a crash', () => {
		const Model = ai('lmChatOpenAi', {
			model: 'm',
			nativeTools: ['x'],
			options: { extraBody: '{}' },
		});
		const whole = sketch(
			{ ...CHAIN, HTTP, Model },
			GATED,
			'HTTP ai_tool Agent',
			'Model ai_languageModel Agent',
		);
		const places = (holder) =>
			Object.entries(holder).flatMap(([key, value]) => [
				[holder, key],
				...(typeof value === 'object' ? places(value) : []),
			]);
		const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
		fc.assert(
			fc.property(fc.nat(), junk, (place, value) => {
				const damaged = JSON.parse(JSON.stringify(whole));
				const all = places(damaged);
				const [holder, key] = all[place % all.length];
				holder[key] = value;
				try {
					const { ok, findings } = checkWorkflow(damaged);
					expect(ok).toBe(findings.length === 0);
				} catch (error) {
					expect(error).toBeInstanceOf(Problem);
				}
			}),
			{ seed: 20261225, numRuns: 2000 },
		);
	});
});
