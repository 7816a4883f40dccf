import type { Mail } from '../mail/message';
import type { Reader } from '../store/store';

/** Covers all that decides who gets a reply, under which subject and in which thread. */
export function envelopeKey({ keys }: Reader, mail: Mail): string {
	const { from, replyTo, subject, messageId, references, authentication } = mail;
	const verdicts = [authentication?.spf, authentication?.dkim, authentication?.dmarc];
	const people = [from, ...replyTo].map(({ address, name }) => [address, name]);
	return keys.keyFor('envelope', people, subject, messageId, references, verdicts);
}
