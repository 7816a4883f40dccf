import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { backUp, pauseEverything } from '../../src/flows/administer';
import { resumeSending } from '../../src/flows/ledger/pause';
import { listMessages } from '../../src/flows/ledger/views';
import { openStore } from '../../src/store/open';
import { closeSharedStores, sharedStore } from '../../src/store/shared';
import { question, questions } from '../../testkit';
import { type Backend, SECRET } from './backend';
import { failureContract } from './failure-contract';
import { FlowHarness } from '../../testkit/flow-harness';
import { queryContract } from './query-contract';
import { upgradeContract } from './upgrade-contract';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-sqlite-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

let folders = 0;
const newFolder = () => path.join(scratch, `störe ${++folders}`);

const sqlite: Backend = {
	fresh: async () => ({ folder: newFolder(), secret: SECRET }),
	remove: async (settings) =>
		'folder' in settings && fs.rmSync(settings.folder, { recursive: true }),
	async fillDisk({ sql }) {
		// Pages have room left for small rows, so each audit row is made to need a new page.
		await sql.run('CREATE TABLE ballast (bytes BLOB)');
		await sql.run(`CREATE TRIGGER heavy AFTER INSERT ON audit
			BEGIN INSERT INTO ballast VALUES (zeroblob(20000)); END`);
		await sql.all('PRAGMA max_page_count = 1');
		return () => sql.all('PRAGMA max_page_count = 1000000');
	},
	// As on a volume that was remounted read-only.
	async interrupt({ sql }) {
		await sql.all('PRAGMA query_only = ON');
		return () => sql.all('PRAGMA query_only = OFF');
	},
};

describe('queries', () => queryContract(sqlite));
describe('upgrade', () => upgradeContract(sqlite));
describe('failures', () => failureContract(sqlite));

describe('files', () => {
	let harness: FlowHarness;
	let folder: string;
	beforeEach(async () => {
		harness = await FlowHarness.open();
		folder = newFolder();
	});
	afterEach(() => harness.close());

	test('only the owner can read the folder, the key file, the store and its log', async () => {
		await harness.use({ folder });
		const modeOf = (name: string) =>
			(fs.statSync(path.join(folder, name)).mode & 0o777).toString(8);
		expect(
			Object.fromEntries(['.', ...fs.readdirSync(folder)].map((it) => [it, modeOf(it)])),
		).toEqual({
			'.': '700',
			'secret.key': '600',
			'store.sqlite': '600',
			'store.sqlite-shm': '600',
			'store.sqlite-wal': '600',
		});
	});

	test('a lost key file is not replaced, and its text serves as SAFE_REPLY_SECRET', async () => {
		const { id } = await harness.use({ folder });
		const file = path.join(folder, 'secret.key');
		const secret = fs.readFileSync(file, 'utf8').trim();
		fs.rmSync(file);
		await expect(openStore({ folder })).rejects.toMatchObject({ code: 'lostSecret' });
		expect(fs.existsSync(file)).toBe(false);
		expect((await harness.use({ folder, secret })).id).toBe(id);
	});

	test.each([
		['overwritten', (bytes: Buffer) => Buffer.alloc(bytes.length, 'x')],
		['cut short', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2)],
	])('a file that was %s is reported as damaged, and left as it is', async (_, damage) => {
		await (await harness.use({ folder })).close();
		const file = path.join(folder, 'store.sqlite');
		const damaged = damage(fs.readFileSync(file));
		fs.writeFileSync(file, damaged);
		await expect(openStore({ folder })).rejects.toMatchObject({ code: 'storeDamaged' });
		expect(fs.readFileSync(file).equals(damaged)).toBe(true);
	});

	test('a folder that cannot be made is named, and is tried again at the next use', async () => {
		fs.writeFileSync(folder, '');
		process.env.SAFE_REPLY_FOLDER = folder;
		try {
			const problem = { code: 'storeUnavailable', message: expect.stringContaining(folder) };
			await expect(sharedStore()).rejects.toMatchObject(problem);
			fs.rmSync(folder);
			expect(await sharedStore()).toBe(await sharedStore());
		} finally {
			delete process.env.SAFE_REPLY_FOLDER;
			await closeSharedStores();
		}
	});

	describe('a restored backup has forgotten the replies sent since', () => {
		beforeEach(async () => {
			const store = await harness.use({ folder: newFolder(), secret: SECRET });
			await harness.mailbox.deliver(question(1));
			await harness.answer();
			await backUp(store, folder);
			await harness.mailbox.deliver(question(2));
			await harness.answer();
			await harness.mailbox.deliverMany(questions(3, 4));
			await harness.use({ folder, secret: SECRET });
		});
		const senders = () => harness.recipients().map((address) => address.split('@')[0]);

		test('but finds their copies in Sent, and sends none again', async () => {
			harness.mailbox.folder().messages[1].flags = [];
			expect(await harness.answer()).toEqual(['answeredMeanwhile', 'sent', 'sent']);
			expect(senders()).toEqual(['c1', 'c2', 'c3', 'c4']);
		});

		test('so it sends one again that has left no trace in the mailbox', async () => {
			harness.mailbox.folder().messages[1].flags = [];
			await harness.mailbox.expunge(2, 'Sent');
			await harness.answer();
			expect(senders()).toEqual(['c1', 'c2', 'c2', 'c3', 'c4']);
		});

		test('but not when it is paused until their messages have left the folder', async () => {
			harness.mailbox.folder().messages[1].flags = [];
			await pauseEverything(harness.run);
			expect(await harness.answer()).toEqual(['paused', 'paused', 'paused']);
			await harness.mailbox.expunge(2);
			await resumeSending(harness.run);
			await harness.answer();
			expect(senders()).toEqual(['c1', 'c2', 'c3', 'c4']);
			expect(await listMessages(harness.run, 'failed', 9)).toMatchObject([{ reason: 'gone' }]);
		});
	});
});
