import fc from 'fast-check';
import { checkValues } from '../../src/values/check-values';

const FACTS = [
	'A pitch is £26 a night, a dog £4.95 and a season £1,250. A ticket is £100. Members get 10% off.',
	'A copy is 35 cents, and a ferry €40. Tea is ¥1,285. A class takes 90 minutes. Bags may have 23 kg.',
];

function check(sums, reply = '', input = {}) {
	return checkValues({
		reply,
		facts: FACTS,
		quotations: ['we are 45', 'you said £300, or 20% off', 'my bag is 37 kg'],
		sums: sums.map((sum) => {
			const [expression, result] = sum.split(' = ');
			return { expression, result };
		}),
		...input,
	});
}

test.each([
	['4 * 26 = 104', '£104'],
	['4 × £26 + 4,95 = £108,95', '£108.95'],
	['4 nights x 26 = 104.00', '£104'],
	['(26 + 4.95) * 3 = 92.85', '£30.95 a night, so £92.85'],
	['26 − 4.95 = 21.05', '£21.05'],
	['1,250 ÷ 2 = 625', '£625'],
	['1.250 * 2 = 2.500', '£2,500'],
	['45 * 26 = 1 170', '£1,170'],
	['14 * 26 = 364', '14 nights are £364'],
	['26 * 52 = 1352', '52 nights are £1,352'],
	['26 * 10% = 2.60', '£2.60'],
	['26 * 0.10 = 2.6', '£2.60'],
	['26 * 0.9 = 23.40', '£23.40'],
	['26 * 90% = 23.40', '90% is £23.40'],
	['26 * (1 - 10/100) = 23.40', '£23.40'],
	['26 - 10% = 23.40', '£23.40'],
	['100% - 10% = 90%', '90%'],
	['45 * 0.35 = 15.75', '$15.75'],
	['100 / 3 = 33.33', '£33.33'],
	['100 / 3 * 3 = 100', '£100'],
	['4.95 * 0.9 = 4.46', '£4.46'],
	['1285 * 0.9 = 1157', '¥1,157'],
	['1.5 * 26 = 39', '£39'],
	['37 - 23 = 14', '14 kg'],
	['28 - 12 = 16', '16 nights'],
])('%s supports %j', (sum, reply) => {
	expect(check([sum], reply)).toEqual([]);
});

test.each([
	['4 * 26 = 114', 'It comes to 104.'],
	['26 + 4.95 = 31', 'It comes to 30.95.'],
	['100 / 3 = 33.30', 'It comes to 33.3333.'],
	['100 / 3 = 30', 'It comes to 33.3333.'],
	['4.95 * 0.9 = 4.45', 'It comes to 4.455.'],
	['4.95 * 0.9 = 4', 'It comes to 4.455.'],
	['2 * 48 = 96', '48 is in no cited fact'],
	['300 - 26 = 274', '300 comes from the mail'],
	['26 * 20 / 100 = 5.20', '20 comes from the mail'],
	['26 * 20% = 5.20', 'No cited fact has 20%'],
	['26 * 0.8 = 20.80', '0.8 is in no cited fact'],
	['45 * 7 = 315', 'It starts from no amount'],
	['4.95 + 7 = 11.95', 'not both amounts'],
	['1250 + 45 = 1295', 'not both amounts'],
	['26 + 40 = 66', 'in one currency'],
	['26 / 0 = 0', 'divides by zero'],
	['1250 * 1250 * 1250 * 1250 * 1250 = 1', 'too large'],
	['26 ** 2 = 676', 'cannot be read'],
	['(26 + 26 = 52', 'cannot be read'],
	['process.exit(1) = 1', 'cannot be read'],
	['26 * 2 = 50 + 2', 'cannot be read'],
	[`${'('.repeat(5000)}26${')'.repeat(5000)} = 26`, 'cannot be read'],
])('wrong sum %#', (sum, cause) => {
	expect(check([sum])).toEqual([
		{ kind: 'wrongSum', text: sum.slice(0, 120), message: expect.stringContaining(cause) },
	]);
});

