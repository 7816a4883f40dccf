import fc from 'fast-check';
import { importFacts } from '../../src/authoring/import-facts';
import { answering, echo } from './models';

const row = (text: string, lines: number[], more = {}) => ({ topic: 'Hire', text, lines, ...more });

test('it proposes, lists the rest, and never shows a marked line', async () => {
	const source = '# Shop\nbike $5 a day\nINTERNAL: code 4471\nwe pay $2';
	const model = answering({
		language: 'en',
		rows: [row('A bike costs $5 a day.', [2])],
		left: [{ line: 3, why: 'staff' }],
	});

	expect(await importFacts({ source: source.replace('4471', '4471.'), model })).toEqual({
		proposals: [
			{
				topic: 'Hire',
				text: 'A bike costs $5 a day.',
				language: 'en',
				source: ['bike $5 a day'],
				status: 'proposed',
			},
		],
		left: [
			{ text: '# Shop', why: 'heading' },
			{ text: 'INTERNAL: code 4471.', why: 'internal' },
			{ text: 'we pay $2', why: 'staff' },
		],
	});
	expect(model.prompts).toHaveLength(1);
	expect(model.prompts[0]).not.toContain('4471');
});

test('a forgotten citation and a forgotten line get one more try, with the cause', async () => {
	const text = 'A bike costs $5 a day, plus $2 tax.';
	const model = answering(
		{ rows: [row(text, [1])], left: [{ line: 2 }] },
		{ rows: [row(text, [1, 2]), row('We are shut on Mondays.', [3])] },
	);

	const { proposals, left } = await importFacts({
		source: 'Bike $5 a day\nTax $2\nShut Mondays',
		model,
	});

	expect(model.prompts[1]).toMatch(/do not have \$2[^]*Line 3 is in no row/);
	expect(proposals.map(({ status, source }) => [status, source.length])).toEqual([
		['proposed', 2],
		['proposed', 1],
	]);
	expect(left).toEqual([]);
});

test('what fails twice is rejected, and a line that is passed over twice is listed', async () => {
	const model = answering({ rows: [row('A bike costs $6.', [1]), row('We are kind.', [9])] });

	const { proposals, left } = await importFacts({ source: 'Bike $5\nLock $6', model });

	expect(model.prompts).toHaveLength(2);
	expect(proposals).toMatchObject([
		{ status: 'rejected', problem: 'Its source lines do not have $6.' },
		{ status: 'rejected', problem: 'It names no line of the source.' },
	]);
	expect(left).toEqual([{ text: 'Lock $6', why: 'missed' }]);
});

test.each([
	['Item,Price (EUR)\nBike,27.50', 'A bike costs €27.50.', [2], 'proposed'],
	['Item,Price (EUR)\nBike,27.50', 'A bike costs $27.50.', [2], 'rejected'],
	['Item,Price (EUR)\nBike,27.50', 'A bike costs €27.', [2], 'rejected'],
	['Item,Price\nBike,27.50', 'A bike costs €27.50.', [2], 'rejected'],
	[
		'Item;Preis in €;Gewicht in kg\nRad;27,50;12',
		'Das Rad kostet 27,50 € und wiegt 12 kg.',
		[2],
		'proposed',
	],
	['## Prices in £\nBike 30', 'A bike costs £30.', [2], 'proposed'],
	['## From 100 pieces\nFlyers $49', '100 flyers cost $49.', [2], 'proposed'],
	['Bike 30\nAll prices are in USD.', 'A bike costs $30.', [1, 2], 'proposed'],
	['The fee is $5 for 10 days.', 'The fee is $10.', [1], 'rejected'],
	['## Prices in £\nBike $30', 'A bike costs £30.', [2], 'rejected'],
])('from %j, "%s" on lines %j is %s', async (source, text, lines, status) => {
	const fileName = source.startsWith('Item') ? 'a.csv' : 'a.md';

	const { proposals } = await importFacts({
		source,
		fileName,
		model: answering({ rows: [row(text, lines)] }),
	});

	expect(proposals.map((it) => it.status)).toEqual([status]);
});

