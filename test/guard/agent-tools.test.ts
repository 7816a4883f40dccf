import fc from 'fast-check';
import { NodeExecutionContext } from 'n8n-core/dist/execution-engine/node-execution-context/node-execution-context';
import { Workflow } from 'n8n-workflow';
import {
	allowedToolTypes,
	isAllowedTool,
	liveGraph,
	parseAllowedTools,
	refusedTools,
} from '../../src/guard/agent-tools';
import { readWorkflows } from '../../src/guard/exported-workflow';
import { ai, base, node, own, sketch } from './sketch';

jest.mock('../../src/guard/manifest', () => ({
	readManifest: () => ({
		name: 'n8n-nodes-safe-reply',
		n8n: {
			nodes: ['dist/nodes/SendReply/SendReply.node.js', 'dist/nodes/Mailbox/Mailbox.node.js'],
		},
	}),
}));

/** The graph as a running trigger sees it, through n8n's own methods. */
function live(exported) {
	const nodeTypes = { getByNameAndVersion: () => undefined };
	const context = Object.create(NodeExecutionContext.prototype);
	context.workflow = new Workflow({ ...structuredClone(exported), active: false, nodeTypes });
	return liveGraph(context);
}

const fromFile = (exported) => readWorkflows(exported)[0];

describe('the allow-list', () => {
	test('holds our mailbox and the built-ins that have no side effects', () => {
		expect(allowedToolTypes()).toEqual([
			'n8n-nodes-safe-reply.mailboxTool',
			'@n8n/n8n-nodes-langchain.toolCalculator',
			'@n8n/n8n-nodes-langchain.toolThink',
			'@n8n/n8n-nodes-langchain.agentTool',
		]);
	});

	test('holds no node of ours that the manifest does not ship', () => {
		expect(allowedToolTypes({ name: 'ours', n8n: { nodes: [] } }).join()).not.toContain('mailbox');
	});

	test('finds the real manifest', () => {
		const { readManifest } = jest.requireActual('../../src/guard/manifest');
		expect(readManifest()).toEqual(jest.requireActual('../../package.json'));
	});

	test.each([
		'CUSTOM.mailboxTool',
		'n8n-nodes-safe-reply.sendReplyTool',
		'n8n-nodes-safe-reply-plus.mailboxTool',
		'n8n-nodes-other.toolCalculator',
		'@n8n/n8n-nodes-langchain.toolOfNextYear',
		'constructor',
	])('refuses %s', (type) => expect(isAllowedTool(type)).toBe(false));

	test('reads the names in the option', () => {
		expect(parseAllowedTools(' Stock level ,, CRM\nWeather')).toEqual([
			'Stock level',
			'CRM',
			'Weather',
		]);
		expect(parseAllowedTools(undefined)).toEqual([]);
	});
});

