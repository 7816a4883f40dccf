/** Why a plan's mail, or a part of it, gets no automatic reply. The codes are stable. */
export const PLAN_REASONS = {
	notCovered: 'The facts do not cover this.',
	complaint: 'The mail is a complaint.',
	legal: 'The mail is about a legal matter.',
	health: 'The mail is about a health matter.',
	action: 'The mail asks for something to be done.',
	needsPerson: 'The model thinks that a person should answer.',
	listedWord: 'The mail has a word that is listed under Words for a Person.',
	noPlan: 'The item has no plan. Put a Draft Reply node before the gate.',
	unreadablePlan: "The model's answer could not be read as a plan.",
	unknownFact: 'The model picked a fact that it was not offered.',
	mayAsk: 'The model saw no need for a reply, but the mail has a question or a file.',
	mailTooLong: 'The mail is too long for the model to read in full.',
	replyTooLong: 'The model picked more facts than fit one reply.',
	partialHeld: 'Partial Answers is set to Hand It All to a Person.',
	noReplyNeeded: 'The mail asks for nothing.',
} as const;

export type PlanReason = keyof typeof PLAN_REASONS;

/** Why the quoted reply went in place of the model's wording. */
export const FALLBACKS = {
	noWording: 'The plan has no wording. Set Wording to Natural in Draft Reply too.',
	wordingTooLong: "The model's wording is much longer than its facts.",
	hiddenInWording: "The model's wording has invisible characters.",
	unsupportedValue: "The model's wording has a value that its facts lack.",
	reviewerFailed: 'The reviewer gave no readable answer in time.',
	reviewerDoubts: 'The reviewer did not support every sentence.',
} as const;

export type Fallback = keyof typeof FALLBACKS;
