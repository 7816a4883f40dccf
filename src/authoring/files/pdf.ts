// A PDF has pieces of text and their places. Lines, paragraphs, headings and cells follow from those.
import type * as Unpdf from 'unpdf';
import { isInternal } from '../../facts/internal';
import { Problem } from '../../problem';
import { assertWithin, MAX_PAGES } from '../limits';
import { BLANK, type Block, rowOf } from './block';

interface Cell {
	text: string;
	left: number;
	right: number;
}

interface Printed {
	cells: Cell[];
	y: number;
	size: number;
}

/** In points. A page whose text ends before this has no wrapped lines. */
const NARROWEST_MARGIN = 350;

function linesOf(items: Unpdf.StructuredTextItem[]): Printed[] {
	const lines: Printed[] = [];
	for (const { str, x, y, width, fontSize } of items.filter((it) => it.str.trim())) {
		const line = lines.at(-1);
		const cell = line?.cells.at(-1);
		const piece = { text: str, left: x, right: x + width };
		if (!line || !cell || Math.abs(line.y - y) > Math.max(line.size, fontSize) * 0.6) {
			lines.push({ cells: [piece], y, size: fontSize });
		} else if (x - cell.right > line.size * 0.9 && !/^(\P{L}|\w{1,2}[.)])$/u.test(cell.text)) {
			line.cells.push(piece);
		} else {
			const isRaised = fontSize < line.size * 0.9 && y > line.y + 1;
			cell.text += (isRaised ? '^' : x - cell.right > line.size * 0.15 ? ' ' : '') + str;
			cell.right = piece.right;
		}
	}
	return lines;
}

/** Puts each cell under the nearest column, so that an empty cell shifts no price. */
function aligned(cells: Cell[], columns: Cell[]): string[] {
	if (cells.length >= columns.length) return cells.map(({ text }) => text);
	const row = columns.map(() => '');
	for (const { text, left, right } of cells) {
		const overlaps = columns.map((it) => Math.min(it.right, right) - Math.max(it.left, left));
		row[overlaps.indexOf(Math.max(...overlaps))] += ` ${text}`;
	}
	return row;
}

/** The next line's first word would not have fitted on this one. */
function wraps(line: Printed, next: Printed, margin: number): boolean {
	const [{ right }, { text, ...place }] = [line.cells[0], next.cells[0]];
	const [word] = text.split(' ', 1);
	const width = ((word.length + 2) * (place.right - place.left)) / text.length;
	const isNext = line.y > next.y && line.y - next.y < line.size * 1.7;
	const opens = isInternal(word) || /^([•*–-]|\d+[.)])$/.test(word);
	const isAlike = line.cells.length + next.cells.length === 2 && line.size === next.size;
	return isAlike && isNext && !opens && right + width > margin;
}

function blocksOf(pages: Printed[][]): Block[] {
	const weights = new Map<number, number>();
	for (const { size, cells } of pages.flat()) {
		weights.set(size, (weights.get(size) ?? 0) + cells.map(({ text }) => text).join().length);
	}
	const [[body]] = [...weights].sort((one, other) => other[1] - one[1]);
	const larger = [...weights.keys()].filter((it) => it > body * 1.15).sort((a, b) => b - a);
	const blocks: Block[] = [];
	let columns: Cell[] = [];
	for (const lines of pages) {
		const margin = lines.reduce((most, it) => Math.max(most, it.cells[0].right), NARROWEST_MARGIN);
		lines.forEach((line, at) => {
			const { cells, size, y } = line;
			const [{ text, left, right }, before] = [cells[0], lines[at - 1]];
			const level = cells.length === 1 ? larger.indexOf(size) + 1 : 0;
			// The further lines of a cell, which must stay in their column.
			const isInTable = columns.length > 1 && (left > columns[0].right || right < columns[1].left);
			if (cells.length > 1 || (isInTable && !level)) {
				if (cells.length > columns.length) columns = cells;
				blocks.push(rowOf(aligned(cells, columns)));
			} else if (before && !columns.length && wraps(before, line, margin)) {
				const last = blocks[blocks.length - 1];
				last.text += (/\p{L}-$/u.test(last.text) ? '' : ' ') + text;
			} else {
				columns = [];
				if (before && before.y - y > size * 2) blocks.push(BLANK);
				blocks.push(level ? { text, level } : { text });
			}
		});
	}
	return blocks;
}

function scanned(what: string): Problem {
	return new Problem(
		'scannedPdf',
		`${what} has no text, only a picture such as a scan. Run text recognition (OCR) on it, take such pages out, or import the file that the PDF was made from.`,
	);
}

export async function readPdf(bytes: Buffer): Promise<Block[]> {
	const { extractTextItems, getDocumentProxy, getResolvedPDFJS }: typeof Unpdf = require('unpdf');
	const { OPS } = await getResolvedPDFJS();
	const unreadable = ({ name }: Error): never => {
		const cause = name === 'PasswordException' ? 'needs a password' : 'is damaged';
		throw new Problem('badPdf', `The PDF ${cause}. Open it, and print it to a new PDF.`);
	};
	const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(unreadable);
	assertWithin(pdf.numPages, MAX_PAGES, 'pages');
	const pages = (await extractTextItems(pdf).catch(unreadable)).items.map(linesOf);
	if (!pages.some((lines) => lines.length)) throw scanned('The PDF');
	const pictures = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];
	for (const [at, lines] of pages.entries()) {
		const drawn = lines.length ? [] : (await (await pdf.getPage(at + 1)).getOperatorList()).fnArray;
		if (drawn.some((it) => pictures.includes(it))) throw scanned(`Page ${at + 1} of the PDF`);
	}
	return blocksOf(pages);
}
