import { splitSentences } from '../../src/drafting/sentences';
import { answer, picking, quoted } from './answer';

describe('a paragraph', () => {
	const FACTS = `# Lakeside Camping

Pitches cost £22 a night for two people. Showers are free for all guests. They are open from 6am to 11pm. You can hire a canoe for £9 an hour. However, we do not hire them out in strong wind. Need firewood? We sell logs at the gate.`;

	test.each([
		['one sentence alone', 'Pitches', 'Pitches cost £22 a night for two people.'],
		[
			'one that leans on the one before',
			'open from',
			'Showers are free for all guests. They are open from 6am to 11pm.',
		],
		['the one before, alone', 'Showers', 'Showers are free for all guests.'],
		[
			'a rule with its limit',
			'canoe',
			'You can hire a canoe for £9 an hour. However, we do not hire them out in strong wind.',
		],
		[
			'an answer with the question in front of it',
			'logs',
			'Need firewood? We sell logs at the gate.',
		],
	])('gives %s', async (_, words, reply) => {
		expect(await quoted(FACTS, [words])).toBe(reply);
	});

	test('a sentence stays behind the one that it leans on, whichever question picked it', async () => {
		expect(await quoted(FACTS, ['Showers'], ['Pitches'], ['open from'])).toBe(
			'Showers are free for all guests. They are open from 6am to 11pm.\n\nPitches cost £22 a night for two people.',
		);
	});

	test.each([
		[
			'Wir haben bis 18 Uhr für Sie geöffnet. Die Sauna ist im Preis enthalten. Dafür ist eine Anmeldung nötig.',
			'Anmeldung',
			'Die Sauna ist im Preis enthalten. Dafür ist eine Anmeldung nötig.',
		],
		[
			'Nous sommes ouverts le lundi et le mardi. Le retour est gratuit pour les membres. Toutefois, les frais de port sont à votre charge.',
			'retour',
			'Le retour est gratuit pour les membres. Toutefois, les frais de port sont à votre charge.',
		],
		[
			'Los grupos son de ocho alumnos. El examen es gratis para los socios. Este se hace en junio y en enero.',
			'junio',
			'El examen es gratis para los socios. Este se hace en junio y en enero.',
		],
		[
			'Students can have 10% off with a card. Not on sale items or books.',
			'10%',
			'Students can have 10% off with a card. Not on sale items or books.',
		],
	])('is tied in its own language: %s', async (facts, words, reply) => {
		expect(await quoted(facts, [words])).toBe(reply);
	});

	test('an exception that names its own subject goes alone, or before its rule', async () => {
		const [rule, exception] = [
			'You can cancel up to a day before.',
			'Large groups are different and must give a week.',
		];

		expect(await quoted(`${rule} ${exception}`, ['groups'])).toBe(exception);
		expect(await quoted(`${rule} ${exception}`, ['cancel', 'groups'])).toBe(`${exception} ${rule}`);
		expect(await quoted(`${rule} ${exception}`, ['cancel'])).toBe(`${rule} ${exception}`);
	});

	test('a claim about all keeps the line that takes one out', async () => {
		const lines = ['All our rooms have a sea view.', 'Number Nine is the only room at the back.'];

		expect(await quoted(`- ${lines.join('\n- ')}`, ['sea view'])).toBe(lines.join(' '));
	});

	test('stays whole in a language whose ties we do not know', async () => {
		const facts = 'Dostawa kosztuje 12 zł za paczkę. Nie dotyczy to mebli ani luster.';

		expect(await quoted(facts, ['Dostawa'])).toBe(facts);
	});
});

