import { encode } from 'iconv-lite';
import { sheetOf, textsOf, TODAY } from './read';

const HIRE = ['Item: City bike; Day: 28,50; Deposit: 100', 'Item: Tandem, red; Deposit: 300'];

test.each([
	'Item,Day,Deposit\nCity bike,"28,50",100\n"Tandem, red",,300',
	'\ufeffItem;Day;Deposit\r\nCity bike;28,50;100\r\nTandem, red;;300\r\n;;\r\n',
	'Item\tDay\tDeposit\nCity bike\t28,50\t100\nTandem, red\t\t300',
	'# Acme\n\nItem;Day;Deposit\nCity bike;28,50;100\nTandem, red;;300',
	'# Acme\n# Source: shop\nItem;Day;Deposit\nCity\u00a0bike;28,50;100\nTandem, red;;300',
	'sep=;\nItem;Day;Deposit\nCity bike;28,50;100\nTandem, red;;300',
	'Acme;;\n;;\nItem;Day;Deposit\nCity bike;28,50;100\n\nTandem, red;;300',
	';Item;Day;Deposit;\n;City bike;28,50;100;\n;Tandem, red;;300;',
	'Item;Day;Deposit;Internal notes\nCity bike;28,50;100;we pay a secret\nTandem, red;;300;',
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

test('the signs of a cell stay text', () => {
	const value = '2*3*4 _b_ **c** <d> &amp; | # ~~e~~ [f](g) \\';

	expect(textsOf(`Item,Size\nLock,${value}`, 'a.csv')).toEqual([`Item: Lock; Size: ${value}`]);
});

test('a FAQ gives its questions and answers only, under their category', () => {
	const source =
		'Category,Question,Answer,Notes\nHire,Any locks?,"Yes.\nThey are $1.",secret\nInternal,Secret?,Secret.,\n,Secret too?,Secret.,\nSale,When?,In May.,';

	expect(sheetOf(source, 'a.csv').facts).toMatchObject([
		{ text: 'Any locks? Yes.\nThey are $1.', context: 'Hire', line: 2 },
		{ text: 'When? In May.', context: 'Sale', line: 5 },
	]);
	expect(
		sheetOf(source, 'a.csv', { columns: { quotable: ['Question', 'Answer'] } }).facts[0].context,
	).toBe('');
	expect(textsOf(source, 'a.csv', { sections: ['Sale'] })).toEqual(['When? In May.']);
});

test.each([
	['Status', 'Published', 'Draft'],
	['Status', 'Done', 'Ask the boss'],
	['Visibility', 'public', 'internal'],
	['Published', 'TRUE', 'FALSE'],
	['Live', 'x', ''],
	['Internal', 'no', 'yes'],
	['Intern', 'nein', 'ja'],
	['Type', 'general', 'internal'],
	['Valid Until', TODAY, '14.06.2026'],
	['valid_from', '15 June 2026', 'June 16, 2026'],
	['Gültig bis', '', '01/12/2026'],
])('the column %s keeps a row with %j and withholds one with %j', (name, kept, withheld) => {
	const source = `Question;Answer;${name}\nDo you deliver?;Yes.;${kept}\nAny discount?;A secret.;${withheld}`;

	expect(textsOf(source, 'faq.csv')).toEqual(['Do you deliver? Yes.']);
});

test.each([
	['a.csv', 'Item,Price,Margin,Notes\nLock,$9,40%,With key'],
	[undefined, 'We open at 9.\n\n## Prices\nItem\tPrice\tMargin\tNotes\nLock\t$9\t40%\tWith key'],
	['a.md', '|Item|Price|Margin|Notes|\n|-|-|-|-|\n|Lock|$9|40%|With key|'],
	[
		'a.html',
		'<table><tr><th>Item<th>Price<th>Margin<th>Notes<tr><td>Lock<td>$9<td>40%<td>With key</table>',
	],
	['a.json', '[{"item":"Lock","price":"$9","margin":"40%","notes":"With key"}]'],
])('in %s, Margin is refused unless Quotable Columns are named', (fileName, source) => {
	const quotable = (...names: string[]) =>
		textsOf(source, fileName, { columns: { quotable: names } });

	expect(() => sheetOf(source, fileName)).toThrow('the column "Margin"');
	expect(quotable('item', 'Notes').at(-1)).toBe('Item: Lock; Notes: With key');
	expect(() => quotable('Item', 'Prize')).toThrow('no column "Prize"');
});

test.each([
	['Item,Price\nBell,$4\nLock,$1,200', 'Row 3 does not have the 2 cells of the header'],
	['Item\tPrice\tStock\nBell\t$4\t1\n\nLock\t$9', 'Row 4 does not have the 3 cells'],
	[
		'Day,Opens,Closes\nFriday,9:00,18:00\n,,\nBoat,Hour,Week\nCanoe,£9,£30',
		'Row 4 looks like a second header',
	],
	['Item,Price,Stock\nBell,$4,1\nItem,We pay,Left\nLock,$2,1', 'Row 3 looks like a second header'],
	['Item,Price\nBell,$4\nLocks,Our cost\nChain,$2', 'Row 3 looks like a second header'],
	['Boat,Summer,,Winter,\n,Hour,Day,Hour,Day\nCanoe,£9,£30,£6,£20', 'Import'],
	['Boat,Time,Price\nCanoe,Hour,£9\n,Day,£30', 'Row 3 has nothing in its first column'],
	['Item,Price\nBell,$4\nMembers only,\nLock,$2', 'Row 3 has only one cell'],
	['Item,Price,\nBell,$4,we pay half', 'no name for column 3'],
	['Item,Price,Notes\nBell,$4,we pay half', 'the column "Notes"'],
	['Question,Answer,Ready\nOne?,Yes.,true\nTwo?,No.,false', 'the column "Ready"'],
	['Question,Answer\nOne?,Yes. INTERNO: secret', 'Row 2 has a label'],
	['Item,Price', 'nothing to quote'],
	['Item,Price\n"Lock,$9', 'Row 2 has a quote'],
	[`${'a,'.repeat(300_000)}\n1`, 'over 200 columns'],
])('case %# is refused', (source, message) =>
	expect(() => sheetOf(source, 'a.csv')).toThrow(message),
);

test.each(['| Lock | $1 | 200 |', '| Lock |'])('the Markdown row %j is refused', (row) => {
	expect(() => sheetOf(`| Item | Price |\n|-|-|\n| Bell | $4 |\n${row}`, 'a.md')).toThrow(
		/^Row 4 does not have/,
	);
});

test('a file with no header loses no row, and a failed formula only its own', () => {
	expect(textsOf('Do you deliver?,Yes.\nDo you hire?,No.', 'a.csv')).toEqual([
		'Do you deliver? Yes.',
		'Do you hire? No.',
	]);
	expect(textsOf('Bell,$4\nLock,#REF!', 'a.csv')).toEqual(['Bell: $4']);
});

test('rows lose what n8n adds, a list is written out, and an object is left out with a warning', () => {
	const row = {
		id: 1,
		createdAt: '2026-01-01T23:00:00.000Z',
		item: '<p>Lock</p>',
		sizes: ['S', 'M'],
		stock: { a: 1 },
	};
	const sheet = sheetOf(JSON.stringify([row]));

	expect(sheet.facts).toMatchObject([{ text: 'Item: Lock; Sizes: S, M' }]);
	expect(sheet.warnings).toContainEqual(expect.stringContaining('"stock" holds fields'));
});

test("a row's date counts in the time zone", () => {
	const rows = JSON.stringify([{ offer: 'Half price', valid_until: '2026-06-14T22:00:00.000Z' }]);

	expect(textsOf(rows, undefined, { timeZone: 'Europe/Berlin' })).toEqual(['Half price']);
	expect(() => sheetOf(rows)).toThrow('time zone');
});
