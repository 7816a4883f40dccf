import { checkWorkflow } from '../../src/guard';
import { ai, base, own, sketch } from './sketch';

const quiet = { options: { appendAttribution: false } };
const nodes = {
	Inbox: own('inboxTrigger'),
	Model: own('draftReply'),
	Gate: own('citationGate'),
	Review: own('reviewReply', { text: '={{ $json.reply }}' }),
};
const form = base('wait', { resume: 'form' });
const START = 'Inbox > Model > Gate';

const found = (more: object, ...wires: string[]) =>
	checkWorkflow(sketch({ ...nodes, ...more }, START, ...wires)).findings.map(
		({ node, rule }) => `${node} ${rule}`,
	);

test.each([
	['a form', form],
	['Send and Wait on Slack', base('slack', { operation: 'sendAndWait' })],
	[
		'Send and Wait by email',
		base('emailSend', { operation: 'sendAndWait', toEmail: 'me@example.org', ...quiet }),
	],
])('%s between the gate and Review Reply passes', (_, Ask) => {
	expect(found({ Ask }, 'Gate:1 > Ask > Review')).toEqual([]);
});

test.each([
	['a Set node', base('set')],
	['a timer', base('wait', { amount: 5 })],
	['a disabled form', { ...form, disabled: true }],
	['a form with a time limit', base('wait', { resume: 'form', limitWaitTime: true })],
	['a message that waits for nothing', base('slack', { operation: 'post' })],
	[
		'Send and Wait with a time limit',
		base('slack', { operation: 'sendAndWait', options: { limitWaitTime: { values: {} } } }),
	],
	[
		'Send and Wait that continues on an error',
		base('slack', { operation: 'sendAndWait' }, { onError: 'continueRegularOutput' }),
	],
])('%s is no review', (_, Ask) => {
	expect(found({ Ask }, 'Gate:1 > Ask > Review')).toEqual(['Review unreviewed-text']);
});

test('a wire around the form, and a model after it, are reported', () => {
	expect(found({ Ask: form }, 'Gate:1 > Ask > Review', 'Gate:1 > Review')).toEqual([
		'Review unreviewed-text',
	]);
	expect(found({ Ask: form, Polish: ai('chainLlm') }, 'Gate:1 > Ask > Polish > Review')).toEqual([
		'Review unreviewed-text',
	]);
});

test('an expression may fetch only a text from before the step that asks', () => {
	const reading = (name: string) => ({
		Ask: form,
		Other: ai('chainLlm'),
		Review: own('reviewReply', { text: `={{ $('${name}').item.json.text }}` }),
	});
	const wires = ['Gate:1 > Ask > Review', 'Inbox > Other'];

	expect(found(reading('Gate'), ...wires)).toEqual([]);
	expect(found(reading('Other'), ...wires)).toEqual(['Review unreviewed-text']);
});

test('a card may be mailed to a fixed address, and not to one from the item', () => {
	const mailing = (toEmail: string) =>
		found(
			{ Ask: form, Link: base('emailSend', { toEmail, ...quiet }) },
			'Gate:1 > Ask > Review',
			'Gate:1 > Link',
		);

	expect(mailing('me@example.org')).toEqual([]);
	expect(mailing('={{ $json.mail.from.address }}')).toEqual(['Link ungated-send']);
});
