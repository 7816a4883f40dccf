import { findDraft, readDraft } from '../../src/gate';

const draft = { reply: 'Hire costs £25.', facts: ['F1234abcd'] };
const json = JSON.stringify(draft);
const quoted = { draft: { reply: 'Quoted.', facts: [] } };

test.each([
	['a draft field', { draft }],
	['LLM Chain', { text: json }],
	['LLM Chain, fenced', { text: `Here you go:\n\`\`\`json\n${json}\n\`\`\`` }],
	['LLM Chain, with reasoning', { text: `<think>{maybe}</think>\n${json}` }],
	['LLM Chain in JSON mode', draft],
	['LLM Chain or AI Agent with an output parser', { output: draft }],
	['AI Agent', { output: json }],
	['AI Agent, wrapped twice', { output: JSON.stringify({ output: draft }) }],
	['a list of one', { output: [draft] }],
	['a top-level draft beside the question', { ...draft, text: 'How much?' }],
	['the model-free drafter', { facts: { draft } }],
	['the model-free drafter beside the question', { facts: { draft }, text: 'How much?' }],
	['the model-free drafter beside other data', { facts: { draft }, data: '# Acme', text: null }],
	['LLM Chain beside the model-free drafter', { text: json, facts: quoted }],
	['a model beside the model-free drafter', { output: draft, facts: quoted }],
])('finds the draft of %s', (_, item) => {
	expect(findDraft(item)).toEqual({ draft });
});

test.each([
	[{}, 'noDraft'],
	[null, 'noDraft'],
	[{ facts: { prompt: '...' } }, 'noDraft'],
	[{ text: 'Hire costs £25.' }, 'unreadableDraft'],
	[{ text: json.slice(0, -5) }, 'unreadableDraft'],
	[{ text: `${json}\n${json}` }, 'unreadableDraft'],
	[{ output: { reply: 5, facts: [] } }, 'unreadableDraft'],
	[{ output: { ...draft, facts: [{ id: 1 }] } }, 'unreadableDraft'],
	[{ output: { ...draft, to: ['a@example.com'] } }, 'unreadableDraft'],
	[{ output: '{"reply": ', facts: quoted }, 'unreadableDraft'],
	[{ text: '{"reply": ', facts: quoted }, 'unreadableDraft'],
	[{ output: null, facts: quoted }, 'unreadableDraft'],
	[{ error: 'Rate limit', facts: quoted }, 'unreadableDraft'],
	[{ output: { reply: ' ', facts: [] } }, 'declined'],
	[{ facts: { draft: null } }, 'declined'],
])('%j is held as %s', (item, rule) => {
	expect(findDraft(item)).toMatchObject({ violation: { rule } });
});

test('keeps the known fields and no others', () => {
	const value = { ...draft, category: 'hire', confidence: '0.9', bcc: 'eve@example.com' };

	expect(readDraft(value)).toEqual({ draft: { ...draft, category: 'hire', confidence: 0.9 } });
});

test('a declined quote names the fact that came nearest', () => {
	const facts = { draft: null, nearest: { text: 'Hire costs £25.' } };

	expect(findDraft({ facts })).toMatchObject({
		violation: { message: expect.stringMatching(/facts do not cover this.*"Hire costs £25."/) },
	});
});
