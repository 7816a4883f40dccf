import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Json } from '../execution';
import { type HttpRequest, LoopbackHttp, sendJson } from '../http-server';
import { node, type NodeJson } from '../workflow';

export interface ModelRequest {
	messages: Json[];
	/** The text of all messages, joined. */
	prompt: string;
	/** The names of the tools on offer. */
	tools: string[];
	toolDescriptions: string[];
	/** What the tools have answered so far, oldest first. */
	toolResults: string[];
}

/** Text, or a call of one tool. */
export type ModelAnswer = string | { tool: string; input: Json };
export type ModelScript = (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>;

const MODEL = 'scripted';

/**
 * An OpenAI-compatible chat completions server, streaming or not, whose answers come from a script.
 * It has no Responses API, so "Use Responses API" must be off in n8n's OpenAI Chat Model.
 */
export function startModelServer(script: ModelScript): Promise<ModelServer> {
	return new ModelServer(script).start();
}

/** An OpenAI Chat Model node for this server. Wire it with `connect(..., 'ai_languageModel')`. */
export function chatModelNode(name = 'Chat Model'): NodeJson {
	const parameters = {
		model: { __rl: true, mode: 'id', value: MODEL },
		responsesApiEnabled: false,
		options: { maxRetries: 0 },
	};
	return node(name, '@n8n/n8n-nodes-langchain.lmChatOpenAi', parameters, { typeVersion: 1.3 });
}

export class ModelServer extends LoopbackHttp {
	readonly requests: ModelRequest[] = [];

	constructor(public script: ModelScript) {
		super();
	}

	/** The data of an `openAiApi` credential. */
	get credential(): Json {
		return { apiKey: 'unused', url: `${this.origin}/v1` };
	}

	protected async handle({ url, body }: HttpRequest, response: ServerResponse): Promise<void> {
		if (url.pathname === '/v1/models') {
			return sendJson(response, 200, { object: 'list', data: [{ id: MODEL, object: 'model' }] });
		}
		if (url.pathname !== '/v1/chat/completions') {
			return sendJson(response, 404, { error: { message: 'Only chat completions are served.' } });
		}
		const { messages, tools = [], stream } = JSON.parse(body);
		const request = {
			messages,
			prompt: messages.map(textOf).join('\n'),
			tools: tools.map((tool: Json) => tool.function.name),
			toolDescriptions: tools.map((tool: Json) => tool.function.description),
			toolResults: messages.filter(({ role }: Json) => role === 'tool').map(textOf),
		};
		this.requests.push(request);
		respond(response, await this.script(request), stream);
	}
}

function textOf({ content }: Json): string {
	return Array.isArray(content) ? content.map(({ text }) => text).join('') : (content ?? '');
}

function messageOf(answer: ModelAnswer): Json {
	if (typeof answer === 'string') return { role: 'assistant', content: answer };
	const call = { name: answer.tool, arguments: JSON.stringify(answer.input) };
	const tool_calls = [{ index: 0, id: `call_${randomUUID()}`, type: 'function', function: call }];
	return { role: 'assistant', content: null, tool_calls };
}

function respond(response: ServerResponse, answer: ModelAnswer, stream: boolean): void {
	const finish_reason = typeof answer === 'string' ? 'stop' : 'tool_calls';
	const completion = {
		id: `chatcmpl-${randomUUID()}`,
		object: stream ? 'chat.completion.chunk' : 'chat.completion',
		created: Math.floor(Date.now() / 1000),
		model: MODEL,
		choices: [{ index: 0, [stream ? 'delta' : 'message']: messageOf(answer), finish_reason }],
		// Without a count, LangChain would download a tokenizer to make its own.
		usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
	};
	if (!stream) return sendJson(response, 200, completion);
	response.writeHead(200, { 'content-type': 'text/event-stream' });
	response.end(`data: ${JSON.stringify(completion)}\n\ndata: [DONE]\n\n`);
}
