const fs = require('node:fs');
const path = require('node:path');
const { CACHE, cached, findProgram } = require('./places');
const { say, step } = require('./step');

/** n8n needs it, and so does node:sqlite. */
const MAJOR = 24;
const NAME = `node-${MAJOR}`;

/** @returns {Promise<string>} The path of a Node that is new enough. */
async function ensureNode() {
	if (Number(process.versions.node.split('.')[0]) >= MAJOR) return process.execPath;
	const folder = await cached(NAME, fetchNode);
	say(`This is Node ${process.versions.node} and n8n needs ${MAJOR}: using the one in ${folder}`);
	return path.join(folder, 'bin', 'node');
}

/** @param {string} folder */
async function fetchNode(folder) {
	if (findProgram('micromamba')) {
		try {
			return await fromCondaForge(folder);
		} catch (error) {
			say(`${error}\nTrying npm instead.`);
		}
	}
	await fromNpm(folder);
}

/** @param {string} folder */
async function fromCondaForge(folder) {
	const prefix = path.join(folder, 'download');
	await step(`Fetching Node ${MAJOR} from conda-forge`, 'micromamba', [
		...['create', '--yes', '--quiet', '--prefix', prefix],
		// conda writes the prefix into some files, and the folder is about to be renamed.
		...['--relocate-prefix', path.join(CACHE, NAME)],
		...['--override-channels', '--channel', 'conda-forge', `nodejs=${MAJOR}`],
	]);
	moveContents(prefix, folder);
}

/**
 * These are the packages that npm's `node` package picks from in its install script.
 *
 * @param {string} folder
 */
async function fromNpm(folder) {
	const platform = `${process.platform}-${process.arch}`;
	const name = platform === 'darwin-arm64' ? `node-bin-${platform}` : `node-${platform}`;
	const prefix = path.join(folder, 'from-npm');
	await step(`Fetching Node ${MAJOR} from npm`, 'npm', [
		...['install', `${name}@${MAJOR}`, '--prefix', prefix],
		...['--ignore-scripts', '--no-audit', '--no-fund'],
	]).catch((error) => {
		throw new Error(`${error.message}\nInstall Node ${MAJOR} yourself, then run this again.`);
	});
	moveContents(path.join(prefix, 'node_modules', name), folder);
	fs.rmSync(prefix, { recursive: true });
}

/**
 * @param {string} from
 * @param {string} to
 */
function moveContents(from, to) {
	for (const name of fs.readdirSync(from))
		fs.renameSync(path.join(from, name), path.join(to, name));
	fs.rmdirSync(from);
}

module.exports = { ensureNode };
