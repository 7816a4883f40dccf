import { domainOf } from '../address';
import { parseAddresses } from '../head';
import type { ReadOptions } from '../message';
import type { Headers } from '../mime/headers';
import type { Candidate } from './reports';
import { isNoReply, namedPeople } from './senders';
import { CAMPAIGN_HEADERS, LIST_HEADERS } from './words';

/** The names of the headers that mark the mail as one of many. */
export function bulkSigns(candidate: Candidate, options: ReadOptions): string[] {
	const { headers } = candidate.root;
	if (isNamedList(headers, options)) return [];
	const own = isOwnGroup(candidate, options);
	const names = own ? CAMPAIGN_HEADERS : [...LIST_HEADERS, ...CAMPAIGN_HEADERS];
	const precedence = (own ? /^(bulk|junk)\b/i : /^(bulk|list|junk)\b/i).test(
		headers.get('precedence'),
	);
	return names.filter((name) => headers.has(name)).concat(precedence ? ['precedence'] : []);
}

function postingAddress(headers: Headers): string {
	const named = `${headers.get('list-post')} ${headers.get('mailing-list')}`.toLowerCase();
	return /(?:<mailto:|list )([^\s<>?;]+)/.exec(named)?.[1] ?? '';
}

function isNamedList(headers: Headers, options: ReadOptions): boolean {
	const id = headers.get('list-id').toLowerCase();
	const names = [/<([^<>]+)>/.exec(id)?.[1] ?? id, postingAddress(headers)];
	return namedPeople(options).some((entry) => names.includes(entry));
}

/** The support address is a group, which puts list headers on every customer's mail. */
function isOwnGroup({ root: { headers }, head }: Candidate, options: ReadOptions): boolean {
	const group = postingAddress(headers);
	if (!group) return false;
	const own = (options.ownAddresses ?? []).map((address) => address.trim().toLowerCase());
	const mailboxes = [
		...own,
		...parseAddresses(headers.list('delivered-to')).map((to) => to.address),
	];
	const domain = domainOf(group);
	const isGoogle = headers.has('x-google-group-id') && domain !== 'googlegroups.com';
	const isOurs =
		mailboxes.length === 0 || mailboxes.some((mailbox) => domainOf(mailbox) === domain);
	if (!own.includes(group) && !(isGoogle && isOurs)) return false;

	// Where DMARC demands it, a group puts its own address into From.
	const original = headers.get('x-original-from') || headers.get('x-original-sender');
	const [author = head.from] = [
		...parseAddresses(original),
		...head.replyTo.filter(({ address }) => address !== group),
	];
	return domainOf(author.address) !== domain && !isNoReply(author);
}
