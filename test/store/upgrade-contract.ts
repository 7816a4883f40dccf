import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HOUR } from '../../src/duration';
import { verifyStore } from '../../src/flows/audit/verify';
import { digest } from '../../src/flows/ledger/digest';
import { replay } from '../../src/flows/ledger/corrections';
import { resumeSending } from '../../src/flows/ledger/pause';
import { listMessages } from '../../src/flows/ledger/views';
import { reviewReply } from '../../src/flows/reply/review';
import { count, insert } from '../../src/store/database';
import { readMeta } from '../../src/store/meta';
import { openDatabase } from '../../src/store/open';
import { MIGRATIONS, POSTGRES_SCHEMA } from '../../src/store/schema';
import type { StoreSettings } from '../../src/store/settings';
import type { Backend } from './backend';
import { FlowHarness } from '../../testkit/flow-harness';
import { priceAt } from '../../testkit/flow-settings';

const read = (fixture: string, name: string) =>
	fs.readFileSync(path.join(__dirname, 'fixtures', fixture, name));
const anchorOf = (fixture: string) =>
	JSON.parse(read(fixture, 'audit.jsonl').toString().split('\n')[0]).anchor;

/** Gives the place the rows of a released fixture, in its format, and then runs `changes` on them. */
async function storeOf(
	fixture: string,
	place: StoreSettings,
	...changes: string[]
): Promise<StoreSettings> {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-fixture-'));
	fs.cpSync(path.join(__dirname, 'fixtures', fixture), folder, { recursive: true });
	const [source, target] = [await openDatabase({ folder }), await openDatabase(place)];
	const migrations = MIGRATIONS.slice(0, Number(await readMeta(source, 'version')));
	await target.transaction(async (sql) => {
		if (target.dialect === 'postgres') await sql.run(`CREATE SCHEMA ${POSTGRES_SCHEMA}`);
		await sql.run('CREATE TABLE meta (id TEXT PRIMARY KEY, value TEXT NOT NULL)');
		for (const statement of migrations.flatMap((it) => it(target.dialect)))
			await sql.run(statement);
		const tables = await source.all<{ name: string }>(
			`SELECT name FROM sqlite_schema WHERE type = 'table'`,
		);
		for (const { name } of tables)
			await insert(sql, name, await source.all<object>(`SELECT * FROM ${name}`));
		for (const change of changes) await sql.run(change);
	});
	await Promise.all([source.close(), target.close()]);
	fs.rmSync(folder, { recursive: true });
	return { ...place, secret: read(fixture, 'secret.key').toString().trim() };
}

export function upgradeContract(backend: Backend): void {
	let harness: FlowHarness;
	beforeEach(async () => (harness = await FlowHarness.open()));
	afterEach(() => harness.close());

	/** Puts the fixture's mail in the mailbox, an hour after it was made. */
	async function setScene(fixture: string, mails: number) {
		const scene = JSON.parse(read(fixture, 'scene.json').toString());
		harness.now = Date.parse(scene.madeAt) + HOUR;
		harness.mailbox.folder().uidValidity = scene.uidValidity;
		await harness.mailbox.deliverMany(
			Array.from({ length: mails }, (_, at) => read(fixture, `${at + 1}.eml`)),
			{ date: new Date(scene.madeAt) },
		);
		return scene;
	}

	test.each(['pending', 'failed'])(
		'a pause with its %s mail, an uncertain reply and the chain carry over',
		async (state) => {
			await setScene('format-1', 6);
			const settings = await storeOf(
				'format-1',
				await backend.fresh(),
				'UPDATE mailboxes SET paused_at = 1',
				`UPDATE messages SET state = '${state}', reason = 'paused', attempt = 9, due_at = ${state === 'failed' ? 'NULL' : harness.now + HOUR} WHERE uid = 6`,
				`UPDATE messages SET migrated = 1 WHERE uid = 2`,
				`UPDATE messages SET organize = 'answered'`,
			);
			await harness.use(settings);
			const { run } = harness;

			const anchor = anchorOf('format-1');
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

	/**
	 * Release 0.2.0 left these, with delivery at $2 and sending paused:
	 *
	 *     1  answered in part; a person's reply met a 451, and was then forgotten
	 *     2  answered in part, and waits for its review
	 *     3  acknowledged, and waits for its review
	 *     4  answered in part; a person's reply is deferred
	 *     5  acknowledged; a person's reply is deferred
	 *     6  answered in part, and the hand-off failed
	 *     7  an automatic reply is deferred
	 *     8  a partial answer is deferred, and a person's reply behind it
	 */
	test('all that format 2 had promised is kept', async () => {
		const fixture = 'format-2-promises';
		const { holds } = await setScene(fixture, 8);
		await harness.use(await storeOf(fixture, await backend.fresh()));
		const { run } = harness;
		const waiting = async () => (await listMessages(run, 'forPerson', 9)).map(({ uid }) => uid);
		const texts = () =>
			harness.smtp.messages.map(
				({ to, raw }) => `${to} ${/\$\d+|to customer \d|Mine/.exec(`${raw}`)}`,
			);

		expect(await verifyStore(harness.store, anchorOf(fixture))).toMatchObject({ ok: true });
		expect(await waiting()).toEqual([1, 2, 3, 6]);
		harness.facts = [priceAt(28)];
		expect(await harness.answer()).toEqual(['held']);
		expect(harness.handed[0].card?.text).toMatch(/Question 6.*Sent to them already.*\$2\./s);
		expect(harness.reports.map(({ cause }) => cause)).toEqual(['unsent']);

		await resumeSending(run);
		await harness.answer();
		await replay(run, (await listMessages(run, 'forPerson', 1))[0].id);
		await harness.answer();
		for (const holdId of Object.values(holds)) {
			const review = { gate: { holdId }, text: 'Mine', reviewer: 'Owner' };
			await harness.send(await reviewReply(run, { ...review, decision: 'send' }));
		}

		expect(texts().sort()).toEqual([
			'c1@example.com to customer 1',
			'c2@example.com Mine',
			'c3@example.com Mine',
			'c4@example.com to customer 4',
			'c5@example.com to customer 5',
			'c7@example.com $28',
			'c8@example.com $28',
			'c8@example.com to customer 8',
		]);
		expect([await waiting(), harness.modelCalls]).toEqual([[6], 2]);
		expect(await verifyStore(harness.store, anchorOf(fixture))).toMatchObject({ ok: true });
	});

	test('a migration that fails halfway leaves format 1 as it was', async () => {
		const settings = await storeOf(
			'format-1',
			await backend.fresh(),
			'CREATE TABLE records (id TEXT)',
		);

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
