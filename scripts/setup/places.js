const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const ROOT = path.resolve(__dirname, '..', '..');

/** Large downloads live outside the checkout, so that every clone shares them. */
const CACHE = path.resolve(
	process.env.SAFE_REPLY_CACHE || path.join(os.homedir(), '.cache', 'n8n-nodes-safe-reply'),
);

/**
 * The cache's folder of this name, filled first if it is missing. It appears only once it is
 * whole, so an interrupted install is never taken for a finished one.
 *
 * @param {string} name
 * @param {(folder: string) => Promise<void>} fill
 * @returns {Promise<string>}
 */
async function cached(name, fill) {
	const folder = path.join(CACHE, name);
	if (fs.existsSync(folder)) return folder;
	fs.mkdirSync(CACHE, { recursive: true });
	const draft = fs.mkdtempSync(`${folder}.partial-`);
	try {
		await fill(draft);
		// Another process may have finished the same install meanwhile.
		if (!fs.existsSync(folder)) fs.renameSync(draft, folder);
		return folder;
	} finally {
		fs.rmSync(draft, { recursive: true, force: true });
	}
}

/**
 * @param {string} program
 * @param {string[]} [alsoIn] Folders to search after PATH.
 * @returns {string | undefined}
 */
function findProgram(program, alsoIn = []) {
	const folders = [...(process.env.PATH ?? '').split(path.delimiter), ...alsoIn];
	return folders.map((folder) => path.join(folder, program)).find((file) => fs.existsSync(file));
}

module.exports = { CACHE, ROOT, cached, findProgram };
