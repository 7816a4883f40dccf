import { readMail } from '../../src/mail';
import { html, message, multipart, part } from './messages';

const REPLY = { Subject: 'RE: Lamp', 'In-Reply-To': '<1@example.org>' };
const HEAD = [
	'From: Shop <help@example.org>',
	'Sent: 4 March 2025 09:15',
	'To: Ana',
	'Subject: Re: How much?',
];
const RULE = `\n${'_'.repeat(32)}\n`;
const OLDER = `${RULE}From: Ana <ana@example.com>\nSent: 3 March 2025 08:00\nTo: Shop\nSubject: Lamp\n\nHow much?`;
const WROTE = 'On 4 Mar 2025 at 09:15, Shop <help@example.org> wrote:';

const outlook = (quoted: string, head = HEAD.join('\n')) => `Thanks.\n${RULE}${head}\n\n${quoted}`;
const page = (quoted: string) =>
	`<p style="color:#1f497d">Thanks.</p><hr><div style="color:gray">${HEAD.join('<br>').replace('<help', '&lt;help')}</div><div>${quoted}</div>`;
const flagOf = async (raw: Buffer) => (await readMail(raw)).questionInQuote;

test.each([
	[true, outlook(`It is $20. Can I park there?${OLDER}`)],
	[true, outlook('It is $20. 駐車できますか？')],
	[true, `Thanks.\n\n${WROTE}\n\nIt is $20. Can I park there?`],
	[undefined, `Thanks.\n\n${WROTE}\n> It is $20. Anything else?`],
	[undefined, outlook(`It is $20.${OLDER}`)],
	[undefined, outlook('It is $20.', HEAD.join('\n\n'))],
	[
		undefined,
		outlook('It is $20.', 'Nga: help@example.org\nKur: 4.3.2025 09:15\nPër: Ana\nTitulli: Sa?'),
	],
	[undefined, outlook('It is $20.\n\n> How much?')],
	[undefined, outlook('See https://example.org/?lamp or www.example.org/a?b=1')],
	[
		undefined,
		`Thanks.\n\n${WROTE}\n> It is $20.\n>\n> On 3 Mar 2025 at 08:00, Ana wrote:\n>> How much?`,
	],
	[undefined, 'Can I park there?'],
])('a question in the newest quotation is %s: %j', async (flag, text) => {
	expect(await flagOf(message(text, REPLY))).toBe(flag);
});

test.each([
	[true, 'It is $20. <span style="color:red">I take two</span>'],
	[true, '<font color="#ff0000">Too dear</font> It is $20.'],
	[true, '<style>.a{color:red}</style>It is $20. <b class="a">No</b>'],
	[undefined, '<p style="color:navy">It is <b>$20</b>.</p>'],
	[undefined, 'It is $20. <span style="color:black">Kind regards</span>'],
	[
		undefined,
		'It is $20. <a href="https://example.org/a"><span style="color:blue">Shop</span></a>',
	],
	[undefined, `It is $20.<pre style="color:red">${OLDER.replace('<', '&lt;')}</pre>`],
])('a second colour in it is %s: %s', async (flag, quoted) => {
	expect(await flagOf(html(page(quoted), REPLY))).toBe(flag);
});

test.each([
	[true, 'It is $20. <font color=red>I take two</font>'],
	[undefined, 'It is $20.<blockquote><font color=red>I want a lamp</font></blockquote>'],
])('a second colour in a blockquote is %s: %s', async (flag, quoted) => {
	const body = `Thanks.<div>${WROTE.replace('<', '&lt;')}</div><blockquote>${quoted}</blockquote>`;
	expect(await flagOf(html(body, REPLY))).toBe(flag);
});

test('the colour is seen when the text comes from the plain alternative', async () => {
	const parts = [
		part('text/plain', outlook('[cid:logo]\nIt is $20. I take two')),
		part('text/html', page('<img src="cid:logo">It is $20. <font color=red>I take two</font>')),
	];
	expect(await readMail(multipart('alternative', parts, REPLY))).toMatchObject({
		text: 'Thanks.',
		questionInQuote: true,
	});
});
