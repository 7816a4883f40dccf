import type { Layout } from './fact';

/** A statement of the file, with what stands above it. */
export interface Entry extends Layout {
	line: number;
	/** With the lead-in that it cannot be read without. */
	text: string;
	/** The FAQ's question that it answers. */
	question?: string;
	/** The question goes in front of the fact, but not into its id, which released drafts cite. */
	needsQuestion?: boolean;
	/** It stands right under a marked line, and may be the rest of that note. */
	mayContinueNote: boolean;
	/** A "* " line outside a list of them, which may be a footnote. */
	isLoneStar?: boolean;
}

export interface Withheld {
	line: number;
	reason: string;
	text: string;
	/** Why the owner may not expect this, worded to follow "Line 7". It never quotes the text. */
	warning?: string;
}

export type Objection = Pick<Withheld, 'reason' | 'warning'>;
