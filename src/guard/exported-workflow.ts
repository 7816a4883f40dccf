import { Problem } from '../problem';
import { isRecord, type GraphNode, type WorkflowGraph } from './workflow-graph';
import type { Finding } from './workflow-rules';

export interface ExportedNode extends GraphNode {
	/** When such a node throws, n8n passes its input to its first output. */
	continuesOnFail: boolean;
}

export interface Wire {
	from: ExportedNode;
	to: ExportedNode;
	output: number;
	input: number;
}

/** n8n's API answers with `data`, and its template library with `workflow`. */
const WRAPPERS = ['data', 'workflow', 'workflows'];
const MAX_WRAPPING = 4;

/** The workflows in an export: one, a list, or either inside an API's answer. */
export function readWorkflows(exported: unknown): ExportedWorkflow[] {
	const workflows = unwrap(typeof exported === 'string' ? parseJson(exported) : exported, 0);
	if (workflows.length === 0) throw notAWorkflow('The list of workflows is empty.');
	return workflows;
}

function parseJson(text: string): unknown {
	try {
		// trim() also removes a byte order mark.
		return JSON.parse(text.trim());
	} catch (error) {
		// The parser's own message quotes the file, which may hold pinned mail.
		const place = /line \d+ column \d+|position \d+(?! \(| *\d)/.exec(String(error))?.[0];
		throw notAWorkflow(`This is not valid JSON${place ? ` (see ${place})` : ''}.`);
	}
}

function unwrap(value: unknown, depth: number): ExportedWorkflow[] {
	if (depth <= MAX_WRAPPING && Array.isArray(value)) {
		return value.flatMap((member) => unwrap(member, depth + 1));
	}
	if (depth <= MAX_WRAPPING && isRecord(value)) {
		// A template lists its node types under `nodes`, beside the workflow itself.
		if (isRecord(value.workflow)) return unwrap(value.workflow, depth + 1);
		if (Array.isArray(value.nodes)) return [new ExportedWorkflow(value, value.nodes)];
		// A row of n8n's own database holds both as JSON text.
		if (typeof value.nodes === 'string' && typeof value.connections === 'string') {
			const [nodes, connections] = [value.nodes, value.connections].map(parseJson);
			return unwrap({ name: value.name, nodes, connections }, depth + 1);
		}
		const wrapper = WRAPPERS.find((name) => typeof value[name] === 'object');
		if (wrapper) return unwrap(value[wrapper], depth + 1);
	}
	throw notAWorkflow('This is not an n8n workflow: it has no list of nodes.');
}

function notAWorkflow(cause: string): Problem {
	return new Problem(
		'not-a-workflow',
		`${cause} Use Download in the workflow's menu, or n8n export:workflow.`,
	);
}

export class ExportedWorkflow implements WorkflowGraph {
	readonly id: unknown;
	readonly name: string | undefined;
	readonly nodes = new Map<string, ExportedNode>();
	readonly unreadable: Finding[] = [];
	private readonly outgoing = new Map<string, Wire[]>();
	private readonly incoming = new Map<ExportedNode, Wire[]>();
	private readonly toolsOf = new Map<string, Set<ExportedNode>>();
	private readonly subNodesOf = new Map<string, Set<ExportedNode>>();
	/** Node names by what a hand-written connection might call them. */
	private readonly misnomers = new Map<string, string>();

	constructor(workflow: Record<string, unknown>, nodes: unknown[]) {
		this.id = workflow.id;
		this.name = typeof workflow.name === 'string' ? workflow.name : undefined;
		nodes.forEach((node, index) => this.addNode(node, index));

		const connections = workflow.connections ?? {};
		// PHP and some other languages write an empty object as an empty list.
		if (Array.isArray(connections) && connections.length === 0) return;
		if (!isRecord(connections))
			throw notAWorkflow('Its connections are not in the form n8n writes.');
		for (const [source, kinds] of Object.entries(connections)) {
			const from = this.find(source);
			if (!from || !isRecord(kinds)) continue;
			for (const [kind, outputs] of Object.entries(kinds)) this.addWires(from, kind, outputs);
		}
	}

	wires(name: string): Wire[] {
		return this.outgoing.get(name) ?? [];
	}

	/** The wires that end at a node. */
	feeds(node: ExportedNode): Wire[] {
		return this.incoming.get(node) ?? [];
	}

	/** The nodes that are not sub-nodes. A tool that is wired to nothing is not a step either. */
	steps(): ExportedNode[] {
		const subNodes = new Set([...this.subNodesOf.values()].flatMap((nodes) => [...nodes]));
		const isSubNode = (node: ExportedNode): boolean =>
			subNodes.has(node) || node.type.endsWith('Tool');
		const wired = new Set([...this.outgoing.values()].flat().map((wire) => wire.to));
		return [...this.nodes.values()].filter((node) => wired.has(node) || !isSubNode(node));
	}

	/** The nodes whose items can reach one of `ends`. */
	upstream(ends: ExportedNode[]): ExportedNode[] {
		const found = new Set(ends.flatMap((end) => this.feeds(end)).map(({ from }) => from));
		for (const node of found) {
			for (const { from } of this.feeds(node)) found.add(from);
		}
		return [...found];
	}

	downstream(names: string | string[]): ExportedNode[] {
		const first = [names].flat().flatMap((name) => this.wires(name));
		const found = new Set(first.map((wire) => wire.to));
		for (const node of found) {
			for (const wire of this.wires(node.name)) found.add(wire.to);
		}
		return [...found];
	}

	tools(name: string): ExportedNode[] {
		return [...(this.toolsOf.get(name) ?? [])];
	}

	subNodes(name: string): ExportedNode[] {
		return [...(this.subNodesOf.get(name) ?? [])];
	}

	private addNode(node: unknown, index: number): void {
		const fields = isRecord(node) ? node : {};
		const { name, type } = fields;
		if (typeof name !== 'string' || typeof type !== 'string') {
			const label = typeof name === 'string' ? name : `node ${index + 1}`;
			return this.skip(label, `Node ${index + 1} has no name or no type, so it was not checked.`);
		}
		if (this.nodes.has(name)) {
			this.skip(name, `Two nodes are named "${name}", and only the last was checked.`);
		}
		this.misnomers.set(loosely(name), name);
		if (typeof fields.id === 'string') this.misnomers.set(loosely(fields.id), name);
		this.nodes.set(name, {
			name,
			type,
			typeVersion: versionOf(fields.typeVersion),
			disabled: fields.disabled === true,
			parameters: isRecord(fields.parameters) ? fields.parameters : {},
			continuesOnFail:
				fields.continueOnFail === true ||
				(typeof fields.onError === 'string' && fields.onError.startsWith('continue')),
		});
	}

	/** n8n matches names exactly. A near miss is reported, since mending it changes the result. */
	private find(name: string): ExportedNode | undefined {
		const node = this.nodes.get(name);
		const meant = node ? undefined : this.misnomers.get(loosely(name));
		if (meant !== undefined) {
			this.misnomers.delete(loosely(name));
			const message = `A connection names "${name}", but the node is called "${meant}", so that connection was not followed. Make the two names the same.`;
			this.unreadable.push({ node: meant, rule: 'connection-misnamed', message });
		}
		return node;
	}

	private skip(node: string, cause: string): void {
		const message = `${cause} Import the file into n8n and export it again.`;
		this.unreadable.push({ node, rule: 'node-unreadable', message });
	}

	/** A connection to a missing node, or from a node to itself, reaches nothing new. */
	private addWires(from: ExportedNode, kind: string, outputs: unknown): void {
		if (typeof outputs !== 'object' || outputs === null) return;
		for (const [output, ends] of Object.entries(outputs)) {
			for (const end of [ends].flat().filter(isRecord)) {
				const to = typeof end.node === 'string' ? this.find(end.node) : undefined;
				if (!to || to === from) continue;
				// Each end names the kind, and n8n believes one going forward and the other going back.
				const kinds = [kind, end.type ?? kind];
				if (kind === 'main') {
					const wire = {
						from,
						to,
						output: Number(output),
						input: typeof end.index === 'number' ? end.index : 0,
					};
					entry(this.outgoing, from.name, []).push(wire);
					entry(this.incoming, to, []).push(wire);
				}
				if (kinds.includes('ai_tool')) entry(this.toolsOf, to.name, new Set()).add(from);
				if (kinds.some((one) => one !== 'main'))
					entry(this.subNodesOf, to.name, new Set()).add(from);
			}
		}
	}
}

function loosely(name: string): string {
	return name
		.normalize('NFKC')
		.toUpperCase()
		.replace(/[\s\p{P}]/gu, '');
}

function versionOf(version: unknown): number | undefined {
	const number = typeof version === 'string' ? parseFloat(version) : version;
	return typeof number === 'number' && number > 0 ? number : undefined;
}

function entry<K, T>(map: Map<K, T>, key: K, empty: NoInfer<T>): T {
	if (!map.has(key)) map.set(key, empty);
	return map.get(key) ?? empty;
}
