import type { ExportedWorkflow } from './exported-workflow';
import { BASE, DRAFT_REPLY, LANGCHAIN, OWN, shortType } from './node-types';
import { parameter, type GraphNode } from './workflow-graph';

/** The AI nodes that only route, store or fetch. Every other one counts as writing text. */
const WRITES_NO_TEXT =
	/^(?:textClassifier|sentimentAnalysis|guardrails|chat|mcpClient|vectorStore\w*|\w*Trigger)$/;
const BASE_MODELS = ['openAi', 'perplexity', 'messageAnAgent'].map((name) => BASE + name);
const MODEL_MAKER =
	/openai|chatgpt|anthropic|claude|gemini|ollama|mistral|deepseek|groq|openrouter|perplexity|cohere/i;
const MODEL_ENDPOINT =
	/\/completions\b|\/v1\/responses\b|generateContent\b|:11434\/|\/api\/generate\b|bedrock-runtime/i;

/** Whether the node's output can hold text that a model wrote. */
export function isModel(node: GraphNode, workflow: ExportedWorkflow): boolean {
	const name = shortType(node.type);
	if (node.disabled) return false;
	if (node.type.startsWith(OWN)) return node.type === DRAFT_REPLY;
	if (node.type.startsWith(LANGCHAIN)) return !WRITES_NO_TEXT.test(name);
	if (node.type === `${BASE}httpRequest`) return callsModel(node);
	if (node.type.startsWith(BASE)) return BASE_MODELS.includes(node.type);
	return MODEL_MAKER.test(node.type) || workflow.subNodes(node.name).length > 0;
}

function callsModel(request: GraphNode): boolean {
	const [url, credential] = ['url', 'nodeCredentialType'].map((path) => {
		const value = parameter(request, path);
		return typeof value === 'string' ? value : '';
	});
	const host = /\/\/([^/]*)/.exec(url)?.[1] ?? '';
	return MODEL_ENDPOINT.test(url) || MODEL_MAKER.test(host) || MODEL_MAKER.test(credential);
}
