import type { ServerResponse } from 'node:http';
import type { Json } from '../execution';
import { type HttpRequest, LoopbackHttp, sendJson } from '../http-server';
import { node, type NodeJson } from '../workflow';

export interface Completion {
	text: string;
	inputTokens: number;
	outputTokens: number;
}

/** `filtered` is the provider's own way to say that its content filter has stepped in. */
export type ProviderAnswer = Completion | 'filtered' | { status: number; retryAfter?: number };

/** One provider's wire format, and n8n's node and credential for it. */
export interface Provider {
	node: [type: string, version: number, parameters: Json];
	credential(origin: string): [type: string, data: Json];
	/** Where a request has its messages. */
	promptField: string;
	answer(completion: Completion): Json;
	filtered?: [status: number, body: Json];
	error(status: number): Json;
}

const MODEL = 'scripted';
const byId = { __rl: true, mode: 'id', value: MODEL };

const openAi: Provider = {
	node: ['lmChatOpenAi', 1.3, { model: byId, responsesApiEnabled: false }],
	credential: (origin) => ['openAiApi', { apiKey: 'unused', url: `${origin}/v1` }],
	promptField: 'messages',
	answer: ({ text, inputTokens, outputTokens }) => ({
		id: 'chatcmpl-1',
		object: 'chat.completion',
		model: MODEL,
		choices: [{ index: 0, message: { role: 'assistant', content: text }, finish_reason: 'stop' }],
		usage: {
			prompt_tokens: inputTokens,
			completion_tokens: outputTokens,
			total_tokens: inputTokens + outputTokens,
		},
	}),
	filtered: [400, { error: { code: 'content_filter', message: 'The prompt was filtered.' } }],
	error: (status) => ({
		error: {
			code: status === 404 ? 'model_not_found' : 'rate_limit_exceeded',
			message: status === 404 ? 'The model does not exist.' : 'Rate limit reached.',
		},
	}),
};

/** What a newly added OpenAI Chat Model speaks. */
const openAiResponses: Provider = {
	...openAi,
	node: ['lmChatOpenAi', 1.3, { model: byId }],
	promptField: 'input',
	answer: ({ text, inputTokens, outputTokens }) => ({
		id: 'resp_1',
		object: 'response',
		status: 'completed',
		model: MODEL,
		output: [
			{
				id: 'msg_1',
				type: 'message',
				role: 'assistant',
				status: 'completed',
				content: [{ type: 'output_text', text, annotations: [] }],
			},
		],
		usage: {
			input_tokens: inputTokens,
			output_tokens: outputTokens,
			total_tokens: inputTokens + outputTokens,
		},
	}),
};

const anthropicMessage = { id: 'msg_1', type: 'message', role: 'assistant', model: MODEL };

const anthropic: Provider = {
	node: ['lmChatAnthropic', 1.6, { model: byId }],
	credential: (url) => ['anthropicApi', { apiKey: 'unused', url }],
	promptField: 'messages',
	answer: ({ text, inputTokens, outputTokens }) => ({
		...anthropicMessage,
		content: [{ type: 'text', text }],
		stop_reason: 'end_turn',
		usage: { input_tokens: inputTokens, output_tokens: outputTokens },
	}),
	filtered: [
		200,
		{
			...anthropicMessage,
			content: [],
			stop_reason: 'refusal',
			usage: { input_tokens: 1, output_tokens: 1 },
		},
	],
	error: (status) => ({
		type: 'error',
		error: { type: status === 404 ? 'not_found_error' : 'rate_limit_error', message: MODEL },
	}),
};

const gemini: Provider = {
	node: ['lmChatGoogleGemini', 1.2, { modelName: `models/${MODEL}` }],
	credential: (host) => ['googlePalmApi', { apiKey: 'unused', host }],
	promptField: 'contents',
	answer: ({ text, inputTokens, outputTokens }) => ({
		candidates: [{ index: 0, content: { role: 'model', parts: [{ text }] }, finishReason: 'STOP' }],
		usageMetadata: {
			promptTokenCount: inputTokens,
			candidatesTokenCount: outputTokens,
			totalTokenCount: inputTokens + outputTokens,
		},
	}),
	filtered: [200, { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }],
	error: (code) => ({
		error: { code, message: MODEL, status: code === 404 ? 'NOT_FOUND' : 'RESOURCE_EXHAUSTED' },
	}),
};

const ollama: Provider = {
	node: ['lmChatOllama', 1, { model: MODEL }],
	credential: (baseUrl) => ['ollamaApi', { baseUrl }],
	promptField: 'messages',
	answer: ({ text, inputTokens, outputTokens }) => ({
		model: MODEL,
		message: { role: 'assistant', content: text },
		done: true,
		done_reason: 'stop',
		prompt_eval_count: inputTokens,
		eval_count: outputTokens,
	}),
	error: (status) => ({
		error: status === 404 ? `model '${MODEL}' not found` : 'Too many requests',
	}),
};

export const PROVIDERS = { openAi, openAiResponses, anthropic, gemini, ollama };

function textsIn(value: unknown): string[] {
	if (typeof value === 'string') return [value];
	if (Array.isArray(value)) return value.flatMap(textsIn);
	const { content, parts, text } = value as Json;
	return textsIn(content ?? parts ?? text ?? []);
}

/** Speaks one provider's API, for n8n's own node of that provider. */
export class ProviderServer extends LoopbackHttp {
	readonly requests: { prompt: string; body: Json }[] = [];

	constructor(
		private readonly provider: Provider,
		public script: (prompt: string) => ProviderAnswer | Promise<ProviderAnswer>,
	) {
		super();
	}

	get credential(): [type: string, data: Json] {
		return this.provider.credential(this.origin);
	}

	/** With its options at their defaults. */
	get node(): NodeJson {
		const [type, typeVersion, parameters] = this.provider.node;
		const all = { ...parameters, options: {} };
		return node('Chat Model', `@n8n/n8n-nodes-langchain.${type}`, all, { typeVersion });
	}

	protected async handle(request: HttpRequest, response: ServerResponse): Promise<void> {
		const { provider } = this;
		const body = JSON.parse(request.body);
		const prompt = textsIn(body[provider.promptField]).join('');
		this.requests.push({ prompt, body });
		const answer = await this.script(prompt);
		if (answer === 'filtered') return sendJson(response, ...provider.filtered!);
		if ('text' in answer) return sendJson(response, 200, provider.answer(answer));
		if (answer.retryAfter) response.setHeader('retry-after', answer.retryAfter);
		sendJson(response, answer.status, provider.error(answer.status));
	}
}
