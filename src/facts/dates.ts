import { Recent } from '../recent';

const LOCALES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];
const MONTH = String.raw`(\p{L}{3,10})\.?`;
const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th|er|[.º°])?`;
const DATE = new RegExp(
	String.raw`(?<![\p{L}\d])(?:(\d{4})[-/](\d\d?)[-/](\d\d?)|(\d\d?)([./-])(\d\d?)\5(\d{4})` +
		String.raw`|${DAY} (?:de |of )?${MONTH},? (?:de )?(\d{4})|${MONTH} ${DAY},? (\d{4}))(?!\d)`,
	'iu',
);

let months: Map<string, number> | undefined;

function monthNumber(name: string): number {
	months ??= new Map(
		LOCALES.flatMap((locale) => {
			const { format } = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
			return Array.from({ length: 12 }, (_, at) =>
				format(Date.UTC(2000, at)).toLowerCase(),
			).flatMap((month, at) =>
				[3, 4, 10].map((length) => [month.slice(0, length), at + 1] as const),
			);
		}),
	);
	return months.get(name.toLowerCase()) ?? 0;
}

function isoDay(year: string, month: string | number, day: string): string[] {
	const text = `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
	return new Date(text).toJSON()?.startsWith(text) ? [text] : [];
}

/** The ISO days that a text may name, or else its month, as 2026-12. "01/02/2026" has two readings. */
export function readingsOf(text: string): string[] {
	const [day, month] = [DATE.exec(text), DATE.exec(`1 ${text}`)];
	if (day) return daysOf(day);
	return month ? daysOf(month).map((it) => it.slice(0, 7)) : [];
}

function daysOf(match: RegExpMatchArray): string[] {
	if (match[1]) return isoDay(match[1], match[2], match[3]);
	if (match[8]) return isoDay(match[10], monthNumber(match[9]), match[8]);
	if (match[11]) return isoDay(match[13], monthNumber(match[11]), match[12]);
	const [first, separator, second, year] = match.slice(4);
	// Nobody puts the month first between dots.
	return [
		...isoDay(year, second, first),
		...(separator === '.' ? [] : isoDay(year, first, second)),
	];
}

/** Making one is slow, and collecting thousands stalls the process. */
const dayFormats = new Recent<Intl.DateTimeFormat>(8);

export function dayOf(date: Date, timeZone?: string): string {
	// Sweden writes its dates as ISO does.
	const format = dayFormats.get(timeZone ?? '') ?? new Intl.DateTimeFormat('sv', { timeZone });
	dayFormats.set(timeZone ?? '', format, 1);
	return format.format(date);
}
