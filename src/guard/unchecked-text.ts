import type { ExportedNode, ExportedWorkflow } from './exported-workflow';
import { BASE, CITATION_GATE, LANGCHAIN } from './node-types';
import { isExpression } from './workflow-graph';

/** How text that no gate approved gets to a node. */
export interface Route {
	model: string;
	/** The gate that it got past, and how. */
	gate?: { name: string; by: 'held' | 'disabled' | 'failure' };
	/** The node whose expression fetches it from an earlier node, past any gate in between. */
	reader?: string;
}

const APPROVED = 0;
const QUOTED_NAME = String.raw`(["'\x60])((?:\\.|(?!\1)[^\\\n]){1,256})\1`;
/** `$('Name')`, `$node["Name"]` and `$items("Name")`, and the same with `_` in Python. */
const NODE_REFERENCE = new RegExp(
	String.raw`(?:\$|\b_)(?:\(|node\[|items\()\s{0,8}${QUOTED_NAME}|\$node\.(\w+)`,
	'g',
);
const READS_THE_MAIL = /^[\])](?:\.item|\.first\(\))?\.json\.mail\b/;

/** Every node that receives unapproved text from one of `models`, by wire or by expression. */
export function followUncheckedText(
	workflow: ExportedWorkflow,
	models: Map<ExportedNode, string>,
): Map<ExportedNode, Route> {
	const readers = readersByName(workflow);
	const received = new Map<ExportedNode, Route>();
	const passesOn = new Map<ExportedNode, Route>();
	for (const [node, model] of models) passesOn.set(node, { model });

	const reach = (node: ExportedNode, route: Route): void => {
		if (!received.has(node)) received.set(node, route);
		if (!passesOn.has(node)) passesOn.set(node, route);
	};

	for (const [node, route] of passesOn) {
		for (const { to, output } of workflow.wires(node.name)) {
			const onward = routeThrough(node, output, route);
			if (onward) reach(to, onward);
		}
		// A reference to a gate reads the branch that the reader is on, which the wires have covered.
		// One to a loop reads the item that went in, not the one that came back.
		if (node.type === CITATION_GATE || node.type === `${BASE}splitInBatches`) continue;
		for (const reader of readers.get(node.name) ?? []) {
			reach(reader, { model: route.model, reader: reader.name });
		}
	}
	return received;
}

/** A node that is disabled, or fails and continues, passes its input to its first output. */
function routeThrough(node: ExportedNode, output: number, route: Route): Route | undefined {
	if (node.disabled && output !== 0) return undefined;
	if (node.type !== CITATION_GATE) return route;

	const { name } = node;
	if (node.disabled) return { model: route.model, gate: { name, by: 'disabled' } };
	if (output !== APPROVED) return { model: route.model, gate: { name, by: 'held' } };
	if (node.continuesOnFail) return { model: route.model, gate: { name, by: 'failure' } };
	return undefined;
}

/** Nodes that only choose a branch put nothing that they read into the item. */
const ONLY_DECIDES = ['if', 'switch', 'filter'].map((name) => BASE + name);
const RUNS_CODE = [
	...['code', 'function', 'functionItem', 'aiTransform', 'html'].map((name) => BASE + name),
	`${LANGCHAIN}code`,
];

function readersByName(workflow: ExportedWorkflow): Map<string, Set<ExportedNode>> {
	const readers = new Map<string, Set<ExportedNode>>();
	for (const node of workflow.nodes.values()) {
		if (node.disabled || ONLY_DECIDES.includes(node.type)) continue;
		const isCode = RUNS_CODE.includes(node.type);
		const scripts = textsIn(node.parameters).filter((text) => isCode || isExpression(text));
		for (const name of scripts.flatMap(referencedNames)) {
			readers.set(name, (readers.get(name) ?? new Set<ExportedNode>()).add(node));
		}
	}
	return readers;
}

function referencedNames(text: string): string[] {
	return [...text.matchAll(NODE_REFERENCE)]
		.filter((found) => !READS_THE_MAIL.test(text.slice(found.index + found[0].length)))
		.map(([, , quoted, bare]) => bare ?? quoted.replace(/\\(.)/g, '$1'));
}

function textsIn(parameters: unknown): string[] {
	const values = new Set([parameters]);
	for (const value of values) {
		if (typeof value !== 'object' || value === null) continue;
		for (const inner of Object.values(value)) values.add(inner);
	}
	return [...values].filter((value) => typeof value === 'string');
}

/** Says what happens and what to change, for the finding on `sender`. */
export function describeRoute(sender: string, { model, gate, reader }: Route): string {
	const start = `"${sender}" sends mail, and text from "${model}" reaches it`;
	if (reader !== undefined) {
		return `${start} through an expression in "${reader}", which no gate checks. Use gate.body from a Citation Gate's Approved output.`;
	}
	switch (gate?.by) {
		case 'held':
			return `${start} from an output of "${gate.name}" other than Approved. File held replies with the Mailbox node's Save Draft.`;
		case 'disabled':
			return `${start} unchecked, because "${gate.name}" is disabled. Enable the gate.`;
		case 'failure':
			return `${start} unchecked if "${gate.name}" fails. Set the gate's On Error to Stop Workflow, or use Send Reply.`;
		default:
			return `${start} without passing a Citation Gate. Put a gate before it, and connect only its Approved output.`;
	}
}
