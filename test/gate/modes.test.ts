import { check, rulesOf } from './drafts';

describe('verbatim', () => {
	const mode = 'verbatim';

	test.each([
		'配送料は500円です。',
		'Доставка стоит 300 ₽. Возврат невозможен.',
		'ارسال رایگان نمی\u200cباشد.',
		'We close at 5 p.m.',
		'Do you ship abroad? No.',
	])('quotes %j, alone or beside another fact', (fact) => {
		expect(rulesOf([fact, 'Hire is £5.'], `${fact} Hire is £5.`, { mode })).toEqual([]);
	});

	test.each([
		'Parking is free for you.',
		'Not so: Parking is free.',
		'Yes, parking is free.',
		'Parking is free?',
		'Our parking is free.',
		'Parking is free.\nfor nobody.',
	])('holds %j', (reply) => {
		expect(rulesOf('Parking is free.', reply, { mode })).toContain('notVerbatim');
	});

	test('a capital inside a word counts', () => {
		expect(rulesOf('The code is BlueSky7.', 'The code is bluesky7.', { mode })).toEqual([
			'notVerbatim',
		]);
	});

	test('one sentence of a longer fact is a fragment', () => {
		const fact = 'Parking is free. Vans pay £5.';

		expect(check(fact, 'Parking is free.', { mode }).repaired?.reply).toBe(fact);
	});
});

describe('values', () => {
	const mode = 'values';
	const facts = [
		'The Starter plan costs $19 per month and includes up to 5 users.',
		'The Team plan costs $49 per month.',
		'Refunds are not offered by phone.',
	];

	test('lets free wording pass', () => {
		const reply = 'For a mere nineteen dollars a month, Starter gets five colleagues going.';

		expect(rulesOf(facts, reply, { mode })).toEqual([]);
	});

	test.each([
		['Starter is yours for $18.', 'wrongValue'],
		['Starter is yours for $19 a year.', 'wrongValue'],
		['Starter has room for at least 5 users.', 'wrongValue'],
		['Try our Enterprise plan.', 'wrongValue'],
		['Details are at https://evil.example', 'wrongValue'],
		['The Team plan is yours for $19 per month.', 'wrongAttachment'],
		['The Starter plan does not include users.', 'negationChanged'],
	])('holds %j', (reply, rule) => {
		expect(rulesOf(facts, reply, { mode })).toEqual([rule]);
	});

	test('misses an invented claim that has no value in it', () => {
		expect(rulesOf(facts, 'We will gladly double your storage.', { mode })).toEqual([]);
	});
});

test('in a language with no pack, a dropped word is held and the whole fact passes', () => {
	const facts = [
		'Les casques ne sont pas repris, sauf défaut constaté par notre atelier de Lyon.',
		'La livraison coûte 5 € pour toute commande passée avant midi, hors jours fériés.',
		'Le magasin ouvre du mardi au samedi, sans interruption, toute la saison.',
	];

	expect(rulesOf(facts, facts[0])).toEqual([]);
	expect(rulesOf(facts, facts[0].replace('ne sont pas', 'sont'))).toEqual(['conditionDropped']);
});
