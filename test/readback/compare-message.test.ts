import fc from 'fast-check';
import MailComposer from 'nodemailer/lib/mail-composer';
import { htmlOf } from '../../src/outgoing/html';
import { PLAIN_LAYOUT } from '../../src/outgoing/layout';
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
		footers: [],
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

describe('a branded reply', () => {
	const layout = PLAIN_LAYOUT.replace(
		'{logo}',
		'{logo}<p><a href="https://example.org/shop">Our shop</a>, <a href="mailto:help@example.org">write</a> or <a href="tel:5550100">call</a></p>',
	);
	const TEXT =
		'Hello Zoë & Bo,\n\nIt costs $65. See https://example.org/hours.\n\n- Lamp\n- Bulb\n\n1. Order\n2. Pay';
	const REMADE =
		'Hello Zoë & Bo,\n\nIt costs $65. See\nhttps://example.org/hours<https://example.org/hours>.\n\n  *   Lamp\n  *   Bulb\n\n  1.  Order\n  2.  Pay\n\n[cid:logo@safe-reply]\nOur shop<https://example.org/shop>, write<mailto:help@example.org> or call<tel:5550100>\n';
	const LINES = 'Lamp Shop Ltd\nRegistered in "Leeds"';
	const BLOCK =
		'<hr>\n<p style="color: gray">Lamp Shop Ltd<br/>\nR&amp;D, <a href="https://example.org/?a&amp;b">Leeds</a></p>';

	type Edit = (content: string) => string;
	const same: Edit = (content) => content;
	const inBody: Edit = (page) => page.replace('</body>', `${BLOCK}</body>`);
	const rewritten: Edit = (page) =>
		page
			.replace('<!doctype html>', '<!DOCTYPE HTML>')
			.replace(
				'<meta charset="utf-8">',
				'\n<meta http-equiv="Content-Type" content="text/html; charset=utf-8">',
			)
			.replace(';font-family:', '; font-family: ')
			.replace(/<img (src="[^"]*") alt=""/, "<IMG alt='' $1")
			.replace('ë', '&euml;')
			.replaceAll('</p>\n', '</p>');
	const wrapped: Edit = (page) =>
		page.replace('<body>', '<body><div>').replace('</body>', `</div><div>${BLOCK}</div></body>`);

	function relay(
		editText: Edit,
		editHtml: Edit,
		allowedFooters: string[] = [],
		text = TEXT,
		head = HEAD,
	) {
		const page = htmlOf(layout, {
			text,
			links: ['example.org/hours', 'https://example.org/hours'],
			hasLogo: true,
		});
		const parts = [part('text/plain', editText(text)), part('text/html', editHtml(page))];
		const landed = multipart('alternative', parts, head);
		return compareMessage({ ...approved, body: text, html: page }, landed, { allowedFooters });
	}

	test.each<[string, Edit, Edit, number]>([
		['under the text', (text) => `${text}\n\n${LINES}\n`, same, 1],
		['before </body>', same, inBody, 1],
		['after </html>', same, (page) => `${page}${BLOCK}`, 1],
		['inside the last element', same, (page) => page.replace('</div>', `${BLOCK}</div>`), 1],
		['in both parts', (text) => `${text}\n${LINES}`, inBody, 2],
		['in rewritten HTML', same, (page) => rewritten(inBody(page)), 1],
		['beside a wrapper', same, wrapped, 1],
	])('a footer %s is offered, and allows the next copy too', async (_, text, page, count) => {
		const { verdict, footers } = await relay(text, page);
		const pasted = footers.map((footer) => JSON.stringify(footer).slice(1, -1));
		const match = { verdict: 'match', allowedFooter: true, footers: [] };

		expect([verdict, footers.length]).toEqual(['differs', count]);
		expect(await relay(text, page, footers)).toMatchObject(match);
		expect(await relay(text, page, pasted, 'We open at 9.')).toMatchObject(match);
		expect(await relay(text, page, footers.slice(1))).toMatchObject({ footers: [footers[0]] });
	});

	test('a footer may be typed as the relay has it', async () => {
		expect((await relay(same, inBody, [BLOCK])).verdict).toBe('match');
		expect((await relay(same, inBody, [BLOCK.replace('?a', '?c')])).verdict).toBe('differs');
	});

	test.each<[string, Edit, Edit]>([
		['a longer last line', (text) => `${text} twice`, same],
		['a longer last paragraph', same, (page) => page.replace('call</a>', 'call</a> never')],
		['a banner', (text) => `Caution\n${text}\n${LINES}`, inBody],
		['a price', (text) => `${text}\n${LINES}`, (page) => inBody(page).replace('65', '56')],
		['a target', same, (page) => inBody(page).replace('/shop"', '/ad"')],
		['a hiding wrapper', same, (page) => wrapped(page).replace('<div>', '<div hidden>')],
		['a hidden body', same, (page) => page.replace('<body>', '<body style="display:none">')],
		['a style sheet', same, (page) => page.replace('</head>', '<style>p{display:none}</style>$&')],
		[
			'a conditional comment',
			same,
			(page) => page.replace('<p>', '<!--[if mso]>No<![endif]--><p>'),
		],
		['struck text', same, (page) => page.replace('$65', '<s>$$65</s>')],
		['joined words', same, (page) => page.replace('Zoë ', 'Zoë')],
	])('%s is no footer', async (_, text, page) => {
		expect(await relay(text, page)).toMatchObject({ verdict: 'differs', footers: [] });
	});

	test('no footer is offered beside another difference', async () => {
		const head = { ...HEAD, Subject: 'Other' };
		expect((await relay(same, inBody, [], TEXT, head)).footers).toEqual([]);
	});

	test('matches with a text part that was made from its HTML', async () => {
		expect(await relay(() => REMADE, rewritten)).toMatchObject({
			verdict: 'match',
			allowedFooter: false,
		});
	});

	test('a footer under such a text part is offered', async () => {
		const text = () => `${REMADE}________\n${LINES}`;
		const { footers } = await relay(text, inBody);
		expect(footers[0]).toContain(LINES);
		expect((await relay(text, inBody, footers)).verdict).toBe('match');
	});

	test.each([
		['65', '56'],
		['65.', '6.5'],
		['$65', '-$$65'],
		['costs', 'never costs'],
		['Bulb', ''],
		['2.  Pay', '3.  Pay'],
		['/hours>', '/ad>'],
		['/shop>', '/hours>'],
		['Lamp', 'Lamp<https://ad.example>'],
		['Lamp', 'Lamp [free]'],
		['mailto:help', 'mailto:ad'],
		['tel:555', 'tel:666'],
	])('such a text part differs when %s becomes %j', async (before, after) => {
		const result = relay(() => REMADE.replace(before, after), same);
		expect(await kinds(result)).toContain('text');
		expect((await result).footers).toEqual([]);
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
