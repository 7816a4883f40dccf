import { createHash } from 'node:crypto';
import type { Mail } from '../mail/message';

/** Names one mail with its text, so that what was made for it is never used for another. */
export function mailDigest(
	mail: Pick<Mail, 'from' | 'subject' | 'text'> & Partial<Pick<Mail, 'replyTo' | 'messageId'>>,
): string {
	const replyTo = mail.replyTo?.map(({ address }) => address);
	const parts = [mail.from.address, replyTo, mail.messageId, mail.subject, mail.text];
	return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}
