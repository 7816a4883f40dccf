import type { Cell } from '../../facts/fact';

const CODE = /^[\p{Lu}\d#][\p{Lu}\d./_-]*$/u;

const labelled = ({ column, value }: Cell): string => (column ? `${column}: ${value}` : value);

/** How many leading columns it takes to say which row is meant. */
export function keyColumns(rows: Cell[][]): number {
	const width = rows[0].length;
	const areDistinct = (count: number): boolean => {
		const keys = rows.map((cells) => cells.slice(0, count).map(({ value }) => value));
		return new Set(keys.map((key) => key.join('\n'))).size === rows.length;
	};
	const hasWords = (cells: Cell[]): boolean => /^\D*\p{L}{3}/u.test(cells[1]?.value ?? '');
	// An article number tells rows apart, but it is the name beside it that a customer knows.
	let count =
		width > 2 && rows.every((cells) => CODE.test(cells[0].value) && hasWords(cells)) ? 2 : 1;
	while (count < width && !areDistinct(count)) count++;
	return count;
}

/** Null for a row that cannot be cut, because its name is missing or is all that it has. */
export function cutRow(
	cells: Cell[],
	keys: number,
): { row: string; cells: (Cell & { text: string })[] } | null {
	const key = cells.slice(0, keys).filter(({ value }) => value);
	const rest = cells.slice(keys).filter(({ value }) => value);
	if (!cells[0].value || !rest.length) return null;
	// "Ireland" names a row by itself; "2" or "Yes" does not.
	const speaks = ({ value }: Cell): boolean =>
		/^\P{N}*\p{L}{4}|^\p{L}+ \p{L}|^\p{Lu}{2,3}$/u.test(value);
	return {
		row: key.map((cell) => (speaks(cell) ? cell.value : labelled(cell))).join(', '),
		cells: rest.map((cell) => ({ ...cell, text: labelled(cell) })),
	};
}
