/** What every format is parsed into: lines of plain text, with the structure that they had. */
export interface Line {
	kind: 'text' | 'heading' | 'code' | 'term' | 'table' | 'break';
	/** With its bullet or number, and without markup. A term is what the deeper lines explain. */
	text: string;
	number: number;
	/** A heading's level, or else the indentation. */
	depth: number;
	/** No empty line stands between it and the line above. */
	isAdjacent?: boolean;
	isBold?: boolean;
	/** Why it is not quotable, nor anything under it. */
	withheld?: string;
	table?: Table;
}

export interface Row {
	number: number;
	cells: string[];
	/** The heading that it stands under, inside its table. */
	section?: string;
}

export interface Table {
	header?: Row;
	rows: Row[];
	/** A spreadsheet is laid out by hand, and only a page was made for customers. */
	origin: 'page' | 'spreadsheet' | 'database';
}

export interface Document {
	lines: Line[];
	/** From front matter or `<title>`. */
	title?: string;
	siteName?: string;
	link?: string;
	/** What a reader of the page would not see. */
	withheld?: { line: number; reason: string }[];
	warnings?: string[];
}

export function tableLine(table: Table): Line {
	const { number } = table.header ?? table.rows[0];
	return { kind: 'table', text: '', number, depth: 0, table };
}
