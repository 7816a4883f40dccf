import { type IExecuteFunctions, NodeConnectionTypes } from 'n8n-workflow';
import { Problem } from '../../src/problem';

/** What we use of a LangChain model. A chat model answers with a message, an older one with text. */
interface LanguageModel {
	callbacks?: unknown;
	invoke(prompt: string, options: { signal?: AbortSignal }): Promise<string | { content: Content }>;
}

type Content = string | { type?: string; text?: string }[];

/** Asks the model that is connected to the node. It is given no tools, so any model will do. */
export async function chatModel(
	context: IExecuteFunctions,
	index: number,
	traced: boolean = true,
): Promise<(request: { prompt: string }) => Promise<string>> {
	const connected = await context.getInputConnectionData(
		NodeConnectionTypes.AiLanguageModel,
		index,
	);
	const model = connected as LanguageModel;
	// n8n's callback keeps each prompt and answer in the execution.
	if (!traced) model.callbacks = undefined;
	return async ({ prompt }) => {
		const answer = await model
			.invoke(prompt, { signal: context.getExecutionCancelSignal() })
			.catch(() => {
				// A provider's error can quote the prompt, and n8n logs what a node throws.
				throw new Problem(
					'modelFailed',
					"The chat model gave no answer. Open the model's node to see its error. Nothing is lost: a published Inbox Trigger brings its mail again.",
				);
			});
		const content = typeof answer === 'string' ? answer : answer.content;
		if (typeof content === 'string') return content;
		// Other parts are the model's reasoning.
		return content.map(({ type, text }) => (type === 'text' ? text : '')).join('');
	};
}
