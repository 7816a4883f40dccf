import { Problem } from '../problem';

export interface GraphNode {
	name: string;
	type: string;
	typeVersion?: number;
	disabled?: boolean;
	parameters?: Record<string, unknown>;
}

/** As much of a workflow as n8n shows to a running trigger. Disabled nodes are included. */
export interface WorkflowGraph {
	/** Every node that items from `name` can reach. */
	downstream(name: string): GraphNode[];
	/** The nodes wired straight to the Tool input of `name`. */
	tools(name: string): GraphNode[];
	/** The nodes wired straight to any AI input of `name`: tools, models, memory and so on. */
	subNodes(name: string): GraphNode[];
}

/** The two methods of n8n's trigger context that show the workflow. */
export interface GraphContext {
	getChildNodes(name: string, options?: { includeNodeParameters?: boolean }): GraphNode[];
	getParentNodes(
		name: string,
		options?: { includeNodeParameters?: boolean; connectionType?: string; depth?: number },
	): GraphNode[];
}

export function liveGraph(context: GraphContext): WorkflowGraph {
	const wiredTo = (name: string, connectionType: string): GraphNode[] =>
		orProblem(name, () =>
			context.getParentNodes(name, { includeNodeParameters: true, connectionType, depth: 1 }),
		);
	return {
		downstream: (name) =>
			orProblem(name, () => context.getChildNodes(name, { includeNodeParameters: true })),
		tools: (name) => wiredTo(name, 'ai_tool'),
		subNodes: (name) => wiredTo(name, 'ALL_NON_MAIN'),
	};
}

/** n8n throws a TypeError when a connection names a node that the workflow does not have. */
function orProblem(name: string, look: () => GraphNode[]): GraphNode[] {
	try {
		return look();
	} catch {
		throw new Problem(
			'workflow-unreadable',
			`The nodes connected to "${name}" cannot be listed, so their tools cannot be checked. ` +
				'A connection may lead to a deleted node: draw the connections again and save.',
		);
	}
}

/** The value at a dotted path in a node's parameters. */
export function parameter(node: GraphNode, path: string): unknown {
	let value: unknown = node.parameters;
	for (const step of path.split('.')) value = isRecord(value) ? value[step] : undefined;
	return value;
}

/** Its value is known only at run time, so a check has to assume the worst. */
export function isExpression(value: unknown): boolean {
	return typeof value === 'string' && value.startsWith('=');
}

export function isRecord(value: unknown): value is Record<string, unknown> {
	return typeof value === 'object' && value !== null && !Array.isArray(value);
}
