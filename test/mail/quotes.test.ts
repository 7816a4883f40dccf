import { readMail } from '../../src/mail';
import { html, message, type Fields } from './messages';

const textOf = async (body: string, fields?: Fields) =>
	(await readMail(message(body, fields))).text;
const REPLY = { Subject: 'Re: Your order' };
const SHOP = 'Lamp Shop <help@example.org>';

const ATTRIBUTIONS = [
	`On Tue, 4 Mar 2025 at 09:15, ${SHOP} wrote:`,
	'On 3/4/25 9:15 AM, Lamp Shop wrote:',
	`On Tuesday, March 4, 2025 at 09:15:02 AM GMT+1, ${SHOP} wrote:`,
	`Am Di., 4. März 2025 um 09:15 Uhr schrieb ${SHOP}:`,
	'Am 04.03.25 um 09:15 schrieb Lamp Shop:',
	`${SHOP} hat am 04.03.2025 09:15 CET geschrieben:`,
	`${SHOP} schrieb am Di., 4. März 2025, 09:15:`,
	`Le mar. 4 mars 2025 à 09:15, ${SHOP} a écrit\u00a0:`,
	`El mar, 4 mar 2025 a las 9:15, Lamp Shop (<help@example.org>) escribió:`,
	`En martes, 4 de marzo de 2025, 09:15:02 CET, ${SHOP} escribió:`,
	`Il giorno mar 4 mar 2025 alle ore 09:15 ${SHOP} ha scritto:`,
	`Op di 4 mrt 2025 om 09:15 schreef ${SHOP}:`,
	'Lamp Shop schreef op 2025-03-04 09:15:',
	`Em ter., 4 de mar. de 2025 às 09:15, ${SHOP} escreveu:`,
	`${SHOP} escreveu no dia terça, 4/03/2025 à(s) 09:15:`,
	`wt., 4 mar 2025 o 09:15 ${SHOP} napisał(a):`,
	`Wiadomość napisana przez ${SHOP} w dniu 04.03.2025, o godz. 09:15:`,
	`út 4. 3. 2025 v 9:15 odesílatel ${SHOP} napsal:`,
	`Den tis 4 mars 2025 kl 09:15 skrev ${SHOP}:`,
	`tir. 4. mar. 2025 kl. 09.15 skrev ${SHOP}:`,
	`ti 4. maalisk. 2025 klo 9.15 ${SHOP} kirjoitti:`,
	`${SHOP} kirjoitti 4.3.2025 kello 9.15:`,
	`${SHOP} ezt írta (időpont: 2025. márc. 4., K, 9:15):`,
	`вт, 4 мар. 2025 г. в 09:15, ${SHOP}:`,
	'04.03.2025 09:15, Lamp Shop пишет:',
	`Вторник, 4 марта 2025, 9:15 +03:00 от ${SHOP}:`,
	`${SHOP}, 4 Mar 2025 Sal, 09:15 tarihinde şunu yazdı:`,
	`Στις Τρί 4 Μαρ 2025 στις 9:15 π.μ., ο/η ${SHOP} έγραψε:`,
	`${SHOP} 于2025年3月4日周二 09:15写道：`,
	`2025年3月4日(火) 9:15 ${SHOP}:`,
	`2025년 3월 4일 (화) 오전 9:15, ${SHOP}님이 작성:`,
	`\u202bבתאריך יום ג׳, 4 במרץ 2025 ב-9:15 מאת ${SHOP}:\u202c`,
];

describe.each(ATTRIBUTIONS)('%s', (line) => {
	test('goes with the quotation under it', async () => {
		expect(await textOf(`Blue, please\n${line}\n> Which colour?\n> Lamp Shop`)).toBe(
			'Blue, please',
		);
	});

	test('goes with an unmarked message under it', async () => {
		expect(await textOf(`Blue, please.\n\n${line}\n\nWhich colour?`)).toBe('Blue, please.');
	});

	test('is found when it is wrapped at its address or before its last word', async () => {
		for (const wrapped of [line.replace('<', '<\n'), line.replace(/ (?=\S+$)/, '\n')]) {
			expect(await textOf(`Blue.\n\n${wrapped}\n\n> Which colour?`)).toBe('Blue.');
		}
	});

	test('is found wherever it is wrapped behind a long name', async () => {
		const long = line.replace('Lamp Shop', 'Lamp and Shade Shop Customer Care');
		for (const { index } of long.matchAll(/(?<=.{55}) /g)) {
			const wrapped = `${long.slice(0, index)}\n${long.slice(index + 1)}`;
			const text = await textOf(`Blue.\n\n${wrapped}\n\n> Which colour?`, REPLY);
			expect([wrapped, text]).toEqual([wrapped, 'Blue.']);
		}
	});

	test('is found inside the quotation, where Apple Mail puts it', async () => {
		expect(await textOf(`Blue.\n\n> ${line}\n> Which colour?`)).toBe('Blue.');
	});
});

