import fc from 'fast-check';
import { encode } from 'iconv-lite';
import JSZip from 'jszip';
import { layoutOf, readingOf } from '../../src/facts/citations';
import { loadFacts, readFacts, readFactsAgain } from '../../src/facts/fact-sheet';
import { Problem } from '../../src/problem';
import { paragraph, run, step, styled, table, wordFile } from '../../testkit/word-file';

const TODAY = '2026-06-15';
const sheetOf = (source: string | Buffer, fileName?: string, columns?) =>
	loadFacts(source, { fileName, columns, today: TODAY });
const texts = ({ facts }) => facts.map(({ text }) => text);
const textsOf = (...given: Parameters<typeof sheetOf>) => texts(sheetOf(...given));

describe('spreadsheets', () => {
	test('a merged cell names every row of its group', () => {
		const source = 'Boat,Time,Price\nCanoe,Hour,£9\n,Day,£30\nKayak,Hour,£7\n,Day,£24';

		expect(textsOf(source, 'hire.csv')).toEqual([
			'Boat: Canoe; Time: Hour; Price: £9',
			'Boat: Canoe; Time: Day; Price: £30',
			'Boat: Kayak; Time: Hour; Price: £7',
			'Boat: Kayak; Time: Day; Price: £24',
		]);
	});

	test('a merged cell that says Internal withholds every row of its group', () => {
		const source = [
			'ID,Category,Question,Answer',
			'1,Internal,What is the safe code?,It is 1234.',
			'2,,What is our margin?,It is half.',
			'3,Hire,What does a day cost?,A day costs £30.',
		].join('\n');

		expect(textsOf(source, 'faq.csv')).toEqual(['What does a day cost? A day costs £30.']);
	});

	test('an article number that is missing is not taken from the row above', () => {
		const source = 'Code,Item,Price\nA1,Nail,£1\n,Screw,£2\n,Bolt,£3';

		expect(textsOf(source, 'items.csv')[1]).toBe('Item: Screw; Price: £2');
	});

	test('a header of two rows names each column by both', () => {
		const source = 'Boat,Summer,,Winter,\n,Hour,Day,Hour,Day\nCanoe,£9,£30,£6,£20';

		expect(textsOf(source, 'hire.csv')).toEqual([
			'Boat: Canoe; Summer, Hour: £9; Summer, Day: £30; Winter, Hour: £6; Winter, Day: £20',
		]);
	});

	test('a first row with no code is no header, and its unnamed column stays withheld', () => {
		const source = 'Code,Item,Price,\n,Nail,£1,ask the mill\nA2,Bolt,£3,we pay half';

		expect(textsOf(source, 'items.csv')).toEqual([
			'Item: Nail; Price: £1',
			'Code: A2; Item: Bolt; Price: £3',
		]);
	});

	test('a second table has its own header, also below a row without numbers', () => {
		const hours = 'Day,Opens,Closes\nFriday,9:00,18:00\nSaturday,9:00,13:00\nSunday,Shut,Shut';

		const facts = textsOf(`${hours}\n,,\nBoat,Hour,Day\nCanoe,£9,£30`, 'shop.csv');

		expect(facts.at(-1)).toBe('Boat: Canoe; Hour: £9; Day: £30');
	});

	const HIRE = ['Item: City bike; Day: 28,50; Deposit: 100', 'Item: Tandem, red; Deposit: 300'];

	test.each([
		'Item,Day,Deposit\nCity bike,"28,50",100\n"Tandem, red",,300',
		'\ufeffItem;Day;Deposit\r\nCity bike;28,50;100\r\nTandem, red;;300\r\n;;\r\n',
		'Item\tDay\tDeposit\nCity bike\t28,50\t100\nTandem, red\t\t300',
		'# Exported: 2026-01-09\nItem;Day;Deposit\n**City** bike;28,50;100\nTandem, red;;300',
		'# Acme\n\nItem;Day;Deposit\nCity bike;28,50;100\nTandem, red;;300',
		'sep=;\nItem;Day;Deposit\nCity bike;28,50;100\nTandem, red;;300',
		'Acme;;\n;;\nItem;Day;Deposit\nCity bike;28,50;100\n\nItem;Day;Deposit\nTandem, red;;300',
		'Acme\n\nItem;Day;Deposit\nCity bike;28,50;100\nTandem, red;;300',
		';Item;Day;Deposit;\n;City bike;28,50;100;\n;Tandem, red;;300;',
		'Item;Day;Deposit;Supplier;Notes\nCity bike;28,50;100;Secret Ltd;secret\nTandem, red;;300;;',
	])('%j, as a file and pasted', (source) => {
		expect(textsOf(source, 'hire.csv')).toEqual(HIRE);
		expect(textsOf(source)).toEqual(HIRE);
	});

	test("Excel's Unicode text and its Windows encoding read alike", () => {
		const source = 'Leistung\tPreis\r\nÖlwechsel\t15 €\r\n';
		for (const bytes of [
			encode(source, 'utf-16le', { addBOM: true }),
			encode(source, 'windows-1252'),
		]) {
			expect(textsOf(bytes, 'preise.txt')).toEqual(['Leistung: Ölwechsel; Preis: 15 €']);
		}
	});

	test('a table pasted between other text keeps its empty cell', () => {
		const sheet = sheetOf('# Acme\nItem\tDay\tWeek\tDeposit\nE-bike\t$45\t\t$300\n\nWe open at 9.');

		expect(texts(sheet)).toEqual(['Item: E-bike; Day: $45; Deposit: $300', 'We open at 9.']);
		expect(layoutOf(sheet, sheet.facts[0]).cells?.map(({ value }) => value)).toEqual([
			'E-bike',
			'$45',
			'',
			'$300',
		]);
	});

	test.each([
		'We open at 9, and close at 5.\nWe sell bikes, and we repair them.',
		'Helmets, locks, lights\nPumps, tubes, tyres',
		'Monday\t9-5\nTuesday\t9-6',
	])('%j is no table with a header', (source) => {
		expect(textsOf(source)).toEqual(source.replaceAll('\t', ' ').split('\n'));
	});

	test('a file with no header loses no row, and says so', () => {
		const sheet = sheetOf('Do you deliver?,Yes.\nDo you sell gift cards?,No.', 'faq.csv');

		expect(texts(sheet)).toEqual(['Do you deliver? Yes.', 'Do you sell gift cards? No.']);
		expect(sheet.warnings).toContainEqual(expect.stringContaining('has no header'));
	});

	test('sentences beside a topic are facts under that topic', () => {
		const source =
			'Area,Topic,Details\nVisit,Parking,"It is free. No vans."\nStaff only,Door,The code is secret.';

		expect(sheetOf(source, 'a.csv').facts).toMatchObject([
			{ text: 'Parking: It is free. No vans.', context: 'Visit > Parking' },
		]);
	});

	test('a second table on the sheet has its own header and caption', () => {
		const source =
			'Acme,,\nBike,Day,Week\nCity,$28,$120\n,,\nWorkshop,,\nJob,Price,Time\nPuncture,$15,1 hour';

		expect(sheetOf(source, 'a.csv').facts).toMatchObject([
			{ text: 'Bike: City; Day: $28; Week: $120', context: '' },
			{ text: 'Job: Puncture; Price: $15; Time: 1 hour', context: 'Workshop' },
		]);
	});

	test.each([
		['Status', 'Published', 'Draft'],
		['Statut', 'Publié', ''],
		['Visibility', 'public', 'internal'],
		['Published', 'TRUE', 'FALSE'],
		['Intern', 'nein', 'ja'],
		['Type', 'general', 'internal'],
		['Valid Until', TODAY, '14.06.2026'],
		['valid_from', '15 June 2026', 'June 16, 2026'],
		['Gültig bis', '', '01/12/2026'],
	])('the column %s keeps a row with %j and withholds one with %j', (name, kept, withheld) => {
		const source = `Question;Answer;${name}\nDo you deliver?;Yes.;${kept}\nAny discount?;A secret.;${withheld}`;

		expect(textsOf(source, 'faq.csv')).toEqual(['Do you deliver? Yes.']);
	});

	test('the columns that the owner names are the only quotable ones', () => {
		const source = 'Item,Price,Shelf,Notes\nLock,$9,B2,Key included';

		expect(textsOf(source, 'a.csv', { quotable: ['item', 'Notes'] })).toEqual([
			'Item: Lock; Notes: Key included',
		]);
		expect(() => sheetOf(source, 'a.csv', { quotable: ['Prize'] })).toThrow('no column "Prize"');
	});

	test.each([
		['Lock,$1,200', 'more cells than the header'],
		['Lock,#REF!', 'a formula in it has failed'],
	])('the row %j is left out with a warning', (row, warning) => {
		const sheet = sheetOf(`Item,Price\nBell,$4\n${row}`, 'a.csv');

		expect(texts(sheet)).toEqual(['Item: Bell; Price: $4']);
		expect(sheet.warnings).toContainEqual(expect.stringMatching(`^Row 3 .*${warning}`));
	});

	test('whatever signs a cell has, they stay text', () => {
		const word = fc.constantFrom(
			'2*3',
			'_b_',
			'`c`',
			'<d>',
			'&amp;',
			'|',
			'//',
			'/*x',
			'%%',
			'#',
			'~~e~~',
			'[f](g)',
			'\\',
			'<!--',
		);
		fc.assert(
			fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), (words) => {
				const value = `Size ${words.join(' ')} end`;
				const rows = JSON.stringify([
					{ Item: 'Lock', Text: value },
					{ Item: 'Bell', Text: 'Loud' },
				]);
				expect(textsOf(rows)).toEqual([`Item: Lock; Text: ${value}`, 'Item: Bell; Text: Loud']);
			}),
			{ seed: 14, numRuns: 150 },
		);
	});
});