test.each([
	'Ask at the desk for Dr. Weiss or her deputy.',
	'Der Kurs kostet 90 € inkl. Material und Getränke.',
	'Wir öffnen wieder am 3. Oktober um zehn Uhr.',
	'Bringen Sie ein Dokument, z.B. Ihren Ausweis, zum Termin mit.',
	'Bitte bringen Sie ein biometr. Passfoto zum Termin mit.',
	'The walk takes approx. 40 minutes from the station.',
	'Bring a coat (it gets cold here. Very cold at night) for the tour.',
	'Los grupos tienen máx. 8 alumnos por clase.',
	'The pool is free to use. Members only.',
])('is not cut: %s', (text) => {
	expect(splitSentences(text)).toEqual([text]);
});

describe('an exception that the owner marked', () => {
	const FACTS = `# Shop
- You can return an item within 30 days.
EXCEPTION: Earrings cannot be returned.
- We wrap gifts for free.`;

	test('follows its rule', async () => {
		expect(await quoted(FACTS, ['30 days'])).toBe(
			'You can return an item within 30 days. Earrings cannot be returned.',
		);
	});

	test.each(['  EXCEPTION: ', '  - EXCEPTION: ', '- EXCEPTION: '])(
		'follows its rule as "%s"',
		async (start) => {
			expect(await quoted(FACTS.replace('EXCEPTION: ', start), ['30 days'])).toBe(
				'You can return an item within 30 days. Earrings cannot be returned.',
			);
		},
	);

	test('leads where it applies', async () => {
		expect(await quoted(FACTS, ['30 days', 'Earrings'])).toBe(
			'Earrings cannot be returned. You can return an item within 30 days.',
		);
	});

	test('stays out of other answers', async () => {
		expect(await quoted(FACTS, ['wrap'])).toBe('We wrap gifts for free.');
	});

	test('under a table holds for each row', async () => {
		const table =
			'| Zone | Price |\n|---|---|\n| North | $4 |\n| South | $6 |\n\nException: islands cost $9 more.';

		expect(await quoted(table, ['$4'])).toBe(
			'North – Price: $4\n\nException: islands cost $9 more.',
		);
	});
});

describe('a table', () => {
	test('the footnote of a column goes with its cells alone', async () => {
		const facts =
			'| Room | Low | High* |\n|-|-|-|\n| Attic | £60 | £90 |\n\n\\* Three nights at least.';

		expect(await quoted(facts, ['£60'])).toBe('Attic – Low: £60');
		expect(await quoted(facts, ['£90'])).toBe('Attic:\n- High*: £90\n- Three nights at least.');
	});

	test('a numbered footnote stays with its cell beside a starred column', async () => {
		const table = '| Room | Low[^1] | High* |\n|-|-|-|\n| Attic | £60 | £90 |';
		const facts = `${table}\n\n\\* Three nights at least.\n\n[^1]: Without breakfast.`;

		expect(await quoted(facts, ['£60'])).toContain('Without breakfast.');
	});

	test.each(['Rooms (per night)', 'ROOMS'])('the title %j in its corner stays', async (title) => {
		const facts = `| ${title} | Low | High |\n|-|-|-|\n| Attic | £60 | £90 |`;

		expect(await quoted(facts, ['£60'])).toBe(`${title}: Attic – Low: £60`);
	});

	test('a note goes with its row in a file too terse to show its language', async () => {
		const facts = '| Room | Price | Notes |\n|-|-|-|\n| Attic | £60 | no lift |';

		expect(await quoted(facts, ['£60'])).toBe('Attic:\n- Price: £60\n- no lift');
	});

	test('a value is not taken for a price', async () => {
		const facts = '| Card | Value | Price |\n|-|-|-|\n| Gift card | £50 | £45 |';

		expect(await quoted(facts, ['£50'])).toBe('Gift card – Value: £50');
	});

	test('a column name that says nothing is not printed', async () => {
		const facts = '| Topic | Details |\n|-|-|\n| Parking | Free |\n| Any dogs? | On a lead |';

		expect(await quoted(facts, ['Free'])).toBe('Parking – Free');
		expect(await quoted(facts, ['lead'])).toBe('Any dogs? On a lead');
	});

	const FACTS = `# Kennels

## Boarding

| Animal | Size | Price | Walks | Notes |
|---|---|---|---|---|
| Dogs | small | $30 | 2 a day | |
| Dogs | large | $40 | 3 a day | not in August |

## Parts

| Code | Item | Price |
|---|---|---|
| A-1 | Lead for the car | $8 |
| A-2 | Bowl of steel | $5 |`;

	test('a cell has its heading, all that names its row, and its column', async () => {
		expect(await quoted(FACTS, ['$30'])).toBe('Boarding:\nDogs, small – Price: $30');
		expect(await quoted(FACTS, ['$8'])).toBe('Parts:\nCode: A-1, Lead for the car – Price: $8');
	});

	test('a row keeps its name wherever that column stands', async () => {
		const table =
			'| Days | Price | Job |\n|---|---|---|\n| 2 | $65 | Service |\n| 1 | $15 | Puncture |';

		expect(await quoted(table, ['$65'])).toBe('Days: 2, Service – Price: $65');
	});

	test('a note goes with each cell of its row', async () => {
		expect(await quoted(FACTS, ['$40'])).toBe(
			'Boarding – Dogs, large:\n- Price: $40\n- not in August',
		);
	});

	test('cells of several rows are a list', async () => {
		expect(await quoted(FACTS, ['$30', '2 a day', '$40'])).toBe(
			'Boarding:\n- Dogs, small – Price: $30; Walks: 2 a day\n- Dogs, large – Price: $40; not in August',
		);
	});
});

