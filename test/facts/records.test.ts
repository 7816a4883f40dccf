import fc from 'fast-check';
import { offeredRecords, recordsOwnedBy, recordWarnings } from '../../src/facts/records';

const ANA = 'ana@example.com';
const statementsOf = (row: object, template: string, locale = 'en', timeZone?: string) =>
	offeredRecords(
		{ rows: [{ email: ANA, ...row }], ownerField: 'email', templates: [template], timeZone },
		ANA,
		locale,
	)
		.flatMap(({ statements }) => statements)
		.map((text) => text.replace(/\s/g, ' '));

test.each([
	[{ a: '2026-03-02' }, '{a}', 'de', '2. März 2026'],
	[{ a: new Date('2026-03-02') }, '{a}', 'fr', '2 mars 2026'],
	[{ a: '2026-03-02 15:30' }, '{a}', 'de', '2. März 2026 um 15:30'],
	[{ a: '2026-02-30' }, '{a}', 'en', '2026-02-30'],
	[{ total: 27.5 }, '{total}', 'de', '27,50'],
	[{ time: '15.30', order: 20411 }, '{time} {order}', 'de', '15.30 20411'],
	[{ total: '1234.5' }, '{total as EUR}', 'de', '1.234,50 €'],
	[{ total: 9, unit: 'gbp' }, '{total as unit}', 'en', '£9.00'],
	[{ paid: false, seats: 0 }, '{paid}, {seats}', 'nl', 'nee, 0'],
	[{ items: [{ name: 'Tea' }, { name: 'Pot' }] }, '{items.name}', 'en', 'Tea, Pot'],
	[{ a: '**Kit**, INTERNAL\n# {b} <!--', b: 'x' }, '{a}', 'en', '**Kit**, INTERNAL # {b} <!--'],
	[{ status: 'Refunded' }, 'when status is cancelled or refunded: Closed.', 'en', 'Closed.'],
	[{ sent: null }, 'when sent is empty: Not sent yet.', 'en', 'Not sent yet.'],
])('%j in %j for %s is %j', (row, template, locale, text) => {
	expect(statementsOf(row, template, locale)).toEqual([text]);
});

test('a moment is written in the time zone, and its midnight as a date', () => {
	const [noon, midnight] = ['2026-03-02T11:00:00Z', '2026-03-01T23:00:00.000Z'];

	expect(statementsOf({ noon, midnight }, '{noon}; {midnight}', 'de', 'Europe/Berlin')).toEqual([
		'2. März 2026 um 12:00 MEZ; 2. März 2026',
	]);
});

test('with no time zone, a date that was picked east of UTC is not told as the day before', () => {
	expect(() => statementsOf({ a: '2026-03-01T23:00:00.000Z' }, '{a}')).toThrow('timeZone');
	expect(() => statementsOf({ a: new Date('2026-03-01T18:30Z') }, '{a}')).toThrow('timeZone');
	expect(statementsOf({ a: '2026-03-02T00:00:00+01:00' }, '{a}')).toEqual(['March 2, 2026']);
});

test.each([
	[{ a: null }, 'Sent {a}.'],
	[{ a: ' ' }, 'Sent {a}.'],
	[{ a: { b: 1 } }, 'Sent {a}.'],
	[{}, 'Sent {constructor}.'],
	[{ a: 'x'.repeat(501) }, 'Sent {a}.'],
	[{ a: 'pay\u202eme' }, 'Sent {a}.'],
	[{ a: 'open' }, 'when a is closed: Closed.'],
	[{}, 'when a is not paid: Please pay.'],
])('%j gives no sentence in %j', (row, template) =>
	expect(statementsOf(row, template)).toEqual([]),
);

test('with no templates, all but the owner field and internal ones are listed', () => {
	const rows = [{ status: 'sent', orderId: 'WK-1', email: ANA, internal_note: 'x', refund: null }];

	expect(offeredRecords({ rows, ownerField: 'email' }, ANA, 'en')).toEqual([
		{ subject: 'Order id: WK-1', statements: ['Status: sent', 'Order id: WK-1'], labelled: true },
	]);
});

test('a row goes to its owner in any ASCII case, and to no address that is only like it', () => {
	const owners = [
		'kim@example.com',
		' KIM@Example.com',
		'\u212aim@example.com',
		'akim@example.com',
		'kim@example.com.test',
		'kim+a@example.com',
		'kim@example.com, bo@example.com',
		['kim@example.com'],
		'',
		null,
	];
	const rows = fc
		.array(fc.nat(owners.length - 1))
		.map((picks) => picks.map((at) => ({ email: owners[at], at })));
	fc.assert(
		fc.property(rows, (rows) => {
			const records = { rows, ownerField: 'email', templates: ['{at}'] };
			const offered = offeredRecords(records, 'kim@example.com', 'en');
			expect(offered.map(({ statements }) => Number(statements[0]))).toEqual(
				rows.map(({ at }) => at).filter((at) => at < 2),
			);
			expect(offeredRecords(records, '', 'en')).toEqual([]);
		}),
		{ seed: 14 },
	);
});

test('what is stored has only the named fields, and says the same', () => {
	const row = { billing: { email: ANA, card: 'secret' }, id: 7, total: 5, note: 'secret' };
	const records = { rows: [row, row], ownerField: 'billing.email', fields: ['id', 'total as EUR'] };
	const owned = JSON.parse(JSON.stringify(recordsOwnedBy(records, ANA)));

	expect(JSON.stringify(owned)).not.toContain('secret');
	expect(offeredRecords(owned, ANA, 'en')).toMatchObject([
		{ statements: ['Id: 7', 'Total: €5.00'] },
	]);
});

test('a misspelt field gets a warning, and a stray brace an error', () => {
	const records = { rows: [{ email: ANA, order: 1 }], ownerField: 'email' };

	expect(recordWarnings({ ...records, templates: ['{ordre}'] })).toEqual([
		expect.stringContaining('"ordre"'),
	]);
	expect(() => offeredRecords({ ...records, templates: ['{{order}}'] }, ANA, 'en')).toThrow(
		'stray brace',
	);
});
