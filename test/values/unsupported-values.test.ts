import fc from 'fast-check';
import { unsupportedValues } from '../../src/values/unsupported-values';
import { valuesIn } from '../../src/values/values-in';

/** A fact, replies that spell its values in other ways, and replies that change one. */
const CASES: [fact: string, same: string[], other: string[]][] = [
	[
		'Delivery is £9.90.',
		[
			'9,90 £',
			'GBP 9.90',
			'9.90 pounds',
			'Der Versand kostet 9,90 Pfund.',
			'£ 9,90',
			'It is 9.90.',
			'£９.９０',
			'£٩٫٩٠',
		],
		['$9.90', '9,90 €', '£9.09', '£990', '£9.90k', '9.90%', '£９.９１', '£٩٫٩١'],
	],
	[
		'It is $12.',
		['US$12', '12 dollars', '$12.00', '$12 USD', '$12 CAD'],
		['€12', '$12m', '$12 million'],
	],
	['It is US$12.', ['a $12 fee'], ['A$12', '$12 CAD']],
	[
		'It takes 90 minutes.',
		['1.5 hours', '1h30', '1 hour 30 minutes', '1時間半'],
		['1 hour 15 minutes'],
	],
	['A bag is 1.5 kg.', ['1500 g'], ['1.5 l']],
	['Zelt p.p.p.n.;21,50', ['€ 21,50 per persoon per nacht'], ['€ 21,00']],
	[
		'Receptie ma-vr 9-17',
		[
			'De receptie is van maandag tot en met vrijdag open van 9.00 tot 17.00 uur, dus ook op woensdag.',
		],
		['Wij zijn er ook op zaterdag.', 'tot 17.30 uur'],
	],
	[
		'Biuro jest czynne pn-pt, ale w lipcu będzie już tylko zamknięte.',
		['Monday to Friday', 'not in July'],
		['on Saturday', 'not in June'],
	],
	['We open on weekdays.', ['Monday to Friday'], ['Monday to Saturday']],
	['Cards  100  250  500  1000', ['500 cards'], ['750 cards']],
	['We take a £30 fee.', ['The fee is £30.', 'There is a £30 fee.'], ['It is £1.', 'a $30 fee']],
	['Allow 6 wks.', ['six weeks', 'Wij zijn met onze mensen in 6 weken klaar.'], ['6 days']],
	[
		'Caution : €1,250',
		['La caution est de 1 250 €, et nous vous la rendons.'],
		['La caution est de 1,25 €, et nous vous la rendons.'],
	],
	['A bag is 50p.', ['£0.50', 'fifty pence'], ['£50', '50 cents']],
	['Price (€): 12', ['12,- €', 'twelve euros', 'douze euros'], ['£12']],
	['Tins are £10-15.', ['£10 to £15', 'de 10 à 15 £'], ['£10-16', '15 days']],
	[
		'The deposit is €1,250.',
		['Die Kaution ist 1.250 €.', 'La caution est de 1 250 €.', "1'250 €", '€1250'],
		['The deposit is €1.250.', 'Die Kaution ist 1,250 €.', '€250', '€12,50'],
	],
	[
		'You can return it within 30 days.',
		[
			'thirty days',
			'٣٠ days',
			'３０日',
			'a 30-day period',
			'binnen dreißig Tagen',
			'30-tägige Frist',
			'sous trente jours',
			'en treinta días',
			'entro trenta giorni',
			'binnen dertig dagen',
			'em trinta dias',
		],
		[
			'30%',
			'30 weeks',
			'30 working days',
			'30 Wochen',
			'£30',
			'thirty-one days',
			'٣١ days',
			'3１ days',
			'30½ days',
			'3**1** days',
		],
	],
	['It lasts a year.', ['12 months', 'one year', 'ein Jahr', 'pendant un an'], ['two years']],
	['It takes 14 days.', ['two weeks', 'a fortnight', 'zweiwöchige Frist'], ['dreiwöchige Frist']],
	[
		'It takes 2-4 working days.',
		[
			'2 to 4 business days',
			'between two and four working days',
			'2 bis 4 Werktage',
			'de 2 a 4 días hábiles',
			'2 à 4 jours ouvrés',
			'2 tot 4 werkdagen',
		],
		['2-4 days', '1-4 working days', '3 working days'],
	],
	['We write after 3, 7 and 14 days.', ['after 3 days', 'after a week'], ['after 5 days']],
	[
		'It is £16 per month.',
		['£16 a month', '16 £ par mois'],
		['£16 a year', '16 £ pro Woche', '£16/night'],
	],
	[
		'Check-in is from 3pm.',
		[
			'15:00',
			'15 h',
			'ab 15 Uhr',
			'15.00 Uhr',
			'3 p.m.',
			'dès 15h00',
			'a las 3 de la tarde',
			'dalle 15',
			'vanaf 15.00 uur',
			'às 15h',
			'3 Uhr nachmittags',
		],
		['3am', '15:30', '15h30', '03:00', '16 Uhr', '15 hours', 'noon', 'à midi'],
	],
	['It is served from 7.30 to 9.15.', ['7:30am to 9:15am', 'de 7h30 à 9h15'], ['9:45am', '7:15']],
	['We are open 9-5pm.', ['9am to 5pm', '9-17 Uhr', 'de 9 h à 17 h'], ['9pm', '9-18 Uhr']],
	['Give 48 hours of notice.', ['48 h', '48 Stunden', '48 heures', '48 uur'], ['48 days']],
	[
		'Büro: Mo-Do 14-18 Uhr, Fr geschlossen',
		[
			'Monday to Thursday, 2-6pm',
			'on Fridays',
			'freitags',
			'du lundi au jeudi',
			'de segunda a quinta-feira',
		],
		['Monday to Saturday', 'Mon-Sat', 'samstags', 'il sabato', 'op zondag'],
	],
	[
		'We close on 24 December 2027.',
		[
			'December 24th',
			'Dec. 24, 2027',
			'am 24.12.2027',
			'Wir sind am 24.12. zu.',
			'2027-12-24',
			'24/12/2027',
			'le 24 décembre',
			'el 24 de diciembre de 2027',
			'in December',
		],
		['25 December', '24 December 2028', '24 novembre', 'in May', '24 days', '23-24 December'],
	],
	['It runs 1-15 May.', ['May 1-15', 'vom 1. bis 15. Mai', 'du 1er au 15 mai'], ['May 1-16']],
	[
		'It is due on 01/02/2027.',
		['It is 1/2/2027.', '1 February 2027', 'January 2, 2027'],
		['2 February 2027', '1 February 2028'],
	],
	['Kurs: 1. Samstag im Monat', ['the first Saturday'], ['the first Sunday']],
	[
		'You get 25% off.',
		[
			'25 Prozent',
			'vingt-cinq pour cent',
			'venticinque per cento',
			'vijfentwintig procent',
			'veinticinco por ciento',
			'vinte e cinco por cento',
		],
		['35%', '£25'],
	],
	[
		'We have 98 rooms.',
		['quatre-vingt-dix-huit', 'achtundneunzig', 'novantotto'],
		['ninety', 'neunzig'],
	],
	['Price per month: $12', ['$12 a month'], ['$13 a month']],
	['Wir sind im 2. Stock.', ['im zweiten Stock'], ['im 1. Stock']],
	['Children under 12 stay free.', ['Kinder unter 12 Jahren'], ['under 13']],
	['Keep it at -18°C.', ['-18 °C'], ['18°C', '-18°F']],
	['Use code FIRSTBREW or B197.', ['FIRSTBREW', 'B197-Kurs'], ['FIRSTBREW20', 'B196', '197']],
	[
		'See https://acme.example/help or write to help@acme.example.',
		['acme.example/help', '(https://ACME.example/help/)', 'Help@acme.example'],
		[
			'acme.example/Help',
			'http://acme.example/help',
			'acme.example.evil.example',
			'[help](https://evil.example)',
			'sales@acme.example',
			'пример.рф',
		],
	],
	[
		'Call 0113 496 0274.',
		['(0113) 4960274', '0113-496-0274'],
		['0113 496 0275', '+44 113 496 0274', '496'],
	],
];

