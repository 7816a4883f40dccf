import { loadFacts } from '../../src/facts/fact-sheet';

const sheetOf = (source: string) => loadFacts(source, { today: '2026-06-15' });
const textsOf = (source: string) => sheetOf(source).facts.map(({ text }) => text);

test.each([
	['Klassen: B, A1, A\nkein LKW, kein Bus'],
	['Open Mon to Fri\nclosed on bank holidays\nno cash\nWe sell gift cards.'],
	['PARKING is behind the building, in the yard next to the bakery\nbikes: in the shed'],
	[
		'Exams can also be taken in English, Turkish or Arabic on request\npassed exams count for a year',
	],
	['A: 500 € for the course\nB: 900 € for the course'],
])('the lines of %j stay apart', (source) => {
	expect(textsOf(`# Acme\n${source}`)).toEqual(source.split('\n'));
});

test.each([
	['Free parking\nexcept on Sundays\nWifi: free', ['Free parking except on Sundays', 'Wifi: free']],
	[
		'Deposit: £50\nLesson\nPrice: £30\nDuration: 45 min',
		['Deposit: £50', 'Lesson: Price: £30', 'Lesson: Duration: 45 min'],
	],
	[
		'Q: Opening hours\nA: Monday to Friday, from 9 until 5',
		['Opening hours: Monday to Friday, from 9 until 5'],
	],
	[
		'## How much is delivery to Ireland?\nDelivery costs €9 and takes a week.',
		['How much is delivery to Ireland? Delivery costs €9 and takes a week.'],
	],
	[
		'## How much is delivery to Ireland?\nDelivery to Ireland costs €9.',
		['Delivery to Ireland costs €9.'],
	],
	[
		'Q: Do you deliver?\nA: No.\n\nparking: free\nwifi: free',
		['Do you deliver? No.', 'parking: free', 'wifi: free'],
	],
	[
		'| Item | Price | Supplier | Notes |\n|-|-|-|-|\n| Lock | £9 | Secret Ltd | Two keys |',
		['Item: Lock; Price: £9; Notes: Two keys'],
	],
])('reads %j', (source, facts) => expect(textsOf(`# Acme\n${source}`)).toEqual(facts));

test('a list of another kind does not stand under the lead-in of the steps before it', () => {
	const source =
		'Here is how to import:\n1. Open the app.\n\n2. Tap on Import.\n\n- Parking is free.';

	expect(sheetOf(source).facts.map(({ context }) => context)).toEqual([
		'Here is how to import',
		'Here is how to import',
		'',
	]);
});

test('an answer that gains its question keeps the id of its own words', () => {
	const answer = 'Only for orders over $100.';

	expect(sheetOf(`Q: Is delivery free?\nA: ${answer}`).facts[0].id).toBe(
		sheetOf(answer).facts[0].id,
	);
});

test('questions do not stand under the label of the notes before them', () => {
	const { facts } = sheetOf('# Acme\nHOURS\nMon: 9-5\nSat: 9-1\n\nQ: Do you deliver?\nA: No.');

	expect(facts.map(({ context }) => context)).toEqual(['HOURS', 'HOURS', 'Do you deliver?']);
});

test.each(['Otterbrook Cycles', 'Müller & Söhne GmbH', 'Studio 54', 'Acme Ltd.'])(
	'%j on line 1 is the title',
	(title) => {
		expect(sheetOf(`${title}\nWe open at 9.`)).toMatchObject({ title, facts: [{ line: 2 }] });
	},
);

