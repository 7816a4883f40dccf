import { randomUUID } from 'node:crypto';
import type { IConnections, INode, IWorkflowSettings } from 'n8n-workflow';

export const PACKAGE = 'n8n-nodes-safe-reply';

export type NodeJson = Pick<INode, 'name' | 'type'> & Partial<INode>;

/** A workflow as n8n exports it. */
export interface WorkflowJson {
	id?: string;
	name?: string;
	nodes: NodeJson[];
	connections: IConnections;
	settings?: IWorkflowSettings;
}

/** Of our nodes that have more than one. */
const NEWEST_VERSIONS: Record<string, number> = {
	auditTrail: 2,
	citationGate: 2,
	draftReply: 2,
	factSheet: 3,
	mailbox: 2,
	mailboxTool: 2,
};

/** A type without a dot is one of ours, at its newest version: `node('Gate', 'citationGate')`. */
export function node(
	name: string,
	type: string,
	parameters: object = {},
	rest: Partial<INode> = {},
): NodeJson {
	return {
		name,
		type: type.includes('.') ? type : `${PACKAGE}.${type}`,
		typeVersion: NEWEST_VERSIONS[type] ?? 1,
		parameters: parameters as INode['parameters'],
		...rest,
	};
}

/** A workflow that wires each node's first output to the next node. */
export function chain(...nodes: NodeJson[]): WorkflowJson {
	const workflow = { nodes: nodes.slice(0, 1), connections: {} };
	for (let index = 1; index < nodes.length; index++) {
		connect(workflow, nodes[index - 1], nodes[index]);
	}
	return workflow;
}

/** Adds a wire, and any node that is new. `via` is an output's index, or a kind such as 'ai_tool'. */
export function connect(
	workflow: WorkflowJson,
	from: NodeJson | string,
	to: NodeJson | string,
	via: number | `ai_${string}` = 0,
): WorkflowJson {
	const [source, target] = [from, to].map((end) => {
		if (typeof end === 'string') return end;
		if (!workflow.nodes.includes(end)) workflow.nodes.push(end);
		return end.name;
	});
	const [type, output] = typeof via === 'number' ? ['main', via] : [via, 0];
	const outputs = ((workflow.connections[source] ??= {})[type] ??= []);
	while (outputs.length <= output) outputs.push([]);
	outputs[output]?.push({ node: target, type: type as 'main', index: 0 });
	return workflow;
}

/** Copies of the nodes, with all that n8n requires filled in. */
export function completeNodes({ nodes }: WorkflowJson): INode[] {
	return structuredClone(nodes).map((each, index) => ({
		id: randomUUID(),
		typeVersion: 1,
		position: [index * 220, 0],
		parameters: {},
		...each,
	}));
}
