import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { runCommand } from '../../../src/cli/commands';
import { verifyStore } from '../../../src/flows/audit/verify';
import { moveStore } from '../../../src/store/copy';
import { count, type Database, type Value } from '../../../src/store/database';
import { openDatabase, openStore } from '../../../src/store/open';
import { TABLES } from '../../../src/store/schema';
import type { Store } from '../../../src/store/store';
import { lastWordContract } from '../../ledger/last-word-contract';
import { promiseContract } from '../../ledger/promise-contract';
import { Schedule } from '../../simulation/schedule';
import { type Backend, SECRET } from '../../store/backend';
import { failureContract } from '../../store/failure-contract';
import { FlowHarness } from '../../../testkit/flow-harness';
import { queryContract } from '../../store/query-contract';
import { upgradeContract } from '../../store/upgrade-contract';
import {
	type Postgres,
	program,
	question,
	questions,
	removeFolder,
	scratchFolder,
	startPostgres,
} from '../../../testkit/real';

let postgres: Postgres;
let databases = 0;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.close());

/** In the database that was made last. */
const administer = (statement: string) => postgres.query(statement, `store${databases}`);

/** Raises PostgreSQL's own code for a full disk at each insert into the table. */
const failingInserts = (table: string) => `
	CREATE FUNCTION safe_reply.no_room() RETURNS trigger LANGUAGE plpgsql
		AS $$ BEGIN RAISE disk_full; END $$;
	CREATE TRIGGER no_room BEFORE INSERT ON safe_reply.${table} EXECUTE FUNCTION safe_reply.no_room()`;

const backend = {
	fresh: async () => ({
		databaseUrl: await postgres.createDatabase(`store${++databases}`),
		secret: SECRET,
	}),
	remove: () => administer('DROP SCHEMA safe_reply CASCADE'),
	async fillDisk() {
		await administer(failingInserts('audit'));
		return () => administer('DROP FUNCTION safe_reply.no_room CASCADE');
	},
	async interrupt() {
		await postgres.stop();
		return () => postgres.start();
	},
} satisfies Backend;

describe('queries', () => queryContract(backend));
describe('promises', () => promiseContract(backend.fresh));
describe('last word', () => lastWordContract(backend.fresh));
describe('upgrade', () => upgradeContract(backend));
describe('failures', () => failureContract(backend));

