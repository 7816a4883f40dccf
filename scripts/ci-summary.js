/** Sums what the steps of .ci/run left in a folder, and exits with 1 if anything failed. */
const fs = require('node:fs');
const path = require('node:path');

/** @typedef {{ passed: number, failed: number }} Count */

/**
 * A step's tests, from Jest's report or else from a line "N passed, N failed" in its output.
 *
 * @param {string} stem The path of the step's files, without the extension.
 * @returns {Count}
 */
function countTests(stem) {
	if (fs.existsSync(`${stem}.json`)) {
		const report = JSON.parse(fs.readFileSync(`${stem}.json`, 'utf8'));
		const failed = report.numFailedTests + report.numRuntimeErrorTestSuites;
		return { passed: report.numPassedTests, failed };
	}
	const lines = fs.readFileSync(`${stem}.log`, 'utf8').matchAll(/^(\d+) passed, (\d+) failed$/gm);
	const [, passed = 0, failed = 0] = [...lines].at(-1) ?? [];
	return { passed: Number(passed), failed: Number(failed) };
}

/**
 * A step that fails with no failed test, as the linter does, counts as one failure.
 *
 * @param {string} folder
 * @returns {Count & { failedSteps: string[] }}
 */
function summarize(folder) {
	const total = { passed: 0, failed: 0, failedSteps: /** @type {string[]} */ ([]) };
	for (const file of fs.readdirSync(folder).filter((name) => name.endsWith('.status'))) {
		const name = path.basename(file, '.status');
		const { passed, failed } = countTests(path.join(folder, name));
		total.passed += passed;
		if (failed === 0 && fs.readFileSync(path.join(folder, file), 'utf8').trim() === '0') continue;
		total.failed += Math.max(failed, 1);
		total.failedSteps.push(name);
	}
	return total;
}

if (require.main === module) {
	const { passed, failed, failedSteps } = summarize(process.argv[2]);
	if (failed) console.log(`Failed steps: ${failedSteps.join(', ')}`);
	console.log(`${passed} passed, ${failed} failed`);
	process.exitCode = failed ? 1 : 0;
}

module.exports = { summarize };
