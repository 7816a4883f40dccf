import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { n8n as manifest } from '../../package.json';
import { ROOT } from '../../scripts/setup/places';
import { packTarball, removeFolder, scratchFolder } from '../../testkit/real';

const FACT = 'A standard service costs $65 and takes 2 working days.';
const INSTALLED = 'node_modules/n8n-nodes-safe-reply';
const FACTS_FILE = `${INSTALLED}/examples/facts.md`;

/** The system's own Node may be older than the one that n8n needs. */
const NODES = [...new Set([process.execPath, '/usr/bin/node'])].filter(fs.existsSync);

const folder = scratchFolder('install');
const write = (file: string, text: string) => fs.writeFileSync(path.join(folder, file), text);
const run = (command: string, ...args: string[]) =>
	promisify(execFile)(command, args, { cwd: folder });
let tarball: string;

beforeAll(async () => {
	tarball = await packTarball(folder);
	write('package.json', '{ "private": true }');
	await run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball);
});
afterAll(() => removeFolder(folder));

test('the tarball has what n8n loads, and no source, test or script', async () => {
	const { stdout } = await run('tar', '-tzf', tarball);
	const files = stdout.trim().replaceAll('package/', '').split('\n');
	const needed =
		/^(dist\/(src|nodes|credentials)\/|examples\/|index\.js|package\.json|README|CHANGELOG|LICENSE)/;

	expect(files).toEqual(expect.arrayContaining([...manifest.nodes, ...manifest.credentials]));
	expect(files.filter((file) => !needed.test(file))).toEqual([]);
	expect(files.filter((file) => /^dist\/nodes.*\.ts$|\.map$/.test(file))).toEqual([]);
});

test('it brings no part of n8n, and no package with an install script', () => {
	const lock = fs.readFileSync(path.join(folder, 'package-lock.json'), 'utf8');

	expect(lock).not.toMatch(/node_modules\/(n8n-workflow|n8n-core|@n8n)|hasInstallScript/);
});

describe.each(NODES)('on %s', (node) => {
	test('safe-reply gate approves a faithful draft and holds a wrong price', async () => {
		write('good.json', JSON.stringify({ reply: FACT, facts: [FACT] }));
		write('bad.json', JSON.stringify({ reply: FACT.replace('65', '45'), facts: [FACT] }));
		const gate = (draft: string) =>
			run(node, 'node_modules/.bin/safe-reply', 'gate', FACTS_FILE, draft);

		expect((await gate('good.json')).stdout).toMatch(/approved/i);
		await expect(gate('bad.json')).rejects.toMatchObject({
			code: 1,
			stdout: expect.stringContaining('$45'),
		});
	});

	test('every function of the library works, by require and by import', async () => {
		write(
			'use.mjs',
			`import { createRequire } from 'node:module';
			import { checkDraft, compareMessage, readMail } from 'n8n-nodes-safe-reply';
			const library = createRequire(import.meta.url)('n8n-nodes-safe-reply');
			const raw = Buffer.from('From: a@example.com\\nTo: b@example.com\\nSubject: Hi\\n\\nHello');
			console.log(JSON.stringify([
				checkDraft({ facts: 'We are open.', draft: { reply: 'We are shut.', facts: [] } }).verdict,
				(await readMail(raw)).text,
				(await compareMessage({ to: 'b@example.com', subject: 'Hi', body: 'Hello' }, raw)).verdict,
				library.maskAddress('someone@example.com'),
				library.scrubText('Call +44 20 7946 0958').includes('7946'),
				library.checkWorkflow({ nodes: [], connections: {} }).ok,
			]));`,
		);

		const { stdout } = await run(node, 'use.mjs');

		expect(JSON.parse(stdout)).toEqual(['held', 'Hello', 'match', 's***@example.com', false, true]);
	});
});

test("its types compile with Node's own types and no others", async () => {
	for (const name of ['@types/node', 'undici-types']) {
		const [from, to] = [ROOT, folder].map((base) => path.join(base, 'node_modules', name));
		fs.cpSync(from, to, { recursive: true });
	}
	write(
		'typed.ts',
		`import { checkDraft, readMail } from 'n8n-nodes-safe-reply';
		export const verdict: 'approved' | 'held' = checkDraft({ facts: '', draft: { reply: '', facts: [] } }).verdict;
		// @ts-expect-error A message is bytes.
		readMail(42);`,
	);
	const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];

	const compiled = run(
		process.execPath,
		require.resolve('typescript/bin/tsc'),
		...flags,
		'typed.ts',
	);

	expect(await compiled.catch(({ stdout }) => ({ errors: stdout }))).toEqual({
		stdout: '',
		stderr: '',
	});
});
