import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { needsInstall } from '../../scripts/setup/dependencies';

let root: string;

function writeLock(file: string, packages: object) {
	fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
	fs.writeFileSync(path.join(root, file), JSON.stringify({ packages }));
}

beforeEach(() => {
	root = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-clone-'));
	writeLock('package-lock.json', {
		'': { version: '0.1.0' },
		'node_modules/a': { version: '2.0.0' },
		'node_modules/other-platform': { version: '1.0.0', optional: true },
	});
});
afterEach(() => fs.rmSync(root, { recursive: true }));

test('a fresh clone needs an install', () => {
	expect(needsInstall(root)).toBe(true);
});

test.each([
	['1.0.0', true],
	['2.0.0', false],
])('with version %s installed, the answer is %s', (version, expected) => {
	writeLock('node_modules/.package-lock.json', { 'node_modules/a': { version } });

	expect(needsInstall(root)).toBe(expected);
});

test('a linked node_modules is left alone', () => {
	fs.mkdirSync(path.join(root, 'elsewhere'));
	fs.symlinkSync('elsewhere', path.join(root, 'node_modules'));

	expect(needsInstall(root)).toBe(false);
});
