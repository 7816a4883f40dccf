import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { factsCommand } from '../../src/cli/facts-command';

const folder = mkdtempSync(join(tmpdir(), 'facts-command-'));
afterAll(() => rmSync(folder, { recursive: true }));

const FILE = '# Acme\n## Hire\n- Hire costs £25.\nINTERNAL: a secret\n## Sales\n- Nails cost £1.';

async function run(content: string, ...options: string[]) {
	const path = join(folder, 'facts.md');
	writeFileSync(path, content);
	let output = '';
	const print = (line: string) => (output += `${line}\n`);
	return { code: await factsCommand.run([path, ...options], { print, warn: print }), output };
}

test('lists what is quotable, and what is withheld by its line alone', async () => {
	const { code, output } = await run(FILE);

	expect(code).toBe(0);
	expect(output).toMatch(/Quotable \(2\):\n {2}Hire\n {4}F\w{8} {2}Hire costs £25\./);
	expect(output).toContain('Withheld (1):\n  line 4: internal');
	expect(output).not.toContain('secret');
});

test('a warning exits with 1', async () => {
	const { code, output } = await run(`${FILE}\n- Screws are free (valid until 31.2.2026).`);

	expect(code).toBe(1);
	expect(output).toContain('Line 7 is withheld: the date');
});

test('--section narrows the file, and --json prints the sheet', async () => {
	const { output } = await run(FILE, '--section', 'Sales', '--json');

	expect(JSON.parse(output).facts).toMatchObject([{ text: 'Nails cost £1.', line: 6 }]);
});

test('an empty file is a Problem', async () => {
	await expect(run('')).rejects.toMatchObject({ code: 'factFileEmpty' });
});
