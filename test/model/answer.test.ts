import { problemOf, textOfAnswer } from '../../src/model/answer';
import { ModelOutage, ModelRefusal } from '../../src/model/model';

const wrapped = (inner: object) =>
	new Error('outer', { cause: Object.assign(new Error('Dear ana@example.com'), inner) });
const usage = (input_tokens: number) => ({
	content: 'ok',
	usage_metadata: { input_tokens, output_tokens: 5 },
});

test.each([
	[wrapped({ status: 400 }), ModelRefusal, /status 400/],
	[wrapped({ httpCode: '413' }), ModelRefusal, /status 413/],
	[
		new TypeError("Cannot read properties of undefined (reading 'parts')"),
		ModelRefusal,
		/no content/,
	],
	[wrapped({ status: 404 }), ModelOutage, /no model of that name/],
	[wrapped({ status_code: 401 }), ModelOutage, /key/],
	[wrapped({ status: 503 }), ModelOutage, /status 503/],
	[new TypeError('fetch failed'), ModelOutage, /could not be reached/],
])("error %# is classed, and none of the provider's text is passed on", (error, kind, message) => {
	const problem = problemOf(error);

	expect(problem).toBeInstanceOf(kind);
	expect(problem.message).toMatch(message);
	expect(problem.message).not.toContain('ana@');
});

test.each([new Headers({ 'Retry-After': '90' }), { 'retry-after': '90' }])(
	'a 429 says how long to wait',
	(headers) => {
		expect(problemOf(wrapped({ status: 429, headers }))).toMatchObject({ wait: 90_000 });
	},
);

test('tokens are reported, and reasoning is left out', () => {
	const onTokens = jest.fn();
	const content = [
		{ type: 'thinking', text: 'Hm.' },
		{ type: 'text', text: 'ok' },
	];

	expect(textOfAnswer({ ...usage(70), content }, { prompt: 'p', onTokens }, 'anthropic')).toBe(
		'ok',
	);
	expect(onTokens).toHaveBeenCalledWith(70, 5);
});

test('an answer that ran out of room is none, and one that was filtered is a refusal', () => {
	const ending = (finish_reason: string) =>
		textOfAnswer(
			{ content: '{}', response_metadata: { finish_reason } },
			{ prompt: 'p' },
			'openai',
		);

	expect([ending('stop'), ending('length')]).toEqual(['{}', '']);
	expect(() => ending('content_filter')).toThrow(ModelRefusal);
});

test.each([
	[20_000, 2048, true],
	[20_000, 4095, true],
	[40_000, 3000, true],
	[20_000, 4800, false],
	[20_000, 0, false],
])('of %i characters Ollama read %i tokens: cut is %s', (length, tokens, isCut) => {
	const read = () => textOfAnswer(usage(tokens), { prompt: 'x'.repeat(length) }, 'ollama');

	if (isCut) expect(read).toThrow(/Context Length/);
	else expect(read()).toBe('ok');
});
