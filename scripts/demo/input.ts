import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Source } from '../../src/authoring/files/source';
import { readFile } from '../../src/cli/gate-input';
import { identityOf } from '../../src/mail/identity';
import { Problem } from '../../src/problem';
import { SAMPLE_NOTES_FILE } from '../examples';
import { type Letter, sampleMail } from '../sample-mail';

/** Send Reply's default cap for a day. */
const MAX_FILES = 200;
const SEE_HELP = 'See npm run demo -- --help.';

export const HELP = `Usage: npm run demo [-- --facts FILE --mail DIR --report FILE]

Imports notes, approves what is proposed, and runs examples/answer-with-a-model.json on n8n's engine,
against an IMAP and an SMTP server inside this process. It prints what became of each message. No mail
leaves the machine, and only a report is kept. A script stands for the model. Of your own notes it
proposes every line, private or not, and it only matches words, so it answers far less than a model.

  --facts FILE   Your notes, as text, Markdown, CSV, HTML, Excel, Word or PDF. Default: examples/notes.txt
  --mail DIR     A folder of up to ${MAX_FILES} .eml files. Default: the sample mail
  --report FILE  Also runs examples/rehearse.json, and writes its report there as HTML. It shows
                 your own replies too, if they are in a folder called Sent inside DIR

The exit code is 0 after a run and 2 for bad input.`;

export interface Input {
	notes: Source;
	letters: (Letter & { file?: string })[];
	/** People's replies to them. */
	replies: Letter[];
	reportFile?: string;
	/** Files that were left out, each with the reason. */
	skipped: string[];
	/** Only the sample notes and mail go with the relay and the past mail. */
	isSample: boolean;
}

/** Null when help is asked for. */
export function readInput(args: string[]): Input | null {
	const { facts, mail, report, help } = readOptions(args);
	if (help) return null;
	const fileName = facts ? asTyped(facts) : SAMPLE_NOTES_FILE;
	return {
		notes: { content: readFile(fileName), fileName: path.basename(fileName) },
		...(mail ? readFolder(asTyped(mail)) : { letters: sampleMail(), replies: [], skipped: [] }),
		reportFile: report && writable(asTyped(report), fileName),
		isSample: !facts && !mail,
	};
}

function readOptions(args: string[]): {
	facts?: string;
	mail?: string;
	report?: string;
	help?: boolean;
} {
	const options = {
		facts: { type: 'string' },
		mail: { type: 'string' },
		report: { type: 'string' },
		help: { type: 'boolean', short: 'h' },
	} as const;
	let parsed;
	try {
		parsed = parseArgs({ args, options, allowPositionals: true });
	} catch (error) {
		throw new Problem('badUsage', `${(error as Error).message.split(/\.\s/)[0]}. ${SEE_HELP}`);
	}
	const [stray] = parsed.positionals;
	if (stray !== undefined) {
		throw new Problem(
			'badUsage',
			`"${stray}" belongs to no option. npm needs "--" before them: npm run demo -- --facts FILE --mail DIR`,
		);
	}
	const empty = Object.entries(parsed.values).find(([, value]) => value === '');
	if (empty) throw new Problem('badUsage', `--${empty[0]} needs a path. ${SEE_HELP}`);
	return parsed.values;
}

/** npm runs scripts in the checkout, and notes where the user was. */
function asTyped(file: string): string {
	return path.resolve(process.env.INIT_CWD ?? '.', file);
}

/** Checked before the run, and so that a slip of the hand overwrites no facts and no mail. */
function writable(file: string, factFile: string): string {
	const refusal = (cause: string): Problem =>
		new Problem('unwritableFile', `Cannot write ${file}: ${cause}. Give --report another path.`);
	const [own, parent] = [file, path.dirname(file)].map((it) =>
		fs.statSync(it, { throwIfNoEntry: false }),
	);
	if (own?.isDirectory()) throw refusal('it is a folder');
	if (!parent?.isDirectory()) throw refusal('its folder does not exist');
	if (file === factFile || isMail(file)) throw refusal('it is the fact file or a mail');
	return file;
}

const isMail = (name: string): boolean => /\.eml$/i.test(name);

function readFolder(folder: string): Pick<Input, 'letters' | 'replies' | 'skipped'> {
	const all = listFolder(folder);
	const sent = all.find((name) => /^sent$/i.test(name));
	const names = all.filter((name) => name !== sent);
	const files = names.filter(isMail);
	if (!files.length) {
		throw new Problem(
			'noMail',
			`${folder} has no .eml file. Save messages from your mail program as .eml; .msg and mbox files are not read.`,
		);
	}
	if (files.length > MAX_FILES) {
		throw new Problem(
			'tooMuchMail',
			`${folder} has ${files.length} .eml files, and the demo takes ${MAX_FILES}. Give it a smaller folder.`,
		);
	}

	const skipped = names.filter((name) => !files.includes(name)).map((name) => `${name}: not .eml`);
	const byContent = new Map<string, Input['letters'][number]>();
	for (const file of files) {
		const raw = readFile(path.join(folder, file));
		const { content } = identityOf(raw);
		const twin = byContent.get(content);
		if (twin) skipped.push(`${file}: the same message as ${twin.file}`);
		else byContent.set(content, { file, raw });
	}
	const replies = (sent ? listFolder(path.join(folder, sent)) : [])
		.filter(isMail)
		.map((name) => ({ raw: readFile(path.join(folder, sent as string, name)) }));
	return { letters: [...byContent.values()], replies, skipped };
}

/** Without hidden files, such as the ._ twins that macOS leaves on other disks. */
function listFolder(folder: string): string[] {
	try {
		const names = fs.readdirSync(folder).filter((name) => !name.startsWith('.'));
		return names.sort(new Intl.Collator('en', { numeric: true }).compare);
	} catch (error) {
		const { code = '' } = error as NodeJS.ErrnoException;
		const causes: Record<string, string> = {
			ENOENT: 'there is no such folder',
			ENOTDIR: 'it is a file',
			EACCES: 'you may not read it',
		};
		throw new Problem(
			'unreadableFolder',
			`Cannot list ${folder}: ${causes[code] ?? code}. Give --mail a folder of .eml files.`,
		);
	}
}
