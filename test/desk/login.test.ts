import '../quick-keys';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { DAY, MINUTE } from '../../src/duration';
import { question } from '../../testkit';
import { Browser } from './browser';
import { eachDesk } from './each-desk';
import { ANA, BEN, type DeskHarness } from './harness';

let desk: DeskHarness;
const { skip, sent } = eachDesk((each) => (desk = each));

const MAIL = /Question 1|Customer 1|c1@|help@/;
const VIEWS = ['aside', 'facts', 'fact', 'import', 'missing', 'try', 'activity', 'decisions'];

async function onWaitingMail() {
	await desk.publish();
	await desk.receive(
		question(1, { attachments: [{ name: 'a.png', type: 'image/png', content: 'Customer 1' }] }),
	);
	const browser = await (await desk.logIn()).follow('Question 1');
	return { browser, id: new URL(browser.url).searchParams.get('mail') };
}

test('without a login, every address gives the form and no button works', async () => {
	const { id } = await onWaitingMail();
	const stranger = new Browser(desk.url);

	for (const query of ['', `mail=${id}`, `mail=${id}&file=1`, ...VIEWS.map((it) => `view=${it}`)]) {
		await stranger.open(`?${query}`);
		expect(stranger.all('input').map(({ attribs }) => attribs.name)).toEqual(['user', 'password']);
		expect(stranger.html).not.toMatch(MAIL);
	}
	const rows = (await desk.chain.audit()).filter(({ node }) => node === 'Desk').length;
	for (const action of [`send:${id}`, `dismiss:${id}`, 'pause', 'save:', 'export'])
		expect((await stranger.post({ do: action, text: 'Hello' })).response.status).toBe(403);

	expect((await desk.chain.audit()).filter(({ node }) => node === 'Desk')).toHaveLength(rows);
	expect(await sent()).toEqual([]);
});

test('a link to a mail leads there after the login', async () => {
	const { id } = await onWaitingMail();

	const browser = await (
		await new Browser(desk.url).open(`?mail=${id}`)
	).press('Log in', { ...BEN, user: ' ben' });

	expect(browser.text).toMatch(/Question 1.*Logged in as Ben/);
});

test.each([{ user: '' }, { password: '' }, { password: ' ' }])(
	'with %j nobody gets in',
	async (fields) => {
		Object.assign(desk.login, fields, { people: {} });
		await desk.publish();

		const browser = await new Browser(desk.url).post({ ...ANA, ...fields });

		expect(browser.text).toContain('This Desk is closed');
		expect(browser.cookie).toBe('');
	},
);

test('the cookie is HttpOnly, and bound to the path that the browser sees', async () => {
	await desk.publish();
	const cookieFor = async (headers) => {
		const init = {
			method: 'POST',
			body: new URLSearchParams(ANA),
			headers,
			redirect: 'manual' as const,
		};
		return (await fetch(desk.url, init)).headers.get('set-cookie');
	};

	expect(await cookieFor({})).toMatch(
		/^safe-reply-desk=\w{32}; Path=\/webhook\/desk; Max-Age=\d+; HttpOnly; SameSite=Lax$/,
	);
	expect(await cookieFor({ referer: 'https://shop.example/n8n/webhook/desk?view=try' })).toMatch(
		/Path=\/n8n\/webhook\/desk; .*; Secure$/,
	);
	expect(await cookieFor({ referer: 'https://shop.example/' })).toContain('Path=/webhook/desk;');
});

