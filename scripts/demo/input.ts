import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { readFile } from '../../src/cli/gate-input';
import { decodeFactFile, type FactSheet, loadFacts } from '../../src/facts/fact-sheet';
import { identityOf } from '../../src/mail/identity';
import { Problem } from '../../src/problem';
import { SAMPLE_FACTS_FILE } from '../examples';
import { type Letter, sampleMail } from '../sample-mail';

/** Send Reply's default cap for a day. */
const MAX_FILES = 200;
const SEE_HELP = 'See npm run demo -- --help.';

export const HELP = `Usage: npm run demo [-- --facts FILE --mail DIR]

Runs examples/answer-with-a-model.json on n8n's engine, against an IMAP and an SMTP server
inside this process, and prints what became of each message. No mail leaves the machine, and
nothing is kept. A script stands for the model. On your own files it only matches words, so it
answers far less than a model would.

  --facts FILE   Your fact file, as Markdown or plain text. Default: examples/facts.md
  --mail DIR     A folder of up to ${MAX_FILES} .eml files. Default: the sample mail

The exit code is 0 after a run and 2 for bad input.`;

export interface Input {
	factsText: string;
	sheet: FactSheet;
	letters: (Letter & { file?: string })[];
	/** Files that were left out, each with the reason. */
	skipped: string[];
	/** Only the sample facts and mail go with the recorded plans and the relay. */
	isSample: boolean;
}

/** Null when help is asked for. */
export function readInput(args: string[]): Input | null {
	const { facts, mail, help } = readOptions(args);
	if (help) return null;
	const factsText = decodeFactFile(readFile(facts ? asTyped(facts) : SAMPLE_FACTS_FILE));
	return {
		factsText,
		sheet: loadFacts(factsText),
		...(mail ? readFolder(asTyped(mail)) : { letters: sampleMail(), skipped: [] }),
		isSample: !facts && !mail,
	};
}

function readOptions(args: string[]): { facts?: string; mail?: string; help?: boolean } {
	const options = {
		facts: { type: 'string' },
		mail: { type: 'string' },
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

function readFolder(folder: string): Pick<Input, 'letters' | 'skipped'> {
	const names = listFolder(folder);
	const files = names.filter((name) => /\.eml$/i.test(name));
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
	return { letters: [...byContent.values()], skipped };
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
