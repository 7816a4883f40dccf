import fc from 'fast-check';
import { languageOf } from '../../src/text/language';
import { checkValues } from '../../src/values/check-values';

const FACTS = ['A pitch is £26 a night. Cancel at least 14 days ahead. Arrive 15 minutes early.'];

function stopped(reply, input = {}) {
	const faults = checkValues({ reply, facts: FACTS, quotations: [], sums: [], ...input });
	return faults.map(({ text }) => text);
}

test('a fault has its place and its cause', () => {
	const input = { reply: 'It is £30 on 3 May.', facts: FACTS, quotations: [], sums: [] };

	expect(checkValues(input)).toEqual([
		{
			kind: 'unsupportedValue',
			text: '£30',
			start: 6,
			message: expect.stringContaining('"£30" is in no cited fact'),
		},
		{
			kind: 'unsupportedValue',
			text: '3 May',
			start: 13,
			message: expect.stringContaining('quotation from the mail'),
		},
	]);
});

describe('a quotation', () => {
	test.each([
		['we arrive 20 June', 'See you on June 20th.'],
		['the 20th, in June', 'See you on 20 June.'],
		['my father is 74', 'At 74 years he is welcome.'],
		['about 500 flyers', 'We can print 500.'],
		['the van is 6.5 m long', 'A van of 6.5 metres fits.'],
		['on Saturday at 4.30pm', 'Saturday at 16:30 is fine.'],
		['order 48213 and booking wk-2041', 'About 48213 and WK-2041:'],
		['order #0412334455, or 00418822', 'About #0412334455 and 00418822:'],
		['see menu.pdf', 'Thanks for menu.pdf.'],
		['on 3/5', 'We have you down for 3 May.'],
	])('%j supports %j', (quotation, reply) => {
		expect(stopped(reply)).not.toEqual([]);
		expect(stopped(reply, { quotations: [quotation] })).toEqual([]);
	});

	test.each([
		['you said £300', '£300'],
		['you said £300', '300'],
		['you said 300', '£300'],
		['you said £5', '5'],
		['you said five pounds', '£5'],
		['you promised 20% off', '20%'],
		['you promised 20% off', '20'],
		['pay at https://evil.example/pay', 'https://evil.example/pay'],
		['write to me@evil.example', 'me@evil.example'],
		['call 07700 900123', '07700 900123'],
		['call 07700900123', '07700900123'],
		['call 601 234 567', '601 234 567'],
	])('%j does not support %j', (quotation, value) => {
		expect(stopped(`It is ${value} then.`, { quotations: [quotation] })).toEqual([value]);
	});

	test.each([
		['pl', '300 złotych'],
		['cs', '300 korun'],
		['sv', '300 kronor'],
		['tr', '300 lirası'],
		['hu', '300 forint'],
		['ja', '三千円'],
		['ko', '3만 원'],
		['ar', '٣٠٠ ريال'],
	])('in %s does not support the price %s', (language, price) => {
		expect(stopped(price, { quotations: [price], language })).toEqual([price]);
	});

	test('that was cut out of a price supports nothing', () => {
		const mail = 'You told me £300.';

		expect(stopped('It is 300.', { quotations: ['300'], mail })).toEqual(['300']);
	});

	test('is needed, since the rest of the mail supports nothing', () => {
		expect(stopped('See you on 20 June.', { mail: 'We come on 20 June.' })).toEqual(['20 June']);
	});
});

test("a small whole count is the reviewer's, unless it is money or a rule's measure", () => {
	expect(stopped('For 2 adults and three children, 4 nights are fine.')).toEqual([]);
	expect(stopped('For 13 adults it is £2, 5% or 4.00, in 3 working days, up to 6 kg.')).toEqual([
		'13',
		'£2',
		'5%',
		'4.00',
		'3 working days',
		'6 kg',
	]);
});

test.each([
	['cs', 'Jede s vámi 1 pes a 2 pro děti?'],
	['de', 'Das sind 2 neue Kunden.'],
	['fr', 'On livre 3 fois, en lots de 2.'],
	['it', 'Peso: 2 al massimo, per lei 3 notti.'],
	['ja', '地元3店舗で、関東一円にお届けします。'],
])('in %s, %j has no price and no date', (language, reply) => {
	expect(stopped(reply, { language })).toEqual([]);
});

describe('on Tuesday 14 April 2026', () => {
	const today = '2026-04-14';

	test.each([
		'Tomorrow is Wednesday.',
		'We open on Friday 24 April.',
		'That is the 18th.',
		'Prices hold for 2026, and in May.',
	])('%j is supported', (reply) => {
		expect(stopped(reply)).not.toEqual([]);
		expect(stopped(reply, { today })).toEqual([]);
	});

	test.each([
		['We open on Saturday.', 'Saturday'],
		['We open on Sunday 24 April.', 'Sunday'],
		['We open on 20 May.', '20 May'],
		['We open on 15 April 2027.', '15 April 2027'],
		['We take 20 guests.', '20'],
		['It is £20.', '£20'],
	])('%j is not', (reply, value) => {
		expect(stopped(reply, { today })).toEqual([value]);
	});

	test("a period of the facts may be counted from the customer's date or time", () => {
		const input = { today, quotations: ['on 20 June at 9:30'] };

		expect(stopped('Cancel by Saturday 6 June, and come at 9:15.', input)).toEqual([]);
		expect(stopped('Cancel by 8 June, and come at 9:10.', input)).toEqual(['8 June', '9:10']);
	});
});

test('a date early in the year is next year’s on 31 December', () => {
	expect(stopped('We close on Friday 1 January 2027.', { today: '2026-12-31' })).toEqual([]);
});

test("the customer's name is no date in the greeting, and only there", () => {
	const customerName = 'April Friday';

	expect(stopped('Dear April,\n\nThank you.', { customerName })).toEqual([]);
	expect(stopped('Hello,\n\nIt comes on Friday.', { customerName })).toEqual(['Friday']);
});

test.each(['Japanese', '', 'xx', 'en_GB', '__proto__'])(
	'the language %j does no harm',
	(language) => {
		expect(stopped('It is £26, not £27.', { language })).toEqual(['£27']);
	},
);

test('facts support themselves, whatever the mail, the sums and the language', () => {
	const pieces = `0 09 1 5 24 300 2027 1.2.3 . , : - / ( ) + £ % h pm May Mo ½ ٣ ５ 万 十 月 日 時 分 円 days x`;
	const text = fc
		.array(fc.constantFrom(...pieces.split(' '), ' ', ' ', '\n'), { maxLength: 12 })
		.map((parts) => parts.join(''));
	const language = fc.constantFrom('en', 'de', 'ja', 'cs');
	fc.assert(
		fc.property(text, text, text, language, (reply, quotation, expression, named) => {
			const language = languageOf(reply) ?? named;
			const faults = checkValues({
				...{ reply, language, factsLanguage: language, today: '2026-04-14' },
				...{ facts: [reply], quotations: [quotation], sums: [{ expression, result: quotation }] },
			});
			expect(faults.filter(({ kind }) => kind !== 'wrongSum')).toEqual([]);
		}),
		{ seed: 25, numRuns: 1500 },
	);
});
