import { CsvError, type Options, parse } from 'csv-parse/sync';
import { Problem } from '../../problem';
import { assertWithin, MAX_COLUMNS, MAX_LINES } from '../limits';
import { type Block, rowOf } from './block';

/** In this order, since a comma also stands in "1,50" and in sentences. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_LENGTH = 20_000;
const SAMPLE_ROWS = 50;
const SEPARATOR_LINE = /^"?sep=(.)"?\r?\n/i;

export const CSV_OPTIONS: Options = {
	relax_column_count: true,
	relax_quotes: true,
	record_delimiter: ['\r\n', '\n', '\r'],
};

/** The delimiter that gives most rows the same width, and the share of those rows. */
function bestDelimiter(text: string): { delimiter: string; share: number; rows: number } {
	const scored = DELIMITERS.map((delimiter) => {
		const rows = parse(text.slice(0, SAMPLE_LENGTH), {
			...CSV_OPTIONS,
			delimiter,
			to: SAMPLE_ROWS,
			skip_empty_lines: true,
			skip_records_with_error: true,
		});
		const widths = rows.map(({ length }) => length).filter((width) => width > 1);
		const alike = Math.max(0, ...widths.map((it) => widths.filter((other) => other === it).length));
		return { delimiter, share: alike / (rows.length || 1), rows: alike };
	});
	return scored.reduce((best, next) => (next.share > best.share ? next : best));
}

/** For text with no file name. In a sentence, a comma has a space after it. */
export function looksLikeCsv(text: string): boolean {
	const { delimiter, share, rows } = bestDelimiter(text);
	if (SEPARATOR_LINE.test(text)) return true;
	if (delimiter === '|' || rows < 2 || share < 0.8) return false;
	const [first] = text.trimStart().split('\n', 1);
	return delimiter === '\t'
		? !/^(\P{L}{1,3}|\w[.)])\t/u.test(first)
		: !first.includes(`${delimiter} `) && !/^[#*•-]|\d,\d/.test(first);
}

export function readCsv(text: string): Block[] {
	const delimiter = SEPARATOR_LINE.exec(text)?.[1] ?? bestDelimiter(text).delimiter;
	const blocks: Block[] = [];
	let filled = 0;
	const on_record = (cells: string[]): null => {
		const row = rowOf(cells);
		assertWithin(row.cells?.length ?? 0, MAX_COLUMNS, 'columns');
		if (row.text) assertWithin(++filled, MAX_LINES, 'rows');
		blocks.push(row);
		return null;
	};
	try {
		parse(text.replace(SEPARATOR_LINE, ''), { ...CSV_OPTIONS, delimiter, on_record, ltrim: true });
	} catch (error) {
		throw error instanceof CsvError ? badCsv(blocks.length + 1) : error;
	}
	return blocks;
}

export function badCsv(row: number): Problem {
	return new Problem(
		'badCsv',
		`A quotation mark in row ${row} is never closed. Close it, or save the sheet as CSV again.`,
	);
}
