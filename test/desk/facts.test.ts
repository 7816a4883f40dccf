import '../quick-keys';
import { question, until } from '../../testkit';
import { NOT_COVERED, OPEN, PARTIAL, planFor } from '../../testkit/scripted-model';
import type { Browser } from './browser';
import { eachDesk } from './each-desk';
import type { DeskHarness, Setup } from './harness';
import { importAnswer } from './import-answer';

let desk: DeskHarness;
const { sent } = eachDesk((each) => (desk = each));

const PARKING = 'Parking is free behind the shop.';
const NOTES = `${OPEN}\n\nDelivery costs $5.\n\nReturns are free.\n\nstaff: the alarm code is 4471\n\nINTERNAL: margin 40%`;

async function onDesk(query: string, setup?: Setup) {
	await desk.publish({ facts: { factSource: 'approved' }, ...setup });
	return await (await desk.logIn()).open(query);
}

/** Reloads as the page asks, until it no longer does. */
async function watch(browser: Browser) {
	await until(
		async () => {
			const [, next] = /;url=(.*?)"/.exec(browser.html) ?? [];
			return !next || !(await browser.open(next.replaceAll('&amp;', '&')));
		},
		{ everyMs: 100 },
	);
	return browser;
}

async function add(browser: Browser, text: string) {
	return await (
		await browser.open('?view=fact')
	).press('Save and approve', { topic: 'Shop', text });
}

test('notes become facts only as they are approved, edited or refused', async () => {
	const browser = await onDesk('?view=import');
	await watch(await browser.press('Suggest facts', { text: NOTES, name: 'Notes' }));
	expect(browser.text).toMatch(
		/3 facts to check.*Delivery costs \$5\. In your notes Delivery costs/,
	);
	const { url } = browser;
	expect((await browser.follow('2 lines were left out')).text).toMatch(
		/4471 For staff only.*Marked INTERNAL/,
	);
	expect((await browser.open('?view=facts')).text).toMatch(
		/3 facts are waiting for your approval.*No facts yet/,
	);

	await (await browser.open(url)).press('Refuse: Returns');
	await (
		await browser.follow('Edit: Delivery')
	).press('Save and approve', { text: 'Delivery costs $6.' });
	expect((await browser.press('Approve ticked')).text).toContain('Nothing is ticked');
	const ticked = browser.all('input').filter(({ attribs }) => attribs.name === 'ticked');
	await browser.press('Approve ticked', { ticked: ticked.map(({ attribs }) => attribs.value) });

	expect((await browser.follow('See your facts')).text).toMatch(
		/2 facts that.*We are open.*costs \$6/,
	);
	expect(browser.text).not.toContain('Returns');
	expect((await browser.press('Search', { q: 'delivery' })).text).toContain('1 fact found');
	expect((await browser.follow('Delivery costs')).text).toContain('Approved by Ana');
	await browser.press('Retire it');
	expect((await browser.press('Download all')).html).toContain(OPEN);
	expect(browser.html).not.toContain('Delivery');
});

test('the response does not wait for the model, and an import that failed goes on', async () => {
	const browser = await onDesk('?view=import');
	const call = Promise.withResolvers<string>();
	desk.model = () => call.promise;

	await browser.press('Suggest facts', { file: new File([NOTES], 'notes.txt') });
	expect(browser.text).toContain('Reading your notes');
	await browser.open(browser.url);
	call.reject(Object.assign(new Error('Down'), { status: 503 }));
	expect((await watch(browser)).text).toContain('The reading stopped early');

	desk.model = async (prompt) => importAnswer(prompt)!;
	await watch(await browser.press('Go on reading'));
	expect((await browser.press('Approve all 3')).text).toContain('3 facts approved');
});

test('a bad upload or a bad fact names its cause, and keeps what was typed', async () => {
	const browser = await onDesk('?view=import');
	const upload = async (content: Buffer) =>
		(await browser.press('Suggest facts', { file: new File([content], 'a.bin') })).text;

	expect(await upload(Buffer.alloc(20_000_001))).toContain('larger than 20 MB');
	expect(await upload(Buffer.alloc(100))).toContain('cannot be imported');
	await (await browser.open('?view=fact')).press('Save', { text: PARKING, link: 'nowhere' });

	expect([browser.text, browser.typed]).toEqual([
		expect.stringContaining('no web address'),
		PARKING,
	]);
	expect(browser.html).toContain('value="nowhere"');
});

