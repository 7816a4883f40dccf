import { baseAddress, domainOf } from '../mail/address';
import type { Address, Mail } from '../mail/message';

/** One of the mailbox's addresses. */
export interface OwnAddress extends Address {
	signature?: string;
	/** It is the credential's From Address. */
	isMain?: true;
}

/** Whom a mail was written to, and whether by a customer. */
export interface Addressing {
	/** The address that a reply comes from. */
	answerAs?: OwnAddress;
	misaddressed?: 'colleague' | 'onlyCopied' | 'otherAddress';
}

/** An entry is an address, or a domain with or without its `@`. */
export function isListed(address: string, entries: string[]): boolean {
	const names = [baseAddress(address), domainOf(address), `@${domainOf(address)}`];
	return entries.some((entry) => names.includes(baseAddress(entry)));
}

export function addressingOf(
	{ from, to = [], cc = [] }: Pick<Mail, 'from'> & Partial<Pick<Mail, 'to' | 'cc'>>,
	own: OwnAddress[],
	colleagues: string[] = [],
): Addressing {
	const ownOf = ({ address }: Address): OwnAddress | undefined =>
		own.find((it) => baseAddress(it.address) === baseAddress(address));
	const answerAs = [...to, ...cc].map(ownOf).find(Boolean);
	// Sharing our domain alone proves nothing, as it may be a provider's.
	const isOurDomain = (address: string): boolean =>
		own.some((it) => domainOf(it.address) === domainOf(address));
	const writesOutside = isOurDomain(from.address) && to.some((it) => !isOurDomain(it.address));
	if (writesOutside || isListed(from.address, colleagues))
		return { ...(answerAs && { answerAs }), misaddressed: 'colleague' };
	if (!answerAs) return { misaddressed: 'otherAddress' };
	return to.some(ownOf) ? { answerAs } : { answerAs, misaddressed: 'onlyCopied' };
}
