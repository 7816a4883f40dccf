import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gateCommand } from '../../src/cli/gate-command';

const folder = mkdtempSync(join(tmpdir(), 'gate-command-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer) {
	writeFileSync(join(folder, name), content);
	return join(folder, name);
}

const FACT = 'Hire costs £25 per day.';
const facts = file('facts.md', `# Acme\n- ${FACT}`);
const draft = (reply: string, more = {}) => JSON.stringify({ reply, facts: [FACT], ...more });

async function run(...args: string[]) {
	const lines: string[] = [];
	const code = await gateCommand.run(args, { print: (line) => lines.push(line), warn: jest.fn() });
	return { code, output: lines.join('\n') };
}

test('an approved draft exits with 0, also as Windows saves it', async () => {
	const path = file('good.json', Buffer.from(`\ufeff${draft(FACT)}\r\n`, 'utf16le'));

	expect(await run(facts, path)).toEqual({ code: 0, output: expect.stringMatching(/^Approved/) });
});

test('a held draft exits with 1, and its words are underlined above the repair', async () => {
	const { code, output } = await run(
		facts,
		file('bad.json', draft('Hi,\nHire costs £20 per day.')),
	);

	expect(code).toBe(1);
	expect(output).toContain(
		['  reply: Hire costs £20 per day.', '                    ^^^'].join('\n'),
	);
	expect(output.split('This repair would pass')[1]).toContain(FACT);
});

test("a draft's control characters do not reach the terminal", async () => {
	const { output } = await run(facts, file('escape.json', draft(`${FACT} \u001b[2J`)));

	expect(output).toContain('hiddenCharacters');
	expect(output).not.toContain('\u001b');
});

test('the options reach the gate, and --json prints its result', async () => {
	const path = file('options.json', draft(`${FACT}\nKeep rolling!\nMaria`));
	const options = ['--courtesy', 'Keep rolling!', '--signature', 'Maria'];

	expect(JSON.parse((await run(facts, path, ...options, '--json')).output).verdict).toBe(
		'approved',
	);
	expect((await run(facts, path)).code).toBe(1);
});

test('the arguments of 0.2.0 are taken, and let nothing more pass', async () => {
	const reworded = file('reworded.json', draft('Cycles: £25 per day.'));
	const options = ['--synonyms', 'hire,cycle', '--mode', 'values'];

	expect((await run(facts, file('same.json', draft(FACT)), ...options)).code).toBe(0);
	expect((await run(facts, reworded, ...options)).code).toBe(1);
});

test('the mail beside a draft is checked', async () => {
	const item = { draft: JSON.parse(draft(FACT)), mail: { from: 'a@example.com', answered: true } };

	expect((await run(facts, file('mail.json', JSON.stringify(item)))).output).toContain(
		'alreadyAnswered',
	);
});

test('JSON Lines give a summary, and fail on a verdict that was not expected', async () => {
	const asExpected = [draft(FACT), '', draft('Hire is free.', { expect: 'hold' })];
	const surprising = [...asExpected, draft('Hire costs £2 per day.')];

	expect((await run(facts, file('a.jsonl', asExpected.join('\n')))).code).toBe(0);
	const { code, output } = await run(facts, file('b.jsonl', surprising.join('\n')));
	expect(code).toBe(1);
	expect(output).toMatch(/^line 4: held, wrongValue/);
	expect(output).toContain('3 drafts: 1 approved, 2 held (2 with a repair), 1 not as expected.');
});

test.each([
	[[facts], 'Give a fact file and a draft'],
	[[facts, facts, '--fast'], "Unknown option '--fast'"],
	[[facts, join(folder, 'none.json')], 'there is no such file'],
	[[folder, facts], 'it is a folder'],
	[[facts, facts], 'is not JSON'],
	[[facts, file('empty.json', '')], 'is empty'],
	[[facts, file('other.json', '{"a": 1}')], 'holds no draft'],
	[[facts, file('cut.jsonl', `${draft(FACT)}\n{"reply\n`)], 'line 2, is not JSON'],
	[[facts, file('mode.json', draft(FACT)), '--mode', 'lax'], 'no such mode'],
])('bad input %# is a Problem', async (args, message) => {
	await expect(run(...args)).rejects.toMatchObject({
		name: 'Problem',
		message: expect.stringContaining(message),
	});
});
