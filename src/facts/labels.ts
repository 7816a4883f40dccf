import { Problem } from '../problem';

/**
 * Labels that are no marker, but show that a source was not written for customers. This table never
 * grows, and is no guarantee.
 */
const LABELS = {
	anywhere: '(?:haus)?intern(?:e[mnrs]?|[ao])?|internally|confidential|vertraulich|staff only',
	first:
		'private|team only|(?:staff|private) notes?|notes? (?:for staff|to self)|my notes|for me|not for customers|do not share|office use',
	inCapitals: '(?:HAUS)?INTERN(?:E[MNRS]?|[AO])?|INTERNALLY|CONFIDENTIAL|VERTRAULICH|STAFF ONLY',
	regions: 'internal start|(?:start|begin) internal|below is internal',
	comments: String.raw`^(?:\/\/ |\/\* |%%)|\{>>`,
	columns: 'margins?|marge|mark-?up|suppliers?|(?:purchase|cost) price|our cost|einkaufspreis',
	notes:
		'notes?|comments?|remarks?|notiz(?:en)?|bemerkung(?:en)?|remarques?|notas?|opmerking(?:en)?',
};

const END = String.raw`(?: (?:notes?|notiz(?:en)?))?(?: ?[:)\]]| [-–—] |[.!]?$)`;
const LABEL = new RegExp(
	String.raw`(?:^\P{L}{0,20}(?:${LABELS.first}|${LABELS.anywhere})|(?:[(\[]|[.!?;–—-] )(?:${LABELS.anywhere}))${END}|${LABELS.comments}`,
	'imu',
);
const IN_CAPITALS = new RegExp(
	String.raw`(?<![\p{L}\d])(?:${LABELS.inCapitals})(?![\p{L}\d])`,
	'u',
);
const REGION = new RegExp(String.raw`\b(?:${LABELS.regions})\b`, 'i');
const COLUMN = new RegExp(String.raw`\b(?:${LABELS.columns}|${LABELS.anywhere})\b`, 'i');

export function hasLabel(text: string): boolean {
	return LABEL.test(text) || IN_CAPITALS.test(text);
}

/** A marker that was meant to reach past the next heading. */
export function opensRegion(text: string): boolean {
	return REGION.test(text);
}

export function isPrivateName(name: string): boolean {
	return COLUMN.test(name) || hasLabel(name);
}

/** In a spreadsheet, such a column holds conditions as often as private remarks. */
export function isForNotes(name: string): boolean {
	return new RegExp(`^(?:${LABELS.notes})$`, 'i').test(name);
}

export function labelProblem(place: string): Problem {
	return new Problem(
		'privateLabel',
		`${place} has a label that marks it as not for customers. Take that part out, or put INTERNAL at the start of its line or heading. For notes that hold private remarks, use Import.`,
	);
}
