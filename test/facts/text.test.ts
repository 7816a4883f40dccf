import fc from 'fast-check';
import { factId } from '../../src/facts/fact';
import { Problem } from '../../src/problem';
import { sheetOf, textsOf } from './read';

describe.each(['a.md', 'a.txt', undefined])('in %s', (fileName) => {
	test('a list has a title, headings, and ids from its own words', () => {
		const source =
			'# Acme\n## Hire\n- Hire is $5.\n• Locks are $1.\n### Steps\n1. Call us.\n2. Come by.';
		const { title, facts } = sheetOf(source, fileName);

		expect(title).toBe('Acme');
		expect(facts).toEqual([
			{ id: factId('Hire is $5.'), text: 'Hire is $5.', context: 'Hire', line: 3 },
			{ id: factId('Locks are $1.'), text: 'Locks are $1.', context: 'Hire', line: 4 },
			{ id: factId('Call us.'), text: '1. Call us.', context: 'Hire > Steps', line: 6 },
			{ id: factId('Come by.'), text: '2. Come by.', context: 'Hire > Steps', line: 7 },
		]);
	});

	test.each([
		['We open at 9.\nWe shut at 5.', ['We open at 9.', 'We shut at 5.']],
		[
			'We take back whatever you bought within thirty days if it is\nunused.\nSale items are final.',
			[
				'We take back whatever you bought within thirty days if it is unused. Sale items are final.',
			],
		],
		[
			'- We take it back\n  within 30 days.\nWe open at 9.',
			['We take it back within 30 days.', 'We open at 9.'],
		],
		['Lesson\nPrice: 59 €\n\nWe open at 9.', ['Lesson\nPrice: 59 €', 'We open at 9.']],
		[
			'- Parking is free.\n  - Members only.\n    - Not vans.\n- Hire is $5.',
			['Parking is free.\n- Members only.\n  - Not vans.', 'Hire is $5.'],
		],
		['• Parking is free.\no\tMembers only.', ['Parking is free.\n- Members only.']],
		[
			'We do not ship to:\n\n- Spain\n- Norway\n\nWe open at 9.',
			['We do not ship to:\n- Spain\n- Norway', 'We open at 9.'],
		],
		[
			'These are not taken back.\n\n- Helmets\n- Shorts',
			['These are not taken back.\n- Helmets\n- Shorts'],
		],
		[
			'Q: Do you deliver?\nA: Yes.\n\nIslands cost more.\n\nQ: Do you hire?\nA: No.',
			['Do you deliver? Yes.\nIslands cost more.', 'Do you hire? No.'],
		],
		['Do you deliver?\nYes.\nDo you hire?\nNo.', ['Do you deliver? Yes.', 'Do you hire? No.']],
		[
			'- Do you deliver?\n\n    Only in town.\n- Hire is $5.',
			['Do you deliver? Only in town.', 'Hire is $5.'],
		],
		[
			'- Returns are free.\n  EXCEPTION: Not earrings.',
			['Returns are free. EXCEPTION: Not earrings.'],
		],
		[
			'- Returns are free.\n- EXCEPTION: Not earrings.',
			['Returns are free.\n- EXCEPTION: Not earrings.'],
		],
		[
			'Returns are free.\nEXCEPTION: Not earrings.',
			['Returns are free.\nEXCEPTION: Not earrings.'],
		],
		['We open at 9.\n---\nWe shut at 5.', ['We open at 9.', 'We shut at 5.']],
		[
			'Members pay:\n\nItem\tDay\tWeek\nBike\t\t$120\n\nWe open at 9.',
			['Members pay:\nItem: Bike; Week: $120', 'We open at 9.'],
		],
		['Monday\t\tClosed\nWednesday\t9-6', ['Monday Closed\nWednesday 9-6']],
		[
			'We open at 9, and close at 5.\nWe sell bikes, and repair them.',
			['We open at 9, and close at 5.', 'We sell bikes, and repair them.'],
		],
	])('%j', (source, facts) => {
		expect(textsOf(`# Acme\n\n## Shop\n${source}`, fileName)).toEqual(facts);
	});

	test.each([
		'A box is 30*40*50 cm.',
		'>30 kg cannot be shipped.',
		'> 30 kg cannot be shipped.',
		'2. Kind: 10 % Rabatt.',
		'15. Januar ist geschlossen.',
		'Type /blog* or /shop/*/cart or /docs/** here.',
		'Both *.a.example and *.b.example/x* work.',
		'+ 5 € for islands.',
		'-20% on Mondays.',
		'Write <your name> on it.',
		'<your name>',
		'Open \\\\server\\share first.',
		'[Parking]: free',
		'#1 in town, for a_b_c & co.',
	])('%j stays as it is', (fact) => {
		for (const bullet of ['', '- '])
			expect(textsOf(`# Acme\n\n${bullet}${fact}`, fileName)).toEqual([fact]);
	});

	test('no sign of a fact is changed', () => {
		const word = fc.constantFrom('box', 'Größe', '30', '4.5', '$8', 'blog', 'x');
		const sign = fc.constantFrom(...'*_<>#&|~+-=/%^!@:;()[]{}"\'', '**');
		const part = fc.oneof(
			word,
			fc.tuple(word, sign, word).map((it) => it.join('')),
			fc.tuple(word, sign, word, sign, word).map((it) => it.join('')),
			fc
				.tuple(fc.constantFrom('', '/'), word, fc.constantFrom('*', '**', '_'))
				.map((it) => it.join('')),
			fc
				.tuple(fc.constantFrom('>', '<', '>=', '~', '#', '+', '-'), fc.nat(99))
				.map((it) => it.join('')),
		);
		const facts = fc
			.array(part, { minLength: 1, maxLength: 8 })
			.map((it) => `${it.join(' ')} end.`);
		fc.assert(
			fc.property(facts, fc.constantFrom('', '- ', '• '), (fact, bullet) => {
				expect(textsOf(`# Acme\n\n${bullet}${fact}`, fileName)).toEqual([fact]);
			}),
			{ seed: 24, numRuns: 600 },
		);
	});
});

