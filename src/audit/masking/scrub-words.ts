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

// The labels below are patterns. A space in one also stands for a hyphen, an underscore or nothing.

const patterns = (list: string): string[] => list.trim().split(/\s*[,\n]\s*/);

export const BIRTH_LABELS = patterns(String.raw`
	d[./]?o[./]?b, date of birth, birth date, birth day, b'?day, born, year of birth
	geburtsdatum, geburtstag, geboren, geb, geb\.? datum, geb\.? dat, jahrgang, geboortedatum
	date de naissance, naissance, né, née, né\(e\), ddn, nacimiento, nacid[oa], nací, nac
	nascita, nat[oa], nascimento, nascid[oa], nasci, data urodzenia, urodzon[ya], ur
	datum narození, narozena?, födelsedatum, född, fødselsdato, født, syntymäaika, syntynyt
	születési (?:dátum|idő), data nașterii, doğum tarihi, дата рождения, родил(?:ся|ась)
	дата народження, ημερομηνία γέννησης, 生年月日, 誕生日, 出生日期, 生日, 생년월일
`);

export const IDENTITY_LABELS = patterns(String.raw`
	passport, driv(?:ing|er['’]?s?) licen[cs]e, licen[cs]e (?:number|no|nr|#), licen[cs]e(?=:), dl, id (?:card|document|number|no)
	identity(?: card| document)?, identification, (?:national|state|personal|tax|government|photo) id
	national insurance, nino, ni (?:number|no), social insurance, nhs, medicare, tax (?:file|code), itin
	residence permit, green card, pps, aadhaar, nric, hkid
	(?:reise)?pass (?:nummer|nr), reisepass, (?:personal)?ausweis(?:nummer|nr)?, perso, führerschein(?:nummer|nr)?
	steuer id, (?:steuer)?identifikationsnummer, (?:sozial|kranken|renten)?versicher(?:ungs|ten)(?:nummer|nr), ahv
	passeport, permis(?: de conduire)?, (?:carte|pièce)(?: nationale)? d['’]identité, cni, titre de séjour, sécurité sociale
	pasaporte, dni, nie(?=:| [xyz]), nif, curp, cédula, (?:carn[eé]t?|permiso|licencia) de conducir, documento(?: de identidad)?
	passaporto, patente(?: di guida)?, carta d['’]identità, codice fiscale
	passaporte, cpf, cnh, rg, carta de condução, cartão de cidadão
	paspoort(?:nummer|nr)?, rijbewijs(?:nummer|nr)?, identiteitskaart, id kaart, documentnummer, bsn
	paszportu?, pesel, dow[oó]du? osobist(?:y|ego), praw[oa] jazdy, rodné číslo, číslo pasu
	personnummer, körkort(?:snummer)?, pasnummer, kørekort, førerkort, cpr, henkilötunnus, passin numero
	útlevél(?:szám)?, pașaport, pasaport, kimlik, паспорта?, パスポート番号, 旅券番号, 护照号码?, 身份证号码?, 여권번호
`);

export const CARD_CODE_LABELS = patterns(String.raw`
	cv[vcn]2?, cv2, ccv, csc, cid, cav2, card (?:security |verification )?(?:code|value), sec(?:urity|\.)? (?:code|number|digits)
	(?:code|digits|numbers?) on the back(?: of (?:the|my) card)?, (?:three|3) digit (?:code|number)
	(?:karten)?prüf(?:nummer|ziffer|zahl|code|wert), kpn, sicherheits(?:code|nummer)
	cryptogramme, code de sécurité, código de seguridad, código de segurança
	codice (?:di )?sicurezza, (?:beveiligings|veiligheids|controle)code, kod (?:bezpieczeństwa|zabezpieczający)
	säkerhetskod, sikkerhedskode, sikkerhetskode, kontrolcifre, turvakoodi, bezpečnostní kód, güvenlik kodu
	код безопасности, セキュリティコード, 安全码
`);

/** May stand between one of those labels and its value. */
export const LINKING_WORDS = words(`
	number num núm no nr n n° nº º code is are was on the in nummer numéro número numero numer ist lautet am der
	est le es el è il é em op dnia jest är er den visuel は 是
`);

/** How the months begin, in the languages of `BIRTH_LABELS` that write them so. */
export const MONTH_STEMS = words(`
	jan jän ene gen feb fév fev mar mär maa mrt apr avr abr may mai mag mei maj jun jui giu jul lug
	aug aoû ago sep set oct okt ott out nov dec dez déc dic
`);
