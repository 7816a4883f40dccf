// One story: each test goes on from where the one before it stopped.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ADDRESS, ALL_OF_IT, bytesIn, canaryMail, NAME, NEVER_SHOWN } from '../audit/canary/canary';
import { SHOWN_UNTIL_ERASED, traces } from '../audit/canary/canary';
import {
	chain,
	connect,
	type CredentialRef,
	type Execution,
	type Json,
	mailboxCredential,
	node,
} from '../../testkit/real';
import { type MockImap, type MockSmtp, outputOf, sharedN8n } from '../../testkit/real';
import {
	chatModelNode,
	startMockImap,
	startMockSmtp,
	startModelServer,
	until,
} from '../../testkit/real';

const USER = 'audit@example.org';
const OPEN = 'We are open Monday to Friday, 9am to 5pm.';
const FACTS = `# Harbour Books\n- ${OPEN}\n`;

const n8n = sharedN8n();
const n8nFolder = path.join(n8n.home, '.n8n');
const storeFolder = path.join(n8nFolder, 'safe-reply');
let imap: MockImap;
let smtp: MockSmtp;
let credential: CredentialRef;
let received: Json;
let anchor: string;

beforeAll(async () => {
	imap = await startMockImap();
	const account = imap.account(USER);
	smtp = await startMockSmtp({
		onMessage: ({ raw }) => account.deliver(raw, { folder: 'Sent' }),
	});
	const data = mailboxCredential(
		{ imap, smtp },
		{ user: USER, grants: ['read', 'draft', 'send', 'erase'] },
	);
	credential = await n8n.createCredential('safeReplyMailboxApi', data);
});
afterAll(() => Promise.all([imap.close(), smtp.close()]));

function setNode(name: string, jsonOutput: string) {
	return node(name, 'n8n-nodes-base.set', { mode: 'raw', jsonOutput }, { typeVersion: 3.4 });
}

async function runOnce(type: string, parameters: object, item: Json = {}, settings: object = {}) {
	const workflow = chain(
		node('Start', 'n8n-nodes-base.manualTrigger'),
		setNode('Item', JSON.stringify(item)),
		node('Node', type, parameters, { ...settings, credentials: credential }),
	);
	return await (await n8n.createWorkflow(workflow)).run();
}

async function trail(parameters: object, item?: Json): Promise<Json[]> {
	const execution = await runOnce('auditTrail', parameters, item);
	expect(execution.error).toBeUndefined();
	return execution.json('Node');
}

async function exportedFile(format: string): Promise<string> {
	const execution = await runOnce('auditTrail', { operation: 'export', format });
	const query = new URLSearchParams({
		id: execution.items('Node')[0].binary!.data.id!,
		action: 'download',
	});
	const headers = { cookie: n8n.address.cookie };
	return await (await fetch(`${n8n.url}/rest/binary-data?${query}`, { headers })).text();
}

function command(...args: string[]): string {
	const installed = path.join(n8nFolder, 'nodes/node_modules/n8n-nodes-safe-reply');
	return execFileSync(process.execPath, [path.join(installed, 'dist/src/cli/main.js'), ...args], {
		env: { N8N_USER_FOLDER: n8n.home },
		encoding: 'utf8',
		maxBuffer: 2 ** 28,
	});
}

test('a sent, a rejected and a held reply leave their rows', async () => {
	const topics = ['sent', 'rejected', 'held'];
	smtp.fault('RCPT', { refuse: 550, text: ALL_OF_IT, skip: 1 });
	const reply = `$json.mail.subject.startsWith("held") ? $json.mail.text : "Hello ${NAME.split(' ')[0]},\\n\\n${OPEN}"`;
	const json = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		node('Facts', 'factSheet', { factSource: 'text', factsText: FACTS, confirmed: true }),
		setNode('Model', `={{ JSON.stringify({ reply: ${reply}, facts: ["${OPEN}"] }) }}`),
		node('Gate', 'citationGate'),
		node('Send', 'sendReply', { mode: 'live' }),
		node('Readback', 'sentReadback'),
		node('Mask', 'auditTrail'),
	);
	connect(json, 'Gate', node('Draft', 'mailbox', { operation: 'saveDraft' }), 1);
	const workflow = await n8n.createWorkflow(json, credential);

	await workflow.activate();
	// One by one, since a reply waits for its customer's later mail.
	let executions: Execution[] = [];
	try {
		for (const [at, topic] of topics.entries()) {
			const text = `When are you open, ${topic}? ${ALL_OF_IT}`;
			await imap.account(USER).deliver(canaryMail(topic, { to: USER, text }));
			executions = await workflow.waitForExecutions((all) => outputOf(all, 'Inbox').length > at);
		}
	} finally {
		await workflow.deactivate();
	}

	expect(executions.map(({ error }) => error?.message).filter(Boolean)).toEqual([]);
	received = outputOf(executions, 'Inbox')[0];
	const masked = outputOf(executions, 'Mask');
	expect(masked).toMatchObject([
		{ gate: { to: 'z***@canary-post.example' }, readback: { verdict: 'match' } },
	]);
	expect(traces(masked, NEVER_SHOWN)).toEqual([]);
	const rows = await trail({ operation: 'export', filters: { correspondent: ADDRESS } });
	expect(rows.map(({ event, outcome }) => `${event} ${outcome}`)).toEqual(
		expect.arrayContaining([
			'received mail',
			'facts loaded',
			'gate approved',
			'gate held',
			'send sent',
			'send rejected',
			'readback match',
			'draft filed',
		]),
	);
});

