import '../quick-keys';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { CSV_COLUMNS } from '../../src/audit/export-format';
import { HOUR } from '../../src/duration';
import { exportText } from '../../src/flows/audit/export';
import { verifyExport } from '../../src/flows/audit/verify-export';
import { readKeyFile } from '../../src/store/key-file';
import type { TrailFilter } from '../../src/store/trail';
import { ScratchTrail, senders } from './scratch-trail';

let trail: ScratchTrail;
beforeEach(async () => (trail = await ScratchTrail.open()));
afterEach(() => trail.close());

const exported = (format: 'jsonl' | 'csv') => text(exportText(trail.store, {}, format));

function cellsOf(line: string): string[] {
	const cells = line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g);
	return [...cells].map(([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain);
}

test.each([
	['=HYPERLINK("x","y")', `'=HYPERLINK("x","y")`],
	['+SUM(A1)', "'+SUM(A1)"],
	['-A1', "'-A1"],
	['@SUM(A1)', "'@SUM(A1)"],
	['\t=A1', "' =A1"],
	['＝A1', "'＝A1"],
	['a",=A1\r\n=A2', 'a",=A1 =A2'],
	['a;=A1; b', "a;'=A1; b"],
	['Größe 😀', 'Größe 😀'],
])('the subject %j stays text in its own CSV cell', async (subject, cell) => {
	await trail.receive(senders(1), subject);

	const [header, row, ...rest] = (await exported('csv')).split('\r\n');

	expect(header).toBe(`\uFEFF${CSV_COLUMNS.join(',')}`);
	expect(cellsOf(row)).toHaveLength(CSV_COLUMNS.length);
	expect(cellsOf(row)[CSV_COLUMNS.indexOf('subject')]).toBe(cell);
	expect(rest).toEqual(['']);
});

test('filters choose by time, event, mailbox and correspondent, and all must match', async () => {
	const start = trail.now;
	for (const mailbox of ['a', 'a', 'b']) {
		await trail.receive(senders(2), 'Hello', mailbox);
		trail.now += HOUR;
	}
	await trail.store.audit({ workflow: 'w2' }, { event: 'trail', outcome: 'verified' });
	const correspondents = [(await trail.records())[0].correspondent!];
	const seqs = async (filter: TrailFilter) => (await trail.records(filter)).map(({ seq }) => seq);

	expect(await seqs({ since: start + HOUR })).toEqual([3, 4, 5, 6, 7]);
	expect(await seqs({ until: start + HOUR })).toEqual([1, 2]);
	expect(await seqs({ since: start + 1, until: start + HOUR + 1 })).toEqual([3, 4]);
	expect(await seqs({ since: start + 9 * HOUR })).toEqual([]);
	expect(await seqs({ events: ['trail', 'gate'] })).toEqual([7]);
	expect(await seqs({ mailbox: 'b' })).toEqual([5, 6]);
	expect(await seqs({ workflow: 'w2' })).toEqual([7]);
	expect(await seqs({ correspondents })).toEqual([1, 3]);
	expect(await seqs({ correspondents, since: start + 1 })).toEqual([3]);
	expect(await seqs({ correspondents: [] })).toEqual([]);
});

test('a long trail is exported whole and once', async () => {
	await trail.receive(senders(2001).fill('ana@example.com'));

	const seqs = (await trail.records()).map(({ seq }) => seq);

	expect(seqs).toEqual(Array.from({ length: 2001 }, (_, index) => index + 1));
});

test('a change to any character of a row in an export fails its verification', async () => {
	await trail.receive(senders(3));
	const lines = (await exported('jsonl')).trim().split('\n');
	const verify = (all: string[]) =>
		verifyExport(ReadableStream.from(all), readKeyFile(trail.folder));
	expect(await verify(lines)).toMatchObject({ ok: true, rows: 3 });

	const edits = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(lines[1].length - 1));
	const property = fc.asyncProperty(edits, async ([seq, at]) => {
		const line = lines[seq];
		const edited = line.slice(0, at) + (line[at] === '5' ? '6' : '5') + line.slice(at + 1);

		expect((await verify(lines.with(seq, edited))).firstBreak).toEqual({ seq, kind: 'edited' });
	});
	await fc.assert(property, { seed: 6, numRuns: 25 });
});
