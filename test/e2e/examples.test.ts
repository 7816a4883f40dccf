import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import { simpleParser } from 'mailparser';
import { approveNotes } from '../../scripts/approve-notes';
import {
	example,
	LIVE,
	MAIN_EXAMPLE,
	type NodeChanges,
	SAMPLE_NOTES_FILE,
} from '../../scripts/examples';
import {
	createCredentials,
	type Playground,
	startPlayground,
	withScriptedModel,
} from '../../scripts/playground';
import { scriptedAnswer } from '../../scripts/scripted-model';
import { type HttpRequest, LoopbackHttp } from '../../testkit/http-server';
import {
	type CredentialRef,
	type Json,
	node,
	outputOf,
	question,
	sharedN8n,
	until,
} from '../../testkit/real';
import { asOwner, mailIn, PATIENCE, runNode, START } from './owner';

const n8n = sharedN8n();
let playground: Playground;
let credentials: CredentialRef;

beforeEach(async () => {
	playground = await startPlayground(`${randomUUID()}@otterbrook.example`);
	credentials = await createCredentials(n8n, playground);
});
afterEach(() => playground.close());

/** With saving on, since that is how a test sees an execution. */
function load(name: string, changes?: NodeChanges) {
	const json = withScriptedModel(example(name, changes));
	return n8n.createWorkflow({ ...json, settings: {} }, credentials);
}

const inFolder = (folder: string) => mailIn(playground.inbox, folder);

function approveSampleNotes() {
	const notes = { content: fs.readFileSync(SAMPLE_NOTES_FILE), fileName: 'notes.txt' };
	return asOwner(n8n, playground.mailbox, (run) => approveNotes(run, notes));
}

test('the main example, with the grants that its note names, files each reply once and nothing else', async () => {
	Object.assign(playground.mailbox, { grants: ['read', 'draft', 'review'] });
	credentials = await createCredentials(n8n, playground);
	await approveSampleNotes();
	const changes = { 'Inbox Trigger': LIVE['Inbox Trigger'] };
	const workflow = await n8n.createWorkflow(
		withScriptedModel(example(MAIN_EXAMPLE, changes)),
		credentials,
	);
	const list = (state: string) =>
		runNode(n8n, credentials, 'replyLedger', { operation: 'list', state });

	await workflow.activate();
	try {
		await until(async () => (await inFolder('Drafts')).length >= 9, PATIENCE);
		await until(async () => !(await list('waiting')).length, PATIENCE);
	} finally {
		await workflow.deactivate();
	}

	const drafts = await inFolder('Drafts');
	expect(drafts.map(({ subject }) => subject?.slice(4)).sort()).toEqual([
		'Delivery',
		'Flat tyre',
		'Gift card',
		'Opening hours',
		'Parking',
		'Service price',
		'Warranty',
		'Weekend hire',
		'Worn tyres',
	]);
	expect(drafts.find(({ subject }) => subject === 'Re: Weekend hire')?.text).toMatch(
		/\$28 a day[^]*\$84/,
	);
	expect(await playground.inbox.folders()).toEqual(['Drafts', 'INBOX', 'Sent']);
	expect((await list('forPerson')).map(({ subject }) => subject)).toEqual(
		expect.arrayContaining(['Still broken', 'Winter storage', 'Instructions', 'Weekend hire']),
	);
	expect(playground.smtp.messages).toEqual([]);
	expect(JSON.stringify(playground.model.requests)).not.toMatch(/4471|grumble|5\.20|\brent\b/);
	expect(await workflow.summaries()).toEqual([]);
});

