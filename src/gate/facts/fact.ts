export interface Fact {
	id: string;
	text: string;
	/** The headings above it, joined by " > ". */
	context: string;
	line: number;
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