describe('a FAQ', () => {
	const FACTS = `# Studio

## Can I try a class?
Yes. The first class is free for everyone. Mats are at the door for you.

## Is there a crèche?
No. We have no room for one. Children can wait in the hall.

## How do I book?
1. Open the timetable.
1. Choose a class. Full ones are grey.
1. Pay by card.

## Lockers
Yes, for a $1 coin.`;

	test('a yes follows its own question, in whatever order it is picked', async () => {
		expect(await quoted(FACTS, ['Mats'], ['first class'])).toBe(
			'Can I try a class?\nYes. The first class is free for everyone. Mats are at the door for you.',
		);
	});

	test('a no goes with every sentence of its answer', async () => {
		expect(await quoted(FACTS, ['Children'])).toBe(
			'Is there a crèche?\nNo. We have no room for one. Children can wait in the hall.',
		);
	});

	test('one step brings them all', async () => {
		expect(await quoted(FACTS, ['Pay by'])).toBe(
			'How do I book?\n1. Open the timetable.\n2. Choose a class. Full ones are grey.\n3. Pay by card.',
		);
	});

	test('a yes under a plain heading keeps that', async () => {
		expect(await quoted(FACTS, ['$1 coin'])).toBe('Lockers: Yes, for a $1 coin.');
	});

	test('a yes that answers nothing is not offered', async () => {
		await expect(
			answer('- Yes, on Mondays.\n- We are in the old mill.', [['Mondays']]),
		).rejects.toThrow('not offered');
	});
});

describe('a fact keeps its subject', () => {
	const FACTS = `# Bakery

## Wedding cakes
We need six weeks of notice. Wedding cakes start at $300. Cakes are delivered for free.

## General information
We are closed on Mondays.

## Courses
Bread making
Price: $45
Duration: 3 hours`;

	test.each([
		['six weeks', 'Wedding cakes: We need six weeks of notice.'],
		['$300', 'Wedding cakes start at $300.'],
		['delivered', 'Wedding cakes: Cakes are delivered for free.'],
		['Mondays', 'We are closed on Mondays.'],
		['$45', 'Courses – Bread making:\nPrice: $45'],
	])('%s', async (words, reply) => {
		expect(await quoted(FACTS, [words])).toBe(reply);
	});

	test('a line that replaces a number of the line above keeps that line', async () => {
		const facts = '- The course has 10 lessons and an exam\n- For members 8 instead of 10';

		expect(await quoted(facts, ['members'])).toBe(facts);
	});

	test('an item keeps the line that leads its list', async () => {
		expect(await quoted('We do not deliver to:\n- Skye\n- Mull', ['Mull'])).toBe(
			'We do not deliver to: Mull',
		);
	});
});

