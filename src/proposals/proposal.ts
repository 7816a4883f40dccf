import { MAX_FACT_LENGTH } from '../facts/fact';
import { markerOfLine } from '../facts/markers';
import { unsupportedValues } from '../gate/values/unsupported-values';
import { withoutHiddenCharacters } from '../text/hidden-characters';

/** One line of the list that a person accepts or rejects. */
export interface Proposal {
	kind: 'fact' | 'template';
	/** Only what is `proposed` is in the file. */
	status: 'proposed' | 'rejected';
	section: string;
	old: string;
	new: string;
	/** Why code rejected it. */
	problem: string;
	/** Of a learnt fact: how many replies state it. */
	mails?: number;
}

export interface Proposals {
	proposals: Proposal[];
	/** Markdown that a Fact Sheet reads. */
	file: string;
}

export function proposal(fields: Omit<Proposal, 'kind' | 'status'>): Proposal {
	return { kind: 'fact', status: fields.problem ? 'rejected' : 'proposed', ...fields };
}

/** A model's text, with nothing in it that the person who accepts it could not see. */
export function visibleLine(value: unknown): string {
	if (typeof value !== 'string') return '';
	return withoutHiddenCharacters(value.toWellFormed()).replace(/\s+/g, ' ').trim();
}

/** Why a text may not become a fact, or nothing. */
export function wordingProblem(text: string, sources: string[]): string {
	if (!text) return 'The model gave no wording.';
	if (text.length > MAX_FACT_LENGTH) return 'It is too long for one fact.';
	if (markerOfLine(text)) return 'Fact Sheet would withhold it as internal or unfinished.';
	const added = unsupportedValues(text, sources);
	return added.length ? `It adds ${added.join(', ')}.` : '';
}

export function lossProblem(source: string, texts: string[]): string {
	const lost = unsupportedValues(source, texts);
	return lost.length ? `It loses ${lost.join(', ')}.` : '';
}

/** A spreadsheet would run a cell that starts like a formula. */
export function asRow(row: Proposal): Proposal {
	const cell = (text: string): string => text.replace(/^[=+@-]/, "'$&");
	return { ...row, section: cell(row.section), old: cell(row.old), new: cell(row.new) };
}
