import { Problem } from '../problem';
import { readWorkflows, type ExportedWorkflow } from './exported-workflow';
import { BASE, LANGCHAIN } from './node-types';
import { parameter, type GraphNode } from './workflow-graph';

const CALLERS = [
	`${BASE}executeWorkflow`,
	`${LANGCHAIN}toolWorkflow`,
	`${LANGCHAIN}retrieverWorkflow`,
];
const ENTRIES = [`${BASE}executeWorkflowTrigger`, `${BASE}start`];

export function callsSubWorkflow(node: GraphNode): boolean {
	return !node.disabled && CALLERS.includes(node.type);
}

/** Whether the node starts a second branch of the workflow that it is in. */
export function callsItself(node: GraphNode, workflow: ExportedWorkflow): boolean {
	if (!callsSubWorkflow(node) || parameter(node, 'source') === 'parameter') return false;
	const id = parameter(node, 'workflowId.value') ?? parameter(node, 'workflowId');
	const isOwnId =
		typeof id === 'string' && (id === workflow.id || /^=\{\{\s*\$workflow\.id\s*\}\}$/.test(id));
	return isOwnId && [...workflow.nodes.values()].some(isEntry);
}

/** Whether another workflow's items can come in at this node. */
export function isEntry(node: GraphNode): boolean {
	return ENTRIES.includes(node.type);
}

/** The sub-workflow that is written out in the node itself, unless an expression builds it. */
export function inlineWorkflow(node: GraphNode): ExportedWorkflow | undefined {
	if (!callsSubWorkflow(node) || parameter(node, 'source') !== 'parameter') return undefined;
	try {
		const workflows = readWorkflows(parameter(node, 'workflowJson'));
		return workflows.length === 1 ? workflows[0] : undefined;
	} catch (error) {
		if (error instanceof Problem) return undefined;
		throw error;
	}
}
