import fs from 'node:fs';
import path from 'node:path';
import { runCommand } from '../../src/cli/commands';

test('audit verify accepts an export that version 0.1.0 made', async () => {
	const released = path.join(__dirname, '../store/fixtures/format-1');
	process.env.SAFE_REPLY_SECRET = fs.readFileSync(`${released}/secret.key`, 'utf8').trim();
	const print = jest.fn();

	const code = await runCommand(['audit', 'verify', `${released}/audit.jsonl`], {
		print,
		warn: print,
	});

	expect([code, print.mock.calls.join()]).toEqual([
		0,
		expect.stringContaining('whole over 30 rows'),
	]);
});
