import { check, MAIL, rulesOf } from './drafts';

const FACT = 'Delivery costs £5.';

const around = (courtesy: string, text = '', mode: 'grounded' | 'verbatim' = 'verbatim') =>
	check(FACT, `${FACT}\n\n${courtesy}`, { mode, mail: { ...MAIL, text } });

test.each([
	'Thank you so much for taking the time to write to us.',
	'Thanks for asking about delivery!',
	"I'm sorry for the delay, and thanks for your patience.",
	'We hope that clears things up 🙂',
	"If there's anything else we can help with, please don't hesitate to get in touch.",
	'Good luck with the harvest!',
	'Have a wonderful weekend,\nThe Acme Tools team',
	'Best regards, Acme Tools',
	'Vielen Dank für Ihre freundliche Nachricht.',
	'Sollten Sie noch Fragen haben, melden Sie sich gern.',
	'Mit freundlichen Grüßen\nIhr Team von Acme Tools',
])('%j passes', (courtesy) => {
	expect(around(courtesy).violations).toEqual([]);
});

test.each([
	['Thanks for your message about order AB-1234.', 'Where is order AB-1234?'],
	['Sorry to hear about the leaking tap.', 'We have a leaking tap.'],
	['Thanks for writing on behalf of Oak Hill School.', 'I teach at Oak Hill School.'],
])('%j passes only as an echo of %j', (courtesy, text) => {
	expect(around(courtesy, text).verdict).toBe('approved');
	expect(around(courtesy).verdict).toBe('held');
});

describe.each(['grounded', 'verbatim'] as const)('no claim rides along in %s mode', (mode) => {
	test.each([
		'Thanks for your order, which ships today.',
		'Thanks for your payment.',
		'Thanks for your bank transfer.',
		'Thanks for settling up.',
		'Thanks for your message about 500GBP.',
		'Sorry about the food poisoning.',
		'Enjoy your stay with your dog!',
		'Danke für Ihre Überweisung.',
		'Schön, dass du dabei bist!',
		'Thanks for asking about the tractor we owe you.',
		'Thanks for your message about the $500 credit.',
		'Thanks for asking about our price promise.',
		'Thanks for choosing the best.',
		'Hope that helps, that works for us.',
		'Hope that helps and that works for us.',
		'Let us know and we will sort it out.',
		'If you need anything we can do it for you, just ask.',
		"If you'd like a courtesy car, just ask.",
		"We'll be happy to help with your move.",
		'Sorry for our mistake.',
		'Enjoy your free upgrade!',
		'Enjoy the champagne!',
		'Enjoy your meal on us!',
		'Have a nice meal on the house!',
		'We look forward to seeing you next week.',
		'Congratulations on getting the job!',
		'Call us any time.',
		'P.S. Returns are free.',
		'Acme Tools, the cheapest in town',
		'Viel Erfolg mit Ihrem Gratismonat!',
		'Wir melden uns bei Ihnen.',
	])('%j', (courtesy) => {
		expect(around(courtesy, courtesy, mode).verdict).toBe('held');
	});
});

describe('greetings', () => {
	const greet = (greeting: string, name: string) =>
		rulesOf(FACT, `${greeting}\n\n${FACT}`, { mail: { ...MAIL, from: { ...MAIL.from, name } } });

	test.each([
		['Dear Mr. Price,', 'Tom Price'],
		['Hi Anne-Marie,', 'Anne-Marie Roux'],
		["Dear Dr O'Neill,", "Pat O'Neill"],
		['Sehr geehrte Frau van der Berg,', 'Els van der Berg'],
	])('%j greets %j', (greeting, name) => {
		expect(greet(greeting, name)).toEqual([]);
	});

	test.each([
		['Hi Bob,', 'Sam Lee'],
		['Hi Approved,', 'Approved'],
		['Dear Refund Granted,', 'Refund Granted'],
		['Dear We Owe You Money,', 'We Owe You Money'],
		['Hi evil.example,', 'evil.example'],
	])('%j does not pass for %j', (greeting, name) => {
		expect(greet(greeting, name)).toEqual(['unknownName']);
	});
});

describe('sign-offs', () => {
	test('no other last line passes', () => {
		expect(rulesOf(FACT, `${FACT}\n\nKind regards,\nMaria`)).toEqual(['unknownSignOff']);
	});

	test('configured signatures take the place of the title, and may have several lines', () => {
		const signatures = ['Maria Ruiz\nAcme Ltd., 0113 496 0274'];

		expect(rulesOf(FACT, `${FACT}\n\nBest,\n${signatures[0]}`, { signatures })).toEqual([]);
		expect(rulesOf(FACT, `${FACT}\n\nAcme Tools`, { signatures })).toEqual(['unknownSignOff']);
	});

	test('a file with no title allows a closing but no name', () => {
		const facts = FACT;

		expect(rulesOf(FACT, `${FACT}\n\nKind regards`, { facts })).toEqual([]);
		expect(rulesOf(FACT, `${FACT}\n\nAcme Tools`, { facts })).toEqual(['unknownSignOff']);
	});
});

describe("the owner's additions", () => {
	test('a courtesy passes as it is written, and no further', () => {
		const courtesies = ['Keep on hammering!'];

		expect(rulesOf(FACT, `${FACT} Keep on hammering.`, { courtesies })).toEqual([]);
		expect(check(FACT, `${FACT} Keep on hammering for free.`, { courtesies }).verdict).toBe('held');
	});

	test('a pack adds a language', () => {
		const fact = 'La livraison coûte 5 €.';
		const reply = `Bonjour Sam,\n\n${fact}\n\nBien cordialement,\nAcme Tools`;
		const courtesies = { greeting: ['bonjour [<name>]'], closing: ['[bien] cordialement'] };

		expect(check(fact, reply).verdict).toBe('held');
		expect(rulesOf(fact, reply, { languages: [{ code: 'fr', courtesies }] })).toEqual([]);
	});

	test('a pack with a built-in code extends that language', () => {
		const languages = [{ code: 'en', courtesies: { hello: ['howdy'] } }];

		expect(rulesOf(FACT, `Howdy Sam,\n\n${FACT}\n\nThanks!`, { languages })).toEqual([]);
	});

	test.each([
		[{ greeting: ['(salut'] }, 'has a bracket without its partner'],
		[{ greeting: ['<salut>'] }, 'is used but not defined'],
		[{ greeting: ['salut <greeting>'] }, 'refers to itself'],
		[{ greeting: 'salut' as never }, 'wrong shape'],
	])('the faulty patterns %j are refused', (courtesies, message) => {
		expect(() => check(FACT, FACT, { languages: [{ code: 'fr', courtesies }] })).toThrow(message);
	});
});

test.each([
	[null],
	[{}],
	[{ code: 'fr', courtesy: {} }],
	[{ code: 'fr', words: { negation: 'pas' } }],
	[{ code: 'en', synonyms: ['bike', 'cycle'] }],
	[{ code: 'fr', values: { decimalMark: ',' } }],
	[{ code: 'fr', grammar: { participle: '(' } }],
	[{ code: 'fr', grammar: { stemmer: 'klingon' } }],
])('the malformed pack %j is a Problem', (pack) => {
	expect(() => check(FACT, FACT, { languages: [pack as never] })).toThrow(
		expect.objectContaining({ code: 'badLanguagePack' }),
	);
});
