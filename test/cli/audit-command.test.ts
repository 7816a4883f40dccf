import '../quick-keys';
import fs from 'node:fs';
import path from 'node:path';
import { runCommand } from '../../src/cli/commands';
import { DAY } from '../../src/duration';
import { readKeyFile } from '../../src/store/key-file';
import { mailboxState } from '../../src/ledger/mailboxes';
import { checkStoreId } from '../../src/store/store-id';
import { MAILBOX, ScratchTrail, senders } from '../audit/scratch-trail';

let trail: ScratchTrail;

beforeEach(async () => {
	trail = await ScratchTrail.open();
	await trail.receive(senders(2), 'Größe');
	trail.now += DAY;
	await trail.receive(senders(2));
	process.env.SAFE_REPLY_FOLDER = trail.folder;
});
afterEach(async () => {
	delete process.env.SAFE_REPLY_SECRET;
	delete process.env.SAFE_REPLY_NEW_SECRET;
	await trail.close();
});

async function run(...args: string[]) {
	const result = { code: 0, out: '', err: '' };
	result.code = await runCommand(args, {
		print: (line) => void (result.out += `${line}\n`),
		warn: (line) => void (result.err += `${line}\n`),
	});
	return result;
}

const scratch = (name: string) => path.join(trail.root, name);
const saying = (code: number, text: string) => ({
	code,
	[code === 2 ? 'err' : 'out']: expect.stringContaining(text),
});

describe('safe-reply', () => {
	const COMMANDS = ['gate', 'facts', 'guard', 'audit', 'store'];

	test('has help for itself and for each command', async () => {
		const { code, out } = await run('--help');

		expect(code).toBe(0);
		for (const name of COMMANDS) {
			expect(out).toContain(`\n  ${name} `);
			expect(await run(name, '-h')).toMatchObject(saying(0, `safe-reply ${name}`));
		}
	});

	test.each([
		['', 'Usage'],
		['constructor', 'There is no command'],
		['audit', 'Choose verify, export or erase'],
		['audit verify --nope', 'safe-reply audit --help'],
		['audit verify --since 2026-01-01', '--since does not go with verify'],
		['audit verify --anchor=', '--anchor is empty'],
		['audit verify --anchor hello', 'anchor was not signed'],
		['audit verify nothing.jsonl', 'There is no file'],
		['audit export rows.jsonl', 'Too many arguments'],
		['audit export --event sent', 'no such event'],
		['audit export --since 01/02/2026', '--since is not a date'],
		['audit export --correspondent Ana', 'not an email address'],
		['audit erase', 'not an email address'],
		['audit erase a@example.com b@example.com', 'Too many arguments'],
		['store', 'one of: info'],
		['store backup', 'a folder'],
		['store rotate my-new-secret', 'Too many arguments'],
		['store accept yes', 'not the ID of a lost store'],
	])('"%s" exits with 2 and says why', async (line, text) => {
		expect(await run(...line.split(' ').filter(Boolean))).toMatchObject({
			...saying(2, text),
			out: '',
		});
	});

	test('makes no store where there is none', async () => {
		const result = await run('audit', 'verify', '--store', scratch('none'));

		expect(result).toMatchObject(saying(2, 'There is no Safe Reply store'));
		expect(fs.existsSync(scratch('none'))).toBe(false);
	});
});

