/** What a row of a spreadsheet is, going by its cells and those of the rows around it. */
import { isEmptyName, isHeader, isPrivateName, NO, roleOf, YES } from '../columns';
import { wordCount } from '../lead-ins';
import { markerOfHeading } from '../markers';
import { isSecrecyMark } from '../secrecy';
import type { Table } from './table';

const ADDRESS = /@|:\/\/|www\./;
const PRICE = /[$€£]/;
const TIME = /\d(?:[:h]\d\d| ?[ap]m)/;
const MAX_NAME_CHARS = 30;
const MAX_NAME_WORDS = 5;
const TWO_WORDS = /(?:^| )\p{L}{2,},? (?:.* )?\p{L}{2}/u;

export function filled(cells: string[]): number {
	return cells.filter(Boolean).length;
}

function shareOf<Item>(items: Item[], test: (item: Item) => unknown): number {
	return items.filter(test).length / (items.length || 1);
}

/** Text that is no row of a table: a title, the name of a group of rows, or a remark. */
export function isText(
	cells: string[],
	next: string[],
	table: Table | undefined,
	standsApart: boolean,
): boolean {
	if (!table) return filled(cells) === 1 || isDatedTitle(cells, next);
	if (filled(cells) > 1 || !cells[0] || cells[0].endsWith('?')) return false;
	if (markerOfHeading(cells[0])) return !isStatement(cells[0]) || isSecrecyMark(cells[0]);
	const isRemark = isStatement(cells[0]) || filled(next) < 2;
	if (cells.length > 2 && wordCount(cells[0]) > MAX_NAME_WORDS && isRemark) return true;
	return standsApart || !table.rows.length || isInCapitals(cells[0]);
}

/** A title may have a date beside it. */
function isDatedTitle(cells: string[], next: string[]): boolean {
	if (filled(cells) !== 2 || filled(next) <= 3) return false;
	return isHeader(next.map(withoutStop)) && !spansColumns(cells, next);
}

function isInCapitals(text: string): boolean {
	return !/\p{Ll}|\d/u.test(text);
}

/** Whether such text names what follows it. `isDetached`: no row of a table stands right under it. */
export function isCaption(text: string, next: string[], isDetached: boolean): boolean {
	if (markerOfHeading(text)) return true;
	if (isStatement(text) || !filled(next) || ADDRESS.test(text)) return false;
	return filled(next) > 1 ? !isDetached || wordCount(text) <= MAX_NAME_WORDS : isInCapitals(text);
}

export function isStatement(text: string): boolean {
	return /^\*|[.!]$|: /.test(text);
}

/** Whether the first row of a table names its columns. */
export function namesColumns(cells: string[], below: string[][]): boolean {
	const names = cells.map((cell, at) => {
		const isAboveNumbers = shareOf(below, (it) => /\d/.test(it[at])) > 0.5;
		const isAboveTicks =
			at > 0 && shareOf(below, (it) => YES.test(it[at]) || NO.test(it[at])) > 0.5;
		return isAboveNumbers || isAboveTicks ? withoutStop(cell) : cell;
	});
	return isHeader(names) && !isPairs(cells, below);
}

/** "Price incl. tax." and "On the menu?" only end like sentences. */
function withoutStop(name: string): string {
	return name.length <= MAX_NAME_CHARS ? name.replace(/[.?]$/, '') : name;
}

/** No name of a column fits both an address and a price, unless it is as empty as "Details". */
function isPairs(cells: string[], below: string[][]): boolean {
	const name = cells[1] ?? '';
	if (!cells[0] || filled(cells) > 2 || roleOf(name) || isEmptyName(name)) return false;
	const values = below.map((row) => row[1] ?? '');
	return !isPrivateName(name) && [ADDRESS, PRICE].every((it) => values.some((v) => it.test(v)));
}

/** A second table on the same sheet: words where the rows around them have numbers. */
export function isNewHeader(cells: string[], next: string[], table: Table): boolean {
	if (filled(cells) < 2 || /\d/.test(cells.join()) || !isHeader(cells)) return false;
	if (cells.some((name) => roleOf(name) || markerOfHeading(name))) return true;
	const inWords = table.rows.filter((row) => !/\d/.test(row.cells.join()));
	// A row such as "Sunday, Closed, Closed" repeats what other rows say; a header does not.
	const known = new Set(table.rows.flatMap((row) => row.cells).filter(Boolean));
	const areNames =
		filled(cells) > 2 && !cells.some((it, at) => known.has(it) || (it && cells.indexOf(it) < at));
	return (
		cells.slice(1).every((name) => !name || /^\p{Lu}/u.test(name)) &&
		/\d/.test(next.slice(1).join()) &&
		(!inWords.length || (areNames && 2 * inWords.length < table.rows.length))
	);
}

/** "Summer" and "Winter", each above a "Day" and a "Week". */
function spansColumns(upper: string[], lower: string[]): boolean {
	return !upper[0] && new Set(lower.filter(Boolean)).size < filled(lower);
}

/** The second row of a header whose merged cells each span several columns. */
export function isSubHeader(cells: string[], header: string[]): boolean {
	const spanned = cells.flatMap((cell, at) => (cell && at > 1 && !header[at] ? [at] : []));
	const fits =
		(!cells[0] || spansColumns(header, cells)) &&
		spanned.length > 0 &&
		spanned.every((at) => cells[at - 1]);
	return fits && isHeader(cells.filter(Boolean));
}

/**
 * Whether rows under a table are names with their details, such as "Deposit | 30% on booking", to
 * which its header does not apply: they fill one more column, with another kind of value.
 */
export function isList(rows: string[][], above: string[][], followsList = false): boolean {
	const [first = []] = rows;
	const at = first.findIndex((cell, column) => cell && column > first.findIndex(Boolean));
	const fillOf = (among: string[][], column: number): number => shareOf(among, (it) => it[column]);
	const leavesColumn = above[0]?.some(
		(_, it) => it && fillOf(above, it) > 0.8 && fillOf(rows, it) < 0.3,
	);
	const isNarrow = leavesColumn || (above.length > 0 && fillOf([...above, ...rows], at + 1) === 0);
	const isUsual = (row: string[]): boolean =>
		shareOf(above, (it) => kindOf(it[at]) === kindOf(row[at])) >= 0.4;
	return isNarrow && (followsList || shareOf(rows, isUsual) < 0.5);
}

function kindOf(value = ''): 'prose' | 'time' | 'number' | 'name' {
	if (value.length > MAX_NAME_CHARS || ADDRESS.test(value)) return 'prose';
	if (TWO_WORDS.test(value) || !/\d/.test(value)) return 'name';
	return TIME.test(value) ? 'time' : 'number';
}
