import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { scrubSubject, scrubText } from '../../../src/audit/masking/scrub-text';

const SEEDED = { seed: 20261225, numRuns: 300 };
// Put together here, so that no scanner mistakes this file for a leak.
const token = (...parts) => parts.join('');

describe('addresses', () => {
	test.each([
		['Write to ana@example.com.', 'Write to [address].'],
		['ana@example.com,bo@example.org', '[address],[address]'],
		['Ana <ana.b+x@mail.example.co.uk>', 'Ana <[address]>'],
		["o'neil@example.ie", '[address]'],
		['"ana b"@example.com said', '[address] said'],
		['ana(home)@example.com', '[address]'],
		['jürgen@müller.example', '[address]'],
		['请联系：用户@例子.公司', '请联系：[address]'],
		['ana＠example.com', '[address]'],
		['ana@intranet', '[address]'],
		['ana@[192.0.2.1]', '[address]'],
		['ana@bo@example.com', '[address]'],
		['bounce+ana=example.com@lists.example.org', '[address]'],
		['550 5.1.1 <ana@example.com>: User unknown', '550 5.1.1 <[address]>: User unknown'],
		['RCPT TO:<ana@example.com>', 'RCPT TO:<[address]>'],
		['mailto:ana@example.com?subject=Hi', 'mailto:[address]?subject=Hi'],
		[
			'https://x.example/u?id=7&e=ana%40example.com&l=de',
			'https://x.example/u?id=7&e=[address]&l=de',
		],
		['https://x.example/u/ana@example.com/edit', 'https://x.example/u/[address]/edit'],
		['https://x.example/?to=ana%2540example%2Ecom', 'https://x.example/?to=[address]'],
		[
			'https://x.example/?e=a@example.com&f=bo@example.org',
			'https://x.example/?e=[address]&f=[address]',
		],
		['ana&#64;example.com', '[address]'],
		['ana [at] example [dot] com', '[address]'],
		['ana(at)example.com', '[address]'],
		['ana at example dot com', '[address]'],
		['ana @ example.com', '[address]'],
		['ana\u200b@\u200bexample.com', '[address]'],
		['Re: =?utf-8?B?YW5hQGV4YW1wbGUuY29t?=', 'Re: [encoded]'],
		['=?utf-8?Q?ana=40example=2Ecom?=', '[encoded]'],
	])('%s', (text, scrubbed) => expect(scrubText(text)).toBe(scrubbed));

	test('no part of any address is left, wherever it stands', () => {
		const around = fc.constantFrom(['', ''], ['<', '>'], ['To: ', '.'], ['(', ')'], ['"', '"']);
		fc.assert(
			fc.property(fc.emailAddress(), around, (address, [before, after]) => {
				expect(scrubText(before + address + after)).toBe(`${before}[address]${after}`);
			}),
			SEEDED,
		);
	});
});

describe('numbers', () => {
	test.each([
		'+44 20 7946 0958',
		'+1 (202) 555-0143 ext. 12',
		'(+49) 30 901820',
		'+49 (0)30/90 18 20',
		'+33 1.99.00.12.34',
		'+1.202.555.0143',
		'+49 30 12.50.99',
		'001-202-555-0143x77',
		'202.555.0143',
		'2025550143',
		'555-0143',
		'32 10 00',
		'01 99 00 12 34',
		'01.99.00.12.34',
		'01.02.03.04.05',
		'06-12-10-85',
		'0171 / 39 20 000',
		'030 - 2312 5000',
		'(11) 2010-2015',
		'612.345.678',
		'202\u00a0555\u20110143',
		'０３－１２３４－５６７８',
		'٠٥٠١٢٣٤٥٦٧',
		'4111 1111 1111 1111',
		'4111-1111-1111-1112',
		'3782 822463 10005',
		'378282246310005',
		'078-05-1120',
		'078 05 1120',
		'078051120',
	])('%s is removed whole', (number) => {
		expect(scrubText(`It is ${number}, thanks`)).toMatch(/^It is \[\w+\], thanks$/);
	});

	test.each([
		['Phone: 12 34 56', 'Phone: [phone]'],
		['Phone:\n2019-2024', 'Phone:\n[phone]'],
		['Tel. no. 20240115', 'Tel. no. [phone]'],
		['Ask about my order at 2025550143', 'Ask about my order at [number]'],
		['Thanks for the order. 2025550143', 'Thanks for the order. [number]'],
		['Ron 612345678', 'Ron [number]'],
		['Call me on 12.10.2026 at 10:30', 'Call me on 12.10.2026 at 10:30'],
		['tel:+12025550143', 'tel:[phone]'],
		['電話03-1234-5678まで', '電話[number]まで'],
		['202 555 0143 2026-03-01', '[phone] 2026-03-01'],
		['2026-03-01 202 555 0143', '2026-03-01 [phone]'],
		['202 555 0143 $20', '[phone] $20'],
		['$20 202 555 0143', '$20 [phone]'],
		['202 555 0143 EUR', '[phone] EUR'],
		['2025550143,2025550144', '[number],[number]'],
		['202-555-0143,20 of them', '[phone],20 of them'],
		['0171 392 0000,25 Stück', '[number],25 Stück'],
		['Order 4111111111111111', 'Order [card]'],
		['Order 078-05-1120', 'Order [ssn]'],
		['4111111111111111 12/28', '[card] 12/28'],
		['SSN-078051120', 'SSN-[number]'],
		['In that case: 0171 3920000', 'In that case: [number]'],
		['DE89370400440532013000', '[iban]'],
		['IBAN DE89 3704 0044 0532 0130 00 is mine', 'IBAN [iban] is mine'],
		['be68 5390 0754 7034 from now', '[iban] from now'],
		['GB82 WEST 1234 5698 7654 32 10 euros', '[iban] 10 euros'],
		['MT84MALT011000012345MTLCAST001S', '[iban]'],
		['NL91ABNA0417164301', '[iban]'],
		['from 192.0.2.17:25.', 'from [ip]:25.'],
		['192.0.2.1-192.0.2.9', '[ip]-[ip]'],
		['[2001:db8::1]:993 and ::1', '[[ip]]:993 and [ip]'],
		['IPv6:2001:db8:0:1:2:3:4:5.', 'IPv6:[ip].'],
		['at 2001:db8::7: refused', 'at [ip]: refused'],
		['::ffff:192.0.2.1', '[ip]'],
	])('%j', (text, scrubbed) => expect(scrubText(text)).toBe(scrubbed));

	test('any IP address is removed', () => {
		const address = fc.oneof(
			fc.ipV4(),
			fc.ipV6().filter((one) => /\d/.test(one)),
		);
		fc.assert(
			fc.property(address, (one) => expect(scrubText(`from ${one} today`)).toBe('from [ip] today')),
			SEEDED,
		);
	});
});

