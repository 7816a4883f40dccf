import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { n8n } from '../package.json';

const RUNS = 9;
const root = path.join(__dirname, '..');

/** Milliseconds that a new process takes to load and construct these, once `loaded` is there. */
function loadTime(files: string[], loaded: string[]): number {
	const script = `
		for (const name of ${JSON.stringify(loaded)}) require(name);
		const started = performance.now();
		for (const file of ${JSON.stringify(files)}) {
			const exported = Object.values(require(file));
			if (exported.length === 1) new exported[0]();
		}
		console.log(performance.now() - started);`;
	const times = Array.from({ length: RUNS }, () =>
		Number(execFileSync(process.execPath, ['-e', script], { cwd: root, encoding: 'utf8' })),
	);
	return times.sort((one, other) => one - other)[Math.floor(RUNS / 2)];
}

/** n8n loads each class that the manifest names when it starts, and already has n8n-workflow. */
export async function benchStartup(): Promise<string[]> {
	const classes = [...n8n.nodes, ...n8n.credentials].map((file) => `./${file}`);
	const ours = loadTime(classes, ['n8n-workflow']);
	const eager = loadTime(['imapflow', 'mailparser', 'nodemailer', 'pg'], ['n8n-workflow']);
	return [
		`loading all ${classes.length} classes: ${ours.toFixed(0)} ms (median of ${RUNS}; target under 150)`,
		`baseline, the mail and database libraries that wait for first use: ${eager.toFixed(0)} ms`,
	];
}
