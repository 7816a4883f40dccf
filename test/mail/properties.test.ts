import fc from 'fast-check';
import { simpleParser } from 'mailparser';
import MailComposer from 'nodemailer/lib/mail-composer';
import { readMail } from '../../src/mail';
import { parseMessage, parseParts } from '../../src/mail/mime/parse-message';
import { removeHistory } from '../../src/mail/quotes/remove-history';
import { readMailWithFiles } from '../../src/mail/read-mail';
import { html, message, multipart, part } from './messages';

const RUNS = { seed: 5322, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const joined = (pieces: string[], separator = '') =>
	fc
		.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' })
		.map((list) => list.join(separator));

const SYNTAX = joined([
	...'<>()",;:@\\=?*\' \t\0\xff'.split(''),
	...['\r\n', '\n', '\r\n ', '=?utf-8?b?', '=?x?q?', '?=', '--edge', '--edge--', 'a', 'charset='],
	...[
		'Content-Type: ',
		'multipart/mixed; boundary=',
		'Content-Transfer-Encoding: base64',
		'From: ',
	],
	...['name*0*=', '__proto__', 'constructor', 'utf-16', 'References: ', 'Date: ', '%'],
]);

test('a message with nothing to split or decode reads as the splitter would read it', async () => {
	const encodings = fc.constantFrom(undefined, '7bit', '8BIT', 'binary');
	const bodies = fc.oneof(SYNTAX, fc.uint8Array()).map((body) => Buffer.from(body));
	await fc.assert(
		fc.asyncProperty(bodies, encodings, async (body, encoding) => {
			const raw = message(body, { 'Content-Transfer-Encoding': encoding });
			const { root } = await parseMessage(raw);
			expect(root).toEqual(await parseParts(root));
		}),
		RUNS,
	);
});

test('composed mail reads as simpleParser reads it', async () => {
	const words = joined(['lamp', 'Größe', '写真', '😀', 'a=b', '"x"', 'one,'], ' ');
	const mails = fc.record({
		name: words,
		subject: words,
		text: fc.array(words, { minLength: 1 }).map((lines) => `Hello\n${lines.join('\n')}`),
		textEncoding: fc.constantFrom('base64' as const, 'quoted-printable' as const),
		files: fc.array(fc.uint8Array({ minLength: 1 }), { maxLength: 2 }),
	});
	await fc.assert(
		fc.asyncProperty(mails, async ({ name, files, ...fields }) => {
			const attachments = files.map((bytes, n) => ({
				filename: `ä${n}.bin`,
				content: Buffer.from(bytes),
			}));
			const from = { name, address: 'ana@example.com' };
			const raw = await new MailComposer({ ...fields, from, attachments }).compile().build();
			const [ours, theirs] = [await readMailWithFiles(raw), await simpleParser(raw)];

			expect(ours.mail.subject).toBe(theirs.subject ?? '');
			expect(ours.mail.from.name ?? '').toBe(theirs.from?.value[0].name);
			expect(ours.mail.fullText).toBe(theirs.text?.trim());
			expect(ours.files.map((file) => [file.name, file.content])).toEqual(
				theirs.attachments.map((file) => [file.filename, file.content]),
			);
		}),
		RUNS,
	);
});

test('damage anywhere after the sender trips no parser', async () => {
	const whole = multipart('mixed', [part('text/html', '<p>Hi'), part('image/png; name=a', 'x')]);
	const afterFrom = fc.integer({ min: whole.indexOf('To:') + 1, max: whole.length });
	await fc.assert(
		fc.asyncProperty(afterFrom, SYNTAX, async (at, damage) => {
			const raw = Buffer.concat([
				whole.subarray(0, at),
				Buffer.from(damage, 'latin1'),
				whole.subarray(at),
			]);
			const mail = await readMail(raw, { trustedAuthServers: ['a'], people: ['a'] });

			expect(mail.notice?.reason).not.toBe('unreadable');
			expect(mail.subject).not.toMatch(/\p{Cc}/u);
			expect(JSON.stringify(mail)).not.toContain('\\u0000');
		}),
		RUNS,
	);
});

test('any bytes give a result', async () => {
	await fc.assert(
		fc.asyncProperty(fc.oneof(SYNTAX, fc.uint8Array()), async (bytes) => {
			expect(await readMail(Buffer.from(bytes))).toHaveProperty('text');
		}),
		RUNS,
	);
});

test('the text before any markup is kept', async () => {
	const markup = joined([
		...[
			'<',
			'>',
			'</',
			'"',
			'&',
			'&#x110000;',
			'&#0;',
			'<!--',
			'<![CDATA[',
			'<script>',
			'<a href=',
			' ',
		],
		...[
			'<blockquote>',
			'</blockquote>',
			'<pre>',
			'</pre>',
			'<li>',
			'<ol>',
			'</ol>',
			'</a>',
			'<br/>',
			'a',
		],
	]);
	await fc.assert(
		fc.asyncProperty(markup, async (rest) => {
			expect((await readMail(html(`<p>Hello</p>${rest}`))).fullText).toMatch(/^Hello/);
		}),
		RUNS,
	);
});

test('removing history invents no line and keeps the opening', () => {
	const lines = joined(
		[
			'',
			'Yes.',
			'> old',
			'>',
			'--',
			'_____',
			'On 4 Mar 2025 at 09:15, Bo',
			'<bo@example.org>',
			'wrote:',
		].concat(['From: bo@example.org', 'Sent: 4 Mar 2025 09:15', '-----Original Message-----']),
		'\n',
	);
	fc.assert(
		fc.property(lines, fc.constantFrom('first' as const, 'reply' as const), (rest, role) => {
			const given = `Hello.\n\n${rest}`.split('\n');
			const kept = removeHistory(given.join('\n'), role).split('\n');

			expect(kept[0]).toBe('Hello.');
			expect(given).toEqual(expect.arrayContaining(kept));
		}),
		RUNS,
	);
});
