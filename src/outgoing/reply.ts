import { Problem } from '../problem';
import { findHiddenCharacter } from '../text/hidden-characters';
import type { Address, Mail } from '../mail/message';
import { anyOf } from '../mail/phrases';
import { REPLY_PREFIXES } from '../mail/quotes/words';

/** All that the recipient will read. The gate builds it, and nothing later changes it. */
export interface Reply {
	to: string;
	subject: string;
	body: string;
	inReplyTo: string | null;
	references: string[];
	/** Outlook's, of the mail that is answered. */
	threadIndex?: string;
	/** Set where it is another of the mailbox's addresses than the From Address. */
	from?: Address;
	html?: string;
	files?: ReplyFile[];
	cc?: string[];
	bcc?: string[];
}

/** Its bytes are in the store, under their SHA-256. With a `cid`, the HTML part shows it. */
export interface ReplyFile {
	name: string;
	digest: string;
	size: number;
	cid?: string;
}

/** The owner's own lines under the text. */
export interface Additions {
	signature?: string;
	aiNote?: string;
	attribution?: boolean;
}

export const ATTRIBUTION = 'Sent with n8n and Safe Reply.';

const MAX_SUBJECT_LENGTH = 400;
const MAX_REFERENCES = 20;

/** "Re:" as mail clients write it in various languages, with Outlook's counter. */
const REPLY_PREFIX = String.raw`${anyOf([...REPLY_PREFIXES, 'antwort', 'antwoord', 'rép', 'resp', 'atb', 'vast', 'vs'])} ?(?:\[\d+\]|\(\d+\))? ?[:：] ?`;
/** A gateway's tag may stand between two of them, and is kept. */
const SUBJECT_START = new RegExp(String.raw`^(?:${REPLY_PREFIX}|\[[^\]]{0,40}\] ?)+`, 'iu');
const MESSAGE_ID = /^<[!-;=?-~]{1,250}>$/;
/** One address with nothing that a header or an SMTP command could read as more. */
const PLAIN_ADDRESS = /^[^\p{C}\s"(),:;<>@[\\\]]{1,64}@[\p{L}\p{M}\p{N}._-]{1,253}$/u;
// No routing signs (% and !) or odd dots: each can send a reply somewhere unexpected.
const ATOM = String.raw`[\p{L}\p{N}#$&'*+/=?^_{|}~-]+`;
const LABEL = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}-]{0,61}[\p{L}\p{N}])?`;
const PUBLIC_ADDRESS = new RegExp(String.raw`^${ATOM}(?:\.${ATOM})*@${LABEL}(?:\.${LABEL})+$`, 'u');
const MAX_ADDRESS_LENGTH = 254;

export function isPlainAddress(address: string): boolean {
	return PLAIN_ADDRESS.test(address) && !/^=\?|\?=@/.test(address);
}

/** What the gate may answer. Each such address is plain too, so Send Reply can write to it. */
export function isAnswerableAddress(address: unknown): address is string {
	if (typeof address !== 'string' || address.length > MAX_ADDRESS_LENGTH) return false;
	return (
		isPlainAddress(address) && PUBLIC_ADDRESS.test(address) && findHiddenCharacter(address) < 0
	);
}

export function assertPlainAddress(address: string, whose: string): void {
	if (isPlainAddress(address)) return;
	throw new Problem(
		'badAddress',
		`${whose} is not one plain email address. Write it as name@example.com, with nothing around it.`,
	);
}

export function replySubject(subject: string): string {
	const line = [...subject.slice(0, 4 * MAX_SUBJECT_LENGTH)]
		.slice(0, MAX_SUBJECT_LENGTH)
		.join('')
		.toWellFormed()
		.replace(/[\p{Cc}\s]+/gu, ' ')
		// The recipient's client would decode this into text that the gate never saw.
		.replaceAll('=?', '= ?')
		.trim();
	const withoutPrefixes = (start: string): string =>
		start.replace(new RegExp(String.raw`(\[[^\]]*\] ?)|${REPLY_PREFIX}`, 'giu'), '$1');
	return `Re: ${line.replace(SUBJECT_START, withoutPrefixes)}`.trim();
}

/** An empty reply to the same customer, in the same thread. */
export function threadOf({ to, subject, inReplyTo, references, threadIndex, from }: Reply): Reply {
	return { to, subject, body: '', inReplyTo, references, threadIndex, from };
}

export function recipientsOf({ to, cc = [], bcc = [] }: Reply): string[] {
	return [to, ...cc, ...bcc];
}

export function bodyOf(text: string, { signature, aiNote, attribution }: Additions = {}): string {
	return [text, signature, aiNote, attribution ? ATTRIBUTION : '']
		.map((part) => part?.toWellFormed().replace(/\r\n?/g, '\n').trimEnd())
		.filter(Boolean)
		.join('\n\n');
}

export function buildReply(
	mail: Pick<Mail, 'subject' | 'messageId' | 'references' | 'threadIndex'> & {
		answerAs?: Address & { isMain?: true };
	},
	to: string,
	text: string,
	additions?: Additions,
): Reply {
	const inReplyTo = mail.messageId && MESSAGE_ID.test(mail.messageId) ? mail.messageId : null;
	const earlier = mail.references.filter((id) => MESSAGE_ID.test(id) && id !== inReplyTo);
	const thread = inReplyTo ? [...earlier, inReplyTo] : earlier;
	// The first id and the latest ones are those that clients thread by (RFC 5537, 3.4.4).
	thread.splice(1, Math.max(0, thread.length - MAX_REFERENCES));

	const { threadIndex, answerAs } = mail;
	return {
		to,
		subject: replySubject(mail.subject),
		body: bodyOf(text, additions),
		inReplyTo,
		references: thread,
		...(threadIndex && { threadIndex }),
		...(answerAs &&
			!answerAs.isMain && { from: { address: answerAs.address, name: answerAs.name } }),
	};
}
