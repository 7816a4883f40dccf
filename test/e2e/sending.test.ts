import { simpleParser } from 'mailparser';
import type { Execution } from '../../testkit/execution';
import { replyChain } from '../../testkit/reply-chain';
import { ANSWER, NOT_COVERED, planFor, ScriptedModel } from '../../testkit/scripted-model';
import { FACTS, FAITHFUL, setModel, WITH_LINK, WRONG_PRICE } from '../../testkit/set-model';
import { addFooter, chain, connect, type CredentialRef, node, outputOf } from '../../testkit/real';
import { buildMessage, PASSWORD, rewriteLinks, sharedN8n, startMockSmtp } from '../../testkit/real';
import { chatModelNode, type ModelServer, startModelServer, until } from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';
import { PATIENCE, START } from './owner';

const n8n = sharedN8n();
const model = new ScriptedModel();
let mailServers: MailServers;
let server: ModelServer;
let modelCredential: CredentialRef;

beforeAll(async () => {
	mailServers = await MailServers.open(n8n);
	server = await startModelServer(({ prompt }) => model.answer(prompt));
	modelCredential = await n8n.createCredential('openAiApi', server.credential);
});
afterEach(() => mailServers.reset());
afterAll(() => Promise.all([mailServers?.close(), server?.close()]));

/** The main path, on which question n gets the nth plan, or the last. */
function answering(send: object, ...plans: object[]) {
	model.plan = ({ subject }) => plans[Number(subject.split(' ')[1]) - 1] ?? plans.at(-1);
	model.drafts.length = 0;
	return replyChain(
		{ model: { ...chatModelNode(), credentials: modelCredential } },
		node('Send', 'sendReply', send),
	);
}

/** Runs the nodes one after another, by hand. */
async function run(credential: CredentialRef, ...nodes: ReturnType<typeof node>[]) {
	const execution = await (await n8n.createWorkflow(chain(START, ...nodes), credential)).run();
	expect(execution.error).toBeUndefined();
	return execution;
}

test('after a gateway adds a footer or rewrites a link, Sent matches and the witness differs', async () => {
	const [testMailbox, witness] = [await mailServers.testMailbox(), await mailServers.witness()];
	const json = answering(
		{ mode: 'live', options: { witness: witness.account.user } },
		planFor(WITH_LINK.facts[0]),
	);
	connect(json, 'Send', node('Sent', 'sentReadback'));
	connect(json, 'Sent', node('Witness', 'sentReadback', { source: 'witness' }));
	const workflow = await mailServers.activate(json, {
		...testMailbox.credential,
		...witness.credential,
	});
	mailServers.postfix.filesSentCopy = true;

	for (const [index, filter] of [addFooter('Scanned.'), rewriteLinks()].entries()) {
		mailServers.postfix.filter = filter;
		await testMailbox.account.deliver(testMailbox.question(index + 1));
		await workflow.waitForExecutions(index + 1);
	}

	const executions = await workflow.executions();
	const filed = { readback: { verdict: 'match', evidence: 'providerCopy' } };
	expect(outputOf(executions, 'Sent')).toMatchObject([filed, filed]);
	expect(outputOf(executions, 'Witness', 1)).toMatchObject([
		{ readback: { evidence: 'witness', addedBytes: 9, diff: expect.stringContaining('Scanned.') } },
		{ readback: { evidence: 'witness', differences: [{ kind: 'text' }, { kind: 'link' }] } },
	]);
	expect(await testMailbox.account.messages('Sent')).toHaveLength(2);
});

