import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { guardCommand } from '../../src/cli/guard-command';
import { ai, base, sketch } from '../guard/sketch';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-guard-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function save(name, content) {
	fs.writeFileSync(path.join(folder, name), content);
	return path.join(folder, name);
}

function withTool(name) {
	const nodes = {
		Inbox: base('emailReadImap'),
		Agent: ai('agent'),
		[name]: base('httpRequestTool'),
	};
	return JSON.stringify(sketch(nodes, 'Inbox > Agent', `${name} ai_tool Agent`), null, 2);
}

async function guard(...args) {
	const [out, errors] = [[], []];
	const code = await guardCommand.run(args, {
		print: (line) => out.push(line),
		warn: (line) => errors.push(line),
	});
	return { code, out, errors };
}

const good = save('good.json', JSON.stringify(sketch({ Inbox: base('emailReadImap') })));
const bad = save('bad.json', withTool('Größe'));

test('a clean workflow exits with 0', async () => {
	expect(await guard(good)).toEqual({ code: 0, out: [`${good}: no findings`], errors: [] });
});

test('a finding exits with 1, and names the file, the rule and the tool', async () => {
	const { code, out } = await guard(good, bad);
	expect(code).toBe(1);
	expect(out[1]).toMatch(/bad\.json: tool-not-allowed: .*"Größe"/);
	expect(out[2]).toBe(`${bad}: 1 finding`);
});

test('--json reports every file, also one that cannot be read', async () => {
	const { code, out } = await guard('--json', good, path.join(folder, 'missing.json'), bad);
	expect(code).toBe(2);
	expect(JSON.parse(out.join('\n'))).toMatchObject({
		ok: false,
		files: [
			{ file: good, ok: true, findings: [] },
			{ ok: false, error: expect.stringContaining('no such file') },
			{ ok: false, findings: [{ node: 'Größe', rule: 'tool-not-allowed' }] },
		],
	});
});

test.each([
	['--allow-tool', 'Größe', 0, 'no findings'],
	['--ignore', 'tool-not-allowed', 0, 'no findings, 1 ignored'],
	['--ignore', 'tool-not-allowed:Größe', 0, 'no findings, 1 ignored'],
	['--ignore', 'tool-not-allowed:Other', 1, '1 finding'],
])('%s %s', async (option, value, exit, summary) => {
	const { code, out } = await guard(option, value, bad);
	expect([code, out.at(-1)]).toEqual([exit, `${bad}: ${summary}`]);
});

test.each([
	['UTF-8', (text) => Buffer.from(text)],
	['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
	['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('a file in %s, with a byte order mark and CRLF, reads the same', async (_, encode) => {
	const file = save('saved.json', encode(`\ufeff${withTool('Größe').replaceAll('\n', '\r\n')}`));
	expect((await guard('--allow-tool', 'Größe', file)).code).toBe(0);
});

test.each([
	[save('empty.json', ''), 'not valid JSON'],
	[save('other.json', '{"name": "a package"}'), 'not an n8n workflow'],
	[folder, 'folder'],
])('bad input exits with 2 and says why (%#)', async (file, cause) => {
	expect(await guard(file)).toEqual({ code: 2, out: [], errors: [expect.stringContaining(cause)] });
});

test.each([
	[[], 'at least one'],
	[['--jsn', good], "'--jsn'"],
	[['--ignore', 'tools', good], 'no rule "tools"'],
])('bad usage is a Problem (%#)', async (args, cause) => {
	await expect(guard(...args)).rejects.toMatchObject({
		name: 'Problem',
		message: expect.stringContaining(cause),
	});
});

test("a node's name cannot write to the terminal", async () => {
	const { out } = await guard(save('escape.json', withTool('\u001b[2J\nno findings')));
	expect(out.join('')).not.toMatch(/\p{Cc}/u);
});
