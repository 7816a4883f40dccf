import {
	chain,
	chatModelNode,
	connect,
	DEFAULT_USER,
	node,
	outputOf,
	PASSWORD,
	question,
} from '../../testkit/real';
import {
	sharedN8n,
	startMockImap,
	startModelServer,
	type MockImap,
	type ModelServer,
} from '../../testkit/real';

// Only stock nodes run here, so a failure points at the rig.
const n8n = sharedN8n();
let imap: MockImap;
let model: ModelServer;

beforeAll(async () => {
	imap = await startMockImap();
	model = await startModelServer(({ tools, toolResults }) =>
		toolResults.length ? `It is ${toolResults[0]}` : { tool: tools[0], input: { input: '6*7' } },
	);
});
afterAll(() => Promise.all([imap.close(), model.close()]));

function login(password: string) {
	return { host: imap.host, port: imap.port, secure: false, user: DEFAULT_USER, password };
}

async function mailWorkflow(password: string) {
	const trigger = node('Mail', 'n8n-nodes-base.emailReadImap', {}, { typeVersion: 2 });
	return n8n.createWorkflow(chain(trigger), await n8n.createCredential('imap', login(password)));
}

// Each waits for some 15 s, on the stock trigger's IDLE or on n8n's further tries.
test.concurrent('an active workflow leaves executions with their data', async () => {
	const workflow = await mailWorkflow(PASSWORD);
	await workflow.activate();
	await imap.account().deliver(question(1));
	const executions = await workflow.waitForExecutions(1);
	await workflow.deactivate();

	expect(outputOf(executions, 'Mail')).toMatchObject([{ subject: 'Question 1' }]);
});

test.concurrent('a wrong password shows in the credential test and at activation', async () => {
	expect(await n8n.testCredential('imap', login(PASSWORD))).toMatchObject({ status: 'OK' });
	expect(await n8n.testCredential('imap', login('wrong'))).toMatchObject({ status: 'Error' });

	const workflow = await mailWorkflow('wrong');
	await expect(workflow.activate()).rejects.toThrow(/fail/i);
	await workflow.deactivate();
});

test('an agent calls the tool that the scripted model asks for', async () => {
	const question = { promptType: 'define', text: 'What is 6 times 7?' };
	const agent = node('Agent', '@n8n/n8n-nodes-langchain.agent', question, { typeVersion: 3 });
	const json = chain(node('Start', 'n8n-nodes-base.manualTrigger'), agent);
	connect(json, chatModelNode(), agent, 'ai_languageModel');
	connect(json, node('Calculator', '@n8n/n8n-nodes-langchain.toolCalculator'), agent, 'ai_tool');
	const workflow = await n8n.createWorkflow(
		json,
		await n8n.createCredential('openAiApi', model.credential),
	);

	const execution = await workflow.run();

	expect(execution.error).toBeUndefined();
	expect(execution.json('Agent')[0].output).toMatch(/^It is .*42/);
});
