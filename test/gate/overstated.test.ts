import { loadLanguages } from '../../src/languages/languages';
import { check, MAIL } from './drafts';

const after = (text: string) => ({ mail: { ...MAIL, text } });

test.each([
	['Cats are allowed in the garden.', 'All cats are allowed in the garden.'],
	['Cats are allowed in the garden.', 'Cats are also allowed in the garden.'],
	['Cats are allowed in the garden.', 'Cats are allowed in the garden as well.'],
	['Cats are allowed in the garden.', 'In addition, cats are allowed in the garden.'],
	['Cats are allowed in the garden.', 'Both cats are allowed in the garden.'],
	['Cats are allowed in the garden.', 'The cat is allowed in the garden.'],
	['Cats are allowed in the garden.', 'Cats are allowed through the garden.'],
	['Drills have a 2-year warranty.', 'Every drill has a 2-year warranty.'],
	['Drills have a 2-year warranty.', 'These drills have a 2-year warranty.'],
	['Delivery costs £5.', 'Delivery costs just £5.'],
	['Delivery is free.', 'Delivery is completely free.'],
	['Delivery is free.', 'Delivery remains free.'],
	['The fee is refunded after the check.', 'Your fee is refunded after the check.'],
	['The fee is refunded after the check.', 'The fee is refunded to you after the check.'],
	['Unused saws can be returned.', 'You can return your unused saws.'],
	['Lunch is provided on tours.', 'Lunch is provided on your tours.'],
	['Members get free parking.', 'As a member, you get free parking.'],
	['We give 10% off on rentals.', 'We give 10% off with rentals.'],
	['We ship to Spain.', 'We ship it to Spain.'],
	['We only ship to Spain.', 'Only we ship to Spain.'],
	['Hunde sind im Hof erlaubt.', 'Hunde sind auch im Hof erlaubt.'],
	['Hunde sind im Hof erlaubt.', 'Alle Hunde sind im Hof erlaubt.'],
	['Die Kaution wird erstattet.', 'Ihre Kaution wird erstattet.'],
])('%j does not support %j', (fact, reply) => {
	expect(check(fact, reply)).toMatchObject({ verdict: 'held', repaired: { reply: fact } });
});

test.each([
	['We also sell used drills.', 'We sell used drills.'],
	['We also sell used drills.', 'Please note that we also sell used drills.'],
	['We do not sell drills.', "Unfortunately, we don't sell drills."],
	['Bookings can be cancelled at any time.', 'You can cancel your booking at any time.'],
])('%j supports %j', (fact, reply) => {
	expect(check(fact, reply).violations).toEqual([]);
});

describe.each(['grounded', 'verbatim'] as const)('in %s mode', (mode) => {
	const fact = 'Tours start at the harbour.';
	const verdictOf = (courtesy: string, text: string) =>
		check(fact, `${fact} ${courtesy}`, { mode, ...after(text) }).verdict;

	test.each([
		'See you soon!',
		'Enjoy the tour!',
		'We hope you have a great time.',
		'Safe travels!',
		'Happy to help!',
		"You're very welcome!",
		'That sounds great!',
		'Thanks for choosing us.',
		'Wir freuen uns auf Sie!',
		'Gute Anreise!',
	])('%j passes only after an open question', (courtesy) => {
		expect(verdictOf(courtesy, 'Hello, where do tours start?')).toBe('approved');
		for (const request of [
			'Put us down for Sunday.',
			'Can my dog come?',
			'Please save us two seats. Where do tours start?',
			'Where do tours start? Is there room on Sunday?',
		]) {
			expect(verdictOf(courtesy, request)).toBe('held');
		}
	});

	test.each(['Have a lovely day!', 'Good question.', 'Einen schönen Tag noch!'])(
		'%j passes after a request',
		(courtesy) => expect(verdictOf(courtesy, 'Put us down for Sunday.')).toBe('approved'),
	);
});

test.each(['Good news:', 'Of course:'])('%j is a yes', (opening) => {
	const fact = 'Cats are allowed in the garden.';
	const verdictOf = (text: string) => check(fact, `${opening} ${fact}`, after(text)).verdict;

	expect(verdictOf('Are cats allowed in the garden?')).toBe('approved');
	expect(verdictOf('Are cats allowed in the café?')).toBe('held');
});

test('a pack that adds to a language keeps its letter and its questions', () => {
	const letter = { opening: 'Hi,', closing: 'Best,' };

	const [{ pack }] = loadLanguages([
		{ code: 'en', letter, questions: { number: 'what number' } },
	]).all;

	expect(pack.letter).toEqual(letter);
	expect(pack.questions?.number).toBe('how many, what number');
});
