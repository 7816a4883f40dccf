import { isDoubtful, readMail } from '../../src/mail';
import { html, message, type Fields } from './messages';

const read = (body: string, fields: Fields) =>
	readMail((body.startsWith('<') ? html : message)(body, fields), {
		ownAddresses: ['help@example.org'],
	});
const table = (...rows: string[][]) =>
	`<table>${rows.map((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`).join('')}</table>`;

const LEAD = 'You have a new message from your website.';
const ASK = 'How much is a lamp?';
const FIELDS = `Name: Ana Silva\nEmail: ana@example.com\nMessage: ${ASK}`;
const FORMS = [
	FIELDS,
	`${LEAD}\n\n${FIELDS}\n\nKind regards\nFormhost`,
	`${LEAD}\n\nMessage: Please call me back.\nName: Ana Silva\nEmail: ana@example.com`,
	`${LEAD}\n\nName: Ana Silva\nEmail: ana@example.com\nDate: 4 May`,
	`${LEAD}\n\nAna Silva\nEmail: ana@example.com\n\n${ASK}`,
	`${LEAD}\n\nMessage\n${ASK}\nName\nAna Silva\nEmail\nana@example.com`,
	`${ASK}\n\nName: Ana Silva\nEmail: ana@example.com`,
	`${LEAD}\n\nSubmissions today\n${FIELDS}`,
	`${ASK}\n\nName: Ana Silva\nEmail: info@example.com`,
	`Ana Silva sent you a message:\n\n${ASK}\n\nContact: ana@example.com`,
	`From: Ana Silva <ana@example.com>\nSubject: Lamp\n\n${ASK}\n\n-- \nSent from a contact form`,
	`Name: Ana, Email: ana@example.com, Message: ${ASK}`,
	`*Nom :* Ana\n*Adresse électronique :* ana@example.com<mailto:ana@example.com>\n\n${ASK}`,
	`Nimi\tAna\nSähköposti\tana@example.com\nViesti\t${ASK}`,
	`Имя - Ана\nПочта - ana@example.com\n${ASK}`,
	'お名前：アナ\n連絡先：ana@example.com\n内容：いくらですか？',
	`What is your name?\nAna\nWhere can we write to you?\nana@example.com\nYour question\n${ASK}`,
	table(['Name', 'Ana Silva'], ['Email', 'ana@example.com'], ['Message', ASK]),
	table(['Imię', 'Ana'], ['Twój adres', '<a href="mailto:ana@example.com">ana@example.com</a>']),
	table(['Name', 'Address', 'Message'], ['Ana Silva', 'ana@example.com', ASK]),
	`<p>${LEAD}</p>${table(['Message', ASK], ['Name', 'Ana Silva'], ['Email', 'ana@example.com'])}`,
	`<p><b>Name</b></p><p>Ana</p><p><b>Correo electrónico</b></p><p>ana@example.com</p><p>${ASK}</p>`,
];

describe.each(FORMS)('the form %j', (body) => {
	test.each([
		'Forms <responses@formhost.example>',
		'Ana Silva <submissions@formhost.example>',
		'Contact Form <contact@formhost.example>',
	])('is relayed by %s', async (From) => {
		expect(await read(body, { From })).toMatchObject({ relayed: 'webForm', notice: null });
	});

	test.each<Fields>([
		{ From: 'noreply@formhost.example' },
		{ From: 'help@example.org' },
		{ From: 'noreply@formhost.example', 'Auto-Submitted': 'auto-generated', Precedence: 'bulk' },
	])('reaches a person with %j', async (fields) => {
		expect(await read(body, fields)).toMatchObject({
			relayed: 'webForm',
			notice: { doubtful: true },
		});
	});
});

test.each<[Fields, string]>([
	[{ 'Reply-To': 'ana@example.com', 'Auto-Submitted': 'auto-generated' }, ASK],
	[{ 'Reply-To': 'ana@example.com', Precedence: 'bulk' }, 'Please call me.'],
	[{ 'Reply-To': 'info@example.com', 'Auto-Submitted': 'auto-generated' }, ASK],
	[{ 'Reply-To': 'r-71f3@reply.market.example', 'Auto-Submitted': 'auto-generated' }, ASK],
	[{ 'Reply-To': 'support@market.example' }, FIELDS],
	[{ 'Auto-Submitted': 'auto-replied' }, FIELDS],
	[{ 'Return-Path': '<>' }, FIELDS],
	[{ 'List-Unsubscribe': '<mailto:leave@market.example>', Precedence: 'bulk' }, FIELDS],
	[{ Subject: 'Re: Contact form' }, FIELDS],
	[{ From: 'help@example.org', 'X-Google-Original-From': 'Ana <ana@example.com>' }, ASK],
])('a robot with %j may have a person behind it', async (fields, body) => {
	const { notice } = await read(body, { From: 'noreply@market.example', ...fields });
	expect(isDoubtful(notice)).toBe(true);
});

test.each<[string | undefined, string, string]>([
	['webForm', 'help@example.org', 'ana@example.com'],
	['webForm', 'lampshop@example.net', 'ana@example.com'],
	[undefined, 'help@example.org', 'help+web@example.org'],
	[undefined, 'ana@example.net', 'ana.silva@example.com'],
])('%s, where a provider put %s in the place of %s', async (relayed, From, original) => {
	expect((await read(ASK, { From, 'X-Google-Original-From': original })).relayed).toBe(relayed);
});

const NEWS = { 'List-Unsubscribe': '<mailto:leave@news.example>', Precedence: 'bulk' };
const AUTOMATIC = { 'Auto-Submitted': 'auto-generated' };

test.each<[Fields, string]>([
	[{ ...NEWS, 'Reply-To': 'bo@example.net' }, 'Are you ready for spring?'],
	[NEWS, 'Are you ready for spring?\nOur lamps are half price.\n\nPress: bo@example.net'],
	[{ Precedence: 'bulk', 'Reply-To': 'editor@mail.vendor.example' }, 'Ready for spring?'],
	[{ 'List-Id': '<lamps.example.net>', 'X-Original-From': 'bo@example.net' }, ASK],
	[{}, 'Thank you for your order.\nTotal: $20\nAccount: help@example.org'],
	[{}, 'Thank you for your order.\nTotal: $20\nQuestions?\nContact: care@vendor.example'],
	[{}, 'Order: 4711\nTotal: $20\nSupport: support@vendor.example'],
	[{}, 'Your invoice was paid by bo@example.net today.'],
	[{ ...AUTOMATIC, 'Reply-To': 'billing@example.net' }, 'Thank you for your payment.'],
	[{ ...AUTOMATIC, 'Reply-To': 'orders@vendor.example' }, 'It has shipped. Questions?'],
	[
		{ From: 'bo@example.net', 'Auto-Submitted': 'auto-replied' },
		'I am away until Monday.\nUrgent: eva@example.com',
	],
	[{ From: 'mailer-daemon@example.net' }, 'To: bo@example.com\nReason: User unknown'],
	[{ From: 'help@example.org', To: 'ana@example.com' }, 'Customer: ana@example.com'],
])('%j with %j is a sure notice', async (fields, body) => {
	const mail = await read(body, { From: 'noreply@vendor.example', ...fields });
	expect([mail.notice !== null, isDoubtful(mail.notice), mail.relayed]).toEqual([
		true,
		false,
		undefined,
	]);
});

test.each<[string, string?]>([
	[`${ASK}\n\nAna Silva\nTel: 555 0100\nEmail: office@lights.example`],
	[`${ASK}\n\nThanks, Ana\nE: studio@lights.example | W: lights.example`],
	[`Please cancel my order.\n\nAna\nE-Mail: office@lights.example\n\nNot for you? Then delete it.`],
	[`${ASK}\nPS: Is there any parking?\n\nAna\nEmail: office@lights.example`],
	[`${ASK}\n\n-- \nLights Ltd\nMail: office@shine.example`, 'as87@example.com'],
	[`${ASK}\n\nRegards\nAna Silva\nEmail: a.silva@lights.example`, 'lampfan@example.com'],
	[`${ASK}\n\nAna Silva\nBuyer\noffice@lights.example`, 'Ana Silva <as87@example.com>'],
	[`${ASK}\n\nPurchasing\nEmail: buying@lights.example`, 'as@lights.example'],
	[`<p>${ASK}</p>${table(['Ana Silva'], ['E', 'office@lights.example'])}`],
	['Quick question: is it in stock?\nAna\nEmail: office@lights.example'],
	['need a lamp\n\nAna Silva\nEmail: office@lights.example'],
	['Can I come at 10:30 on Monday?\nAna Silva\nE: office@lights.example', 'ana@example.com'],
	[`${ASK} My friend is bo@example.net`],
	[`My friend bo@example.net sent me.\n${ASK}`],
	[`${ASK}\nYou can also write to my husband at: bo@example.net`],
	[`${ASK}\nSecond address: lampfan@example.net`],
	[`${ASK}\nPlease send the invoice to:\nbo@example.net`, 'ana@example.com'],
	[`Hello,\nI want a voucher for a friend.\nName: Bo\nEmail: bo@example.net\n${ASK}\n\nAna`],
	[`Name: Ana Silva\nEmail: ana.silva@lights.example\nMessage: ${ASK}`],
	[`Name: Ana Silva\nEmail: ANA+lamps@example.com\nMessage: ${ASK}`],
	[`${ASK}\n\n> From: bo@example.net\n> Try that shop.\n\nIs he right?`],
])('%j is the sender’s own', async (body, From = 'Ana Silva <ana@example.com>') => {
	const { relayed, notice } = await read(body, { From });
	expect([relayed, notice]).toEqual([undefined, null]);
});

test('a reply that lists someone is no form', async () => {
	const fields = { From: 'bo@example.net', 'In-Reply-To': '<1@example.org>' };
	expect((await read(FIELDS, fields)).relayed).toBeUndefined();
});