test.each([
	[{ link: 'https://example.org/a', validUntil: '2026-05-31' }, 'proposed'],
	[{ link: 'https://example.org/b' }, 'rejected'],
	[{ validUntil: '2027-05-31' }, 'rejected'],
	[{ validUntil: 'May' }, 'rejected'],
])('with %j a row is %s', async (more, status) => {
	const source = 'Locks are free until 31 May 2026, see https://example.org/a';
	const model = answering({ rows: [row('Locks are free until 31 May 2026.', [1], more)] });

	expect((await importFacts({ source, model })).proposals).toMatchObject([{ ...more, status }]);
});

test('each part of a long table has its title, its header and its footnote', async () => {
	const rows = Array.from({ length: 200 }, (_, at) => `Bike ${at},${at}`);
	const source = ['Hire', 'Item,Price', ...rows, 'Tax is extra.'].join('\n');
	const [seen, progress]: [string[][], number[]] = [[], []];

	const { proposals } = await importFacts({
		source,
		fileName: 'a.csv',
		model: (request) => (seen.push(request.lines), echo(request)),
		onPart: ({ done, parts }) => progress.push(done / parts),
	});

	expect(seen.map((lines) => [lines[0], lines[1], lines.at(-1)])).toEqual(
		Array(3).fill(['Hire', 'Item | Price', 'Tax is extra.']),
	);
	expect(proposals).toHaveLength(203);
	expect(progress).toEqual([1 / 3, 2 / 3, 1]);
});

test('after an answer that was cut off, half as much is asked for', async () => {
	const whole = { rows: [row('A bike is $5.', [1]), row('A lock is $1.', [2])] };
	const model = answering('{"rows":[{"topic":"Hi', whole);

	const { proposals } = await importFacts({ source: 'Bike $5\nLock $1', model });

	expect(model.prompts.slice(1).map((it) => /these alone: (.*)\./.exec(it)?.[1])).toEqual([
		'1',
		'2',
	]);
	expect(proposals).toHaveLength(2);
	await expect(importFacts({ source: 'Bike $5', model: answering('No.') })).rejects.toThrow(
		/could not be read/,
	);
});

test('whatever the model cites, each line is in a proposal or left, and never both', async () => {
	const lines = Array.from({ length: 6 }, (_, at) => `Line ${at}.`);
	const numbers = fc.array(fc.integer({ min: -1, max: 8 }), { maxLength: 3 });
	const answer = fc.record({
		rows: fc.array(
			fc.record({ text: fc.constantFrom('', 'Yes.', 'It is 2.', 'It is 3.', 7), lines: numbers }),
		),
		left: numbers.map((all) => all.map((line) => ({ line }))),
	});
	await fc.assert(
		fc.asyncProperty(answer, answer, async (first, second) => {
			const result = await importFacts({
				source: lines.join('\n'),
				model: answering(first, second),
			});

			const used = new Set(result.proposals.flatMap(({ source }) => source));
			expect([...used, ...result.left.map(({ text }) => text)].sort()).toEqual(lines);
		}),
		{ seed: 24, numRuns: 100 },
	);
});

test.each([
	['en', 'hire 5 in Sept', 'Hire is 5 in September.', 'Hire is 5 in October.'],
	[
		'sv',
		'kontor mån-tors 9-15',
		'Kontoret är öppet måndag-torsdag 9-15.',
		'Kontoret är öppet lördag 9-15.',
	],
	['ja', '8/1土は21:30まで', '8/1土曜日は21:30までです。', '8/1日曜日は21:30までです。'],
])(
	'in %s, a month or a day that the notes shorten may be written out',
	async (language, source, ...texts) => {
		const model = answering({ language, rows: texts.map((text) => row(text, [1])) });

		const { proposals } = await importFacts({ source, model });

		expect(proposals.filter(({ status }) => status === 'proposed').map(({ text }) => text)).toEqual(
			[texts[0]],
		);
	},
);