describe('rows', () => {
	test.each([
		[{ row_number: 2, Question: 'Do you deliver?', Answer: 'Yes.', 'Internal notes': 'secret' }],
		[
			{
				id: 1,
				createdAt: '2026-01-01T09:00:00.000Z',
				question: 'Do you deliver?',
				answer: '<p>Yes.</p>',
			},
		],
		[
			{
				name: 'x',
				url: 'https://secret.example',
				property_vraag: 'Do you deliver?',
				property_antwoord: 'Yes.',
			},
		],
	])('%j', (row) => expect(textsOf(JSON.stringify([row]))).toEqual(['Do you deliver? Yes.']));

	test('a list is written out, and an object is left out with a warning', () => {
		const sheet = sheetOf(JSON.stringify([{ item: 'Lock', sizes: ['S', 'M'], stock: { a: 1 } }]));

		expect(texts(sheet)).toEqual(['Item: Lock; Sizes: S, M']);
		expect(sheet.warnings).toContainEqual(expect.stringContaining('"stock" holds fields'));
	});
});

describe('pages', () => {
	const FACT = 'Parts can be returned within 30 days.';
	const page = (part: string) =>
		`<!doctype html><title>FAQ | Acme</title><style>.old,.faq .gone{display:none}@media print{p{display:none}}</style><body class="has-sidebar"><h1>FAQ</h1>${part}<h2>Returns</h2><p>${FACT}</p>`;

	test.each([
		'<nav>secret</nav><footer>secret</footer><aside>secret</aside><header><p>secret</p></header>',
		'<div class="cookie-banner">secret <button>OK</button></div><div role="dialog">secret</div>',
		'<ul><li><a href="/a">secret</a></li><li><a href="#b">Is it secret?</a></li></ul>',
		'<p hidden>secret</p><p style="display: none">secret</p><p class="old">secret</p>',
		'<div class="faq"><p class="gone">secret</p></div><!-- secret --><script>secret</script>',
		'<h2>Internal notes</h2>\n\n<p>secret</p>\n\n<h3>More</h3><p>secret</p>',
		'<details><summary>Staff only</summary><p>secret</p></details>',
		'<p><b>Note for staff:</b> secret.<br>Secret.</p><p>A secret.</p><ul><li>secret</li></ul>',
		'<del><p>secret</p></del><p><s>secret</s></p><div class="staff-only">secret</div>',
	])('withholds %j', (part) => {
		const sheet = sheetOf(page(part));

		expect(sheet).toMatchObject({ title: 'Acme', facts: [{ text: FACT, context: 'Returns' }] });
		expect(JSON.stringify(sheet)).not.toMatch(/secret/i);
	});

	test.each([
		['<p>A service costs <del>£80</del> £65<sup>50</sup>.</p>', ['A service costs £65.50.']],
		[
			'<p>Book\n   <a href="https://a.example/b">here</a>.</p>',
			['Book here (https://a.example/b).'],
		],
		[
			'<div>Deposit</div><div>200&nbsp;€</div><address>3 High St<br>York</address>',
			['Deposit: 200 €', '3 High St, York'],
		],
		[
			'<h2>Do you deliver?</h2><p>No.</p><p><b>Do you hire?</b></p><p>Yes.</p>',
			['Do you deliver? No.', 'Do you hire? Yes.'],
		],
		['<h2 id="cookies">Cookies</h2><p>We bake them daily.</p>', ['We bake them daily.']],
		[
			'<table><tr><th rowspan=2>Bike<th colspan=2>Price<th rowspan=2>Margin<tr><th>Day<th>Week<tr><td>City<td><td>$120<td>40%</table>',
			['Bike: City; Price Week: $120'],
		],
		[
			'<table><tr><th>Monday<td>9–5<tr><th>Sunday<td>closed</table>',
			['Monday: 9–5', 'Sunday: closed'],
		],
		[
			'<table><tr><td><h2>Hours</h2><p>We open at 9.</p><td><p>We shut at 5.</p></table>',
			['We open at 9.', 'We shut at 5.'],
		],
	])('reads %j', (part, facts) => expect(textsOf(page(part))).toEqual([...facts, FACT]));

	test('a numbered list keeps its numbers', () => {
		const sheet = sheetOf(
			page('<ol start="3"><li><p>Open the app.</p></li><li>Tap on Pay.</li></ol>'),
		);

		expect(sheet.facts.map((fact) => layoutOf(sheet, fact).sign?.trim())).toEqual([
			'3.',
			'4.',
			undefined,
		]);
	});
});

