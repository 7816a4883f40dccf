import http from 'node:http';
import path from 'node:path';
import { simpleParser } from 'mailparser';
import { type Browser, chromium, type Page } from 'playwright-core';
import { HOST, listen } from '../../testkit/loopback';
import {
	addFooter,
	chatModelNode,
	connect,
	type ModelServer,
	node,
	program,
	question,
	type RemoteWorkflow,
	sharedN8n,
	startModelServer,
	until,
} from '../../testkit/real';
import { MailServers, type TestMailbox } from '../../testkit/real/mail/mail-servers';
import { Editor } from '../../testkit/real/n8n/editor';
import { replyChain } from '../../testkit/reply-chain';
import { NOT_COVERED, OPEN, planFor, ScriptedModel } from '../../testkit/scripted-model';
import { importAnswer } from '../desk/import-answer';

const ANA = { user: 'Ana', password: 'a long password' };
const OWNER = 'owner@example.net';
const PREFIX = '/tools/n8n';
const PATIENCE = { timeoutMs: 40_000, everyMs: 200 };
const [FROM_PDF, FROM_EXCEL] = [
	'Bike 3 | $3.50 | $15.00 | helmet',
	'Bikes | City bike | $27.50 | 25%',
];
const PARKING = 'Parking is free behind the shop.';
/** The fact that answers a mail, by its subject. */
const NEEDED = { Hours: OPEN, Week: FROM_PDF, City: FROM_EXCEL, Parking: PARKING };

const n8n = sharedN8n();
const scripted = new ScriptedModel();
scripted.plan = ({ subject, prompt }) =>
	NEEDED[subject] && prompt.includes(NEEDED[subject]) ? planFor(NEEDED[subject]) : NOT_COVERED;

/** It takes its prefix off, and n8n knows nothing of it. */
const proxy = http.createServer((request, response) => {
	const { url = '', method, headers } = request;
	if (!url.startsWith(PREFIX)) return void response.writeHead(404).end();
	const onward = http.request(
		n8n.url + url.slice(PREFIX.length),
		{ method, headers, agent: false },
		(answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.rawHeaders)),
	);
	request.pipe(onward.on('error', () => response.destroy()));
});

let servers: MailServers;
let model: ModelServer;
let mailbox: TestMailbox;
let workflow: RemoteWorkflow;
let browser: Browser;
let page: Page;
let desk: string;

beforeAll(async () => {
	servers = await MailServers.open(n8n);
	servers.postfix.filesSentCopy = true;
	model = await startModelServer(
		async ({ prompt }) => importAnswer(prompt) ?? (await scripted.answer(prompt)),
	);
	mailbox = await servers.testMailbox();
	const chatModel = chatModelNode();
	const json = replyChain(
		{
			trigger: { options: { sweepSeconds: 2 } },
			facts: { factSource: 'approved' },
			draft: { wording: 'quoted' },
			model: chatModel,
		},
		node('Send', 'sendReply', { mode: 'live' }),
		node('Readback', 'sentReadback', { onDifference: 'pause' }),
	);
	connect(
		json,
		chatModel,
		node('Desk', 'desk', { path: 'shop', options: { notify: OWNER } }),
		'ai_languageModel',
	);
	workflow = await servers.activate(json, {
		...mailbox.credential,
		...(await n8n.createCredential('openAiApi', model.credential)),
		...(await n8n.createCredential('safeReplyDeskApi', ANA, 'Our people')),
	});
	desk = `http://${HOST}:${await listen(proxy)}${PREFIX}/webhook/shop`;
	browser = await chromium.launch({
		executablePath: await program('chromium'),
		args: [
			'--disable-gpu',
			'--disable-background-networking',
			`--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`,
		],
	});
	page = await browser.newPage({
		viewport: { width: 360, height: 740 },
		isMobile: true,
		hasTouch: true,
	});
});

afterAll(async () => {
	await browser?.close();
	proxy.close().closeAllConnections();
	await Promise.all([servers?.close(), model?.close()]);
});

