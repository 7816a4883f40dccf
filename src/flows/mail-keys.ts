import { hash } from 'node:crypto';
import { identityOf } from '../mail/identity';
import type { Mail } from '../mail/message';
import type { Reader } from '../store/store';
import type { Addressing } from '../reply/addressing';

/** Covers all that decides who gets a reply, under which subject and in which thread. */
export function addressingKey({ keys }: Reader, mail: Mail & Addressing): string {
	const { from, replyTo, subject, messageId, references, authentication } = mail;
	const verdicts = [authentication?.spf, authentication?.dkim, authentication?.dmarc];
	const people = [from, ...replyTo].map(({ address, name }) => [address, name]);
	const { answerAs, misaddressed, threadIndex } = mail;
	const ours = [
		answerAs?.address,
		answerAs?.name,
		answerAs?.signature,
		answerAs?.isMain,
		misaddressed,
	];
	return keys.keyFor(
		'envelope',
		people,
		subject,
		messageId,
		references,
		verdicts,
		ours,
		threadIndex,
	);
}

export function messageIdKey({ keys }: Reader, messageId: string): string {
	return keys.keyFor('messageId', messageId);
}

/** Both rest on the bytes, and so need no parsing. */
export function keysOfMessage(
	{ keys }: Reader,
	raw: Buffer,
): { contentKey: string; headerKey: string } {
	const { content, headers } = identityOf(raw);
	return {
		contentKey: keys.keyFor('fingerprint', content),
		headerKey: keys.keyFor('headers', headers),
	};
}

/** Shared by all copies of a mail. Null with no Message-ID and no date, where nothing tells a copy from a new mail. */
export function copyKey({ keys }: Reader, { messageId, from, date, subject }: Mail): string | null {
	if (!messageId && !date) return null;
	return keys.keyFor('copy', messageId ?? untagged(subject), from.address.toLowerCase(), date);
}

/** A gateway's footer cannot be told from a postscript, so it makes a difference too. */
export function textKey(
	{ keys }: Reader,
	{ subject, fullText, replyTo, attachments }: Mail,
): string {
	const answerAt = replyTo.map(({ address }) => address.toLowerCase());
	const files = attachments.map(({ size }) => size);
	const words = hash('sha256', fullText.replace(/\s+/g, ''));
	return keys.keyFor('text', untagged(subject), words, answerAt, files);
}

/** Without the tags that gateways and lists add, such as [EXT] and ***SPAM***. */
function untagged(subject: string): string {
	return subject.replace(/\[[^[\]]{1,40}\]:?|\*{2,}[^*]{1,40}\*{2,}|\s+/g, '');
}
