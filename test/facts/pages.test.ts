import JSZip from 'jszip';
import { readFacts } from '../../src/facts/fact-sheet';
import { paragraph, run, step, styled, table, wordFile } from '../../testkit/word-file';
import { sheetOf, textsOf } from './read';

const FACT = 'Parts can be returned within 30 days.';
const page = (part: string) =>
	`<!doctype html><title>FAQ | Acme</title><style>.old,body p.gone,.other .a{display:none}@media print{.a{display:none}}</style><body class="has-sidebar"><h1>FAQ</h1>${part}\n<h2>Returns</h2>\n<p class="a">${FACT}</p>`;

test.each([
	'<nav>secret</nav><footer>secret</footer><aside>secret</aside><header><p>secret</p></header>',
	'<div class="cookie-banner">secret <button>OK</button></div><div role="dialog">secret</div>',
	'<p hidden>secret</p><p style="display: none">secret</p><p class="old">secret</p>',
	'<p class="gone">secret</p><!-- secret --><script>secret</script>',
	'<h2>Internal notes</h2><p>secret</p><h3>More</h3><p>secret</p>',
	'<details><summary>Internal</summary><p>secret</p></details>',
	'<del><p>secret</p></del><p><s>secret</s></p><div class="staff-only">secret</div>',
])('a page withholds %j', (part) => {
	const sheet = sheetOf(page(part));

	expect(sheet).toMatchObject({
		title: 'Acme',
		facts: [{ text: FACT, context: 'Returns', line: 3 }],
	});
	expect(JSON.stringify(sheet)).not.toMatch(/secret/i);
});

test.each([
	['<p>A service is <del>£80</del> £65, for 9 m<sup>2</sup>.</p>', ['A service is £65, for 9 m².']],
	['<p>Book\n   <a href="https://a.example/b">here</a>.</p>', ['Book here (https://a.example/b).']],
	['<address>3 High St<br>York</address>', ['3 High St\nYork']],
	['<div class="row"><div>Deposit</div><div>200&nbsp;€</div></div>', ['Deposit\n200 €']],
	[
		'<dl><dt>Deposit</dt><dd>$200</dd><dt>Dogs?</dt><dd>Yes.</dd></dl>',
		['Deposit: $200', 'Dogs? Yes.'],
	],
	[
		'<details><summary><h3>Dogs?</h3></summary><p>Yes.</p><p>On a lead.</p></details>',
		['Dogs? Yes.\nOn a lead.'],
	],
	['<button aria-controls="a">Dogs?</button><div id="a" hidden><p>Yes.</p></div>', ['Dogs? Yes.']],
	['<h2 id="cookies">Cookies</h2><p>We bake them daily.</p>', ['We bake them daily.']],
	[
		'<ol start="3"><li><p>Open it.</p><ul><li>Gently.</li></ul></li><li>Pay.</li></ol>',
		['3. Open it.\n- Gently.', '4. Pay.'],
	],
	['<p>Type:</p><pre><span>a</span> &lt; b<br>  c</pre>', ['Type:\na < b\n  c']],
	[
		'<table><tr><th rowspan=2>Bike<th colspan=2>Price<tr><th>Day<th>Week<tr><td>City<td><td>$120</table>',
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
])('a page reads %j', (part, facts) => expect(textsOf(page(part))).toEqual([...facts, FACT]));

test("a Word file's structure is kept, and what a reader cannot see is not", async () => {
	const body = [
		styled('Titel', 'Acme'),
		styled('berschrift1', 'Hire'),
		paragraph(
			run('Hire costs ') +
				run('£30 ', '<w:strike/>') +
				run('£25.') +
				run(' A secret.', '<w:vanish/>'),
		),
		styled('Versteckt', 'A secret.'),
		table([
			['Bike', 'Day', 'Week'],
			['City', '£9', '£40'],
		]),
		paragraph('To book:'),
		step('Open the app.'),
		step('Tap on Book.'),
		styled('berschrift1', 'Internal'),
		paragraph('A secret.'),
	];

	expect(await readFacts(await wordFile(body.join('')))).toMatchObject({
		title: 'Acme',
		facts: [
			{ text: 'Hire costs £25.', context: 'Hire', line: 3 },
			{ text: 'Bike: City; Day: £9; Week: £40' },
			{ text: 'To book:\n1. Open the app.\n2. Tap on Book.' },
		],
	});
});

test('a Word file that unpacks past the limit, a damaged one and a spreadsheet are refused', async () => {
	const excel = new JSZip().file('xl/workbook.xml', '<a/>').generateAsync({ type: 'nodebuffer' });
	const large = await wordFile(paragraph(' '.repeat(9_000_000)));

	await expect(readFacts(large)).rejects.toThrow('unpacks to over 8 MB');
	await expect(readFacts(large.subarray(0, 500))).rejects.toThrow('damaged');
	await expect(readFacts(await excel)).rejects.toThrow('Save a spreadsheet as CSV');
});
