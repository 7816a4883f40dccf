import { simpleParser } from 'mailparser';
import {
	addFooter,
	chain,
	connect,
	newsletter,
	node,
	outputOf,
	chatModelNode,
	type CredentialRef,
	type ModelServer,
	startModelServer,
	sharedN8n,
} from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';
import { CONFIRMED, replyChain } from '../../testkit/reply-chain';
import { ANSWER, NOT_COVERED, OPEN, ScriptedModel } from '../../testkit/scripted-model';
import { FAITHFUL } from '../../testkit/set-model';
import { runNode, START } from './owner';

const n8n = sharedN8n();
let mailServers: MailServers;
let server: ModelServer;
let modelCredential: CredentialRef;
const model = new ScriptedModel();

beforeAll(async () => {
	mailServers = await MailServers.open(n8n);
	server = await startModelServer(({ prompt }) => model.answer(prompt));
	modelCredential = await n8n.createCredential('openAiApi', server.credential);
});
afterAll(() => Promise.all([mailServers?.close(), server?.close()]));
afterEach(() => mailServers.reset());

test('of a question, one that no fact covers and a newsletter, one reply is sent and read back', async () => {
	const [testMailbox, witness] = [await mailServers.testMailbox(), await mailServers.witness()];
	const json = replyChain(
		{ model: chatModelNode() },
		node('Send', 'sendReply', {
			mode: 'live',
			options: { witness: witness.account.user, sentCopy: 'always' },
		}),
		node('Readback', 'sentReadback', { source: 'witness' }),
		node('Mask', 'auditTrail'),
	);
	connect(json, 'Readback', 'Mask', 1);
	const { question } = testMailbox;
	model.plan = ({ subject }) => (subject === 'Question 2' ? NOT_COVERED : ANSWER);
	await testMailbox.account.deliverMany([question(1), question(2), newsletter()]);

	const workflow = await mailServers.activate(json, {
		...testMailbox.credential,
		...witness.credential,
		...modelCredential,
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

	const exporting = { operation: 'export', limit: 200 };
	const rows = await runNode(n8n, testMailbox.credential, 'auditTrail', exporting);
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

test('one mailbox with three addresses answers each from its own, and a fourth from none', async () => {
	const entries = [
		{ address: 'bookings@quay.example', name: 'Quay Tours', signature: 'The Quay Tours crew' },
		{ address: 'sales@maps.example', name: 'Coast Maps' },
	];
	const fields = { fromName: 'Harbour Books', otherAddresses: { entries } };
	const { account, credential, question } = await mailServers.testMailbox(fields);
	const written = [account.user, entries[0].address, 'sales+web@maps.example', 'jobs@example.org'];
	await account.deliverMany(written.map((to, at) => question(11 + at, { to })));
	model.plan = ANSWER;
	const send = node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'always' } });
	const json = replyChain({ model: chatModelNode() }, send);

	const workflow = await mailServers.activate(json, { ...credential, ...modelCredential });
	const [execution] = await workflow.waitForExecutions(1);
	await mailServers.postfix.drained();

	const replies = await Promise.all(
		[11, 12, 13, 14]
			.flatMap((n) => mailServers.postfix.deliveredTo(`c${n}@example.com`))
			.map(async ({ from: envelope, raw }) => {
				const { from, text } = await simpleParser(raw);
				return [envelope, from?.value, text?.split(OPEN)[1].trim()];
			}),
	);
	const reply = (address: string, name: string, signature = name) => [
		address,
		[{ address, name }],
		signature,
	];
	expect(replies).toEqual([
		reply(account.user, 'Harbour Books'),
		reply('bookings@quay.example', 'Quay Tours', 'The Quay Tours crew'),
		reply('sales@maps.example', 'Coast Maps'),
	]);
	expect(execution.json('Gate', 1)).toMatchObject([
		{ mail: { subject: 'Question 14' }, reason: expect.stringContaining('Other Addresses') },
	]);
});

test('an empty fact file fails the execution, and the error says so', async () => {
	const json = chain(START, node('Facts', 'factSheet', { ...CONFIRMED, factsText: ' \n' }));

	const execution = await (await n8n.createWorkflow(json)).run();

	expect(execution.status).toBe('error');
	expect(execution.error?.message).toMatch(/fact file (is empty|has no)/i);
});
