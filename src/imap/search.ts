import type { SearchObject } from 'imapflow';
import { type ImapSession, Refusal } from './session';

export type Criteria = Pick<
	SearchObject,
	'from' | 'to' | 'subject' | 'text' | 'since' | 'before' | 'uid'
>;

/** Ascending and whole. A refusal throws: it must never look like an empty folder. */
export async function searchUids(session: ImapSession, criteria: Criteria): Promise<number[]> {
	const found = new Set<number>();
	// The newer half first: a message that is expunged meanwhile moves others down, never up.
	const searchPart = async (first: number, last: number): Promise<void> => {
		const { uids, cutShort } = await search(session, { ...criteria, seq: `${first}:${last}` });
		for (const uid of uids) found.add(uid);
		if (cutShort && uids.length <= last - first) await searchHalves(first, last);
	};
	const searchHalves = async (first: number, last: number): Promise<void> => {
		if (first >= last) {
			throw new Refusal(
				'imapRefused',
				'The IMAP server cut every search short (MESSAGELIMIT), so mail could be missed. Try again.',
			);
		}
		const middle = Math.floor((first + last) / 2);
		await searchPart(middle + 1, last);
		await searchPart(first, middle);
	};

	const { uids, cutShort, messages } = await search(session, criteria);
	if (cutShort && uids.length < messages) await searchHalves(1, messages);
	return (found.size ? [...new Set([...uids, ...found])] : uids).sort((one, other) => one - other);
}

/** A server may look at its newest messages only, and still answer OK (RFC 9738, 3.1). */
function search(
	session: ImapSession,
	criteria: SearchObject,
): Promise<{ uids: number[]; cutShort: boolean; messages: number }> {
	return session.run('search the folder', async (client) => {
		let limited = false;
		const onResponse = ({ code }: { code?: string }): void => {
			limited ||= code?.toUpperCase() === 'MESSAGELIMIT';
		};
		client.on('response', onResponse);
		const found = await client
			.search({ all: true, ...criteria }, { uid: true })
			.finally(() => client.off('response', onResponse));
		if (!found && !limited) return false;
		const uids = found || [];
		// The code is missed where the server sends it untagged.
		const cutShort = limited || uids.length === session.messageLimit;
		return { uids, cutShort, messages: client.mailbox ? client.mailbox.exists : 0 };
	});
}

export async function uidsAfter(session: ImapSession, lastUid: number): Promise<number[]> {
	// N:* includes the last message even when its UID is below N (RFC 9051, 6.4.9).
	const uids = await searchUids(session, { uid: `${lastUid + 1}:*` });
	return uids.filter((uid) => uid > lastUid);
}
