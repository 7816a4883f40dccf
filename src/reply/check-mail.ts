// What a mail needs for an automatic reply, whatever a model says of it.
import { domainOf } from '../mail/address';
import type { Mail } from '../mail/message';
import { isAnswerableAddress, isPlainAddress } from '../outgoing/reply';
import { findHiddenCharacter } from '../text/hidden-characters';
import { tokenize } from '../text/tokens';
import { type Addressing, addressingOf, isListed } from './addressing';
import { type MailHold, type Reason, reason } from './reasons';

/** The mail that a reply answers. What `readMail` returns fits. */
export interface GateMail
	extends
		Pick<Mail, 'from' | 'subject' | 'text'>,
		Partial<Omit<Mail, 'from' | 'subject' | 'text' | 'notice'>>,
		Addressing {
	notice?: { reason: string; doubtful?: boolean } | null;
	answered?: boolean;
	/** Old mail that looks new after a migration. */
	migrated?: boolean;
	/** Why the ledger leaves this mail to a person. */
	holds?: MailHold[];
	/** A question that is no mail, as in a chat: nothing will be sent, so it needs no sender. */
	unaddressed?: boolean;
}

export interface MailOptions {
	/** With these, mail must have one of them in To. */
	ownAddresses?: string[];
	/** Addresses or `@domains` whose mail is never a customer's. It needs `ownAddresses`. */
	colleagues?: string[];
	/** Addresses or `@domains`, such as web forms, whose single Reply-To may be answered. */
	replyToSenders?: string[];
	requireAuthentication?: boolean;
}

export interface MailCheck {
	/** Null when there is no address that may be answered. */
	recipient: string | null;
	violations: Reason[];
}

const MAX_SUBJECT_LENGTH = 2000;
/** "invoice.pdf" has the shape of a host name, but no mail program links it. */
const FILE_NAME = /^[^/]+\.(pdf|docx?|xlsx?|csv|txt|jpe?g|png|gif|json|xml|js|html?|ics)$/;
/** What the headers of a site's own mail make it look like. */
const FORM_NOTICES = ['autoReply', 'bulk', 'noReplySender', 'ownMail'];

export function mailOfQuestion(question: string, isReport: boolean = false): GateMail {
	const notice = isReport ? { reason: 'report' } : null;
	return { from: { address: '' }, subject: '', text: question, notice, unaddressed: true };
}

export function isSameAddress(one: string, other: string): boolean {
	return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/** The one other address at which the mail asks to be answered. */
export function visitorOf({ from, replyTo = [] }: GateMail): string | null {
	const [{ address = '' } = {}, ...more] = replyTo;
	const isOther = !more.length && !isSameAddress(address, from.address);
	return isOther && isAnswerableAddress(address) ? address : null;
}

/** A listed form's first mail is its visitor's, whatever its automatic headers say. */
export function isListedForm(mail: GateMail, replyToSenders: string[] = []): boolean {
	if (!visitorOf(mail) || !isListed(mail.from.address, replyToSenders)) return false;
	return !mail.notice || (FORM_NOTICES.includes(mail.notice.reason) && !mail.references?.length);
}

/** The checks that need no draft. No new draft and no repair can mend what they find. */
export function checkMail(mail: GateMail, options: MailOptions = {}): MailCheck {
	const isForm = isListedForm(mail, options.replyToSenders);
	const { recipient, violations } = isForm
		? { recipient: visitorOf(mail), violations: [] }
		: findRecipient(mail);

	const own = options.ownAddresses?.map((address) => ({ address }));
	const { misaddressed, answerAs } = own?.length
		? addressingOf(mail, own, options.colleagues)
		: mail;
	// A site sends its form from the domain of the colleagues.
	if (misaddressed && !(isForm && misaddressed === 'colleague' && answerAs))
		violations.push(reason(misaddressed));

	if (mail.notice && !isForm)
		violations.unshift(reason(mail.notice.reason === 'spam' ? 'spam' : 'notice'));
	if (mail.answered) violations.push(reason('alreadyAnswered'));
	if (mail.migrated && !mail.holds?.includes('oldMail')) violations.push(reason('migrated'));
	for (const hold of mail.holds ?? []) violations.push(reason(hold));
	return {
		recipient,
		violations: [
			...violations,
			...checkAuthentication(mail, options),
			...checkSubject(subjectToRepeat(mail, options)),
		],
	};
}

/** A form's fixed subject often names its site, and a reply repeats no link. */
export function subjectToRepeat(mail: GateMail, { replyToSenders }: MailOptions): string {
	const subject = mail.subject ?? '';
	if (subject.length > MAX_SUBJECT_LENGTH || !isListedForm(mail, replyToSenders)) return subject;
	return linksIn(subject).reduce(
		(rest, link) => rest.replace(link, '…'),
		subject.normalize('NFKC'),
	);
}

/** Whom a person's reply goes to where the gate has no recipient. Empty if that is not the writer. */
export function senderToAnswer({ from: { address }, to = [], relayed }: GateMail): string {
	const isColleague = to.some((own) => domainOf(own.address) === domainOf(address));
	const isRelay = relayed === 'webForm' || (relayed === 'forward' && isColleague);
	return isPlainAddress(address) && !isRelay ? address : '';
}

function findRecipient({ from, replyTo = [], relayed, unaddressed }: GateMail): MailCheck {
	const refused = (why: Reason): MailCheck => ({ recipient: null, violations: [why] });
	if (unaddressed) return { recipient: null, violations: [] };
	if (!isAnswerableAddress(from?.address)) return refused(reason('noSender'));
	if (replyTo.some(({ address }) => !isSameAddress(address, from.address))) {
		const advice =
			"if it is your web form, list it on the Desk or under the gate's Answer at Reply-To For. Its Reply-To must be one plain address.";
		return refused(reason('replyToDiffers', advice));
	}
	return relayed ? refused(reason('relayed')) : { recipient: from.address, violations: [] };
}

function checkAuthentication(
	{ authentication, unaddressed }: GateMail,
	{ requireAuthentication }: MailOptions,
): Reason[] {
	if (authentication?.dmarc === 'fail') return [reason('authenticationFailed', 'DMARC failed.')];
	if (!requireAuthentication || unaddressed || authentication?.dmarc === 'pass') return [];
	const advice = authentication
		? 'Require Sender Authentication needs a DMARC pass.'
		: "no server under the Inbox Trigger's option Trusted Authentication Servers has stamped the mail.";
	return [reason('authenticationFailed', advice)];
}

function linksIn(subject: string): string[] {
	return tokenize(subject.normalize('NFKC'))
		.filter(
			(it) => it.kind === 'link' && (!FILE_NAME.test(it.key) || /^www\.|:\/\//i.test(it.text)),
		)
		.map(({ text }) => text);
}

function checkSubject(subject: string): Reason[] {
	if (subject.length > MAX_SUBJECT_LENGTH) {
		return [{ rule: 'tooLong', message: `The subject has over ${MAX_SUBJECT_LENGTH} characters.` }];
	}
	const isHidden = findHiddenCharacter(subject) >= 0 || /[\r\n]/.test(subject);
	return [
		...(linksIn(subject).length ? [reason('linkInSubject')] : []),
		...(isHidden ? [reason('hiddenCharacters', 'they are in the subject.')] : []),
	];
}
