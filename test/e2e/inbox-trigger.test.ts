import { randomUUID } from 'node:crypto';
import {
	chain,
	chatModelNode,
	connect,
	type Dovecot,
	type Json,
	mailboxCredential,
} from '../../testkit/real';
import {
	type MockSmtp,
	type ModelServer,
	newsletter,
	node,
	outputOf,
	question,
} from '../../testkit/real';
import { type RemoteWorkflow, sharedN8n, startDovecot, startMockSmtp } from '../../testkit/real';
import { startModelServer, until, type WorkflowJson } from '../../testkit/real';

const TYPE = 'safeReplyMailboxApi';
const PATIENCE = { timeoutMs: 90_000, everyMs: 200 };
const n8n = sharedN8n();
const published: RemoteWorkflow[] = [];
let imap: Dovecot;
let smtp: MockSmtp;
let model: ModelServer;

beforeAll(async () => {
	[imap, smtp, model] = await Promise.all([
		startDovecot(),
		startMockSmtp(),
		startModelServer(() => 'Hello.'),
	]);
});
afterAll(async () => {
	await Promise.all(published.map((workflow) => workflow.deactivate()));
	await Promise.all([imap?.close(), smtp?.close(), model?.close()]);
});

async function mailbox(overrides: Json = {}) {
	const account = imap.account(`${randomUUID()}@example.org`);
	const data = mailboxCredential({ imap, smtp }, { user: account.user, ...overrides });
	return { account, data, credential: await n8n.createCredential(TYPE, data) };
}

async function publish(json: WorkflowJson, credentials: Json) {
	const forModel = await n8n.createCredential('openAiApi', model.credential);
	const workflow = await n8n.createWorkflow(json, { ...credentials, ...forModel });
	published.push(workflow);
	return { workflow, error: await workflow.activate().catch(({ message }) => message) };
}

const trigger = (parameters: Json = {}) => node('Inbox', 'inboxTrigger', parameters);

/** An agent after the trigger, with an HTTP Request tool that is switched on or off. */
function agentWorkflow(toolEnabled: boolean) {
	const agent = node(
		'Agent',
		'@n8n/n8n-nodes-langchain.agent',
		{ promptType: 'define', text: 'Answer.' },
		{ typeVersion: 3 },
	);
	const tool = node(
		'Fetch Page',
		'n8n-nodes-base.httpRequestTool',
		{ url: model.origin },
		{ typeVersion: 4.2, disabled: !toolEnabled },
	);
	const workflow = chain(trigger(), agent);
	connect(workflow, chatModelNode(), agent, 'ai_languageModel');
	return connect(workflow, tool, agent, 'ai_tool');
}

// n8n tries a failing start five times over 15 s, so these run side by side.
describe('a start that is refused shows in the editor, and as one failed execution', () => {
	async function expectRefusal(json: WorkflowJson, credentials: Json, cause: RegExp) {
		const { workflow, error } = await publish(json, credentials);

		expect(error).toMatch(cause);
		const executions = await workflow.waitForExecutions(1);
		expect(executions.map((it) => [it.status, it.error?.message])).toEqual([
			['error', expect.stringMatching(cause)],
		]);
	}

	test.concurrent('a wrong password', async () => {
		const { credential } = await mailbox({ password: 'wrong' });
		await expectRefusal(chain(trigger()), credential, /refused the login.*password/);
	});

	test.concurrent('a missing folder', async () => {
		const { credential } = await mailbox();
		await expectRefusal(chain(trigger({ folder: 'Suport' })), credential, /"Suport".*no such/);
	});

	test.concurrent('a tool that is not allowed', async () => {
		const { credential } = await mailbox();
		await expectRefusal(agentWorkflow(true), credential, /"Agent".*"Fetch Page"/);
	});
});

