import { ImapFlow } from 'imapflow';
import { simpleParser } from 'mailparser';
import { createTransport } from 'nodemailer';
import { example } from '../../scripts/examples';
import { withScriptedModel } from '../../scripts/playground';
import { buildMessage, outputOf, until } from '../../testkit/real';
import { type TestMailbox, MailServers } from '../../testkit/real/mail/mail-servers';
import { type ModelServer, startModelServer } from '../../testkit/real/model-server';
import { Editor } from '../../testkit/real/n8n/editor';
import { type N8n, startN8n } from '../../testkit/real/n8n/server';
import { PATIENCE, runNode } from './owner';

const EDIT = 'Dear Zoë,\n\nWe are sorry. Bring it in on Tuesday & we will mend it <free>.\n\nSam';
const WRITTEN = 'It broke <b>again</b> &lt;i&gt; {{ 6 * 7 }}. When are you open?';
const EXAMPLES = `${__dirname}/fixtures/0.2.0`;
let n8n: N8n;
let mailServers: MailServers;
let model: ModelServer;
let browser: Editor;

beforeAll(async () => {
	n8n = await startN8n();
	mailServers = await MailServers.open(n8n);
	const asks = [
		{ ask: 'opening hours', facts: ['The shop is open Tuesday to Saturday, 9am to 6pm.'] },
	];
	model = await startModelServer(() =>
		JSON.stringify({ route: 'person', reason: 'complaint', asks }),
	);
	browser = await Editor.open(n8n);
	await browser.page.setViewportSize({ width: 375, height: 740 });
}, 180_000);
afterEach(() => mailServers.reset());
afterAll(async () => {
	await Promise.all([mailServers?.close(), model?.close(), browser?.close()]);
	await n8n?.close();
});

const sentTo = (address: RegExp) =>
	mailServers.postfix.messages.filter(({ to }) => address.test(to[0]));

/** Publishes an example of 0.2.0, which was built on n8n's waiting forms, for three held mails, and gives the link that the owner gets for each. */
async function publish(name: string, asker: string, testMailbox: TestMailbox) {
	const { host, port } = mailServers.postfix;
	const { user, password } = testMailbox.account;
	const credentials = {
		...testMailbox.credential,
		...(await n8n.createCredential('smtp', {
			host,
			port,
			secure: false,
			disableStartTls: true,
			user,
			password,
		})),
		...(await n8n.createCredential('openAiApi', model.credential)),
	};
	const toOwner = { parameters: { fromEmail: user, toEmail: `${name}@example.net` } };
	const json = example(
		name,
		{
			'Inbox Trigger': { parameters: { startFrom: 'everything', batchSize: 5 } },
			'Send Reply': { parameters: { mode: 'live' } },
			[asker]: toOwner,
			'Return the Text': toOwner,
			'Fact Sheet': { parameters: { confirmed: true } },
		},
		EXAMPLES,
	);
	await testMailbox.account.deliverMany(
		[1, 2, 3].map((n) =>
			testMailbox.question(n, {
				from: `${name}-${n}@example.com`,
				text: `${WRITTEN}\nhttps://example.com/${'photo'.repeat(20)}`,
			}),
		),
	);
	const workflow = await mailServers.activate(
		{ ...withScriptedModel(json), settings: {} },
		credentials,
	);
	await workflow.waitForExecutions(3, PATIENCE.timeoutMs);
	const owner = new RegExp(`^${name}@`);
	await until(() => sentTo(owner).length === 3, PATIENCE);
	const mails = await Promise.all(sentTo(owner).map(({ raw }) => simpleParser(raw)));
	const links = [1, 2, 3].map((n) => {
		const html = mails.find(({ subject }) => subject === `Review: Question ${n}`).html as string;
		expect(html).not.toContain('<b>again');
		const link = new URL(/href="(http[^"]+)"/.exec(html)[1].replaceAll('&amp;', '&'));
		return link.pathname + link.search;
	});
	return { workflow, links, owner };
}

async function fillIn(link: string, decision: string, text?: string): Promise<void> {
	const { page } = browser;
	await page.goto(link);
	expect(await page.locator('form').innerText()).toContain(WRITTEN);
	expect(await page.locator('textarea').inputValue()).toContain('open Tuesday to Saturday');
	expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(375);
	if (text !== undefined) await page.locator('textarea').fill(text);
	await page.getByLabel(decision, { exact: true }).check();
	await page.getByLabel('Your name').fill('Sam Reed');
	const posted = page.waitForResponse((response) => response.request().method() === 'POST');
	await page.getByRole('button', { name: 'Submit' }).click();
	expect((await posted).ok()).toBe(true);
}

