import { simpleParser } from 'mailparser';
import { newsletter, question, until } from '../../testkit';
import { node, outputOf } from '../../testkit/engine';
import { replyChain } from '../../testkit/reply-chain';
import { ANSWER, NOT_COVERED } from '../../testkit/scripted-model';
import { FAITHFUL, WorkflowHarness } from '../../testkit/workflow-harness';

let harness: WorkflowHarness;
afterEach(() => harness.close());

test('of a question that the facts answer, one that they do not and a newsletter, one reply is sent and read back', async () => {
	const onMessage = async ({ raw }) => void (await harness.inbox.deliver(raw, { folder: 'Sent' }));
	harness = await WorkflowHarness.open({ smtp: { onMessage } });
	await harness.inbox.deliverMany([question(1), question(2), newsletter()]);
	const workflow = replyChain(
		{},
		node('Send', 'sendReply', { mode: 'live' }),
		node('Readback', 'sentReadback'),
		node('Mask', 'auditTrail'),
	);
	harness.model.plan = ({ subject }) => (subject === 'Question 1' ? ANSWER : NOT_COVERED);

	const { executions } = await harness.activate(harness.load(workflow));
	await until(() => executions.length);

	expect(executions[0].error).toBeUndefined();
	expect(outputOf(executions, 'Inbox', 1)[0].mail.notice).toEqual({ reason: 'bulk' });
	expect(outputOf(executions, 'Gate', 1)).toHaveLength(1);
	expect(harness.smtp.messages).toHaveLength(1);
	const sent = await simpleParser(harness.smtp.messages[0].raw);
	expect(sent).toMatchObject({
		text: `${FAITHFUL.reply}\n`,
		subject: 'Re: Question 1',
		inReplyTo: '<q1@example.com>',
	});
	expect(sent.headers.get('auto-submitted')).toBe('auto-replied');
	expect(outputOf(executions, 'Mask')[0].readback).toMatchObject({
		verdict: 'match',
		evidence: 'providerCopy',
	});
	expect(JSON.stringify(await harness.audit())).not.toMatch(/c1@example|Monday/);
});
