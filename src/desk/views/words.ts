// The ledger's codes, in an owner's words.
import type { Entry } from '../../flows/desk/lists';
import { codesIn } from '../../ledger/decisions';
import type { Reason } from '../../ledger/lifecycle';
import type { NoticeReason } from '../../mail/notice-reasons';
import type { Problem } from '../../problem';
import type { Rule } from '../../reply/reasons';
import { counted } from '../../report/html';

/** Any other code is a check that a reply did not pass, or one that no longer exists. */
const WHY: Partial<Record<Rule | Reason | NoticeReason, string>> = {
	notCovered: 'No fact covers this',
	complaint: 'A complaint',
	legal: 'A legal matter',
	health: 'A health matter',
	action: 'Wants something done',
	needsPerson: 'Better answered by you',
	mayAsk: 'May hold a question',
	questionLeft: 'May hold another question',
	unreadDocument: 'Has a document to read',
	listedWord: 'Has a word that you watch for',
	mailTooLong: 'Too long to answer automatically',
	otherLanguage: 'In another language',
	partialHeld: 'Your facts cover only a part',
	noFacts: 'Came before you had any facts',
	unconfirmed: 'Your facts were not ready for use',
	modelDown: 'The AI model could not be reached',
	modelLimit: "The day's limit for the AI model was reached",
	modelRefused: 'The AI model would not read it',
	noSender: 'Has no address to answer',
	replyToDiffers: 'Wants the reply at another address',
	relayed: 'Forwarded, or from a web form',
	colleague: 'From a colleague',
	onlyCopied: 'You were only copied in',
	otherAddress: 'Not addressed to you',
	authenticationFailed: 'The sender may be forged',
	linkInSubject: 'Has a link in its subject',
	colleagueInThread: 'One of you is in this conversation',
	threadUnchecked: 'One of you may be in this conversation',
	differingCopy: 'A changed copy of an earlier mail',
	migrated: 'May be old mail',
	oldMail: 'Old mail that was moved back',
	tooOld: 'Too old for an automatic reply',
	stillWaiting: 'Was left for you before',
	laterForPerson: 'They have written again',
	correspondentCap: 'Has had many replies today',
	partNotSent: 'The reply could not be sent',
	rejectedBefore: 'The mail server refused the reply',
	recipientNotAllowed: 'This mailbox may not write to them',
	pitch: 'A sales pitch',
	receipt: 'An automatic receipt',
	noReplyNeeded: 'Asks for nothing',
	spam: 'Marked as spam',
	bounce: 'A delivery report',
	feedbackReport: 'A spam report',
	autoReply: 'Looks automatic',
	bulk: 'Looks like a newsletter',
	noReplySender: 'From a no-reply address',
	ownMail: 'From your own address',
	tooLarge: 'Too large to read',
	unreadable: 'Could not be read',
};

export const hasWords = (code: string): boolean => Object.hasOwn(WHY, code);

export function wordsOfReason(code: string): string {
	return WHY[code as Rule] ?? 'No safe reply was found';
}

/** Why the mail waits, or was set aside. */
export function whyOf({ message }: Entry): string {
	const { state, outcome, reason, notice, hold, reasons, route } = message;
	if (state === 'dismissed') return 'Dismissed';
	if (state === 'failed') return 'Could not be handled automatically';
	if (state === 'pending' || state === 'running') return 'Being read again';
	if (outcome === 'refused' && reason && hasWords(reason)) return wordsOfReason(reason);
	const code = notice ?? codesIn(reasons)[0] ?? hold;
	if (code) return wordsOfReason(code);
	if (outcome === 'drafted' && route === 'answer') return 'Ready to send';
	return route === 'answer' ? 'The reply was not sent' : 'Needs a look';
}

/** What the page says after a button has worked. The link has only the name and a number. */
export const DONE = {
	sent: () => 'Your reply has been sent.',
	sentAndLearnt: () => 'Your reply has been sent. Here is what it could tell other customers.',
	sentNothingNew: () => 'Your reply has been sent. It had no new fact for other customers.',
	sentUnlearnt: () =>
		'Your reply has been sent. The AI model could not make a fact of it, but you can add one under Facts.',
	sendsOnResume: () => 'Your reply is saved. It goes out when you resume sending.',
	sendsLater: () =>
		'Your reply is saved. It could not go out just now, and is tried again by itself.',
	sendsAgain: () => 'Noted. The reply is tried again.',
	dismissed: () => 'Dismissed. If you change your mind, it is under Set aside.',
	broughtBack: () => 'This mail is on your waiting list again.',
	retried: (n) =>
		n
			? `${counted(n, 'mail is', 'mails are')} being read again. What still cannot be answered stays on your list.`
			: 'There was nothing to try again.',
	formListed: (n) =>
		`Your form is listed.${n ? ` ${counted(n, 'mail')} from it will be read again.` : ''}`,
	approved: (n) => `${counted(n, 'fact')} approved, and in use from now on.`,
	refused: (n) => `${counted(n, 'fact')} refused.`,
	saved: () => 'The fact is saved and approved.',
	retired: () => 'The fact is no longer used.',
	removed: () => 'The notes and their facts are removed.',
	paused: () => 'Paused. Mail still arrives, and replies wait until you resume.',
	resumed: () => 'Sending is on. The replies that waited are going out.',
	allowed: () => 'The footer is allowed.',
	allowedAndResumed: () => 'The footer is allowed, and sending has resumed.',
	noted: () => 'Noted.',
} satisfies Record<string, (n: number) => string>;

export type Done = keyof typeof DONE;

export const TOO_LATE: Record<string, string | undefined> = {
	alreadyDecided: 'Someone has answered or dismissed this mail meanwhile.',
	alreadyAnswered: 'This mail has been answered meanwhile.',
	answeredMeanwhile: 'Someone has answered this mail from a mail program meanwhile.',
	erased: "This customer's data has been erased.",
};

/** For those whose own message speaks of nodes. */
const PROBLEMS: Record<string, string | undefined> = {
	emptyText: 'Your reply is empty, so nothing was sent. Write one, or dismiss the mail.',
	textTooLong: 'Your reply is too long, so nothing was sent. Please shorten it.',
	unknownMessage: 'This mailbox has no such mail. It may have been erased.',
	notUncertain: 'This has been settled meanwhile.',
	noFooter: 'There is no footer left to allow.',
};

export function wordsOfProblem({ code, message }: Problem): string {
	return PROBLEMS[code] ?? message;
}

const DEEDS: Record<string, string | undefined> = {
	'review approved': 'approved a reply',
	'review dismissed': 'dismissed a mail',
	'review refused': 'was too late with a decision',
	'desk loggedIn': 'logged in',
	'desk loggedOut': 'logged out',
	'desk broughtBack': 'brought a mail back',
	'desk replayed': 'had mail read again',
	'desk paused': 'paused sending',
	'desk resumed': 'resumed sending',
	'desk footerAllowed': 'allowed a footer',
	'desk changeAccepted': 'took note of a changed reply',
	'desk formListed': 'listed a web form',
	'desk settledSent': 'said that a reply went out',
	'desk settledNotSent': 'said that a reply did not go out',
};

export function wordsOfDeed(deed: string, times: number): string {
	return DEEDS[deed] ?? `${deed.split(' ')[1]} ${counted(times, 'fact')}`;
}
