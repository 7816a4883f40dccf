import fc from 'fast-check';
import { maskItem } from '../../../src/audit/masking/mask-item';

const one = (value, treatment, options?) =>
	maskItem({ v: value }, [{ path: 'v', treatment }], options).v;
const KEY = { pseudonymKey: 'a secret of the owner' };

test('only listed fields appear, each with its treatment', () => {
	const item = {
		id: 7,
		mail: {
			from: 'Ana <ana@example.com>',
			subject: 'Call 202-555-0143',
			text: 'Grüße',
			extra: 'x',
		},
		binary: { data: 'AAAA' },
	};
	expect(
		maskItem(item, [
			{ path: 'id', treatment: 'keep' },
			{ path: 'mail.from', treatment: 'maskAddress' },
			{ path: 'mail.subject', treatment: 'scrub' },
			{ path: 'mail.text', treatment: 'byteCount', as: 'bytes' },
			{ path: 'mail.missing.too', treatment: 'keep' },
		]),
	).toEqual({ id: 7, mail: { from: 'a***@example.com', subject: 'Call [phone]' }, bytes: 7 });
});

test('keep passes scalars and short lists of them, capped', () => {
	expect([false, 0, null, 'a'].map((value) => one(value, 'keep'))).toEqual([false, 0, null, 'a']);
	expect(one(new Date(0), 'keep')).toBe('1970-01-01T00:00:00.000Z');
	expect(one('é'.repeat(1000), 'keep')).toBe('é'.repeat(128));
	expect(one(Array(1000).fill(1), 'keep')).toEqual(Array(20).fill(1));
	expect(one([], 'keep')).toEqual([]);
	expect(one(['a', { b: 1 }, ['c']], 'keep')).toEqual(['a']);
});

test.each(['keep', 'scrub', 'maskAddress', 'pseudonym'])(
	'%s passes no object or binary',
	(treatment) => {
		for (const value of [{ a: 'x' }, [{ a: 'x' }], Buffer.from('x'), Buffer.from('x').toJSON()]) {
			expect(one(value, treatment, KEY)).toBeUndefined();
		}
	},
);

test('a number is scrubbed like text', () => {
	expect(one(4111111111111111, 'scrub')).toBe('[card]');
});

test('a byte count is a number for anything that has a size', () => {
	const circular = { self: {} };
	circular.self = circular;
	const values = ['', '😀', Buffer.alloc(9), { a: 1 }, circular];
	expect(values.map((value) => one(value, 'byteCount'))).toEqual([0, 4, 9, 7, undefined]);
});

test.each([
	['to.address', { to: { address: ['a***@example.com', 'b***@example.org'] } }],
	['to[].address', { to: { address: ['a***@example.com', 'b***@example.org'] } }],
	['to', { to: ['a***@example.com', 'b***@example.org'] }],
	[' $json["to"][1].address ', { to: { 1: { address: 'b***@example.org' } } }],
])('the path %s reads a list', (path, masked) => {
	const to = [{ address: 'ana@example.com', name: 'Ana' }, { address: 'bo@example.org' }];
	expect(maskItem({ to }, [{ path, treatment: 'maskAddress' }])).toEqual(masked);
});

test('a pseudonym follows the person and the key', () => {
	const ana = one('ana@example.com', 'pseudonym', KEY);
	expect(ana).toMatch(/^[\da-f]{32}$/);
	expect(one('Ana Berg <ANA@example.com>', 'pseudonym', KEY)).toBe(ana);
	expect(one({ address: 'ana@example.com' }, 'pseudonym', KEY)).toBe(ana);
	expect(one('anb@example.com', 'pseudonym', KEY)).not.toBe(ana);
	expect(one('ana@example.com', 'pseudonym', { pseudonymKey: 'another' })).not.toBe(ana);
	expect(one('"a b"@example.com', 'pseudonym', KEY)).not.toBe(
		one('"a c"@example.com', 'pseudonym', KEY),
	);
});

test('a pseudonym with no key is refused, even when the item lacks the field', () => {
	expect(() => maskItem({}, [{ path: 'from', treatment: 'pseudonym' }])).toThrow(
		expect.objectContaining({ code: 'pseudonym-key-missing' }),
	);
});

test.each([
	[[{ path: '', treatment: 'keep' }]],
	[[{ path: '{{ $json.a }}', treatment: 'keep' }]],
	[[{ path: 'a', treatment: 'toString' }]],
	[[{ path: 'a', treatment: 'keep', as: '__proto__.polluted' }]],
	[
		[
			{ path: 'a', treatment: 'keep' },
			{ path: 'a.b', treatment: 'keep' },
		],
	],
	[[null]],
	['a'],
])('the fields %j are refused', (fields) => {
	expect(() => maskItem({ a: 1 }, fields)).toThrow(
		expect.objectContaining({ code: 'mask-field-invalid' }),
	);
});

test('a refusal does not repeat a name, which an expression may have filled with mail', () => {
	const fields = ['ana@example', 'ana@example.com'].map((path) => ({ path, treatment: 'keep' }));
	expect(() => maskItem({}, fields)).toThrow(/^Field 2 of the mask [^@]*$/);
});

test('nothing under an unlisted name comes out, whatever the item looks like', () => {
	const { item } = fc.letrec((tie) => ({
		item: fc.record({ a: tie('value'), b: tie('value'), hidden: fc.constant('canary') }),
		value: fc.oneof(
			{ maxDepth: 4 },
			fc.jsonValue({ maxDepth: 1 }),
			tie('item'),
			fc.array(tie('item'), { maxLength: 2 }),
		),
	}));
	const field = fc.record({
		path: fc
			.array(fc.constantFrom('a', 'b', '0'), { minLength: 1, maxLength: 3 })
			.map((steps) => steps.join('.')),
		treatment: fc.constantFrom('keep', 'scrub', 'maskAddress', 'pseudonym', 'byteCount'),
	});
	fc.assert(
		fc.property(item, field, (json, listed) => {
			expect(JSON.stringify(maskItem(json, [listed], KEY))).not.toMatch(/canary|hidden/);
		}),
		{ seed: 20261225, numRuns: 500 },
	);
});
