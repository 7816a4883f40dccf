import { cutToBytes } from './cut-to-bytes';
import { scrubAddresses } from './scrub-addresses';
import { scrubIbans } from './scrub-ibans';
import { scrubIpAddresses } from './scrub-ip-addresses';
import { scrubCodeAfterCard, scrubLabelled } from './scrub-labelled';
import { scrubNumbers } from './scrub-numbers';
import { scrubLabelledSecrets, scrubTokens } from './scrub-secrets';
import { Problem } from '../../problem';

const SUBJECT_BYTES = 256;
/** How much of a long text is read, in characters. */
const WINDOW = 4096;
/** Longer than an address can be (RFC 5321, 4.5.3.1). */
const MARGIN = 320;
/** A header that nobody decoded (RFC 2047) can hide anything. */
const ENCODED_WORD = /=\?[\w*-]{1,40}\?[bq]\?[^?\s]*(?:\?=)?/gi;
const DIGIT = /\p{Nd}/u;

/**
 * Replaces addresses, phone, card and identity numbers, birth dates, IBANs, IP addresses and secrets
 * with a placeholder such as `[address]`, in linear time. Names and other words stay.
 */
export function scrubText(text: string): string {
	if (typeof text !== 'string') {
		throw new Problem('not-text', 'Only text can be scrubbed. Pass a string.');
	}
	const readable = text.replace(ENCODED_WORD, '[encoded]');
	const words = scrubTokens(scrubAddresses(scrubLabelledSecrets(readable)));
	if (!DIGIT.test(words)) return words;
	return scrubCodeAfterCard(scrubNumbers(scrubIpAddresses(scrubIbans(scrubLabelled(words)))));
}

/** Scrubbed first and cut afterwards, since half an address no longer looks like one. */
export function scrubSubject(subject: string): string {
	return scrubLine(subject, SUBJECT_BYTES);
}

/** One scrubbed line of at most `bytes` bytes, at a cost that does not grow with the text. */
export function scrubLine(text: string, bytes: number): string {
	const scrubbed = scrubText(text.slice(0, WINDOW).replace(/[\p{Cc}\p{Cs}]+/gu, ' '));
	// The window's edge may have split an identifier, so what stands near it is not used.
	const sure = text.length > WINDOW ? scrubbed.slice(0, -MARGIN).replace(/\p{Cs}$/u, '') : scrubbed;
	return cutToBytes(sure, bytes);
}
