import type { FetchMessageObject } from 'imapflow';
import { bodyOffset } from '../mail/identity';
import { MAX_MESSAGE_BYTES } from '../mail/limits';
import type { ImapSession } from './session';

export interface Fetched {
	uid: number;
	flags: Set<string>;
	size: number;
	/** When the mailbox got it (INTERNALDATE). */
	arrivedAt: number;
	/** The message, or the header fields that were asked for. */
	raw: Buffer;
}

export interface Source extends Fetched {
	/** Past the size limit; `raw` is then only its header. */
	tooLarge: boolean;
}

/** Most mail fits in this, so one command fetches a page and no page can be huge. */
const FIRST_BYTES = 64 * 1024;
/** A page ends early once its larger messages add up to this. */
const PAGE_BYTES = 16 * 1024 * 1024;

const FACTS = { uid: true, flags: true, size: true, internalDate: true };

/** `1:3,7` for 1, 2, 3 and 7, which keeps the command line short. */
function uidSet(ascending: number[]): string {
	const runs: [number, number][] = [];
	for (const uid of ascending) {
		const run = runs.at(-1);
		if (run?.[1] === uid - 1) run[1] = uid;
		else runs.push([uid, uid]);
	}
	return runs.map(([first, last]) => (first === last ? first : `${first}:${last}`)).join(',');
}

/** In sets that the server takes whole: it may drop the rest of a larger one (RFC 9738). */
export function numberSets(
	{ messageLimit = Infinity }: ImapSession,
	ascending: number[],
): string[] {
	const sets: string[] = [];
	for (let from = 0; from < ascending.length; from += messageLimit) {
		sets.push(uidSet(ascending.slice(from, from + messageLimit)));
	}
	return sets;
}

function fetched(message: FetchMessageObject, raw: Buffer): Fetched {
	return {
		uid: message.uid,
		flags: message.flags ?? new Set(),
		size: message.size ?? raw.length,
		arrivedAt: new Date(message.internalDate ?? NaN).getTime() || Date.now(),
		raw,
	};
}

/** Ascending by UID. `fields` true is the whole header, and false none of it. */
export async function fetchHeaders(
	session: ImapSession,
	range: { uids: number[] } | { first: number; last: number },
	fields: string[] | boolean,
): Promise<Fetched[]> {
	const byUid = 'uids' in range;
	const numbers = byUid
		? range.uids
		: Array.from({ length: range.last - range.first + 1 }, (_, index) => range.first + index);
	let messages: FetchMessageObject[] = [];
	for (const set of numberSets(session, numbers)) {
		messages = messages.concat(
			await session.run('read the folder', (client) =>
				client.fetchAll(set, { ...FACTS, headers: fields }, { uid: byUid }),
			),
		);
	}
	// A server may slip in flag changes of other messages; those come without a size.
	return messages
		.filter((message) => message.size !== undefined)
		.map((message) => fetched(message, message.headers ?? Buffer.alloc(0)))
		.sort((one, other) => one.uid - other.uid);
}

/**
 * Fetches the messages in order, and may stop early to bound memory: the result covers a leading
 * part of `uids`, with null for a message that the server left out. `reached` is told which UID is
 * in progress, so that after a failure the caller knows which message to suspect.
 */
export async function fetchSources(
	session: ImapSession,
	uids: number[],
	reached: (uid: number) => void = (): void => {},
): Promise<(Source | null)[]> {
	const page = uids.slice(0, session.messageLimit);
	const starts = await fetchUpTo(session, page, FIRST_BYTES, reached);
	const sources: (Source | null)[] = [];
	let bytes = 0;
	for (const uid of page) {
		let message = starts.get(uid);
		if (message?.raw.length === FIRST_BYTES && message.size <= MAX_MESSAGE_BYTES) {
			if (bytes && bytes + message.size > PAGE_BYTES) break;
			bytes += message.size;
			// Exchange only estimates sizes, so the limit is also set on the fetch.
			message = (await fetchUpTo(session, [uid], MAX_MESSAGE_BYTES + 1, reached)).get(uid);
		}
		sources.push(message ? withinLimit(message) : null);
	}
	return sources;
}

function withinLimit(message: Fetched): Source {
	const { raw, size } = message;
	if (Math.max(size, raw.length) <= MAX_MESSAGE_BYTES) return { ...message, tooLarge: false };
	return { ...message, raw: Buffer.from(raw.subarray(0, bodyOffset(raw))), tooLarge: true };
}

function fetchUpTo(
	session: ImapSession,
	uids: number[],
	maxLength: number,
	reached: (uid: number) => void,
): Promise<Map<number, Fetched>> {
	return session.run('hand over a message', async (client) => {
		const found = new Map<number, Fetched>();
		const query = { ...FACTS, source: { start: 0, maxLength } };
		let next = 0;
		reached(uids[next]);
		for await (const message of client.fetch(uidSet(uids), query, { uid: true })) {
			// An expunged message can come back with NIL or an empty string for its text.
			if (!message.source || (!message.source.length && message.size)) continue;
			found.set(message.uid, fetched(message, message.source));
			while (next < uids.length - 1 && found.has(uids[next])) reached(uids[++next]);
		}
		// imapflow ends the loop quietly when the connection is gone.
		return client.usable && found;
	});
}
