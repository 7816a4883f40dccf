import { Problem } from '../../problem';
import { isKnownName } from '../columns';

export const MAX_COLUMNS = 200;

/** An amount, a time, a range, an address or a sentence. "2026" and "500" may name a column. */
const VALUE =
	/\p{Sc} ?\d|\d ?\p{Sc}|\d[-–:.,]\d|\d ?[ap]m\b|@|:\/\/|^closed$|\S+ \S+ \S.*[.!?]$|.{60}/iu;

/** Whether a table's first row names its columns. `mayBePairs`: two columns need no header. */
export function isHeader(cells: string[], mayBePairs = false): boolean {
	if (cells.some(isKnownName)) return true;
	if (mayBePairs && (cells.length < 3 || /\d/.test(cells.join()))) return false;
	return (
		!cells.some((cell) => VALUE.test(cell.slice(0, 61))) &&
		!/^\d{1,3}$/.test(cells.length === 2 ? cells[1] : '')
	);
}

export function refuseWide(columns: number): void {
	if (columns <= MAX_COLUMNS) return;
	throw new Problem(
		'tooManyColumns',
		`A table has over ${MAX_COLUMNS} columns. Keep only those that customers need.`,
	);
}
