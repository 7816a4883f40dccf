import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HOUR } from '../../src/duration';
import { verifyStore } from '../../src/flows/audit/verify';
import { digest } from '../../src/flows/ledger/digest';
import { resumeSending } from '../../src/flows/ledger/pause';
import { listMessages } from '../../src/flows/ledger/views';
import { count, insert } from '../../src/store/database';
import { readMeta } from '../../src/store/meta';
import { openDatabase } from '../../src/store/open';
import { MIGRATIONS, POSTGRES_SCHEMA } from '../../src/store/schema';
import type { StoreSettings } from '../../src/store/settings';
import type { Backend } from './backend';
import { FlowHarness } from '../../testkit/flow-harness';

const FIXTURE = path.join(__dirname, 'fixtures', 'format-1');
const read = (name: string) => fs.readFileSync(path.join(FIXTURE, name));

/** Gives the place the rows of the released fixture, in format 1, and then runs `changes` on them. */
async function storeOfFormat1(place: StoreSettings, ...changes: string[]): Promise<StoreSettings> {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-fixture-'));
	fs.cpSync(FIXTURE, folder, { recursive: true });
	const [source, target] = [await openDatabase({ folder }), await openDatabase(place)];
	await target.transaction(async (sql) => {
		if (target.dialect === 'postgres') await sql.run(`CREATE SCHEMA ${POSTGRES_SCHEMA}`);
		await sql.run('CREATE TABLE meta (id TEXT PRIMARY KEY, value TEXT NOT NULL)');
		for (const statement of MIGRATIONS[0](target.dialect)) await sql.run(statement);
		const tables = await source.all<{ name: string }>(
			`SELECT name FROM sqlite_schema WHERE type = 'table'`,
		);
		for (const { name } of tables)
			await insert(sql, name, await source.all<object>(`SELECT * FROM ${name}`));
		for (const change of changes) await sql.run(change);
	});
	await Promise.all([source.close(), target.close()]);
	fs.rmSync(folder, { recursive: true });
	return { ...place, secret: read('secret.key').toString().trim() };
}

export function upgradeContract(backend: Backend): void {
	let harness: FlowHarness;
	beforeEach(async () => {
		harness = await FlowHarness.open();
		const { madeAt, uidValidity } = JSON.parse(read('scene.json').toString());
		harness.now = Date.parse(madeAt) + HOUR;
		harness.mailbox.folder().uidValidity = uidValidity;
		await harness.mailbox.deliverMany(
			[1, 2, 3, 4, 5, 6].map((n) => read(`${n}.eml`)),
			{ date: new Date(madeAt) },
		);
	});
	afterEach(() => harness.close());

	test.each(['pending', 'failed'])(
		'a pause with its %s mail, an uncertain reply and the chain carry over',
		async (state) => {
			const settings = await storeOfFormat1(
				await backend.fresh(),
				'UPDATE mailboxes SET paused_at = 1',
				`UPDATE messages SET state = '${state}', reason = 'paused', attempt = 9, due_at = ${state === 'failed' ? 'NULL' : harness.now + HOUR} WHERE uid = 6`,
				`UPDATE messages SET migrated = 1 WHERE uid = 2`,
				`UPDATE messages SET organize = 'answered'`,
			);
			await harness.use(settings);
			const { run } = harness;

			const { anchor } = JSON.parse(read('audit.jsonl').toString().split('\n')[0]);
			expect(await verifyStore(harness.store, anchor)).toMatchObject({ ok: true, tail: 'checked' });
			expect((await listMessages(run, 'all', 9)).reverse()).toMatchObject([
				{ uid: 1, state: 'sent', subject: 'Question 1', verdict: 'match', waitingSince: null },
				{
					uid: 2,
					state: 'held',
					route: 'person',
					migrated: true,
					waitingSince: expect.any(String),
				},
				{ uid: 3, state: 'notice', reason: 'bulk' },
				{ uid: 4, state: 'uncertain' },
				{ uid: 5, state: 'sent', subject: null },
				{ uid: 6, reason: 'paused' },
			]);
			harness.trigger.organize = { action: 'markRead', when: 'answered' };
			expect(await harness.answer()).toEqual([]);
			const seen = (await harness.mailbox.messages()).filter(({ flags }) =>
				flags.includes('\\Seen'),
			);
			expect(seen.map(({ uid }) => uid)).toEqual([1, 5]);
			const causes = (await digest(run, 24)).attention.map(({ cause }) => cause);
			expect(causes).toEqual(expect.arrayContaining(['paused', 'migrated', 'uncertain']));

			expect(await resumeSending(run)).toMatchObject({ replayed: 1 });
			expect(await harness.answer()).toEqual(['sent']);
			expect(harness.recipients()).toEqual(['c6@example.com']);
			expect(await verifyStore(harness.store, anchor)).toMatchObject({ ok: true });
		},
	);

	test('a migration that fails halfway leaves format 1 as it was', async () => {
		const settings = await storeOfFormat1(await backend.fresh(), 'CREATE TABLE records (id TEXT)');

		await expect(harness.use(settings)).rejects.toThrow(/records/);

		const database = await openDatabase(settings);
		const found = [
			await readMeta(database, 'version'),
			await count(database, 'messages WHERE uid > 0'),
		];
		await database.close();
		expect(found).toEqual(['1', 6]);
	});
}
