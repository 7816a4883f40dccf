import { BASE, LANGCHAIN } from './node-types';
import { isExpression, isRecord, parameter, type GraphNode } from './workflow-graph';

/** Options that let the provider search the web or run code, with no tool node on the canvas. */
const SWITCHES = ['webSearch', 'enableSearch', 'codeExecution'];
/** In a request body of the builder's own. */
const TOOL_FIELD = /"(?:tools|plugins|mcp_servers|web_search_options|search_parameters)"/;
const SEARCHING_MODEL = /:online\b|-search-(?:preview|api)|\bperplexity\/|\bgroq\/compound/;
const REMOTE = 'tools that are set up outside this workflow';

/** What a model or an agent can do through its own settings. */
export function builtInTools(node: GraphNode): string[] {
	if (node.type === `${BASE}perplexity`) return ['webSearch'];
	if (node.type === `${BASE}messageAnAgent`) return [REMOTE];
	if (!node.type.startsWith(LANGCHAIN)) return [];

	const found = [
		...switchedOn(parameter(node, 'builtInTools')),
		...switchedOn(parameter(node, 'nativeTools')),
		...SWITCHES.filter((name) => parameter(node, `options.${name}`)),
	];
	if (parameter(node, 'agent') === 'sqlAgent') found.push('SQL queries');
	if (usesStoredAssistant(node)) found.push(REMOTE);
	if (addsToolsToRequest(node)) found.push('tools in its extra request body');
	if (SEARCHING_MODEL.test(modelName(node))) found.push('webSearch');
	return [...new Set(found)];
}

/** Any entry counts, so a tool that n8n adds to the list later is refused too. */
function switchedOn(tools: unknown): string[] {
	if (Array.isArray(tools)) return tools.filter((name) => typeof name === 'string');
	if (isRecord(tools)) return Object.keys(tools).filter((name) => tools[name]);
	return isExpression(tools) ? ['tools chosen by an expression'] : [];
}

function usesStoredAssistant(node: GraphNode): boolean {
	if (node.type === `${LANGCHAIN}openAiAssistant`) return parameter(node, 'mode') !== 'new';
	const operation = parameter(node, 'operation') ?? 'message';
	return parameter(node, 'resource') === 'assistant' && operation === 'message';
}

function addsToolsToRequest(node: GraphNode): boolean {
	const body = parameter(node, 'options.extraBody');
	return (
		isExpression(body) ||
		TOOL_FIELD.test(typeof body === 'string' ? body : JSON.stringify(body ?? ''))
	);
}

function modelName(node: GraphNode): string {
	const names = ['model', 'model.value', 'modelId.value'].map((path) => parameter(node, path));
	return names.find((name) => typeof name === 'string') ?? '';
}
