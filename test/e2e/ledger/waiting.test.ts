import { DAY, HOUR, MINUTE } from '../../../src/duration';
import { addFooter, question } from '../../../testkit';
import { DELIVERY, PARTIAL, planFor, THANKS } from '../../../testkit/scripted-model';
import { Helpdesk } from './helpdesk';

const help = new Helpdesk();
const NOTES = 'Safe Reply Review';

describe('a deferred reply', () => {
	test('waits for the cap and goes with the approved words, with one model call and one alarm', async () => {
		await help.publish({ send: { options: { maxPerDay: 2 } }, options: { parallel: 1 } });
		await help.deliver(1, 2, 3, 4, 5);
		expect(await help.quiet(5)).toEqual(['sent', 'sent', ...Array(3).fill('waiting: overallCap')]);
		expect(await help.attention()).toEqual(['overallCap']);
		help.model.plan = planFor(DELIVERY);
		await help.sweeps();

		for (const answered of [
			[1, 2, 3, 4],
			[1, 2, 3, 4, 5],
		]) {
			help.skip(DAY + MINUTE);
			await help.quiet(5);
			expect(help.answered).toEqual(answered);
		}

		expect(
			help.harness.smtp.messages.filter(({ raw }) => raw.includes('Monday to Friday')),
		).toHaveLength(5);
		expect([help.calls, help.reports, await help.count(NOTES)]).toEqual([5, ['overallCap'], 1]);
		await help.sweeps();
		expect(await help.attention()).toEqual([]);
	});

	test('is not kept for the cap on one correspondent, so a loop ends', async () => {
		await help.publish({ send: { options: { maxPerCorrespondent: 1 } }, options: { parallel: 1 } });
		await help.deliver(1);
		await help.quiet(1);
		await help.inbox.deliver(question(2, { from: 'c1@example.com' }));
		expect(await help.quiet(2)).toEqual(['sent', 'drafted: correspondentCap']);
		expect(await help.attention()).toEqual(['correspondentCap']);

		help.skip(DAY + MINUTE);
		await help.sweeps();

		expect([help.answered, await help.attention()]).toEqual([[1], ['waitingLong']]);
	});

	test('outlasts an outage, is read back, and shows what was added', async () => {
		const footer = 'Scanned by Gate & Co.\nhttps://example.net/scan';
		const { smtp } = help.harness;
		smtp.onMessage = ({ raw }) => help.inbox.deliver(addFooter(footer)(raw), { folder: 'Sent' });
		smtp.fault('END', { refuse: 451 });
		const setup = (options = {}) => ({
			send: { options: { sentCopy: 'never' } },
			readback: { onDifference: 'pause', options },
		});
		await help.publish(setup());
		await help.deliver(1);
		expect([await help.quiet(1), await help.attention()]).toEqual([
			['waiting: smtpTemporary'],
			['sendsFailing'],
		]);

		help.skip(MINUTE);
		await help.quiet(1);
		await help.sweeps();
		expect([help.calls, help.reports]).toEqual([1, ['pausedByReadback', 'differs']]);

		help.skip(3 * DAY);
		const [{ added }] = await help.ledger('list', { state: 'differs' });
		expect(added).toBe(footer);
		await help.unpublish();
		await help.publish(setup({ allowedFooters: { footer: [{ text: added }] } }));
		await help.ledger('resume');
		await help.deliver(2);
		await help.quiet(2);
		expect(await help.ledger('list', { limit: 1 })).toMatchObject([
			{ verdict: 'match', added: null },
		]);
		help.skip(5 * DAY);
		expect(await help.ledger('list', { state: 'differs' })).toMatchObject([{ added: null }]);
	});

	test.each([
		['550 5.4.5 Daily user sending limit exceeded', 'smtpQuota', 'smtpQuota'],
		['550 5.7.60 SendAsDenied', 'smtpSender', 'pausedByServer'],
	])('waits out "%s"', async (answer, reason, cause) => {
		help.harness.smtp.fault('END', { refuse: 550, text: answer.slice(4) });
		await help.publish();
		await help.deliver(1);
		expect([await help.quiet(1), await help.attention()]).toEqual([
			[`waiting: ${reason}`],
			[cause],
		]);

		await help.ledger('resume');

		expect([await help.quiet(1), help.calls]).toEqual([['sent'], 1]);
	});

	describe('after a pause', () => {
		beforeEach(async () => {
			await help.publish();
			await help.ledger('pause');
			await help.deliver(1);
			await help.quiet(1);
			await help.unpublish();
		});

		test('is not sent once the workflow is in Dry Run', async () => {
			await help.publish({ send: { mode: 'dryRun' } });
			await help.ledger('resume');

			expect([await help.quiet(1), help.answered]).toEqual([['drafted'], []]);
		});

		test('goes to a person, with an alarm, once it is too old', async () => {
			help.skip(7 * DAY + HOUR);
			await help.publish();
			await help.ledger('resume');

			expect([await help.quiet(1), await help.attention(), help.calls]).toEqual([
				['drafted: tooOld'],
				['unsent'],
				1,
			]);
		});

		test('is not sent once it is dismissed', async () => {
			await help.ledger('dismiss', {}, await help.ledger('list'));
			await help.publish();

			expect(await help.ledger('resume')).toMatchObject([{ replayed: 0 }]);
			expect(await help.quiet(1)).toEqual(['dismissed: paused']);
		});

		test('is named by Erase, and its message comes again', async () => {
			help.harness.credential.grants = ['read', 'draft', 'send', 'erase'];
			const erased = await help.call('auditTrail', {
				operation: 'erase',
				address: 'c1@example.com',
			});
			expect(erased).toMatchObject([
				{ erased: true, waiting: 1, detail: expect.stringContaining('still waiting') },
			]);

			await help.publish();
			await help.ledger('resume');
			expect([await help.quiet(1), help.calls]).toEqual([['sent'], 2]);
		});
	});

	test('waits no longer for a clock that was set back', async () => {
		help.harness.smtp.fault('END', { refuse: 451 });
		await help.publish();
		await help.deliver(1);
		await help.quiet(1);

		help.skip(-HOUR);
		await help.sweeps();
		help.skip(MINUTE);

		expect(await help.quiet(1)).toEqual(['sent']);
	});
});

