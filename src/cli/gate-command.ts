import { parseArgs } from 'node:util';
import { readFacts } from '../facts/fact-sheet';
import { Problem } from '../problem';
import type { Command, Terminal } from './command';
import { readCases, readFile, withUsage, type Case } from './gate-input';
import { reportDraft, reportSummary, summarise } from './gate-report';
import { type GateInput, type GateResult, checkReading } from '../library/check-draft';

const HELP = `safe-reply gate FACTS DRAFTS [options]

Checks that a draft is only whole facts of a file and fixed lines. DRAFTS is a JSON file with {"reply": "...", "facts": [...]},
or with {"draft": ..., "mail": ...}. A JSON Lines file of these gives a summary; there, a line
with "expect": "hold" counts as right when it is held.

  --signature NAME    an allowed sign-off (default: the file's title); may be repeated
  --section NAME      quote only from this section; may be repeated
  --courtesy TEXT     a fixed line of your own; may be repeated
  --json              print the result as JSON
--mode, --synonyms and --language are accepted, and let nothing more pass.

Exits with 0 when approved (or all as expected), 1 when held, 2 on bad input.`;

const OPTIONS = {
	mode: { type: 'string' },
	signature: { type: 'string', multiple: true },
	section: { type: 'string', multiple: true },
	synonyms: { type: 'string', multiple: true },
	courtesy: { type: 'string', multiple: true },
	language: { type: 'string', multiple: true },
	json: { type: 'boolean' },
	help: { type: 'boolean', short: 'h' },
} as const;

export const gateCommand: Command = {
	help: HELP,

	async run(args: string[], terminal: Terminal): Promise<number> {
		const { values, positionals } = withUsage('gate', () =>
			parseArgs({ args, options: OPTIONS, allowPositionals: true }),
		);
		if (values.help) {
			terminal.print(HELP);
			return 0;
		}
		if (positionals.length !== 2) {
			throw new Problem(
				'badUsage',
				'Give a fact file and a draft: safe-reply gate FACTS DRAFT.json',
			);
		}
		if (values.mode && !['grounded', 'verbatim', 'values'].includes(values.mode))
			throw new Problem('badUsage', 'There is no such mode. Leave --mode out.');
		const input: Omit<GateInput, 'draft'> = {
			facts: await readFacts(readFile(positionals[0]), {
				fileName: positionals[0],
				sections: values.section,
			}),
			signatures: values.signature,
			courtesies: values.courtesy,
		};
		const check = ({ reading, mail }: Case): GateResult =>
			checkReading(reading, { ...input, mail });

		const cases = readCases(positionals[1]);
		if (!Array.isArray(cases)) {
			const result = check(cases);
			print(terminal, values.json ? result : reportDraft(cases, result));
			return result.verdict === 'approved' ? 0 : 1;
		}
		const summary = summarise(cases, cases.map(check));
		print(terminal, values.json ? summary : reportSummary(summary));
		return summary.unexpected ? 1 : 0;
	},
};

function print(terminal: Terminal, output: string[] | object): void {
	if (Array.isArray(output)) output.forEach((line) => terminal.print(line));
	else terminal.print(JSON.stringify(output, null, 2));
}
