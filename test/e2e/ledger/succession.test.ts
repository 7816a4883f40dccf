import { DAY, HOUR } from '../../../src/duration';
import { question, questions } from '../../../testkit';
import { ANSWER } from '../../../testkit/scripted-model';
import { Helpdesk } from './helpdesk';

const help = new Helpdesk();
const EVERYTHING = { trigger: { startFrom: 'everything' } };

describe('a mailbox whose name changes', () => {
	/** The same folders behind another user name. */
	function rename(user: string) {
		const other = help.harness.imap.account(user);
		for (const [path, folder] of help.inbox.byPath) other.byPath.set(path, folder);
		help.harness.credential.user = user;
	}

	async function answeredAndPaused(setup = {}) {
		// With neither flags nor copies, only the store knows what was answered.
		help.harness.credential.grants = ['read', 'send', 'draft'];
		await help.publish({ ...setup, send: { options: { sentCopy: 'never' } } });
		await help.deliver(1, 2);
		await help.quiet(2);
		await help.ledger('pause');
		await help.deliver(3);
		await help.quiet(3);
	}

	test.each([
		['host', () => (help.harness.credential.imapHost = 'localhost')],
		['user', () => rename('shop@example.org')],
	])('keeps its records, its pause and its waiting mail under another %s', async (_, change) => {
		await answeredAndPaused(EVERYTHING);

		change();
		await help.until(() => help.reports.includes('mailboxRenamed'));
		await help.deliver(4);
		expect(await help.quiet(4)).toEqual(['sent', 'sent', 'waiting: paused', 'waiting: paused']);
		await help.ledger('resume');
		await help.quiet(4);

		expect([help.answered.sort(), help.calls]).toEqual([[1, 2, 3, 4], 4]);
	});

	test('is known to a new workflow too, and mail that came meanwhile is not skipped', async () => {
		await answeredAndPaused();
		await help.unpublish();
		help.harness.credential.imapHost = 'localhost';
		await help.deliver(4);

		await help.publish({ id: 'copy' });
		await help.quiet(5);
		await help.ledger('resume');
		await help.quiet(5);

		expect(help.answered.sort()).toEqual([1, 2, 3, 4]);
	});

	test('stops and asks when the mail was copied to another server, and then does as told', async () => {
		await answeredAndPaused(EVERYTHING);
		await help.unpublish();
		await help.harness.imap.account('moved@example.org').deliverMany(questions(1, 3));
		help.harness.credential.user = 'moved@example.org';

		await expect(help.publish(EVERYTHING)).rejects.toThrow(/option Changed Mailbox/);
		expect(await help.attention()).toEqual(['mailboxChanged']);
		await help.publish({ ...EVERYTHING, options: { changedMailbox: 'same' } });
		await help.ledger('resume');
		await help.until(() => help.answered.includes(3));

		expect([await help.quiet(3), help.answered.sort()]).toEqual([Array(3).fill('sent'), [1, 2, 3]]);
	});

	test('is not another mailbox with the same UIDVALIDITY, where it starts afresh and says so', async () => {
		await help.publish(EVERYTHING);
		await help.deliver(1);
		await help.quiet(1);
		const other = help.harness.imap.account('other@example.org');
		other.folder().uidValidity = help.inbox.folder().uidValidity;
		await other.deliver(question(2));

		help.harness.credential.user = other.user;

		await help.until(() => help.answered.includes(2));
		expect([help.reports, await help.quiet(2)]).toEqual([['otherMailbox'], ['sent']]);
	});
});

describe('a workflow that is replaced', () => {
	async function leaveUnfinished() {
		help.model.plan = ({ subject }) =>
			subject === 'Question 1' ? ANSWER : Promise.reject(new Error('down'));
		await help.publish();
		await help.deliver(1, 2, 3);
		await help.quiet(3);
		await help.unpublish();
		help.model.plan = ANSWER;
		await help.deliver(4, 5);
	}

	test('hands its unfinished mail, and what came in between, to the new trigger', async () => {
		await leaveUnfinished();

		await help.publish({ id: 'mended' });
		await help.deliver(6);
		await help.quiet(8);
		help.skip(3 * HOUR);
		await help.sweeps();

		expect([help.answered.sort(), help.reports, await help.attention()]).toEqual([
			[1, 2, 3, 4, 5, 6],
			['takenOver'],
			[],
		]);
	});

	test('gets its mail back if it returns, since the new one may have another job', async () => {
		await leaveUnfinished();
		const other = await help.publish({ id: 'archive', send: { mode: 'dryRun' } });
		await help.quiet(7);
		await other.deactivate();

		await help.publish();

		await help.until(() => help.answered.length === 5);
		expect(help.answered.sort()).toEqual([1, 2, 3, 4, 5]);
	});

	test('long after it stopped leaves its mail to the owner, whose Replay reaches the new trigger', async () => {
		await leaveUnfinished();
		help.skip(8 * DAY);
		await help.publish({ id: 'mended', send: { options: { maxAgeDays: 30 } } });
		expect(await help.attention()).toEqual(['overdue']);

		await help.ledger('replay', {}, await help.ledger('list', { state: 'overdue' }));

		await help.quiet(5);
		expect([help.answered.sort(), await help.attention()]).toEqual([[1, 2, 3], []]);
	});
});
