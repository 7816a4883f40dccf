import { isHeader } from '../columns';
import { plainText } from '../inline';
import { type InlineContext, inlineLines, withoutBold } from './html-inline';
import { type Element, elementsIn, isElement } from './html-tree';

export interface Grid {
	header?: string[];
	/** A row of one cell across the table is a string. */
	rows: (string[] | string)[];
}

const MAX_SPAN = 50;

function childrenNamed({ children }: Element, names: RegExp): Element[] {
	return children.filter(isElement).filter(({ name }) => names.test(name));
}

/** A table's cells with every span written out. Undefined for a table that only lays out a page. */
export function gridOf(table: Element, context: InlineContext): Grid | undefined {
	const cellsOf = (row: Element): Element[] => childrenNamed(row, /^t[dh]$/);
	const all = childrenNamed(table, /^(tr|thead|tbody|tfoot)$/).flatMap((part) =>
		part.name === 'tr' ? [part] : childrenNamed(part, /^tr$/),
	);
	const isLayout = elementsIn(table.children).some(({ name }) => /^(table|h[12])$/.test(name));
	if (isLayout || all.every((row) => cellsOf(row).length < 2)) return undefined;

	const rows = all.filter((row) => !context.skips(row));
	const grid: string[][] = rows.map(() => []);
	const captions = new Set<number>();
	rows.forEach((row, top) => {
		let left = 0;
		for (const cell of cellsOf(row)) {
			while (grid[top][left] !== undefined) left++;
			const lines = context.skips(cell) ? [] : inlineLines(cell.children, context);
			const text = lines.map(withoutBold).filter(Boolean).join('\n');
			const [wide, tall] = [cell.attribs.colspan, cell.attribs.rowspan].map((span) =>
				Math.min(MAX_SPAN, Math.max(1, Number.parseInt(span) || 1)),
			);
			if (wide > 1 && !left && cellsOf(row).length === 1) captions.add(top);
			for (const line of grid.slice(top, top + tall)) {
				for (let at = left; at < left + wide; at++) line[at] = text;
			}
		}
	});

	const result: Grid = { rows: [] };
	let hasBody = false;
	rows.forEach((row, at) => {
		const cells = Array.from(grid[at], (cell) => cell ?? '');
		if (captions.has(at)) return void result.rows.push(cells[0].replaceAll('\n', ' '));
		if (!cells.some(Boolean)) return;
		const tags = cellsOf(row).map(({ name }) => name);
		const isMarked = tags.slice(1).every((name) => name === 'th') && tags.length > 1;
		const isInHead = row.parent && isElement(row.parent) && row.parent.name === 'thead';
		const isGuessed = (): boolean =>
			!result.header && tags[0] === 'td' && namesColumns(cells.map(plainText));
		if (!hasBody && (isMarked || isInHead || isGuessed())) {
			// Under a header that spans two columns, each takes both names.
			result.header = cells.map((cell, column) =>
				[...new Set([result.header?.[column], cell])]
					.filter(Boolean)
					.join(' ')
					.replaceAll('\n', ' '),
			);
		} else {
			hasBody = true;
			result.rows.push(cells);
		}
	});
	return result;
}

function namesColumns(cells: string[]): boolean {
	// Two columns are most often a list of labels and values.
	const isPair = cells.length === 2 && /\d|^(closed|geschlossen)$/i.test(cells[1]);
	return isHeader(cells) && !isPair && !cells[0].endsWith(':');
}
