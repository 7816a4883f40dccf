import type { SearchObject } from 'imapflow';
import { DAY } from '../duration';
import { headerFields } from '../mail/identity';
import { REPLY_MARKER_HEADER } from '../mail/message';
import { type Fetched, fetchHeaders } from './fetch';
import { searchUids } from './search';
import type { ImapSession } from './session';
import { Headers } from '../mail/mime/headers';

/** What a message in Sent says about its thread. Ids have angle brackets. */
export interface SentMail {
	messageId: string | null;
	references: string[];
	/** In lower case. */
	recipients: string[];
	arrivedAt: number;
	/** The id of a reply of ours. */
	marker: string | null;
	/** Ours unless a person wrote it, or an out-of-office reply. */
	automatic: boolean;
	/** In lower case. */
	from: string;
	subject: string;
}

export interface SentQuery {
	recipients: string[];
	messageIds?: string[];
	since?: number;
}

const MARKER = REPLY_MARKER_HEADER.toLowerCase();
const FIELDS = [
	'message-id',
	'in-reply-to',
	'references',
	'from',
	'to',
	'cc',
	'subject',
	'auto-submitted',
	MARKER,
];
const NEWEST = 500;
const NEWEST_OF_ALL = 5000;

/** Searches the open folder by recipient, which servers do more reliably than by the thread's headers. */
export async function findSentMail(
	session: ImapSession,
	{ recipients, messageIds = [], since }: SentQuery,
): Promise<SentMail[]> {
	const criteria: SearchObject = {
		or: [
			...recipients.flatMap((address) => [{ to: address }, { cc: address }]),
			...messageIds.map((id) => ({ header: { 'message-id': id } })),
		],
		// SINCE counts whole days in the server's zone.
		...(since !== undefined && { since: new Date(since - DAY) }),
	};
	if (!criteria.or?.length) return [];
	const uids = (await searchUids(session, criteria)).slice(-NEWEST);
	return (await fetchHeaders(session, { uids }, FIELDS)).map(sentMailOf);
}

/** What arrived in the open folder since that time, or from that UID on. */
export async function sentMailSince(
	session: ImapSession,
	{ since, fromUid }: { since?: number; fromUid?: number },
): Promise<SentMail[]> {
	const uids = new Set([
		...(since === undefined ? [] : await searchUids(session, { since: new Date(since - DAY) })),
		...(fromUid === undefined ? [] : await searchUids(session, { uid: `${fromUid}:*` })),
	]);
	const newest = [...uids].sort((one, other) => one - other).slice(-NEWEST_OF_ALL);
	return (await fetchHeaders(session, { uids: newest }, FIELDS)).map(sentMailOf);
}

function sentMailOf({ raw, arrivedAt }: Fetched): SentMail {
	const fields = headerFields(raw, FIELDS);
	const text = (...names: string[]): string =>
		fields.flatMap(([name, value]) => (names.includes(name) ? value : [])).join(' ');
	const idsIn = (...names: string[]): string[] => text(...names).match(/<[^<>\s]+>/g) ?? [];
	const addressed = Buffer.from(text('to', 'cc'), 'latin1').toString().toLowerCase();
	const marker = text(MARKER) || null;
	return {
		messageId: idsIn('message-id')[0] ?? null,
		references: idsIn('references', 'in-reply-to'),
		recipients: addressed.split(/[\s<>,;:"]+/).filter((word) => word.includes('@')),
		arrivedAt,
		from: /[^\s<>]+@[^\s<>]+(?=>?\s*$)/.exec(text('from').slice(-400))?.[0].toLowerCase() ?? '',
		subject: new Headers(raw).text('subject').trim().toLowerCase(),
		marker,
		automatic: marker
			? !/^no\b/i.test(text('auto-submitted'))
			: /^auto-/i.test(text('auto-submitted')),
	};
}
