import '../quick-keys';
import { DAY, MINUTE } from '../../src/duration';
import { newsletter, question } from '../../testkit';
import { chain, node } from '../../testkit/engine';
import { ANSWER, DELIVERY, NOT_COVERED, OPEN, PARTIAL } from '../../testkit/scripted-model';
import { eachDesk } from '../desk/each-desk';
import type { DeskHarness } from '../desk/harness';

let desk: DeskHarness;
const { skip } = eachDesk((each) => (desk = each));

async function digestOf(hours: number) {
	const ledger = node('Ledger', 'replyLedger', { operation: 'digest', hours });
	return (await desk.chain.load(chain(ledger)).run()).json('Ledger')[0];
}

const totals = ({ days }) =>
	['answered', 'partial', 'waiting'].map((name) => days.reduce((sum, day) => sum + day[name], 0));

test('the digest counts by day, times the replies, names the most used facts and has no mail', async () => {
	const both = { route: 'answer', asks: [{ facts: [OPEN] }, { facts: [DELIVERY] }] };
	const plans = [ANSWER, both, PARTIAL, NOT_COVERED];
	desk.chain.model.plan = ({ subject }) => plans[Number(subject.at(-1))];
	for (const [n, age] of [DAY, 10 * MINUTE, 0, 0].entries())
		await desk.chain.inbox.deliver(question(n), { date: new Date(Date.now() - age) });
	await desk.publish({ draft: { wording: 'quoted' } });
	await desk.receive();

	const digest = await digestOf(168);

	expect(totals(digest)).toEqual([2, 1, 1]);
	expect(digest.days[0].day < digest.days.at(-1).day).toBe(true);
	expect(Math.floor(digest.secondsToReply.median / 60)).toBe(10);
	expect(Math.floor(digest.secondsToReply.slowest / 3600)).toBe(24);
	expect(digest.mostUsedFacts).toMatchObject([{ text: OPEN, replies: 3 }, { replies: 1 }]);
	expect(digest.usage).toEqual({ calls: 4, inputTokens: 0, outputTokens: 0 });
	expect(digest.text).toContain(`Open the Desk: ${desk.url}`);
	expect(digest.html).toMatch(
		/4 messages in the last 7 days[^]*Waiting for a person: 2[^]*We are open[^]*Model calls: 4/,
	);
	expect(digest.html).toContain(`href="${desk.url}"`);
	expect(digest.html).not.toMatch(/example\.com|Question|Customer/);
});

test("its numbers add up, are the Desk's, and have a replayed mail once", async () => {
	desk.chain.model.plan = ({ subject }) => (/[23]/.test(subject) ? PARTIAL : NOT_COVERED);
	await desk.publish();
	await desk.receive(question(1));
	skip(15 * DAY);
	await desk.receive(
		question(2),
		question(3),
		question(4),
		newsletter({ date: new Date(Date.now()) }),
	);
	const browser = await desk.logIn();
	await (await browser.follow('Question 2')).press('Send reply', { text: 'There is parking.' });
	await (await browser.follow('Question 4')).press('Try an automatic reply');
	await desk.receive();

	const digest = await digestOf(24);

	expect(desk.chain.model.drafts.filter((it) => it.includes('Question 4'))).toHaveLength(2);
	expect(digest.rules).toEqual({ notCovered: 3 });
	expect(digest.text).toMatch(
		/: 4\n {2}Answered: 1\n {2}Answered in part: 1\n {2}Not answered yet: 1\n {2}Other mail: 1\nWaiting for a person: 3, .*\nOf these, from before this period: 1\n/,
	);
	expect((await browser.open()).text).toContain('3 mails need you');
	expect((await browser.open('?view=activity')).text).toMatch(
		/4 mails in the last 14 days 1 Answered 1 Answered in part 1 Not answered yet 1 Other mail.*3 mails are waiting for you ?, 1 of them/,
	);
});

test('when the login fails, the digest says so and has nothing from the store', async () => {
	await desk.publish();
	await desk.receive(question(1));
	await desk.activation?.deactivate();
	desk.chain.credential.password = 'changed';

	const digest = await digestOf(24);

	expect(Object.keys(digest).sort()).toEqual([
		'attention',
		'html',
		'needsAttention',
		'subject',
		'text',
	]);
	expect(digest).toMatchObject({ needsAttention: true, attention: [{ cause: 'loginFailed' }] });
	expect(digest.text).toMatch(/^The mailbox cannot be opened[^]*password/);
	expect(JSON.stringify(digest)).not.toContain(desk.url);
});