test('five wrong tries block a name for a quarter of an hour, also when they come at once', async () => {
	await desk.publish();
	const loggedIn = await desk.logIn();
	const status = async (person) => (await new Browser(desk.url).post(person)).response.status;

	const tries = await Promise.all(
		Array.from({ length: 8 }, () => status({ ...ANA, password: BEN.password })),
	);

	expect(tries.sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
	expect([await status(ANA), await status(BEN)]).toEqual([429, 200]);
	expect((await loggedIn.open()).text).toContain('Logged in as Ana');
	skip(15 * MINUTE);
	expect(await status(ANA)).toBe(200);
});

test('a client that tries many names is blocked too', async () => {
	await desk.publish();
	for (let n = 0; n < 20; n++)
		await new Browser(desk.url).post({ user: `user${n}`, password: 'guess' });

	expect((await new Browser(desk.url).post(ANA)).text).toContain('too many wrong tries');
});

test.each([
	['logging out', (browser: Browser) => browser.press('Log out')],
	['a change of the credential', () => (desk.login.people = {})],
	['a month', () => skip(30 * DAY)],
])('%s ends a login, also for a copy of its cookie', async (_, end) => {
	await desk.publish();
	const browser = await desk.logIn();
	const copy = Object.assign(new Browser(desk.url), { cookie: browser.cookie });
	expect((await copy.open()).text).toContain('Logged in as Ana');

	await end(browser);

	expect((await copy.open()).text).toContain('Log in to see');
});

test("a form with no token, another login's, or from another site changes and shows nothing", async () => {
	const { browser, id } = await onWaitingMail();
	const [own, other] = [browser.token, (await desk.logIn(BEN)).token];
	const forgeries = [[{}], [{ token: other }], [{ token: own }, { 'sec-fetch-site': 'same-site' }]];

	for (const [fields, headers] of forgeries) {
		await browser.post({ do: `send:${id}`, text: 'Pay here', ...fields }, headers as never);
		expect(browser.response.status).toBe(403);
		expect(browser.html).not.toMatch(MAIL);
	}
	expect(await sent()).toEqual([]);
	expect((await new Browser(desk.url).post(ANA, { 'sec-fetch-site': 'cross-site' })).cookie).toBe(
		'',
	);
});

test("another mailbox's Desk takes neither this one's login nor its mail", async () => {
	const { browser, id } = await onWaitingMail();
	Object.assign(desk.credential, { user: 'other@example.org', fromAddress: 'other@example.org' });
	desk.chain.imap.account('other@example.org');

	expect((await browser.open()).text).toContain('Log in to see');

	const other = await desk.logIn();
	const { token } = other;
	expect(other.text).toContain('Nothing is waiting');
	for (const query of [`?mail=${id}`, `?mail=${id}&file=1`]) {
		expect((await other.open(query)).response.status).toBe(404);
		expect(other.html).not.toMatch(MAIL);
	}
	for (const action of [
		'send',
		'dismiss',
		'retry',
		'bringBack',
		'listForm',
		'allowFooter',
		'acceptChange',
		'wasSent',
	])
		expect((await other.post({ token, do: `${action}:${id}`, text: 'Hello' })).text).toContain(
			'no such mail',
		);
	expect(await sent()).toEqual([]);
});

test("a credential that has the mailbox's name and not its password sees nothing", async () => {
	await onWaitingMail();
	desk.credential.password = 'guessed';

	const browser = await desk.logIn();

	expect(browser.response.status).toBe(503);
	expect(browser.html).not.toMatch(/Question 1|parking/);
});

test.each([
	[['read', 'send'], 'Dismiss', 'may not review'],
	[['read', 'send'], 'Send reply', 'may not review'],
	[['read', 'review'], 'Send reply', 'may not send'],
])('with the grants %j, %s is refused', async (grants, button, cause) => {
	desk.credential.grants = grants;
	const { browser } = await onWaitingMail();

	await browser.press(button, { text: 'Hello' });

	expect([browser.response.status, browser.typed]).toEqual([422, 'Hello']);
	expect(browser.text).toContain(cause);
	expect((await browser.open()).text).toContain('1 mail needs you');
	expect(await sent()).toEqual([]);
});

test('mail in a folder that the credential may not read is not opened', async () => {
	const { browser } = await onWaitingMail();
	desk.credential.allowedFolders = 'Archive';

	expect((await browser.open(browser.url)).text).toContain('may use only these folders');
	expect((await browser.open()).html).not.toMatch(/Customer 1|c1@|parking/);
});

test('every response forbids scripts, framing and caching, and a file is only a download', async () => {
	const { browser } = await onWaitingMail();
	const responses = [browser.response, (await new Browser(desk.url).open()).response];

	responses.push((await browser.follow('a.png')).response);

	for (const { headers } of responses) {
		expect(headers.get('content-security-policy')).toMatch(
			/^default-src 'none'; style-src 'sha256-[^']+'; form-action 'self'.*frame-ancestors 'none'/,
		);
		expect(headers.get('cache-control')).toBe('no-store');
	}
	expect(browser.html).toBe('Customer 1');
	expect(Object.fromEntries(browser.response.headers)).toMatchObject({
		'content-type': 'application/octet-stream',
		'content-disposition': `attachment; filename="a.png"; filename*=UTF-8''a.png`,
		'x-content-type-options': 'nosniff',
	});
});

test('a JSON body cannot name a file of the machine as its upload', async () => {
	await desk.publish();
	const browser = await (await desk.logIn()).open('?view=import');
	const filepath = path.join(desk.chain.storeFolder, 'own.txt');
	fs.writeFileSync(filepath, 'We are open.');
	const data = { token: browser.token, do: 'import' };
	const body = JSON.stringify({
		...data,
		data,
		files: { file: { filepath, originalFilename: 'a.txt' } },
	});

	await browser.open(browser.url, {
		method: 'POST',
		body,
		headers: { 'content-type': 'application/json' },
	});

	expect(browser.text).toContain('Choose a file or paste some text');
});

test('no query makes the page fail, or puts markup into it', async () => {
	const { browser } = await onWaitingMail();
	const value = fc.oneof(
		fc.constantFrom(
			...VIEWS,
			'proposals',
			'__proto__',
			'constructor',
			'-1',
			'1e99',
			'9'.repeat(15),
			'"><script>',
		),
		fc.string(),
	);
	const name = fc.constantFrom(
		'view',
		'mail',
		'file',
		'from',
		'find',
		'done',
		'n',
		'q',
		'id',
		'source',
		'asked',
		'for',
		'before',
	);

	await fc.assert(
		fc.asyncProperty(
			fc.constantFrom(...VIEWS, ''),
			fc.dictionary(name, value, { maxKeys: 2 }),
			async (view, query) => {
				await browser.open(`?${new URLSearchParams({ view, ...query })}`);
				expect(browser.response.status).not.toBe(500);
				expect(browser.all('script')).toEqual([]);
			},
		),
		{ seed: 26, numRuns: 60 },
	);
});