test('live, a full answer, a partial one, a complaint and thanks each take their route', async () => {
	const { inbox, model, smtp } = playground;
	await approveSampleNotes();
	const subjects = /^Subject: (Still broken|Thank you|Weekend hire|Opening hours)/m;
	await inbox.recreate(
		(await inbox.messages()).map(({ raw }) => raw).filter((raw) => subjects.test(String(raw))),
	);
	const workflow = await load(MAIN_EXAMPLE, LIVE);

	await workflow.activate();
	const executions = await workflow
		.waitForExecutions(1, 120_000)
		.finally(() => workflow.deactivate());

	expect(executions[0].error).toBeUndefined();
	const routes = [0, 1, 2].map((output) =>
		outputOf(executions, 'Citation Gate', output).map(({ route }) => route),
	);
	expect(routes).toEqual([['partial', 'answer'], ['person', 'partial'], ['none']]);
	// A draft for each, and a review for the two replies.
	expect(model.requests).toHaveLength(6);
	const sent = await Promise.all(
		smtp.messages.map(async ({ to, raw }) => [...to, (await simpleParser(raw)).text]),
	);
	expect(sent).toEqual([
		['zoe@example.com', expect.stringMatching(/comes to \$84[^]*come back to you/)],
		['ada@example.org', expect.stringContaining('We are open Tuesday to Saturday, 9am to 6pm')],
	]);
	expect(outputOf(executions, 'Sent Readback').map(({ readback }) => readback.verdict)).toEqual([
		'match',
		'match',
	]);
	expect(await inFolder('Drafts')).toEqual([]);
});

test('an example in which no model has been chosen cannot be published', async () => {
	const workflow = await n8n.createWorkflow(example(MAIN_EXAMPLE), credentials);

	await expect(workflow.activate()).rejects.toThrow(/Chat Model.*model/is);
});

class HelpCentre extends LoopbackHttp {
	readonly fetched: string[] = [];
	readonly listed = ['passwords', 'gone', 'invoices', 'exports'];
	readonly pages: Record<string, string> = {
		passwords: 'You can reset your password under Settings, with a link that lasts 2 hours.',
		invoices: 'Invoices are sent on day 1 of each month.',
		exports: 'An export has at most 500 rows.',
	};

	protected handle({ url }: HttpRequest, response: ServerResponse) {
		const name = url.pathname.slice(1);
		this.fetched.push(name);
		const urls = this.listed.map((it) => `<url><loc>\n${this.origin}/${it}\n</loc></url>`);
		if (name === 'sitemap.xml') return response.end(`<urlset>${urls.join('')}</urlset>`);
		if (!this.pages[name]) return response.writeHead(404).end('<h1>Not found</h1>');
		response.setHeader('content-type', 'text/html');
		response.end(
			`<html><title>About ${name}</title><nav>Log in</nav><main><h1>About ${name}</h1><p>${this.pages[name]}</p></main></html>`,
		);
	}
}

test('the help centre is fetched by night and not for a mail, and a page that has gone is dropped', async () => {
	const { inbox, model } = playground;
	const site = await new HelpCentre().start();
	const workflow = await load('answer-from-a-help-centre', {
		'Fetch the Sitemap': { parameters: { url: `${site.origin}/sitemap.xml` } },
		'Fact Sheet': { parameters: { confirmed: true } },
	});
	const texts = ['How do I reset my password?', 'When are invoices sent?'];
	await inbox.recreate(texts.map((text, n) => question(n, { text, to: inbox.user })));
	try {
		const first = await workflow.run('Every Night');
		site.listed.pop();
		site.pages.invoices = site.pages.invoices.replace('1', '5');
		const second = await workflow.run('Every Night');
		const fetches = site.fetched.length;
		const answering = await workflow.run('Inbox Trigger');

		expect([first.error, second.error, answering.error]).toEqual([undefined, undefined, undefined]);
		expect(first.json('Keep Each Page')).toHaveLength(3);
		expect(site.fetched).toHaveLength(fetches);
		expect(answering.json('Citation Gate').map(({ reply }) => reply)).toEqual([
			expect.stringContaining('on day 5 of each month'),
			expect.stringContaining('lasts 2 hours'),
		]);
		const [{ prompt }] = model.requests;
		expect(prompt).toContain(`(${site.origin}/invoices)\n`);
		expect(prompt).toContain(`(${site.origin}/passwords)\n`);
		expect(prompt).not.toMatch(/500 rows|Not found|Log in/);
	} finally {
		await site.close();
	}
});