describe('secrets', () => {
	test.each([
		['Your code is 482913', 'Your code is [secret]'],
		['Bestätigungscode: 482913', 'Bestätigungscode: [secret]'],
		['hasło: lampa12', 'hasło: [secret]'],
		['password: hunter2 please', 'password: [secret] please'],
		['{"password": "two words"}', '{"password": [secret]}'],
		['My password is Tr0ub4dor!', 'My password is [secret]'],
		['My password is swordfish.', 'My password is [secret]'],
		['Passwort=p@ss.wort', 'Passwort=[secret]'],
		['?api_key=abcd1234&page=2', '?api_key=[secret]&page=2'],
		['AWS_SECRET_ACCESS_KEY = abcd1234/xyz', 'AWS_SECRET_ACCESS_KEY = [secret]'],
		['Authorization: Bearer abc.DEF-123_xyz', 'Authorization: Bearer [secret]'],
		['Authorization: Basic YW5hOnNlY3JldA==', 'Authorization: Basic [secret]'],
		['accessToken: abcd1234', 'accessToken: [secret]'],
		['AUTH PLAIN AGFuYQBzZWNyZXQ=', 'AUTH PLAIN [secret]'],
		['imap://ana:s3cret@mail.example.com/INBOX', 'imap://[secret]@mail.example.com/INBOX'],
		['Your verification code is 481 516', 'Your verification code is [secret]'],
		['481516 is your verification code', '[secret] is your verification code'],
		['PIN 4821', 'PIN [secret]'],
		[token('sk_', 'live_', 'a'.repeat(24)), '[secret]'],
		[token('AKIA', 'ABCDEFGHIJKLMNOP'), '[secret]'],
		[token('ghp', '_', 'x'.repeat(36)), '[secret]'],
		[token('eyJ', 'hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln'), '[secret]'],
		['use 9f86d081884c7d659a2feaa0c55ad015', 'use [secret]'],
		['use q7Zp2LmX9vRt4KcW8nBs', 'use [secret]'],
		[
			token('-----BEGIN RSA PRIV', 'ATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- ok'),
			'[secret] ok',
		],
		[token('see -----BEGIN PRIV', 'ATE KEY-----\nabc'), 'see [secret]'],
	])('%j', (text, scrubbed) => expect(scrubText(text)).toBe(scrubbed));
});

