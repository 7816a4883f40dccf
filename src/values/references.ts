import type { Span } from '../text/tokens';
import type { FoundValue } from './values-in';

const RECORD = String.raw`order booking reservation invoice ticket reference ref case account job
	claim contract membership bestell(?:ung)? auftrag buchung reservierung rechnung vorgang kunden
	\p{L}{0,12}vertrag mitgliedschaft commande réservation facture dossier référence pedido reserva
	factura referencia ordine prenotazione fattura riferimento bestel(?:ling)? boeking reservering
	factuur encomenda fatura referência`.replace(/\s+/g, '|');
const MARKER = String.raw`#|n[°º]|(?:no|nr|n|ref)\b\.?|number|nummer|numéro|número|numero|reference|id\b|code\b`;
const LEAD = String.raw`about|regarding|on|for|zur|zum|your|my|our|(?:ihr|dein|mein|unser)\p{L}{0,2}|votre|ta|ma|su|tu|mi|suo|sua|tuo|tua|seu|uw|je|mijn`;

const CUE = String.raw`(?<!\p{L})(?<lead>(?:${LEAD}) )?(?:${RECORD})s?(?<marker>(?:[ -]?(?:${MARKER})){0,2}):? ?`;
const CODE = String.raw`(?<![\p{L}\d])(?<code>[\p{L}\d]{1,20}(?:[-/][\p{L}\d]{1,20}){0,3})(?![\p{L}\d]|[.,:]\d)`;
const REFERENCE = new RegExp(`${CUE}${CODE}`, 'dgiu');

/** A code of this shape needs no word before it that names a record. */
const SERIAL = /(?<![\p{L}\d-])(?!EUR|USD|GBP|CHF)[A-Z]{1,3}-\d{4,12}(?![\p{L}\d-])/gu;

/** Any less could be a count. */
const MIN_LENGTH = 3;

/**
 * The places where a reply names the customer's order or booking by the code that they gave.
 * `values` are the reply's, and a code that reads as an amount, a date or a time is none.
 */
export function echoedReferences(reply: string, values: FoundValue[], mail: string): Span[] {
	const written = new Set(mail.toUpperCase().split(/[^\p{L}\d/-]+/u));
	const named = new Set([...mail.matchAll(REFERENCE)].map((match) => match.groups!.code));
	const serials = [...reply.matchAll(SERIAL)]
		.filter(([code]) => written.has(code))
		.map(({ 0: code, index: start }) => ({ start, end: start + code.length }));
	const cued = [...reply.matchAll(REFERENCE)].flatMap((match) => {
		const { lead, marker, code } = match.groups!;
		const [start, end] = match.indices!.groups!.code;
		// "You can order 5000" has a record's word too.
		const isGiven = /\p{L}/u.test(code)
			? written.has(code.toUpperCase())
			: (lead || marker) && (named.has(code) || mail.includes(`#${code}`)) && written.has(code);
		const statesNothing = values
			.filter((value) => value.start >= start && value.start < end)
			.every(({ kind }) => kind === 'code' || kind === 'number' || kind === 'phone');
		return isGiven && statesNothing && code.length >= MIN_LENGTH && /\d/.test(code)
			? { start, end }
			: [];
	});
	return [...serials, ...cued];
}