describe('a question is the last heading of its answer', () => {
	const [Q, A, MORE] = ['Is delivery free?', 'Only for orders over $100.', 'Islands cost $5 more.'];

	test.each([
		['a.md', `## ${Q}\n${A}\n\n${MORE}`],
		['a.md', `**${Q}**\n\n${A}\n\n${MORE}`],
		['a.md', `- ${Q}\n\n    ${A}\n\n    ${MORE}`],
		['a.md', `1. ${Q}\n${A}\n\n${MORE}`],
		['a.md', `**Q: ${Q}**\n**A:** ${A}\n\n${MORE}`],
		...['Q:A:', 'F:A:', 'Q :R :', 'P:R:', 'D:R:', 'V:A:', 'Pergunta:Resposta:', 'Q1.A1.'].map(
			(labels) => {
				const [asker, answerer] = labels.split(/(?<=[:.])/);
				return ['a.txt', `${asker} ${Q}\n${answerer} ${A}\n\n${MORE}`];
			},
		),
		['a.csv', `Pregunta;Respuesta\n${Q};"${A}\n\n${MORE}"`],
		['a.html', `<dl><div><dt>${Q}</dt><dd>${A}</dd><dd>${MORE}</dd></div></dl>`],
		['a.html', `<details><summary><h3>${Q}</h3></summary><p>${A}</p><p>${MORE}</p></details>`],
		['a.html', `<p><strong>${Q}</strong> ${A}</p><p>${MORE}</p>`],
		[
			'a.html',
			`<button aria-controls="a">${Q}</button><div id="a" hidden><p>${A}</p><p>${MORE}</p></div>`,
		],
	])('%s: %j', (fileName, source) => {
		const sheet = sheetOf(source, fileName);

		expect(sheet.facts[0].text).toBe(`${Q} ${A}`);
		expect(sheet.facts.map((fact) => layoutOf(sheet, fact))).toMatchObject([
			{ ownText: A, headings: [Q] },
			{ ownText: MORE, headings: [Q] },
		]);
		expect(sheet.facts[0].line).toBeLessThan(sheet.facts[1].line);
	});

	test.each([`**${Q}** ${A}`, `Q: ${Q} A: ${A}`, `| Question | Answer |\n|-|-|\n| ${Q} | ${A} |`])(
		'%j',
		(source) => {
			const sheet = sheetOf(source);

			expect(layoutOf(sheet, sheet.facts[0])).toMatchObject({ ownText: A, headings: [Q] });
		},
	);
});

