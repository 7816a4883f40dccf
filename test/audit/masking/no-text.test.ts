import { droppedFields, maskItem } from '../../../src/audit/masking/mask-item';

const field = [{ path: 'value', treatment: 'noText' as const }];

test.each([
	1250000,
	0,
	-3,
	0.1 + 0.2,
	123456789.5,
	false,
	null,
	'1250000',
	'12.50',
	'€1,250.00',
	'-$40',
	'1.250,00 €',
	'1 250 000 000 IDR',
	'19%',
	'2026-03-31',
	'2026-03-31T09:30:00.000+02:00',
])('%j is kept as it is', (value) => {
	expect(maskItem({ value }, field)).toEqual({ value });
	expect(droppedFields({ value }, field, {})).toEqual([]);
});

test.each([
	'Ana',
	'12 Elm Street',
	'40 EUR for Ana',
	'2026-03-31 Ana Berg',
	'12\nAna',
	'ana@example.com',
	'202-555-0143',
	'202.555.0143',
	'612 345 678',
	'+4930123456',
	'030123456',
	'192.168.100.200',
	2025550143,
	4111111111111111,
	'4111 1111 1111 1111',
	NaN,
])('%j is left out, and reported without its value', (value) => {
	expect(maskItem({ value }, field)).toEqual({});
	expect(droppedFields({ value }, field, {})).toEqual([
		'"value" was left out: it is text or a long number. If it may be logged, choose another treatment.',
	]);
});

test.each([
	[[1, 'Ana', 2], 'it is text'],
	[Array(21).fill(1), 'at most 20'],
])('a list that loses members is reported', (value, reason) => {
	expect(droppedFields({ value }, field, {})).toEqual([
		expect.stringMatching(new RegExp(`^Part of "value".*${reason}`)),
	]);
});
