import { chatModel } from '../../nodes/shared/chat-model';
import { ModelOutage, ModelRefusal } from '../../src/model/model';

/** The model as a node gets it, from a LangChain model of this provider. */
async function connected(provider: string, invoke: jest.Mock, options = {}, cancel?: AbortSignal) {
	const model = { _llmType: () => provider, invoke, callbacks: ['tracing'] };
	const context = {
		getInputConnectionData: async () => model,
		getExecutionCancelSignal: () => cancel,
	};
	return { model, ask: await chatModel(context as never, 0, options) };
}

const answering = (answer: object = {}) => jest.fn(async () => ({ content: 'Yes', ...answer }));
const inputOf = (invoke: jest.Mock) => invoke.mock.calls[0][0];

test("Anthropic gets a mark at the end of the prompt's unchanged start", async () => {
	const invoke = answering();

	await (await connected('anthropic', invoke)).ask({ prompt: 'Facts. Mail.', stable: 6 });

	expect(inputOf(invoke)).toEqual([
		{
			role: 'user',
			content: [
				{ type: 'text', text: 'Facts.', cache_control: { type: 'ephemeral' } },
				{ type: 'text', text: ' Mail.' },
			],
		},
	]);
});

test.each([
	['openai', 6],
	['anthropic', undefined],
	['anthropic', 12],
])('%s gets plain text when the unchanged start is %s', async (provider, stable) => {
	const invoke = answering();

	await (await connected(provider, invoke)).ask({ prompt: 'Facts. Mail.', stable });

	expect(inputOf(invoke)).toBe('Facts. Mail.');
});

test('the tokens that the provider reports are passed on', async () => {
	const onTokens = jest.fn();
	const { ask } = await connected(
		'openai',
		answering({ usage_metadata: { input_tokens: 90, output_tokens: 7 } }),
	);

	expect(await ask({ prompt: 'Well?', onTokens })).toBe('Yes');
	expect(onTokens.mock.calls).toEqual([[90, 7]]);
});

test('a prompt that Ollama has cut is refused, and the setting is named', async () => {
	const { ask } = await connected('ollama', answering({ usage_metadata: { input_tokens: 2048 } }));

	await expect(ask({ prompt: 'word '.repeat(5000) })).rejects.toThrow('Context Length');
});

test('a model that never answers is an outage at the deadline, and its call is aborted', async () => {
	const invoke = jest.fn(() => new Promise(() => undefined));
	const { ask } = await connected('openai', invoke, { deadline: 5 });

	await expect(ask({ prompt: 'Well?' })).rejects.toBeInstanceOf(ModelOutage);
	expect((invoke as jest.Mock).mock.calls[0][1].signal.aborted).toBe(true);
});

test('a model that heeds the signal still gets the message of the deadline', async () => {
	const invoke = jest.fn(
		(_, { signal }) =>
			new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
	);

	await expect(
		(await connected('openai', invoke, { deadline: 5 })).ask({ prompt: '?' }),
	).rejects.toThrow('no answer within');
});

test('a cancelled execution aborts the call', async () => {
	const invoke: jest.Mock = answering();

	await (await connected('openai', invoke, {}, AbortSignal.abort())).ask({ prompt: 'Well?' });

	expect(invoke.mock.calls[0][1].signal.aborted).toBe(true);
});

test.each([
	[404, ModelOutage, 'Choose another'],
	[400, ModelRefusal, 'status 400'],
])("status %d names its cause, without the provider's words", async (status, kind, cause) => {
	const invoke = jest.fn().mockRejectedValue(Object.assign(new Error('Dear Ana'), { status }));

	const error = await (
		await connected('openai', invoke)
	)
		.ask({ prompt: 'Dear Ana' })
		.catch((it) => it);

	expect(error).toBeInstanceOf(kind);
	expect(error.message).toContain(cause);
	expect(error.message).not.toContain('Ana');
});

test('n8n keeps no call that is not traced', async () => {
	expect((await connected('openai', answering())).model.callbacks).toEqual(['tracing']);
	expect(
		(await connected('openai', answering(), { traced: false })).model.callbacks,
	).toBeUndefined();
});