describe('Word', () => {
	test('its structure is kept, and what a reader cannot see is not', async () => {
		const file = await wordFile(
			[
				styled('Titel', 'Acme'),
				styled('berschrift1', 'Hire'),
				paragraph(
					run('Hire costs ') +
						run('£30 ', '<w:strike/>') +
						run('£25.') +
						run(' A secret.', '<w:vanish/>'),
				),
				paragraph(
					`${run('Parking is free.')}<w:r><w:footnoteReference w:id="2"/></w:r><w:del>${run('secret')}</w:del>`,
				),
				styled('Versteckt', 'A secret.'),
				table([
					['Bike', 'Day', 'Purchase price'],
					['City', '£9', 'secret'],
				]),
				paragraph(run('How do I book?', '<w:b/>')),
				step('Open the app.'),
				step('Tap on Book.'),
				styled('berschrift1', 'Internal'),
				paragraph('A secret.'),
			].join(''),
		);
		const sheet = await readFacts(file);

		expect(sheet.title).toBe('Acme');
		expect(texts(sheet)).toEqual([
			'Hire costs £25.',
			'Parking is free. Members only.',
			'Bike: City; Day: £9',
			'How do I book? Open the app.',
			'How do I book? Tap on Book.',
		]);
		expect(layoutOf(sheet, sheet.facts[4])).toMatchObject({
			sign: '2. ',
			headings: ['Hire', 'How do I book?'],
		});
	});

	test('one that unpacks past the limit, a damaged one and a spreadsheet are refused', async () => {
		const excel = new JSZip().file('xl/workbook.xml', '<a/>').generateAsync({ type: 'nodebuffer' });
		const large = await wordFile(paragraph(' '.repeat(9_000_000)));

		await expect(readFacts(large)).rejects.toThrow('unpacks to over 8 MB');
		await expect(readFacts(large.subarray(0, 500))).rejects.toThrow('damaged');
		await expect(readFacts(await excel)).rejects.toThrow('Save a spreadsheet as CSV');
	});
});

