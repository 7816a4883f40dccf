import { loadFacts } from '../../src/facts/fact-sheet';

const sheetOf = (...rows: string[]) => loadFacts(rows.join('\n'), { fileName: 'boats.csv' });
const textsOf = (...rows: string[]) => sheetOf(...rows).facts.map(({ text }) => text);
const TABLE = ['Boat;Hour;Day', 'Canoe;£9;£30', 'Kayak;£7;£24'];
const ROWS = ['Boat: Canoe; Hour: £9; Day: £30', 'Boat: Kayak; Hour: £7; Day: £24'];

describe('text around a table', () => {
	test('lines below it are facts, and stand under no caption of its rows', () => {
		const lines = ['Closed in high winds', 'Under 12s need an adult'];

		const { facts } = sheetOf('Acme;;', ...TABLE, ';;', 'EXTRAS;;', 'Bag;£1;£2', ';;', ...lines);

		expect(facts.slice(2)).toMatchObject([
			{ text: 'Boat: Bag; Hour: £1; Day: £2', context: 'EXTRAS' },
			...lines.map((text) => ({ text, context: '' })),
		]);
	});

	test('a long line that an empty row parts from the next table is no heading of it', () => {
		const line = 'Ten boats or more get 10% off';

		const { facts } = sheetOf(...TABLE, ';;', `${line};;`, ';;', 'Extra;Price;', 'Bag;£1;');

		expect(facts.slice(2)).toMatchObject([
			{ text: line },
			{ text: 'Extra: Bag; Price: £1', context: '' },
		]);
	});

	test('a marked caption holds over the lines below it', () => {
		const note = [';;', 'INTERNAL;;', 'Raft;£1;£2', ';;', 'The raft leaks;;'];

		expect(textsOf('Acme;;', ...TABLE, ...note)).toEqual(ROWS);
	});

	test('a caption right under a marked one does not end it', () => {
		expect(textsOf(...TABLE, ';;', 'INTERNAL;;', 'Club rates;;', 'Raft;£1;£2')).toEqual(ROWS);
	});

	test('an address under the title is a fact, and the date of the last change is none', () => {
		const { facts } = sheetOf('Acme;;', 'last updated in May;;', 'hire@acme.example;;', ...TABLE);

		expect(facts).toMatchObject(
			['hire@acme.example', ...ROWS].map((text) => ({ text, context: '' })),
		);
	});

	test('a remark right under its last row is no row', () => {
		const remark = 'We take no bookings for the same day';

		expect(textsOf(...TABLE, `${remark};;`)).toEqual([...ROWS, remark]);
	});

	test('a remark in a column that the owner has not listed is withheld', () => {
		const source = [...TABLE, ';;', 'The canoe leaks.;;'].join('\n');

		const { facts } = loadFacts(source, {
			fileName: 'a.csv',
			columns: { quotable: ['Hour', 'Day'] },
		});

		expect(facts.map(({ text }) => text)).toEqual(['Hour: £9; Day: £30', 'Hour: £7; Day: £24']);
	});

	test.each(['Club rates (never quote)', 'Tom: only for us', 'FÜR UNS'])(
		'the caption %j withholds its rows',
		(caption) => expect(textsOf(...TABLE, ';;', `${caption};;`, 'Raft;£1;£2')).toEqual(ROWS),
	);

	test('a footnote below it joins its row', () => {
		expect(textsOf(...TABLE, 'Raft*;£20;£70', ';;', '* Four people at least.;;')[2]).toContain(
			'Four people at least.',
		);
	});
});

describe('the header', () => {
	test('does not name the details that are listed below the table', () => {
		const list = ['Deposit;half when you book;', 'Bookings;hire@acme.example;'];

		expect(textsOf(...TABLE, ';;', ...list)).toEqual([
			...ROWS,
			'Deposit: half when you book',
			'Bookings: hire@acme.example',
		]);
	});

	test('does not name the hours below a list of prices', () => {
		const rows = ['Boat;Price', 'Canoe;£9', ';', 'HOURS;', 'Monday;9:00-17:00', 'Sunday;closed'];

		expect(textsOf(...rows).slice(1)).toEqual(['Monday: 9:00-17:00', 'Sunday: closed']);
	});

	test('still names a price below a gap', () => {
		expect(textsOf(...TABLE, ';;', 'Bag;£1;').at(-1)).toBe('Boat: Bag; Hour: £1');
	});

	test('keeps its private column private in such a list', () => {
		const rows = [
			'Boat;Hour;Day;Margin',
			'Canoe;£9;£30;40%',
			';;;',
			'Deposit;half when you book;;5%',
		];

		expect(textsOf(...rows)).toEqual([ROWS[0], 'Deposit: half when you book']);
	});

	test('may end in an abbreviation, also under a title with a date', () => {
		const rows = ['Acme;;;1 May', 'Boat;Price incl. all tax.;Seats;Margin', 'Canoe;£9;2;40%'];

		expect(textsOf(...rows)).toEqual(['Boat: Canoe; Price incl. all tax.: £9; Seats: 2']);
	});

	test('may have names above pairs of its columns', () => {
		const rows = ['Acme;;;;', ';Summer;;Winter;', 'Boat;Hour;Day;Hour;Day', 'Canoe;£9;£30;£6;£20'];

		expect(textsOf(...rows)).toEqual([
			'Boat: Canoe; Summer, Hour: £9; Summer, Day: £30; Winter, Hour: £6; Winter, Day: £20',
		]);
	});

	test('is not the first of a list of names and values', () => {
		expect(textsOf('Firm;Acme Boats', 'Write to;hire@acme.example', 'Deposit;£20')).toEqual([
			'Firm: Acme Boats',
			'Write to: hire@acme.example',
			'Deposit: £20',
		]);
	});
});

