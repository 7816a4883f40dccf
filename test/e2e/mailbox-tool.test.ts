import {
	chain,
	chatModelNode,
	connect,
	type ModelServer,
	node,
	question,
	sharedN8n,
} from '../../testkit/real';
import { buildMessage, startModelServer } from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';

const n8n = sharedN8n();
let mailServers: MailServers;
let model: ModelServer;

beforeAll(async () => {
	[mailServers, model] = await Promise.all([
		MailServers.open(n8n),
		startModelServer(() => 'Done.'),
	]);
});
afterEach(() => mailServers.reset());
afterAll(() => Promise.all([mailServers?.close(), model?.close()]));

function agentWorkflow() {
	const prompt = { promptType: 'define', text: '={{ $json.mail.text }}' };
	const agent = node('Agent', '@n8n/n8n-nodes-langchain.agent', prompt, { typeVersion: 3 });
	const json = chain(node('Inbox', 'inboxTrigger', { startFrom: 'everything' }), agent);
	connect(json, chatModelNode(), agent, 'ai_languageModel');
	const tools = {
		Search: { operation: 'search', folder: 'Sent' },
		Read: { operation: 'read' },
		Draft: { operation: 'saveDraft' },
	};
	for (const [name, parameters] of Object.entries(tools)) {
		connect(json, node(name, 'mailboxTool', parameters), agent, 'ai_tool');
	}
	return json;
}

async function readOnlyDesk() {
	const testMailbox = await mailServers.testMailbox({ grants: ['read'] });
	const openAi = await n8n.createCredential('openAiApi', model.credential);
	return { ...testMailbox, credentials: { ...testMailbox.credential, ...openAi } };
}

test('an agent searches and reads, is refused a draft, and the trail shows each call masked', async () => {
	const { account, credential, credentials } = await readOnlyDesk();
	const earlier = {
		from: 'shop@example.org',
		to: 'annabel@example.com',
		text: 'Your order is 7731.',
	};
	await account.deliver(buildMessage(earlier), { folder: 'Sent' });
	await account.deliver(question(1));
	model.script = ({ toolResults }) => {
		const handle = /\d+:\d+:Sent/.exec(toolResults.join())?.[0];
		const calls = [
			{ tool: 'Search', input: { to: 'nobody@example.com' } },
			{ tool: 'Search', input: { to: earlier.to } },
			{ tool: 'Read', input: { handle } },
			{ tool: 'Draft', input: { handle, text: 'A secret draft.' } },
		];
		return calls[toolResults.length] ?? 'Done.';
	};

	const [execution] = await (
		await mailServers.activate(agentWorkflow(), credentials)
	).waitForExecutions(1);

	expect(execution.error).toBeUndefined();
	expect(model.requests.at(-1)?.toolResults).toEqual([
		expect.stringContaining('No message was found.'),
		expect.stringContaining('A question'),
		expect.stringContaining('Your order is 7731.'),
		expect.stringContaining('may not draft. Add Draft under its Allowed Operations.'),
	]);
	expect(await account.messages('Drafts')).toEqual([]);

	const exporter = chain(
		node('Start', 'n8n-nodes-base.manualTrigger'),
		node('Rows', 'auditTrail', { operation: 'export', filters: { events: ['operation'] } }),
	);
	const rows = (await (await n8n.createWorkflow(exporter, credential)).run()).json('Rows');
	expect(rows.filter(({ outcome }) => outcome === 'started')).toHaveLength(4);
	expect(rows.filter(({ outcome }) => outcome !== 'started')).toMatchObject([
		{ node: 'Search', outcome: 'done', details: { results: 0 } },
		{
			node: 'Search',
			outcome: 'done',
			details: { results: 1 },
			fields: { to: 'a***@example.com' },
		},
		{ node: 'Read', outcome: 'done', address: 's***@example.org' },
		{ node: 'Draft', outcome: 'denied', details: { reason: 'noDraftGrant' } },
	]);
	expect(JSON.stringify(rows)).not.toMatch(/annabel|nobody@|shop@|Your order|secret draft/);
});

test('tools need only their operation: each describes itself, and the model fills it', async () => {
	const { account, credential } = await mailServers.testMailbox({ grants: ['read', 'draft'] });
	const openAi = await n8n.createCredential('openAiApi', model.credential);
	const attachments = [{ name: 'order.txt', type: 'text/plain', content: 'Order 7731' }];
	await account.deliver(question(1, { attachments }));
	const prompt = { promptType: 'define', text: 'Draft a reply to the newest mail.' };
	const agent = node('Agent', '@n8n/n8n-nodes-langchain.agent', prompt, { typeVersion: 3 });
	const json = chain(node('Start', 'n8n-nodes-base.manualTrigger'), agent);
	connect(json, chatModelNode(), agent, 'ai_languageModel');
	const operations = ['list', 'search', 'read', 'getAttachment', 'saveDraft'];
	for (const operation of operations) {
		connect(json, node(operation, 'mailboxTool', { operation }), agent, 'ai_tool');
	}
	model.script = ({ toolResults }) => {
		const handle = /\d+:\d+:INBOX/.exec(toolResults.join())?.[0];
		const inputs = [{}, { from: 'c1@' }, { handle }, { handle }, { handle, text: 'We are open.' }];
		const tool = operations[toolResults.length];
		return tool ? { tool, input: inputs[toolResults.length] } : 'Done.';
	};

	const execution = await (await n8n.createWorkflow(json, { ...credential, ...openAi })).run();

	expect(execution.error).toBeUndefined();
	const { toolResults, toolDescriptions } = model.requests.at(-1)!;
	expect(toolResults).toEqual(
		['Question 1', 'Question 1', 'order.txt', 'Order 7731', 'filed'].map((text) =>
			expect.stringContaining(text),
		),
	);
	expect(new Set(toolDescriptions).size).toBe(5);
	expect(await account.messages('Drafts')).toHaveLength(1);
});

test('an HTTP Request tool on that agent stops the trigger, and the message names it', async () => {
	const { credentials } = await readOnlyDesk();
	const url = `${model.origin}/v1/models`;
	const tool = node('Look Up', 'n8n-nodes-base.httpRequestTool', { url }, { typeVersion: 4.2 });

	const activating = mailServers.activate(
		connect(agentWorkflow(), tool, 'Agent', 'ai_tool'),
		credentials,
	);

	await expect(activating).rejects.toThrow(/"Look Up"/);
});
