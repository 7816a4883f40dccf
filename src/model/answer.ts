// What a LangChain model's answers and errors mean. A provider's error can quote the prompt, so none is passed on.
import { SECOND } from '../duration';
import { Problem } from '../problem';
import { type Fields, isFields } from './json';
import { ModelOutage, ModelRefusal, type ModelRequest } from './model';

/** A chat model answers with a message, an older one with text. */
export type Answer =
	| string
	| {
			content: string | { type?: string; text?: string }[];
			usage_metadata?: { input_tokens?: number; output_tokens?: number };
			response_metadata?: Fields;
	  };

/** No tokenizer packs running text tighter. */
const MOST_CHARACTERS_PER_TOKEN = 7;
/** No context is smaller, so a lower count is a server that does not count. */
const LEAST_CONTEXT = 500;
/** The provider has read the request, and will not take this one. */
const ABOUT_THE_PROMPT = [400, 413, 422];

const ADVICE: Record<number, string> = {
	401: "Check the key in the model's credential.",
	402: 'Check the balance of your account with the provider.',
	403: "Check that the model's credential may use this model.",
	404: "The provider has no model of that name, or has retired it. Choose another in the model's node, and publish the workflow.",
	429: 'That is a rate limit, or a quota that is used up. If it lasts, check your account or lower Parallel Calls.',
};

export function textOfAnswer(answer: Answer, request: ModelRequest, provider: string): string {
	if (typeof answer === 'string') return answer;
	const { content, usage_metadata: usage, response_metadata: about = {} } = answer;
	const read = usage?.input_tokens ?? 0;
	request.onTokens?.(read, usage?.output_tokens ?? 0);

	const isOllama = provider === 'ollama' || about.system_fingerprint === 'fp_ollama';
	if (isOllama && wasCut(request.prompt, read)) {
		throw new ModelRefusal(
			'promptCut',
			`The model read only ${read} tokens of its prompt. Raise Context Length in the model's node.`,
		);
	}
	// Whatever an answer that ran out of room holds, the model had not finished with it.
	const end = about.finish_reason ?? about.stop_reason ?? about.done_reason ?? about.finishReason;
	if (/^(length|max_tokens)$/i.test(String(end))) return '';
	if (/filter|safety|refusal|prohibited/i.test(String(end))) throw refusal('its content filter');
	if (typeof content === 'string') return content;
	// Other parts are the model's reasoning.
	return (content ?? []).map(({ type, text }) => (type === 'text' ? text : '')).join('');
}

/** Ollama drops a long prompt's start in silence, and then reports about as many tokens as its context has. */
function wasCut(prompt: string, tokens: number): boolean {
	if (tokens < LEAST_CONTEXT) return false;
	const fillsContext = tokens >= 2040 && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 8;
	return fillsContext || prompt.length > MOST_CHARACTERS_PER_TOKEN * tokens;
}

function refusal(cause: string): ModelRefusal {
	return new ModelRefusal(
		'modelRefused',
		`The model's provider would not answer this prompt (${cause}). It may be too long for the model, or have met a content filter.`,
	);
}

/** n8n and LangChain each wrap the provider's error in one of their own. */
function causesOf(error: unknown): Fields[] {
	const causes: Fields[] = [];
	for (let it = error; isFields(it) && causes.length < 10; it = it.cause ?? it.errorResponse)
		causes.push(it);
	return causes;
}

export function problemOf(error: unknown): Problem {
	if (error instanceof Problem) return error;
	const causes = causesOf(error);
	const status = causes
		.flatMap((it) => [it.status, it.statusCode, it.status_code, it.httpCode].map(Number))
		.find((it) => it >= 400 && it < 600);
	if (status && ABOUT_THE_PROMPT.includes(status)) return refusal(`status ${status}`);
	// A filter may answer 200 with no content, over which the model's node then trips.
	const isEmpty = ({ name, message }: Fields): boolean =>
		name === 'TypeError' && /^Cannot read properties of (undefined|null)/.test(String(message));
	if (!status && causes.some(isEmpty)) return refusal('an answer with no content');

	const advice = ADVICE[status ?? 0] ?? "Check the model's node and its provider.";
	const cause = status ? `status ${status}` : 'it could not be reached';
	return new ModelOutage(`The chat model gave no answer (${cause}). ${advice}`, waitOf(causes));
}

function waitOf(causes: Fields[]): number {
	const [asked] = causes.flatMap(({ headers }) => {
		const all = headers as { get?(name: string): unknown; 'retry-after'?: unknown } | undefined;
		return all?.get?.('retry-after') ?? all?.['retry-after'] ?? [];
	});
	// Seconds, or a date (RFC 9110, 10.2.3).
	const wait = Number(asked) * SECOND || Date.parse(String(asked)) - Date.now();
	return wait > 0 ? wait : 0;
}
