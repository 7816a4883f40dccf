import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { readInput } from '../../scripts/demo/input';
import { runRehearsal } from '../../scripts/demo/rehearsal';
import { report } from '../../scripts/demo/report';
import { runDemo } from '../../scripts/demo/run';
import { buildMessage, newsletter, question } from '../../testkit';
import { FACTS } from '../../testkit/workflow-harness';

let folder: string;
beforeEach(() => (folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-demo-'))));
afterEach(() => fs.rmSync(folder, { recursive: true }));

function write(name: string, content: string | Buffer) {
	const file = path.join(folder, name);
	fs.mkdirSync(path.dirname(file), { recursive: true });
	fs.writeFileSync(file, content);
	return file;
}

function demo(args: string[], env = {}) {
	const command = [require.resolve('tsx/cli'), 'scripts/demo/main.ts', ...args];
	return promisify(execFile)(process.execPath, command, { env: { ...process.env, ...env } });
}

test('the demo answers, holds and reads back, and leaves the store of a real n8n alone', async () => {
	const { stdout } = await demo(['--report', 'report.html'], {
		INIT_CWD: folder,
		SAFE_REPLY_DATABASE_URL: 'not a database',
	});

	expect(stdout).toMatch(/Lines that are in no fact[^]*back door code/);
	expect(stdout.split('Lines that are in no fact')[0]).not.toMatch(/4471|\$55|5\.20/);
	expect(stdout).toContain('That comes to $84.');
	expect(stdout).toContain('Arrived: 18 of 18. Set aside: 4.');
	expect(stdout).toMatch(/Parking +2001-01-01/);
	expect(stdout).toMatch(/Gift card .* not sent +approved, but tooOld/);
	expect(stdout).toMatch(/Opening hours .* SENT +reviewed; readback: match/);
	expect(stdout).toMatch(/Weekend hire .* SENT in part/);
	expect(stdout).toContain('The facts do not cover this: hiring a child seat');
	expect(stdout).toMatch(/Still broken .* to a person +complaint/);
	expect(stdout).toMatch(/Instructions .* to a person +unknownFact/);
	expect(stdout).toMatch(/Thank you .* no reply/);
	expect(stdout.match(/readback: differs.*/g)).toEqual(['readback: differs, 55 bytes added']);
	expect(stdout).toContain('+ Scanned by Example Gateway.');
	expect(stdout).toContain(`Taken by the SMTP server: ${stdout.match(/ SENT /g)?.length}.`);
	expect(stdout).toMatch(/address +"t\*\*\*@example.net"/);
	expect(stdout).toContain('The audit chain is whole');
	expect(fs.readFileSync(path.join(folder, 'report.html'), 'utf8')).toMatch(
		/What is missing[^]*?<b>winter storage<[^]*<mark>\$18</,
	);
}, 120_000);

test('bad input ends with one line and exit code 2, and paths count from where npm was run', async () => {
	await expect(demo(['--facts', 'none.md'], { INIT_CWD: folder })).rejects.toMatchObject({
		code: 2,
		stderr: `Cannot read ${folder}/none.md: there is no such file. Check the path.\n`,
	});
}, 120_000);

test('it runs on the files of a user, with no recorded plan and no relay', async () => {
	const facts = write('facts.md', Buffer.from(`\uFEFF${FACTS}`, 'utf16le'));
	const text = 'What does standard delivery cost?';
	write('mail/2.EML', question(1, { subject: 'Service price', text }));
	write('mail/3.eml', question(1, { subject: 'Service price', text }));
	write('mail/10.eml', newsletter({ subject: 'Sale \u001b[2J' }));
	write('mail/11.eml', '');
	write('mail/notes.txt', 'Not mail');
	write('mail/._2.eml', 'Left by macOS');
	const input = readInput(['--facts', facts, '--mail', path.join(folder, 'mail')])!;

	const printed = report(input, await runDemo(input));

	expect(printed).toMatch(
		/2.EML +Service price +today +SENT +reviewed; readback: match\n +10.eml .* bulk/,
	);
	expect(printed).toContain('Standard delivery costs $5 and takes 3 days.');
	expect(printed).toMatch(/11.eml .* notice: unreadable/);
	expect(printed).toContain('3.eml: the same message as 2.EML');
	expect(printed).toContain('notes.txt: not .eml');
	expect(printed).not.toMatch(/recorded|relay|\._2|\u001b/i);
});

test('the report is made from a table of facts, and from the replies in Sent', async () => {
	const table = 'Question,Answer\nWhat does delivery cost?,Standard delivery costs $5.\n';
	write('mail/1.eml', question(1, { subject: 'Delivery', text: 'What does delivery cost?' }));
	const reply = { to: 'c1@example.com', text: 'Standard delivery costs $6.' };
	write('mail/Sent/1.eml', buildMessage({ ...reply, headers: { References: '<q1@example.com>' } }));
	const input = readInput(['--facts', write('faq.csv', table), '--mail', `${folder}/mail`]);

	const { html, summary } = await runRehearsal(input!);

	expect(summary).toBe('1 of 1 mail would have been answered in full.');
	expect(String(html)).toMatch(/<mark>\$5<[^]*<mark>\$6</);
	expect(input!.skipped).toEqual([]);
});

test('bad input names its cause', async () => {
	const demoOn = async (args: string[]) => runDemo(readInput(args)!);
	const refusal = (...args: string[]) => expect(demoOn(args)).rejects;

	await refusal('--fact', 'x').toThrow("Unknown option '--fact'");
	await refusal('--facts').toThrow('argument missing');
	await refusal('--facts=').toThrow('--facts needs a path');
	await refusal('facts.md').toThrow('npm needs "--"');
	await refusal('--facts', folder).toThrow('it is a folder');
	await refusal('--facts', write('empty.md', '')).toThrow(/empty|no text/);
	await refusal('--facts', write('facts.pdf', '%PDF-1.7')).toThrow(/PDF.*damaged/);
	await refusal('--mail', path.join(folder, 'none')).toThrow('there is no such folder');
	await refusal('--mail', folder).toThrow('has no .eml file');
	await refusal('--mail', write('one.eml', buildMessage())).toThrow('it is a file');
	await refusal('--report', folder).toThrow('it is a folder');
	await refusal('--report', path.join(folder, 'no/r.html')).toThrow('does not exist');
	await refusal('--report', path.join(folder, 'one.eml')).toThrow('the fact file or a mail');
	for (let n = 0; n < 200; n++) write(`${n}.eml`, '');
	await refusal('--mail', folder).toThrow('has 201 .eml files, and the demo takes 200');
	expect(readInput(['--help'])).toBeNull();
});
