import { scrubText } from '../../../src/audit/masking/scrub-text';

/** The part in braces goes, and all else stays. */
function expectScrubbed(marked: string, placeholder: string) {
	const scrubbed = scrubText(marked.replace(/[{}]/g, ''));
	const card = /\d{4} \d{4} \d{4} \d{4}/;
	expect(scrubbed).toBe(marked.replace(/\{.*?\}/g, placeholder).replace(card, '[card]'));
}

test.each([
	'DOB {7/4/91}, two tickets',
	'D.O.B.: {1979-11-02}',
	'Date of birth (dd/mm/yyyy): {02/11/1979}',
	'Date of Birth:\n{2 November 1979}',
	'"date_of_birth": "{19791102}"',
	'My date of birth is {November 2nd, 1979}.',
	'I was born on the {2nd of November 1979} and need a ticket',
	'born in Leeds on {2 Nov 79}',
	'Her birthday is {March 3}',
	'birthdate={02-Nov-1979}',
	'Geburtsdatum: {02.11.1979}',
	'Bo Berg, geb. {2. 11. 1979}',
	'geboren am {2. März 1979} in Köln',
	'Je suis née le {1er août 1979} à Lyon',
	'Date de naissance : {02/11/1979}',
	'Fecha de nacimiento: {2 de noviembre de 1979}',
	'nato a Roma il {2/11/1979}',
	'Data de nascimento {02.11.79}',
	'Geboortedatum {2 mei 1979}',
	'Data urodzenia: {2 listopada 1979}',
	'Дата рождения: {02.11.1979}',
	'生年月日：{1979年11月2日}',
])('a birth date goes: %j', (text) => expectScrubbed(text, '[birthdate]'));

test.each([
	'Passport no. {K4R82M1} expires soon',
	'my passport number is {x12ab345}.',
	'Passport #{PA 123456}',
	'Passaporto n. {YB4417X}',
	'Pasaporte n.º {PAB41726}',
	"Driver's license: {D123-456-78}",
	'driving licence {BERGA711029AB9CD} attached',
	'Licence number {B072RRE2I55}',
	'National Insurance number {QQ 12 34 56 C} and my name',
	'License: {B07RE2I5}',
	'ID card: {L01X00T47}',
	'Personalausweisnummer: {T22K00129}',
	'Reisepass-Nr. {C01X00T47}',
	'Führerscheinnummer lautet {B072RRE2I55}',
	'Passeport n° {12AB34567}',
	'numéro de permis de conduire : {13AA00002}',
	'DNI {12345678-Z}',
	'Pasaporte {AAB123456}',
	'Codice fiscale {BRGNNA79S42H501X}',
	'Paspoortnummer {NW12K3PL4}',
	'Numer paszportu: {ZS 123456}',
	'henkilötunnus {021179-123A}',
])('an identity number goes: %j', (text) => expectScrubbed(text, '[id]'));

test.each([
	'CVV2: {123}',
	'CSC {123}, thanks',
	'CVC code is {123}',
	'CVV-Code {123}',
	'the three digits on the back are {123}',
	'Kartenprüfnummer: {123}',
	'Prüfziffer {123}',
	'cryptogramme visuel : {123}',
	'código de seguridad {1234}',
	'codice di sicurezza {123}',
	'beveiligingscode {123}',
	'{123} is the CVV',
	'4111 1111 1111 1111, 09/28, {123}',
	'4111 1111 1111 1111 exp 09/2028 code {123}',
	'4111 1111 1111 1111 gültig bis 09/28, Rückseite {123}',
])('a card code goes: %j', (text) => expectScrubbed(text, '[secret]'));

test.each([
	'4111 1111 1111 1111 123',
	'4111111111111111 09/28 737',
	'4111-1111-1111-1111 | 09/28 | 737',
	'Card 4111111111111111 / 0928 / 737',
])('no code is left straight behind the number in %j', (text) => {
	expect(scrubText(text)).not.toMatch(/123|737/);
});

test.each([
	'Delivery on 04/17/2026, please',
	'A birthday cake for 12 people',
	'Birthday party on 3 March 2026',
	'Do I need a passport on 3 March?',
	'My passport expires in 2027',
	'My passport 12.03.2027 is the last day',
	'Passport photos for 2 people',
	'Is a driving licence from 2019 enough?',
	'A licence for 25 seats',
	'Order ID A1B2C3',
	'Ich habe nie 25000 Punkte bekommen',
	'Newborn size 56',
	'Crypto 500 euros',
	'The security code is wrong',
])('%j stays', (text) => expect(scrubText(text)).toBe(text));

test('an amount behind a card stays', () => {
	expect(scrubText('4111 1111 1111 1111 was charged 120 twice')).toBe(
		'[card] was charged 120 twice',
	);
});

// In quadratic time any of these would outlast the test's timeout many times over.
test.each(['born in ', 'dob (', 'passport no ', 'passport A1 ', 'cvv: ', '[card] 1/22'])(
	'a long run of %j is scrubbed',
	(piece) => expect(scrubText(`${piece.repeat(30_000)} DOB 1.2.1980`)).toMatch(/\[birthdate\]$/),
);