test('a search, a denied call, bad input and Record leave theirs', async () => {
	const flagging = {
		operation: 'saveDraft',
		draftSource: 'text',
		text: ALL_OF_IT,
		options: { flagOriginal: true },
	};

	await runOnce('mailbox', { operation: 'search', filters: { from: ADDRESS, text: NAME } });
	const denied = await runOnce('mailbox', flagging, received);
	const refused = await runOnce('mailbox', { operation: 'read', handle: ALL_OF_IT });
	await trail({ operation: 'record' }, received);

	expect(denied.error?.message).toContain('may not organize');
	expect(traces(refused.error?.message)).toEqual([]);
	const rows = await trail({ operation: 'export', filters: { events: ['operation', 'record'] } });
	expect(rows.slice(-7).map(({ outcome }) => outcome)).toEqual([
		'started',
		'done',
		'started',
		'denied',
		'started',
		'refused',
		'recorded',
	]);
});

test('Mask puts nothing of its input on the error output', async () => {
	const fields = { field: [{ path: 'mail.from.address', treatment: 'pseudonym' }] };

	const execution = await runOnce('auditTrail', { fields }, received, {
		onError: 'continueErrorOutput',
	});

	expect(execution.json('Node', 1)).toEqual([{ error: expect.stringContaining('needs a key') }]);
});

test('an expression that fails is explained to the builder', async () => {
	const execution = await runOnce('auditTrail', {
		operation: 'verify',
		anchor: '={{ $("Nowhere").item.json.a }}',
	});

	expect(execution.error?.message).toMatch(/node doesn't exist/i);
});

test("the canary is not in our store, the exports or n8n's log", async () => {
	[{ anchor }] = await trail({ operation: 'verify' });

	expect(traces(bytesIn(storeFolder))).toEqual([]);
	expect(traces(n8n.log())).toEqual([]);
	for (const exported of [
		await exportedFile('csv'),
		await exportedFile('jsonl'),
		command('audit', 'export'),
	]) {
		expect(traces(exported)).toEqual(SHOWN_UNTIL_ERASED);
	}
});

test('after Erase Correspondent the exports have none of it, and the chain verifies', async () => {
	expect(await trail({ operation: 'erase', address: ADDRESS })).toMatchObject([{ erased: true }]);

	expect(traces([await exportedFile('csv'), command('audit', 'export')])).toEqual([]);
	expect(await trail({ operation: 'verify', anchor })).toMatchObject([
		{ ok: true, tail: 'checked' },
	]);
	const file = path.join(n8n.home, 'after-erasure.jsonl');
	command('audit', 'export', '--out', file);
	expect(command('audit', 'verify', file, '--anchor', anchor)).toContain('reaches the anchor');
});

test('as the manual warns, n8n keeps the mail even when no execution is saved', async () => {
	const text = 'An unsaved harpsichord';
	const model = await startModelServer(() => 'Noted.');
	const prompt = { promptType: 'define', text: '={{ $json.mail.text }}' };
	const json = chain(
		node('Inbox', 'inboxTrigger', { options: { attachments: true } }),
		node('Model', '@n8n/n8n-nodes-langchain.chainLlm', prompt, { typeVersion: 1.7 }),
	);
	connect(json, chatModelNode(), 'Model', 'ai_languageModel');
	const workflow = await n8n.createWorkflow(
		{ ...json, settings: { saveDataSuccessExecution: 'none', saveDataErrorExecution: 'none' } },
		{ ...credential, ...(await n8n.createCredential('openAiApi', model.credential)) },
	);
	const keptIn = (pattern: string) =>
		fs
			.globSync(path.join(n8nFolder, pattern))
			.some((file) => fs.readFileSync(file, 'latin1').includes(text));
	const patiently = { timeoutMs: 90_000, everyMs: 300 };

	await workflow.activate();
	try {
		const attachments = [{ name: 'note.txt', content: text }];
		await imap.account(USER).deliver(canaryMail('unsaved', { text, attachments }));
		await until(() => keptIn('n8nEventLog*.log'), patiently);
		await until(async () => (await workflow.summaries()).length === 0, patiently);
	} finally {
		await workflow.deactivate();
		await model.close();
	}

	expect(keptIn('database.sqlite*')).toBe(true);
	expect(keptIn(`storage/workflows/${workflow.id}/executions/temp/binary_data/*`)).toBe(true);
	expect(keptIn('safe-reply/*')).toBe(false);
});
