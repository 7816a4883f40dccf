import type { Block } from './block';
import { isHeader, isPrivateName } from './columns';
import { markerOfHeading } from './markers';

/** A Markdown table, or one with tabs that was pasted from a spreadsheet. */
export interface Table {
	separator: '|' | '\t';
	header: string[];
	/** Runs of tabs line the columns up, so an empty cell cannot be seen. */
	isPadded?: boolean;
}

const RULER = /^[-|: ]+$/;

export function isTableRuler(line: string): boolean {
	return RULER.test(line) && line.includes('|') && line.includes('-');
}

/** The table whose header is at `index`. */
export function tableAt(lines: string[], index: number): Table | undefined {
	const [line, next = ''] = [lines[index], lines[index + 1]];
	if (line.includes('|') && isTableRuler(next.trim())) {
		return { separator: '|', header: pipeCells(line) };
	}
	const hasCells = (row = ''): boolean => /\S\t+\S/.test(row);
	if (!hasCells(line) || !hasCells(next) || hasCells(lines[index - 1])) return undefined;
	const isPadded = line.includes('\t\t');
	const header = tabCells(line, isPadded);
	// "Monday, closed" above "Tuesday, 9 to 5" is no header.
	const isPlain = header.length > 2 || !/\t(\p{Ll}|Closed|Geschlossen)|\d/u.test(line);
	return isPlain && isHeader(header) ? { separator: '\t', header, isPadded } : undefined;
}

export function tableRow(
	{ separator, header, isPadded }: Table,
	line: string,
): Pick<Block, 'lines' | 'cells' | 'privateCells' | 'isMisaligned'> {
	const values = separator === '|' ? pipeCells(line) : tabCells(line, isPadded);
	const all = Array.from({ length: Math.max(header.length, values.length) }, (_, at) => ({
		column: header[at] ?? '',
		value: values[at] ?? '',
	}));
	const privateCells = all.filter(({ column }) => isPrivateName(column));
	const cells = all.filter((cell) => !privateCells.includes(cell));
	const named = cells.map(({ column, value }) => (value && column ? `${column}: ${value}` : value));
	const marker = header.some((name) => markerOfHeading(name) === 'internal') ? ['INTERNAL'] : [];
	const fits = isPadded ? values.length === header.length : values.length <= header.length;
	return {
		lines: [[...marker, ...named].filter(Boolean).join('; ')],
		cells,
		privateCells,
		isMisaligned: separator === '\t' && !fits,
	};
}

function pipeCells(row: string): string[] {
	const inner = row
		.trim()
		.replace(/^\|/, '')
		.replace(/(?<!\\)\|$/, '');
	return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

function tabCells(row: string, isPadded?: boolean): string[] {
	return row.split(isPadded ? /\t+/ : '\t').map((cell) => cell.trim());
}