test.each([
	`From: ${SHOP}\nSent: Tuesday, March 4, 2025 9:15 AM\nTo: Ana\nSubject: Your order`,
	`________________________________\nVon: Lamp Shop\nGesendet: 4. März 2025 09:15\nAn: Ana\nBetreff: Lampe`,
	`*De :* ${SHOP}\n*Envoyé :* mardi 4 mars 2025 09:15\n*À :* Ana\n*Objet :* Lampe`,
	`Da: ${SHOP}\n\nInviato: martedì 4 marzo 2025 09:15\n\nA: Ana\n\nOggetto: Lampada`,
	`Gesendet: Dienstag, 04. März 2025 um 09:15 Uhr\nVon: ${SHOP}\nAn: Ana\nBetreff: Lampe`,
	`发件人：${SHOP}\n发送时间：2025年3月4日 9:15\n收件人：Ana\n主题：灯`,
	`________________________________\nSaatja: ${SHOP}\nSaadetud: 4. märts 2025 09:15\nAdressaat: Ana\nTeema: Lamp`,
	'-----Oorspronkelijk bericht-----',
	'In a message dated 3/4/2025 9:15:02 A.M. Eastern Time, help@example.org writes:',
	`>>> ${SHOP} 03/04/25 9:15 AM >>>`,
	`________________________________\nFrom: ${SHOP}\nSent: Monday\nTo: Ana`,
	'-------- Mensaje original --------De: Lamp Shop Fecha: 4/3/25 9:15',
	'---- On Tue, 04 Mar 2025 09:15:02 +0100 Lamp Shop wrote ----',
	'##- Please type your reply above this line -##',
])('an earlier message is dropped from its head on: %j', async (head) => {
	expect(await textOf(`Blue.\n\n${head}\n\nWhich colour?`, REPLY)).toBe('Blue.');
});

test('copied header lines open history even where the subject shows no reply', async () => {
	const head = `From: ${SHOP}\nDate: Tue, 4 Mar 2025 09:15:02 +0100`;
	expect(await textOf(`Blue.\n\n${head}\n\nWhich colour?`)).toBe('Blue.');
});

const WROTE = ATTRIBUTIONS[0];

test('inline answers keep their questions and lose the quotation after the last answer', async () => {
	const answers = `${WROTE}\n> Which colour?\nBlue.\n> How many?\n\nTwo.`;
	expect(await textOf(`${answers}\n\n> Kind regards\n> Lamp Shop`, REPLY)).toBe(answers);
	expect(await textOf(answers, REPLY)).toBe(answers);
});

test('an answer under the quotation stays', async () => {
	expect(await textOf(`${WROTE}\n> Which colour?\n\nBlue.`)).toBe('Blue.');
});

test('quotations that follow each other go together', async () => {
	expect(await textOf(`Blue.\n\n${WROTE}\n> Well?\n\n${WROTE}\n> Which colour?`)).toBe('Blue.');
});

test('the unmarked tail of a wrapped quoted line is no answer', async () => {
	const long = '> We have the lamp in several colours and would like to know which of them';
	expect(await textOf(`Blue.\n\n${WROTE}\n${long}\nyou want.\n> Lamp Shop`)).toBe('Blue.');
});

test.each([
	'Le colis est cassé',
	'On Monday I ordered two',
	'Write to Ana <ana@example.com>',
	'On 3 March 2025 I paid',
])('the line above an attribution stays: %s', async (own) => {
	expect(await textOf(`Hello\n${own}\n${WROTE}\n> Which colour?`)).toBe(`Hello\n${own}`);
});

test.each([
	'Can I book this?\n\nFrom: Lisbon\nTo: Porto\nDate: 4 March 2025 09:15\n\nTwo adults.',
	'On 3 March 2025 your colleague wrote:\n\nWe will refund you.\n\nWhere is the money?',
	'On 3 March 2025 at 10:00 I got this:\n\n> Error 42\n> Try again\n> Code 7',
	'You wrote:\n> Shipping is free.\nSo why was I charged?',
	'This is what the courier sent:\n> Parcel lost',
	'The page only shows\n\n> Error 42',
	'On 3 March 2025 at 10:00 I sent these to help@example.org:\n\nA receipt and a photo.',
	'I sent the form on 3 March 2025 at 10:00 with these details:\n\nTwo lamps.',
	'Please send it to ana@example.com:\n> 1 lamp\n> 2 bulbs\n> 1 shade',
	`See this.\n\nBegin forwarded message:\n\n> From: ${SHOP}\n> Date: 4 March 2025 09:15\n>\n> Hello`,
	`Siehe unten.\n\n-------- Weitergeleitete Nachricht --------\nVon: ${SHOP}\nDatum: 4.3.2025 09:15\n\nHallo`,
	`My answers below.\n\n-----Original Message-----\nWhich colour? BLUE`,
	'See my comments in red.\n\n-----Original Message-----\nWhich colour? BLUE',
	'Meine Antworten stehen unten.\n\n-----Original Message-----\nWelche Farbe? BLAU',
	'On 3 March 2025 at 10:00 the courier said:\n\nNobody home.\n\nBut I was.',
	'Am 03.03.2025 um 10:00 schrieb ich Ihnen:\n\nBitte stornieren.',
	'On 3 March 2025 at 10:00 DHL said:\n\nNobody home.',
	'Am 3.3.2025 um 10:00 bestellt mit ana@example.com:\nZwei Lampen.',
	'2025-03-03 10:00:01 sent to <bo@example.com>:\n550 refused',
	'On 3 March 2025 I sent this:\n> Please cancel.',
	'From: Ana <ana@example.com>\nDate: 4 March 2025 09:15\nSubject: Lamp\n\nAre you open?',
	`I got this:\n\nFrom: ${SHOP}\nSent: 4 March 2025 09:15\nTo: Ana\n\nPay now.\n\nIs it yours?`,
	'Your price for\n>10 lamps\n>50 lamps\n>100 lamps',
])('nothing is dropped from %j', async (rest) => {
	// With no words above it, a text that was wrongly taken for history would stay anyway.
	const body = `Hello,\n\n${rest}`;
	expect(await textOf(body)).toBe(body);
});

