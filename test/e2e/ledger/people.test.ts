import { DAY } from '../../../src/duration';
import { sharedStore } from '../../../src/store/shared';
import { buildMessage, question } from '../../../testkit';
import { ANSWER, NOT_COVERED } from '../../../testkit/scripted-model';
import { outputOf } from '../../../testkit/engine';
import { Helpdesk } from './helpdesk';

const help = new Helpdesk();

/** A colleague's message to customer `n`, as their mail program files it. */
const writeTo = (
	n: number,
	headers = { 'In-Reply-To': `<q${n}@example.com>` },
	messageId = `<a${n}@example.org>`,
) =>
	help.inbox.deliver(
		buildMessage({ from: 'help@example.org', to: `C${n}@example.com`, messageId, headers }),
		{ folder: 'Sent' },
	);

const followUp = (n: number, ...references: string[]) =>
	question(n, {
		messageId: `<f${n}@example.com>`,
		subject: `Re: Question ${n}`,
		headers: { References: references.join(' ') },
	});

describe('mail that a person deals with', () => {
	async function dealWith() {
		await help.inbox.addFlags(1, ['\\Answered']);
		await help.inbox.addFlags(2, ['\\Deleted']);
		await help.inbox.expunge(3);
		await writeTo(4);
	}

	test('while it is drafted gets no reply and no draft, and what we answer is flagged', async () => {
		const drafting = Promise.withResolvers<object>();
		help.model.plan = () => drafting.promise;
		await help.deliver(1, 2, 3, 4, 5);
		await help.publish({ trigger: { startFrom: 'everything', batchSize: 5 } });
		await help.until(() => help.calls);

		await dealWith();
		drafting.resolve(ANSWER);

		expect(await help.quiet(5)).toEqual([
			'answered: answeredMeanwhile',
			'refused: gone',
			'refused: gone',
			'answered: answeredMeanwhile',
			'sent',
		]);
		expect([help.answered, await help.count('Drafts'), await help.attention()]).toEqual([
			[5],
			0,
			[],
		]);
		expect((await help.inbox.messages()).at(-1)?.flags).toEqual(['\\Answered']);
	});

	test('during a pause gets none either, and the one that is gone can be dismissed', async () => {
		await help.publish();
		await help.ledger('pause');
		await help.deliver(1, 2, 3, 4, 5);
		await help.quiet(5);

		await dealWith();
		await help.ledger('resume');

		expect(await help.quiet(5)).toEqual([
			'answered: answeredMeanwhile',
			'refused: gone',
			'failed: gone',
			'answered: answeredMeanwhile',
			'sent',
		]);
		expect([help.answered, await help.attention()]).toEqual([[5], ['failed']]);
		await help.ledger('dismiss', {}, await help.ledger('list', { state: 'failed' }));
		expect(await help.attention()).toEqual([]);
	});

	test('is known by its flag in a folder that was renumbered meanwhile', async () => {
		help.model.plan = async () => {
			await activation.deactivate();
			await help.inbox.recreate([question(9), question(1)], { flags: ['\\Answered'] });
			return ANSWER;
		};
		const activation = await help.publish();
		await help.deliver(1);

		expect(await help.quiet(1)).toEqual(['answered: answeredMeanwhile']);
	});

	test('is not what Afterwards has moved, before a hand-off that does not wait has ended', async () => {
		await help.inbox.createFolder('Done');
		help.model.plan = () => help.until(() => help.count('Done')).then(() => ANSWER);
		await help.publish({
			trigger: { afterwards: 'move', moveTo: 'Done', applyTo: 'handled' },
			options: { handOff: 'noWait' },
		});
		await help.deliver(1);

		expect(await help.until(() => help.answered[0])).toBe(1);
	});

	test('cannot be ruled out while Sent cannot be searched, so the reply waits', async () => {
		await writeTo(7);
		await help.publish();
		help.harness.imap.fault('SEARCH', { refuse: true, match: 'c1@' });
		await help.deliver(1);

		expect(await help.quiet(1)).toEqual(['waiting: mailboxUnchecked']);
	});
});

test('without Organize, answered mail keeps its flags', async () => {
	help.harness.credential.grants = ['read', 'send', 'draft'];
	await help.publish();
	await help.deliver(1);

	expect(await help.quiet(1)).toEqual(['sent']);
	expect(await help.inbox.messages()).toMatchObject([{ flags: [] }]);
});

describe('a follow-up', () => {
	test("goes to a person in a person's thread, and is answered in ours", async () => {
		await help.publish();
		await help.deliver(4);
		await help.quiet(1);
		const ours = outputOf(help.executions, 'Send')[0].send.messageId;
		await Promise.all([
			writeTo(1),
			writeTo(2),
			writeTo(3),
			writeTo(5, { 'In-Reply-To': '<other@example.com>' }),
		]);

		await help.inbox.deliverMany([
			followUp(1, '<q1@example.com>', '<a1@example.org>'),
			// To their own first mail, from another address, after our reply, and in another thread.
			followUp(2, '<q2@example.com>'),
			followUp(30, '<q3@example.com>', '<a3@example.org>'),
			followUp(4, '<q4@example.com>', ours),
			followUp(5, '<q5@example.com>'),
		]);

		expect(await help.quiet(6)).toEqual([
			'sent',
			...Array(3).fill('drafted: colleagueInThread'),
			'sent',
			'sent',
		]);
	});

	test("is answered in a person's thread where the option says so", async () => {
		await writeTo(1);
		await help.publish({ options: { joinsThreads: true } });
		await help.inbox.deliver(followUp(1, '<q1@example.com>', '<a1@example.org>'));

		expect(await help.quiet(1)).toEqual(['sent']);
	});

	test('arrives, and goes to a person, when Sent cannot be searched', async () => {
		await writeTo(7);
		await help.publish();
		help.harness.imap.fault('SEARCH', { refuse: true, match: 'c1@' });
		await help.inbox.deliver(followUp(1, '<q1@example.com>'));

		expect(await help.quiet(1)).toEqual(['drafted: threadUnchecked']);
	});
});

