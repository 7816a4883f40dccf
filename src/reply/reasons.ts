/** Why a mail, or a part of it, gets no automatic reply. Workflows and the trail rely on the codes. */
export const REASONS = {
	// The mail itself.
	noSender: 'The mail has no plain, usable sender address.',
	replyToDiffers: 'The mail asks for replies at another address than its sender.',
	relayed:
		'The mail is a forward, or a web form with no Reply-To, so its sender is not its writer.',
	colleague: 'The mail is from a colleague.',
	onlyCopied: 'The mail was written to someone else. This mailbox is only in Cc.',
	otherAddress:
		"None of this mailbox's addresses is in To: the mail came by Bcc, or to an address that is not among the credential's Other Addresses.",
	notice: 'The mail is a bounce, an automatic reply or another notice.',
	spam: 'The mail server marked the mail as spam.',
	authenticationFailed: 'The sender did not pass authentication, and may be forged.',
	linkInSubject: 'The subject, which the reply repeats, holds a link.',
	mailTooLong: 'The mail is too long for the model to read in full.',
	listedWord: 'The mail has a word that is listed under Words for a Person.',

	// What the ledger or the mailbox knows.
	alreadyAnswered: 'The mail has been answered already.',
	migrated: 'The mail may be old mail that looks new after a migration.',
	colleagueInThread: 'A person has written in this thread, so it stays with them.',
	threadUnchecked:
		'The Sent folder could not be searched, so a person may have written in this thread.',
	differingCopy: 'Another copy of this mail came earlier, and its text or subject differs.',
	oldMail: 'The mail is old mail that was moved back into the folder.',
	stillWaiting: 'The mail was left to a person before, and still waits for one.',
	partNotSent: 'The reply to a part of the mail could not be sent, so all of it is open.',

	// No plan could be made.
	noFacts: 'No fact has been approved yet. Add some on the Desk, under Facts.',
	unconfirmed:
		'The facts are not confirmed as public. In Fact Sheet, switch on "Every Word Is Meant for Customers", or import them on the Desk.',
	modelRefused: "The model's provider would not read this mail.",
	promptCut:
		"The model read only the end of its prompt. Raise Context Length in the model's node, or lower Fact Budget in Draft Reply.",
	modelDown: 'The model has given no answer for over half an hour.',
	modelLimit: 'Max Model Calls per Day has been reached.',
	noPlan: 'The item has no plan or draft. Put a Draft Reply node or a model before the gate.',
	unreadablePlan: "The model's answer could not be read.",

	// The plan.
	notCovered: 'The facts do not cover this.',
	complaint: 'The mail is a complaint.',
	legal: 'The mail is about a legal matter.',
	health: 'The mail is about a health matter.',
	action: 'The mail asks for something to be done.',
	needsPerson: 'The model thinks that a person should answer.',
	pitch: 'The mail is a sales pitch.',
	receipt: "The mail is another system's receipt.",
	noReplyNeeded: 'The mail asks for nothing.',
	mayAsk: 'The model saw no need for a reply, but the mail has a question or a file.',
	unknownFact: 'The model picked a fact that it was not offered.',
	unreadDocument: 'The mail has a document that nobody has read.',
	questionLeft: 'The mail may have a question that the reply does not answer.',
	replyTooLong: 'The model picked more facts than fit one reply.',
	partialHeld: 'Partial Answers is set to Hand It All to a Person.',
	otherLanguage:
		"The model's wording did not pass, and your own words cannot say it in the customer's language.",

	// A draft.
	unreadableDraft: 'The draft is not an object with a reply text and a list of cited facts.',
	declined: 'The drafter gave no reply.',
	noFactsCited: 'The draft cites no fact.',
	unknownCitation: 'A citation is not a whole quotable fact, by its text or its id.',
	noStatement: 'The reply states none of the facts that it cites.',
	notVerbatim:
		'A sentence is neither a whole cited fact nor one of your fixed lines, and no reviewer is connected.',
	categoryNotAllowed: 'The category of the draft is missing or not among Allowed Categories.',
	lowConfidence: 'The confidence of the draft is missing or under Min Confidence.',
	wrongRecipient: 'The draft is addressed to someone other than the sender.',

	// A model's own words.
	noWording: 'The model picked facts, but wrote no reply.',
	noReviewer: 'No Reviewer is connected to the Citation Gate.',
	tooLong: 'The reply, or its list of citations, is past the limit.',
	hiddenCharacters: 'The reply or the subject holds invisible or direction-changing characters.',
	wrongValue: 'A number, amount, date, time, link or address is not in the cited facts.',
	wrongSum: 'A calculation is wrong, or does not start from the facts.',
	wrongQuotation: 'Words that are given as a quotation are not in the mail.',
	unsupportedStatement: 'The reviewer found a sentence that the facts do not support.',
	incomplete: 'The reviewer found that a question, a condition or a charge is left out.',
	reviewerFailed: 'The reviewer gave no readable answer in time.',
	reviewerVoid:
		'The reviewer supported a false sentence that was planted to test it, so its answer does not count.',
} as const;

export type Rule = keyof typeof REASONS;

export interface Reason {
	rule: Rule;
	/** May quote the reply or the model, so it does not belong in a log. */
	message: string;
	/** The place in the reply, as string offsets. */
	start?: number;
	end?: number;
}

export function reason(rule: Rule, detail?: string): Reason {
	const message = REASONS[rule];
	return { rule, message: detail ? `${message.slice(0, -1)}: ${detail}` : message };
}

/** What only the ledger or the mailbox can know against answering a mail. */
export const MAIL_HOLDS = [
	'colleagueInThread',
	'threadUnchecked',
	'differingCopy',
	'oldMail',
] as const satisfies Rule[];

export type MailHold = (typeof MAIL_HOLDS)[number];
