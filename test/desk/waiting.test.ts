import '../quick-keys';
import fs from 'node:fs';
import path from 'node:path';
import { DAY, HOUR, MINUTE } from '../../src/duration';
import { pseudonymOf } from '../../src/flows/person';
import { sharedStore } from '../../src/store/shared';
import { addFooter, newsletter, question, questions, until } from '../../testkit';
import { ANSWER, NOT_COVERED, OPEN, PARTIAL, THANKS } from '../../testkit/scripted-model';
import { eachDesk } from './each-desk';
import { ANA, BEN, type DeskHarness, type Setup } from './harness';

let desk: DeskHarness;
const { skip, sent } = eachDesk((each) => (desk = each));

const TEXT = '\nHello,\n\nyes, <there> is "parking" & more.';

async function openFirst(mail = question(1), setup?: Setup) {
	await desk.publish(setup);
	await desk.receive(mail);
	return await (await desk.logIn()).follow('Question 1');
}

async function trail(event: string) {
	return (await desk.chain.audit()).filter((row) => row.event === event);
}

test('a reply goes once, in its thread, is read back, and names who sent it', async () => {
	const browser = await openFirst();
	expect(browser.text).toMatch(
		/When are you open\?.*No fact covers this\. Still open: parking.*To c1@example.com From help@example.org/,
	);
	const { html, url } = browser;

	await browser.press('Send reply', { text: 'Yes,\r\nthere is.' });
	expect(browser.text).toMatch(/Your reply has been sent.*Nothing is waiting/);
	await Object.assign(browser, { html, url }).press('Send reply', { text: 'Yes,\r\nthere is.' });

	expect(await sent()).toMatchObject([
		{
			to: ['c1@example.com'],
			subject: 'Re: Question 1',
			inReplyTo: '<q1@example.com>',
			text: 'Yes,\nthere is.\n',
		},
	]);
	await until(async () =>
		/Sent unchanged.*Ana approved a reply/.test((await browser.open(url)).text),
	);
	const reviewer = pseudonymOf(await sharedStore(), 'Ana');
	expect((await trail('review'))[0]).toMatchObject({ outcome: 'approved', details: { reviewer } });
	const files = fs
		.readdirSync(desk.chain.storeFolder)
		.map((it) => fs.readFileSync(path.join(desk.chain.storeFolder, it), 'latin1'));
	expect(files.join()).not.toMatch(/c1@example|there is|Customer 1|a long password/);
});

test('the list has the oldest first, in pages, and is searched with no address in a link', async () => {
	await desk.publish();
	await desk.receive(...questions(1, 25), {
		from: 'Olga <olga@example.net>',
		date: new Date(Date.now() - HOUR),
	});
	const browser = await desk.logIn();

	expect(browser.text).toMatch(/26 mails need you.* Search O Olga 1 h ago/);
	expect((await browser.follow('Next')).text.match(/Question \d+/g)).toHaveLength(1);
	for (const words of ['OLGA@example.net', 'olg']) {
		await browser.press('Search', { words });
		expect(browser.text).toMatch(/1 mail found.*Olga/);
		expect(browser.url).not.toMatch(/olga/i);
	}
});

describe('what was typed is kept', () => {
	test("after a second person's late reply, and their late dismissal cancels nothing", async () => {
		const ana = await openFirst();
		const [ben, dismisser] = [await desk.logIn(BEN), await desk.logIn(BEN)];
		for (const each of [ben, dismisser]) await each.open(ana.url);
		await (await (await desk.logIn()).open('?view=activity')).press('Pause');
		await ana.press('Send reply', { text: TEXT });
		expect(ana.text).toContain('It goes out when you resume');

		await ben.press('Send reply', { text: TEXT });
		await dismisser.press('Dismiss');

		expect(ben.text).toMatch(
			/Your reply was not sent\. Someone has answered.*Ana approved a reply/,
		);
		expect(ben.typed).toBe(TEXT);
		expect(dismisser.text).toContain('dealt with meanwhile');
		await (await ana.follow('See why')).press('Resume');
		await desk.receive();
		expect(await sent()).toHaveLength(1);
	});

	test('after a lost login and a wrong password, and is not sent by the login', async () => {
		const browser = await openFirst();
		browser.cookie = '';

		expect((await browser.press('Send reply', { text: TEXT })).typed).toBe(TEXT);
		expect((await browser.press('Log in', { ...ANA, password: 'wrong' })).typed).toBe(TEXT);
		expect((await browser.press('Log in', ANA)).typed).toBe(TEXT);

		expect(await sent()).toEqual([]);
		await browser.press('Send reply');
		expect(await sent()).toMatchObject([{ text: `${TEXT}\n` }]);
	});

	test('after the server has refused it, for whoever opens the mail next', async () => {
		const browser = await openFirst();
		desk.chain.smtp.fault('END', { refuse: 554, times: 1 });

		await browser.press('Send reply', { text: TEXT });

		expect([browser.response.status, browser.typed]).toEqual([422, TEXT]);
		const ben = await (await desk.logIn(BEN)).follow('Question 1');
		expect([ben.text, ben.typed]).toEqual([
			expect.stringContaining('the mail server refused it'),
			TEXT,
		]);
		expect((await ben.press('Send reply')).text).toContain('has been sent');
	});

	test('after a failure of the Desk itself', async () => {
		const browser = await openFirst();
		await (await sharedStore()).sql.run('DROP TABLE desk_logins');

		await browser.press('Send reply', { text: TEXT });

		expect([browser.response.status, browser.typed]).toEqual([500, TEXT]);
	});
});

