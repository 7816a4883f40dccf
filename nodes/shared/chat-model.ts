import { type IExecuteFunctions, type IWebhookFunctions, NodeConnectionTypes } from 'n8n-workflow';
import { MINUTE } from '../../src/duration';
import { type Answer, problemOf, textOfAnswer } from '../../src/model/answer';
import { type Model, ModelOutage, type ModelRequest } from '../../src/model/model';

/** What we use of a LangChain model. */
interface LanguageModel {
	callbacks?: unknown;
	_llmType?(): string;
	invoke(input: unknown, options: { signal: AbortSignal }): Promise<Answer>;
}

export interface ChatOptions {
	/** Whether n8n shows each prompt and answer, and so keeps them in the execution. Default true. */
	traced?: boolean;
	/** Milliseconds for one call, with the retries of the model's node. */
	deadline?: number;
}

const DEADLINE = 2 * MINUTE;

/** Asks the model that is connected to the node. It is given no tools, so any model will do. */
export async function chatModel(
	context: IExecuteFunctions | IWebhookFunctions,
	index: number,
	{ traced = true, deadline = DEADLINE }: ChatOptions = {},
): Promise<Model> {
	const type = NodeConnectionTypes.AiLanguageModel;
	const model = (await context.getInputConnectionData(type, index)) as LanguageModel;
	if (!traced) model.callbacks = undefined;
	const provider = model._llmType?.() ?? '';
	const cancelled = 'getExecutionCancelSignal' in context && context.getExecutionCancelSignal();

	return async (request) => {
		const late = new AbortController();
		const signal = AbortSignal.any([late.signal, ...(cancelled ? [cancelled] : [])]);
		let timer: NodeJS.Timeout | undefined;
		// Not every model heeds the signal.
		const overdue = new Promise<never>((_, reject) => {
			timer = setTimeout(() => {
				reject(
					new ModelOutage(
						`The chat model gave no answer within ${deadline / MINUTE} minutes. Check its provider, or choose a faster model.`,
					),
				);
				late.abort();
			}, deadline);
		});
		try {
			const answer = await Promise.race([
				model.invoke(inputOf(request, provider), { signal }),
				overdue,
			]);
			return textOfAnswer(answer, request, provider);
		} catch (error) {
			throw problemOf(error);
		} finally {
			clearTimeout(timer);
		}
	};
}

export function hasChatModel(context: IExecuteFunctions | IWebhookFunctions): boolean {
	const wired = { connectionType: NodeConnectionTypes.AiLanguageModel, depth: 1 };
	return context.getParentNodes(context.getNode().name, wired).some(({ disabled }) => !disabled);
}

/** Anthropic caches only up to a mark. n8n's nodes for other providers pass on none. */
function inputOf({ prompt, stable }: ModelRequest, provider: string): unknown {
	if (provider !== 'anthropic' || !stable || stable >= prompt.length) return prompt;
	const content = [
		{ type: 'text', text: prompt.slice(0, stable), cache_control: { type: 'ephemeral' } },
		{ type: 'text', text: prompt.slice(stable) },
	];
	return [{ role: 'user', content }];
}