/** As a mail program that sets no flag. */
async function answerByHand(
	{ account: { user, password: pass } }: TestMailbox,
	to: string,
	inReplyTo: string,
): Promise<void> {
	const raw = buildMessage({
		from: user,
		to,
		subject: 'Re: Question 3',
		text: 'By hand.',
		headers: { 'In-Reply-To': inReplyTo },
	});
	const { postfix, dovecot } = mailServers;
	const smtp = createTransport({
		host: postfix.host,
		port: postfix.port,
		ignoreTLS: true,
		auth: { user, pass },
	});
	await smtp.sendMail({ envelope: { from: user, to }, raw });
	const imap = new ImapFlow({
		host: dovecot.host,
		port: dovecot.port,
		secure: false,
		doSTARTTLS: false,
		auth: { user, pass },
		logger: false,
	});
	await imap.connect();
	await imap.append('Sent', raw).finally(() => imap.logout());
}

const ask = ({ credential }: TestMailbox, type: string, parameters: object) =>
	runNode(n8n, credential, type, parameters);

const ended = (count: number) => (executions) =>
	executions.filter(({ status }) => status !== 'waiting').length >= count;

test('of three held mails, one is edited in the form, one dismissed and one answered by hand, across a restart', async () => {
	const testMailbox = await mailServers.testMailbox();
	const { workflow, links } = await publish('review-in-a-form', 'Send Me the Link', testMailbox);
	const waiting = () => ask(testMailbox, 'replyLedger', { operation: 'list', state: 'forPerson' });
	expect(await waiting()).toMatchObject(Array(3).fill({ reason: 'complaint' }));

	await answerByHand(testMailbox, 'review-in-a-form-3@example.com', '<q3@example.com>');
	await n8n.stop();
	await n8n.start();
	mailServers.postfix.filesSentCopy = true;
	await fillIn(links[0], 'Send', EDIT);
	await fillIn(links[1], 'Dismiss');
	const executions = await workflow.waitForExecutions(ended(2));

	const ours = sentTo(/^review-in-a-form-/).filter(({ raw }) => raw.includes('X-Safe-Reply-I'));
	expect(ours).toMatchObject([{ to: ['review-in-a-form-1@example.com'] }]);
	expect(await simpleParser(ours[0].raw)).toMatchObject({
		text: `${EDIT}\n`,
		inReplyTo: '<q1@example.com>',
	});
	expect(outputOf(executions, 'Sent Readback')).toMatchObject([{ readback: { verdict: 'match' } }]);
	expect(await waiting()).toEqual([]);
	const rows = await ask(testMailbox, 'auditTrail', { operation: 'export', limit: 500 });
	expect(
		rows
			.filter(({ event }) => event === 'review')
			.map(({ outcome }) => outcome)
			.sort(),
	).toEqual(['approved', 'dismissed']);
	expect(JSON.stringify(rows) + n8n.log()).not.toMatch(/mend it|Sam Reed|It broke/);
}, 240_000);

test('by email, a reply is sent; an empty text or a missing grant comes back with its cause', async () => {
	const testMailbox = await mailServers.testMailbox();
	const { workflow, links, owner } = await publish('review-by-email', 'Ask by Email', testMailbox);
	const returned = async (count: number) => {
		await until(() => sentTo(owner).length === 3 + count, PATIENCE);
		return (await simpleParser(sentTo(owner).at(-1).raw)).text;
	};

	await fillIn(links[1], 'Send', EDIT);
	await workflow.waitForExecutions(ended(1));
	await fillIn(links[0], 'Send', '');
	expect(await returned(1)).toContain('The Text of the reply is empty');
	const { id, name } = testMailbox.credential.safeReplyMailboxApi;
	const { data } = await n8n.rest('GET', `/credentials/${id}?includeData=true`);
	await n8n.rest('PATCH', `/credentials/${id}`, {
		name,
		type: 'safeReplyMailboxApi',
		data: { ...data, grants: ['read', 'send'] },
	});
	await fillIn(links[2], 'Send', EDIT);

	expect(await returned(2)).toMatch(/may not review[^]*Question 3[^]*we will mend it/);
	expect(sentTo(/^review-by-email-/)).toMatchObject([{ to: ['review-by-email-2@example.com'] }]);
	expect(
		await ask(testMailbox, 'replyLedger', { operation: 'list', state: 'forPerson' }),
	).toHaveLength(2);
}, 240_000);
