import type * as Csv from 'csv-parse/sync';
import { Problem } from '../../problem';
import { isKnownName } from '../columns';
import { type Document, type Line, type Row, tableLine } from './document';
import { isHeader, MAX_COLUMNS, refuseWide } from './header';
import { cellText } from './html';

/** Commas also stand in prices and sentences, so they come last. */
const SEPARATORS = ['\t', ';', '|', ','];
/** Excel's own way to name the separator. */
const NAMED_SEPARATOR = /^"?sep=(.)"?.*/i;
const SAMPLE_ROWS = 20;
const MAX_ROWS = 25_000;

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** The rows that are not empty, with the numbers that a spreadsheet shows. */
function parse(text: string, delimiter: string, most: number): Row[] {
	const rows: Row[] = [];
	const stop = new Error();
	try {
		(require('csv-parse/sync') as typeof Csv).parse(text, {
			delimiter,
			record_delimiter: '\n',
			relax_column_count: true,
			relax_quotes: true,
			skip_empty_lines: true,
			ltrim: delimiter !== '\t',

			on_record: (cells, { records, empty_lines }) => {
				const row = { number: records + empty_lines, cells: cells.map(cellText) };
				if (filled(row)) rows.push(row);
				if (rows.length > most || cells.length > MAX_COLUMNS) throw stop;
				return null;
			},
		} as Csv.Options);
	} catch (error) {
		if (error === stop || most === SAMPLE_ROWS) return rows;
		if (error instanceof Problem) throw error;
		const row = (rows.at(-1)?.number ?? 0) + 1;
		throw new Problem(
			'badCsv',
			`Row ${row} has a quote that is never closed. Close it, or export the table again.`,
		);
	}
	return rows;
}

/** The first separator that cuts most of the first rows, or else the one that cuts the most. */
function sample(text: string): { separator: string; rows: Row[] } {
	const named = NAMED_SEPARATOR.exec(text)?.[1];
	const tries = (named ? [named] : SEPARATORS).map((separator) => {
		const rows = parse(text.slice(0, 50_000), separator, SAMPLE_ROWS);
		return { separator, rows, cut: rows.filter(({ cells }) => cells.length > 1).length };
	});
	const most = Math.max(...tries.map(({ cut }) => cut));
	return most ? tries.find(({ cut }) => cut >= 0.8 * most)! : tries[tries.length - 1];
}

/** Whether text with no telling file name is one table, and not sentences that have commas. */
export function looksLikeCsv(text: string): boolean {
	if (NAMED_SEPARATOR.test(text)) return true;
	const start = text.slice(0, 5000).replace(/^\s*(# .*\n)+/, '');
	if (!/[\t;,]/.test(start) || /^\s*(#+|[-*•|])\s/m.test(start.replace(/"[^"]*"/g, '')))
		return false;
	const { separator, rows } = sample(text);
	const at = rows.findIndex((row) => filled(row) > 1);
	if (at < 0 || at > 3 || separator === '|') return false;
	const [{ cells }, ...body] = rows.slice(at);
	const isProse = separator !== '\t' && start.includes(`${cells[0]}${separator} `);
	if (!isHeader(cells) || (isProse && !cells.some(isKnownName))) return false;
	return (
		body.filter((row) => row.cells.length > 1).length > body.length / 2 &&
		(separator !== '\t' || body.at(-1)!.cells.length > 1)
	);
}

/** A cell alone, above the table or below it, is a line of text. */
export function readCsv(source: string): Document {
	const all = parse(source.replace(NAMED_SEPARATOR, ''), sample(source).separator, MAX_ROWS);
	refuseWide(all.at(-1)?.cells.length ?? 0);
	if (all.length > MAX_ROWS)
		throw new Problem('tooManyFacts', `The table has over ${MAX_ROWS} rows. Shorten it.`);
	const first = all.findIndex((row) => filled(row) > 1);
	if (first < 0) return { lines: all.flatMap(textLines) };
	const last = all.findLastIndex((row) => filled(row) > 1);
	const end = all.findIndex((row, at) => at > last && row.number > all[at - 1].number + 1);
	// Exports start with lines such as "# Source: …", of which only the first can be a title.
	const above = all.slice(0, first).filter(({ cells }, at) => !at || !cells[0].startsWith('#'));
	const below = end < 0 ? [] : all.slice(end);
	const rows = all.slice(first, all.length - below.length);
	return { lines: [...above.flatMap(textLines), spreadsheet(rows), ...below.flatMap(textLines)] };
}

export function spreadsheet(rows: Row[]): Line {
	rows.forEach(({ cells }) => refuseWide(cells.length));
	const header = isHeader(rows[0].cells) ? rows[0] : undefined;
	return tableLine({ header, rows: rows.slice(header ? 1 : 0), origin: 'spreadsheet' });
}

function textLines({ number, cells }: Row): Line[] {
	return cells
		.join('')
		.split('\n')
		.map((text, at) => {
			const kind = text.startsWith('# ') ? 'heading' : 'text';
			return {
				kind,
				text: text.replace(/^# /, ''),
				number,
				depth: +(kind === 'heading'),
				isAdjacent: at > 0,
			};
		});
}