describe('rows', () => {
	test('one with a size and no name has the name above it', () => {
		const rows = ['Item;Size;Price', 'Rope;5 m;£4', ';10 m;£7', 'Map A3;;£2', 'Cap;;£6'];

		expect(textsOf(...rows)[1]).toBe('Item: Rope; Size: 10 m; Price: £7');
	});

	test('one with a long name and no price is no heading', () => {
		const { facts } = sheetOf(TABLE[0], TABLE[1], 'Large raft with oars and a roof;;', TABLE[2]);

		expect(facts.at(-1)).toMatchObject({ text: ROWS[1], context: '' });
	});

	test('one whose name reads like a private mark is not withheld in silence', () => {
		const sheet = sheetOf('Pass;Price', 'Just me;£5', 'Family;£9');

		expect(sheet.facts.map(({ text }) => text)).toEqual(['Pass: Family; Price: £9']);
		expect(sheet.warnings).toContainEqual(expect.stringMatching(/^Row 2 .*private mark/));
	});

	test('the lines of a cell do not run together', () => {
		expect(textsOf('Boat;Price;Seats', 'Canoe;"1 hour £9\n2 hours £15";2')).toEqual([
			'Boat: Canoe; Price: 1 hour £9; 2 hours £15; Seats: 2',
		]);
	});

	test.each([
		['Audience', 'Guests', 'Skipper'],
		['On the website?', 'yes', 'not yet'],
	])('under %j, only those with %j are quotable', (name, shown, other) => {
		const rows = [1, 2, 3, 4].map((n) => `Boat ${n};£${n};${shown}`);

		const facts = textsOf(`Boat;Hour;${name}`, ...rows, `Raft;£5;${other}`);

		expect(facts).toEqual([1, 2, 3, 4].map((n) => `Boat: Boat ${n}; Hour: £${n}`));
	});

	test('those of a table of customers are withheld, with a warning', () => {
		const sheet = sheetOf(...TABLE, ';;', 'Customer;Booked;Owes', 'Ana Berg;3 May;£30');

		expect(sheet.facts.map(({ text }) => text)).toEqual(ROWS);
		expect(sheet.warnings).toContainEqual(expect.stringContaining('lists people'));
	});
});

describe('columns', () => {
	test('a table beside the first is not mixed into its rows', () => {
		const sheet = sheetOf('Boat;Hour;Day;;Open', 'Canoe;£9;£30;;Monday', 'Kayak;£7;£24;;Friday');

		expect(sheet.facts.map(({ text }) => text)).toEqual(ROWS);
		expect(sheet.warnings).toContainEqual(expect.stringMatching(/"Open".*empty column/));
	});

	test('one with a header of its own is read after it', () => {
		const rows = ['Boat;Hour;Day;;Open;From', 'Canoe;£9;£30;;Monday;9:00', 'Kayak;£7;£24;;;'];

		expect(textsOf(...rows)).toEqual([...ROWS, 'Open: Monday; From: 9:00']);
	});

	test.each(['Costs me', 'We pay', 'Kostet uns', 'Eigen aantekeningen'])(
		'%j is withheld',
		(name) => {
			expect(textsOf(`Boat;Hour;${name}`, 'Canoe;£9;£2')).toEqual(['Boat: Canoe; Hour: £9']);
		},
	);

	test('further columns of the same rows are not read without their subject', () => {
		const rows = ['Boat;Hour;Day;;Colour;Seats', 'Canoe;£9;£30;;red;two', 'Kayak;£7;£24;;blue;one'];

		expect(textsOf(...rows)).toEqual(ROWS);
	});

	test('prices beyond an empty column belong to their rows', () => {
		expect(textsOf('Boat;Hour;;Day', 'Canoe;£9;;£30', 'Kayak;£7;;£24')).toEqual(ROWS);
	});

	test.each(['Internal notes', 'My notes', 'Staff only', 'Skipper - do not share'])(
		'Notes are for customers beside a column %j',
		(name) => {
			expect(textsOf(`Boat;Hour;Notes;${name}`, 'Canoe;£9;no dogs;it leaks')).toEqual([
				'Boat: Canoe; Hour: £9; Notes: no dogs',
			]);
		},
	);

	test('Notes are for customers where many rows say nothing else, but not in a marked row', () => {
		const rows = ['Dogs;;welcome', 'Cash;;not taken', 'Age;;from 8', 'Only for us;;it leaks'];

		expect(textsOf('Item;Price;Notes', 'Canoe;£9;two seats', ...rows)).toEqual([
			'Item: Canoe; Price: £9; Notes: two seats',
			'Item: Dogs; Notes: welcome',
			'Item: Cash; Notes: not taken',
			'Item: Age; Notes: from 8',
		]);
	});

	test('one row with only a note does not make Notes public', () => {
		const rows = ['Canoe;£9;it leaks', 'Kayak;£7;it leaks', 'Punt;£8;it leaks', 'Raft;;it sank'];

		expect(textsOf('Item;Price;Notes', ...rows).join()).not.toMatch(/leaks|sank/);
	});

	test('columns of notes keep their names under a second header', () => {
		const first = ['Boat;Hour;Day;Notes;Internal notes', 'Canoe;£9;£30;;', ';;;;'];

		expect(textsOf(...first, 'Extra;Price;;;', 'Bag;£1;;per day;it leaks')).toEqual([
			ROWS[0],
			'Extra: Bag; Price: £1; Notes: per day',
		]);
	});

	test.each(['Internal ID', 'Supplier'])('Notes stay withheld beside a column %j', (name) => {
		expect(textsOf(`Boat;Hour;Notes;${name}`, 'Canoe;£9;it leaks;X1')).toEqual([
			'Boat: Canoe; Hour: £9',
		]);
	});
});
