import { labelOf } from './field-values';
import { markerOfHeading, opensSection } from './markers';
import { asksForSecrecy } from './secrecy';
import {
	ANSWER_LABELS,
	FROM_WORDS,
	NOTE_WORDS,
	QUESTION_LABELS,
	UNTIL_WORDS,
	VALID_WORDS,
} from './word-lists';

/** What a column of a spreadsheet is for, going by its name. */
export type Role =
	| 'question'
	| 'answer'
	| 'section'
	| 'validFrom'
	| 'validUntil'
	| 'status'
	| 'bookkeeping'
	| 'remarks';

const whole = (words: string): RegExp => new RegExp(`^(?:${words})$`, 'iu');

const ROLES: [Role, RegExp][] = [
	['question', whole(`q|faq|(?:\\p{L}+ )?${QUESTION_LABELS}|kundenfrage`)],
	['answer', whole(`a|reply|response|(?:\\p{L}+ )?${ANSWER_LABELS}`)],
	[
		'section',
		whole(
			'category|section|topic|kategorie|thema|bereich|rubrik|cat[ée]gorie|rubrique|thème|sujet|categor[ií]a|tema|secci[oó]n|argomento|sezione|onderwerp|assunto',
		),
	],
	['validFrom', whole(`${VALID_WORDS} ${FROM_WORDS}`)],
	['validUntil', whole(`${VALID_WORDS} ${UNTIL_WORDS}`)],
	[
		'status',
		whole(
			'status|state|statut|état|estado|stato|visibility|audience|sichtbarkeit|visibilité|visibilidad|visibilità|zichtbaarheid|visibilidade',
		),
	],
	[
		'bookkeeping',
		whole(
			'id|uuid|row number|tags|owner|author|assignee|(?:last )?(?:created|updated|modified|edited|reviewed)(?: (?:at|on|by|time))?|(?:erstellt|geändert)(?: am| von)?|bearbeiter',
		),
	],
	[
		'remarks',
		whole(
			'notes?|comments?|remarks?|memo|notiz(?:en)?|kommentare?|(?:be|an)merkung(?:en)?|remarques?|commentaires?|notas?|comentarios?|observaciones|commenti|notities?|opmerking(?:en)?|observaç(?:ão|ões)|comentários?',
		),
	],
];

const PRIVATE_NAME =
	/(?<!\p{L})(?:margins?|mark-?up|profit|cogs|suppliers?|vendor|(?:cost|purchase|buy(?:ing)?) (?:price|cost)|(?:our|unit) cost|costs? (?:to )?(?:us|me)|my (?:cost|price)|(?:we|i) pay|kostet (?:mich|uns)|(?:me|nous) (?:coûte|revient)|(?:me|nos) cuesta|(?:mi|ci) costa|kost (?:mij|ons)|(?:me|nos) custa|passwords?|secret|token|(?:staff|admin|agent|private) (?:notes?|comments?|info)|marge|gewinn|einkauf\p{L}*|ek(?:[- ]preis)?|lieferant(?:en)?|passwort|fournisseurs?|(?:prix|coût) d['’ ]achat|prix de revient|margen|proveedor|precio de (?:compra|cost[eo])|margine|fornitore|(?:prezzo|costo) d(?:i |['’])acquisto|inkoop\p{L}*|kostprijs|leverancier|margem|fornecedor|preço de (?:compra|custo))(?!\p{L})/iu;
const VALUE =
	/[$€£¥]\s?\d|\d\s?[$€£]|^[\d.,]*\d[.,]\d\d$|^\d{1,3}$|\d[:.]\d\d|\d ?[ap]m|@|:\/\/|\S+ \S+ \S.*[.?!]$/;

const NOTES = new RegExp(String.raw`(?<!\p{L})${NOTE_WORDS}(?!\p{L})`, 'iu');
const PEOPLE = whole(
	'(?:customer|client|guest|patient|employee)(?: name)?|kunde|kundenname|gast|mitarbeiter|cliente|paciente|paziente|klant|medewerker',
);

const EMPTY_NAME = whole(
	'details?|descriptions?|info(?:rmation)?s?|text|beschreibung|angaben?|détails?|detalles?|descripci[oó]n|informaci[oó]n|dettagli|descrizione|informazioni|(?:be|om)schrijving|informatie|detalhes|descrição|informações',
);

export const PUBLISHED = whole(
	'published|public|live|active|approved|visible|online|done|final|ready|customers?|clients?|guests?|everyone|kunden|clientes|clienti|klanten|external|veröffentlicht|öffentlich|aktiv|freigegeben|fertig|publiée?|acti(?:f|ve)|validée?|publicad[oa]|p[úu]blic[oa]|ac?tiv[oa]|apro[bv]ad[oa]|pubblicat[oa]|pubblico|attiv[oa]|gepubliceerd|openbaar|actief',
);
export const UNPUBLISHED = whole(
	'draft|hidden|archived|inactive|unpublished|outdated|(?:in |needs )?review|in progress|not started|staff|team|entwurf|inaktiv|archiviert|veraltet|brouillon|archivée?|inacti(?:f|ve)|borrador|ar(?:ch|qu)ivad[oa]|inac?tiv[oa]|ocult[oa]|bozza|archiviat[oa]|concept|gearchiveerd|inactief|rascunho',
);
export const YES = whole(
	'true|yes|y|x|1|✓|✔|✅|checked|ja|wahr|oui|vrai|s[ií]|sì|verdadero|vero|waar|sim|verdadeiro',
);
export const NO = whole('false|no|n|0|nein|falsch|non|faux|falso|nee|onwaar|não');

/** n8n's Notion node puts "property_" before each name. */
export function columnLabel(name: string): string {
	return /^[\p{L}\d_.]+$/u.test(name) && /_|^\p{Ll}/u.test(name)
		? labelOf(name.replace(/^property_/, ''))
		: name;
}

export function roleOf(name: string): Role | undefined {
	const label = labelOf(columnLabel(name));
	return ROLES.find(([, pattern]) => pattern.test(label))?.[0];
}

/** "Details", "Notes" and "Answer" tell a customer nothing about the cell under them. */
export function isEmptyName(name: string): boolean {
	return EMPTY_NAME.test(name) || (name.length > 1 && /answer|remarks/.test(roleOf(name) ?? ''));
}

/** By a marker, or by a word such as "margin" or "supplier". */
export function isPrivateName(name: string): boolean {
	const label = labelOf(name);
	return markerOfHeading(label) !== undefined || asksForSecrecy(name) || PRIVATE_NAME.test(label);
}

/** "Internal notes" and "Staff only" are; "Internal ID" and "Supplier" are only private. */
export function isPrivateNotes(name: string): boolean {
	const label = labelOf(name);
	const isForWords = NOTES.test(label) || opensSection(label, true);
	return asksForSecrecy(name) || (isForWords && markerOfHeading(label) === 'internal');
}

/** Whether a table that opens with this column lists people, such as this week's orders. */
export function isPeople(name: string): boolean {
	return PEOPLE.test(name);
}

/** Whether a row names columns, rather than holding prices, times or sentences. */
export function isHeader(cells: string[]): boolean {
	// Only a header leaves its first cell empty.
	if (!cells[0] || cells.some((cell) => roleOf(cell) === 'answer')) return true;
	const values = cells.filter((cell) => VALUE.test(cell.slice(0, 300)) || cell.length > 60);
	// "Guests, 1, 2, 3" counts up.
	return values.every((cell, at) => cell === String(at + 1)) && values.length !== 1;
}
