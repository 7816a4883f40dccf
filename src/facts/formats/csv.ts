import type * as Csv from 'csv-parse/sync';
import { Problem } from '../../problem';
import { isHeader, roleOf } from '../columns';
import type { FactDocument } from './document';
import { readGrid } from './grid';
import { filled } from './grid-rows';
import type { TableOptions } from './table';

const SEPARATORS = ['\t', ';', ',', '|'];
/** Excel's own way to name the separator. */
const NAMED_SEPARATOR = /^"?sep=(.)"?\s*$/im;
const SAMPLE_ROWS = 50;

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
	return readGrid(parseAll(text, fit ? separator : ','), options);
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
