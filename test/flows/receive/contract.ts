import { DAY, HOUR } from '../../../src/duration';
import { preview } from '../../../src/flows/receive/preview';
import { SURGE } from '../../../src/flows/receive/rescan';
import { imapSessions } from '../../../src/imap/shared-session';
import { type ImapServer, question, questions } from '../../../testkit';
import { ascending, EVERYTHING, numberOf, range, ReceiveHarness } from './receive-harness';

const ago = (time: number) => new Date(Math.floor((Date.now() - time) / 1000) * 1000);

/** What the trigger must do on any server. It runs on the mock and on Dovecot. */
export function receiveContract(startServer: () => Promise<ImapServer>) {
	let server: ImapServer;
	let harness: ReceiveHarness;
	let account: ReceiveHarness['account'];
	const flags = async () => (await account.messages()).map((message) => message.flags);
	const migrated = () => harness.mails.filter((mail) => mail.migrated).map(numberOf);

	beforeAll(async () => {
		server = await startServer();
	});
	beforeEach(async () => {
		harness = await ReceiveHarness.on(server);
		({ account } = harness);
	});
	afterEach(() => harness.close());
	afterAll(async () => {
		await imapSessions.closeAll();
		await server.close();
	});

	describe('the watermark', () => {
		test('backdated, read and moved-in mail arrives, and no flag changes', async () => {
			await harness.start();
			const old = ago(400 * DAY);
			await account.deliver(question(1, { date: old }), { date: old, flags: ['\\Seen'] });
			await account.deliver(question(2), { flags: ['\\Deleted'] });
			await account.deliver(question(3));

			expect(await harness.caughtUp()).toEqual([1, 2, 3]);
			expect(await flags()).toEqual([['\\Seen'], ['\\Deleted'], []]);
		});

		test('mail that comes while the trigger is off arrives, and nothing twice', async () => {
			await account.deliver(question(1));
			await harness.start(EVERYTHING);
			const readByAPerson = () => account.deliverMany(questions(2, 4), { flags: ['\\Seen'] });
			await harness.whileOff(readByAPerson, EVERYTHING);

			expect(await harness.caughtUp()).toEqual([2, 3, 4]);
		});

		test('identical messages, and those with no Message-ID or a reused one, all arrive', async () => {
			await harness.start();
			const reused = { messageId: '<same@example.com>' };
			await account.deliverMany([question(1), question(1), ...questions(2, 3, reused)]);
			await account.deliverMany(questions(4, 5, { messageId: null }));

			expect(await harness.caughtUp()).toEqual([1, 1, 2, 3, 4, 5]);
		});

		test('each folder and each trigger has its own', async () => {
			await account.createFolder('Büro/Aufträge');
			await account.deliver(question(1));
			await account.deliver(question(2), { folder: 'Büro/Aufträge' });

			await harness.start(EVERYTHING);
			await harness.start(EVERYTHING, {}, 'another trigger');
			await harness.start({ ...EVERYTHING, folder: 'Büro/Aufträge' });

			await harness.until(() => harness.numbers.length === 3);
			expect(ascending(harness.numbers)).toEqual([1, 1, 2]);
		});

		test('two instances of one trigger bring each message once', async () => {
			await account.deliverMany(questions(1, 20));
			const settings = { ...EVERYTHING, batchSize: 3 };
			await Promise.all([harness.start(settings), harness.start(settings)]);
			await account.deliverMany(questions(21, 30));

			expect(ascending(await harness.caughtUp())).toEqual(range(1, 30));
		});

		test('a message that is expunged after the listing is passed over', async () => {
			await account.deliverMany(questions(1, 3));
			const release = harness.hold();
			await harness.start({ ...EVERYTHING, batchSize: 1, parallel: 1 });
			await harness.until(() => harness.batches.length);
			await account.expunge(2);
			release();

			expect(await harness.caughtUp()).toEqual([1, 3]);
			expect(harness.failures).toEqual([]);
		});

		test('mail that comes while the server is down arrives with nothing to nudge it', async () => {
			await harness.start({ sweepEvery: 500 });
			await server.stop();
			await account.deliver(question(1));
			await server.start();

			expect(await harness.caughtUp()).toEqual([1]);
			expect(harness.failures).toEqual([]);
		});

		test('a missing folder and a wrong password are named', async () => {
			await expect(harness.start({ folder: 'Suport' })).rejects.toThrow(/"Suport".*no such folder/);
			harness.credential.password = 'wrong';
			await expect(harness.start()).rejects.toThrow(/refused the login.*user and password/);
		});
	});

	describe('Start From', () => {
		const noon = ago(3 * DAY).getTime();
		beforeEach(async () => {
			// Out of order by date, as after a move from another folder.
			for (const [index, offset] of [-DAY, 0, -1000, HOUR].entries()) {
				await account.deliver(question(index + 1), { date: new Date(noon + offset) });
			}
		});

		test.each([
			['new mail', { kind: 'new' }, [], [4]],
			['everything', { kind: 'everything' }, [1, 2, 3, 4], []],
			['a date', { kind: 'date', date: noon }, [2, 4], [2]],
			['a UID', { kind: 'uid', uid: 4 }, [4], [3]],
			['a UID past the end', { kind: 'uid', uid: 99 }, [], [4]],
		] as const)('%s, with a report of what is left', async (_, startFrom, arrive, left) => {
			await harness.start({ startFrom });
			await account.deliver(question(5), { date: ago(30 * DAY) });

			expect(await harness.caughtUp()).toEqual([...arrive, 5]);
			expect(harness.reports.map((report) => report.leftBehind)).toEqual(left);
		});

		test('an earlier one brings what was left behind, and nothing twice', async () => {
			await harness.start();
			await account.deliver(question(5));

			await harness.whileOff(() => {}, { startFrom: { kind: 'date', date: noon } });
			expect(await harness.caughtUp()).toEqual([2, 4]);
			await harness.whileOff(() => {}, EVERYTHING);
			expect(await harness.caughtUp()).toEqual([1, 3]);
			expect(migrated()).toEqual([]);
		});

		test('a later one skips no mail that is waiting, and reports nothing again', async () => {
			await harness.start({ startFrom: { kind: 'uid', uid: 3 } });
			await harness.whileOff(() => account.deliver(question(5)), { startFrom: { kind: 'new' } });

			expect(await harness.caughtUp()).toEqual([5]);
			expect(harness.reports).toEqual([]);
		});
	});

	describe('a renumbered folder', () => {
		test('brings its new mail and none of the old, and is reported', async () => {
			await harness.start();
			await account.deliverMany(questions(1, 3));
			await harness.caughtUp();
			await account.recreate([question(4), ...questions(1, 3), question(5)]);
			await account.deliver(question(6));

			expect(await harness.caughtUp()).toEqual(range(1, 6));
			expect(harness.reports.map(({ reason }) => reason)).toEqual(['folderReset']);
			expect(migrated()).toEqual([]);
		});

		test('leaves behind what was left behind, though the dates are new', async () => {
			await account.deliverMany(questions(1, 3), { date: ago(DAY) });
			await harness.start();
			await harness.whileOff(() => account.recreate(questions(1, 4)));

			expect(await harness.caughtUp()).toEqual([4]);
		});

		test('recognises known mail that is put back later, with more headers', async () => {
			await harness.start();
			await account.deliver(question(1));
			await harness.whileOff(() => account.recreate());
			await account.deliverMany([`X-Migrated-By: tool\r\n${question(1)}`, question(2)]);

			expect(await harness.caughtUp()).toEqual([2]);
		});

		test('marks old and re-encoded mail as migrated, and not new mail', async () => {
			await harness.start();
			await account.deliver(question(1));
			const reEncoded = question(1, { text: 'When are you\nopen?' });
			const old = question(2, { date: ago(90 * DAY) });
			await harness.whileOff(() => account.recreate([reEncoded, old, question(3)]));

			expect(await harness.caughtUp()).toEqual([1, 2, 3]);
			expect(migrated()).toEqual([1, 2]);
		});

		test('marks a surge of unknown mail as migrated, whatever its dates', async () => {
			await harness.start();
			await harness.whileOff(() => account.recreate(questions(1, SURGE + 1)));
			await harness.caughtUp();
			await account.deliver(question(SURGE + 2));

			expect(await harness.caughtUp()).toEqual(range(1, SURGE + 2));
			expect(migrated()).toEqual(range(1, SURGE + 1));
		});

		test('still brings a message whose execution had failed, from its new place', async () => {
			harness.execute = () => false;
			await harness.start();
			await account.deliver(question(1));
			await harness.whileOff(async () => {
				await account.recreate([question(2), question(1)]);
				harness.execute = () => true;
				harness.skip(HOUR);
			});

			expect(await harness.caughtUp()).toEqual([2, 1]);
			expect(harness.mails[1].uid).toBe(2);
		});
	});

	describe('organizing', () => {
		test.each([
			['markRead', '\\Seen'],
			['flag', '\\Flagged'],
		] as const)('%s touches only mail whose execution succeeded', async (action, flag) => {
			await account.deliverMany(questions(1, 2));
			harness.execute = ([mail]) => numberOf(mail) === 2;
			await harness.start({ ...EVERYTHING, batchSize: 1, organize: { action, when: 'handled' } });

			await harness.until(async () => (await flags())[1].length);
			expect(await flags()).toEqual([[], [flag]]);
		});

		test('moved mail leaves the folder, and later mail still arrives', async () => {
			const organize = { action: 'move', when: 'handled', folder: 'Done' } as const;
			await expect(harness.start({ organize })).rejects.toThrow(/"Done".*no such folder/);
			await account.createFolder('Done');
			await harness.start({ organize });

			for (const number of [1, 2]) {
				await account.deliver(question(number));
				await harness.until(async () => (await account.messages('Done')).length === number);
			}
			// Without MOVE, the original goes a moment after its copy has arrived.
			await harness.until(async () => (await account.messages()).length === 0);
			expect(harness.numbers).toEqual([1, 2]);
		});
	});

	test('a manual test shows the newest messages, and moves and stores nothing', async () => {
		await account.deliverMany(questions(1, 5));
		const inbox = harness.inboxWith({ organize: { action: 'markRead', when: 'handled' } });

		const mails = (await preview(inbox, 2)).map(({ mail }) => mail);

		expect(mails).toMatchObject([5, 4].map((uid) => ({ uid, id: null, test: true })));
		expect((await flags()).flat()).toEqual([]);
		await harness.start(EVERYTHING);
		expect(await harness.caughtUp()).toEqual(range(1, 5));
	});

	test('an attachment that takes a second fetch arrives whole, in its place', async () => {
		const content = Buffer.alloc(300_000, 'scan');
		const large = question(2, { attachments: [{ name: 'Prüfbericht.pdf', content }] });
		await account.deliverMany([question(1), large, question(3)]);
		await harness.start({ ...EVERYTHING, attachments: true });

		expect(await harness.caughtUp()).toEqual([1, 2, 3]);
		const [file] = harness.batches.flat()[1].files;
		expect([file.name, file.content.equals(content)]).toEqual(['Prüfbericht.pdf', true]);
	});
}
