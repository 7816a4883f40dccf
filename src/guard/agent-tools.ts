import { builtInTools } from './built-in-tools';
import { readManifest, type Manifest } from './manifest';
import { LANGCHAIN } from './node-types';
import type { GraphNode, WorkflowGraph } from './workflow-graph';

export { liveGraph } from './workflow-graph';
export type { GraphContext, GraphNode, WorkflowGraph } from './workflow-graph';

export interface RefusedTool {
	/** The node that the tool is wired to. */
	agent: string;
	/** The name to put under Allowed Tools. */
	tool: string;
	type: string;
	/** Set when `tool` is a model or an agent whose own settings give it these tools. */
	builtIn?: string[];
}

/** Those of our nodes that declare `usableAsTool`. */
const OWN_TOOL_NODES = ['mailbox'];

/** A sub-agent can do nothing but through its own tools, and those are checked in turn. */
const HARMLESS_BUILT_INS = ['toolCalculator', 'toolThink', 'agentTool'];

let allowed: Set<string> | undefined;

/** The tool types that need no permission, given the package's manifest. */
export function allowedToolTypes(manifest: Manifest = readManifest()): string[] {
	const shipped = (manifest.n8n?.nodes ?? []).map(nodeNameOf);
	const own = shipped.filter((name) => OWN_TOOL_NODES.includes(name));
	return [
		...own.map((name) => `${manifest.name}.${name}Tool`),
		...HARMLESS_BUILT_INS.map((name) => LANGCHAIN + name),
	];
}

/** `dist/nodes/Mailbox/Mailbox.node.js` declares the node `mailbox`. */
function nodeNameOf(file: string): string {
	const className = file.slice(file.lastIndexOf('/') + 1).split('.')[0];
	return className.charAt(0).toLowerCase() + className.slice(1);
}

export function isAllowedTool(type: string): boolean {
	allowed ??= new Set(allowedToolTypes());
	return allowed.has(type);
}

/** The node names in the trigger's Allowed Tools option. */
export function parseAllowedTools(option: unknown): string[] {
	if (typeof option !== 'string') return [];
	return option
		.split(/[,\n]/)
		.map((name) => name.trim())
		.filter(Boolean);
}

/** The tools that mail from `trigger` could set off, and that nobody has allowed. */
export function refusedTools(
	graph: WorkflowGraph,
	trigger: string,
	allowedByName: string[],
): RefusedTool[] {
	return refusedToolsOf(graph, graph.downstream(trigger), allowedByName);
}

/** A name allows that one node, and not the tools behind it. */
export function refusedToolsOf(
	graph: WorkflowGraph,
	steps: GraphNode[],
	allowedByName: string[],
): RefusedTool[] {
	const names = new Set(allowedByName.map((name) => name.trim()));
	const refused: RefusedTool[] = [];
	const refusedAsNodes = new Set<string>();

	for (const [node, owner] of withSubNodes(graph, steps)) {
		for (const tool of graph.tools(node.name)) {
			if (tool.disabled === true || isAllowedTool(tool.type)) continue;
			refused.push({ agent: node.name, tool: tool.name, type: tool.type });
			refusedAsNodes.add(tool.name);
		}
		const builtIn = builtInTools(node);
		if (builtIn.length > 0 && !refusedAsNodes.has(node.name)) {
			refused.push({ agent: owner.name, tool: node.name, type: node.type, builtIn });
		}
	}
	return refused.filter(({ tool }) => !names.has(tool.trim()));
}

/**
 * Each of `steps` that runs and each sub-node that it loads, however deep, with the node that it is
 * wired to. n8n loads neither a disabled sub-node nor anything behind it.
 */
export function withSubNodes(graph: WorkflowGraph, steps: GraphNode[]): [GraphNode, GraphNode][] {
	const found = new Map<string, [GraphNode, GraphNode]>();
	const add = (node: GraphNode, owner: GraphNode): void => {
		if (node.disabled !== true && !found.has(node.name)) found.set(node.name, [node, owner]);
	};
	for (const step of steps) add(step, step);
	// A Map's iterator also visits what is added on the way.
	for (const [node] of found.values()) {
		for (const subNode of graph.subNodes(node.name)) add(subNode, node);
	}
	return [...found.values()];
}

/** One sentence that names the tool and its agent. The caller adds how to allow it. */
export function describeRefusedTool({ agent, tool, type, builtIn }: RefusedTool): string {
	if (builtIn === undefined) {
		return `"${agent}" reads mail from strangers and has the tool "${tool}" (${type}), which is not on the allow-list.`;
	}
	return `"${tool}" reads mail from strangers and has built-in tools that are not on the allow-list: ${builtIn.join(', ')}.`;
}
