/**
 * Runs a command on a fresh clone, whatever the stock Node is:
 *
 *     node scripts/run.js [--build] COMMAND [ARGUMENT...]
 *
 * It finds or fetches Node 24, installs the dependencies if need be, and builds when asked.
 * COMMAND is looked up in node_modules/.bin first. With no command, it only sets up.
 */
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const os = require('node:os');
const path = require('node:path');
const { ensureDependencies } = require('./setup/dependencies');
const { ensureNode } = require('./setup/node');
const { ROOT } = require('./setup/places');
const { step } = require('./setup/step');

/** @param {string[]} words */
async function main(words) {
	const build = words[0] === '--build';
	const [command, ...args] = words.slice(build ? 1 : 0);

	const node = await ensureNode();
	const folders = [path.join(ROOT, 'node_modules', '.bin'), path.dirname(node), process.env.PATH];
	process.env.PATH = folders.join(path.delimiter);
	await ensureDependencies();
	if (build) await step('Building the package', 'gulp', ['build']);
	if (!command) return 0;

	const child = spawn(command, args, { cwd: ROOT, stdio: 'inherit' });
	// The terminal sends Ctrl+C to the child as well, which may need time to stop its servers.
	process.on('SIGINT', () => undefined);
	process.on('SIGTERM', () => child.kill('SIGTERM'));
	const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'exit'));
	return code ?? 128 + os.constants.signals[signal];
}

main(process.argv.slice(2)).then(
	(code) => process.exit(code),
	(error) => {
		console.error(error.message);
		process.exit(1);
	},
);