async function tap(name: string | RegExp) {
	const control = page.getByRole('button', { name }).or(page.getByRole('link', { name })).first();
	await Promise.all([page.waitForEvent('load'), control.tap()]);
}

/** On a page that fits the phone. */
async function sees(words: string | RegExp) {
	await page.getByText(words).first().waitFor();
	expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
}

const seesSoon = (words: string) =>
	until(async () => (await page.goto(desk)) && (await page.innerText('main')).includes(words), {
		...PATIENCE,
		what: words,
	});

const write = (n: number, subject: string, text?: string) =>
	mailbox.account.deliver(question(n, { to: mailbox.account.user, subject, text }));

async function replyTo(address: string) {
	const [{ raw }] = await until(
		() => servers.postfix.deliveredTo(address)[0] && servers.postfix.deliveredTo(address),
		{ ...PATIENCE, what: address },
	);
	return await simpleParser(raw);
}

async function suggestFrom(fill: () => Promise<void>) {
	await tap('Facts');
	await tap(/^Import$/);
	await fill();
	await tap('Suggest facts');
	await sees(/facts? to check/);
	return page.url();
}

test('the owner is told of a held mail before their first visit, logs in and answers it', async () => {
	await write(
		1,
		'Hours',
		'<script>alert(1)</script><img src=x onerror=alert(1)> When are you open?',
	);
	const notice = await replyTo(OWNER);
	expect(notice.text).toMatch(/^http:.*\/webhook\/shop(\?view=activity)?$/m);
	expect(notice.text).not.toMatch(/c1@|When are you/);

	await page.goto(desk);
	await page.getByLabel('Name').fill(ANA.user);
	await page.getByLabel('Password').fill(ANA.password);
	await tap('Log in');
	await tap('Customer 1');
	await sees('<script>alert(1)</script>');
	expect(await page.locator('script, img').count()).toBe(0);
	expect(
		await page.evaluate("getComputedStyle(document.querySelector('header nav')).position"),
	).toBe('fixed');
	await page.getByLabel('Your reply').fill('From nine, Zoë.\nAna');
	await tap('Send reply');

	await sees('Your reply has been sent');
	expect(await replyTo('c1@example.com')).toMatchObject({
		text: 'From nine, Zoë.\nAna\n',
		inReplyTo: '<q1@example.com>',
	});
	expect(await page.context().cookies()).toMatchObject([
		{ path: `${PREFIX}/webhook/shop`, httpOnly: true },
	]);
});

test('notes, a PDF and an Excel sheet answer mail once they are approved, and not before', async () => {
	const upload = (name: string) => () =>
		page.getByLabel('A file').setInputFiles(path.join(__dirname, '../authoring/fixtures', name));
	await suggestFrom(() =>
		page
			.getByLabel('paste your notes')
			.fill(`${OPEN}\n\nstaff: key is under the mat\n\nwe ship with DHL!!`),
	);
	await tap('Approve all 2');
	const sources = [
		await suggestFrom(upload('prices.pdf')),
		await suggestFrom(upload('prices.xlsx')),
	];
	await Promise.all([write(2, 'Week'), write(3, 'City'), write(4, 'Hours')]);

	expect((await replyTo('c4@example.com')).text).toContain(OPEN);
	await seesSoon('2 mails need you');
	expect(scripted.drafts).toHaveLength(3);
	expect(scripted.drafts.join()).not.toMatch(/Bike 3|City bike|27\.50/);

	for (const source of sources) {
		await page.goto(source);
		await tap('Approve all');
	}
	await tap('Have them answered');

	expect((await replyTo('c2@example.com')).text).toContain(FROM_PDF);
	expect((await replyTo('c3@example.com')).text).toContain(FROM_EXCEL);
	expect(scripted.drafts.join()).not.toContain('under the mat');
	expect(JSON.stringify(model.requests)).not.toContain('code of the shed');
});

