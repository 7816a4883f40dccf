import type { ExportedNode, ExportedWorkflow } from './exported-workflow';
import { referencedNames, scriptsOf } from './expressions';
import { BASE, CITATION_GATE } from './node-types';

/** How text that no gate approved gets to a node. */
export interface Route {
	model: string;
	/** The gate that it got past, and how. */
	gate?: { name: string; by: 'held' | 'disabled' | 'failure' };
	/** The node whose expression fetches it from an earlier node, past any gate in between. */
	reader?: string;
}

const APPROVED = 0;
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

export function readersByName(workflow: ExportedWorkflow): Map<string, Set<ExportedNode>> {
	const readers = new Map<string, Set<ExportedNode>>();
	for (const node of workflow.nodes.values()) {
		if (node.disabled || ONLY_DECIDES.includes(node.type)) continue;
		for (const name of scriptsOf(node).flatMap((it) => referencedNames(it, READS_THE_MAIL))) {
			readers.set(name, (readers.get(name) ?? new Set<ExportedNode>()).add(node));
		}
	}
	return readers;
}

/** Says what happens and what to change, for the finding on `sender`. */
export function describeRoute(sender: string, { model, gate, reader }: Route): string {
	const start = `"${sender}" sends mail, and text from "${model}" reaches it`;
	if (reader !== undefined) {
		return `${start} through an expression in "${reader}", which no gate checks. Use the reply on the item from a Citation Gate's Approved output.`;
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
