const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { ROOT } = require('./places');

const PROGRESS_EVERY_MS = 15_000;

/**
 * Set-up speaks on stderr, which leaves stdout to the command.
 *
 * @param {string} line
 * @returns {void}
 */
function say(line) {
	process.stderr.write(`${line}\n`);
}

/**
 * Runs one set-up command and says how long it has been going. Its output shows only if it fails.
 *
 * @param {string} title
 * @param {string} command
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options] `env` adds to the environment.
 * @returns {Promise<void>}
 */
async function step(title, command, args, { cwd = ROOT, env = {} } = {}) {
	const started = performance.now();
	const elapsed = () => `${Math.round((performance.now() - started) / 1000)} s`;
	say(`${title} ...`);
	const progress = setInterval(() => say(`  still going, ${elapsed()}`), PROGRESS_EVERY_MS);
	try {
		const child = spawn(command, args, {
			cwd,
			env: { ...process.env, ...env },
			stdio: ['ignore', 'pipe', 'pipe'],
		});
		let output = '';
		child.stdout.on('data', (chunk) => (output += chunk));
		child.stderr.on('data', (chunk) => (output += chunk));
		const [code] = await once(child, 'close');
		if (code !== 0) {
			throw new Error(`${title} failed (${command} ${args.join(' ')}):\n${output.slice(-6000)}`);
		}
		say(`  done in ${elapsed()}`);
	} finally {
		clearInterval(progress);
	}
}

module.exports = { say, step };
