export const MAX_FACT_LENGTH = 2000;

export interface Fact {
	id: string;
	text: string;
	/** The headings above it, joined by " > ". */
	context: string;
	line: number;
}

export interface Cell {
	column: string;
	value: string;
}

/** How a fact stands in its file, from which it can be cut to the size of an answer. */
export interface Layout {
	/** As it stands on its own line or bullet, without the lead-in that `text` may have. */
	ownText: string;
	/** The headings, lead-ins and questions above it, the outermost first. */
	headings: string[];
	/** The line of the heading, lead-in or fact that it stands under. */
	parentLine?: number;
	/** The bullet or number in front of it. */
	sign?: string;
	/** Of a table row, in the table's order. */
	cells?: Cell[];
}

export interface FactSheet {
	title: string | null;
	/** SHA-256 of the text, whatever its encoding and line ends. */
	digest: string;
	facts: Fact[];
	/** What is not quotable, without its text. */
	withheld: { line: number; reason: string }[];
	warnings: string[];
}

/** The business's name in a title such as "Acme – facts for replies". */
export function businessName({ title }: FactSheet): string | undefined {
	const name = title
		?.split(/ [-–—|(]|: /)[0]
		.replace(/ (facts?( sheet| file)?|faqs?|fakten)$/i, '');
	return name?.trim() || undefined;
}
