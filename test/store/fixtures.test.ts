import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HOUR } from '../../src/duration';
import { runCommand } from '../../src/cli/commands';
import { verifyStore } from '../../src/flows/audit/verify';
import { listMessages } from '../../src/flows/ledger/views';
import { STORE_VERSION } from '../../src/store/migrate';
import type { Store } from '../../src/store/store';
import { letter } from '../simulation/promises';
import { FlowHarness } from '../../testkit/flow-harness';

/** The present format gets its fixture when it is released, and every earlier one must have one. */
const FORMATS = Array.from({ length: STORE_VERSION }, (_, index) => index + 1).filter(
	(it) => it < STORE_VERSION || fs.existsSync(path.join(__dirname, 'fixtures', `format-${it}`)),
);

describe.each(FORMATS)('a store of format %i', (format) => {
	let harness: FlowHarness;
	let folder: string;
	const read = (name: string) => fs.readFileSync(path.join(folder, name));

	beforeEach(async () => {
		harness = await FlowHarness.open();
		folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-fixture-'));
		fs.cpSync(path.join(__dirname, 'fixtures', `format-${format}`), folder, { recursive: true });
	});
	afterEach(async () => {
		await harness.close();
		fs.rmSync(folder, { recursive: true });
	});

	test('verifies, and so does its export', async () => {
		const [header, ...rows] = read('audit.jsonl').toString().trim().split('\n');
		const verification = await verifyStore(
			await harness.use({ folder }),
			JSON.parse(header).anchor,
		);
		expect(verification).toMatchObject({ ok: true, tail: 'checked', rows: rows.length });

		const lines: string[] = [];
		const print = (line: string) => void lines.push(line);
		const args = ['audit', 'verify', path.join(folder, 'audit.jsonl'), '--store', folder];
		expect([await runCommand(args, { print, warn: print }), lines[0]]).toEqual([
			0,
			expect.stringContaining(`whole over ${rows.length} rows`),
		]);
	});

	test('sends its approval, knows its mail again, and takes new mail', async () => {
		const { madeAt, uidValidity, item } = JSON.parse(read('scene.json').toString());
		const date = new Date(madeAt);
		const mail = [1, 2, 3, 4, 5, 6].map((n) => read(`${n}.eml`));
		harness.now = date.getTime() + HOUR;
		harness.mailbox.folder().uidValidity = uidValidity;
		await harness.mailbox.deliverMany(mail, { date });
		await harness.use({ folder });

		expect((await listMessages(harness.run, 'all', 9)).reverse()).toMatchObject([
			{ state: 'sent', subject: 'Question 1', verdict: 'match' },
			{ state: 'held', subject: 'Question 2' },
			{ state: 'notice', reason: 'bulk' },
			{ state: 'uncertain', subject: 'Question 4' },
			{ state: 'sent', subject: null, address: null },
			{ state: 'waiting', subject: 'Question 6' },
		]);
		expect(await harness.send(item)).toMatchObject({ status: 'sent' });
		expect(await harness.receive()).toMatchObject([{ attempt: 2 }]);

		await harness.mailbox.recreate([...mail, letter(7, 'answerable', date)], { date });
		harness.mailbox.folder().uidValidity = uidValidity + 1;
		expect(await harness.answer()).toEqual(['sent']);
		expect(harness.recipients()).toEqual(['c6@example.com', 'c7@example.com']);
		expect(await verifyStore(harness.store)).toMatchObject({ ok: true });
	});

	test('has the tables and indexes of a new store once it is opened', async () => {
		const schemaOf = async ({ sql }: Store) => {
			const rows = await sql.all<{ sql: string | null }>(
				'SELECT sql FROM sqlite_schema ORDER BY name',
			);
			return rows.map((row) => row.sql?.replace(/\s+/g, ' '));
		};
		const fresh = await schemaOf(await harness.use({ folder: path.join(folder, 'new') }));
		expect(await schemaOf(await harness.use({ folder }))).toEqual(fresh);
	});
});
