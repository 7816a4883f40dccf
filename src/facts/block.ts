import type { Cell } from './fact';

/** A heading, a bullet, a table row or a line of text, with the lines that it was wrapped onto. */
export interface Block {
	kind: 'heading' | 'bullet' | 'row' | 'text';
	line: number;
	/** The level of a heading, or the indent of anything else. */
	depth: number;
	/** Markdown, one entry for each line of the file. */
	lines: string[];
	afterBlank: boolean;
	/** A line of dashes or the like parts it from the block above. */
	afterRule?: boolean;
	/** A plain line that names the lines right under it. */
	isPlainHeading?: boolean;
	/** The bullet or number in front of it. */
	sign?: string;
	/** The first line that was taken for the rest of a marked note, but may be a fact. */
	guessedLine?: number;
	/** Of a table row, the empty ones too. */
	cells?: Cell[];
	/** The cells of a row that stand in a private column. */
	privateCells?: Cell[];
	/** A row whose cells cannot be matched to the columns. */
	isMisaligned?: boolean;
	/** A FAQ's question. A `loose` one may be rhetorical, and holds only the paragraph below it. */
	question?: 'certain' | 'loose';
	/** It has an answer's label, or stands first in a question's indent. */
	isAnswer?: boolean;
}

export const FOOTNOTE =
	/^(?:\[\^[^\]\s]{1,40}\]:|\[\d{1,2}\] |<sup>|[†‡¹²³⁴-⁹]|[*_]?\\\*|\(\*+\)|\*{1,3}[^*]+$)/;

export const LINK_TO_FILE = /^\[[^[\]]*\]\((?!\w+:)[^()]*\.(md|csv|html?|pdf)\)$/i;

/** "Parking: free" */
export const LABELLED = /^(?:[\p{L}\d/&'’-]+ ){0,3}[\p{L}\d/'’-]+ ?: \S/u;

export function isFootnote({ kind, lines }: Block): boolean {
	return kind === 'text' && FOOTNOTE.test(lines[0]);
}