test('with no Chat Model, facts can be typed and an export read back', async () => {
	const browser = await onDesk('?view=import', { hasModel: false });
	await browser.press('Suggest facts', { text: NOTES });
	expect([browser.text, browser.typed]).toEqual([
		expect.stringContaining('connect a Chat Model'),
		NOTES,
	]);
	const { html: csv } = await (await add(browser, PARKING)).press('Download all');
	await (await (await browser.open('?view=facts')).follow(PARKING)).press('Retire it');

	await (
		await browser.open('?view=import')
	).press('Suggest facts', { file: new File([csv], 'facts.csv') });

	expect(browser.text).toMatch(/1 fact to check.*Parking is free/);
});

test('a missing fact is added, and answers the mails that waited for it', async () => {
	const browser = await add(await onDesk(''), OPEN);
	desk.chain.model.plan = ({ subject, prompt }) => {
		if (subject === 'Question 3') return { route: 'person', asks: [{ ask: 'gifts', facts: [] }] };
		if (subject === 'Question 4') return { ...NOT_COVERED, reason: 'complaint' };
		if (prompt.includes(PARKING)) return planFor(PARKING);
		return subject === 'Question 1' ? PARTIAL : NOT_COVERED;
	};
	await desk.receive(question(3), question(1), question(2), question(4));
	expect((await browser.open('?view=missing')).text).toMatch(/parking 2 mails.*gifts 1 mail/);

	await (await browser.follow('a fact on parking')).press('Save and approve', { text: PARKING });
	expect(browser.text).toContain('3 mails are waiting for a missing fact');
	await browser.press('Have them answered');
	await desk.receive();

	const answered = (await sent()).filter(({ text }) => text?.includes(PARKING));
	expect(answered.map(({ to }) => to[0]).sort()).toEqual(['c1@example.com', 'c2@example.com']);
	expect((await browser.open()).text).toContain('2 mails need you');
	expect((await browser.open('?view=missing')).text).not.toContain('parking');
});

test('a draft whose fact has been corrected since is marked', async () => {
	const browser = await add(await onDesk('', { send: { mode: 'draft' } }), PARKING);
	desk.chain.model.plan = planFor(PARKING);
	await desk.receive(question(1));
	expect((await (await browser.open()).follow('Question 1')).text).not.toContain('out of date');

	await (
		await (await browser.open('?view=facts')).follow(PARKING)
	).press('Save', { text: 'Parking costs $2.' });

	expect((await (await browser.open()).follow('Question 1')).text).toContain('may be out of date');
});

test('an answer is kept as a proposal, and is sent whatever the model does', async () => {
	const browser = await add(await onDesk(''), OPEN);
	await desk.receive(question(1), question(2));
	const answer = async (subject) =>
		(await (await browser.open()).follow(subject)).press('Send reply', {
			text: PARKING,
			learn: 'on',
		});

	desk.model = () => Promise.reject(new Error('Down'));
	expect((await answer('Question 1')).text).toMatch(/has been sent.*could not make a fact/);
	desk.model = async () =>
		JSON.stringify({ facts: [{ topic: 'Parking', text: PARKING, replies: [1] }] });
	expect((await answer('Question 2')).text).toMatch(
		/has been sent.*1 fact to check.*Parking is free/,
	);

	expect(await sent()).toHaveLength(2);
	expect((await browser.open('?view=facts')).text).not.toContain(PARKING);
});

test("a question shows its reply and its facts, with the workflow's settings, and sends nothing", async () => {
	const browser = await onDesk('?view=try', {
		gate: { options: { signature: 'Your Harbour team' } },
	});
	await add(browser, PARKING);
	await browser.open('?view=try');
	expect((await browser.press('Show the reply', { text: 'Can I park?' })).text).toContain(
		'It waits for you',
	);
	desk.chain.model.plan = planFor(PARKING, 'You park for free behind the shop.');

	await browser.press('Show the reply');

	expect(browser.text).toMatch(
		/Answered automatically Hello, You park for free.*Your Harbour team Based on 1 fact Parking is free/,
	);
	expect(await sent()).toEqual([]);
});

test('the page says so when replies come from a confirmed source', async () => {
	expect((await onDesk('?view=facts', { facts: {} })).text).toContain(
		'not from the facts that you approve here',
	);
});
