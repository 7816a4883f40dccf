import iconv from 'iconv-lite';
import { readMail } from '../../src/mail';
import * as limits from '../../src/mail/limits';
import { readMailWithFiles } from '../../src/mail/read-mail';
import { html, message, multipart, part } from './messages';

test('a plain message', async () => {
	const fields = { Date: 'Tue, 4 Mar 2025 09:15:00 +0100', 'Message-ID': '<1@example.com>' };
	expect(await readMail(message('Are you open?\r\n', fields))).toEqual({
		from: { address: 'ana@example.com', name: 'Ana Silva' },
		replyTo: [],
		to: [{ address: 'help@example.org' }],
		cc: [],
		subject: 'Question',
		date: '2025-03-04T08:15:00.000Z',
		messageId: '<1@example.com>',
		references: [],
		text: 'Are you open?',
		fullText: 'Are you open?',
		truncated: false,
		notice: null,
		attachments: [],
		authentication: null,
	});
});

test.each<[string, (saved: string) => string]>([
	['LF line ends', (saved) => saved.replaceAll('\r\n', '\n')],
	['CR line ends', (saved) => saved.replaceAll('\r\n', '\r')],
	['a byte order mark', (saved) => `\uFEFF${saved}`],
	['an mbox line', (saved) => `From ana@example.com Tue Mar  4 09:15:00 2025\n${saved}`],
	['a blank first line', (saved) => `\r\n${saved}`],
])('a file with %s reads the same', async (_, change) => {
	const clean = multipart('mixed', [part('text/plain', 'One\r\nTwo'), part('image/png', 'png')]);
	expect(await readMail(Buffer.from(change(clean.toString())))).toEqual(await readMail(clean));
});

describe('charsets', () => {
	test.each([
		['windows-1252', 'Grüße aus Köln, die Lampe kostet 20 €.', ['', 'us-ascii', 'unknown-8bit']],
		['utf-8', 'The price is £20. Is that right?', ['', 'us-ascii']],
		['koi8-r', 'Здравствуйте, когда будет доставлен мой заказ? Спасибо.', ['']],
		['iso-8859-7', 'Καλημέρα, πότε θα φτάσει η παραγγελία μου;', []],
		['utf-16', 'Grüße', ['']],
	])('%s is read in any transfer encoding: %s', async (charset, text, otherLabels) => {
		const bytes = iconv.encode(text, charset);
		for (const label of [charset, ...otherLabels]) {
			const type = { 'Content-Type': label ? `text/plain; charset=${label}` : undefined };
			const encoded = { ...type, 'Content-Transfer-Encoding': 'base64' };
			for (const raw of [message(bytes, type), message(bytes.toString('base64'), encoded)]) {
				expect([label, (await readMail(raw)).text]).toEqual([label, text]);
			}
		}
	});

	test('raw 8-bit headers are read in the charset of the body, or in a guessed one', async () => {
		const type = 'text/plain; charset=koi8-r';
		const russian = message('', { Subject: iconv.encode('Заказ', 'koi8-r'), 'Content-Type': type });
		const german = message('', { From: Buffer.from('Jörg Müß <j@example.com>', 'latin1') });

		expect((await readMail(russian)).subject).toBe('Заказ');
		expect((await readMail(german)).from.name).toBe('Jörg Müß');
	});

	test('HTML may name its charset itself', async () => {
		const body = iconv.encode('<meta charset="windows-1250"><p>Łódź', 'windows-1250');
		expect((await readMail(message(body, { 'Content-Type': 'text/html' }))).text).toBe('Łódź');
	});
});

