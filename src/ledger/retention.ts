import { marks } from '../store/database';
import type { Transaction } from '../store/store';
import { ANY_SIZE, noteLeftBehind } from './watermarks';
import { REVIEW_TIME } from './lifecycle';
import type { MessageRow } from './messages';

const PAGE_ROWS = 50;

/**
 * Deletes one page of the finished messages that were received before `before`. The claim stays,
 * and so does a hash by which the trigger knows the mail. Mail that waits for a person stays for
 * as long as they have for a review. False when there was none.
 */
export async function pruneMessages(
	tx: Transaction,
	mailbox: string,
	before: number,
): Promise<boolean> {
	const { sql } = tx;
	const rows = await sql.all<MessageRow>(
		`SELECT * FROM messages m
		WHERE mailbox = ? AND received_at < ? AND state IN ('settled', 'dismissed', 'handedOver')
		AND coalesce(waiting_since, 0) < ?
		AND NOT EXISTS (SELECT 1 FROM replies r WHERE r.mailbox = m.mailbox
			AND r.fingerprint = m.fingerprint AND r.state IN ('claimed', 'uncertain')
			AND r.author <> 'acknowledgement')
		ORDER BY received_at LIMIT ${PAGE_ROWS}`,
		[mailbox, before, tx.now - REVIEW_TIME],
	);
	if (!rows.length) return false;
	for (const { watermark, header_key, copy_key, fingerprint } of rows) {
		if (header_key) await noteLeftBehind(sql, watermark, [{ header_key, size: ANY_SIZE }]);
		await sql.run(
			`UPDATE replies SET message = NULL, correspondent = NULL, label = NULL, recipient_key = NULL,
			sealed = NULL, sealed_until = NULL, copy_key = coalesce(copy_key, ?)
			WHERE mailbox = ? AND fingerprint = ?`,
			[copy_key, mailbox, fingerprint],
		);
	}
	const ids = rows.map(({ id }) => id);
	await sql.run(`DELETE FROM questions WHERE message IN (${marks(ids)})`, ids);
	await sql.run(`DELETE FROM positions WHERE message IN (${marks(ids)})`, ids);
	await sql.run(`DELETE FROM messages WHERE id IN (${marks(ids)})`, ids);
	tx.audit({
		event: 'handled',
		outcome: 'pruned',
		details: { messages: ids.length },
		about: { mailbox },
	});
	return true;
}