test('a tool that is added to a published workflow gets no mail', async () => {
	const { account, credential } = await mailbox();
	const { workflow, error } = await publish(agentWorkflow(false), credential);
	expect(error).toBeUndefined();

	const { nodes, connections, versionId } = await n8n.rest('GET', `/workflows/${workflow.id}`);
	const enabled = nodes.map((each: Json) => ({ ...each, disabled: undefined }));
	await n8n.rest('PATCH', `/workflows/${workflow.id}`, { nodes: enabled, connections, versionId });
	await workflow.activate();
	await account.deliver(question(1));

	const [execution] = await workflow.waitForExecutions(1);
	expect(execution.error?.message).toMatch(/"Agent".*"Fetch Page"/);
	expect(execution.ran('Agent')).toBe(false);
});

test('the credential test says which side failed', async () => {
	const { data } = await mailbox();

	expect(await n8n.testCredential(TYPE, data)).toEqual({
		status: 'OK',
		message: 'IMAP works. SMTP works.',
	});
	expect(await n8n.testCredential(TYPE, { ...data, smtpUser: 'x', smtpPassword: 'y' })).toEqual({
		status: 'Error',
		message: expect.stringMatching(/^IMAP works\. SMTP failed: .*refused the login/),
	});
	expect(await n8n.testCredential('safeReplyWitnessApi', { ...data, password: 'wrong' })).toEqual({
		status: 'Error',
		message: expect.stringMatching(/^IMAP failed: .*refused the login/),
	});
});

test('the folder picker offers the allowed folders that exist', async () => {
	const { account, credential } = await mailbox({ allowedFolders: 'inbox\nBüro/Aufträge\nGone' });
	await account.createFolder('Büro/Aufträge');

	const choices = await n8n.rest<Json[]>('POST', '/dynamic-node-parameters/options', {
		nodeTypeAndVersion: { name: trigger().type, version: 1 },
		path: 'parameters.folder',
		methodName: 'folders',
		currentNodeParameters: { authentication: 'password' },
		credentials: credential,
	});

	expect(choices.map(({ value }) => value)).toEqual(['INBOX', 'Büro/Aufträge']);
});

test('attachments become binary data, notices leave apart, and handled mail is moved', async () => {
	const { account, credential } = await mailbox();
	await account.createFolder('Done');
	await account.deliver(question(1));
	const parameters = { afterwards: 'move', moveTo: 'Done', applyTo: 'handled' };
	const extract = node('Extract', 'n8n-nodes-base.extractFromFile', {
		operation: 'text',
		binaryPropertyName: 'attachment_0',
	});
	const json = chain(trigger({ ...parameters, options: { attachments: true } }), extract);
	const { workflow } = await publish(json, credential);

	const attachments = [{ name: 'Größe.txt', content: 'Größe 42', type: 'text/plain' }];
	await account.deliverMany([question(2, { attachments }), newsletter()]);
	await until(async () => (await account.messages('Done')).length === 2, PATIENCE);

	const executions = await workflow.waitForExecutions(
		(all) => outputOf(all, 'Inbox', 1).length > 1,
	);
	expect(outputOf(executions, 'Extract')).toMatchObject([{ data: 'Größe 42' }]);
	expect(executions.flatMap((it) => it.items('Inbox'))[0].binary).toMatchObject({
		attachment_0: { fileName: 'Größe.txt', mimeType: 'text/plain' },
	});
	expect(outputOf(executions, 'Inbox', 1).map(({ mail }) => mail.notice)).toEqual([
		{ reason: 'leftBehind', leftBehind: 1 },
		{ reason: 'bulk' },
	]);
	expect(await account.messages()).toMatchObject([{ uid: 1, flags: [] }]);
});

test('a manual test shows the newest messages', async () => {
	const { account, credential } = await mailbox();
	await account.deliverMany([question(1), question(2), newsletter()]);
	const json = chain(trigger({ options: { testCount: 2 } }));

	const execution = await (await n8n.createWorkflow(json, credential)).run();

	expect(execution.json('Inbox')).toMatchObject([{ mail: { subject: 'Question 2', test: true } }]);
	expect(execution.json('Inbox', 1)).toHaveLength(1);
});