describe('a plan that waives the heading', () => {
	const frame = { greeting: '', opening: '', closing: '' };
	const waived = async (facts: string, words: string, input = {}) => {
		const model = async (request) => {
			const { asks, route } = JSON.parse(await picking([[words]])(request));
			return JSON.stringify({ route, asks: [{ ...asks[0], heading: false }], reply: 'Hello' });
		};
		const { reply } = await answer(`# Acme\n\n${facts}`, [], {
			frame,
			signature: '~',
			model,
			...input,
		});
		return reply?.replace(/\n\n~$/, '');
	};

	test.each([
		['## Odds and ends\nWe sell maps at the desk.', 'maps', 'We sell maps at the desk.'],
		['## Bits and bobs\nQ: Do you post?\nA: Yes, for £3.', '£3', 'Do you post?\nYes, for £3.'],
		['## Our list\n| Boat | Price |\n|-|-|\n| Canoe | £9 |', '£9', 'Canoe – Price: £9'],
		[
			'Q: Where are you?\nA: By the bridge. Parking is free all day.',
			'Parking',
			'Parking is free all day.',
		],
	])('gets the fact alone from %j', async (facts, words, reply) => {
		expect(await quoted(`# Acme\n\n${facts}`, [words])).not.toBe(reply);
		expect(await waived(facts, words)).toBe(reply);
	});

	test.each([
		['## Members\nParking is free all day.', 'Parking', 'Members'],
		['## What is not covered\nTheft from an unlocked shed.', 'Theft', 'not covered'],
		['## Room 4\nThe window faces the yard.', 'window', 'Room 4'],
		['## Canoes\nIt seats two adults and a child.', 'seats', 'Canoes'],
		['## Leeds\nWe open at 9am.\n\n## York\nWe open at 10am.', '10am', 'York'],
		['Q: Do I need a card?\nA: Yes, when you sign up for the trial.', 'trial', 'a card?'],
		[
			'Q: How much is delivery to Ireland?\nA: Delivery costs €9 and takes a week.',
			'€9',
			'Ireland',
		],
	])('keeps one that matters in %j', async (facts, words, heading) => {
		expect(await waived(facts, words)).toContain(heading);
	});

	test('does not hide it from the reviewer', async () => {
		const reviewer = jest.fn(async () => '');

		await waived('## Canoes\nWe need a week of notice.', 'notice', {
			wording: 'natural',
			reviewer,
		});

		expect(JSON.stringify(reviewer.mock.calls)).toContain('Canoes: We need a week');
	});
});

test('a number ends a sentence, unless it is an ordinal or numbers a step', () => {
	expect(splitSentences('We take groups of up to 12. Dogs stay at home.', false)).toHaveLength(2);
	expect(splitSentences('Wir öffnen wieder am 12. Januar um neun Uhr.')).toHaveLength(1);
	expect(splitSentences('It is easy: 1. Pick a day 2. Pay at the desk.', false)).toHaveLength(1);
});

test('a limit at the end of a short answer goes with its yes', async () => {
	const answered =
		'Yes, we can send it by courier. Just ask at the desk. Not for glass or mirrors, though.';
	const facts = `Q: Can I have it today?\nA: ${answered}`;

	expect(await quoted(facts, ['courier'])).toContain(answered);
	expect(await quoted(facts, ['glass'])).toContain(answered);
});

test("a record's fields stand together, whatever is picked between them", async () => {
	const rows = [{ order: 'A7', email: 'ana@example.com', status: 'packed', total: '£12' }];

	const { reply } = await answer('- We post on Mondays.', [['packed', 'Mondays', '£12']], {
		records: { rows, ownerField: 'email' },
	});

	expect(reply).toContain('Order: A7\n- Status: packed\n- Total: £12\n\nWe post on Mondays.');
});
