import { Problem } from '../problem';
import { findHiddenCharacter } from '../text/hidden-characters';

export interface Wording {
	locale: string;
	/** For a moment that is given with an offset or in UTC. */
	timeZone?: string;
}

const MAX_VALUE_LENGTH = 500;

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;
/** In UTC, midnight of the next day somewhere to the east. */
const EASTERN_MIDNIGHT =
	/^\d{4}-\d\d-\d\d[T ]((1\d|2[0-3]):00|(1[3489]|20):30)(:00(\.0+)?)? ?(Z|\+00:?00)$/;
const DECIMAL = /^-?\d{1,12}(\.\d{1,6})?$/;
const AMOUNT_NAME =
	/total|amount|price|balance|\bfee\b|deposit|refund|betrag|preis|summe|montant|prix|importe|precio|importo|prezzo|bedrag|prijs|totaal|valor|preço/i;
const YES_NO: Record<string, [string, string]> = {
	en: ['yes', 'no'],
	de: ['ja', 'nein'],
	fr: ['oui', 'non'],
	es: ['sí', 'no'],
	it: ['sì', 'no'],
	nl: ['ja', 'nee'],
	pt: ['sim', 'não'],
};

/** A row's field. "billing.email" reads into an object, and "items.name" into each of a list. */
export function fieldOf(row: unknown, name: string): unknown {
	if (Array.isArray(row)) return row.map((entry) => fieldOf(entry, name));
	if (typeof row !== 'object' || row === null) return undefined;
	const fields = row as Record<string, unknown>;
	if (Object.hasOwn(fields, name)) return fields[name];
	const [first, ...rest] = name.split('.');
	return Object.hasOwn(fields, first) ? fieldOf(fields[first], rest.join('.')) : undefined;
}

/** "orderId" and "order_id" as "Order id". */
export function labelOf(name: string): string {
	const words = name
		.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
		.replace(/[_.\s]+/g, ' ')
		.trim();
	return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A value as a reader would want it. An object has no such form, and gives nothing. */
export function valueText(value: unknown, name: string, wording: Wording): string {
	if (Array.isArray(value)) {
		const parts = value.map((entry) => valueText(entry, name, wording));
		return parts.filter(Boolean).join(', ');
	}
	if (value instanceof Date) return dateText(value.toJSON() ?? '', wording) ?? '';
	if (typeof value === 'boolean') {
		return (YES_NO[wording.locale.slice(0, 2)] ?? YES_NO.en)[value ? 0 : 1];
	}
	if (!['string', 'number', 'bigint'].includes(typeof value) || Number.isNaN(value)) return '';
	const text = String(value).trim();
	if (text.includes('.') && DECIMAL.test(text)) {
		// As text, "15.30" may be a time or a version, unless the field's name says otherwise.
		const isAmount = AMOUNT_NAME.test(labelOf(name));
		if (isAmount || typeof value === 'number') {
			const digits = { minimumFractionDigits: isAmount ? 2 : 0, maximumFractionDigits: 6 };
			const format = new Intl.NumberFormat(wording.locale, { ...digits, useGrouping: 'min2' });
			// "1.250" is a thousand and more in half of Europe.
			if (typeof value === 'number' || /\.\d\d?$/.test(text)) return format.format(Number(text));
		}
	}
	return dateText(text, wording) ?? text;
}

/** Undefined unless the value is a plain number and the currency a code such as EUR. */
export function moneyText(value: unknown, currency: string, locale: string): string | undefined {
	if (!DECIMAL.test(String(value).trim()) || !/^[a-z]{3}$/i.test(currency)) return undefined;
	return new Intl.NumberFormat(locale, { style: 'currency', currency }).format(Number(value));
}

/** On one line. Null for a value that may not go into a reply. */
export function literal(text: string): string | null {
	if (text.length > MAX_VALUE_LENGTH || findHiddenCharacter(text) >= 0) return null;
	return text.replace(/\s+/g, ' ');
}

/** A date that was picked in Berlin is stored as 23:00 of the day before. Only its zone tells the day. */
export function refuseUnclearDay(value: unknown): void {
	if (!EASTERN_MIDNIGHT.test(value instanceof Date ? value.toJSON() : String(value))) return;
	throw new Problem(
		'timeZoneMissing',
		"A row has a date whose day depends on the time zone in which it was entered. Set that as Timezone in the workflow's settings, or as timeZone in the library.",
	);
}

function dateText(text: string, { locale, timeZone }: Wording): string | undefined {
	if (!timeZone) refuseUnclearDay(text);
	const [, day, time = '00:00', offset] = ISO_DATE.exec(text) ?? [];
	const midnight = new Date(`${day}T00:00Z`);
	const moment = new Date(`${day}T${time}${offset ?? 'Z'}`);
	// JavaScript reads 30 February as a day in March.
	if (!moment.toJSON() || !midnight.toJSON()?.startsWith(day)) return undefined;
	const date = { day: 'numeric', month: 'long', year: 'numeric' } as const;
	// Databases give a plain date as midnight, in UTC or in their own zone.
	if (/^[0:.]+$/.test(time)) {
		return midnight.toLocaleDateString(locale, { ...date, timeZone: 'UTC' });
	}
	const zone = (offset && timeZone) || 'UTC';
	if (moment.toLocaleTimeString('en-GB', { timeZone: zone }) === '00:00:00') {
		return moment.toLocaleDateString(locale, { ...date, timeZone: zone });
	}
	return moment.toLocaleString(locale, {
		...date,
		hour: 'numeric',
		minute: '2-digit',
		timeZone: zone,
		timeZoneName: offset ? 'short' : undefined,
	});
}
