import { findCited } from '../../src/facts/citations';
import { factId } from '../../src/facts/fact';
import { loadFacts, readFacts } from '../../src/facts/fact-sheet';
import { previewOf } from '../../src/facts/preview';
import { Recent } from '../../src/recent';
import { sheetOf } from './read';

test('the same words under two headings get ids that do not depend on their order', () => {
	const [york, leeds] = ['York', 'Leeds'].map(
		(town) => `## ${town}\n- It is free.\n- It is free.\n`,
	);
	const [one, other] = [sheetOf(york + leeds).facts, sheetOf(leeds + york).facts];

	expect(one.map(({ id }) => id)).toEqual([other[1].id, other[0].id]);
	expect(one[0].id).not.toBe(one[1].id);
});

test('two facts whose words give the same id get different ones', () => {
	const seen = new Map<string, string>();
	let text = '';
	for (let n = 0; !seen.has(factId((text = `Item ${n}.`))); n++) seen.set(factId(text), text);
	const { facts } = sheetOf(`${text}\n${seen.get(factId(text))}`);

	expect(facts[0].id).not.toBe(facts[1].id);
});

test('the digest changes exactly when a reply could', () => {
	const source = '# Acme\n- Hire is $5.\n- Sale (valid until 2026-06-20).';
	const digestOf = (text: string, today = '2026-06-15') => loadFacts(text, { today }).digest;

	expect(digestOf(`\r\n${source}\nINTERNAL: a`, '2026-06-20')).toBe(digestOf(source));
	const others = [
		digestOf(source, '2026-06-21'),
		digestOf(source.replace('Acme', 'Apex')),
		digestOf(source.replace('$5', '$6')),
	];
	expect(others).not.toContain(digestOf(source));
});

test('each source is read alone, and a main file keeps its title', async () => {
	const sheet = await readFacts([
		{ content: '# Acme\nDelivery is $8.\n## Internal\nA secret.\n\n<!--', fileName: 'a.md' },
		{ content: 'Question,Answer\nDo you hire?,Yes.', fileName: 'b.csv' },
	]);

	expect(sheet).toMatchObject({
		title: 'Acme',
		facts: [{ page: 'Acme' }, { text: 'Do you hire? Yes.' }],
	});
	expect(previewOf(sheet)[2]).toEqual({
		status: 'withheld',
		text: '',
		reason: 'internal',
		place: 'Line 4 of a.md',
	});
	await expect(
		readFacts([{ content: 'A fact.' }, { content: 'Intern: a', fileName: 'b.txt' }]),
	).rejects.toThrow('b.txt: Line 1');
});

test('a help centre has no title, and each fact has its page and link', async () => {
	const pages = Array.from({ length: 300 }, (_, n) => ({
		content:
			n % 2
				? `---\ntitle: Page ${n}\n---\nIt is free.`
				: `<html><title>Page ${n}</title><main><p>It is free.</p></main><p>Menu</p>`,
		link: `https://help.example/${n}`,
	}));
	const { title, facts } = await readFacts(pages);

	expect(title).toBeNull();
	expect(facts).toMatchObject(
		pages.map(({ link }, n) => ({ text: 'It is free.', page: `Page ${n}`, link })),
	);
	expect(new Set(facts.map(({ id }) => id)).size).toBe(300);
});

test('a large file is read in a thread, with the same result', async () => {
	const source = Array.from(
		{ length: 1500 },
		(_, n) => `## Shelf ${n}\n1. It holds ${n} atlases.`,
	).join('\n');
	const [threaded, direct] = [await readFacts(source), loadFacts(Buffer.from(source))];

	expect(threaded).not.toBe(direct);
	expect(threaded).toEqual(JSON.parse(JSON.stringify(direct)));
	await expect(readFacts(`${source}\nIntern: a`)).rejects.toMatchObject({ code: 'privateLabel' });
});

test('a sheet is kept for its day, and the next day replaces it', () => {
	const on = (today: string) => loadFacts('Hire is $7.', { today });
	const first = on('2026-06-15');

	expect(on('2026-06-15')).toBe(first);
	on('2026-06-16');
	expect(on('2026-06-15')).not.toBe(first);
});

test('the cache forgets by size what was used longest ago', () => {
	const cache = new Recent<number>(10);
	cache.set('a', 1, 4);
	cache.set('b', 2, 4);
	cache.get('a');
	cache.set('c', 3, 4);

	expect(['a', 'b', 'c'].map((key) => cache.get(key))).toEqual([1, undefined, 3]);
});

test.each([
	[Buffer.concat([Buffer.from('%PDF-1.7'), Buffer.alloc(3_000_000)]), 'is a PDF'],
	[Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13]), 'is not text'],
	[' \n', 'is empty'],
	['# Acme\nINTERNAL: a', 'nothing to quote'],
	['a'.repeat(2_000_001), 'larger than 2 MB'],
	['a\n'.repeat(100_001), 'over 100000 lines'],
	['Open daily.\n[object Object]', 'Set Facts From to Rows'],
	['<div>'.repeat(300), 'nests its elements'],
	[Array.from({ length: 20_001 }, (_, n) => `- A${n}.`).join('\n'), 'over 20000 facts'],
])('refuses case %# with advice', (source, advice) =>
	expect(() => sheetOf(source)).toThrow(advice),
);

describe('a citation', () => {
	const sheet = JSON.parse(
		JSON.stringify(sheetOf("- We're open 9-5.\n- A box is 30*40 cm.\n- Take 1 2.")),
	);
	const [{ id }] = sheet.facts;

	test.each([
		id,
		`[${id.toLowerCase()}]`,
		`[${id}] We're open 9-5.`,
		' we’re  OPEN 9–5',
		"- We're open 9-5.",
	])('%j finds its fact', (citation) => {
		expect(findCited(sheet, citation)).toBe(sheet.facts[0]);
	});

	test.each([
		'',
		'F00000000',
		`[${id}] We're open 9-6.`,
		"We're open",
		'A box is 3040 cm.',
		'Take 12.',
	])('%j finds none', (citation) => {
		expect(findCited(sheet, citation)).toBeUndefined();
	});
});