test('a partial answer is sent and waits for a person, and mail that needs no reply is settled', async () => {
	help.model.plan = ({ subject }) => (subject === 'Question 2' ? THANKS : PARTIAL);
	await help.inbox.deliverMany([question(1), question(2, { text: 'Thanks!' })]);
	await help.publish({ trigger: { startFrom: 'everything', afterwards: 'markRead' } });

	expect(await help.quiet(2)).toEqual(['sent: notCovered', 'noReply: noReplyNeeded']);
	expect(await help.ledger('list', { state: 'partial' })).toMatchObject([
		{
			route: 'partial',
			assurance: 'quoted',
			reasons: ['notCovered'],
			waitingSince: expect.any(String),
		},
	]);
	expect(await help.ledger('digest')).toMatchObject([
		{ routes: { partial: 1, none: 1 }, assurances: { quoted: 1 } },
	]);
	const [drafts, notes] = [await help.inbox.messages('Drafts'), await help.inbox.messages(NOTES)];
	expect(drafts.map(({ raw }) => raw.includes('Monday'))).toEqual([false]);
	expect(notes.map(({ raw }) => raw.includes('parking'))).toEqual([true]);
	expect(await help.inbox.messages()).toMatchObject([{ flags: [] }, { flags: [] }]);
});

describe('the owner is told', () => {
	test('of a trigger that has stopped and its overdue mail, until they are dismissed', async () => {
		help.model.plan = () => Promise.reject(new Error('down'));
		await help.publish();
		await help.deliver(1);
		await help.quiet(1);
		await help.unpublish();
		expect(await help.attention()).toEqual([]);

		help.skip(HOUR);
		expect(await help.attention()).toEqual(['triggerStopped', 'overdue']);
		const overdue = await help.ledger('list', { state: 'overdue' });
		expect(await help.ledger('replay', {}, overdue)).toMatchObject([{ triggerRunning: false }]);

		await help.ledger('dismiss', {}, [...overdue, ...(await help.ledger('watermarks'))]);
		expect(await help.attention()).toEqual([]);
	});

	test('once of each cause, also by two triggers, and again when it comes back', async () => {
		await Promise.all([help.publish(), help.publish({ id: 'copy' })]);
		for (const n of [1, 2]) {
			await help.ledger('pause');
			await help.deliver(n);
			await help.quiet(2 * n);
			await help.sweeps();
			await help.ledger('resume');
			await help.quiet(2 * n);
			await help.sweeps();
		}

		expect([help.reports, await help.count(NOTES), help.answered]).toEqual([
			['paused', 'paused'],
			2,
			[1, 2],
		]);
	}, 30_000);

	test('of a Sent copy that could not be filed, by a note as soon as one can be', async () => {
		help.harness.imap.fault('APPEND', { refuse: true, times: Infinity });
		await help.publish();
		await help.deliver(1);
		await help.until(() => help.reports.length);
		expect([help.reports, await help.attention()]).toEqual([
			['sentCopyFailed'],
			['sentCopyFailed'],
		]);

		help.harness.imap.clearFaults();
		await help.until(() => help.count(NOTES));
		await help.deliver(2);
		await help.quiet(2);
		expect(await help.attention()).toEqual([]);
	});

	test('of mail that is held as migrated, until each is replayed or dismissed', async () => {
		await help.publish();
		const date = new Date(Date.now() - 3 * DAY);
		await help.inbox.recreate([question(1, { date }), question(2, { date })]);
		await help.quiet(2);
		expect(await help.attention()).toEqual(['migrated']);

		const [second, first] = await help.ledger('list', { state: 'migrated' });
		await help.ledger('replay', {}, [first]);
		await help.ledger('dismiss', {}, [second]);

		expect([await help.quiet(2), await help.attention()]).toEqual([['sent', 'dismissed'], []]);
	});

	test('of a trigger that may no longer read, by a report', async () => {
		await help.publish();
		help.harness.credential.grants = ['send'];

		expect(await help.until(() => help.reports[0])).toBe('triggerFailing');
	}, 30_000);
});

test("an export by address has a manual run's rows", async () => {
	await help.deliver(1);
	await help.workflow().run();

	const rows = await help.call('auditTrail', {
		operation: 'export',
		scope: 'mailbox',
		filters: { correspondent: 'c1@example.com' },
	});

	expect(rows.map(({ event }) => event)).toContain('send');
});