describe('headers', () => {
	test.each([
		['"boss@example.org" <ana@example.com>', 'ana@example.com'],
		['boss@example.org <ana@example.com>', 'ana@example.com'],
		['=?utf-8?q?=3Cboss=40example=2Eorg=3E?= <ana@example.com>', 'ana@example.com'],
		['=?utf-8?q?=3Cboss=40example=2Eorg=3E?=', ''],
		['"boss@example.org" <>', ''],
		['Silva, Ana <ana@example.com>', 'ana@example.com'],
		['ana@example.com (boss@example.org)', 'ana@example.com'],
		['ana@xn--bcher-kva.example', 'ana@xn--bcher-kva.example'],
		['Ana Silva', ''],
		['ana . lopez@example.com', 'ana.lopez@example.com'],
		['Ana <ana.(at home)lopez@example.com>', 'ana.lopez@example.com'],
		['Ana <ana lopez@example.com>', ''],
		['Ana < ana@example.com >', 'ana@example.com'],
		['ana@example.com bo@example.net', ''],
		['boss@example.org <>', ''],
		['"a b"@example.com', '"a b"@example.com'],
		['"Ana \\"A" <ana@example.com>', 'ana@example.com'],
		['"Ana <ana@example.com>', 'ana@example.com'],
		['"boss@example.org" <Ana>', ''],
	])('the address of %s is %j', async (From, address) => {
		expect((await readMail(message('', { From }))).from.address).toBe(address);
	});

	test('groups are flattened', async () => {
		const mail = await readMail(
			message('', { To: 'Team: a@example.org, b@example.org;', Cc: 'none:;' }),
		);
		expect([mail.to, mail.cc]).toEqual([
			[{ address: 'a@example.org' }, { address: 'b@example.org' }],
			[],
		]);
	});

	test('an encoded line break does not reach the subject', async () => {
		const mail = await readMail(message('', { Subject: '=?utf-8?q?Hi=0D=0ABcc:_x=00?=' }));
		expect(mail.subject).toBe('Hi Bcc: x');
	});

	test.each([
		'<1@a.example>,<2@a.example>',
		'<1@a.example><2@a.example> <1@a.example>',
		'<1@a.example>\r\n\t<2@a.exa\r\n mple>',
		'=?utf-8?q?=3C1=40a=2Eexample=3E_=3C2=40a=2Eexample=3E?=',
		'1@a.example 2@a.example',
	])('References %j is a clean list', async (References) => {
		const { references } = await readMail(message('', { References }));
		expect(references).toEqual(['<1@a.example>', '<2@a.example>']);
	});

	test.each([
		['AQHT8MGsAAECAwQFBgcICQoLDA0ODw==', 'AQHT8MGsAAECAwQFBgcICQoLDA0ODw=='],
		['AQHT8MGsAAECAwQFBgcI\r\n CQoLDA0OD6Q5ode4', 'AQHT8MGsAAECAwQFBgcICQoLDA0OD6Q5ode4'],
		['AQHT8MGsAAECAwQFBgcICQoLDA0ODw==<b>', undefined],
		['AQHT8MGs', undefined],
		[Buffer.alloc(22 + 5 * 101).toString('base64'), undefined],
	])('a Thread-Index is kept only when it is valid, number %#', async (value, index) => {
		expect((await readMail(message('', { 'Thread-Index': value }))).threadIndex).toBe(index);
	});

	test('a long thread keeps its first and newest ids', async () => {
		const ids = Array.from({ length: 3000 }, (_, n) => `<${n}@a.example>`);
		const { references } = await readMail(message('', { References: ids.join('\r\n ') }));
		expect(references).toEqual([ids[0], ...ids.slice(1 - limits.MAX_REFERENCES)]);
	});

	test.each([
		['Tue, 4 Mar 2025 09:15:00 CET', '2025-03-04T08:15:00.000Z'],
		['Tue, 4 Mar 2025 09:15:00 -0500 (EST)', '2025-03-04T14:15:00.000Z'],
		['Tue, 4 Mar 2025 09:15:00', '2025-03-04T09:15:00.000Z'],
		['soon 1', null],
	])('Date %s', async (value, date) => {
		expect((await readMail(message('', { Date: value }))).date).toBe(date);
	});
});