test('a message that is nothing but history stays whole', async () => {
	const body = `${WROTE}\n> Nothing was added to this.`;
	expect(await textOf(body)).toBe(body);
});

test.each([
	`------- Original Message -------\n${WROTE}`,
	`-----Original Message-----\nFrom: ${SHOP}\nSent: 4 March 2025 09:15\nTo: Ana\nSubject: Lamp`,
	`From: ${SHOP}\nSent: 4 March 2025 09:15\nTo: Ana\nSubject: Lamp`,
])('an answer under a marked quotation stays, below the head %j', async (head) => {
	expect(await textOf(`Hello,\n\n${head}\n\n> Which colour?\n\nBlue.`, REPLY)).toBe(
		'Hello,\n\nBlue.',
	);
});

test("a forward keeps the message under Outlook's head", async () => {
	const body = `Is this yours?\n\nFrom: ${SHOP}\nSent: 4 March 2025 09:15\nSubject: Invoice\n\nPay now.`;
	expect(await textOf(body, { Subject: '[External] FW: Invoice' })).toBe(body);
});

test('a web form keeps its From and Date lines', async () => {
	const body =
		'New enquiry\n\nFrom: ana@example.com\nTo: Sales\nDate: 4 March 2025 09:15\n\nAre you open?';
	expect(await textOf(body, { From: 'wordpress@example.org', 'Reply-To': 'ana@example.com' })).toBe(
		body,
	);
});

const LINKED = 'Lamp Shop &lt;<a href="mailto:help@example.org">help@example.org</a>&gt;';

test.each([
	`<div class="gmail_quote"><div class="gmail_attr">Ar Maw, 4 Maw 2025 am 09:15 ysgrifennodd ${LINKED}:<br></div><blockquote>Which colour?</blockquote></div>`,
	`<blockquote type="cite"><div>On 4 Mar 2025, at 09:15, ${LINKED} wrote:</div><br><div>Which colour?</div></blockquote>`,
	`<div class="yahoo_quoted"><div>Le mardi 4 mars 2025 à 09:15:02 UTC+1, ${LINKED} a écrit :</div><div><br></div><div>Quelle couleur ?</div></div>`,
	`<hr><div><b>Van:</b> ${LINKED}<br><b>Verzonden:</b> 4 maart 2025 09:15<br><b>Aan:</b> Ana</div><div>Welke kleur?</div>`,
	`<div style="border:none;border-top:solid #E1E1E1 1.0pt"><p class=MsoNormal><b>No:</b> ${LINKED}<br><b>Nosūtīts:</b> 2025. gada 4. marts 09:15<br><b>Kam:</b> Ana<br><b>Tēma:</b> Lampa</p></div><p>Kāda krāsa?</p>`,
])('HTML history is dropped: %s', async (history) => {
	const mail = await readMail(html(`<div>Blue.</div><br>${history}`, REPLY));
	expect(mail.text).toBe('Blue.');
	expect(mail.fullText).toContain('help@example.org');
});

test("text that the writer indented in an HTML editor is the writer's own", async () => {
	const body = 'I need<blockquote style="margin:0 0 0 40px;border:none">two lamps</blockquote>';
	expect((await readMail(html(body, REPLY))).text).toBe('I need\n\ntwo lamps');
});

test.each([
	'From: Bo <bo@example.net>\nSent: 4 March 2025 09:15\nTo: Ana\nSubject: Lamp',
	'________________________________\nVon: Bo\nGesendet: 4. März 2025 09:15\nAn: Ana\nBetreff: Lampe',
	'-----Message d’origine-----\nDe : bo@example.net',
	'On 4 Mar 2025 at 09:15, Bo <bo@example.net> wrote:',
])('what is pasted into a new thread stays, and goes from a reply: %j', async (head) => {
	const body = `My neighbour has no mail of his own.\n\n${head}\n\nSend two lamps.`;
	const id = { 'Message-ID': '<1@example.com>' };
	expect(await textOf(body, id)).toBe(body);
	expect(await textOf(body, { ...id, ...REPLY })).toBe('My neighbour has no mail of his own.');
});
