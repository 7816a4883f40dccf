import { BASE, LANGCHAIN } from './node-types';
import { type GraphNode, isExpression } from './workflow-graph';

const QUOTED_NAME = String.raw`(["'\x60])((?:\\.|(?!\1)[^\\\n]){1,256})\1`;
/** `$('Name')`, `$node["Name"]` and `$items("Name")`, and the same with `_` in Python. */
const NODE_REFERENCE = new RegExp(
	String.raw`(?:\$|\b_)(?:\(|node\[|items\()\s{0,8}${QUOTED_NAME}|\$node\.(\w+)`,
	'g',
);
const RUNS_CODE = [
	...['code', 'function', 'functionItem', 'aiTransform', 'html'].map((name) => BASE + name),
	`${LANGCHAIN}code`,
];

export function readsInput(script: string): boolean {
	return /(?<![\w.$])(\$(json|input|binary|data|item|items\(\s*\)|prevNode)|_json|_input|_?items?(?=[.[]))(?!\w)/.test(
		script,
	);
}

/** A node's expressions and its code. */
export function scriptsOf({ type, parameters }: GraphNode): string[] {
	return textsIn(parameters).filter((text) => RUNS_CODE.includes(type) || isExpression(text));
}

/** The nodes that a script reads, but for a reference that `harmless` follows. */
export function referencedNames(text: string, harmless?: RegExp): string[] {
	return [...text.matchAll(NODE_REFERENCE)]
		.filter((found) => !harmless?.test(text.slice(found.index + found[0].length)))
		.map(([, , quoted, bare]) => bare ?? quoted.replace(/\\(.)/g, '$1'));
}

export function textsIn(parameters: unknown): string[] {
	const values = new Set([parameters]);
	for (const value of values) {
		if (typeof value !== 'object' || value === null) continue;
		for (const inner of Object.values(value)) values.add(inner);
	}
	return [...values].filter((value) => typeof value === 'string');
}
