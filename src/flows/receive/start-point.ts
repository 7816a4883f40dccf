import { DAY } from '../../duration';
import { fetchHeaders } from '../../imap/fetch';
import type { FolderState } from '../../imap/folders';
import { searchUids, uidsAfter } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { IDENTITY_HEADERS } from '../../mail/identity';
import { moveWatermark, noteLeftBehind, type Watermark } from '../../ledger/watermarks';
import { keysOfMessage } from '../mail-keys';
import type { Inbox, Report } from './inbox';

type StartPoint = Pick<Watermark, 'last_uid' | 'start_uid' | 'start_date'>;

export const HEADER_PAGE = 500;

export function isLeftBehind(
	{ start_uid, start_date }: StartPoint,
	{ uid, arrivedAt }: { uid: number; arrivedAt: number },
): boolean {
	return uid <= start_uid && (start_date === null || arrivedAt < start_date);
}

/** Where Start From puts the watermark in the open folder, and how much mail lies before it. */
export async function startPoint(
	session: ImapSession,
	{ settings: { startFrom } }: Inbox,
	folder: FolderState,
): Promise<{ point: StartPoint; leftBehind: number }> {
	const newest = folder.uidNext - 1;
	const at = (uid: number): StartPoint => ({ last_uid: uid, start_uid: uid, start_date: null });
	if (startFrom.kind === 'everything' || !folder.messages) {
		return { point: at(startFrom.kind === 'everything' ? 0 : newest), leftBehind: 0 };
	}
	if (startFrom.kind === 'new') return { point: at(newest), leftBehind: folder.messages };

	if (startFrom.kind === 'uid') {
		const point = at(Math.min(startFrom.uid - 1, newest));
		const later = await uidsAfter(session, point.start_uid);
		return { point, leftBehind: folder.messages - later.filter((uid) => uid <= newest).length };
	}

	const wanted = (await uidsSince(session, startFrom.date)).filter((uid) => uid <= newest);
	const leftBehind = Math.max(0, folder.messages - wanted.length);
	// Mail that a window hides may be wanted too.
	const first = folder.windowed && !leftBehind ? 1 : (wanted[0] ?? folder.uidNext);
	return {
		point: { last_uid: first - 1, start_uid: newest, start_date: startFrom.date },
		leftBehind,
	};
}

/** SEARCH SINCE knows only whole days in the server's zone, so the days around `time` are read. */
async function uidsSince(session: ImapSession, time: number): Promise<number[]> {
	const candidates = await searchUids(session, { since: new Date(time - DAY) });
	const since = new Set(await searchUids(session, { since: new Date(time + 2 * DAY) }));
	const near = candidates.filter((uid) => !since.has(uid));
	for (let from = 0; from < near.length; from += HEADER_PAGE) {
		const page = await fetchHeaders(session, { uids: near.slice(from, from + HEADER_PAGE) }, false);
		for (const { uid, arrivedAt } of page) if (arrivedAt >= time) since.add(uid);
	}
	return candidates.filter((uid) => since.has(uid));
}

/** For a folder whose every visible message is waiting, so that more may wait out of sight. */
export function windowReport(
	{ path, messages, windowed }: FolderState,
	lastUid: number,
	waiting: number[],
): Report | null {
	if (!windowed || waiting.length < messages || waiting[0] === lastUid + 1) return null;
	return {
		reason: 'folderWindow',
		subject: `Older mail in "${path}" may be out of reach`,
		text: `The server shows exactly ${messages} messages of "${path}", and seems to hide older ones, which then do not arrive. Look in the provider's webmail for older mail that needs an answer. To receive it, move it to another folder and back.`,
	};
}

export function leftBehindReport(folder: string, leftBehind: number): Report | null {
	if (!leftBehind) return null;
	const messages = leftBehind === 1 ? '1 message' : `${leftBehind} messages`;
	return {
		reason: 'leftBehind',
		leftBehind,
		subject: `${messages} left behind in "${folder}"`,
		text: `The Inbox Trigger started after ${messages} in "${folder}", as its Start From says. To receive them too, set Start From to Everything, a date or a UID.`,
	};
}

/** Notes one page of the mail that was left behind, so that it is recognised after a reset. */
export async function indexLeftBehind(
	session: ImapSession,
	{ store, actor }: Inbox,
	watermark: Watermark,
	uids: number[],
): Promise<Watermark | null> {
	const page = await fetchHeaders(session, { uids }, IDENTITY_HEADERS);
	const sightings = page
		.filter((message) => isLeftBehind(watermark, message))
		.map(({ raw, size }) => ({ header_key: keysOfMessage(store, raw).headerKey, size }));
	const indexed_uid = uids.at(-1) ?? watermark.start_uid;
	return await store.transaction(actor, async ({ sql }) => {
		const moved = await moveWatermark(sql, watermark, { indexed_uid });
		if (moved) await noteLeftBehind(sql, watermark.id, sightings);
		return moved;
	});
}