describe('the readback alone, after the stock Send Email', () => {
	test.each([
		['text', 'Hello from the shop.', 'expectedText'],
		['html', '<p>Hello from the shop.</p>', 'expectedHtml'],
	])('catches its attribution in %s', async (format, body, expected) => {
		const { account, credential } = await mailServers.testMailbox();
		const { host, port } = mailServers.postfix;
		const login = { user: account.user, password: PASSWORD, host, port, secure: false };
		const smtp = await n8n.createCredential('smtp', { ...login, disableStartTls: true });
		mailServers.postfix.filesSentCopy = true;
		const email = { fromEmail: account.user, toEmail: 'ann@example.com', subject: 'Hello' };
		const sendAndCheck = (name: string, options: object) => [
			node(
				`Send ${name}`,
				'n8n-nodes-base.emailSend',
				{ ...email, emailFormat: format, [format]: body, options },
				{ typeVersion: 2.1 },
			),
			node(name, 'sentReadback', {
				operation: 'message',
				format,
				[expected]: body,
				options: { expectedTo: email.toEmail, expectedSubject: email.subject },
			}),
		];

		const execution = await run(
			{ ...credential, ...smtp },
			...sendAndCheck('Without', { appendAttribution: false }),
			...sendAndCheck('With', {}),
		);

		expect(execution.json('Without', 0)).toMatchObject([{ readback: { verdict: 'match' } }]);
		const [{ readback }] = execution.json('With', 1);
		const landed = await simpleParser(mailServers.postfix.messages.at(-1)!.raw);
		const addedBytes = String(landed[format]).replace(/\n$/, '').length - body.length;
		expect(readback).toMatchObject({ verdict: 'differs', addedBytes, removedBytes: 0 });
		expect(readback.diff).toContain('sent automatically with');
	});
});

test('a dry run shows a reply, draft mode files it, and Save Draft files a held one', async () => {
	const { account, credential, question } = await mailServers.testMailbox();
	const json = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		setModel(FAITHFUL, WRONG_PRICE),
		node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
		node('Send', 'sendReply'),
	);
	connect(json, 'Send', node('Draft', 'sendReply', { mode: 'draft' }), 1);
	const save = node('Save', 'mailbox', { operation: 'saveDraft', options: { flagOriginal: true } });
	connect(json, 'Gate', save, 1);
	await account.deliverMany([1, 2].map((n) => question(n)));

	const executions = await (await mailServers.activate(json, credential)).waitForExecutions(1);

	expect(outputOf(executions, 'Send', 1)[0].send.raw).toContain('Subject: Re: Question 1');
	expect(outputOf(executions, 'Draft', 1)).toMatchObject([{ send: { status: 'drafted' } }]);
	const drafts = await Promise.all(
		(await account.messages('Drafts')).map(({ raw }) => simpleParser(raw)),
	);
	expect(drafts.map(({ inReplyTo }) => inReplyTo).sort()).toEqual([
		'<q1@example.com>',
		'<q2@example.com>',
	]);
	expect(drafts.map(({ text }) => text).join()).not.toContain('$3');
	expect(String((await account.messages('Safe Reply Review'))[0].raw)).toContain('$3');
	expect(await account.messages()).toMatchObject([{ flags: [] }, { flags: ['\\Flagged'] }]);
	expect(mailServers.postfix.messages.filter(({ from }) => from === account.user)).toEqual([]);
});

test('the ledger pauses, resumes, resolves, replays, lists and sums up', async () => {
	// Postfix cannot be made to drop the line after the final dot.
	const smtp = await startMockSmtp();
	const { account, credential, question } = await mailServers.testMailbox({ smtpPort: smtp.port });
	const ledger = (operation: string, parameters = {}) =>
		node(operation, 'replyLedger', { operation, ...parameters });
	try {
		await run(credential, ledger('pause'));
		await account.deliverMany([1, 2].map((n) => question(n)));
		const live = { mode: 'live', options: { sentCopy: 'always' } };
		const workflow = await mailServers.activate(answering(live, ANSWER, NOT_COVERED), credential);
		// The trigger's reports are executions too, which reach no gate.
		const drafted = (all: Execution[]) => all.filter((execution) => execution.ran('Gate'));
		const drafts = async (count: number) =>
			drafted(await workflow.waitForExecutions((all) => drafted(all).length >= count));
		expect(outputOf(await drafts(1), 'Send', 1)).toMatchObject([{ send: { reason: 'paused' } }]);

		smtp.fault('END', { drop: true, keep: false });
		await run(credential, ledger('resume'));
		const uncertain = ledger('list', { state: 'uncertain' });
		await until(async () => (await run(credential, uncertain)).json('list').length, {
			timeoutMs: 60_000,
		});

		const check = node('Check', 'sentReadback', { operation: 'unverified' });
		const checked = await run(credential, check);
		expect(checked.json('Check', 2)).toMatchObject([{ readback: { reason: 'notFound' } }]);
		await run(credential, uncertain, ledger('resolve', { outcome: 'notSent' }));
		await drafts(3);
		expect(smtp.messages).toHaveLength(1);

		await run(credential, ledger('list', { state: 'held' }), ledger('replay'));
		const replayed = (await drafts(4))[3];
		expect(replayed.json('Inbox')).toMatchObject([{ mail: { subject: 'Question 2' } }]);

		const views = await run(
			credential,
			ledger('watermarks'),
			ledger('resetWatermark'),
			ledger('digest'),
		);
		expect(views.json('watermarks')).toMatchObject([{ folder: 'INBOX', lastUid: 2 }]);
		expect(views.json('resetWatermark')).toMatchObject([{ lastUid: 0 }]);
		expect(views.json('digest')).toMatchObject([
			{ received: 2, outcomes: { sent: 1 }, readback: { unverifiable: 1 }, paused: false },
		]);
	} finally {
		await smtp.close();
	}
});

