/** `npm run demo`: the main example, live, on n8n's engine against embedded mail servers. */
import fs from 'node:fs';
import { Problem } from '../../src/problem';
import { HELP, readInput } from './input';
import { report } from './report';

async function main(args: string[]): Promise<void> {
	const input = readInput(args);
	if (!input) return console.log(HELP);

	// The demo must not reach the store or the settings of an n8n that this shell is set up for.
	for (const name of Object.keys(process.env)) {
		if (/^(SAFE_REPLY|N8N|EXECUTIONS)_/.test(name)) delete process.env[name];
	}
	const { runDemo } = await import('./run');
	console.log(report(input, await runDemo(input)));
	if (!input.reportFile) return;
	const { runRehearsal } = await import('./rehearsal');
	const { html, summary } = await runRehearsal(input);
	fs.writeFileSync(input.reportFile, html);
	console.log(`\nRehearsal on past mail\n  ${summary}\n  Open ${input.reportFile} in a browser.`);
}

main(process.argv.slice(2)).catch((error: unknown) => {
	console.error(error instanceof Problem ? error.message : error);
	process.exitCode = error instanceof Problem ? 2 : 1;
});
