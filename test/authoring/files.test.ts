import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { readLines } from '../../src/authoring/read-lines';
import { paragraph, run, step, styled, table, wordFile } from '../../testkit/word-file';

const fixture = (name: string) => fs.readFileSync(path.join(__dirname, 'fixtures', name));

async function shown(content: string | Buffer, fileName?: string) {
	const lines = await readLines({ content, fileName });
	return lines.filter(({ kind }) => kind !== 'internal').map(({ text }) => text);
}

test('Excel is read as it is displayed, without what is hidden, struck or in a marked column', async () => {
	expect(await shown(fixture('prices.xlsx'))).toEqual([
		'Prices',
		'Bike hire 2026',
		'Group | Item | Price | Discount',
		'Bikes | City bike | $27.50 | 25%',
		'Bikes | E-bike | 1.234,50 € | 10.0%',
		'Dates | 2026-03-04 | 9:30 | 0.3',
		'Acc | $5.00',
		'Link | Book (https://example.org/book) | $7.00 | 36:00:00',
	]);
});

test('a PDF has whole paragraphs, and rows under their header on every page', async () => {
	const lines = await readLines({ content: fixture('prices.pdf') });

	const texts = lines.filter(({ kind }) => kind !== 'internal').map(({ text }) => text);
	expect(texts[1]).toMatch(/^We are open .* an hour later than usual, at 10\. Bring a passport\.$/);
	expect(texts).toContain('Bike 2 |  | $10.00');
	expect(texts.join()).not.toMatch(/4471|Smith|anyone/);
	const last = lines.find(({ text }) => text.startsWith('Bike 59'))!;
	expect(last.above.map((at) => lines[at].text)).toEqual([
		'Bike hire',
		'Prices',
		'Item | Day | Week | Note',
	]);
});

test('Word keeps its steps and tables, and loses struck text and a marked section', async () => {
	const file = await wordFile(
		paragraph(run('A day costs ') + run('$35', '<w:strike/>') + run('$28.')) +
			step('Book.') +
			step('Pay.') +
			table([
				['Item', 'Price'],
				['Lock', '$2'],
			]) +
			styled('berschrift1', 'Internal') +
			paragraph('The code is 4471.'),
	);

	expect(await shown(file)).toEqual([
		'A day costs $28.',
		'1. Book.',
		'2. Pay.',
		'Item | Price',
		'Lock | $2',
	]);
});

test('a web page keeps links, closed accordions and spanning cells', async () => {
	const html = `<nav>Shop</nav><script>x()</script><h2>Hire</h2>
		<div style="display:none"><p>It costs <del>$9</del> $5<sup>1</sup>. <a href="https://example.org/b">Book</a></p></div>
		<table><tr><th>Kind<th>Size<th>Price<tr><td rowspan=2>Bike<td>S<td>$1<tr><td>L<td>$2</table>`;

	expect(await shown(html)).toEqual([
		'Hire',
		'It costs $5^1. Book (https://example.org/b)',
		'Kind | Size | Price',
		'Bike | S | $1',
		'Bike | L | $2',
	]);
});

test.each([
	['commas', 'Item,Price\n"Bike, red","1,50"\nLock,2\n', 'a.csv'],
	['semicolons', '\uFEFFItem;Price\r\nBike, red;1,50\r\n;\r\nLock;2\r\n', 'a.csv'],
	['a named separator', 'sep=;\nItem;Price\nBike, red;1,50\nLock;2', 'a.csv'],
	['pasted cells', 'Item\tPrice\nBike, red\t1,50\nLock\t2', undefined],
	['UTF-16', Buffer.from('\uFEFFItem\tPrice\nBike, red\t1,50\nLock\t2', 'utf16le'), 'a.txt'],
])('a table with %s', async (_, content, fileName) => {
	expect(await shown(content, fileName)).toEqual(['Item | Price', 'Bike, red | 1,50', 'Lock | 2']);
});

test('an empty first cell of pasted cells shifts no column', async () => {
	expect(await shown('\tDay\tWeek\nBike\t\t$9\nLock\t$1\t$2')).toEqual([
		'| Day | Week',
		'Bike |  | $9',
		'Lock | $1 | $2',
	]);
});

test.each([
	['Exported,2026\nItem,Day,Week\nBike,5,9', ['Exported | 2026', 'Item | Day | Week']],
	['Item,Flyers,Flyers\nSize,100,250\nA5,5,9', ['Item | Flyers | Flyers', 'Size | 100 | 250']],
	['Item,Day\nLock,1\n,\nCourse,Week\nYoga,9', ['Item | Day', 'Course | Week']],
	['Item,Day\nLock,1\n,\nBell,2\nBike,9', ['Item | Day']],
])('the last row of %j stands under %j', async (content, headers) => {
	const lines = await readLines({ content, fileName: 'a.csv' });

	expect(lines.at(-1)!.above.map((at) => lines[at].text)).toEqual(headers);
});

