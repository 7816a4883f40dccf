import { Problem } from '../../problem';
import { columnLabel, roleOf } from '../columns';
import { dayOf } from '../dates';
import { valueText } from '../field-values';
import { cellMarkdown } from './cell';
import { DocumentWriter, escaped, type FactDocument } from './document';
import { refuseUnknownColumns, sameName, type TableOptions } from './table';
import { writeTable } from './write-table';

const MAX_CELLS = 500_000;
const MOMENT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** Reads a JSON list of objects, which is how rows from another node are handed over. */
export function readRows(
	json: string,
	options: TableOptions & { timeZone?: string },
): FactDocument {
	const rows = parseRows(json);
	const all = [...new Set(rows.flatMap(Object.keys))];
	// n8n's Notion node repeats a page's title as "name", beside the page's private address.
	const isNotion = all.some((name) => name.startsWith('property_'));
	const names = isNotion ? all.filter((name) => name.startsWith('property_')) : all;
	// Some nodes leave out a field that is empty in every row, as these two often are.
	const { quotable = [], validFrom = '', validUntil = '', areShared } = options.columns ?? {};
	refuseUnknownColumns(names, { quotable, areShared });

	if (rows.length * names.length > MAX_CELLS) {
		throw new Problem('tooManyFacts', `The rows have over ${MAX_CELLS} cells. Pass fewer.`);
	}

	const out = new DocumentWriter();
	for (const name of [validFrom, validUntil]) {
		if (name && !areShared && !names.some((it) => sameName(it, name))) {
			out.warnings.push(`No row has the column "${name}". Check its spelling.`);
		}
	}
	const limits = names.filter(
		(name) =>
			roleOf(name)?.startsWith('valid') || [validFrom, validUntil].some((it) => sameName(it, name)),
	);
	const cellOf = (value: unknown, name: string): string => {
		// Notion gives a date as { start, end }.
		const { start } = (value ?? {}) as { start?: unknown };
		if (typeof start === 'string' && limits.includes(name)) return start;
		if (typeof value === 'string' && MOMENT.test(value) && new Date(value).toJSON()) {
			if (value.includes('T00:00:00')) return value.slice(0, 10);
			if (limits.includes(name)) return dayOf(new Date(value), options.timeZone);
		}
		if (typeof value === 'string' || typeof value === 'number') return cellMarkdown(String(value));
		if ([value].flat().some((it) => it && typeof it === 'object')) {
			if (!quotable.length || quotable.some((it) => sameName(it, name))) {
				out.warnings.push(
					`The column "${name}" holds fields of its own, and is left out. Make it text in an Edit Fields node.`,
				);
			}
			return '';
		}
		return escaped(valueText(value, name, { locale: 'en' }));
	};
	const table = {
		header: names.map((name) => escaped(columnLabel(name))),
		rows: rows.map((row, index) => ({
			// Google Sheets says which row of the sheet it is.
			place: `Row ${Number(row.row_number) || index + 1}`,
			cells: names.map((name) => cellOf(Object.hasOwn(row, name) ? row[name] : '', name)),
		})),
	};
	writeTable(out, table, options);
	return out.finish();
}

function parseRows(json: string): Record<string, unknown>[] {
	let rows: unknown;
	try {
		rows = JSON.parse(json);
	} catch {
		// Refused below; the parser's own message would quote the file.
	}
	const isRow = (row: unknown): boolean =>
		typeof row === 'object' && row !== null && !Array.isArray(row);
	if (Array.isArray(rows) && rows.every(isRow)) return rows;
	throw new Problem('badRows', 'Facts in JSON must be a list of objects, one for each row.');
}
