import { randomUUID } from 'node:crypto';
import { ExecutionLifecycleHooks, LoadOptionsContext, WorkflowExecute } from 'n8n-core';
import type { INode, INodeExecutionData, IPinData, IRun, IWorkflowBase } from 'n8n-workflow';
import type { IWorkflowExecuteAdditionalData, WorkflowExecuteMode } from 'n8n-workflow';
import { createRunExecutionData, Workflow } from 'n8n-workflow';
import { Execution, type Json } from '../execution';
import { completeNodes, type WorkflowJson } from '../workflow';
import { Activation } from './activation';
import type { PlainCredentials } from './credentials';
import { type NodeTypes, standInType } from './node-types';

type Picker = (this: LoadOptionsContext, filter?: string) => Promise<Json>;

let lastExecutionId = 0;

export interface RunOptions {
	/** The input of the first node. Default: one empty item. */
	items?: Json[];
	/** The node to start at. Default: the first that has no input wire. */
	from?: string;
	/** Default 'manual', in which a trigger node runs as under "Fetch Test Event". */
	mode?: WorkflowExecuteMode;
	/** Items that stand for a node's output, by its name, as in the editor. */
	pinned?: IPinData;
}

export class LoadedWorkflow {
	readonly workflow: Workflow;

	constructor(
		json: WorkflowJson,
		private readonly nodeTypes: NodeTypes,
		private readonly credentials: PlainCredentials,
	) {
		// Notes, and sub-nodes that nothing stands in for, never run.
		const wired = Object.entries(json.connections).flatMap(([source, { main }]) =>
			main ? [source, ...main.flat().map((wire) => wire?.node)] : [],
		);
		const nodes = completeNodes(json)
			.map((node) => this.withStandIn(node))
			.filter(({ name, type }) => nodeTypes.has(type) || wired.includes(name))
			.map((node) => this.withCredentials(node));
		const connections = Object.entries(json.connections).filter(([source]) =>
			nodes.some(({ name }) => name === source),
		);
		this.workflow = new Workflow({
			id: json.id ?? randomUUID(),
			name: json.name ?? 'Workflow',
			nodes,
			connections: Object.fromEntries(connections),
			active: false,
			nodeTypes,
			settings: { executionOrder: 'v1', ...json.settings },
		});
	}

	/** Kept from one activation to the next. A node's own is under `node:NAME`. */
	get staticData(): Json {
		return this.workflow.staticData;
	}

	async run({ items = [{}], from, mode = 'manual', pinned }: RunOptions = {}): Promise<Execution> {
		const names = Object.keys(this.workflow.nodes);
		const first = from ?? names.find((name) => !this.workflow.getParentNodes(name).length);
		const input = [items.map((json) => ({ json }))];
		return (await this.execute(this.node(first ?? names[0]), input, mode, pinned)).execution;
	}

	/** Starts the trigger nodes, and rejects if one of them throws. */
	async activate(): Promise<Activation> {
		const activation = new Activation(this);
		try {
			for (const node of this.workflow.getTriggerNodes()) await activation.start(node);
		} catch (error) {
			await activation.deactivate();
			throw error;
		}
		return activation;
	}

	/** Calls a node's `listSearch` or `loadOptions` method, as a picker in the editor does. */
	async pick(name: string, method: string, filter?: string): Promise<Json> {
		const node = this.node(name);
		const { methods } = this.nodeTypes.getByNameAndVersion(node.type, node.typeVersion);
		const picker: Picker | undefined =
			methods?.listSearch?.[method] ?? methods?.loadOptions?.[method];
		if (!picker) throw new Error(`The node "${name}" has no picker called ${method}.`);
		const data = { ...this.additionalData('internal'), currentNodeParameters: node.parameters };
		return picker.call(new LoadOptionsContext(this.workflow, node, data, ''), filter);
	}

	async execute(
		node: INode,
		main: INodeExecutionData[][],
		mode: WorkflowExecuteMode,
		pinData?: IPinData,
	): Promise<{ run: IRun; execution: Execution }> {
		const id = String(++lastExecutionId);
		const data = createRunExecutionData({
			resultData: { pinData },
			executionData: { nodeExecutionStack: [{ node, data: { main }, source: null }] },
		});
		const engine = new WorkflowExecute(this.additionalData(mode, id), mode, data);
		const run = await engine.processRunExecutionData(this.workflow);
		return { run, execution: new Execution(id, run.status, run.data.resultData) };
	}

	/** What the n8n server would hand to the engine, less all that our nodes never reach. */
	additionalData(mode: WorkflowExecuteMode, executionId?: string): IWorkflowExecuteAdditionalData {
		const { id, name, settings } = this.workflow;
		const workflowData = { id, name, settings } as IWorkflowBase;
		return {
			executionId,
			credentialsHelper: this.credentials,
			hooks: new ExecutionLifecycleHooks(mode, executionId ?? '', workflowData),
			currentNodeExecutionIndex: 0,
			instanceBaseUrl: 'http://localhost/',
			webhookWaitingBaseUrl: 'http://localhost/webhook-waiting',
			formWaitingBaseUrl: 'http://localhost/form-waiting',
			variables: {},
		} as unknown as IWorkflowExecuteAdditionalData;
	}

	private node(name: string): INode {
		const node = this.workflow.getNode(name);
		if (!node) throw new Error(`The workflow has no node called "${name}".`);
		return node;
	}

	private withStandIn(node: INode): INode {
		const type = [node.name, node.type].map(standInType).find((each) => this.nodeTypes.has(each));
		return type ? { ...node, type, typeVersion: 1, parameters: {} } : node;
	}

	private withCredentials(node: INode): INode {
		const { description } = this.nodeTypes.getByNameAndVersion(node.type, node.typeVersion);
		const known = (description.credentials ?? []).filter(({ name }) => this.credentials.has(name));
		const byType = Object.fromEntries(known.map(({ name }) => [name, { id: name, name }]));
		return { ...node, credentials: { ...byType, ...node.credentials } };
	}
}
