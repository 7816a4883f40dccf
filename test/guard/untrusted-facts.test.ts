import { checkWorkflow } from '../../src/guard/check-workflow';
import { ai, base, own, sketch } from './sketch';

const NODES = {
	Inbox: own('inboxTrigger'),
	Facts: own('factSheet', { factsText: 'We open at 9.', useRecords: true }),
	Model: ai('informationExtractor'),
	Orders: base('dataTable', { operation: 'get', filter: '={{ $json.output.order }}' }),
};
const set = (value: string, more = {}) => base('set', { assignments: [{ value }], ...more });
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
	['the mail as the question', facts({ options: { question: '={{ $json.mail.text }}' } }), []],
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
])('reports %s through %s', (origin, way, nodes, wires) => {
	expect(findings(nodes, ...wires)).toEqual([
		{
			node: 'Facts',
			rule: 'untrusted-facts',
			message: expect.stringContaining(`takes ${origin} for facts or records, through ${way},`),
		},
	]);
});

describe('Draft Reply and version 2 of the gate', () => {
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
		expect(messages('Gate:2 > Send')).toEqual([expect.stringContaining('No Reply Needed')]);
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