describe('copies of one mail', () => {
	const tagged = question(1, { subject: '[EXT] Question 1' });
	const withFooter = question(1, { text: 'When are you open?\n\nScanned by the gateway.' });

	test.each([
		[1, [question(1), tagged, withFooter]],
		[3, [question(1), tagged, withFooter]],
		[3, [withFooter, tagged]],
	])(
		'get one reply in batches of %i, and one that differs goes to a person',
		async (batchSize, copies) => {
			await help.inbox.deliverMany(copies);
			await help.publish({ trigger: { startFrom: 'everything', batchSize } });

			expect((await help.quiet(copies.length)).at(-1)).toBe('drafted: differingCopy');
			expect([help.answered, await help.count('Drafts')]).toEqual([[1], 1]);
		},
	);

	test('are not other mails with the same Message-ID, or the direct mail after its copy from a list', async () => {
		await help.publish();
		await help.inbox.deliverMany([
			question(1, {
				text: 'Open?\n-- The list',
				headers: { 'List-Id': '<shops.example.net>', Precedence: 'list' },
			}),
			question(1),
			question(2, { messageId: '<q1@example.com>' }),
		]);
		await help.quiet(3);
		await help.inbox.deliver(question(1, { date: new Date(Date.now() + 60_000) }));

		expect(await help.quiet(4)).toEqual(['notice: bulk', 'sent', 'sent', 'sent']);
	});

	test('include the same message with other bytes on a second fetch', async () => {
		const activation = await help.publish();
		await help.deliver(1);
		await help.quiet(1);
		await activation.deactivate();
		// As after a crash between the reply and the end of its execution.
		await (await sharedStore()).sql.run(`UPDATE messages SET state = 'running', due_at = 1`);
		Object.assign(help.inbox.folder().messages[0], { raw: withFooter, flags: [] });
		await help.inbox.expunge(1, 'Sent');

		await help.publish();

		expect([await help.quiet(1), help.answered]).toEqual([['sent'], [1]]);
	});
});

test('old mail that is moved back arrives marked and is held, until Replay vouches for it', async () => {
	const ago = (time: number) => new Date(Date.now() - time);
	await help.deliver(1);
	await help.publish();
	help.model.plan = NOT_COVERED;
	await help.deliver(2);
	await help.quiet(1);
	await help.sweeps();
	help.model.plan = ANSWER;

	// Left behind, held before, archived before the start, the same and read, and rescued from Spam.
	await Promise.all([1, 2].map((uid) => help.inbox.expunge(uid)));
	await help.deliver(1, 2);
	await help.inbox.deliver(question(3), { date: ago(3 * DAY) });
	await help.inbox.deliver(question(4), { date: ago(DAY / 8), flags: ['\\Seen'] });
	await help.inbox.deliver(question(5), { flags: ['\\Seen'] });
	await help.quiet(6);

	const marked = outputOf(help.executions, 'Inbox').filter(({ mail }) => mail.migrated);
	expect(marked.map(({ mail }) => [mail.subject, ...mail.holds]).sort()).toEqual(
		[1, 2, 3, 4].map((n) => [`Question ${n}`, 'oldMail']),
	);
	expect(help.answered).toEqual([5]);
	await help.ledger(
		'replay',
		{},
		(await help.ledger('list')).filter(({ subject }) => subject === 'Question 3'),
	);
	await help.until(() => help.answered.includes(3));
});

test('a manual run on production items sends nothing, changes no record, and drafts nothing for answered mail', async () => {
	await help.publish();
	await help.deliver(1);
	await help.quiet(1);
	await help.ledger('pause');
	await help.deliver(2);
	await help.quiet(2);
	await help.unpublish();
	await help.ledger('resume');
	const before = await help.ledger('list');

	const pinned = await help.workflow().run({
		from: 'Facts',
		items: outputOf(help.executions, 'Inbox').filter(({ mail }) => mail.id),
	});
	const approvals = await help
		.workflow()
		.run({ from: 'Send', items: outputOf(help.executions, 'Gate') });
	// An approval from a manual run is not sent by a production run either.
	await help.workflow().run({ from: 'Send', items: pinned.json('Gate'), mode: 'webhook' });

	const refusals = [...pinned.json('Send', 1), ...approvals.json('Send', 1)];
	expect(refusals.map(({ send }) => send.reason)).toEqual(Array(3).fill('testItem'));
	expect([help.answered, await help.count('Drafts')]).toEqual([[1], 0]);
	expect(await help.ledger('list')).toEqual(before);
});
