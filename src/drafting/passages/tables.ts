import { isEmptyName } from '../../facts/columns';
import type { Cell } from '../../facts/fact';

/** "Ireland" and "UK" name a row by themselves; "2 days", "A-1" and "Yes" do not. */
const NAME = /^\P{N}*\p{L}{4}|^\p{L}+ \p{L}|^\p{Lu}{2,3}$/u;

const labelled = ({ column, value }: Cell): string =>
	column && !isEmptyName(column) ? `${column}: ${value}` : value;

/** A first column called "HIRE" or "Rooms (per night)" says what the whole table is about. */
function isTitle(cell: Cell, cells: Cell[]): boolean {
	const isShouted = ({ column }: Cell): boolean =>
		/\p{Lu}{4}/u.test(column) && !/\p{Ll}/u.test(column);
	return (
		cell === cells[0] &&
		(/\(.{2,}\)/.test(cell.column) || (isShouted(cell) && !cells.slice(1).some(isShouted)))
	);
}

/** The columns that it takes to say which row is meant. */
export function keyColumns(rows: Cell[][]): number[] {
	const columns = rows[0].map((_, at) => at);
	const areDistinct = (keys: number[]): boolean =>
		new Set(rows.map((cells) => keys.map((at) => cells[at].value).join('\n'))).size === rows.length;
	const hasNames = (at: number): boolean =>
		2 * rows.filter((cells) => NAME.test(cells[at].value)).length > rows.length;

	const keys = [0];
	while (keys.length < columns.length && !areDistinct(keys)) keys.push(keys.length);
	// An article number or a duration tells rows apart, but it is the name that a customer knows.
	const name = keys.some(hasNames) ? undefined : columns.find(hasNames);
	return name === undefined ? keys : [...keys, name];
}

/** Null for a row that cannot be cut, because its name is missing or is all that it has. */
export function cutRow(
	cells: Cell[],
	keys: number[],
): { row: string; cells: (Cell & { text: string })[] } | null {
	const key = cells.filter(({ value }, at) => value && keys.includes(at));
	const rest = cells.filter(({ value }, at) => value && !keys.includes(at));
	if (!cells[0].value || !rest.length) return null;
	const names = key.map((cell) =>
		NAME.test(cell.value) && !isTitle(cell, cells) ? cell.value : labelled(cell),
	);
	return {
		row: names.join(names.at(-1)?.endsWith('?') ? ': ' : ', '),
		cells: rest.map((cell) => ({ ...cell, text: labelled(cell) })),
	};
}
