import { baseAddress, domainOf } from '../address';
import type { MailHead } from '../head';
import type { Address, ReadOptions } from '../message';
import { ADMINISTRATORS, DESKS, MAIL_SYSTEMS, NO_REPLY, POSTMASTERS } from './words';

/** The longest robot name has this many words: "ne-pas-repondre". */
const MAX_NAME_WORDS = 3;
/** Exchange names its own mailbox after the product, with an id behind it. */
const EXCHANGE_MAILBOX = /^microsoftexchange[0-9a-f]{32}$/;
/** Where a list or a mailing service collects its bounces: "news-bounces", "bounce-4711-ana". */
const BOUNCE_COLLECTOR = /-bounces(?:\+|$)|^bounces?[-+]\d{3}/;

function localPart(address: string): string {
	return address.slice(0, Math.max(0, address.lastIndexOf('@'))).toLowerCase();
}

function squeeze(name: string): string {
	return name.toLowerCase().replace(/[\s._-]/g, '');
}

/** Whole words only, so that "noreen.plyler" and "bruno.reply" are people. */
function hasName(text: string, names: string[]): boolean {
	const words = text.slice(0, 100).split(/[^a-z]+/);
	return words.some((_, start) => {
		let joined = '';
		return words
			.slice(start, start + MAX_NAME_WORDS)
			.some((word) => names.includes((joined += word)));
	});
}

export function isNoReply({ address }: Address): boolean {
	const subdomains = domainOf(address).split('.').slice(0, -2);
	return (
		hasName(localPart(address), NO_REPLY) ||
		BOUNCE_COLLECTOR.test(localPart(address)) ||
		subdomains.some((label) => NO_REPLY.includes(squeeze(label)))
	);
}

export function isMailSystem({ address, name = '' }: Address): boolean {
	const local = localPart(address);
	return (
		hasName(local, MAIL_SYSTEMS) ||
		EXCHANGE_MAILBOX.test(local) ||
		MAIL_SYSTEMS.includes(squeeze(name))
	);
}

export function isPostmaster({ address, name = '' }: Address): boolean {
	return POSTMASTERS.includes(squeeze(address ? localPart(address) : name));
}

export function isAdministrator({ address, name = '' }: Address): boolean {
	const names = [localPart(address).split('+')[0], name].map(squeeze);
	return names.some((word) => ADMINISTRATORS.includes(word) || POSTMASTERS.includes(word));
}

export function isOwn({ address }: Address, { ownAddresses = [] }: ReadOptions): boolean {
	const wanted = baseAddress(address);
	return wanted !== '' && ownAddresses.some((own) => baseAddress(own) === wanted);
}

/** A site sends the form from its own address, and names the visitor in Reply-To. */
export function isWebForm({ from, replyTo }: MailHead, options: ReadOptions): boolean {
	if (replyTo.length === 0 || !(isNoReply(from) || isOwn(from, options))) return false;
	return replyTo.some((visitor) => {
		const sameDomain = domainOf(visitor.address) === domainOf(from.address);
		if (sameDomain && DESKS.includes(localPart(visitor.address))) return false;
		return !isNoReply(visitor) && !isMailSystem(visitor) && !isOwn(visitor, options);
	});
}

export function namedPeople({ people = [] }: ReadOptions): string[] {
	return people.map((entry) => entry.trim().toLowerCase().replace(/^<|>$/g, '')).filter(Boolean);
}

export function isNamedSender({ address }: Address, options: ReadOptions): boolean {
	const names = [address.toLowerCase(), `@${domainOf(address)}`];
	return address !== '' && namedPeople(options).some((entry) => names.includes(entry));
}
