import { readMail } from '../../src/mail';
import { html, message, multipart, part } from './messages';

const ASKED = 'Is the blue lamp in stock?';
const textOf = async (raw: Buffer) => (await readMail(raw)).text;
const both = (plain: string, rich = `<p>${ASKED}</p>`) =>
	textOf(multipart('alternative', [part('text/plain', plain), part('text/html', rich)]));

describe('the HTML alternative is read', () => {
	test.each(['\u00a0', '\u200b\r\n\u200c', '\ufeff', '\u034f \u00ad', '\ufffc', ' '.repeat(5000)])(
		'when the plain one is blank, number %#',
		async (plain) => expect(await both(plain)).toBe(ASKED),
	);

	test.each([
		'Diese Nachricht kann nur in einem anderen Programm angezeigt werden.',
		'Votre logiciel de messagerie ne peut pas afficher ce message.',
		'このメールはHTML形式です。',
		'Trouble reading this? View it at https://example.com/m/1',
		'This is a multi-part message in MIME format.',
		'Plain text version not available',
		'null',
		'.',
	])('when the plain one is a stand-in: %s', async (plain) => {
		expect(await both(plain)).toBe(ASKED);
	});

	test('when a stand-in hides a request with no question mark', async () => {
		const request = 'Bitte schicken Sie mir zwei blaue Lampen an die bekannte Adresse.';
		expect(await both('Keine Textversion vorhanden.', request)).toBe(request);
	});

	test.each([
		`<p>${ASKED}</p>`,
		`Hello<br>${ASKED}`,
		`body { margin: 0; } ${ASKED}`,
		`@media screen { .a{color:red} }${' .b{top:0}'.repeat(100)}\n${ASKED}`,
		'Is&nbsp;the blue lamp in stock?',
		'&nbsp;',
	])('when the plain one is full of markup, number %#', async (plain) => {
		expect(await both(plain)).toBe(ASKED);
	});

	test('when the plain one ends at a picture', async () => {
		expect(await both('My old lamp', `My old lamp<img src="cid:1"><p>${ASKED}`)).toContain(ASKED);
	});
});

test.each([
	['Is the *blue* lamp in stock?', 'Is the <b>blue</b> lamp in stock?'],
	['Why does my page show *</div>*?', 'Why does my page show <b>&lt;/div&gt;</b>?'],
	['Can you send *HTML* invoices?', 'Can you send <b>HTML</b> invoices?'],
	[ASKED, '<p>This message has no formatted version, so read the other part.</p>'],
	['Send two.', '<img src="cid:1">'],
])('the plain alternative %j is read', async (plain, rich) => {
	expect(await both(plain, rich)).toBe(plain);
});

test('HTML that is labelled as plain text is converted', async () => {
	expect(await textOf(message(`<html><body><p>${ASKED}</p></body></html>\r\n`))).toBe(ASKED);
	expect(await textOf(message('<p> is shown. Why?'))).toBe('<p> is shown. Why?');
});

test.each(['related', 'mixed'])('text is read in all pieces of multipart/%s', async (subtype) => {
	const split = (type: string) => [part(type, 'Look:'), part('image/png', 'x'), part(type, ASKED)];
	for (const type of ['text/html', 'text/plain']) {
		const inner = multipart(subtype, split(type)).toString().replaceAll('edge', 'inner');
		for (const raw of [
			multipart(subtype, split(type)),
			multipart('alternative', [part('text/plain', ''), inner]),
		]) {
			expect(await textOf(raw)).toBe(`Look:\n\n${ASKED}`);
		}
	}
});

test('text survives an inner boundary that never comes, and so do the files', async () => {
	const parts = [part('multipart/alternative; boundary=gone', ASKED), part('image/png', 'x')];
	const mail = await readMail(multipart('mixed', parts));
	expect(mail.text).toContain(ASKED);
	expect(mail.attachments).toMatchObject([{ contentType: 'image/png' }]);
});

