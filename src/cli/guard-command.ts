import { readFile, stat } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { checkWorkflow } from '../guard/check-workflow';
import { WORKFLOW_RULES, type Finding, type Note } from '../guard/workflow-rules';
import { Problem } from '../problem';
import type { Command, Terminal } from './command';

interface Request {
	files: string[];
	json: boolean;
	help: boolean;
	allowedTools: string[];
	ignored: string[];
}

interface FileReport {
	file: string;
	ok: boolean;
	findings: Finding[];
	notes?: Note[];
	/** Findings that --ignore left out. */
	ignored: number;
	/** Why the file could not be checked. */
	error?: string;
}

const MAX_MEGABYTES = 200;

const HELP = `safe-reply guard [options] WORKFLOW.json...

Checks exported n8n workflows. Exits with 0 for a pass, 1 for a finding, 2 for bad input.

  --json                 Print the result as JSON
  --allow-tool NAME      Allow this tool node where mail does not come from an Inbox Trigger
  --ignore RULE[:NODE]   Leave out the findings of a rule, or those on one node

Rules:
${Object.entries(WORKFLOW_RULES)
	.map(([rule, meaning]) => `  ${rule.padEnd(28)}${meaning}`)
	.join('\n')}`;

export const guardCommand: Command = {
	help: HELP,

	async run(args, terminal): Promise<number> {
		const request = readArguments(args);
		if (request.help) {
			terminal.print(HELP);
			return 0;
		}

		// One bad file must not hide the findings in the others.
		const reports: FileReport[] = [];
		for (const file of request.files) reports.push(await checkFile(file, request));

		const ok = reports.every((report) => report.ok);
		if (request.json) terminal.print(JSON.stringify({ ok, files: reports }, null, 2));
		else for (const report of reports) show(report, terminal);

		if (reports.some((report) => report.error !== undefined)) return 2;
		return ok ? 0 : 1;
	},
};

function readArguments(args: string[]): Request {
	let request: Request;
	try {
		const { values, positionals } = parseArgs({
			args,
			allowPositionals: true,
			options: {
				json: { type: 'boolean', default: false },
				help: { type: 'boolean', short: 'h', default: false },
				'allow-tool': { type: 'string', multiple: true, default: [] },
				ignore: { type: 'string', multiple: true, default: [] },
			},
		});
		const { json, help, 'allow-tool': allowedTools, ignore: ignored } = values;
		request = { files: positionals, json, help, allowedTools, ignored };
	} catch (error) {
		throw badUsage(`${(error as Error).message.split('. ')[0]}.`);
	}

	if (request.files.length === 0 && !request.help)
		throw badUsage('Name at least one workflow file.');
	for (const [rule] of request.ignored.map((entry) => entry.split(':'))) {
		if (!Object.hasOwn(WORKFLOW_RULES, rule)) throw badUsage(`There is no rule "${rule}".`);
	}
	return request;
}

function badUsage(cause: string): Problem {
	return new Problem('bad-usage', `${cause} See safe-reply guard --help.`);
}

async function checkFile(file: string, { allowedTools, ignored }: Request): Promise<FileReport> {
	try {
		const { findings: all, notes } = checkWorkflow(await readText(file), { allowedTools });
		const findings = all.filter(({ rule, node }) => {
			return !ignored.includes(rule) && !ignored.includes(`${rule}:${node}`);
		});
		return {
			file,
			ok: findings.length === 0,
			findings,
			notes,
			ignored: all.length - findings.length,
		};
	} catch (error) {
		if (!(error instanceof Problem)) throw error;
		return { file, ok: false, findings: [], ignored: 0, error: error.message };
	}
}

async function readText(file: string): Promise<string> {
	const info = await stat(file).catch(cannotRead);
	if (info.isDirectory())
		throw unreadable('This is a folder. Name its files, as in FOLDER/*.json.');
	if (info.size > MAX_MEGABYTES * 2 ** 20) {
		throw unreadable(`The file is over ${MAX_MEGABYTES} MB. Export the workflows with --separate.`);
	}
	const bytes = await readFile(file).catch(cannotRead);
	// Windows PowerShell writes redirected output as UTF-16, with a byte order mark.
	const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
	return new TextDecoder(encoding).decode(bytes);
}

function cannotRead({ code }: NodeJS.ErrnoException): never {
	if (code === 'ENOENT') throw unreadable('There is no such file. Check the path.');
	throw unreadable(`The file cannot be read (${code}). Check the path and its permissions.`);
}

function unreadable(message: string): Problem {
	return new Problem('file-unreadable', message);
}

function show(
	{ file, findings, notes = [], ignored, error }: FileReport,
	terminal: Terminal,
): void {
	if (error !== undefined) return terminal.warn(oneLine(`${file}: ${error}`));
	for (const { workflow, rule, message } of findings) {
		const place = workflow === undefined ? file : `${file} (${workflow})`;
		terminal.print(oneLine(`${place}: ${rule}: ${message}`));
	}
	for (const { message } of notes) terminal.print(oneLine(`${file}: note: ${message}`));
	const count = findings.length === 1 ? '1 finding' : `${findings.length || 'no'} findings`;
	terminal.print(oneLine(`${file}: ${count}${ignored > 0 ? `, ${ignored} ignored` : ''}`));
}

/** A node's name must not reach a terminal or a CI log as a command. */
function oneLine(text: string): string {
	return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}
