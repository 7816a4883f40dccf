import type { Account } from '../../account/account';
import { DAY } from '../../duration';
import { assertAllowed, type Operation } from '../../account/grants';
import { type Fetched, fetchHeaders, fetchSources } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { searchUids } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import type { Mail, ReadOptions } from '../../mail/message';
import { readMail } from '../../mail/read-mail';
import { Problem } from '../../problem';
import { batchesOf } from '../../batches';

/** By the time of arrival. */
export interface Period {
	since?: number;
	before?: number;
}

/** Messages of one folder, the newest first. */
export interface Selection {
	folder: string;
	uidValidity: string;
	uids: number[];
}

export interface PastMail {
	uid: number;
	receivedAt: number;
	mail: Mail;
}

const HEADERS_PER_FETCH = 500;

/** Opens the folder read-only, and shows `visit` the given header fields of each message of the period. */
export async function scanFolder(
	{ account, operation }: { account: Account; operation: Operation },
	folder: string,
	{ since = -Infinity, before = Infinity }: Period,
	fields: string[] | false,
	visit: (message: Fetched) => void | Promise<void>,
): Promise<Omit<Selection, 'uids'>> {
	assertAllowed(account.permissions, operation, { folder });
	return await withImap(account, async (session) => {
		const { uidValidity, messages } = await openFolder(session, folder);
		// A server counts whole days in its own zone.
		const criteria = {
			...(Number.isFinite(since) && { since: new Date(since - DAY) }),
			...(Number.isFinite(before) && { before: new Date(before + 2 * DAY) }),
		};
		const found = messages ? await searchUids(session, criteria) : [];
		for (const uids of batchesOf(found, HEADERS_PER_FETCH)) {
			for (const message of await fetchHeaders(session, { uids }, fields)) {
				if (message.arrivedAt >= since && message.arrivedAt < before) await visit(message);
			}
		}
		return { folder, uidValidity };
	});
}

/** A folder that was filled by moving or importing has its UIDs in another order than its dates. */
export function newestFirst(messages: { uid: number; arrivedAt: number }[]): number[] {
	return messages
		.toSorted((one, other) => other.arrivedAt - one.arrivedAt || other.uid - one.uid)
		.map(({ uid }) => uid);
}

/** In the selection's order. A message that has been moved or deleted meanwhile is left out. */
export async function readSelection(
	session: ImapSession,
	{ folder, uidValidity, uids }: Selection,
	options: ReadOptions,
): Promise<PastMail[]> {
	if ((await openFolder(session, folder)).uidValidity !== uidValidity) {
		throw new Problem('folderRenumbered', `The folder "${folder}" was renumbered. Run it again.`);
	}
	const read = new Map<number, PastMail>();
	for (let rest = [...new Set(uids)].sort((one, other) => one - other); rest.length;) {
		const sources = await fetchSources(session, rest);
		for (const { uid, raw, arrivedAt, tooLarge } of sources.filter((it) => it !== null)) {
			const mail = await readMail(raw, options);
			if (tooLarge) mail.notice = { reason: 'tooLarge' };
			read.set(uid, { uid, receivedAt: arrivedAt, mail });
		}
		rest = rest.slice(sources.length);
	}
	return uids.flatMap((uid) => read.get(uid) ?? []);
}
