import { Readable } from 'node:stream';
import type * as Hucre from 'hucre';
import type JSZip from 'jszip';
import type * as Numfmt from 'numfmt';
import { DAY } from '../../duration';
import { Problem } from '../../problem';
import { assertWithin, MAX_COLUMNS, MAX_LINES } from '../limits';
import { type Block, rowOf } from './block';

/** Some 400,000 cells. */
const MAX_UNPACKED_BYTES = 16_000_000;
/** Excel shows these in the reader's own order, so the file does not say which is the month. */
const LOCAL_DATE = /^m\/d\/yy(yy)?/;

/** Excel counts a 29 February 1900. A duration counts from the workbook's own first day. */
function serialOf(date: Date, from1904: boolean): number {
	if (from1904) return (+date - Date.UTC(1904, 0, 1)) / DAY;
	return (+date - Date.UTC(1899, 11, +date < Date.UTC(1900, 2, 1) ? 31 : 30)) / DAY;
}

function displayed(
	value: Hucre.CellValue,
	cell: Hucre.Cell | undefined,
	from1904: boolean,
): string {
	if (cell?.style?.font?.strikethrough) return '';
	const runs = cell?.richText?.filter(({ font }) => !font?.strikethrough);
	const pattern = cell?.style?.numFmt?.replace(LOCAL_DATE, 'yyyy-mm-dd') ?? 'General';
	const serial =
		value instanceof Date ? serialOf(value, from1904 && /\[[hms]+\]/i.test(pattern)) : value;
	const { format }: typeof Numfmt = require('numfmt');
	const shown =
		typeof serial === 'number'
			? format(pattern, serial, { throws: false, invalid: String(serial) })
			: (runs?.map(({ text }) => text).join('') ?? String(serial ?? ''));
	const target = cell?.hyperlink?.target;
	return target && !target.includes(shown) ? `${shown} (${target})` : shown;
}

function readSheet(sheet: Hucre.Sheet, from1904: boolean): Block[] {
	const { name, rows, cells, columns, rowDefs, merges = [] } = sheet;
	const grid = rows.map((row, top) =>
		row.map((value, left) => {
			const cell = cells?.get(`${top},${left}`);
			if (value !== null || !cell?.formula) return displayed(value, cell, from1904);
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

/** Before the cells are parsed, which is slow. The sizes that an archive states can be false. */
async function assertSmall(bytes: Buffer): Promise<void> {
	const zip = await (require('jszip') as typeof JSZip).loadAsync(bytes);
	let size = 0;
	for (const entry of zip.file(/\.xml$/)) {
		for await (const chunk of new Readable().wrap(entry.nodeStream())) {
			assertWithin((size += (chunk as Buffer).length), MAX_UNPACKED_BYTES, 'bytes once unpacked');
		}
	}
}

/** As it is displayed: with its number formats, and without what is hidden or struck out. */
export async function readExcel(bytes: Buffer): Promise<Block[]> {
	const { readXlsx }: typeof Hucre = require('hucre/xlsx');
	const isShown: Hucre.SheetFilter = ({ hidden, veryHidden }) => !hidden && !veryHidden;
	const { sheets, dateSystem } = await assertSmall(bytes)
		.then(() => readXlsx(bytes, { readStyles: true, sheets: isShown }))
		.catch((error: unknown) => {
			if (error instanceof Problem) throw error;
			throw new Problem(
				'badExcelFile',
				'The Excel file is damaged, or its cells lie too far apart. Copy them to a new workbook, and save that as .xlsx.',
			);
		});
	return sheets.flatMap((sheet) => readSheet(sheet, dateSystem === '1904'));
}
