import { DAY, MINUTE } from '../../src/duration';
import { Helpdesk } from '../ledger/helpdesk';
import { question } from '../../testkit';
import { FACTS } from '../../testkit/workflow-harness';
import { chain, connect, node } from '../../testkit/engine';

const helpdesk = new Helpdesk();

test('the digest counts by day, times the replies, names the most used facts and has no mail', async () => {
	const { harness, inbox } = helpdesk;
	const plans = [[['F1']], [['F1'], ['F2']], [['F1'], []], [[]]];
	const ages = [DAY, 10 * MINUTE, 0, 0];
	for (const [n, age] of ages.entries())
		await inbox.deliver(question(n), { date: new Date(Date.now() - age) });
	const workflow = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
		node('Facts', 'factSheet', { factsText: FACTS }, { typeVersion: 2 }),
		node('Draft', 'draftReply'),
		node('Gate', 'citationGate', {}, { typeVersion: 2 }),
		node('Send', 'sendReply', { mode: 'live' }),
	);
	connect(workflow, node('Model', 'test.model'), 'Draft', 'ai_languageModel');
	const Model = (prompt: string) => {
		const asks = plans[Number(/Question (\d)/.exec(prompt)?.[1])].map((facts) => ({ facts }));
		return JSON.stringify({ route: 'answer', asks });
	};
	const active = await harness.activate(harness.load(workflow, { models: { Model } }));
	await helpdesk.until(() => helpdesk.answered.length === 3);
	await active.settled();

	const ledger = node('Ledger', 'replyLedger', { operation: 'digest', hours: 168 });
	const [digest] = (await harness.load(chain(ledger)).run()).json('Ledger');

	const total = (name: string) => digest.days.reduce((sum, day) => sum + day[name], 0);
	expect(['answered', 'partial', 'waiting'].map(total)).toEqual([2, 1, 1]);
	expect(digest.days[0].day < digest.days.at(-1).day).toBe(true);
	expect(Math.floor(digest.secondsToReply.median / 60)).toBe(10);
	expect(Math.floor(digest.secondsToReply.slowest / 3600)).toBe(24);
	expect(digest.mostUsedFacts).toMatchObject([
		{ text: 'We are open Monday to Friday, 9am to 5pm.', replies: 3 },
		{ replies: 1 },
	]);
	expect(digest.html).toMatch(
		/4 messages in the last 7 days[^]*Waiting for a person: 2[^]*We are open/,
	);
	expect(digest.html).not.toMatch(/example\.com|Question|Customer/);
});
