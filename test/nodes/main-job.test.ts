import { simpleParser } from 'mailparser';
import { newsletter, question, until } from '../../testkit';
import { WorkflowHarness, FACTS, FAITHFUL, WRONG_PRICE } from '../../testkit/workflow-harness';
import { chain, node, outputOf } from '../../testkit/engine';

let harness: WorkflowHarness;
afterEach(() => harness.close());

test('of a faithful draft, a wrong price and a newsletter, one reply is sent and read back', async () => {
	const onMessage = async ({ raw }) => void (await harness.inbox.deliver(raw, { folder: 'Sent' }));
	harness = await WorkflowHarness.open({ smtp: { onMessage } });
	await harness.inbox.deliverMany([question(1), question(2), newsletter()]);
	const workflow = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		node('Facts', 'factSheet', { factsText: FACTS }),
		node('Model', 'test.model'),
		node('Gate', 'citationGate'),
		node('Send', 'sendReply', { mode: 'live' }),
		node('Readback', 'sentReadback'),
		node('Mask', 'auditTrail'),
	);
	const Model = ({ mail }) => ({ output: mail.subject === 'Question 1' ? FAITHFUL : WRONG_PRICE });

	const { executions } = await harness.activate(harness.load(workflow, { standIns: { Model } }));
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
