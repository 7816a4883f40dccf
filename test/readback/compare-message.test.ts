import fc from 'fast-check';
import MailComposer from 'nodemailer/lib/mail-composer';
import { compareMessage, type CompareOptions } from '../../src/readback';
import { html, message, multipart, part, type Fields } from '../mail/messages';

const body = 'Hello Zoë,\n\nwe open at 9. See https://example.org/hours.\n\nLamp Shop';
const approved = { to: 'ana@example.com', subject: 'Re: Hours', body };
const HEAD = { To: 'Ana <ana@example.com>', Subject: 'Re: Hours' };
const N8N_FOOTER = '\n\n---\nThis email was sent automatically with n8n\nhttps://n8n.io';
const RUNS = { seed: 3676, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const compare = (text: string | Buffer, fields: Fields = {}, options?: CompareOptions) =>
	compareMessage(approved, message(text, { ...HEAD, ...fields }), options);
const kinds = async (result: ReturnType<typeof compare>) =>
	(await result).differences.map(({ kind }) => kind);

test('the same message matches', async () => {
	expect(await compare(`${body}\n`.replaceAll('\n', '\r\n'))).toEqual({
		verdict: 'match',
		approvedBytes: body.length + 1, // ë takes two bytes.
		landedBytes: body.length + 1,
		added: '',
		addedBytes: 0,
		removedBytes: 0,
		differences: [],
		diff: '',
		allowedFooter: false,
	});
});

test.each<[string, string | Buffer, Fields]>([
	['base64', Buffer.from(body).toString('base64'), { 'Content-Transfer-Encoding': 'base64' }],
	[
		'quoted-printable',
		body.replace('ë', '=C3=\r\n=AB'),
		{ 'Content-Transfer-Encoding': 'quoted-printable' },
	],
	[
		'another charset',
		Buffer.from(body, 'latin1'),
		{ 'Content-Type': 'text/plain; charset=iso-8859-1' },
	],
	[
		'flowed text',
		`${body.replace('at ', 'at \r\n')}\r\n`,
		{ 'Content-Type': 'text/plain; format=flowed' },
	],
	['an encoded subject', body, { Subject: '=?utf-8?q?Re=3A?=\r\n\tHours' }],
	['an address in capitals', body, { To: 'Ana@EXAMPLE.com' }],
])('%s is no difference', async (_, text, fields) => {
	expect(await kinds(compare(text, fields))).toEqual([]);
});

test.each([
	['a trailing space', `${body} `],
	['a second final newline', `${body}\n\n`],
	['a no-break space', body.replace('at 9', 'at\u00a09')],
	['a zero-width space', body.replace('9', '9\u200b')],
	['another normal form', body.normalize('NFD')],
])('%s is a difference', async (_, text) => {
	expect(await kinds(compare(text))).toEqual(['text']);
});

test('a wrong charset label is a difference, since the recipient sees other letters', async () => {
	expect(await kinds(compare(body, { 'Content-Type': 'text/plain; charset=iso-8859-1' }))).toEqual([
		'text',
	]);
});

test("n8n's footer is 63 added bytes, shown in the diff", async () => {
	const result = await compare(body + N8N_FOOTER);
	expect(result).toMatchObject({ verdict: 'differs', addedBytes: 63, removedBytes: 0 });
	expect(result.diff).toBe(
		'  we open at 9. See https://example.org/hours.\n  \n  Lamp Shop\n+ \n+ ---\n+ This email was sent automatically with n8n\n+ https://n8n.io',
	);
});

test('a rewritten link is named', async () => {
	const { differences } = await compare(body.replace('example.org/hours', 'track.example/7'));
	expect(differences).toContainEqual({
		kind: 'link',
		detail: 'The link https://example.org/hours became https://track.example/7',
	});
});

test.each<[string, Fields]>([
	['recipients', { To: 'ana@example.com, bo@example.net' }],
	['recipients', { To: undefined }],
	['recipients', { to: 'bo@example.net' }],
	['recipients', { Cc: 'bo@example.net' }],
	['recipients', { Cc: 'witness@example.net' }],
	['recipients', { Bcc: 'witness@example.net, bo@example.net' }],
	['recipients', { Cc: `${' '.repeat(20_000)}bo@example.net` }],
	['subject', { Subject: '[External] Re: Hours' }],
	['subject', { subject: 'Another' }],
])('changed %s (%#)', async (kind, fields) => {
	expect(await kinds(compare(body, fields, { witness: 'witness@example.net' }))).toEqual([kind]);
});

test('quotes around a local part are no difference', async () => {
	const landed = message(body, { ...HEAD, To: '"a..b"@example.com' });
	const dotted = { ...approved, to: 'a..b@example.com' };
	expect(await kinds(compareMessage(dotted, landed))).toEqual([]);
});

test('the witness as Bcc is no difference', async () => {
	const result = compare(body, { Bcc: 'Witness@example.net' }, { witness: 'witness@example.net' });
	expect(await kinds(result)).toEqual([]);
});

test('recipients may come as a list, and only what is skipped goes unchecked', async () => {
	const landed = message(body, { ...HEAD, To: 'b@xn--bcher-kva.example, a@example.com' });
	const listed = { ...approved, to: 'A <a@example.com>, b@bücher.example' };
	const unknown = { to: '', subject: '', body };

	expect(await kinds(compareMessage(listed, landed))).toEqual([]);
	expect(await kinds(compareMessage(unknown, landed))).toEqual(['recipients', 'subject']);
	expect(await kinds(compareMessage(unknown, landed, { skip: ['recipients', 'subject'] }))).toEqual(
		[],
	);
});

test.each([
	['htmlPart', 'alternative', part('text/html', `<p>${body}</p>`)],
	['extraTextPart', 'mixed', part('text/plain', 'Confidential.')],
	['attachment', 'mixed', part('text/plain', 'Confidential.', 'Content-Disposition: attachment')],
	['attachment', 'related', part('image/gif', 'GIF')],
])('an added part is named: %s in multipart/%s', async (kind, subtype, added) => {
	const landed = multipart(subtype, [part('text/plain; charset=utf-8', body), added], HEAD);
	expect(await kinds(compareMessage(approved, landed))).toEqual([kind]);
});

test('text that was turned into HTML differs', async () => {
	expect(await kinds(compareMessage(approved, html(body, HEAD)))).toEqual([
		'missingPart',
		'htmlPart',
	]);
});

describe('HTML', () => {
	const page = '<p>We open at 9.</p>';
	const footer = '<br><em>Sent with n8n</em>';
	const stamped = `\n\t${page}\n\t${footer}\n\t`;
	const both = (rich: string) =>
		multipart('alternative', [part('text/plain', body), part('text/html', rich)], HEAD);

	test('is compared to the HTML part', async () => {
		const check = (landed: string, allowedFooters: string[] = []) =>
			compareMessage({ ...approved, body: page }, html(landed, HEAD), {
				format: 'html',
				allowedFooters,
			});

		expect(await check(page)).toMatchObject({ verdict: 'match' });
		expect(await check(stamped)).toMatchObject({
			verdict: 'differs',
			addedBytes: 32,
			removedBytes: 0,
		});
		expect(await check(stamped, [footer])).toMatchObject({ verdict: 'match', allowedFooter: true });
	});

	test('a footer on the HTML part alone differs', async () => {
		expect(await kinds(compareMessage({ ...approved, html: page }, both(page)))).toEqual([]);
		expect(await kinds(compareMessage({ ...approved, html: page }, both(stamped)))).toEqual([
			'htmlPart',
		]);
	});
});

describe('an allowed footer', () => {
	const options = { allowedFooters: ['', N8N_FOOTER.trim().replaceAll('\n', '\r\n')] };

	test('matches, and is still counted and shown', async () => {
		const result = await compare(body + N8N_FOOTER, {}, options);
		expect(result).toMatchObject({ verdict: 'match', allowedFooter: true, addedBytes: 63 });
		expect(result.diff).toContain('+ https://n8n.io');
	});

	test.each([
		`${body}${N8N_FOOTER}/ad`,
		`${body} Buy now!${N8N_FOOTER}`,
		`${body}${N8N_FOOTER}${N8N_FOOTER}`,
		`${body.replace('9', '8')}${N8N_FOOTER}`,
		`${body}\n\n`,
	])('allows nothing else: %j', async (text) => {
		expect(await compare(text, {}, options)).toMatchObject({
			verdict: 'differs',
			allowedFooter: false,
		});
	});
});

test.each([
	['no mail', Buffer.from(body)],
	['a huge body', message('a'.repeat(2_000_000), HEAD)],
	['an unknown charset', message(body, { ...HEAD, 'Content-Type': 'text/plain; charset=x-none' })],
])('%s is never a match', async (_, landed) => {
	expect(await kinds(compareMessage(approved, landed))).toEqual(['unreadable']);
});

test('texts with nothing in common get a short diff and exact sizes', async () => {
	const lines = (word: string) =>
		Array.from({ length: 30_000 }, (_, n) => `${word}${n}${word}`).join('\n');
	const result = await compareMessage({ ...approved, body: lines('a') }, message(lines('b'), HEAD));

	expect(result).toMatchObject({
		addedBytes: result.landedBytes,
		removedBytes: result.approvedBytes,
	});
	expect(result.diff.split('\n').length).toBeLessThan(210);
});

describe('for any text', () => {
	const texts = fc
		.array(fc.constantFrom('a', 'b', ' ', '\t', '\n', '.', '=', 'é', '😀', '😁', '>', 'From '), {
			minLength: 1,
			maxLength: 120,
			size: 'max',
		})
		.map((pieces) => pieces.join(''));

	test('what nodemailer composes matches', async () => {
		await fc.assert(
			fc.asyncProperty(texts, async (text) => {
				const raw = await new MailComposer({ ...approved, text }).compile().build();
				expect((await compareMessage({ ...approved, body: text }, raw)).differences).toEqual([]);
			}),
			RUNS,
		);
	});

	test('the byte counts add up, and every change is a difference with a diff', async () => {
		await fc.assert(
			fc.asyncProperty(texts, texts, async (before, after) => {
				const result = await compareMessage({ ...approved, body: before }, message(after, HEAD));
				const same = before.replace(/\n$/, '') === after.replace(/\n$/, '');

				expect(result.approvedBytes + result.addedBytes - result.removedBytes).toBe(
					result.landedBytes,
				);
				expect(result.verdict).toBe(same ? 'match' : 'differs');
				expect(/^[+-] /m.test(result.diff)).toBe(!same);
			}),
			RUNS,
		);
	});
});
