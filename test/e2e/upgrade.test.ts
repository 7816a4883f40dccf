// Version 0.2.0 made the fixtures in real n8n, with its main example live: it answered Question 1, and
// a part of Question 2. Never change them.
import fs from 'node:fs';
import path from 'node:path';
import { simpleParser } from 'mailparser';
import { example, LIVE, MAIN_EXAMPLE } from '../../scripts/examples';
import {
	createCredentials,
	type Playground,
	startPlayground,
	withScriptedModel,
} from '../../scripts/playground';
import {
	DEFAULT_USER,
	type N8n,
	outputOf,
	question,
	removeFolder,
	scratchFolder,
	startN8n,
	until,
} from '../../testkit/real';
import { folders, workflowId } from './fixtures/0.2.0/mailbox.json';
import { PATIENCE, runNode } from './owner';

const FIXTURES = path.join(__dirname, 'fixtures', '0.2.0');
const home = scratchFolder('upgrade');
let n8n: N8n;
let playground: Playground;

beforeAll(async () => {
	fs.cpSync(path.join(FIXTURES, 'store'), path.join(home, '.n8n/safe-reply'), { recursive: true });
	[n8n, playground] = await Promise.all([startN8n({ home }), startPlayground(DEFAULT_USER)]);
	await playground.inbox.recreate();
	for (const [folder, { uidValidity, messages }] of Object.entries(folders)) {
		playground.inbox.folder(folder).uidValidity = uidValidity;
		for (const { raw, flags, date } of messages)
			await playground.inbox.deliver(raw, { folder, flags, date: new Date(date) });
	}
});
afterAll(async () => {
	await Promise.all([n8n?.close(), playground?.close()]);
	removeFolder(home);
});

test("0.2.0's main example goes on from its store: held with an alarm, and answering once its facts are confirmed", async () => {
	const { inbox, model, smtp } = playground;
	const credentials = await createCredentials(n8n, playground);
	// Alarms are raised at a sweep.
	const trigger = { parameters: { startFrom: 'everything', options: { sweepSeconds: 1 } } };
	const saved = (changes = {}) => ({
		...withScriptedModel(
			example(MAIN_EXAMPLE, { ...LIVE, 'Inbox Trigger': trigger, ...changes }, FIXTURES),
		),
		settings: {},
	});
	const ledger = (parameters: object) => runNode(n8n, credentials, 'replyLedger', parameters);
	const workflow = await n8n.createWorkflow(saved(), credentials, { id: workflowId });
	await inbox.deliver(question(3));

	await workflow.activate();
	const alarmsIn = (all) =>
		outputOf(all, 'Inbox Trigger', 1).filter(({ mail }) => mail.notice.cause === 'unconfirmed');
	const held = await workflow.waitForExecutions((all) => alarmsIn(all).length, PATIENCE.timeoutMs);

	expect(outputOf(held, 'Inbox Trigger').map(({ mail }) => mail.subject)).toEqual(['Question 3']);
	expect(outputOf(held, 'Citation Gate', 1)).toMatchObject([{ gate: { rules: ['unconfirmed'] } }]);
	expect(alarmsIn(held)[0].mail.text).toMatch(/switch that statement on in Fact Sheet.*Publish/);
	expect([model.requests, smtp.messages]).toEqual([[], []]);

	await workflow.save(saved({ 'Fact Sheet': { parameters: { confirmed: true } } }), credentials);
	await workflow.activate();
	const waiting = await ledger({ operation: 'list', state: 'forPerson' });
	expect(waiting.map(({ subject }) => subject).sort()).toEqual(['Question 2', 'Question 3']);
	await ledger({ operation: 'replay', messageId: waiting.find(({ uid }) => uid === 3)!.id });
	await inbox.deliver(question(4));
	await until(() => smtp.messages.length >= 2, PATIENCE);
	await workflow.deactivate();

	expect(smtp.messages.flatMap(({ to }) => to).sort()).toEqual([
		'c3@example.com',
		'c4@example.com',
	]);
	// Its Draft Reply is version 1, and so goes on quoting.
	expect((await simpleParser(smtp.messages[0].raw)).text).toMatch(
		/Thank you for your message[^]*The shop is open Tuesday to Saturday, 9am to 6pm\./,
	);
	expect(await runNode(n8n, credentials, 'auditTrail', { operation: 'verify' })).toMatchObject([
		{ ok: true },
	]);
});