test('items are rows, and a page in one is read as a page', async () => {
	const items = [
		{ row_number: 2, item: 'Bike', price: { day: '$5' }, internal_notes: 'costs us $1' },
		{ title: 'Returns', body: 'You have 30 days.\nINTERNAL: or 60\n\n# More\nKeep the box.' },
	];

	expect(await shown(JSON.stringify(items))).toEqual([
		'item: Bike | price.day: $5',
		'title: Returns',
		'body',
		'You have 30 days.',
		'# More',
		'Keep the box.',
	]);
});

test.each([
	['a line', 'INTERNAL: secret\nOpen at 9.'],
	['the end of a line', 'The secret is 4471 (internal)\nOpen at 9.'],
	['a label that ends with it', 'Our keys (internal)\nA secret\n\nOpen at 9.'],
	['a heading, with those below it', '## Internal\nsecret\n### Keys\nsecret\n## Open at 9.'],
	['a heading with code', '# Internal\n```\n# secret\n```\nsecret\n# Open at 9.'],
	['an underlined heading', 'Internal\n---\nsecret\n\nsecret\n\nOpen at 9.\n---'],
	['a bullet with its own bullets', '- INTERNAL: keys\n  - secret\n\n  secret\n- Open at 9.'],
	['a label over a list', 'Internal:\n- secret\n- secret\n\nOpen at 9.'],
	['a label alone', 'Open at 9.\n\nInternal notes\n\nsecret\n\nA secret'],
	['a label in capitals', 'INTERNAL\nsecret\n\nA secret\n\nHOURS\nOpen at 9.'],
	['a wrapped sentence', 'INTERNAL: the code is\nsecret as ever.\nOpen at 9.'],
	['a hidden character', 'INTER\u200bNAL: secret\nOpen at 9.'],
	['a column', 'Answer,Internal notes\nOpen at 9.,secret\nShut at 5.,secret'],
	['a column under a title', 'Shop;2026\nAnswer;INTERNAL\nOpen at 9.;secret'],
	[
		'a column under a title, with a year',
		'Shop;2026\nHours;From 2026;Internal cost\nOpen at 9.;Yes;secret\na;b;c\nd;e;f',
	],
	['a first row', 'secret\t4471\tINTERNAL\nOpen at 9.\tYes'],
	['a Markdown column', '| A | INTERNAL |\n|--|--|\n| Open at 9. | secret |'],
	['a row', 'Answer,Status\nsecret,INTERNAL\nOpen at 9.,public'],
	[
		'a row with a stray comma',
		'Answer,INTERNAL,Who\nOpen at 9.,,A\nYes, sure,secret,B\nNo,,C\nMaybe,,D',
	],
	['rows under a label', 'Q\tA\nHours\tOpen at 9.\nINTERNAL\t\nCode\tsecret'],
	['a section of a page', '<h2>Internal</h2><p>secret</p><h2>Hours</h2><p>Open at 9.</p>'],
])('INTERNAL covers %s', async (_, source) => {
	const text = (await shown(source)).join('\n');

	expect(text).toContain('Open at 9.');
	expect(text).not.toContain('secret');
});

test('no sign of a line of notes is changed', async () => {
	const word = fc.stringMatching(/^[a-h1-9*_>#.\\[\]()-]{1,6}$/);
	const line = fc.array(word, { maxLength: 6 }).map((words) => [...words, 'x'].join(' '));
	await fc.assert(
		fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 8 }), async (lines) => {
			expect(await shown(lines.join('\n'), 'notes.md')).toEqual(lines);
		}),
		{ seed: 24, numRuns: 200 },
	);
});

test.each([
	['a scan', fixture('scan.pdf'), /The PDF has no text.*OCR/],
	['a scanned page', fixture('half-scan.pdf'), /Page 2 of the PDF has no text/],
	['a locked PDF', fixture('locked.pdf'), /needs a password/],
	['a formula with no result', fixture('uncalculated.xlsx'), /row 8 has no saved result/],
	['a damaged workbook', fixture('prices.xlsx').subarray(0, -200), /Excel file is damaged/],
	['an old workbook', Buffer.from('d0cf11e0a1b11ae100000000', 'hex'), /Save it as/],
	['nothing', ' \n---\n', /has no text/],
	['an open quotation mark', 'sep=,\na,b\n"c,d\ne,f', /row 2 is never closed/],
	['too many columns', `${'a\t'.repeat(200)}\n`.repeat(3), /over 100 columns/],
	['too many lines', 'a\n'.repeat(25_001), /over 25,000 lines/],
	['too many bytes', Buffer.alloc(20_000_001), /over 20,000,000 bytes/],
])('%s is refused', async (_, content, message) => {
	await expect(readLines({ content })).rejects.toMatchObject({
		name: 'Problem',
		message: expect.stringMatching(message),
	});
});