test.each([
	'Internal note: A secret.\nA secret.\n\nAnother secret.\n\n- A secret.',
	'Note for staff: A secret.\n\nCodes\n- A secret.',
	'- INTERNAL: A note.\n\n  Codes:\n  - A secret.',
	'<h2>Internal notes</h2>\n\nA secret.',
	'### 🔒 Team only\nA secret.',
	'<aside>\n💡 A secret.\n\n</aside>',
	'- [x] A secret.',
	'Item,Price,Internal notes\nLock,$9,secret',
	...[
		'Hinweis fürs Team',
		'Note interne ',
		"Note pour l'équipe ",
		'Nota interna',
		'Nota para el personal',
		'Nota per lo staff',
		'Interne notitie',
		'Niet voor klanten',
		'Uso interno',
		'Confidentiel ',
		'Vertrouwelijk',
		'Não divulgar',
	].map((label) => `${label}: a secret.`),
	...[
		'Réservé au personnel',
		'Solo para el equipo',
		'Riservato',
		'Alleen voor medewerkers',
		'Notas internas',
		'Privé',
	].map((heading) => `## ${heading}\nA secret.`),
	'USO INTERNO\n\nA secret.\n\nAnother secret.',
	'TODO revisar el secret',
	'- A secret (valid until 2026-06-14).',
	'- A secret [gültig ab 01.07.2026].',
	'## Noël (valable du 20 décembre 2025 au 2 janvier 2026)\nA secret.',
	'- A secret (valid until 01/12/2026).',
])('withholds %j', (part) => {
	const sheet = sheetOf(
		`# Acme\n## One\nWe open at 9.\nWe shut at 5.\n${part}\n\n## Two\nWe sell maps.`,
	);

	expect(sheet.facts.map(({ text }) => text)).toEqual([
		'We open at 9.',
		'We shut at 5.',
		'We sell maps.',
	]);
	expect(JSON.stringify(sheet)).not.toContain('secret');
});

test('a note in an answer ends at the next question', () => {
	const source =
		'Q: Any discount?\nA: No.\nInternal note: A secret.\n\nA secret.\n\nQ: Do you deliver?\nA: Yes.';

	expect(textsOf(source)).toEqual(['Any discount? No.', 'Do you deliver? Yes.']);
});

test("Notion's page properties are withheld, and a business's details are not", () => {
	expect(textsOf('# Acme\n\nOwner: Dana\nStatus: Draft\n\nWe sell maps.')).toEqual([
		'We sell maps.',
	]);
	expect(textsOf('# Acme\n\nOwner: Dana\nPhone: 0123')).toHaveLength(2);
});

test.each([
	'Todos los precios incluyen IVA.',
	'Abrimos a las 9, todos los días.',
	'Todo o material está incluído.',
	'Parcheggio interno: gratuito.',
	'Il tavolo è riservato per 15 minuti.',
	'API access (Team only) costs $9.',
	'Gift cards are £20 (valid until used).',
	'Entry is free (valid from 2026-06-01 until 2026-06-15).',
	'We have been here since 3 May 1998.',
])('%j is quotable, with no warning', (fact) => {
	expect(sheetOf(`# Acme\n${fact}`)).toMatchObject({ facts: [{ text: fact }], warnings: [] });
});

test.each([
	['Delivery costs $8.\n## FAQ\nThe delivery is $9.', ['Line 4 says the same as line 2']],
	['| Item | Price |\n|-|-|\n| Lock | £9 |\n| Lock | £7 |', ['Line 5 says the same as line 4']],
	['1 day costs £10.\n2 days cost £18.\nRoom 1 has a bath.\nRoom 2 has a bath.', []],
	['## Members\nMembers park for £2.\n## Hire\nHire costs £2.', []],
	['We are closed until 6 January 2026.', ['Line 2 speaks of a date long past']],
	['## Christmas 2025\nWe shut at noon.\nWe sell no trees.', ['Line 3 speaks of a date long past']],
	['Internal note: A note.\n\nMore of it.\n## Hire\nHire costs £2.', ['Line 2 starts a note']],
])('%j warns of %j', (source, warnings) => {
	const found = sheetOf(`# Acme\n${source}`).warnings.filter(
		(it) => !it.includes('without its heading'),
	);

	expect(found).toEqual(warnings.map((warning) => expect.stringContaining(warning)));
});

test('a line between dashes is a heading, and a long name of a FAQ its title', () => {
	const source =
		'Acme Boat Hire - FAQ (as it stood on the old site)\n\n--- extras ---\n\nmaps: free';

	const { title, facts } = sheetOf(source);

	expect(title).toMatch(/^Acme Boat Hire/);
	expect(facts).toMatchObject([{ context: 'extras', text: 'maps: free' }]);
});

test('text after a later question does not answer the question in the heading', () => {
	const source = '## Can I park?\n\nYes.\n\n- Is there a shower?\n\n    No.\n\nWe are full in May.';

	expect(sheetOf(`# Acme\n\n${source}`).facts.at(-1)).toMatchObject({
		text: 'We are full in May.',
		context: '',
	});
});

test.each([
	['from June 2026', true],
	['from July 2026', false],
	['until June 2026', true],
	['until May 2026', false],
])('"valid %s" counts whole months', (period, isValid) => {
	expect(textsOf(`- We open at 9.\n- Hire is £5 (valid ${period}).`)).toHaveLength(isValid ? 2 : 1);
});