test('plain text is not Markdown', () => {
	const fact = 'Use *this* or **that**, `a` &amp; <b>c</b> [d](e) \\*.';

	expect(textsOf(`# Acme\n${fact}`, 'a.txt')).toEqual([fact]);
});

test.each([
	['#\u00a0Acme\n##\u00a0PRICES\n-\u00a0Hire is $5.', 'a.md'],
	['Acme\n\nPRICES\nHire is $5.', 'a.txt'],
	['Acme\n====\n\nPRICES\n------\nHire is $5.', 'a.txt'],
	['Acme\n\n--- PRICES ---\nHire is $5.', 'a.txt'],
	['---\ntitle: "Acme"\n---\nimport A from \'a\';\n\n**PRICES**\nHire is $5.', 'a.md'],
])('the title and heading of %j', (source, fileName) => {
	expect(sheetOf(source, fileName)).toMatchObject({
		title: 'Acme',
		facts: [{ text: 'Hire is $5.', context: 'PRICES' }],
	});
});

test.each([
	['It is **free**, *always* and `now`: ~~$9~~ &pound;0\\*.', ['It is free, always and now: £0*.']],
	[
		'See [a](https://a.example/ä), [b](b.md#c) and [c]({{ site.c }}).',
		['See a (https://a.example/ä), b (https://help.example/b#c) and c.'],
	],
	[
		'Paste this.\n\n```html\n<b>a*b*</b>\n  // TODO\n```\n\nDone.',
		['Paste this.\n<b>a*b*</b>\n  // TODO', 'Done.'],
	],
	['Run it.\n\n    go *a*', ['Run it.\ngo *a*']],
	[':::tip Note this\nIt is free.\n:::', ['Note this\nIt is free.']],
	['<Box\n  a="b"\n/>\n\n<img src={url(\'a\')} />\n- It is **free**.', ['It is free.']],
	[
		'<details>\n<summary>Is it free?</summary>\n\nYes.\n\n</details>\n\nDone.',
		['Is it free? Yes.', 'Done.'],
	],
	['- ![a](a.png)\n  - It is free.', ['It is free.']],
	['> It is free.', ['It is free.']],
	['**Open daily**', ['Open daily']],
	[
		'| Plan | Price |\n|-|-|\n| Solo | $6 |\n| Duo | $9 |\nEXCEPTION: Not in May.',
		[
			'Plan: Solo; Price: $6\nEXCEPTION: Not in May.',
			'Plan: Duo; Price: $9\nEXCEPTION: Not in May.',
		],
	],
])('Markdown %j', (source, facts) => {
	expect(textsOf(`# Acme\n\n${source}`, 'a.md', { link: 'https://help.example/a' })).toEqual(facts);
});

test('a list that is too long to print is cut into its items, each with the lead-in', () => {
	const items = Array.from({ length: 400 }, (_, n) => `- Postcode ${n}`);

	expect(textsOf(`We do not ship to:\n${items.join('\n')}`)[7]).toBe(
		'We do not ship to:\nPostcode 7',
	);
});

test('any mix of markup gives facts or a Problem', () => {
	const parts =
		'\n|\n\n|,|;|\t|"|<p>|<li>|<table><tr><td>|<td colspan=2>|<td rowspan=3>|<tr>|<dt>|<summary>|<b>|</b>|<s>|<br>|Q: |A: |Why?|Yes.|- |# |$9|Item|```|---|INTERNAL|:|    '.split(
			'|',
		);
	const source = fc
		.array(fc.constantFrom(...parts, '|', '|-|-|\n'), { maxLength: 25 })
		.map((it) => it.join(''));
	fc.assert(
		fc.property(source, fc.constantFrom('a.md', 'a.csv', 'a.html', undefined), (text, fileName) => {
			let facts;
			try {
				({ facts } = sheetOf(text, fileName));
			} catch (error) {
				if (error instanceof Problem) return;
				throw error;
			}
			expect(new Set(facts.map(({ id }) => id)).size).toBe(facts.length);
			for (const { text } of facts) expect(text).toMatch(/^(?![^]*\bINTERNAL\b)\s*\S/);
		}),
		{ seed: 24, numRuns: 1500 },
	);
});
