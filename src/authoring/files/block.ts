/** A line of text, a heading or a table's row. An empty one is a blank line. */
export interface Block {
	text: string;
	/** Of a heading. The highest is 1. */
	level?: number;
	cells?: string[];
	/** A row that names its own fields, and so needs no header. */
	isItem?: boolean;
}

export const BLANK: Block = { text: '' };

export function rowOf(values: string[]): Block {
	const cells = values.map((cell) => cell.trim());
	const shown = cells.slice(0, cells.findLastIndex(Boolean) + 1);
	const text = shown.map((cell) => cell.replace(/\s+/g, (gap) => (/\n/.test(gap) ? '; ' : ' ')));
	return { text: text.join(' | ').trim(), cells: shown };
}