describe('hidden HTML', () => {
	test.each([
		'<span style="DISPLAY : NONE !important">x</span>',
		'<div style="visibility:hidden">x</div>',
		'<div style="opacity: 0.0">x</div>',
		'<div style="height:0px;overflow:hidden"><p>x</p></div>',
		'<div style="max-width:0;overflow-x:hidden">x</div>',
		'<span style="font-size:0"><b>x</b></span>',
		'<span style="font-size:1px;color:#fff">x</span>',
		'<span style="color:transparent">x</span>',
		'<span style="color:#ffffff;background-color:#ffffff">x</span>',
		'<div style="position:absolute;left:-9999px">x</div>',
		'<p hidden>x',
		'<table><tr style="display:none"><td>x<tr><td></table>',
		'<style>.a, .preview { display: none }</style><div class="b preview">x</div>',
		'<style><!-- /* c */ @import url(a); span#p{max-height:0;overflow:hidden} --></style><span id=p>x</span>',
		'<style>@media print { p { color: red } } div.a { display: none }</style><div class=a>x</div>',
		'<style>body div .a { display: none }</style><div><div class=a>x</div></div>',
		'<div class=a>x</div><style>.a { display: none }</style>',
		'<!--[if mso]>x<![endif]-->',
	])('%s is left out', async (hidden) => {
		expect(await textOf(html(`${hidden}<p>${ASKED}</p>`))).toBe(ASKED);
	});

	test.each([
		'<div style="font-size:0px"><div style="font-size:14px">@</div></div>',
		'<div style="height:0">@</div>',
		'<div style="opacity:0.9;line-height:0;overflow:hidden">@</div>',
		'<div style="font-size:0.9em">@</div>',
		'<div style="color:#fff;background:#000">@</div>',
		'<div aria-hidden="true" style="mso-hide:all">@</div>',
		'<style>@media (max-width:600px) { .a { display: none } }</style><div class=a>@</div>',
		'<style>.a { display: none }</style><div class=a style="display:block">@</div>',
		'<style>.closed .a { display: none }</style><div class=a>@</div>',
		'<style>.a:hover, .a::after { display: none }</style><div class=a>@</div>',
		'<!--[if mso]><style>.a { display: none }</style><![endif]--><div class=a>@</div>',
		'<html><head><title/><body style="display:none">@',
	])('%s is read', async (shown) => {
		expect(await textOf(html(shown.replace(/@(?!media)/, ASKED)))).toBe(ASKED);
	});
});

describe('OpenPGP', () => {
	const SIGNATURE =
		'-----BEGIN PGP SIGNATURE-----\nVersion: 1\n\niQEz\n=ab\n-----END PGP SIGNATURE-----';
	const KEY = SIGNATURE.replaceAll('SIGNATURE', 'PUBLIC KEY BLOCK');
	const signed = (text: string, head = 'Hash: SHA512\n') =>
		`-----BEGIN PGP SIGNED MESSAGE-----\n${head}\n${text}\n${SIGNATURE}\n`;

	test.each([
		[signed(`${ASKED}\n- - one\n- -- \nAna`), `${ASKED}\n- one\n-- \nAna`],
		[signed(ASKED, '').replaceAll('\n', '\r\n'), ASKED],
		[`${signed(ASKED)}\nA footer`, `${ASKED}\n\nA footer`],
		[`${ASKED}\n\n${KEY}`, ASKED],
		[signed(`${ASKED}\n\n${KEY.replace(/^-/gm, '- -')}`), ASKED],
		[signed(ASKED).slice(0, -30), ASKED],
	])('armour goes, number %#', async (body, text) => {
		expect(await textOf(message(body))).toBe(text);
	});

	test('armour goes from HTML too', async () => {
		expect(await textOf(html(signed(ASKED).replaceAll('\n', '<br>')))).toBe(ASKED);
	});
});