describe.each([
	['in a running trigger', live],
	['in an export', fromFile],
])('%s', (_, graphOf) => {
	function refused(nodes, wires, allowed = []) {
		const workflow = sketch(
			{ Inbox: own('inboxTrigger'), Agent: ai('agent'), ...nodes },
			'Inbox > Agent',
			...wires,
		);
		return refusedTools(graphOf(workflow), 'Inbox', allowed);
	}
	const names = (nodes, wires, allowed = []) =>
		refused(nodes, wires, allowed)
			.map(({ agent, tool }) => `${agent}/${tool}`)
			.sort();
	const HTTP = base('httpRequestTool');

	test('only the tool that is not listed is refused', () => {
		const nodes = {
			Mail: own('mailboxTool'),
			Sums: ai('toolCalculator'),
			HTTP,
			Model: ai('lmChatOpenAi'),
		};
		const wires = [
			'Mail ai_tool Agent',
			'Sums ai_tool Agent',
			'HTTP ai_tool Agent',
			'Model ai_languageModel Agent',
		];
		expect(refused(nodes, wires)).toEqual([{ agent: 'Agent', tool: 'HTTP', type: HTTP.type }]);
		expect(refused(nodes, wires, ['HTTP'])).toEqual([]);
		expect(refused(nodes, wires, ['http', 'Agent', HTTP.type])).toHaveLength(1);
	});

	test('sub-agents are followed to any depth, and round a cycle once', () => {
		const nodes = { A: ai('agentTool'), B: ai('agentTool'), HTTP };
		const wires = ['HTTP ai_tool B ai_tool A ai_tool Agent', 'A ai_tool B', 'Agent > Agent'];
		expect(names(nodes, wires)).toEqual(['B/HTTP']);
	});

	test('allowing a tool does not allow the tools behind it', () => {
		const nodes = { Review: base('slackHitlTool'), HTTP };
		const wires = ['HTTP ai_tool Review ai_tool Agent'];
		expect(names(nodes, wires)).toEqual(['Agent/Review', 'Review/HTTP']);
		expect(names(nodes, wires, ['Review'])).toEqual(['Review/HTTP']);
	});

	test('what n8n does not load is not refused', () => {
		const disabled = { disabled: true };
		expect(names({ HTTP: { ...HTTP, ...disabled } }, ['HTTP ai_tool Agent'])).toEqual([]);
		expect(names({ Agent: ai('agent', {}, disabled), HTTP }, ['HTTP ai_tool Agent'])).toEqual([]);
		expect(
			names({ Sub: ai('agentTool', {}, disabled), HTTP }, ['HTTP ai_tool Sub ai_tool Agent']),
		).toEqual([]);
	});

	test('an agent behind a disabled node, or on the Notices output, is checked', () => {
		const nodes = {
			Off: base('set', {}, { disabled: true }),
			Other: node('n8n-nodes-x.agent'),
			HTTP,
		};
		expect(names(nodes, ['Inbox:1 > Off > Other', 'HTTP ai_tool Other'])).toEqual(['Other/HTTP']);
	});

	test('an agent that mail does not reach is not', () => {
		const nodes = { Chat: ai('chatTrigger'), Other: ai('agent'), HTTP };
		expect(names(nodes, ['Chat > Other', 'HTTP ai_tool Other'])).toEqual([]);
	});

	test('an MCP client is refused, whichever tools it selects', () => {
		const MCP = ai('mcpClientTool', { include: 'selected', includeTools: [] });
		expect(names({ MCP }, ['MCP ai_tool Agent'])).toEqual(['Agent/MCP']);
	});

	test.each([
		[{ builtInTools: { webSearch: {}, codeInterpreter: false } }, ['webSearch']],
		[{ builtInTools: { toolOfNextYear: true } }, ['toolOfNextYear']],
		[{ options: { extraBody: '{"tools": []}' } }, ['tools in its extra request body']],
		[{ model: { value: 'maker/model:online' } }, ['webSearch']],
		[{ builtInTools: {}, options: { extraBody: '{"seed": 1}' } }, undefined],
	])('a model with %j, behind a selector', (parameters, builtIn) => {
		const nodes = { Model: ai('lmChatOpenAi', parameters), Pick: ai('modelSelector') };
		const wires = ['Model ai_languageModel Pick ai_languageModel Agent'];
		expect(refused(nodes, wires).map((one) => [one.tool, one.builtIn])).toEqual(
			builtIn ? [['Model', builtIn]] : [],
		);
		expect(refused(nodes, wires, ['Model'])).toEqual([]);
	});

	test.each([
		ai('anthropic', { options: { codeExecution: true } }),
		ai('agent', { agent: 'sqlAgent' }),
		ai('openAi', { resource: 'assistant' }),
		ai('openAiAssistant', { mode: 'new', nativeTools: ['code_interpreter'] }),
		base('messageAnAgent'),
	])('$type with $parameters has tools of its own', (Agent) => {
		expect(names({ Agent }, [])).toEqual(['Agent/Agent']);
	});
});

test('a connection to a deleted node stops the trigger with a clear error', () => {
	const graph = live(sketch({ Inbox: own('inboxTrigger') }, 'Inbox > Gone'));
	expect(() => refusedTools(graph, 'Inbox', [])).toThrow('deleted node');
});

test('the trigger and the export agree on any workflow', () => {
	const NAMES = ['A', 'B', 'C', 'D', 'E', 'F'];
	const name = fc.constantFrom(...NAMES);
	const anyNode = fc
		.tuple(fc.constantFrom('agent', 'agentTool', 'toolCode', 'toolThink'), fc.nat(4))
		.map(([type, off]) => ai(type, {}, { disabled: off === 0 }));
	const wire = fc
		.tuple(name, fc.constantFrom('>', 'ai_tool', 'ai_memory'), name)
		.map((parts) => parts.join(' '));
	fc.assert(
		fc.property(
			fc.array(anyNode, { minLength: 6, maxLength: 6 }),
			fc.array(wire, { maxLength: 14, size: 'max' }),
			(nodes, wires) => {
				const named = Object.fromEntries(NAMES.map((one, index) => [one, nodes[index]]));
				const workflow = sketch({ Inbox: own('inboxTrigger'), ...named }, 'Inbox > A', ...wires);
				const [running, exported] = [live, fromFile].map((graphOf) =>
					refusedTools(graphOf(workflow), 'Inbox', [])
						.map(({ agent, tool }) => agent + tool)
						.sort(),
				);
				expect(running).toEqual(exported);
			},
		),
		{ seed: 20261225, numRuns: 500 },
	);
});
