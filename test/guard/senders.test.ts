import { checkWorkflow } from '../../src/guard/check-workflow';
import { ai, base, own, sketch } from './sketch';

const send = (parameters = {}, options = {}) =>
	base('emailSend', { ...parameters, options: { appendAttribution: false, ...options } });
const NODES = { Start: base('gmailTrigger'), Agent: ai('agent'), Send: send() };
const report = (nodes, ...wires) =>
	checkWorkflow({ id: 'w1', ...sketch({ ...NODES, ...nodes }, ...wires) });
const found = (nodes, ...wires) =>
	report(nodes, ...wires).findings.map(({ rule, node }) => `${rule} ${node}`);
const UNGATED = ['ungated-send Send'];

test('a stock send after the Inbox Trigger gets a note, and still passes', () => {
	expect(report({ Start: own('inboxTrigger') }, 'Start > Send')).toMatchObject({
		ok: true,
		notes: [{ node: 'Send', rule: 'send-can-repeat' }],
	});
	expect(report({}, 'Start > Send')).toEqual({ ok: true, findings: [] });
});

test.each([
	[send({ text: 'We have your mail.', toEmail: "={{ $('Start').item.json.from }}" }), []],
	[send({ text: 'We have your mail.', subject: '={{ $json.output }}' }), UNGATED],
	[send({ text: "=Hello {{ $('Agent').item.json.output }}" }), UNGATED],
	[send({ text: 'See the file.' }, { attachments: 'data' }), UNGATED],
])('after a model, %j gives %j', (Send, findings) => {
	expect(found({ Send }, 'Start > Agent > Send')).toEqual(findings);
});

test('a workflow on a clock is left alone, until its agent reads mail through a stock tool', () => {
	const nodes = { Start: base('scheduleTrigger'), HTTP: base('httpRequestTool') };
	const wires = ['Start > Agent > Send', 'HTTP ai_tool Agent'];
	const Gmail = base('gmailTool', { operation: 'getAll' });

	expect(found(nodes, ...wires)).toEqual([]);
	expect(found({ ...nodes, Gmail }, ...wires, 'Gmail ai_tool Agent')).toEqual([
		'tool-not-allowed HTTP',
		'tool-not-allowed Gmail',
		...UNGATED,
	]);
});

test.each(['={{ $workflow.id }}', { value: 'w1' }])(
	'a tool that calls %j is followed',
	(workflowId) => {
		const nodes = {
			Start: base('webhook'),
			Tool: ai('toolWorkflow', { workflowId }),
			Entry: base('executeWorkflowTrigger'),
		};

		expect(found(nodes, 'Start > Agent', 'Tool ai_tool Agent', 'Entry > Send')).toEqual(UNGATED);
	},
);
