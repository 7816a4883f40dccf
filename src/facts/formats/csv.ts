import type * as Csv from 'csv-parse/sync';
import { Problem } from '../../problem';
import { columnLabel, isHeader, roleOf } from '../columns';
import { markerOfHeading } from '../markers';
import { cellMarkdown } from './cell';
import { DocumentWriter, escaped, type FactDocument } from './document';
import { refuseUnknownColumns, type Table, type TableOptions } from './table';
import { writeTable } from './write-table';

const SEPARATORS = ['\t', ';', ',', '|'];
/** Excel's own way to name the separator. */
const NAMED_SEPARATOR = /^"?sep=(.)"?\s*$/im;
const EXPORT_NOTE = /^(#.*:|\/\/|(exported|generated|printed|created|exportiert|erstellt)\b)/i;
const SAMPLE_ROWS = 50;
const NO_HEADER =
	'A table has no header, so all its columns are quotable. Add a first row that names them.';

function parse(text: string, delimiter: string, to?: number): string[][] {
	const rows = (require('csv-parse/sync') as typeof Csv).parse(text, {
		delimiter,
		record_delimiter: ['\r\n', '\n', '\r'],
		relax_column_count: true,
		relax_quotes: true,
		ltrim: delimiter !== '\t',
		to,
	});
	return rows.map((cells) => cells.map((cell) => cell.trim()));
}

function filled(cells: string[]): number {
	return cells.filter(Boolean).length;
}

/** The first rows, cut by the separator with which most of them are as wide as the header. */
function sample(text: string): { separator: string; rows: string[][]; fit: number } {
	const named = NAMED_SEPARATOR.exec(text.slice(0, 12))?.[1];
	const tries = (named ? [named] : SEPARATORS).map((separator) => {
		let rows: string[][] = [];
		try {
			rows = parse(text, separator, SAMPLE_ROWS).filter(filled);
		} catch {
			// A quote that never closes: either the wrong separator, or `readCsv` will report it.
		}
		const widths = rows.map(({ length }) => length).filter((width) => width > 1);
		const alike = widths.slice(0, 4).map((width) => widths.filter((it) => it === width).length);
		// An editor may have cut the tabs off the end of a row.
		const fitting = separator === '\t' ? widths.length : Math.max(0, ...alike);
		return { separator, rows, fit: fitting / (rows.length || 1) };
	});
	// Commas also stand in prices and sentences, so a rarer separator wins a close call.
	const most = Math.max(...tries.map(({ fit }) => fit));
	return tries.find(({ fit }) => fit >= 0.7 * most) ?? tries[0];
}

/** Whether text with no file name is a table, and not sentences that have commas. */
export function looksLikeCsv(text: string): boolean {
	const start = text.slice(0, 2000);
	// A pasted table may have a title, but no further Markdown.
	const afterTitle = start.replace(/^\s*(# .*\r?\n)+/, '');
	if (/^\s*[-*•|] /.test(afterTitle) || /^#+ /m.test(afterTitle)) return false;
	if (!/[\t;,]/.test(start)) return false;
	if (NAMED_SEPARATOR.test(start.slice(0, 12))) return true;
	const { separator, rows } = sample(text.slice(0, 50_000));
	const at = rows.findIndex((cells) => filled(cells) > 1);
	const [header, ...body] = rows.slice(at);
	if (at < 0 || at > 3 || !body.length || separator === '|') return false;
	const roles = header.map(roleOf);
	if (roles.includes('question') && roles.includes('answer')) return true;
	const isName = (name: string): boolean => name.split(' ').length <= 4 && !/[.!?]$|: /.test(name);
	const isSpaced = separator !== '\t' && start.includes(`${header[0]}${separator} `);
	const hasTabs = separator === '\t' && header.length > 2;
	const fitting = body.filter(({ length }) => length === header.length || (hasTabs && length > 1));
	const mayBeValue = header.length === 2 && /\d|^(closed|geschlossen)$/i.test(header[1]);
	return (
		isHeader(header) &&
		header.every(isName) &&
		!isSpaced &&
		!mayBeValue &&
		fitting.length >= 0.8 * body.length
	);
}

export function readCsv(source: string, options: TableOptions): FactDocument {
	const { separator, fit } = sample(source);
	const text = source.replace(/^"?sep=."?[^\S\r\n]*/i, '');
	const rows = parseAll(text, fit ? separator : ',');
	const out = new DocumentWriter();
	const width = rows.reduce((most, cells) => Math.max(most, filled(cells)), 0);
	const firstColumn = rows.reduce(
		(least, cells) => (filled(cells) ? Math.min(least, cells.findIndex(Boolean)) : least),
		Infinity,
	);
	const headers: string[] = [];
	let table: (Table & { names?: string }) | undefined;
	let hasText = false;
	let followsCaption = false;
	const close = (): void => table && writeTable(out, table, options);

	rows.forEach((all, index) => {
		const cells = all.slice(firstColumn);
		if (!filled(cells) || cells.join() === table?.names) return;
		const place = `Row ${index + 1}`;
		if (
			!table &&
			EXPORT_NOTE.test(cells.find(Boolean) ?? '') &&
			filled(cells) < Math.max(2, width)
		) {
			out.place = place;
			return out.withhold(cells.join(' '), 'comment');
		}
		const followsGap = !filled(rows[index - 1] ?? []);
		const next =
			rows
				.slice(index + 1, index + 4)
				.find(filled)
				?.slice(firstColumn) ?? [];
		if (width > 1 && isCaption(cells, next, table, followsGap)) {
			close();
			table &&= { ...table, rows: [] };
			out.place = place;
			const caption = escaped(cells.filter(Boolean).join(' – ').replace(/^#+ /, ''));
			const isSentence = /[.!]$|: /.test(caption) && !markerOfHeading(caption);
			out.paragraph([isSentence ? caption : `${hasText ? '##' : '#'} ${caption}`]);
			hasText = followsCaption = true;
			return;
		}
		const startsAnew = (followsGap || followsCaption) && isNewHeader(cells, next, table);
		hasText = true;
		followsCaption = false;
		if (!table || startsAnew) {
			close();
			const isNamed =
				isHeader(cells) && (width > 1 || roleOf(cells[0]) || cells[0].split(' ').length === 1);
			table = {
				rows: [],
				names: cells.join(),
				header: isNamed ? cells.map((it) => escaped(columnLabel(it))) : undefined,
			};
			if (isNamed) return void headers.push(...cells);
			if (width > 1) out.warnings.push(NO_HEADER);
		}
		if (table.header && !table.rows.length && isSubHeader(cells, table.header)) {
			table.header = withSubHeader(table.header, cells.map(escaped));
			return void headers.push(...cells, ...table.header);
		}
		table.rows.push({ place, cells: cells.map(cellMarkdown) });
	});
	refuseUnknownColumns(headers, options.columns);
	close();
	return out.finish();
}

function parseAll(text: string, separator: string): string[][] {
	try {
		return parse(text, separator);
	} catch (error) {
		const row = Number((error as { records?: number }).records ?? 0) + 1;
		throw new Problem(
			'badCsv',
			`The fact file has a quote in row ${row} that is never closed. Close it, or export the table again.`,
		);
	}
}

/** A title above the header, or the name of a group of rows. */
function isCaption(
	cells: string[],
	next: string[],
	table: Table | undefined,
	followsGap: boolean,
): boolean {
	// A title may have a date beside it.
	if (!table)
		return filled(cells) === 1 || (filled(cells) === 2 && filled(next) > 3 && isHeader(next));
	if (filled(cells) > 1 || !cells[0] || cells[0].endsWith('?')) return false;
	if (markerOfHeading(cells[0])) return !/[.!]$|: /.test(cells[0]);
	return followsGap || !table.rows.length || !/\p{Ll}|\d/u.test(cells[0]);
}

/** A second table on the same sheet: words where the rows around them have numbers. */
function isNewHeader(cells: string[], next: string[], table: Table | undefined): boolean {
	if (!table || filled(cells) < 2 || /\d/.test(cells.join()) || !isHeader(cells)) return false;
	if (cells.some((name) => roleOf(name) || markerOfHeading(name))) return true;
	const inWords = table.rows.filter((row) => !/\d/.test(row.cells.join()));
	// A row such as "Sunday, Closed, Closed" repeats what other rows say; a header does not.
	const known = new Set(table.rows.flatMap((row) => row.cells).filter(Boolean));
	const areNames =
		filled(cells) > 2 && !cells.some((it, at) => known.has(it) || (it && cells.indexOf(it) < at));
	return (
		cells.slice(1).every((name) => !name || /^\p{Lu}/u.test(name)) &&
		/\d/.test(next.slice(1).join()) &&
		(!inWords.length || (areNames && 2 * inWords.length < table.rows.length))
	);
}

/** The second row of a header whose merged cells each span several columns. */
function isSubHeader(cells: string[], header: string[]): boolean {
	const spanned = cells.flatMap((cell, at) => (cell && at > 1 && !header[at] ? [at] : []));
	const fits = !cells[0] && spanned.length > 0 && spanned.every((at) => cells[at - 1]);
	return fits && isHeader(cells.filter(Boolean));
}

function withSubHeader(header: string[], cells: string[]): string[] {
	return Array.from({ length: Math.max(header.length, cells.length) }, (_, at) => {
		if (!cells[at]) return header[at] ?? '';
		return [header.slice(0, at + 1).findLast(Boolean), cells[at]].filter(Boolean).join(', ');
	});
}
