import { HOUR } from '../../duration';
import { fetchHeaders } from '../../imap/fetch';
import type { ImapSession } from '../../imap/session';
import { messagesWithHeaders } from '../../ledger/messages';
import { placeMessages } from '../../ledger/positions';
import { IDENTITY_HEADERS } from '../../mail/identity';
import type { Reader, Transaction } from '../../store/store';
import { ANY_SIZE, leftBehindAmong, moveWatermark, type Watermark } from '../../ledger/watermarks';
import { keysOfMessage } from '../mail-keys';
import type { Inbox } from './inbox';
import type { ReadMessage } from './reading';
import { HEADER_PAGE } from './start-point';

/** A migration refills the folder over time, so old mail can turn up this long after the reset. */
const REFILL_TIME = 6 * HOUR;
/** More unknown messages than this at once, just after a reset, are not taken to be new. */
export const SURGE = 50;

function inRescan({ now }: Reader, watermark: Watermark, uid: number): boolean {
	const refilling = watermark.reset_at !== null && now < watermark.reset_at + REFILL_TIME;
	return refilling || uid <= watermark.rescan_uid;
}

/** Marks the waiting mail as a surge when too much of it is unknown. */
export async function checkForSurge(
	session: ImapSession,
	{ store, actor }: Inbox,
	watermark: Watermark,
	waiting: number[],
): Promise<Watermark | null> {
	const uids = waiting.filter(
		(uid) => uid > watermark.surge_uid && inRescan(store, watermark, uid),
	);
	if (watermark.suspect_before === null || uids.length <= SURGE) return watermark;

	let unknown = 0;
	for (let from = 0; from < uids.length && unknown <= SURGE; from += HEADER_PAGE) {
		const page = { uids: uids.slice(from, from + HEADER_PAGE) };
		const keys = (await fetchHeaders(session, page, IDENTITY_HEADERS))
			.filter(({ arrivedAt }) => arrivedAt >= (watermark.behind_before ?? -Infinity))
			.map(({ raw }) => keysOfMessage(store, raw).headerKey);
		const seen = [
			...(await messagesWithHeaders(store.sql, watermark.id, keys)),
			...(await leftBehindAmong(store.sql, watermark.id, keys)),
		];
		const known = new Set(seen.map((message) => message.header_key));
		unknown += keys.filter((key) => !known.has(key)).length;
	}
	if (unknown <= SURGE) return watermark;
	const surge_uid = uids[uids.length - 1];
	return await store.transaction(actor, ({ sql }) => moveWatermark(sql, watermark, { surge_uid }));
}

/** Drops what is known or was left behind, notes its new place, and marks old mail that looks new. */
export async function sortOutKnown(
	tx: Transaction,
	watermark: Watermark,
	readings: ReadMessage[],
): Promise<ReadMessage[]> {
	const rescanned = readings.filter(({ mail }) => inRescan(tx, watermark, mail.uid));
	const keys = rescanned.map((reading) => reading.headerKey);
	const received = await messagesWithHeaders(tx.sql, watermark.id, keys);
	const leftBehind = await leftBehindAmong(tx.sql, watermark.id, keys);
	const dropped = new Set<ReadMessage>();

	for (const reading of rescanned) {
		const { mail, headerKey, contentKey, arrivedAt } = reading;
		// A message that already has its new place and comes once more was put there by someone.
		const earlier = received.filter(
			(row) =>
				row.header_key === headerKey &&
				(row.uid_validity === null || mail.uid <= watermark.rescan_uid),
		);
		const same = earlier.filter((row) => row.content_key === contentKey);
		const behind = leftBehind.filter((row) => row.header_key === headerKey);

		await placeMessages(
			tx,
			watermark,
			same.map(({ id }) => ({ id, uid: mail.uid })),
		);
		if (
			same.length ||
			behind.some(({ size }) => size === mail.size || size === ANY_SIZE) ||
			(mail.uid <= watermark.rescan_uid && arrivedAt < (watermark.behind_before ?? -Infinity))
		) {
			dropped.add(reading);
		} else if (watermark.suspect_before !== null) {
			const oldestDate = Math.min(arrivedAt, mail.date ? Date.parse(mail.date) : Infinity);
			// Known headers on another body are a message that the migration re-encoded.
			const migrated =
				earlier.length + behind.length > 0 ||
				oldestDate < watermark.suspect_before ||
				mail.uid <= watermark.surge_uid;
			if (migrated) reading.hold = 'migrated';
		}
	}
	return readings.filter((reading) => !dropped.has(reading));
}
