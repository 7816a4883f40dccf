import { simpleParser } from 'mailparser';
import {
	addFooter,
	chain,
	connect,
	newsletter,
	node,
	outputOf,
	question,
	sharedN8n,
} from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';
import { FACTS, FAITHFUL, setModel, WRONG_PRICE } from '../../testkit/set-model';

const n8n = sharedN8n();
const start = node('Start', 'n8n-nodes-base.manualTrigger');
let mailServers: MailServers;

beforeAll(async () => {
	mailServers = await MailServers.open(n8n);
});
afterAll(() => mailServers?.close());

test('of a faithful draft, a wrong price and a newsletter, one reply is sent and read back', async () => {
	const [testMailbox, witness] = [await mailServers.testMailbox(), await mailServers.witness()];
	const json = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		node('Facts', 'factSheet', { factsText: FACTS }),
		setModel(FAITHFUL, WRONG_PRICE, FAITHFUL),
		node('Gate', 'citationGate'),
		node('Send', 'sendReply', {
			mode: 'live',
			options: { witness: witness.account.user, sentCopy: 'always' },
		}),
		node('Readback', 'sentReadback', { source: 'witness' }),
		node('Mask', 'auditTrail'),
	);
	connect(json, 'Readback', 'Mask', 1);
	await testMailbox.account.deliverMany([question(1), question(2), newsletter()]);

	const workflow = await mailServers.activate(json, {
		...testMailbox.credential,
		...witness.credential,
	});
	const first = await workflow.waitForExecutions(1);
	await mailServers.postfix.drained();

	expect(first[0].error).toBeUndefined();
	expect(outputOf(first, 'Inbox', 1)).toMatchObject([{ mail: { notice: { reason: 'bulk' } } }]);
	expect(outputOf(first, 'Gate', 1)).toMatchObject([{ gate: { verdict: 'held' } }]);
	expect(mailServers.postfix.messages).toMatchObject([
		{ to: ['c1@example.com', witness.account.user] },
	]);
	const sent = await simpleParser(mailServers.postfix.messages[0].raw);
	expect(sent).toMatchObject({
		text: `${FAITHFUL.reply}\n`,
		html: false,
		subject: 'Re: Question 1',
		inReplyTo: '<q1@example.com>',
		references: '<q1@example.com>',
	});
	expect(sent.headers.get('auto-submitted')).toBe('auto-replied');
	expect(outputOf(first, 'Readback')).toMatchObject([
		{ readback: { verdict: 'match', evidence: 'witness', addedBytes: 0 } },
	]);

	mailServers.postfix.filter = addFooter('Scanned.');
	await testMailbox.account.deliver(question(3));
	const both = await workflow.waitForExecutions(2);

	expect(outputOf(both, 'Readback', 1)).toMatchObject([
		{ readback: { verdict: 'differs', evidence: 'witness', addedBytes: '\nScanned.'.length } },
	]);

	const exporter = chain(start, node('Rows', 'auditTrail', { operation: 'export', limit: 200 }));
	const rows = (await (await n8n.createWorkflow(exporter, testMailbox.credential)).run()).json(
		'Rows',
	);
	expect(rows.map(({ event, outcome }) => `${event} ${outcome}`)).toEqual(
		expect.arrayContaining([
			'received notice',
			'gate held',
			'send sent',
			'readback match',
			'readback differs',
		]),
	);
	expect(outputOf(both, 'Mask')).toHaveLength(2);
	for (const kept of [JSON.stringify([rows, outputOf(both, 'Mask')]), n8n.log()]) {
		for (const secret of ['c1@example.com', witness.account.user, 'Monday to', 'When are you']) {
			expect(kept).not.toContain(secret);
		}
	}
});

test('an empty fact file fails the execution, and the error says so', async () => {
	const json = chain(start, node('Facts', 'factSheet', { factsText: ' \n' }));

	const execution = await (await n8n.createWorkflow(json)).run();

	expect(execution.status).toBe('error');
	expect(execution.error?.message).toMatch(/fact file (is empty|has no)/i);
});
