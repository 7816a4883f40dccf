import { isAnswerableAddress, isPlainAddress } from '../outgoing/reply';
import type { Address, Authentication } from '../mail/message';
import type { MailHold } from './rules';
import { violation, type Violation } from './draft';
import { findHiddenCharacter } from '../text/hidden-characters';
import { tokenize } from '../text/tokens';

/** The mail that a draft answers. What `readMail` returns fits. */
export interface GateMail {
	from: Address;
	subject: string;
	text: string;
	replyTo?: Address[];
	authentication?: Authentication | null;
	to?: Address[];
	notice?: { reason: string; doubtful?: boolean } | null;
	relayed?: 'forward' | 'webForm';
	answered?: boolean;
	/** Old mail that looks new after a migration. */
	migrated?: boolean;
	/** Why the ledger leaves this mail to a person. */
	holds?: MailHold[];
}

export interface MailOptions {
	requireAuthentication?: boolean;
	/** Addresses or `@domains`, such as web forms, whose single Reply-To may be answered. */
	replyToSenders?: string[];
}

export interface MailCheck {
	/** Null when there is no address that may be answered. */
	recipient: string | null;
	violations: Violation[];
}

const MAX_SUBJECT_LENGTH = 2000;

/** "invoice.pdf" has the shape of a host name, but no mail program links it. */
const FILE_NAME = /^[^/]+\.(pdf|docx?|xlsx?|csv|txt|jpe?g|png|gif|json|xml|js|html?|ics)$/;

/** The checks that need no draft. No new draft and no repair can mend what they find. */
export function checkMail(mail: GateMail, options: MailOptions = {}): MailCheck {
	const { recipient, violations } = findRecipient(mail, options.replyToSenders ?? []);
	if (mail.notice) violations.push(violation('notice'));
	if (mail.answered) violations.push(violation('alreadyAnswered'));
	if (mail.migrated && !mail.holds?.includes('oldMail')) violations.push(violation('migrated'));
	for (const hold of mail.holds ?? []) violations.push(violation(hold));
	if (options.requireAuthentication && mail.authentication?.dmarc !== 'pass') {
		const advice = mail.authentication
			? 'Require Sender Authentication needs a DMARC pass.'
			: "No server under the Inbox Trigger's option Trusted Authentication Servers has stamped the mail.";
		violations.push(violation('authenticationFailed', advice));
	}
	return { recipient, violations: [...violations, ...checkSubject(mail.subject ?? '')] };
}

/** Whom a person's reply goes to where the gate has no recipient. Empty if the sender is a web server or a colleague. */
export function senderToAnswer({ from: { address }, to = [], relayed }: GateMail): string {
	const domainOf = (it: string): string => it.slice(it.lastIndexOf('@'));
	const isColleague = to.some((own) => isSameAddress(domainOf(own.address), domainOf(address)));
	const isRelay = relayed === 'webForm' || (relayed === 'forward' && isColleague);
	return isPlainAddress(address) && !isRelay ? address : '';
}

function findRecipient(mail: GateMail, replyToSenders: string[]): MailCheck {
	const sender = mail.from?.address ?? '';
	if (!isAnswerableAddress(sender)) return { recipient: null, violations: [violation('noSender')] };
	const replyTo = (mail.replyTo ?? []).map((entry) => entry.address);
	if (replyTo.every((address) => isSameAddress(address, sender))) {
		return mail.relayed
			? { recipient: null, violations: [violation('relayed')] }
			: { recipient: sender, violations: [] };
	}

	const domain = sender.slice(sender.lastIndexOf('@'));
	const isAllowed = replyToSenders.some(
		(entry) => isSameAddress(entry, sender) || isSameAddress(entry, domain),
	);
	if (isAllowed && replyTo.length === 1 && isAnswerableAddress(replyTo[0])) {
		return { recipient: replyTo[0], violations: [] };
	}
	const advice = isAllowed
		? 'Its Reply-To must be one plain address.'
		: 'If the sender is your web form, enter it under the option Answer at Reply-To For.';
	return { recipient: null, violations: [violation('replyToDiffers', advice)] };
}

function checkSubject(subject: string): Violation[] {
	if (subject.length > MAX_SUBJECT_LENGTH) {
		return [{ rule: 'tooLong', message: `The subject has over ${MAX_SUBJECT_LENGTH} characters.` }];
	}
	const violations: Violation[] = [];
	const links = tokenize(subject.normalize('NFKC')).filter((token) => token.kind === 'link');
	if (links.some((link) => !FILE_NAME.test(link.key) || /^www\.|:\/\//i.test(link.text))) {
		violations.push(violation('linkInSubject'));
	}
	if (findHiddenCharacter(subject) >= 0 || /[\r\n]/.test(subject)) {
		violations.push(violation('hiddenCharacters', 'They are in the subject.'));
	}
	return violations;
}

export function isSameAddress(one: string, other: string): boolean {
	return one.trim().toLowerCase() === other.trim().toLowerCase();
}
