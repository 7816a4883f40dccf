import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { maskAddress } from '../../../src/audit/masking/mask-address';
import { scrubText } from '../../../src/audit/masking/scrub-text';

test.each([
	['ana@example.com', 'a***@example.com'],
	['anastasia.long+tag@example.com', 'a***@example.com'],
	['  ana@example.com\r\n', 'a***@example.com'],
	['ana@example.com.', 'a***@example.com'],
	['a@example.com', '***@example.com'],
	['Ana Berg <ana@example.com>', 'a***@example.com'],
	['Berg, Ana <ana@example.com>', 'a***@example.com'],
	['"Berg, Ana <x@home.example>" <ana@example.com>', 'a***@example.com'],
	['ana@example.com (Ana Berg)', 'a***@example.com'],
	['ana@example.com(Ana)Berg', 'a***@example.com'],
	['"ana@example.com"', 'a***@example.com'],
	["'ana@example.com'", 'a***@example.com'],
	['mailto:ana@example.com', 'a***@example.com'],
	[
		'ana@example.com, Bo <bo@example.org>; cy@example.net',
		'a***@example.com, b***@example.org, c***@example.net',
	],
	['ana@example.com bo@example.org', 'a***@example.com, b***@example.org'],
	['Berg family: ana@example.com;', 'a***@example.com'],
	['"ana berg"@example.com', '***@example.com'],
	['"ana@home.example"@example.com', '***@example.com'],
	['jürgen@müller.example', '***@müller.example'],
	['😀@example.com', '***@example.com'],
	['=cmd@example.com', '***@example.com'],
	['@example.com', '***@example.com'],
	['ana@localhost', 'a***@localhost'],
	['ana@[192.0.2.1]', '***'],
	['ana@192.0.2.1', '***'],
	['ana@example.com/Ana.Berg', '***'],
	['Ana Berg', '***'],
	['p@ssword', '***'],
	['undisclosed-recipients:;', '***'],
	['', ''],
])('%j becomes %j', (address, masked) => expect(maskAddress(address)).toBe(masked));

test('a long list is capped, and shows that there was more', () => {
	const list = Array(50).fill('ana@example.com').join(', ');
	expect(maskAddress(list)).toBe(`${'a***@example.com, '.repeat(10)}***`);
});

test.each([undefined, null, 7, { address: 'ana@example.com' }])('%j does not survive', (value) => {
	expect(maskAddress(value)).toBe('***');
});

test('any address keeps its domain and at most one character, and masking twice changes nothing', () => {
	fc.assert(
		fc.property(fc.emailAddress(), (address) => {
			const [local, domain] = address.split('@');
			const masked = maskAddress(address);
			expect([`***@${domain}`, `${local[0]}***@${domain}`]).toContain(masked);
			expect(maskAddress(masked)).toBe(masked);
		}),
		{ seed: 20261225, numRuns: 500 },
	);
});

// Reads Dominic Sayers' is_email cases from beside the checkout, and skips without them.
const CASES = path.join(__dirname, '../../../../shared/data/addresses/tests.xml');

(fs.existsSync(CASES) ? describe : describe.skip)('the is_email cases', () => {
	function cases() {
		const tests = fs.readFileSync(CASES, 'utf8').split('<test id=').slice(1);
		return tests.map((xml) => ({
			category: /<category>(.*)<\/category>/.exec(xml)[1],
			address: (/<address>(.*)<\/address>/.exec(xml)?.[1] ?? '')
				// The file writes a control character as its picture, at U+2400 and up.
				.replace(/&#x(\w+);/g, (_, hex) => String.fromCharCode(parseInt(hex, 16) % 0x2400))
				.replaceAll('&amp;', '&'),
		}));
	}

	test('none shows more than a first character and a domain', () => {
		expect(cases()).toHaveLength(164);
		for (const { address } of cases()) {
			expect(maskAddress(address)).toMatch(/^$|^\*{3}$|^[a-z\d]?\*{3}@[a-z\d.-]+$/i);
		}
	});

	test('no valid one survives scrubbing', () => {
		for (const { address, category } of cases()) {
			if (category === 'ISEMAIL_ERR') continue;
			expect([address, scrubText(`To ${address} now`)]).toEqual([
				address,
				expect.not.stringMatching(/@|test|abcdef/),
			]);
		}
	});
});
