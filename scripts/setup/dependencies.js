const fs = require('node:fs');
const path = require('node:path');
const { ROOT } = require('./places');
const { step } = require('./step');

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function lockedPackages(file) {
	return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {};
}

/**
 * Compares the lockfile with npm's own record of what it installed.
 *
 * @param {string} root
 * @returns {boolean}
 */
function needsInstall(root) {
	const modules = path.join(root, 'node_modules');
	// A linked folder belongs to another checkout, and `npm ci` would empty it.
	if (fs.lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
	const installed = lockedPackages(path.join(modules, '.package-lock.json'));
	return Object.entries(lockedPackages(path.join(root, 'package-lock.json'))).some(
		([place, { version, optional }]) =>
			place !== '' && !optional && installed[place]?.version !== version,
	);
}

/** @returns {Promise<void>} */
async function ensureDependencies() {
	if (!needsInstall(ROOT)) return;
	const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
	await step('Installing the dependencies', 'npm', ['ci', ...flags]);
}

module.exports = { ensureDependencies, needsInstall };
