import type * as Hucre from 'hucre';
import type * as Numfmt from 'numfmt';
import { Problem } from '../../problem';
import { assertWithin, MAX_COLUMNS, MAX_LINES } from '../limits';
import { type Block, rowOf } from './block';

/** Excel shows these in the reader's own order, so the file does not say which is the month. */
const LOCAL_DATE = /^m\/d\/yy(yy)?/;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const MARCH_1900 = Date.UTC(1900, 2, 1);

function displayed(value: Hucre.CellValue, cell: Hucre.Cell | undefined): string {
	if (cell?.style?.font?.strikethrough) return '';
	const runs = cell?.richText?.filter(({ font }) => !font?.strikethrough);
	const pattern = cell?.style?.numFmt?.replace(LOCAL_DATE, 'yyyy-mm-dd') ?? 'General';
	// Excel counts a 29 February 1900, and times of day lie before it.
	const serial =
		value instanceof Date ? (+value - DAY_ZERO) / 86_400_000 - +(+value < MARCH_1900) : value;
	const { format }: typeof Numfmt = require('numfmt');
	const shown =
		typeof serial === 'number'
			? format(pattern, serial, { throws: false, invalid: String(serial) })
			: (runs?.map(({ text }) => text).join('') ?? String(serial ?? ''));
	const target = cell?.hyperlink?.target;
	return target && !target.includes(shown) ? `${shown} (${target})` : shown;
}

function readSheet({ name, rows, cells, columns, rowDefs, merges = [] }: Hucre.Sheet): Block[] {
	const grid = rows.map((row, top) =>
		row.map((value, left) => {
			const cell = cells?.get(`${top},${left}`);
			if (value !== null || !cell?.formula) return displayed(value, cell);
			throw new Problem(
				'formulaWithoutValue',
				`A formula in row ${top + 1} has no saved result. Open the file in Excel, and save it again.`,
			);
		}),
	);
	for (const { startRow, startCol, endRow, endCol } of merges) {
		const text = grid[startRow]?.[startCol] ?? '';
		// A title across the sheet stays one cell.
		const isAlone = grid[startRow]?.filter(Boolean).length === 1;
		for (const row of grid.slice(startRow, endRow + 1)) {
			row.fill(text, startCol, (isAlone ? startCol : endCol) + 1);
		}
	}
	const shown = grid
		.filter((_, top) => !rowDefs?.get(top)?.hidden)
		.map((row) => rowOf(row.filter((_, left) => !columns?.[left]?.hidden)));
	for (const row of shown) assertWithin(row.cells?.length ?? 0, MAX_COLUMNS, 'columns');
	assertWithin(shown.filter(({ text }) => text).length, MAX_LINES, 'rows');
	return shown.some(({ text }) => text) ? [{ text: name, level: 1 }, ...shown] : [];
}

/** As it is displayed: with its number formats, and without what is hidden or struck out. */
export async function readExcel(bytes: Buffer): Promise<Block[]> {
	const { readXlsx }: typeof Hucre = require('hucre/xlsx');
	const { sheets } = await readXlsx(bytes, {
		readStyles: true,
		sheets: ({ hidden, veryHidden }) => !hidden && !veryHidden,
	}).catch(() => {
		throw new Problem(
			'badExcelFile',
			'The Excel file is damaged or too large to unpack. Copy its cells to a new workbook, and save that as .xlsx.',
		);
	});
	return sheets.flatMap(readSheet);
}