describe('bodies', () => {
	test.each([
		[
			'<title>T</title><style>p{}</style><p>One&nbsp;&amp;\n two</p><p>3 &lt; 4',
			'One & two\n\n3 < 4',
		],
		['<div>a<br></div><div><br></div><div>b<b>c</b></div>', 'a\n\nbc'],
		['<ol><li>a<li>b</ol><ul><li><p>c</ul>', '1. a\n2. b\n\n- c'],
		['<table><tr><td>Lamp<td>2<tr><td>Bulb<td>4</table>', 'Lamp 2\nBulb 4'],
		['<a href="https://a.example/?b=1&amp;c">this</a>', 'this (https://a.example/?b=1&c)'],
		['<a href="https://a.example/">a.example</a>', 'a.example'],
		['a<div style="display: none"><div>x</div>y</div>b<!-- z --><script>z</script>', 'ab'],
		['<pre>a  b\n c</pre>', 'a  b\n c'],
	])('HTML alone: %s', async (body, text) => {
		expect((await readMail(html(body))).text).toBe(text);
	});

	test('the plain alternative is read, unless it is blank', async () => {
		const both = (plain: string) =>
			multipart('alternative', [part('text/plain', plain), part('text/html', '<p>Rich')]);
		expect((await readMail(both('Plain'))).text).toBe('Plain');
		expect((await readMail(both(' '))).text).toBe('Rich');
	});

	test('text on both sides of a picture is read', async () => {
		const parts = [
			part('text/plain', 'Before'),
			part('image/png', 'x'),
			part('text/html', 'After'),
		];
		expect((await readMail(multipart('mixed', parts))).text).toBe('Before\n\nAfter');
	});

	test('flowed text is joined', async () => {
		const raw = message('One \r\nline.\r\nTwo.', { 'Content-Type': 'text/plain; format=flowed' });
		expect((await readMail(raw)).text).toBe('One line.\nTwo.');
	});

	test.each(['multipart/mixed; boundary=gone', 'multipart/mixed', 'text'])(
		'the text survives the broken type %s',
		async (type) => {
			expect((await readMail(message('Hello.', { 'Content-Type': type }))).text).toBe('Hello.');
		},
	);

	test('attachments come with their names and decoded bytes', async () => {
		const named = (parameter: string) => `Content-Disposition: attachment; ${parameter}`;
		const { mail, files } = await readMailWithFiles(
			multipart('mixed', [
				part('text/plain', 'See these.'),
				part(
					'application/pdf',
					'AP8=',
					named("filename*=iso-8859-1''M%E4rz.pdf"),
					'Content-Transfer-Encoding: base64',
				),
				part('image/png; name="=?utf-8?b?5YaZ55yf?=.png"', 'x'),
				part('text/plain', 'x', named('filename="../Größe.txt"')),
				part('message/rfc822', 'Subject: Old\r\n\r\nOld text'),
			]),
		);

		expect(mail.text).toBe('See these.');
		expect(files.map(({ name }) => name)).toEqual([
			'März.pdf',
			'写真.png',
			'.._Größe.txt',
			'attachment-4.eml',
		]);
		expect(files[0].content).toEqual(Buffer.from([0, 255]));
		expect(mail.attachments[0]).toEqual({
			name: 'März.pdf',
			contentType: 'application/pdf',
			size: 2,
		});
	});
});

describe('attachments', () => {
	test('a picture is inline only when the HTML shows it', async () => {
		const { attachments } = await readMail(
			multipart('related', [
				part('text/html', '<p>Hello <img src="cid:logo1%40example.com">'),
				part('image/png', 'x', 'Content-ID: <logo1@example.com>'),
				part('image/png', 'x', 'Content-ID: <logo1>', 'Content-Disposition: inline'),
				part('image/png', 'x'),
			]),
		);
		expect(attachments.map(({ inline }) => inline)).toEqual([true, undefined, undefined]);
	});

	test.each([
		['application/pkcs7-signature; name=smime.p7s', 0],
		['application/x-pkcs7-signature', 0],
		['application/octet-stream; name=smime.p7s', 0],
		['application/pgp-signature; name=OpenPGP_signature.asc', 0],
		['application/pgp-keys; name=OpenPGP_0x1F.asc', 0],
		['application/pkcs7-signature; name=invoice.pdf.p7s', 1],
	])('%s makes %i files', async (type, count) => {
		const raw = multipart('signed', [part('text/plain', 'Hello.'), part(type, 'x')]);
		expect((await readMail(raw)).attachments).toHaveLength(count);
	});
});

