import fs from 'node:fs';
import TestRunner, { type Test, type TestWatcher } from 'jest-runner';

const usesSharedN8n = ({ path }: Test): boolean =>
	fs.readFileSync(path, 'utf8').includes('sharedN8n(');

/**
 * A Jest runner. Files that share one n8n must take turns, and much of their time is waiting, so all
 * other files run beside them. With `maxWorkers: 1`, each lane is one process.
 */
export default class TwoLanes extends TestRunner {
	override async runTests(tests: Test[], watcher: TestWatcher): Promise<void> {
		const lanes = [...Map.groupBy(tests, usesSharedN8n).values()];
		await Promise.all(lanes.map((lane) => super.runTests(lane, watcher, { serial: false })));
	}
}