test('the Mailbox node lists, searches, reads, downloads and drafts', async () => {
	const { account, credential, question } = await mailServers.testMailbox();
	const attachments = [{ name: 'order.txt', content: 'Order 77', type: 'text/plain' }];
	await account.deliverMany([question(1, { attachments }), question(2)]);
	const handle = "={{ $('read').item.json.mail.handle }}";
	const mailbox = (operation: string, parameters = {}) =>
		node(operation, 'mailbox', { operation, ...parameters });

	const execution = await run(
		credential,
		mailbox('list', { pageSize: 1 }),
		mailbox('search', {
			filters: { from: 'c1@example.com', since: '={{ $today.minus({ days: 2 }) }}' },
		}),
		mailbox('read'),
		mailbox('getAttachment'),
		mailbox('saveDraft', { draftSource: 'text', handle, text: 'Thank you.' }),
	);

	expect(execution.json('list')).toMatchObject([
		{ mail: { subject: 'Question 2' }, paging: { total: 2 } },
	]);
	expect(execution.json('read')).toMatchObject([{ mail: { text: 'When are you open?' } }]);
	expect(execution.items('getAttachment')).toMatchObject([
		{ json: { attachment: { text: 'Order 77' } }, binary: { data: { fileName: 'order.txt' } } },
	]);
	expect(String((await account.messages('Drafts'))[0].raw)).toContain(
		'In-Reply-To: <q1@example.com>',
	);
});

test('after a pause the kept replies go with no new draft, but not over a colleague, and a pinned run sends nothing', async () => {
	const { account, credential, question } = await mailServers.testMailbox();
	const ledger = (operation: string) =>
		run(credential, node('Ledger', 'replyLedger', { operation }));
	const json = connect(
		answering({ mode: 'live' }, ANSWER),
		'Send',
		node('Readback', 'sentReadback'),
	);
	Object.assign(json.nodes[0].parameters, { options: { singleOutput: true } });
	mailServers.postfix.filesSentCopy = true;
	await ledger('pause');
	await account.deliverMany([1, 2, 3].map((n) => question(n)));
	const workflow = await mailServers.activate(json, credential);
	const [first] = await workflow.waitForExecutions(1);

	await workflow.pin({ Inbox: first.json('Inbox').map((json) => ({ json })) });
	const pinned = await workflow.run();
	const byHand = buildMessage({
		to: 'c2@example.com',
		headers: { 'In-Reply-To': '<q2@example.com>' },
	});
	await account.deliver(byHand, { folder: 'Sent' });
	await account.addFlags(3, ['\\Deleted']);
	const drafted = model.drafts.length;
	await ledger('resume');
	const list = async () => (await ledger('list')).json('Ledger').reverse();
	await workflow.waitForExecutions((all) => outputOf(all, 'Readback').length);
	await until(async () => (await list()).every(({ state }) => state !== 'waiting'), PATIENCE);

	expect(pinned.json('Send', 1).map(({ send }) => send.reason)).toEqual(Array(3).fill('testItem'));
	expect(model.drafts).toHaveLength(drafted);
	expect(await list()).toMatchObject([
		{ state: 'sent', verdict: 'match' },
		{ state: 'answered' },
		{ state: 'refused', reason: 'gone' },
	]);
	expect(mailServers.postfix.messages.filter(({ from }) => from === account.user)).toHaveLength(1);
	expect((await account.messages())[0].flags).toEqual(['\\Answered']);
});
