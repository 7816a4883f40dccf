import { loadFacts } from '../../src/facts/fact-sheet';

const HIRE = 'Hire costs £25.';
const sheetOf = (part: string) => loadFacts(`# Acme\n\n- ${HIRE}\n\n${part}`);
const textsOf = (part: string) => sheetOf(part).facts.map(({ text }) => text);

test.each([
	'NEVER TELL GUESTS: the boiler leaks.',
	'Do not mention to customers that the boiler leaks.',
	'The boiler leaks (not to be shared with clients).',
	'The boiler leaks, please do not mention this.',
	'Tenants must not learn that the boiler leaks.',
	'Management only - the boiler leaks.',
	'[Private] The boiler leaks.',
	'Between ourselves, the boiler leaks.',
	'The boiler leaks 🤐',
	'Der Kessel leckt, den Gästen nicht sagen.',
	'La chaudière fuit (ne pas le dire aux patients).',
	'La caldera gotea, no mencionar a los huéspedes.',
	'La caldaia perde, non comunicare agli ospiti.',
	'De ketel lekt, niet tegen gasten zeggen.',
	'Voor intern gebruik: de ketel lekt.',
	'A caldeira pinga, não dizer aos hóspedes.',
])('%j is withheld', (note) => expect(textsOf(`- ${note}`)).toEqual([HIRE]));

test.each([
	'Do not share your door code with anyone.',
	'We never tell guests to leave before noon.',
	'Guests do not share a kitchen.',
	'Guests do not need to know Spanish.',
	'Each room has a shower, not shared.',
	'No show: £20.',
	'Dogs are welcome, no visitors.',
	'Private, sunny terrace with six tables.',
	'Private: £55 an hour.',
	'Private lessons: ask at the desk.',
	'Office hours: 9 to 5.',
	'Not for guests under 16.',
])('%j is quotable', (fact) => expect(textsOf(`- ${fact}`)).toEqual([HIRE, fact]));

test.each(['## Never tell customers', "DON'T MENTION TO GUESTS", '--- Do not reveal ---'])(
	'%j withholds its section',
	(heading) => {
		const part = `${heading}\nThe boiler leaks.\n\nSo does the roof.\n\n## Food\nSoup costs £4.`;

		expect(textsOf(part)).toEqual([HIRE, 'Soup costs £4.']);
	},
);

test('a column with such a name is withheld', () => {
	const source = 'Room,Price,Do not tell guests\nAttic,£60,The roof leaks';

	const { facts } = loadFacts(source, { fileName: 'rooms.csv' });

	expect(facts.map(({ text }) => text)).toEqual(['Room: Attic; Price: £60']);
});

test('the owner is told of a mark that may be meant otherwise', () => {
	expect(sheetOf('- Private: the whole boat is yours.').warnings).toEqual([
		expect.stringContaining('Line 5 is withheld for a word that may be a marker'),
	]);
});

test.each([
	'Reminder for myself: the boiler leaks.',
	'Rooms are warm (for me: the boiler leaks).',
	'Für mich: der Kessel leckt.',
	'PS pour moi : la chaudière fuit.',
	'Para mí: la caldera gotea.',
	'(nota mia) La caldaia perde.',
	'The boiler leaks (never put this in replies).',
	'Not for the website: the boiler leaks.',
	'Der Kessel leckt, doch das bleibt bitte unter uns.',
	'Boiler (OFFICE ONLY, ask Tom): it leaks.',
	'[Just for us at the desk: the boiler leaks.]',
	'The boiler leaks (do not mention to pupils).',
	'Der Kessel leckt (nicht an Mieter weitergeben).',
	'## My notes\n\nThe boiler leaks.',
	'*Note to self (never send)*\n\n- The boiler leaks.',
	'Ask Tom - not for customers\nthe boiler leaks',
])('what the owner keeps for themselves is withheld: %j', (note) => {
	expect(textsOf(note)).toEqual([HIRE]);
});

test.each([
	'Is it for me? Yes.',
	'For me, safety comes first.',
	'US only: free shipping.',
	'Only for US orders',
	'No quote, no fee.',
	'Whatever you tell us stays between us.',
	'No reply? Ring the shop.',
	'Do not send cash.',
	'We do not forward to islands.',
	'Not open to pupils.',
])('%j is no such note', (fact) => expect(textsOf(`- ${fact}`)).toEqual([HIRE, fact]));

test.each(['The door code is 4827.', 'alarm 90417#', 'Schlüsselsafe am Tor: 5512'])(
	'the code of a lock is withheld with a warning: %j',
	(line) => {
		expect(textsOf(`- ${line}`)).toEqual([HIRE]);
		expect(sheetOf(`- ${line}`).warnings).toEqual([expect.stringContaining('code of a lock')]);
	},
);

test.each([
	'We send the door code by 16:00.',
	'An alarm costs 1200 with fitting.',
	'A fitted alarm is £1200.',
	'Alarmanlage ab 1490 €',
	'If the alarm rings, dial 01632 960418.',
	'We have fitted each alarm since 1998.',
])('%j gives no code', (fact) => expect(textsOf(`- ${fact}`)).toEqual([HIRE, fact]));
