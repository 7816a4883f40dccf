import type { Fact } from '../../facts/fact';

/** A heading, lead-in or question that a passage stands under. */
export interface Heading {
	text: string;
	/** The passage never goes out without it. Any other is left out where it adds no subject. */
	needed: boolean;
	/** Names a customer's record, and is printed only where it is needed. */
	isRecord?: boolean;
}

/** The least that a plan can pick: a sentence, a terse line, a step or a cell of a table. */
export interface Passage {
	id: string;
	/** The owner's words. A cell has its column in front. */
	text: string;
	form: 'sentence' | 'line' | 'step' | 'cell';
	/** What it was cut from. A record's statement has none. */
	fact?: Fact;
	/** Sorts passages into the order of their source. */
	position: number;
	headings: Heading[];
	/** Names a cell's row. */
	row?: string;
	/** A step's number, or the indent of a line under a step. */
	sign?: string;
	/** It makes no sense without this one in front of it. */
	leansOn?: Passage;
	/** A further sentence of a step, which stays on that step's line. */
	inline?: boolean;
	/** Limits, exceptions and further steps, which go out whenever it does. */
	brings: Passage[];
	/** An exception that can stand before its rule. */
	isException?: boolean;
	/** The yes or no that opens its answer, which must follow the question directly. */
	answerWord?: Passage;
}

/** What stands in front of a cell. */
export function rowName({ row }: Passage): string {
	if (!row) return '';
	return row.endsWith('?') ? `${row} ` : `${row} – `;
}

/** The text that the model is shown. */
export function shownText(passage: Passage): string {
	return `${rowName(passage)}${passage.sign?.trimStart() ?? ''}${passage.text}`;
}

export function contextOf({ headings }: Passage): string {
	return headings.map(({ text }) => text).join(' > ');
}
