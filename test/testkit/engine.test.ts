import type { ICredentialType, INodeType, INodeTypeDescription } from 'n8n-workflow';
import type { IExecuteFunctions, ILoadOptionsFunctions, ITriggerFunctions } from 'n8n-workflow';
import type { IRun } from 'n8n-workflow';
import { chain, connect, loadWorkflow, node, outputOf, type StandIn } from '../../testkit/engine';
import { NODES } from '../../testkit/package-classes';
import { until } from '../../testkit/until';

const describeNode = (name: string, rest: object): INodeTypeDescription => ({
	name,
	displayName: name,
	description: name,
	group: [],
	version: 1,
	defaults: {},
	inputs: ['main'],
	outputs: ['main', 'main'],
	properties: [],
	credentials: [{ name: 'bellApi', required: true }],
	...rest,
});

class BellApi implements ICredentialType {
	name = 'bellApi';
	displayName = 'Bell';
	properties: ICredentialType['properties'] = [
		{ name: 'user', displayName: 'User', type: 'string', default: '' },
		{ name: 'port', displayName: 'Port', type: 'number', default: 993 },
	];
}

class Bell implements INodeType {
	description = describeNode('bell', { inputs: [] });
	async trigger(this: ITriggerFunctions) {
		const state = this.getWorkflowStaticData('node');
		state.starts = Number(state.starts ?? 0) + 1;
		const json = await this.getCredentials('bellApi');
		const file = await this.helpers.prepareBinaryData(Buffer.from('ding'), 'a.txt', 'text/plain');
		const ring = async () => {
			const done = this.helpers.createDeferredPromise<IRun>();
			this.emit([[{ json, binary: { file } }], [{ json: { notice: true } }]], undefined, done);
			void done.promise.then(({ status }) => (state.status = status));
		};
		if (this.getMode() === 'trigger') await ring();
		return { manualTriggerFunction: ring, closeFunction: async () => void (state.closed = true) };
	}
}

class Echo implements INodeType {
	description = describeNode('echo', {
		properties: [{ name: 'text', displayName: 'Text', type: 'string', default: 'default' }],
	});
	methods = {
		loadOptions: {
			async users(this: ILoadOptionsFunctions) {
				const { user } = await this.getCredentials<{ user: string }>('bellApi');
				return [{ name: user, value: user }];
			},
		},
	};
	async execute(this: IExecuteFunctions) {
		const { user } = await this.getCredentials('bellApi');
		return [[], [{ json: { user, text: this.getNodeParameter('text', 0) as string } }]];
	}
}

function load(Model: StandIn, text?: string) {
	const json = chain(
		node('Bell', 'bell'),
		node('Model', 'other.llm'),
		node('Echo', 'echo', { text }),
	);
	connect(json, node('Chat', 'other.chat'), 'Model', 'ai_languageModel');
	return loadWorkflow(json, {
		nodes: [Bell, Echo],
		credentialTypes: [BellApi],
		credentials: { bellApi: { user: 'ada' } },
		standIns: { Model },
	});
}

test('an active trigger starts executions, hears how they end, and keeps its static data', async () => {
	const workflow = load(
		() => ({ answer: 42 }),
		"={{ $json.answer }} {{ $('Bell').item.json.port }}",
	);
	await (await workflow.activate()).settled();
	const active = await workflow.activate();
	await active.settled();
	await active.deactivate();

	expect(outputOf(active.executions, 'Echo', 1)).toEqual([{ user: 'ada', text: '42 993' }]);
	expect(outputOf(active.executions, 'Bell', 1)).toEqual([{ notice: true }]);
	expect(active.executions[0].items('Bell')[0].binary?.file.data).toBe(btoa('ding'));
	expect(workflow.staticData['node:Bell']).toEqual({ starts: 2, status: 'success', closed: true });
});

test('a node that throws fails the execution, and the trigger hears of it', async () => {
	const workflow = load(() => Promise.reject(new Error('No quota')));
	const { executions } = await workflow.activate();
	await until(() => workflow.staticData['node:Bell'].status === 'error');

	expect(executions[0].error?.message).toBe('No quota');
	expect(executions[0].ran('Echo')).toBe(false);
});

test('a manual run asks the trigger for a test event, or starts at any node', async () => {
	const workflow = load((json) => json);

	expect((await workflow.run()).json('Model')).toEqual([{ user: 'ada', port: 993 }]);
	const partial = await workflow.run({ from: 'Model', items: [{ n: 1 }] });
	expect(partial.json('Model')).toEqual([{ n: 1 }]);
	expect(partial.json('Echo', 1)).toEqual([{ user: 'ada', text: 'default' }]);
});

test('a picker gets the credential', async () => {
	expect(await load((json) => json).pick('Echo', 'users')).toEqual([{ name: 'ada', value: 'ada' }]);
});

test('a node is made at its newest version', () => {
	for (const { description } of NODES.map((Node) => new Node())) {
		const newest = Math.max(...[(description as { version: number | number[] }).version].flat());

		expect([description.name, node('Node', description.name).typeVersion]).toEqual([
			description.name,
			newest,
		]);
	}
});