describe('audit verify', () => {
	async function verifyText(change: (text: string) => string | Buffer, ...args: string[]) {
		fs.writeFileSync(scratch('rows.jsonl'), change((await run('audit', 'export')).out));
		return await run('audit', 'verify', scratch('rows.jsonl'), ...args);
	}
	const lines = (change: (all: string[]) => string[]) => (text: string) =>
		change(text.trim().split('\n')).join('\n');

	const reordered = (line: string) =>
		JSON.stringify(JSON.parse(line), (_, value) =>
			value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
		);

	test('gives an anchor for a whole store, and exits with 1 for a cut one', async () => {
		const { anchor } = JSON.parse((await run('audit', 'verify', '--json')).out);
		expect(await run('audit', 'verify')).toMatchObject(saying(0, anchor));

		await trail.tamper('DELETE FROM audit WHERE seq = 4');

		expect(await run('audit', 'verify', '--anchor', anchor)).toMatchObject(
			saying(1, 'row 4 and those'),
		);
	});

	test('does not check the store beside a file in place of that file', async () => {
		const copy = path.join(trail.folder, 'last-week.sqlite');
		fs.writeFileSync(copy, '');

		expect(await run('audit', 'verify', copy)).toMatchObject(saying(2, 'store.sqlite'));
	});

	test.each([
		[
			'with a byte order mark and CRLF',
			(text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`,
		],
		['with its keys in another order', lines((all) => all.map(reordered))],
		['as UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
	])('accepts an export saved %s', async (_, change) => {
		expect(await verifyText(change)).toMatchObject(saying(0, 'whole over 4 rows'));
	});

	test.each([
		['row 1 was edited', (text: string) => text.replace('Größe', 'Other')],
		['row 2 is missing', lines((all) => all.toSpliced(2, 1))],
		['row 2 is out of order', lines(([head, a, b, c, d]) => [head, a, c, b, d])],
		['row 4 and those after it were cut', lines((all) => all.slice(0, -1))],
	])('finds in an export that %s', async (finding, change) => {
		expect(await verifyText(change)).toMatchObject(saying(1, finding));
	});

	describe.each([undefined, null, '', 0, 4])("with the export's anchor set to %j", (anchor) => {
		test.each([4, 3, 0])('refuses it with %d of 4 rows', async (kept) => {
			const cut = lines(([head, ...rows]) => [
				JSON.stringify({ ...JSON.parse(head), anchor }),
				...rows.slice(0, kept),
			]);

			expect(await verifyText(cut)).toMatchObject(saying(2, 'has no anchor'));
		});
	});

	test('needs only the export and the secret, and follows a rotation', async () => {
		await run('store', 'rotate');
		await run('audit', 'export', '--out', scratch('all.jsonl'));
		process.env.SAFE_REPLY_FOLDER = scratch('none');

		process.env.SAFE_REPLY_SECRET = readKeyFile(trail.folder);
		expect(await run('audit', 'verify', scratch('all.jsonl'))).toMatchObject(saying(0, '5 rows'));
		process.env.SAFE_REPLY_SECRET = 'some other secret altogether';
		expect(await run('audit', 'verify', scratch('all.jsonl'))).toMatchObject(
			saying(2, 'does not fit this export'),
		);
	});

	test.each(['', 'seq,at\n1,2\n', 'null\n', '{"safeReplyAudit":1,"keys":[null]}'])(
		'refuses %j',
		async (text) => {
			expect(await verifyText(() => text)).toMatchObject(
				saying(2, 'Only a full JSON Lines export'),
			);
		},
	);
});

describe('audit export', () => {
	const seqs = async (...args: string[]) =>
		(await run('audit', 'export', ...args)).out
			.split('\n')
			.filter(Boolean)
			.map((line) => JSON.parse(line).seq);

	test('filters, and records itself', async () => {
		const [{ correspondent }] = await trail.records();

		expect(await seqs('--since', '2026-03-02')).toEqual([3, 4]);
		expect(await seqs('--until', '2026-03-02')).toEqual([1, 2]);
		expect(await seqs('--correspondent', 'Person2@example.com')).toEqual([2, 4]);
		expect(await seqs('--correspondent', correspondent!)).toEqual([1, 3]);
		expect(await seqs('--event', 'trail')).toEqual([5, 6, 7, 8]);
	});

	test('writes a file that only its owner can read, and never over another', async () => {
		const args = ['audit', 'export', '--csv', '--out', scratch('rows.csv')];
		await run(...args);
		const written = fs.readFileSync(scratch('rows.csv'), 'utf8');

		expect(written).toMatch(/^\uFEFFseq,at,/);
		expect(fs.statSync(scratch('rows.csv')).mode & 0o777).toBe(0o600);
		expect(await run(...args)).toMatchObject(saying(2, 'exists'));
		expect(fs.readFileSync(scratch('rows.csv'), 'utf8')).toBe(written);
	});
});

test('audit erase reaches every mailbox, and exits with 1 for a stranger', async () => {
	await trail.receive(senders(1), 'Hello', 'mailbox-2');

	expect(await run('audit', 'erase', 'person1@example.com')).toMatchObject(saying(0, 'deleted: 2'));
	expect(await run('audit', 'erase', 'person1@example.com')).toMatchObject(
		saying(1, 'does not know'),
	);
});

describe('store', () => {
	test('info', async () => {
		const { out } = await run('store', 'info');

		expect(out).toContain(`id: ${trail.store.id}\n`);
		expect(out).toContain('audit rows: 4\n');
	});

	test('backup copies a store in use, without its secret, and never over another', async () => {
		const backup = scratch('backup');
		expect((await run('store', 'backup', backup)).code).toBe(0);

		expect(fs.readdirSync(backup)).toEqual(['store.sqlite']);
		expect(await run('store', 'backup', backup)).toMatchObject(saying(2, 'exists'));
		expect(await run('audit', 'verify', backup)).toMatchObject(saying(2, 'SAFE_REPLY_SECRET'));
		process.env.SAFE_REPLY_SECRET = readKeyFile(trail.folder);
		expect(await run('audit', 'verify', backup)).toMatchObject(saying(0, 'whole over 4 rows'));
	});

	test('pause stops every mailbox', async () => {
		expect(await run('store', 'pause')).toMatchObject(saying(0, 'paused: 1'));
		expect((await mailboxState(trail.store.sql, MAILBOX)).paused_at).not.toBeNull();
	});

	test('rotate changes the secret when a new one is set, and refuses a weak one', async () => {
		process.env.SAFE_REPLY_NEW_SECRET = 'short';
		expect(await run('store', 'rotate')).toMatchObject(saying(2, 'at least 16'));
		process.env.SAFE_REPLY_NEW_SECRET = 'a new secret of some length';
		expect(await run('store', 'rotate')).toMatchObject(saying(0, 'key 2'));

		expect(await run('audit', 'verify')).toMatchObject(saying(2, 'does not fit'));
		process.env.SAFE_REPLY_SECRET = process.env.SAFE_REPLY_NEW_SECRET;
		expect(await run('audit', 'verify')).toMatchObject(saying(0, '5 rows'));
	});

	test('accept lets the workflows of that one lost store carry on', async () => {
		const [lost, another] = ['a', 'b'].map((it) => ({ safeReplyStoreId: it.repeat(16) }));

		expect((await run('store', 'accept', lost.safeReplyStoreId)).code).toBe(0);

		await checkStoreId(trail.store, lost);
		expect(lost.safeReplyStoreId).toBe(trail.store.id);
		await expect(checkStoreId(trail.store, another)).rejects.toMatchObject({
			code: 'storeSwapped',
		});
	});
});
