import { createHash } from 'node:crypto';

/** A longer one is withheld, since a reply would have to print all of it. */
export const MAX_FACT_LENGTH = 10_000;

/** One thing that a reply may state. It is printed whole, and code never changes its characters. */
export interface Fact {
	/** Made from its words, so that a citation can never come to mean another fact. */
	id: string;
	text: string;
	/** The headings above it, joined by " > "; or an approved fact's topic. */
	context: string;
	/** Where it starts in its source. */
	line: number;
	/** The title of its page, in a source of several. */
	page?: string;
	/** A reply that uses the fact links this. */
	link?: string;
	/** A two-letter code, where it is known. */
	language?: string;
	/** It names its own subject and conditions, so a reply need not print its context. */
	standsAlone?: true;
}

export interface FactSheet {
	/** The business's name comes from this. */
	title: string | null;
	/** SHA-256 of the title and the facts, so it differs exactly when a reply could. */
	digest: string;
	facts: Fact[];
	/** What is not quotable, without its text. */
	withheld: {
		line: number;
		reason: string;
		/** Named where there are several. */ source?: string;
	}[];
	warnings: string[];
}

export function factId(words: string): string {
	return `F${createHash('sha256').update(words).digest('hex').slice(0, 8)}`;
}

/** Ids are short: among 20,000 facts, two share one in about every twentieth mailbox. */
export function freeId(text: string, taken: Map<string, Fact>): string {
	let id = factId(text);
	while (taken.has(id) && taken.get(id)?.text !== text) id = factId(`${id} ${text}`);
	return id;
}

/** The business's name in a title such as "Acme – facts for replies". */
export function businessName({ title }: FactSheet): string | undefined {
	const name = title
		?.split(/ [-–—|(]|: /)[0]
		.replace(/ (facts?( sheet| file)?|faqs?|fakten)$/i, '');
	return name?.trim() || undefined;
}
