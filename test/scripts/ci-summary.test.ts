import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { summarize } from '../../scripts/ci-summary';

function summaryOf(files: Record<string, string>) {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-ci-'));
	for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
	const summary = summarize(folder);
	fs.rmSync(folder, { recursive: true });
	return summary;
}

const report = (numPassedTests: number, numFailedTests: number, numRuntimeErrorTestSuites = 0) =>
	JSON.stringify({ numPassedTests, numFailedTests, numRuntimeErrorTestSuites });

test("sums Jest's reports and a script's last line", () => {
	expect(
		summaryOf({
			'unit.status': '0\n',
			'unit.json': report(5, 0),
			'queue.status': '0\n',
			'queue.log': '1 passed, 0 failed\n3 passed, 0 failed\n',
		}),
	).toEqual({ passed: 8, failed: 0, failedSteps: [] });
});

test('counts failed tests, files that did not load, and steps that failed with no report', () => {
	expect(
		summaryOf({
			'e2e.status': '124\n',
			'e2e.log': '',
			'unit.status': '1\n',
			'unit.json': report(5, 2, 1),
		}),
	).toEqual({ passed: 5, failed: 4, failedSteps: ['e2e', 'unit'] });
});