describe('limits', () => {
	const nested = Array.from({ length: limits.MAX_PART_DEPTH + 1 }, (_, n) =>
		part(`multipart/mixed; boundary=b${n}`, `--b${n}`),
	);

	test.each<[string, () => Buffer]>([
		['bytes', () => message(Buffer.alloc(limits.MAX_MESSAGE_BYTES, 'a'))],
		['header bytes', () => message('', { 'X-Long': 'a'.repeat(limits.MAX_HEADER_BYTES) })],
		['header fields', () => message('', { A: 'a\r\nA: '.repeat(limits.MAX_HEADER_FIELDS) })],
		['parts', () => multipart('mixed', Array(limits.MAX_PARTS + 1).fill(part('image/png', 'x')))],
		['levels', () => multipart('mixed', [nested.join('\r\n')])],
		['lines', () => multipart('mixed', [part('text/plain', '\n'.repeat(limits.MAX_LINES))])],
	])('too many %s make a notice that still names the sender', async (_, build) => {
		expect(await readMail(build())).toMatchObject({
			notice: { reason: 'tooLarge' },
			from: { address: 'ana@example.com' },
			subject: 'Question',
		});
	});

	test.each([
		['text', message('word '.repeat(1_000_000))],
		['HTML', html('<p>word</p>'.repeat(50_000))],
		['markup', html(`word${'<i></i>'.repeat(400_000)}more`)],
	])('long %s is cut, and says so', async (_, raw) => {
		const mail = await readMail(raw);
		expect(mail).toMatchObject({ truncated: true, notice: null });
		expect(mail.text.startsWith('word') && mail.text.endsWith(limits.CUT_MARKER)).toBe(true);
		expect(mail.fullText.length).toBeLessThan(limits.MAX_TEXT_CHARS + 100);
	});

	test('deeply nested HTML is read, and the event loop turns meanwhile', async () => {
		let turns = 0;
		let next = setImmediate(function count() {
			turns++;
			next = setImmediate(count);
		});
		const mail = await readMail(html(`${'<div>'.repeat(300_000)}Deep`));
		clearImmediate(next);

		expect(mail.text).toBe('Deep');
		expect(turns).toBeGreaterThan(30);
	});

	test.each(['', 'no mail at all', '%PDF-1.7\n\0\xff'])('%j is unreadable', async (bytes) => {
		expect((await readMail(Buffer.from(bytes, 'latin1'))).notice).toEqual({ reason: 'unreadable' });
	});

	test.each(['', '\r\n', '\r\n\r\n'])(
		'a header block that ends in %j is read alone',
		async (end) => {
			const block = `From: ana@example.com\r\nContent-Type: multipart/mixed; boundary=b\r\nSubject: Big${end}`;
			expect(await readMail(Buffer.from(block))).toMatchObject({
				subject: 'Big',
				text: '',
				notice: null,
			});
		},
	);
});

test('a plain part that only asks for an HTML viewer gives way to the HTML', async () => {
	const raw = multipart('alternative', [
		part('text/plain', 'To read this, please use an HTML compatible viewer.'),
		part('text/html', '<p>Are you open?</p>'),
	]);
	expect((await readMail(raw)).text).toBe('Are you open?');
});

test('a string or a Uint8Array reads as a Buffer does', async () => {
	const raw = message('Grüße');
	expect(await readMail(raw.toString())).toEqual(await readMail(raw));
	expect(await readMail(new Uint8Array(raw))).toEqual(await readMail(raw));
});

test.each<[unknown, unknown, string, string]>([
	[null, {}, 'notMail', 'not null'],
	[undefined, {}, 'notMail', 'not undefined'],
	[{ text: 'Hello' }, {}, 'notMail', 'not object'],
	[message(''), null, 'badOption', 'as an object'],
	[message(''), { people: 'a@example.com' }, 'badOption', 'people'],
	[message(''), { ownAddresses: [null] }, 'badOption', 'ownAddresses'],
])('wrong arguments are named, number %#', async (raw, options, code, words) => {
	await expect(readMail(raw as Buffer, options as object)).rejects.toMatchObject({
		name: 'Problem',
		code,
		message: expect.stringContaining(words),
	});
});
