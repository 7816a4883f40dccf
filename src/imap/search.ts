import type { SearchObject } from 'imapflow';
import type { ImapSession } from './session';

export type Criteria = Pick<
	SearchObject,
	'from' | 'to' | 'subject' | 'text' | 'since' | 'before' | 'uid' | 'seq'
>;

/** Ascending. A refusal throws: it must never look like an empty folder. */
export async function searchUids(session: ImapSession, criteria: Criteria): Promise<number[]> {
	const uids = await session.run('search the folder', (client) =>
		client.search({ all: true, ...criteria }, { uid: true }),
	);
	return uids.sort((one, other) => one - other);
}

export async function uidsAfter(session: ImapSession, lastUid: number): Promise<number[]> {
	// N:* includes the last message even when its UID is below N (RFC 9051, 6.4.9).
	const uids = await searchUids(session, { uid: `${lastUid + 1}:*` });
	return uids.filter((uid) => uid > lastUid);
}
