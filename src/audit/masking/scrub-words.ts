// Words that say what the number or value beside them is. All are lower case.

const words = (list: string): string[] => list.trim().split(/\s+/);

export const PHONE_WORDS = words(`
	phone telephone tel ph mobile mob cell cellphone fax call dial sms whatsapp landline hotline
	telefon telefonnummer rufnummer handy mobil téléphone tél portable teléfono telefono móvil
	celular cellulare telefone telefoon telefoonnummer mobiel
`);

/** What follows one of these is the business's own number, and names no person. */
export const REFERENCE_WORDS = words(`
	order invoice ticket case booking reservation quote receipt rma sku po isbn ean article item
	model part version build error
	bestellung bestellnummer auftrag auftragsnummer rechnung rechnungsnummer buchung artikel
	commande facture réservation pedido factura reserva ordine fattura bestelling factuur
`);

/** May stand between a phone word and its number. */
export const FILLER_WORDS = words('number no nr is me us at on ist nummer numéro número');

/** May stand between a reference word and its number. */
export const NUMBER_WORDS = words('number no nr num id ref nummer numéro número n° nº');

export const MONTH_WORDS = words(`
	jan january feb february mar march apr april may jun june jul july aug august sep sept
	september oct october nov november dec december
`);

export const CURRENCY_WORDS = words(`
	usd eur gbp chf jpy cny inr cad aud nzd sek nok dkk pln czk huf brl mxn zar krw idr vnd rub
	kr zł kč rs rp dollar dollars euro euros pound pounds yen francs rupees
	ft bgn лв руб грн uah tl isk kronor kroner franken złotych
`);

/** A colon, an equals sign or "is" after one of these introduces a secret. */
export const PASSWORD_WORDS = words(`
	password passwd pwd passphrase passcode passwort kennwort wachtwoord contraseña senha
	hasło heslo lösenord passord adgangskode salasana jelszó şifre пароль palavra-passe
`).concat('mot de passe');

/** In "my password is wrong", the last word is not the password. */
export const STATE_WORDS = words(`
	wrong incorrect invalid correct right valid weak strong safe secure lost gone stolen forgotten
	broken unknown old new fine ok okay empty blank long short below above here set reset sent
	falsch ungültig abgelaufen weg invalide incorrecta
`);

/** Also everyday words, so the value must look like a secret too. */
export const KEY_WORDS = words(`
	secret token key auth authorization credential credentials signature sig pass pw
	session sessionid sid cookie
`);

/** Joined to a key word, as in `apiKey`. Other letters before one make another word: `monkey`. */
export const KEY_PREFIXES = words('api access auth client secret private refresh session app id');

/** Followed by a few digits, these are secrets. */
export const CODE_WORDS = words(`
	pin cvv cvv2 cvc otp tan geheimzahl sicherheitscode bestätigungscode pincode verificatiecode
`).concat(
	'your code',
	'access code',
	'sms code',
	'code de vérification',
	'código de verificación',
	'codice di verifica',
	'pin code',
	'security code',
	'verification code',
	'login code',
	'one-time code',
);