test("behind the Gmail Trigger, a checked reply goes to its own mail's thread", async () => {
	const json = example('draft-behind-gmail', { 'Fact Sheet': { parameters: { confirmed: true } } });
	// Gmail is out of reach, so the trigger's items are pinned, and a Set node takes the draft's fields.
	const [trigger, draft] = ['Gmail Trigger', 'Save a Draft'].map((name) =>
		json.nodes.find((it) => it.name === name)!,
	);
	const mails = ['Do you buy old books?', 'How long does delivery take?'].map((text, n) => ({
		json: {
			threadId: `t${n}`,
			subject: 'Hello',
			text,
			from: { value: [{ address: `c${n}@example.com` }] },
		},
	}));
	const { subject, message, options } = draft.parameters as Json;
	const assignments = Object.entries({ subject, message, ...options }).map(([name, value]) => ({
		id: name,
		name,
		value,
		type: 'string',
	}));
	Object.assign(
		draft,
		node(draft.name, 'n8n-nodes-base.set', { assignments: { assignments } }, { typeVersion: 3.4 }),
	);
	Object.assign(trigger, node(trigger.name, START.type));
	const workflow = await n8n.createWorkflow(
		{ ...withScriptedModel(json), settings: {} },
		credentials,
	);
	await workflow.pin({ [trigger.name]: mails });

	const execution = await workflow.run(trigger.name);

	expect(execution.error).toBeUndefined();
	expect(execution.json('Save a Draft')).toEqual([
		{
			subject: 'Re: Hello',
			threadId: 't1',
			sendTo: 'c1@example.com',
			message: expect.stringContaining('3 to 5 working days'),
		},
	]);
	expect(execution.json('Citation Gate', 1)).toMatchObject([{ gate: { rules: ['notCovered'] } }]);
});

test('the gate alone shows a pass, a repair and a hold', async () => {
	const fact = 'A standard service costs $65 and takes 2 working days.';

	const execution = await (await load('gate-alone')).run();

	expect(execution.json('Post the Answer')).toMatchObject([
		{ gate: { reply: fact, repaired: false } },
		{
			gate: {
				reply: expect.stringContaining(fact),
				repaired: true,
				violations: expect.arrayContaining([expect.objectContaining({ rule: 'wrongValue' })]),
			},
		},
	]);
	expect(execution.json('Ask a Person')).toMatchObject([
		{ gate: { reply: null, rules: ['unknownCitation'] } },
	]);
});

test("the readback after Send Email matches, and shows n8n's attribution once that is on", async () => {
	const plain = await (await load('readback-after-send-email')).run();
	const changes = { 'Send Email': { parameters: { options: { appendAttribution: true } } } };
	const attributed = await (await load('readback-after-send-email', changes)).run();

	expect(plain.json('Landed as Written')).toHaveLength(1);
	expect(attributed.json('Landed Changed')).toMatchObject([
		{ readback: { diff: expect.stringContaining('n8n') } },
	]);
});

test('the digest reports the counts and the state of the trail', async () => {
	const workflow = await load('daily-digest', { 'Email It to Me': { disabled: false } });

	const execution = await workflow.run();

	expect(execution.error).toBeUndefined();
	expect(await inFolder('Sent')).toMatchObject([
		{
			subject: expect.stringMatching(/^Safe Reply: \d+ received, \d+ sent$/),
			text: expect.stringMatching(/last 24 hours[^]*chain is whole[^]*Anchor: \S{20}/),
		},
	]);
});

test('Tidy proposes a wording for an approved fact, and a rehearsal names what is missing', async () => {
	await approveSampleNotes();
	const { model } = playground;
	const [old, tidy] = [
		'Gift cards are valid for 12 months.',
		'Your gift card lasts for 12 months.',
	];

	const rehearsed = await (
		await load('rehearse', { Rehearsal: { parameters: { operation: 'run' } } })
	).run();
	model.script = ({ prompt }) => scriptedAnswer(prompt).replace(old, tidy);
	const tidied = await (await load('improve-the-facts')).run();

	expect([tidied.error, rehearsed.error]).toEqual([undefined, undefined]);
	expect(tidied.json('Propose Facts', 1)).toMatchObject([{ status: 'proposed', old, new: tidy }]);
	expect(JSON.stringify(rehearsed.json('Rehearsal'))).toContain('winter storage');
});
