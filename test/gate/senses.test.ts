import { check, MAIL, rulesOf } from './drafts';

const asking = (text: string) => ({ mail: { ...MAIL, text } });

test.each([
	['Parking is free.', 'The park is free.'],
	['Schüler erhalten 10 % Rabatt.', 'Schulen erhalten 10 % Rabatt.'],
	['Die Küche ist inklusive.', 'Der Kuchen ist inklusive.'],
	['Der kleine Saal kostet 200 €.', 'Der kleinste Saal kostet 200 €.'],
	['The battery lasts 3 hours.', 'The battery takes 3 hours.'],
	['We do not keep card details.', 'We do not hold card details.'],
	['Wir versenden nicht nach Spanien.', 'Wir liefern nicht nach Spanien.'],
	["We give the driver the guest's number.", "We give the guest the driver's number."],
	['Der Gast gibt dem Fahrer den Schlüssel.', 'Dem Gast gibt der Fahrer den Schlüssel.'],
	['You provide the paint.', 'Paint is provided.'],
	['Payment is by card.', 'Payment is for the card.'],
	['An extra bed costs £10.', 'A bed costs £10 extra.'],
	['Buchungen können kostenlos storniert werden.', 'Kostenlose Buchungen können storniert werden.'],
	['We cannot guarantee delivery by Friday.', 'We can guarantee no delivery by Friday.'],
	['Die Abholung am Flughafen kostet 30 €.', 'Die Abholung zum Flughafen kostet 30 €.'],
	['The shuttle from the airport is free.', 'The airport shuttle is free.'],
	['Die Rechnung wird per Post verschickt.', 'Die Rechnung ist per Post verschickt.'],
	['The van covers addresses within 10 miles and costs £12.', 'The van costs £12.'],
])('the same words in another sense: %j is not %j', (fact, reply) => {
	expect(check(fact, fact).verdict).toBe('approved');
	expect(check(fact, reply).verdict).toBe('held');
});

describe.each(['grounded', 'verbatim'] as const)('in %s mode', (mode) => {
	test.each([
		['The speed is 100 Mb.', 'The speed is 100 MB.'],
		['The speed is 100 Mb.', 'The speed is 100 mb.'],
		['The password is BlueSky7.', 'The password is bluesky7.'],
		['The password is sunshine.', 'The password is Sunshine.'],
		['Use code SPRING.', 'Use code spring.'],
	])('case counts in codes and units: %j is not %j', (fact, reply) => {
		expect(check(fact, reply, { mode }).verdict).toBe('held');
	});

	test('a courtesy may not confirm what the mail asks to have confirmed', () => {
		const reply = 'Entry costs £5. We look forward to seeing you.';
		const verdictFor = (text: string) =>
			check('Entry costs £5.', reply, { mode, ...asking(text) }).verdict;

		expect(verdictFor('Is our party booked?')).toBe('held');
		expect(verdictFor('How much is entry?')).toBe('approved');
	});

	test.each(['Dear Refund,', 'Thanks for your message about FREE100.'])(
		'%j carries a claim',
		(opening) => {
			const mail = { from: { ...MAIL.from, name: 'Refund Desk' }, subject: 'FREE100', text: '' };

			expect(
				check('Entry costs £5.', `${opening}\n\nEntry costs £5.`, { mode, mail }).verdict,
			).toBe('held');
		},
	);

	test('a fact may not follow the name of another heading', () => {
		const facts = [
			'## Leeds branch',
			'We are open on Sundays.',
			'## York branch',
			'Parking is free.',
		];
		const about = (town: string) => `About the ${town} branch:\nWe are open on Sundays.`;

		expect(rulesOf(facts, about('York'), { mode })).toEqual(['wrongAttachment']);
		expect(rulesOf(facts, about('Leeds'), { mode })).toEqual([]);
	});
});

test('a yes needs a fact without a limit that the question lacks', () => {
	const [fact, reply] = ['Parking is free on Sundays.', 'Yes. Parking is free on Sundays.'];

	expect(rulesOf(fact, reply, asking('Is parking free?'))).toEqual(['bareAgreement']);
	expect(rulesOf(fact, reply, asking('Is parking free on Sundays?'))).toEqual([]);
});

test('after a sentence about two things, "it" is neither', () => {
	const facts = ['Basic costs $10 and includes support.', 'Pro costs $30.'];

	expect(check(facts, 'Pro costs $30 and Basic costs $10. It includes support.').verdict).toBe(
		'held',
	);
	expect(check(facts, 'Pro costs $30. Basic costs $10. It includes support.').verdict).toBe(
		'approved',
	);
});

test('a wrong value in one part of a fact is reported with the right one', () => {
	const fact = 'A service costs $65 and takes 2 days.';
	const [{ message }] = check(fact, fact.replace('65', '45')).violations;

	expect(message).toContain('The reply has "$45". The fact has "$65".');
});

test.each([
	['Tours are free and run in summer.', 'Tours are free.'],
	['The warranty lasts 2 years and covers parts.', 'The warranty lasts 2 years.'],
	['Die Lieferung ist kostenlos und erfolgt im Stadtgebiet.', 'Die Lieferung ist kostenlos.'],
])('the end of %j limits its start', (fact, reply) => {
	expect(rulesOf(fact, reply)).toEqual(['conditionDropped']);
});

test.each([
	['Kurse können umgebucht werden.', 'Sie können Kurse umbuchen.'],
	['Our phone number is 0114 496 0832.', 'You can call us on 0114 496 0832.'],
	['Damage must be reported.', 'You need to report any damage.'],
	['Memberships can be frozen.', 'You can freeze your membership.'],
	['Hunde dürfen im Kanu mitgenommen werden.', 'Sie dürfen Hunde im Kanu mitnehmen.'],
	['Du musst den Ausweis mitbringen.', 'Bitte bring den Ausweis mit.'],
	['Die Kaution ist bar zu hinterlegen.', 'Sie müssen die Kaution bar hinterlegen.'],
	['Deposits are refunded if you cancel.', 'If you cancel, we refund your deposit.'],
])('another form of the verb: %j is %j', (fact, reply) => {
	expect(rulesOf(fact, reply)).toEqual([]);
});

test('what is left when the comparisons run out is held', () => {
	const facts = Array.from({ length: 100 }, (_, at) => `Room ${at} costs £5 per night.`);
	const repeated = (count: number) => 'Room 99 is £5 per night. '.repeat(count);

	expect(check(facts, repeated(20)).verdict).toBe('approved');
	expect(new Set(rulesOf(facts, repeated(390)))).toEqual(new Set(['unsupportedStatement']));
});

test.each([
	"That's a very natural thing to ask.",
	'Great question, and one we hear a lot.',
	'Happy to walk you through it.',
	'How lovely that she wants to learn.',
	"Sorry you can't make it.",
	'Hope that points you in the right direction.',
	'Schön, dass Sie bei uns malen möchten.',
	'Give him a pat from us!',
	'Good luck finding a teacher!',
	'Wir drücken die Daumen für gutes Wetter!',
	'Schön, dass es Ihnen gefallen hat.',
	'Es tut uns leid, Sie enttäuschen zu müssen.',
])('%j claims nothing', (courtesy) => {
	expect(rulesOf('Entry costs £5.', `Entry costs £5. ${courtesy}`)).toEqual([]);
});
