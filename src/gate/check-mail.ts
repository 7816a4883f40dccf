import type { Address, Authentication } from '../mail/message';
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
	notice?: { reason: string } | null;
	answered?: boolean;
	/** Old mail that looks new after a migration. */
	migrated?: boolean;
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

// No quotes, comments or routing signs (% and !): each can send a reply somewhere unexpected.
const ATOM = String.raw`[\p{L}\p{N}#$&'*+/=?^_{|}~-]+`;
const LABEL = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}-]{0,61}[\p{L}\p{N}])?`;
const PLAIN_ADDRESS = new RegExp(String.raw`^${ATOM}(?:\.${ATOM})*@${LABEL}(?:\.${LABEL})+$`, 'u');
const MAX_ADDRESS_LENGTH = 254;
const MAX_SUBJECT_LENGTH = 2000;

/** "invoice.pdf" has the shape of a host name, but no mail program links it. */
const FILE_NAME = /^[^/]+\.(pdf|docx?|xlsx?|csv|txt|jpe?g|png|gif|json|xml|js|html?|ics)$/;

/** The checks that need no draft. No new draft and no repair can mend what they find. */
export function checkMail(mail: GateMail, options: MailOptions = {}): MailCheck {
	const { recipient, violations } = findRecipient(mail, options.replyToSenders ?? []);
	if (mail.notice) violations.push(violation('notice'));
	if (mail.answered) violations.push(violation('alreadyAnswered'));
	if (mail.migrated) violations.push(violation('migrated'));
	if (options.requireAuthentication && mail.authentication?.dmarc !== 'pass') {
		const advice = mail.authentication
			? 'It needs a DMARC pass.'
			: 'No server that you trust has stamped the mail.';
		violations.push(violation('authenticationFailed', advice));
	}
	return { recipient, violations: [...violations, ...checkSubject(mail.subject ?? '')] };
}

function findRecipient(mail: GateMail, replyToSenders: string[]): MailCheck {
	const sender = mail.from?.address;
	if (!isPlainAddress(sender)) return { recipient: null, violations: [violation('noSender')] };
	const replyTo = (mail.replyTo ?? []).map((entry) => entry.address);
	if (replyTo.every((address) => isSameAddress(address, sender))) {
		return { recipient: sender, violations: [] };
	}

	const domain = sender.slice(sender.lastIndexOf('@'));
	const isAllowed = replyToSenders.some(
		(entry) => isSameAddress(entry, sender) || isSameAddress(entry, domain),
	);
	if (isAllowed && replyTo.length === 1 && isPlainAddress(replyTo[0])) {
		return { recipient: replyTo[0], violations: [] };
	}
	const advice = isAllowed
		? 'Its Reply-To must be one plain address.'
		: 'If the sender is your web form, add it to the Reply-To senders.';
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

function isPlainAddress(address: unknown): address is string {
	if (typeof address !== 'string' || address.length > MAX_ADDRESS_LENGTH) return false;
	return PLAIN_ADDRESS.test(address) && findHiddenCharacter(address) < 0;
}

export function isSameAddress(one: string, other: string): boolean {
	return one.trim().toLowerCase() === other.trim().toLowerCase();
}
