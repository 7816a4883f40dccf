/** Why a message is no question from a person. The owner can switch each of these off. */
export const OPTIONAL_NOTICE_REASONS = [
	'bounce',
	'feedbackReport',
	'autoReply',
	'bulk',
	'spam',
	'noReplySender',
	'ownMail',
	'alreadyAnswered',
] as const;

export const NOTICE_REASONS = [...OPTIONAL_NOTICE_REASONS, 'tooLarge', 'unreadable'] as const;

export type NoticeReason = (typeof NOTICE_REASONS)[number];

/** A person may be waiting behind this notice: it rests on one weak sign, or could not be read. */
export function isDoubtful(notice?: { reason: string; doubtful?: boolean } | null): boolean {
	return notice?.doubtful === true || ['tooLarge', 'unreadable'].includes(notice?.reason ?? '');
}
