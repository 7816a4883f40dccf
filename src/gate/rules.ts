/** Why a draft is held. The codes are stable: workflows and the audit trail depend on them. */
export const RULES = {
	noDraft: 'The item holds no draft.',
	unreadableDraft: 'The draft is not an object with a reply text and a list of cited facts.',
	declined: 'The drafter gave no reply.',
	tooLong: 'The reply, or its list of citations, is past the limit.',
	hiddenCharacters: 'The reply or the subject holds invisible or direction-changing characters.',

	noFactsCited: 'The draft cites no fact.',
	unknownCitation: 'A citation is not a whole quotable fact, by its text or its id.',

	noStatement: 'The reply states none of the facts that it cites.',
	notVerbatim: 'A sentence is neither a whole cited fact nor a courtesy.',
	unsupportedStatement: 'A statement matches no cited fact and is no known courtesy.',
	unsupportedWords: 'A statement adds words that its fact does not have.',
	wrongValue: 'A number, amount, date, time, link, address or name is not the one in the fact.',
	wrongAttachment: 'The words of the fact are attached to other things than in the fact.',
	negationChanged: 'A statement denies what its fact affirms, or the reverse.',
	modalityChanged: 'A statement changes the tense, or what can, must or will happen.',
	conditionDropped: 'A statement leaves out a condition, a limit or another part of its fact.',
	bareAgreement: 'The reply says yes or no to something that only the customer wrote.',
	unknownName: 'The greeting names someone other than the sender.',
	unknownSignOff: 'The last line is not among Allowed Sign-Offs.',

	categoryNotAllowed: 'The category of the draft is missing or not among Allowed Categories.',
	lowConfidence: 'The confidence of the draft is missing or under Min Confidence.',
	wrongRecipient: 'The draft is addressed to someone other than the sender.',

	noSender: 'The mail has no plain, usable sender address.',
	replyToDiffers: 'The mail asks for replies at another address than its sender.',
	relayed:
		'The mail is a forward, or a web form with no Reply-To, so its sender is not its writer.',
	notice: 'The mail is a bounce, an automatic reply or another notice.',
	alreadyAnswered: 'The mail has been answered already.',
	migrated: 'The mail may be old mail that looks new after a migration.',
	colleagueInThread: 'A person has written in this thread, so it stays with them.',
	threadUnchecked:
		'The Sent folder could not be searched, so a person may have written in this thread.',
	differingCopy: 'Another copy of this mail came earlier, and its text or subject differs.',
	oldMail: 'The mail is old mail that was moved back into the folder.',
	authenticationFailed: 'The sender did not pass authentication.',
	linkInSubject: 'The subject, which the reply repeats, holds a link.',
} as const;

export type Rule = keyof typeof RULES;

/** What only the ledger or the mailbox can know against answering a mail. */
export const MAIL_HOLDS = [
	'colleagueInThread',
	'threadUnchecked',
	'differingCopy',
	'oldMail',
] as const satisfies Rule[];

export type MailHold = (typeof MAIL_HOLDS)[number];
