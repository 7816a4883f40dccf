export const own = (name, parameters = {}, more = {}) =>
	node(`n8n-nodes-safe-reply.${name}`, parameters, more);
export const base = (name, parameters = {}, more = {}) =>
	node(`n8n-nodes-base.${name}`, parameters, more);
export const ai = (name, parameters = {}, more = {}) =>
	node(`@n8n/n8n-nodes-langchain.${name}`, parameters, more);

export function node(type, parameters = {}, more = {}) {
	return { type, typeVersion: 2.1, position: [0, 0], parameters, ...more };
}

/** A workflow as n8n exports it. Wires read `A > B > C`, `Gate:1 > B#1` or `Tool ai_tool Agent`. */
export function sketch(nodes, ...wires) {
	const connections = Object.create(null);
	for (const wire of wires) {
		const parts = wire.split(/ (>|ai_\w+) /);
		for (let at = 0; at + 2 < parts.length; at += 2) {
			const [from, output = 0] = parts[at].split(':');
			const type = parts[at + 1] === '>' ? 'main' : parts[at + 1];
			const outputs = ((connections[from] ??= {})[type] ??= []);
			while (outputs.length <= Number(output)) outputs.push([]);
			const [to, input = 0] = parts[at + 2].split(':')[0].split('#');
			outputs[output].push({ node: to, type, index: Number(input) });
		}
	}
	const list = Object.entries<object>(nodes).map(([name, fields]) => ({ name, ...fields }));
	return { nodes: list, connections: { ...connections } };
}