describe('PostgreSQL', () => {
	let harness: FlowHarness;
	beforeEach(async () => (harness = await FlowHarness.open()));
	afterEach(() => harness.close());

	test("a user who only owns the schema can work, and n8n's tables are left alone", async () => {
		const { databaseUrl } = await backend.fresh();
		await administer('CREATE USER clerk; CREATE TABLE public.messages (n8n TEXT)');
		const settings = {
			databaseUrl: databaseUrl.replace('postgres@', 'clerk:hunter2@'),
			secret: SECRET,
		};
		const refusal = await harness.use(settings).catch(({ message }) => message);
		expect(refusal).toMatch(/permission denied/);
		expect(refusal).not.toContain('hunter2');

		await administer('CREATE SCHEMA safe_reply AUTHORIZATION clerk');
		await harness.use(settings);
		await harness.mailbox.deliver(question(1));
		expect(await harness.answer()).toEqual(['sent']);
		const tables = await administer(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
		expect(tables).toEqual([{ tablename: 'messages' }]);
	});

	test('a dump of the schema restores to a store that carries on', async () => {
		const [original, restored] = [await backend.fresh(), await backend.fresh()];
		await harness.use(original);
		await harness.mailbox.deliver(question(1));
		await harness.answer();
		const programs = path.dirname(fs.realpathSync(await program('postgres')));
		const input = execFileSync(path.join(programs, 'pg_dump'), [
			'--schema=safe_reply',
			original.databaseUrl,
		]);
		execFileSync(path.join(programs, 'psql'), ['-v', 'ON_ERROR_STOP=1', restored.databaseUrl], {
			input,
		});

		const store = await harness.use(restored);
		await harness.mailbox.recreate(questions(1, 2));
		expect(await harness.answer()).toEqual(['sent']);
		expect(await verifyStore(store)).toMatchObject({ ok: true });
	});

	test('a failed statement that is ignored does not pass for a commit', async () => {
		const { database } = await harness.use(await backend.fresh());
		const ignoring = database.transaction((sql) => sql.run('SELECT 1 / 0').catch(() => 0));
		await expect(ignoring).rejects.toThrow('rolled back');
	});

	test('simulated schedules keep the promises here too', async () => {
		const store = await harness.use(await backend.fresh());
		for (let seed = 1; seed <= 12; seed++) {
			const { findings } = await new Schedule(
				{ store, imap: harness.imap, smtp: harness.smtp },
				seed,
			).run();
			expect([seed, ...Object.values(findings).flat()]).toEqual([seed]);
		}
		expect(await verifyStore(store)).toMatchObject({ ok: true });
	});
});

describe('safe-reply store copy', () => {
	let harness: FlowHarness;
	let folder: string;
	let source: Store;
	let target: { databaseUrl: string; secret: string };

	beforeEach(async () => {
		harness = await FlowHarness.open();
		folder = scratchFolder('source');
		source = await harness.use({ folder });
		harness.trigger.startFrom = { kind: 'new' };
		await harness.mailbox.deliverMany(questions(11, 13));
		await harness.answer();
		await harness.mailbox.deliver(question(1));
		await harness.answer();
		await harness.mailbox.deliver(question(2));
		await harness.answer({ mode: 'draft' });
		await harness.mailbox.deliver(question(3));
		const secret = fs.readFileSync(path.join(folder, 'secret.key'), 'utf8').trim();
		target = { ...(await backend.fresh()), secret };
	});
	afterEach(async () => {
		await harness.close();
		removeFolder(folder);
	});

	async function copy(url = target.databaseUrl): Promise<string> {
		const lines: string[] = [];
		const print = (line: string) => void lines.push(line);
		const code = await runCommand(['store', 'copy', url, '--store', folder], {
			print,
			warn: print,
		});
		return `${code}: ${lines.join('\n')}`;
	}

	async function contents({ sql }: Store): Promise<Record<string, string[]>> {
		const tables: Record<string, string[]> = {};
		for (const table of Object.keys(TABLES)) {
			tables[table] = (await sql.all(`SELECT * FROM ${table}`))
				.map((row) => JSON.stringify(row))
				.sort();
		}
		return tables;
	}

	/** The third message is new to the store, and the first is known to be answered. */
	async function expectToCarryOn(): Promise<void> {
		await harness.mailbox.recreate(questions(1, 3));
		await harness.answer();
		expect(harness.recipients()).toEqual(['c1@example.com', 'c3@example.com']);
		expect(await verifyStore(harness.store)).toMatchObject({ ok: true });
	}

	/** A move to the target, with its transaction wrapped. */
	async function moveWith(
		change: (database: Database) => Database['transaction'],
	): Promise<unknown> {
		const database = await openDatabase(target);
		const faulty = Object.assign(Object.create(database), { transaction: change(database) });
		return await moveStore(source, faulty).finally(() => database.close());
	}

	test('moves every row of every table, and retires the source', async () => {
		await source.transaction({}, (tx) => {
			for (let row = 0; row < 4500; row++) tx.audit({ event: 'trail', outcome: 'accepted' });
		});
		for (const statement of [
			`mailbox_aliases VALUES ('name', 'mailbox')`,
			`alarms VALUES ('mailbox', 'paused', 1, 1, 0)`,
			`conditions VALUES ('mailbox', 'modelLimit', 1, 1, NULL)`,
			`questions VALUES ('message', 'topic', 'mailbox', 'correspondent', 'sealed', ${Number.MAX_SAFE_INTEGER})`,
			`facts VALUES ('id', 'mailbox', 1, 'sealed')`,
			`fact_sources VALUES ('id', 'mailbox', 1, 'sealed')`,
			`fact_parts VALUES ('id', 'source', 0, 0, 0, NULL, 0, NULL, 'sealed')`,
			`desk_logins VALUES ('id', 1, ${Number.MAX_SAFE_INTEGER})`,
			`records VALUES ('id', 'correspondent', 'sealed', ${Number.MAX_SAFE_INTEGER})`,
			`files VALUES ('id', 'sealed', ${Number.MAX_SAFE_INTEGER})`,
		]) {
			await source.sql.run(`INSERT INTO ${statement}`);
		}
		const before = await contents(source);
		const tables = await source.sql.all<{ name: string }>(
			`SELECT name FROM sqlite_schema WHERE type = 'table'`,
		);
		expect(tables.filter(({ name }) => !before[name]?.length)).toEqual([]);

		expect(await copy()).toMatch(/^0: .*chain is whole/s);
		await expect(harness.answer()).rejects.toMatchObject({ code: 'storeMoved' });
		expect(await contents(await harness.use(target))).toEqual(before);
		await expectToCarryOn();
		await expect(administer('TRUNCATE safe_reply.audit')).rejects.toThrow('append-only');

		await backend.remove();
		expect(await copy()).toMatch(/^2: .*was moved to PostgreSQL/);
	});

	test('leaves a database that holds another store, and the source, as they are', async () => {
		const other = await openStore(target);
		expect(await copy()).toMatch(/^2: .*already holds a Safe Reply store/);
		expect(await count(other.sql, 'messages').finally(() => other.close())).toBe(0);
		await expectToCarryOn();
	});

	test('changes neither side when the connection is lost halfway', async () => {
		const moving = moveWith(
			(database) => (work) =>
				database.transaction((sql) =>
					work({
						all: sql.all,
						async run(statement, values) {
							if (statement.startsWith('INSERT INTO replies')) {
								await sql.all('SELECT pg_terminate_backend(pg_backend_pid())');
							}
							return await sql.run(statement, values);
						},
					}),
				),
		);
		await expect(moving).rejects.toMatchObject({ code: 'storeUnavailable' });
		expect(await administer(`SELECT 1 FROM pg_namespace WHERE nspname = 'safe_reply'`)).toEqual([]);
		await expectToCarryOn();
		expect(await copy()).toMatch(/^0: /);
	});

	test('keeps the source when the chain arrives changed', async () => {
		const changed = (value: Value) => (value === 'claimed' ? 'refused' : value);
		const moving = moveWith(
			(database) => (work) =>
				database.transaction((sql) =>
					work({
						all: sql.all,
						run: (statement, values) => sql.run(statement, values?.map(changed)),
					}),
				),
		);
		await expect(moving).rejects.toMatchObject({ code: 'badCopy' });
		await expectToCarryOn();
	});

	test.each(['before', 'after'])(
		'can be run again after a crash just %s the commit',
		async (moment) => {
			const crash = () => Promise.reject(new Error('Killed.'));
			const moving = moveWith(
				(database) => (work) =>
					moment === 'before'
						? database.transaction((sql) => work(sql).then(crash))
						: database.transaction(work).then(crash),
			);
			await expect(moving).rejects.toThrow('Killed.');
			await expect(harness.answer()).rejects.toMatchObject({ code: 'storeMoved' });
			expect(await copy((await backend.fresh()).databaseUrl)).toMatch(/^2: .*was moved/);

			expect(await copy()).toMatch(/^0: /);
			await harness.use(target);
			await expectToCarryOn();
		},
	);
});
