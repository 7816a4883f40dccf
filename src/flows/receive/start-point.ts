import { fetchHeaders } from '../../imap/fetch';
import type { FolderState } from '../../imap/folders';
import { uidsAfter } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { IDENTITY_HEADERS } from '../../mail/identity';
import { moveWatermark, noteLeftBehind, type Watermark } from '../../store/watermarks';
import type { Inbox, Report } from './inbox';
import { keysOfMessage } from './reading';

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

	const uids = await uidsAfter(session, 0);
	if (startFrom.kind === 'uid') {
		const point = at(Math.min(startFrom.uid - 1, newest));
		return { point, leftBehind: uids.filter((uid) => uid <= point.start_uid).length };
	}

	// SEARCH SINCE knows only whole days in the server's zone, so the dates are compared here.
	const point = { last_uid: newest, start_uid: newest, start_date: startFrom.date };
	let leftBehind = 0;
	for (let from = 0; from < uids.length; from += HEADER_PAGE) {
		const page = { uids: uids.slice(from, from + HEADER_PAGE) };
		for (const message of await fetchHeaders(session, page, false)) {
			if (isLeftBehind(point, message)) leftBehind++;
			else point.last_uid = Math.min(point.last_uid, message.uid - 1);
		}
	}
	return { point, leftBehind };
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