test('an empty reply, or one to an address that was not offered, is refused', async () => {
	const browser = await openFirst();

	expect((await browser.press('Send reply', { text: ' \r\n' })).text).toContain(
		'Your reply is empty',
	);
	expect(
		(await browser.press('Send reply', { text: 'Hello', to: 'else@example.net' })).text,
	).toContain('nothing was sent');
	expect(await sent()).toEqual([]);
});

test('a mail full of markup stays text, in every view', async () => {
	const markup = `</textarea></bdi>'"><script>alert(1)</script><img src=x><a href="//example.net">x</a>`;
	desk.chain.model.plan = { route: 'person', asks: [{ ask: markup, facts: [] }] };
	await desk.publish();
	await desk.receive({
		from: `"<script>x</script><img src=x>" <c1@example.com>`,
		subject: 'Question 1 <script>alert(1)</script><img src=x>',
		text: markup,
		attachments: [{ name: '<img src=x>é.png', type: 'image/png', content: markup }],
	});
	const browser = await desk.logIn();
	const isText = () => {
		expect(browser.text).toContain('<script>');
		expect([...browser.all('script'), ...browser.all('img')]).toEqual([]);
		expect(browser.all('a').filter(({ attribs }) => !/^[?#]/.test(attribs.href))).toEqual([]);
	};

	isText();
	await browser.open('?view=missing').then(isText);
	await (await browser.open()).follow('Question 1').then(isText);
	expect(browser.text).toContain(markup);
	await browser.press('Send reply', { text: markup });
	await browser.open('?view=activity').then(isText);
	await browser.follow('Question 1').then(isText);
});

test('after a partial answer, the page shows what went and what is open', async () => {
	desk.chain.model.plan = PARTIAL;

	const browser = await openFirst();

	expect(browser.text).toMatch(
		/Sent to them.*Automatic, in part.*We are open.*Based on 1 fact.*Still open: parking/,
	);
	expect(browser.typed).toBe('');
});

test('an acknowledgement is mentioned, and is no answer', async () => {
	const browser = await openFirst(question(1), {
		gate: { options: { acknowledgement: 'Thank you.' } },
	});

	expect(await sent()).toHaveLength(1);
	expect(browser.text).toMatch(/your automatic note.*Your reply/);
});

test('a partial answer that still waits is offered as not sent', async () => {
	desk.chain.model.plan = PARTIAL;
	desk.chain.smtp.fault('END', { refuse: 451, times: 1 });
	const browser = await openFirst();

	expect(browser.text).toContain('has not been sent');
	expect(browser.text).not.toContain('Sent to them');
	expect(browser.typed).toContain(OPEN);

	await browser.press('Send reply', { text: `${OPEN} There is parking.` });
	skip(HOUR);
	await desk.receive();
	expect(await sent()).toMatchObject([{ text: `${OPEN} There is parking.\n` }]);
});

test('an approved draft is sent as it is and leaves Drafts, and an old one is marked', async () => {
	desk.chain.model.plan = ANSWER;
	const browser = await openFirst(question(1), { send: { mode: 'draft' } });
	expect(browser.text).toContain('Ready to send');
	expect(browser.text).not.toContain('out of date');
	const { typed } = browser;

	skip(DAY);
	expect((await browser.open(browser.url)).text).toContain('may be out of date');
	await browser.press('Send reply');

	expect(await sent()).toMatchObject([{ text: `${typed}\n` }]);
	expect(typed).toContain(OPEN);
	expect(await desk.chain.inbox.messages('Drafts')).toEqual([]);
});

test('what was set aside or dismissed can be brought back and answered', async () => {
	desk.chain.model.plan = ({ subject }) => (subject === 'Thanks' ? THANKS : NOT_COVERED);
	await desk.publish();
	await desk.receive(question(1), { subject: 'Thanks', text: 'Thank you.' }, newsletter());
	const browser = await desk.logIn(BEN);
	await (await browser.follow('Question 1')).press('Dismiss');
	expect(browser.text).toContain('Nothing is waiting');

	for (const subject of ['Question 1', 'Thanks', 'This week only']) {
		await (await (await browser.open('?view=aside')).follow(subject)).press('Bring it back');
		await (await (await browser.open()).follow(subject)).press('Send reply', { text: 'Hello' });
	}

	expect(await sent()).toHaveLength(3);
	expect((await browser.open('?view=aside')).text).toContain('Nothing is set aside');
	expect((await browser.open('?view=decisions')).text).toMatch(
		/Ben brought a mail back.*Ben dismissed a mail/,
	);
});

test("an unlisted form's visitor can be answered, and listing the form answers the others", async () => {
	desk.chain.model.plan = ANSWER;
	const fromForm = (n) =>
		question(n, { from: 'forms@site.example.net', headers: { 'Reply-To': `v${n}@example.com` } });
	const browser = await openFirst(fromForm(1));
	await desk.receive(fromForm(2), fromForm(3));
	expect(browser.text).toContain('by way of forms@site.example.net');

	await browser.press('Send reply', { text: 'Hello' });
	await (await browser.follow('Question 2')).press('this is my form');
	await desk.receive();

	expect((await sent()).map(({ to }) => to[0]).sort()).toEqual(
		[1, 2, 3].map((n) => `v${n}@example.com`),
	);
	expect((await browser.open()).text).toContain('Nothing is waiting');
});

test('a mail that has been moved is found, and one that is gone can still be answered', async () => {
	const browser = await openFirst();
	const { inbox } = desk.chain;
	await inbox.createFolder('Archive');
	await inbox.expunge(1);

	expect((await browser.open(browser.url)).text).toMatch(/cannot be shown.*To c1@example.com/);
	await inbox.deliver(question(1), { folder: 'Archive' });
	expect((await browser.open(browser.url)).text).toContain('When are you open?');
});

test('in an outage of the mailbox the page stays open, and a reply waits for its end', async () => {
	const browser = await openFirst();
	await desk.chain.imap.stop();
	skip(6 * MINUTE);

	expect((await browser.open(browser.url)).text).toMatch(/cannot be shown.*To c1@example.com/);
	expect((await browser.press('Send reply', { text: 'Hello' })).text).toContain(
		'is tried again by itself',
	);

	await desk.chain.imap.start();
	skip(HOUR);
	await desk.receive();
	expect(await sent()).toMatchObject([{ text: 'Hello\n', inReplyTo: '<q1@example.com>' }]);
});

test('mail that was answered by hand leaves the list, also while no trigger runs', async () => {
	const browser = await openFirst();
	await desk.activation?.deactivate();

	await desk.chain.inbox.addFlags(1, ['\\Answered']);

	expect((await browser.open()).text).toContain('Nothing is waiting');
});

describe('an alarm has its remedy', () => {
	test('a footer is allowed, and sending resumes', async () => {
		const { chain } = desk;
		chain.model.plan = ANSWER;
		chain.smtp.onMessage = ({ raw }) =>
			chain.inbox.deliver(addFooter('Scanned.\nAll clean.')(raw), { folder: 'Sent' });
		await desk.publish();
		await desk.receive(question(1));
		await desk.receive(question(2));
		const browser = await (await desk.logIn()).follow('See why');
		expect(browser.text).toMatch(/Sending is paused.*1 reply waits.*Scanned\. All clean\./);

		await browser.press('Allow this footer');
		await desk.receive();

		expect(await sent()).toHaveLength(2);
		expect((await browser.open(browser.url)).text).toMatch(
			/Sending is on.*Question 2 Automatic Sent unchanged/,
		);
	});

	test.each([
		['It went out', 1],
		['It did not', 2],
	])('an uncertain reply is settled with "%s"', async (answer, submissions) => {
		const browser = await openFirst();
		desk.chain.smtp.onMessage = undefined;
		desk.chain.smtp.fault('END', { drop: true, times: 1 });
		await browser.press('Send reply', { text: 'Hello' });
		expect(browser.text).toContain('May not have gone out');
		desk.chain.smtp.onMessage = ({ raw }) => desk.chain.inbox.deliver(raw, { folder: 'Sent' });

		await (await browser.open('?view=activity')).press(answer);
		await desk.receive();

		expect(await sent()).toHaveLength(submissions);
		expect((await browser.open()).text).toContain('Nothing is waiting');
	});

	test('mail that an outage of the model left to a person is tried again', async () => {
		desk.chain.model.plan = () => Promise.reject(Object.assign(new Error('Down'), { status: 503 }));
		await desk.publish();
		await desk.receive(question(1));
		skip(31 * MINUTE);
		await desk.receive();
		const browser = await (await desk.logIn()).open('?view=activity');
		expect(browser.text).toContain('The AI model cannot be reached');
		desk.chain.model.plan = ANSWER;

		await browser.press('Try again');
		await desk.receive();

		expect(await sent()).toMatchObject([{ text: expect.stringContaining(OPEN) }]);
	});
});

test('mail that failed has no decision, and can be answered all the same', async () => {
	await desk.publish({ facts: { factsText: ' ' } });
	await desk.receive(question(1));
	const store = await sharedStore();
	await store.sql.run('UPDATE messages SET attempt = 10, due_at = 0');
	await desk.receive();
	const browser = await (await desk.logIn()).follow('Could not be handled automatically');

	await browser.press('Send reply', { text: 'Hello' });

	expect(await sent()).toMatchObject([{ to: ['c1@example.com'], inReplyTo: '<q1@example.com>' }]);
	expect((await browser.open('?view=activity')).text).not.toContain('could not be handled');
});
