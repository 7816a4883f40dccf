import { checkWorkflow } from '../../src/guard/check-workflow';
import { ai, base, own, sketch } from './sketch';

const NODES = {
	Inbox: own('inboxTrigger'),
	Facts: own('factSheet', { factsText: 'We open at 9.', useRecords: true }),
	Model: ai('informationExtractor'),
	Orders: base('dataTable', { operation: 'get', filter: '={{ $json.output.order }}' }),
};
const set = (value: string, more = {}) => base('set', { assignments: [{ value }], ...more });
const get = (url: string) => base('httpRequest', { url });
const facts = (parameters) => ({ Facts: own('factSheet', parameters) });

function findings(nodes, ...wires) {
	return checkWorkflow(sketch({ ...NODES, ...nodes }, 'Inbox > Facts', ...wires)).findings;
}

test.each([
	['a look-up by a number that a model read', {}, ['Inbox > Model > Orders > Facts#1']],
	['renamed rows', { Set: set('={{ $json.status }}') }, ['Inbox > Orders > Set > Facts#1']],
	[
		"fixed rows for the sender's address",
		{ Set: set('={{ $json.mail.from.address }}') },
		['Inbox > Set > Facts#1'],
	],
	[
		'facts from a look-up',
		facts({ factsText: "={{ $('Orders').first().json.text }}" }),
		['Inbox > Orders'],
	],
	[
		'approved facts, beside a source that is no longer read',
		{ Facts: own('factSheet', { factsText: '={{ $json.mail.text }}' }, { typeVersion: 3 }) },
		[],
	],
	[
		'the pages of a sitemap',
		{ Map: get('https://help.example/sitemap.xml'), Pages: get('={{ $json.loc }}') },
		['Inbox > Map > Pages > Facts#1'],
	],
	[
		"a search of the business's own site",
		{ Pages: get('=https://help.example/search?q={{ $json.mail.subject }}') },
		['Inbox > Pages > Facts#1'],
	],
])('passes %s', (_, nodes, wires) => {
	expect(findings(nodes, ...wires)).toEqual([]);
});

test.each([
	['the output of "Model"', 'the wire from "Model"', {}, ['Inbox > Model > Facts#1']],
	[
		'the output of "Model"',
		'the wire from "Split"',
		{ Split: base('splitOut') },
		['Inbox > Model > Split > Facts#1'],
	],
	[
		'the output of "Model"',
		'Facts',
		facts({ factsText: "={{ $('Model').item.json.text }}" }),
		['Inbox > Model'],
	],
	['the mail from "Inbox"', 'the wire from "Inbox"', {}, ['Inbox > Facts#1']],
	[
		'the mail from "Inbox"',
		'Facts',
		facts({ factsText: '=Open daily. {{ $json.mail.text }}' }),
		[],
	],
	[
		'the mail from "Inbox"',
		'More Files',
		facts({ options: { moreFiles: '={{ $json.mail.subject }}' } }),
		[],
	],
	['the mail from "Inbox"', 'Input Binary Field', facts({ factSource: 'binary' }), []],
	[
		'the mail from "Inbox"',
		'the wire from "Set"',
		{ Set: set("={{ $('Inbox').item.json.mail.text }}") },
		['Inbox > Orders > Set > Facts#1'],
	],
	[
		'the mail from "Inbox"',
		'the wire from "Add"',
		{ Add: base('dataTable', { operation: 'insert', text: '={{ $json.mail.text }}' }) },
		['Inbox > Add > Facts#1'],
	],
	...['={{ $json.mail.subject }}', '=https://{{ $json.mail.subject }}/faq'].map((url) => [
		'the mail from "Inbox"',
		'the wire from "Pages"',
		{ Pages: get(url) },
		['Inbox > Pages > Facts#1'],
	]),
	[
		'the unapproved proposals of "Propose"',
		'the wire from "Propose"',
		{ Propose: own('proposeFacts') },
		['Propose:1 > Facts#1'],
	],
])('reports %s through %s', (origin, way, nodes, wires) => {
	expect(findings(nodes, ...wires)).toEqual([
		{
			node: 'Facts',
			rule: 'untrusted-facts',
			message: expect.stringContaining(`takes ${origin} for facts or records, through ${way},`),
		},
	]);
});

describe('Draft Reply and the gate', () => {
	const nodes = {
		Draft: own('draftReply'),
		Gate: own('citationGate', {}, { typeVersion: 2 }),
		Send: base('emailSend', { options: { appendAttribution: false } }),
	};
	const messages = (wire: string, more = {}) =>
		findings({ ...nodes, ...more }, 'Facts > Draft > Gate', wire).map(({ message }) => message);

	test('only Approved may reach a stock sender', () => {
		expect(messages('Gate > Send')).toEqual([]);
		expect(messages('Draft > Send')).toEqual([expect.stringContaining('text from "Draft"')]);
		expect(messages('Gate:1 > Send')).toEqual([expect.stringContaining('other than Approved')]);
		expect(messages('Gate:2 > Send')).toEqual([expect.stringContaining('other than Approved')]);
	});

	test('a Reviewer is no unchecked text, and its tools are checked', () => {
		const withReviewer = (parameters = {}) =>
			findings(
				{ ...nodes, Chat: ai('lmChatOpenAi', parameters) },
				'Facts > Draft > Gate > Send',
				'Chat ai_languageModel Gate',
			);

		expect(withReviewer()).toEqual([]);
		expect(withReviewer({ builtInTools: { webSearch: {} } })).toMatchObject([
			{ rule: 'tool-not-allowed', node: 'Chat' },
		]);
	});

	test('Draft Reply is no allowed tool', () => {
		expect(
			findings(
				{ Tool: own('draftReplyTool'), Model: ai('agent') },
				'Inbox > Model',
				'Tool ai_tool Model',
			),
		).toMatchObject([{ rule: 'tool-not-allowed', node: 'Tool' }]);
	});
});

test.each(['desk', 'rehearsal', 'proposeFacts'])(
	'%s is no unsafe sender, and its model may have no tools',
	(type) => {
		const withModel = (parameters = {}) =>
			findings(
				{ Node: own(type), Chat: ai('lmChatOpenAi', parameters) },
				'Chat ai_languageModel Node',
			);

		expect(withModel()).toEqual([]);
		expect(withModel({ builtInTools: { webSearch: {} } })).toMatchObject([
			{ rule: 'tool-not-allowed', node: 'Chat' },
		]);
	},
);