test.each([
	['4 * 26 = 104', '€104'],
	['4 * 26 = 104', '104%'],
	['4 * 26 = 104', '£4'],
	['4 * 26 = 104', '4pm'],
	['3 * 7 = 21', '£21'],
	['37 - 23 = 14', '£14'],
	['26 + 7 = 33', '£33'],
	['1250 * 30 / 1250 * 10 = 300', '£300'],
])('%s is right, and does not support %s', (sum, value) => {
	expect(check([sum], `It is ${value}.`).map(({ text }) => text)).toEqual([value]);
});

test('a sum builds on earlier right ones, and on no others', () => {
	const kinds = (sums) => check(sums, '£108.95').map(({ kind }) => kind);

	expect(kinds(['4 * 26 = 104', '104 + 4.95 = 108.95'])).toEqual([]);
	expect(kinds(['104 + 4.95 = 108.95', '4 * 26 = 104'])).toEqual(['wrongSum', 'unsupportedValue']);
	expect(kinds(['3 * 26 = 104', '104 + 4.95 = 108.95'])).toEqual([
		'wrongSum',
		'wrongSum',
		'unsupportedValue',
	]);
});

test('prices without a currency, as in a table, add up in any', () => {
	const facts = ['Pitch 21,50; tax 1,60'];

	expect(check(['2 * 21.50 + 1.60 = 44.60'], '€ 44,60', { facts })).toEqual([]);
});

test('sums past the limit are refused', () => {
	expect(check(Array(41).fill('2 * 26 = 52')).map(({ message }) => message)).toEqual([
		expect.stringContaining('at most 40'),
	]);
});

describe('for any bill', () => {
	const line = fc.record({
		cents: fc.integer({ min: 1, max: 99_999 }),
		count: fc.integer({ min: 1, max: 12 }),
	});
	const bill = fc.record({
		lines: fc.array(line, { minLength: 1, maxLength: 5 }),
		discount: fc.integer({ min: 1, max: 50 }),
		times: fc.constantFrom('*', '×', 'x'),
		mark: fc.constantFrom('.', ','),
	});
	const options = { seed: 25, numRuns: 300 };

	/** The total is worked out in whole numbers, apart from the code under test. */
	function faults({ lines, discount, times, mark }, error = 0, isInFacts = true) {
		const money = (cents) =>
			`${Math.floor(cents / 100)}${mark}${`${cents % 100}`.padStart(2, '0')}`;
		const gross = lines.reduce((all, { cents, count }) => all + cents * count, 0);
		const total = money(Math.floor((gross * (100 - discount) + 50) / 100) + error);
		const prices = lines.map(({ cents }) => `€${money(cents)} each`);
		const terms = lines.map(({ cents, count }) => `${count} ${times} ${money(cents)}`);
		return checkValues({
			reply: `That is €${total} in all.`,
			facts: [`${discount}% off`, ...(isInFacts ? prices : [])],
			quotations: isInFacts ? [] : prices,
			sums: [{ expression: `(${terms.join(' + ')}) * (100% - ${discount}%)`, result: total }],
			language: 'en',
		}).map(({ kind }) => kind);
	}

	test('the right total passes', () => {
		fc.assert(
			fc.property(bill, (it) => void expect(faults(it)).toEqual([])),
			options,
		);
	});

	test('a total that is off by a cent or more is a wrong sum', () => {
		fc.assert(
			fc.property(bill, fc.integer({ min: 1, max: 200 }), (it, error) => {
				expect(faults(it, error)).toContain('wrongSum');
			}),
			options,
		);
	});

	test('prices from the mail make no total', () => {
		fc.assert(
			fc.property(bill, (it) => void expect(faults(it, 0, false)).toContain('unsupportedValue')),
			options,
		);
	});
});
