/** The ways in which the message that landed can differ from the one that was approved. */
export const DIFFERENCE_KINDS = [
	'recipients',
	'subject',
	'text',
	'link',
	'htmlPart',
	'extraTextPart',
	'attachment',
	'missingPart',
	'unreadable',
] as const;

export type DifferenceKind = (typeof DIFFERENCE_KINDS)[number];