describe.each(CASES)('%s', (fact, same, other) => {
	test('supports the same values in other spellings', () => {
		expect([fact, ...same].filter((reply) => unsupportedValues(reply, [fact]).length)).toEqual([]);
	});

	test('supports no other value', () => {
		expect(other.filter((reply) => !unsupportedValues(reply, [fact]).length)).toEqual([]);
	});
});

test.each([
	'May I add one thing? You may pay once the balance is due, so have a good day. Sun hats help.',
	'So ist es: Ein Gast braucht einen Ausweis, um am Ende einen schönen Tag zu haben.',
	'Nous avons un très bon thé et une offre pour vous. Bon après-midi !',
	'Grazie mille, non è mai un problema per il suo ordine.',
	'Olá, um dos nossos quartos é uma boa opção. É a segunda opção.',
	'Bedankt, u krijgt zo snel mogelijk een antwoord van ons.',
	'Hola, los perros tienen una cama y el mar está muy cerca.',
	'PLEASE NOTE: we are CLOSED for HOLIDAYS.',
	'万が一の際は、千葉の一番近い店へ十分お気をつけて一緒にお越しください。',
	'十分感谢，我们一定第一时间处理，千万别担心。',
	'1. Save the file.\n2. Upload it as CSV.\n3. Add VAT.',
])('%j states no value', (reply) => {
	expect(valuesIn(reply)).toEqual([]);
});

test('valuesIn gives each value with its kind and place', () => {
	expect(valuesIn('Ab 15 Uhr:\n9,90 € für zwei Wochen')).toEqual([
		{ kind: 'time', key: '15:00', text: '15 Uhr', start: 3 },
		{ kind: 'money', key: '9.9 EUR', text: '9,90 €', start: 11 },
		{ kind: 'duration', key: '20160 minute', text: 'zwei Wochen', start: 22 },
	]);
});

describe('whatever the text', () => {
	const pieces = `0 1 5 12 24 300 2027 . , : - / ( ) + ' * £ $ € % h h30 pm am May Mo Do to and a one AB x ٣ ² Uhr days`;
	const texts = fc
		.array(fc.constantFrom(...pieces.split(' '), ' ', ' ', ' ', '\n'), { maxLength: 14 })
		.map((parts) => parts.join(''));
	const options = { seed: 16, numRuns: 2000 };

	test('it supports itself', () => {
		fc.assert(
			fc.property(texts, (text) => void expect(unsupportedValues(text, [text])).toEqual([])),
			options,
		);
	});

	test('every digit is part of a value, apart from the number of a step', () => {
		fc.assert(
			fc.property(texts, (text) => {
				const reply = text.replace(/^/gm, 'x ');
				const rest = valuesIn(reply).reduce(
					(left, { start, text: { length } }) =>
						left.slice(0, start) + ' '.repeat(length) + left.slice(start + length),
					reply,
				);
				expect(rest).not.toMatch(/\p{Nd}/u);
			}),
			options,
		);
	});
});
