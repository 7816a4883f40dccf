import type { Entry } from './entry';
import { isLimiting } from './limiting-headings';

const NUMBER = /\d+(?:[.,:]\d+)*/g;
/** A number with a unit is a value. One without may be a name, as in "Room 2". */
const UNIT_AFTER =
	/^ ?(?:[$€£%]|eur|usd|gbp|chf|[ap]m\b|h\b|uhr|min|hour|(?:working |business )?day|week|month|year|(?:werk)?tag|stunde|woche|monat|jahr|jour|heure|mois|d[ií]a|hora|mes|giorn|or[ae]\b|dag|uur|maand|k[gm]\b)/i;
const UNIT_BEFORE = /(?:[$€£]|EUR|USD|CHF) ?$/;
/** "Delivery costs $8" and "The delivery is $9" say the same thing. */
const FILLER =
	/(?<!\p{L})(?:an?|the|our|is|are|costs?|der|die|das|ist|kostet|beträgt)(?!\p{L})|[^\p{L}\d$€£%]/gu;

/** For each fact that repeats an earlier one with another value, the earlier one. */
export function contradictions(entries: Entry[]): Map<Entry, Entry> {
	const first = new Map<string, { entry: Entry; value: string }>();
	const opposed = new Map<Entry, Entry>();
	for (const entry of entries) {
		const text = entry.ownText.toLowerCase();
		// A fragment says nothing without its headings, and a sentence holds wherever it stands.
		const isFragment =
			entry.cells !== undefined || text.split(' ', 3).length < 3 || /^(it|costs) /.test(text);
		const scope = entry.headings.filter(
			(it) => isFragment || it === entry.question || isLimiting(it),
		);
		const leadIn = entry.text.slice(0, entry.text.indexOf(entry.ownText));
		const own = entry.headings.reduce((rest, heading) => rest.replace(`${heading}: `, ''), leadIn);
		for (const { 0: value, index } of [...text.matchAll(NUMBER)].slice(0, 8)) {
			const [before, after] = [text.slice(0, index), text.slice(index + value.length)];
			if (!UNIT_BEFORE.test(entry.ownText.slice(0, index)) && !UNIT_AFTER.test(after)) continue;
			// The number that opens a line or names a row is what the line is about.
			if (!/\p{L}/u.test(before) || (entry.cells && !before.includes('; '))) continue;
			const key = [...scope, own, before.replace(FILLER, ''), after.replace(FILLER, '')].join('\n');
			const earlier = first.get(key);
			if (!earlier) first.set(key, { entry, value });
			else if (amountOf(earlier.value) !== amountOf(value)) opposed.set(entry, earlier.entry);
		}
	}
	return opposed;
}

function amountOf(value: string): string {
	return value.replace(/[.,:]00$/, '').replace(/[.,:]/g, '.');
}
