import fs from 'node:fs';
import path from 'node:path';

const root = path.join(__dirname, '../..');
const TABLES = 'messages|positions|replies|decisions|drafts|mailboxes|mailbox_aliases|alarms';
const WRITE = new RegExp(
	`(UPDATE|DELETE FROM|INSERT INTO) (${TABLES})\\b|(insert|update)\\([\\w.]+, '(${TABLES})'`,
);

function filesWith(pattern: RegExp): string[] {
	const files = fs
		.globSync('{src,nodes}/**/*.ts', { cwd: root })
		.filter((file) => !file.startsWith('src/store/format-'));
	return files.filter((file) => pattern.test(fs.readFileSync(path.join(root, file), 'utf8')));
}

test("only src/ledger writes a message's state", () => {
	expect([...new Set(filesWith(WRITE).map((file) => path.dirname(file)))]).toEqual(['src/ledger']);
});

test('no statement sets a state but that of a declared transition', () => {
	expect(filesWith(/SET\s+((?!WHERE)[^`'])*\bstate =/)).toEqual([]);
});
