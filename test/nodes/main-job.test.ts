import { simpleParser } from 'mailparser';
import { newsletter, question, until } from '../support';
import { Desk, FACTS, FAITHFUL, WRONG_PRICE } from '../support/desk';
import { chain, node, outputOf } from '../support/engine';

let desk: Desk;
afterEach(() => desk.close());

test('of a faithful draft, a wrong price and a newsletter, one reply is sent and read back', async () => {
	const onMessage = async ({ raw }) => void (await desk.inbox.deliver(raw, { folder: 'Sent' }));
	desk = await Desk.open({ smtp: { onMessage } });
	await desk.inbox.deliverMany([question(1), question(2), newsletter()]);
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

	const { executions } = await desk.activate(desk.load(workflow, { standIns: { Model } }));
	await until(() => executions.length);

	expect(executions[0].error).toBeUndefined();
	expect(outputOf(executions, 'Inbox', 1)[0].mail.notice).toEqual({ reason: 'bulk' });
	expect(outputOf(executions, 'Gate', 1)).toHaveLength(1);
	expect(desk.smtp.messages).toHaveLength(1);
	const sent = await simpleParser(desk.smtp.messages[0].raw);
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
	expect(JSON.stringify(await desk.audit())).not.toMatch(/c1@example|Monday/);
});
