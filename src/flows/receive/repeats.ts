// Mail that is not as new as it looks: another copy of a known mail, or old mail that was moved back.

import { DAY, MINUTE } from '../../duration';
import { copiesAmong, type MessageRow, messagesWithHeaders } from '../../ledger/messages';
import type { Reader } from '../../store/store';
import { ANY_SIZE, leftBehindAmong, type Sighting, type Watermark } from '../../ledger/watermarks';
import type { ReadMessage } from './reading';

type Copy = Pick<MessageRow, 'fingerprint' | 'content_key' | 'text_key' | 'notice' | 'hold'>;

/** The server's clock and ours may disagree. That someone has read the mail is a sign of its own. */
const OLDER_THAN_START = { unread: 2 * DAY, read: 10 * MINUTE };

/** Gives each copy the fingerprint of the first, so that they share one claim, and sets the holds. */
export async function markRepeats(
	reader: Reader,
	watermark: Watermark,
	readings: ReadMessage[],
): Promise<void> {
	const { sql } = reader;
	const headerKeys = readings.map(({ headerKey }) => headerKey);
	const copyKeys = readings.flatMap(({ copyKey }) => copyKey ?? []);
	const received = Map.groupBy(
		await messagesWithHeaders(sql, watermark.id, headerKeys),
		(it) => it.header_key,
	);
	const leftBehind = Map.groupBy(
		await leftBehindAmong(sql, watermark.id, headerKeys),
		(it) => it.header_key,
	);
	const copies: Map<string | null, Copy[]> = Map.groupBy(
		await copiesAmong(sql, watermark.mailbox, copyKeys),
		(it) => it.copy_key,
	);

	for (const reading of readings) {
		const { headerKey, copyKey, mail } = reading;
		const sameHeaders = received.get(headerKey) ?? [];
		const old = isOld(watermark, reading, sameHeaders, leftBehind.get(headerKey) ?? []);
		if (old && reading.hold !== 'migrated') reading.hold = 'oldMail';
		if (!copyKey) continue;

		const known = copies.get(copyKey) ?? [];
		// A row from format 1 has no copy key, and is known by its headers.
		joinCopies(reading, [...known, ...sameHeaders.filter((row) => row.copy_key === null)]);
		const { fingerprint, contentKey: content_key, textKey: text_key, hold } = reading;
		const notice = mail.notice?.reason ?? null;
		copies.set(copyKey, [...known, { fingerprint, content_key, text_key, hold, notice }]);
	}
}

function joinCopies(reading: ReadMessage, earlier: Copy[]): void {
	const alike = earlier.filter(
		(it) => it.content_key === reading.contentKey || it.text_key === reading.textKey,
	);
	reading.fingerprint = alike[0]?.fingerprint ?? reading.fingerprint;
	// A copy that came through a list is a notice, and does not stand in the way of the direct one.
	const counts = ({ notice }: Copy): boolean => notice === null || notice === 'alreadyAnswered';
	const deciding = earlier.filter((it) => counts(it) && it.hold !== 'differingCopy');
	if (deciding.length && !deciding.some((it) => alike.includes(it)))
		reading.hold ??= 'differingCopy';
}

function isOld(
	{ present_uid, started_at }: Watermark,
	{ mail, contentKey, copyKey, arrivedAt, seen }: ReadMessage,
	sameHeaders: MessageRow[],
	leftBehind: Sighting[],
): boolean {
	if (mail.uid <= present_uid) return false;
	const finished = sameHeaders.filter(({ state }) => state === 'settled' || state === 'dismissed');
	if (finished.some((row) => row.content_key === contentKey)) return true;
	if (leftBehind.some(({ size }) => size === mail.size || (size === ANY_SIZE && copyKey)))
		return true;
	// Some mail programs move a message by appending it anew, which leaves only the sender's date.
	const written = seen && mail.date ? Date.parse(mail.date) : Infinity;
	return (
		Math.min(arrivedAt, written) < started_at - OLDER_THAN_START.unread ||
		(seen && arrivedAt < started_at - OLDER_THAN_START.read)
	);
}