test.each([
	[Buffer.concat([Buffer.from('%PDF-1.7'), Buffer.alloc(3_000_000)]), 'a.pdf', 'is a PDF'],
	['Item,Price\n"Lock,$9', 'a.csv', 'quote in row 2'],
	['Open daily.\n[object Object]', undefined, 'Set Facts From to Rows'],
	['<div>'.repeat(300), 'a.html', 'nests its elements'],
])('refuses case %# with advice', (source, fileName, advice) => {
	expect(() => sheetOf(source, fileName)).toThrow(advice);
});

test('several sources make one sheet, which reads again the same, and none hides another', async () => {
	const sheet = await readFacts([
		{ content: '# Acme\nDelivery costs $8.\n## Internal\nA secret. <!--', fileName: 'a.md' },
		{
			content: 'Question,Answer\nAny fee?,The delivery is $9.\nDo you deliver?,Yes.',
			fileName: 'b.csv',
		},
		{ content: 'The delivery is $9.', fileName: 'c.txt' },
	]);

	expect(sheet.facts).toHaveLength(4);
	expect(sheet.warnings).toContainEqual(
		expect.stringContaining('Line 1 of c.txt says the same as line 2 of a.md'),
	);
	expect(await readFactsAgain(readingOf(sheet).texts, [], TODAY)).toMatchObject({
		facts: sheet.facts,
		digest: sheet.digest,
	});
});

test('a large file is read in a thread, with the same result', async () => {
	const source = Array.from(
		{ length: 1500 },
		(_, n) => `## Shelf ${n}\n1. It holds ${n} atlases.`,
	).join('\n');
	const [threaded, direct] = [await readFacts(source), loadFacts(Buffer.from(source))];

	expect(threaded).not.toBe(direct);
	expect(threaded).toEqual(direct);
	expect(layoutOf(threaded, threaded.facts[1499])).toEqual(layoutOf(direct, direct.facts[1499]));
});

test('any mix of markup gives facts in file order, or a Problem', () => {
	const parts = [
		'\n',
		'\n\n',
		',',
		';',
		'\t',
		'"',
		'|',
		'<p>',
		'<li>',
		'<table><tr><td>',
		'<td colspan=2>',
		'<dt>',
		'<summary>',
		'<b>',
		'</b>',
		'<br>',
		'Q: ',
		'A: ',
		'Why?',
		'Yes.',
		'- ',
		'# ',
		'$9',
		'Item',
	];
	const source = fc.array(fc.constantFrom(...parts), { maxLength: 25 }).map((it) => it.join(''));
	fc.assert(
		fc.property(source, fc.constantFrom('a.md', 'a.csv', 'a.html', undefined), (text, fileName) => {
			let sheet;
			try {
				sheet = sheetOf(text, fileName);
			} catch (error) {
				return expect(error).toBeInstanceOf(Problem);
			}
			const lines = sheet.facts.map(({ line }) => line);
			expect(lines).toEqual([...new Set(lines)].sort((a: number, b: number) => a - b));
			for (const fact of sheet.facts) expect(fact.text).toContain(layoutOf(sheet, fact).ownText);
		}),
		{ seed: 14, numRuns: 1500 },
	);
});
