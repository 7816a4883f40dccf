import { Problem } from '../../problem';
import { labelOf, valueText } from '../field-values';
import { type Document, tableLine } from './document';
import { refuseWide } from './header';
import { cellText } from './html';

const MAX_CELLS = 500_000;
/** n8n's Google Sheets and Data Table nodes add these to each row. */
export const ADDED = ['row_number', 'id', 'createdAt', 'updatedAt'];

/** Reads a JSON list of objects, which is how rows from another node are handed over. */
export function readRows(json: string, timeZone?: string): Document {
	const objects = parseRows(json);
	const names = [...new Set(objects.flatMap(Object.keys))].filter((it) => !ADDED.includes(it));
	refuseWide(names.length);
	if (objects.length * names.length > MAX_CELLS) {
		throw new Problem('tooManyFacts', `The rows have over ${MAX_CELLS} cells. Pass fewer.`);
	}
	const warnings = new Set<string>();
	const cellOf = (value: unknown, name: string): string => {
		if (typeof value === 'number') return String(value);
		if ([value].flat().some((it) => it && typeof it === 'object')) {
			warnings.add(
				`The column "${name}" holds fields of its own, and is left out. Make it text in an Edit Fields node.`,
			);
		}
		const isText = typeof value === 'string' && !/^\d{4}-\d\d-\d\dT/.test(value);
		return isText
			? cellText(value.replace(/\r\n?/g, '\n'))
			: valueText(value, name, { locale: 'en', timeZone });
	};
	const rows = objects.map((row, at) => ({
		number: Number(row.row_number) || at + 1,
		cells: names.map((name) => cellOf(Object.hasOwn(row, name) ? row[name] : '', name)),
	}));
	// Google Sheets calls a column with no name "col_3".
	const cells = names.map((name) =>
		/^col_\d+$/.test(name) ? '' : /^\p{Ll}\S*$/u.test(name) ? labelOf(name) : name.trim(),
	);
	const origin = objects.some((row) => 'row_number' in row) ? 'spreadsheet' : 'database';
	return {
		lines: [tableLine({ header: { number: 1, cells }, rows, origin })],
		warnings: [...warnings],
	};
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