test.each([
	'The bike costs $1,299.00, or 1.299,00 € with 19% VAT.',
	'Between €1 250 000 and 1 400 000 EUR, or 12.500.000 kr',
	'A budget of 1,250,000 or 2.500.000 or 3 000 000',
	'CHF 1’250’000.50, ¥12000000, ₹12,50,000',
	'19.99 24.99 129.00',
	'12.50-199.00 each, 1000-2000 pieces, 1250-1750 EUR',
	'$1250-1750 a month',
	'3 @ $5 and 10@9.99',
	'Due 2026-03-01, 01.03.2026, 3/1/2026, 1. 3. 2026 or 20260301',
	'2026-03-01 10:30:59 and 2026-03-01T10:30:59.123456+01:00',
	'Fri, 25 Dec 2026 11:16:47 +0000',
	'01.03.2026 - 15.03.2026, 01.03.26-15.03.26, 12.03.-15.03.2026',
	'March 12-15 2026, 12 March 2026 300 guests',
	'Open 9:00-17:30, 09.00-17.30 or 0900-1700',
	'The seasons 2019-2024 and 2024/2025',
	'Order #12345678, invoice no. 2026-004517, [Ticket#4815162], INV-2026-00417',
	'Order 123-1234567-1234567',
	'Sizes 38, 40, 42, 44 and 120x200x30 cm',
	'Version 1.2.3.4, v10.2.13.1, pkg@1.2.3, pi is 3.14159265',
	'550 5.7.606 Access denied',
	'id 123e4567-e89b-12d3-a456-426614174000',
	'See you @ noon, @ana',
	'Look at the dot on the map',
	'My password is not working, and the key is missing.',
	'My password is expired.',
	'Basic information about the bearer certificate',
	'Basic 12-month plan, Basic Membership2026',
	'Turkey: Istanbul2026, the pass is €120/month',
	'std::vector and John 3:16',
	'https://example.com/blog/2026/03/01/how-to-fit-a-700x28c-tyre-in-10-minutes',
	'Donaudampfschifffahrtsgesellschaft getElementsByTagNameNS',
	'Flight LH12 on 14 March 2026 at 10 for 2 adults',
	'',
	'1 250 000 Ft',
	'19.99/24.99',
	'2026. 05. 03.',
	'Windows 10.0.19045, Chrome 120.0.6099.109',
])('%j is left alone', (text) => expect(scrubText(text)).toBe(text));

describe('hostile text', () => {
	const pieces = [
		'@',
		'%40',
		'"',
		'(',
		')',
		'.',
		':',
		'-',
		' ',
		'+',
		'1',
		'20',
		'a',
		'DE89',
		'\ud800',
	];
	const text = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' });

	test('never throws, and keeps no address that is put into it', () => {
		fc.assert(
			fc.property(text, text, (before, after) => {
				const scrubbed = scrubText(`${before.join('')} canary@example.com ${after.join('')}`);
				expect(scrubbed).not.toContain('canary');
			}),
			{ ...SEEDED, numRuns: 2000 },
		);
	});

	// In quadratic time any of these would outlast the test's timeout many times over.
	test.each([...pieces, 'a@', 'a.', '1 ', '1.', '1:', 'a-', 'key=', 'eyJ', '://', '=?', '"@a'])(
		'half a megabyte of %j is got through',
		(piece) => {
			const flood = piece.repeat(500_000 / piece.length);
			expect(scrubText(`${flood}\n\ncanary@example.com`)).not.toContain('canary');
		},
	);

	test.each(['', 'Bearer ', 'eyJ'])(
		'a word of 12 MB after %j does not exhaust the stack',
		(start) => {
			expect(scrubText(`${start}${'a'.repeat(12e6)} ana@example.com`).slice(-10)).toBe(
				' [address]',
			);
		},
	);

	test('what is not text is refused', () => {
		expect(() => scrubText(undefined)).toThrow('Pass a string');
	});
});

describe('a subject', () => {
	test('is scrubbed before it is cut', () => {
		expect(scrubSubject(`${'x '.repeat(122)}canary.bird@example.com`)).toMatch(/x \[address\]$/);
	});

	test('is cut to 256 bytes on a character boundary', () => {
		expect(scrubSubject(`a${'😀'.repeat(100)}`)).toBe(`a${'😀'.repeat(63)}`);
		expect(scrubSubject('é'.repeat(1_000_000))).toBe('é'.repeat(128));
	});

	test('becomes one line that any store accepts', () => {
		expect(scrubSubject('a\r\nb\0c\ud800')).toBe('a b c ');
	});

	test('shows no half of an address that stands where reading stops', () => {
		for (let length = 4060; length < 4100; length++) {
			const subject = `password: ${'x'.repeat(length)} canary.bird@example.com and more`;
			expect(scrubSubject(subject)).not.toContain('can');
		}
	});

	test('always fits', () => {
		fc.assert(
			fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (subject) => {
				const scrubbed = scrubSubject(subject);
				expect(Buffer.byteLength(scrubbed)).toBeLessThanOrEqual(256);
				expect(Buffer.from(scrubbed).toString()).toBe(scrubbed);
			}),
			SEEDED,
		);
	});
});

// Reads presidio-research's synthetic texts from beside the checkout, and skips without them.
const TEXTS = path.join(__dirname, '../../../../shared/data/personal-data/texts.jsonl');

(fs.existsSync(TEXTS) ? test : test.skip)(
	'public texts lose their identifiers, not their dates',
	() => {
		const kinds = /EMAIL_ADDRESS|PHONE_NUMBER|CREDIT_CARD|IBAN_CODE|US_SSN|IP_ADDRESS/;
		for (const line of fs.readFileSync(TEXTS, 'utf8').trim().split('\n')) {
			const { text, spans } = JSON.parse(line);
			const scrubbed = scrubText(text);
			if (spans.length === 0) expect(scrubbed).toBe(text);
			for (const { entity_type: kind, entity_value: value } of spans) {
				if (kinds.test(kind)) expect(scrubbed).not.toContain(value);
				if (kind === 'DATE_TIME' && !/born|birth/i.test(text)) expect(scrubbed).toContain(value);
			}
		}
	},
);