test('a missing fact is added, and answers the two mails that waited for it', async () => {
	await Promise.all([write(5, 'Parking'), write(6, 'Parking')]);
	await seesSoon('2 mails need you');

	await tap('Facts');
	await tap('Missing');
	await tap('a fact on parking');
	await page.getByLabel('What customers may be told').fill(PARKING);
	await tap('Save and approve');
	await tap('Have them answered');

	for (const n of [5, 6]) expect((await replyTo(`c${n}@example.com`)).text).toContain(PARKING);
	await seesSoon('Nothing is waiting');
});

test("a relay's footer is allowed, and sending resumes", async () => {
	const footer = addFooter('Scanned by the relay.');
	Object.assign(servers.postfix, {
		filesSentCopy: false,
		filter: (raw: Buffer) => {
			void mailbox.account.deliver(footer(raw), { folder: 'Sent' });
			return footer(raw);
		},
	});
	await write(7, 'Hours');
	await seesSoon('Sending is paused');
	await write(8, 'Hours');
	await until(
		async () =>
			(await page.goto(`${desk}?view=activity`)) &&
			(await page.innerText('main')).includes('1 reply waits'),
		PATIENCE,
	);

	await sees('Scanned by the relay.');
	await tap('Allow this footer');

	expect((await replyTo('c8@example.com')).text).toContain(OPEN);
	await until(
		async () =>
			(await page.reload()) &&
			/Sending is on[^]*Customer 8[^]{0,60}Sent unchanged/.test(await page.innerText('main')),
		PATIENCE,
	);
	expect(await page.innerText('main')).toMatch(/[1-9]\d*\s+AI tokens/);
});

test('a model that fails stops an import, and neither n8n nor the page', async () => {
	const { script } = model;
	model.script = () => Promise.reject(new Error('Down'));
	await page.goto(`${desk}?view=import`);
	await page.getByLabel('paste your notes').fill('Dogs are welcome.');
	await tap('Suggest facts');
	await sees('The reading stopped early');

	model.script = script;
	await tap('Go on reading');

	await sees('1 fact to check');
});

test("no login, another mailbox's login and a forged form get nothing, and no visit was an execution", async () => {
	const other = await servers.testMailbox();
	await servers.activate(
		{ nodes: [node('Desk', 'desk', { path: 'other' })], connections: {} },
		{ ...other.credential, ...(await n8n.createCredential('safeReplyDeskApi', ANA)) },
	);
	const request = (path: string, cookie: string, fields?: Record<string, string>) =>
		fetch(`${n8n.url}/webhook/${path}`, {
			headers: { cookie },
			redirect: 'manual',
			...(fields && { method: 'POST', body: new URLSearchParams(fields) }),
		});
	const [foreign] = (await request('other', '', ANA)).headers.getSetCookie()[0].split(';');
	const [{ name, value }] = await page.context().cookies();
	expect(await (await request('other', foreign)).text()).toContain('Nothing is waiting');

	const answers = [
		await request('shop?view=activity', ''),
		await request('shop?view=activity', foreign),
		await request('shop?view=activity', foreign, { do: 'pause' }),
		await request('shop?view=activity', `${name}=${value}`, { do: 'pause', token: 'guessed' }),
	];

	expect(answers.map(({ status }) => status)).toEqual([200, 200, 403, 403]);
	for (const answer of answers) expect(await answer.text()).not.toMatch(/Customer \d|Sending is/);
	await page.goto(`${desk}?view=activity`);
	await sees('Sending is on');
	expect((await workflow.summaries()).filter(({ mode }) => mode !== 'trigger')).toEqual([]);
	expect(n8n.log()).not.toMatch(/c\d@example\.com|a long password/);
});

test("the editor offers the Desk's login beside the mailbox's credential", async () => {
	const editor = await Editor.open(n8n);
	try {
		await editor.page.goto(`/workflow/${workflow.id}`);
		await editor.openNode('Desk');

		expect(await editor.missingLabels(['Desk Login', 'Path', 'Notify'])).toEqual([]);
		await editor.part('node-credentials-select').last().click();
		await editor.page.getByRole('option', { name: 'Our people' }).waitFor({ timeout: 20_000 });
	} finally {
		await editor.close();
	}
});
