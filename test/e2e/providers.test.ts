// n8n's own chat model nodes, each against a mock of its provider's API.
import { randomUUID } from 'node:crypto';
import { MINUTE } from '../../src/duration';
import {
	mailboxCredential,
	type MockImap,
	outputOf,
	question,
	type RemoteWorkflow,
	sharedN8n,
	startMockImap,
} from '../../testkit/real';
import { type ProviderAnswer, PROVIDERS, ProviderServer } from '../../testkit/real/provider-server';
import { replyChain } from '../../testkit/reply-chain';
import { OPEN, ScriptedModel } from '../../testkit/scripted-model';
import { runNode } from './owner';

type Name = keyof typeof PROVIDERS;

const n8n = sharedN8n();
const NAMES = Object.keys(PROVIDERS) as Name[];
const opened: { server: ProviderServer; workflow: RemoteWorkflow }[] = [];
let imap: MockImap;

beforeAll(async () => (imap = await startMockImap()));
afterAll(async () => {
	for (const { server, workflow } of opened) {
		await workflow.deactivate();
		await server.close();
	}
	await imap.close();
});

/** Publishes the main path on a mailbox of its own. `mishap` may answer in place of the model. */
async function publish(
	name: Name,
	texts: string[],
	mishap: (prompt: string) => ProviderAnswer | false = () => false,
) {
	const model = new ScriptedModel();
	const server = await new ProviderServer(
		PROVIDERS[name],
		async (prompt) =>
			mishap(prompt) || { text: await model.answer(prompt), inputTokens: 1500, outputTokens: 40 },
	).start();
	const account = imap.account(`${randomUUID()}@example.org`);
	await account.deliverMany(texts.map((text, n) => question(n, { text, to: account.user })));
	const mailbox = mailboxCredential({ imap }, { user: account.user });
	const credentials = {
		...(await n8n.createCredential('safeReplyMailboxApi', mailbox)),
		...(await n8n.createCredential(...server.credential)),
	};
	const workflow = await n8n.createWorkflow(replyChain({ model: server.node }), credentials);
	opened.push({ server, workflow });
	await workflow.activate();
	const executions = async (count = 1) =>
		(await workflow.waitForExecutions((all) => all.filter(hadMail).length >= count)).filter(
			hadMail,
		);
	const list = () => runNode(n8n, credentials, 'replyLedger', { operation: 'list' });
	return { server, account, executions, list };
}

const hadMail = (execution) => execution.ran('Facts');

test.concurrent.each(NAMES)(
	'%s drafts and reviews, and the ledger has its tokens',
	async (name) => {
		const { server, executions, list } = await publish(name, ['When are you open?']);

		expect(outputOf(await executions(), 'Gate')).toMatchObject([
			{ reply: expect.stringContaining(OPEN), gate: { assurance: 'reviewed' } },
		]);
		expect(await list()).toMatchObject([{ tokens: 2 * (1500 + 40) }]);
		expect(server.requests).toHaveLength(2);
		for (const { body } of server.requests)
			expect(JSON.stringify(body).includes('cache_control')).toBe(name === 'anthropic');
	},
);

test.concurrent("Anthropic's cache mark ends what is the same for every mail", async () => {
	const { server, executions } = await publish('anthropic', ['Open on Monday?', 'Open on Friday?']);
	await executions();

	const parts = server.requests.map(({ body }) => body.messages[0].content);

	const marked = { text: expect.stringContaining(OPEN), cache_control: { type: 'ephemeral' } };
	expect(parts).toMatchObject(
		Array(4).fill([marked, { text: expect.stringMatching(/Open on \w+\?/) }]),
	);
	// One start for the drafter, and one for the reviewer.
	expect(new Set(parts.map(([start]) => start.text)).size).toBe(2);
});

test.concurrent.each(NAMES.filter((name) => PROVIDERS[name].filtered))(
	"%s's content filter sends that mail to a person at once, and spares its batch",
	async (name) => {
		const texts = ['I cut my hand on it.', 'When are you open?'];
		const filter = (prompt: string) => prompt.includes(texts[0]) && 'filtered';
		const { server, executions } = await publish(name, texts, filter);

		const [execution] = await executions();

		expect(execution.error).toBeUndefined();
		expect(execution.json('Gate')).toMatchObject([{ mail: { text: texts[1] } }]);
		expect(execution.json('Gate', 1)).toMatchObject([
			{ mail: { text: texts[0] }, gate: { rules: ['modelRefused'] } },
		]);
		expect(server.requests.filter(({ prompt }) => filter(prompt))).toHaveLength(1);
	},
);

test.concurrent.each(NAMES)(
	"%s's 404 names the model as the cause, and the mail waits",
	async (name) => {
		const { executions, list } = await publish(name, ['When are you open?'], () => ({
			status: 404,
		}));

		const [execution] = await executions();

		expect(execution.error?.message).toMatch(/no model of that name.*Choose another.*publish/);
		expect(await list()).toMatchObject([
			{ state: 'waiting', fault: expect.stringContaining('no model of that name') },
		]);
	},
);

const limited = () => ({ status: 429, retryAfter: 600 });

test.concurrent.each(['openAi', 'openAiResponses', 'anthropic'] as const)(
	"%s's 429 is waited out for as long as it asks, by later mail too",
	async (name) => {
		const { server, account, executions, list } = await publish(name, ['When?'], limited);
		const [first] = await executions();
		await account.deliver(question(1, { to: account.user }));

		const [, second] = await executions(2);

		expect(first.error?.message).toMatch(/status 429.*rate limit/);
		expect(second.error?.message).toContain('asked for a pause');
		expect(server.requests).toHaveLength(1);
		const waits = (await list()).map(({ retryAt }) => Date.parse(retryAt) - Date.now());
		expect(waits.map((it) => it > 7 * MINUTE && it <= 10 * MINUTE)).toEqual([true, true]);
	},
);

// The clients inside these two nodes drop the headers of an error.
test.concurrent.each(['gemini', 'ollama'] as const)(
	"after %s's 429 the mail comes again, and is answered",
	async (name) => {
		let calls = 0;
		const { executions } = await publish(name, ['When?'], () => !calls++ && limited());

		const [first, second] = await executions(2);

		expect(first.error?.message).toMatch(/status 429.*rate limit/);
		expect(second.json('Gate')).toMatchObject([{ gate: { assurance: 'reviewed' } }]);
	},
);

test.concurrent(
	'a prompt that Ollama cut goes to a person, with the setting to raise',
	async () => {
		const text = JSON.stringify({ route: 'none', reason: 'thanks', asks: [] });
		const cut = () => ({ text, inputTokens: 2048, outputTokens: 9 });
		const long = `When are you open? ${'I have a long way to come. '.repeat(200)}`;
		const { executions } = await publish('ollama', [long], cut);

		expect(outputOf(await executions(), 'Gate', 1)).toMatchObject([
			{ gate: { rules: ['promptCut'] }, reason: expect.stringContaining('Context Length') },
		]);
	},
);
