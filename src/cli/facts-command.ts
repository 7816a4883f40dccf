import { parseArgs } from 'node:util';
import { type FactSheet, readFacts } from '../facts/fact-sheet';
import { businessName } from '../facts/fact';
import { Problem } from '../problem';
import type { Command, Terminal } from './command';
import { readFile, withUsage } from './gate-input';

const HELP = `safe-reply facts FILE [options]

Shows what a fact file makes quotable, which lines it withholds, and what looks wrong.
The file may be text, Markdown, CSV, TSV, HTML or Word.

  --section NAME   quote only from this section; may be repeated
  --column NAME    of a table, quote only this column; may be repeated
  --json           print the result as JSON

Exits with 0 when nothing looks wrong, 1 on a warning, 2 on bad input.`;

const OPTIONS = {
	section: { type: 'string', multiple: true },
	column: { type: 'string', multiple: true },
	json: { type: 'boolean' },
	help: { type: 'boolean', short: 'h' },
} as const;

export const factsCommand: Command = {
	help: HELP,

	async run(args: string[], terminal: Terminal): Promise<number> {
		const { values, positionals } = withUsage('facts', () =>
			parseArgs({ args, options: OPTIONS, allowPositionals: true }),
		);
		if (values.help) {
			terminal.print(HELP);
			return 0;
		}
		if (positionals.length !== 1) {
			throw new Problem('badUsage', 'Give one fact file: safe-reply facts FILE');
		}
		const [fileName] = positionals;
		const sheet = await readFacts(readFile(fileName), {
			fileName,
			sections: values.section,
			columns: { quotable: values.column },
		});
		const lines = values.json ? [JSON.stringify(sheet, null, 2)] : report(sheet);
		lines.forEach((line) => terminal.print(line));
		return sheet.warnings.length ? 1 : 0;
	},
};

function report(sheet: FactSheet): string[] {
	const { facts, withheld, warnings } = sheet;
	const quotable = facts.flatMap(({ id, text, context }, at) => {
		const startsSection = context !== (facts[at - 1]?.context ?? '');
		return [
			...(startsSection ? [`  ${context || '(no heading)'}`] : []),
			`    ${id}  ${text.replaceAll('\n', `\n${' '.repeat(15)}`)}`,
		];
	});
	return [
		`Sign-off: ${businessName(sheet) ?? '(none)'}`,
		`Digest:   ${sheet.digest}`,
		'',
		`Quotable (${facts.length}):`,
		...quotable,
		'',
		`Withheld (${withheld.length}):`,
		...withheld.map(({ line, reason }) => `  line ${line}: ${reason}`),
		'',
		`Warnings (${warnings.length}):`,
		...warnings.map((warning) => `  ${warning}`),
	];
}
