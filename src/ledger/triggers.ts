// Whether a trigger is alive, and what becomes of the messages of one that is not.

import { HOUR, MINUTE, SECOND } from '../duration';
import { insert, update } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import { findWatermark, type Watermark } from './watermarks';
import { followClockBack, newRow } from './deliveries';
import {
	aboutMessage,
	type Message,
	type MessageRow,
	messagesWhere,
	type OrganizeWhen,
	UNSETTLED,
} from './messages';
import { placeMessages } from './positions';
import { byId, moveMessages } from './transition';

const MISSED_SWEEPS = 3;
/** A copy may be published a little before its original is taken down. */
const OVERLAP = HOUR;
/** Two hosts' clocks may differ by this much. */
const CLOCK_TOLERANCE = 5 * SECOND;

export function hasMissedSweeps({ now }: Reader, { seen_at, sweep_every }: Watermark): boolean {
	return now > seen_at + MISSED_SWEEPS * sweep_every + MINUTE;
}

export function isStopped(reader: Reader, watermark: Watermark): boolean {
	return watermark.stopped === 1 || hasMissedSweeps(reader, watermark);
}

/** Two triggers that have long run side by side have different jobs, and neither replaces the other. */
export function replaces(heir: Watermark, earlier: Watermark): boolean {
	const later = heir.started_at > Math.max(earlier.started_at, earlier.seen_at - OVERLAP);
	return later && heir.folder === earlier.folder;
}

/** The trigger is alive, and takes back what it had lost to another. `caughtUp`: no mail is waiting. */
export async function noteSweep(
	tx: Transaction,
	id: string,
	sweep_every: number,
	caughtUp: boolean,
): Promise<void> {
	const watermark = await findWatermark(tx.sql, id);
	if (!watermark) return;
	const { now } = tx;
	const { mailbox, seen_at } = watermark;
	if (seen_at > now + CLOCK_TOLERANCE) await followClockBack(tx, id, seen_at - now);
	const alive = { seen_at: now, sweep_every, stopped: 0, retired: 0 };
	await update(tx.sql, 'watermarks', id, { ...alive, ...(caughtUp && { swept_at: now }) });

	const own = `mailbox = ? AND ${UNSETTLED} AND watermark = ?`;
	const messages = await moveMessages(tx, 'takeBack', [own, mailbox, id], {
		attempt: 0,
		due_at: now,
	});
	if (!messages) return;
	tx.audit({
		event: 'handled',
		outcome: 'again',
		details: { reason: 'takenBack', messages },
		about: { mailbox },
	});
}

export async function noteStop({ sql }: Transaction, id: string): Promise<void> {
	await update(sql, 'watermarks', id, { stopped: 1 });
}

/** The trigger is not expected back, so its silence is no cause for attention. */
export async function retire(tx: Transaction, { id, mailbox }: Watermark): Promise<void> {
	await update(tx.sql, 'watermarks', id, { retired: 1 });
	tx.audit({ event: 'watermark', outcome: 'retired', about: { mailbox } });
}

/** What a stopped trigger left unfinished, as far as its positions hold for `heir` too. */
export function leftUnfinished(
	{ sql, now }: Reader,
	stopped: Watermark,
	heir: Watermark,
	limit: number,
): Promise<Message[]> {
	return messagesWhere(
		sql,
		`m.mailbox = ? AND ${UNSETTLED} AND state IN ('running', 'pending', 'deferred', 'failed')
		AND w.id = ? AND w.uid_validity = ? AND p.numbering = w.numbering
		AND (state <> 'running' OR due_at <= ?) AND (state <> 'failed' OR reason <> 'gone') LIMIT ?`,
		[stopped.mailbox, stopped.id, heir.uid_validity, now, limit],
	);
}

/** The row stays, so that the message is not lost to its own trigger if that comes back. */
export async function handOver(tx: Transaction, message: Message): Promise<void> {
	await moveMessages(tx, 'handOver', byId(message.id), {
		due_at: null,
		waiting_since: null,
		handoff: null,
	});
	tx.audit({ event: 'handled', outcome: 'handedOver', about: aboutMessage(message) });
}

/** Whether a customer or a person was promised something that only this row knows of. */
export function isOwed(message: Message): boolean {
	return message.waiting_since !== null && (message.decision ?? message.approval) !== null;
}

/**
 * Gives `heir` a row of its own for another trigger's message, due at once, with all that was
 * decided and promised. Resolves to its id.
 */
export async function adopt(
	tx: Transaction,
	heir: Watermark,
	message: Message,
	organize: OrganizeWhen | null,
): Promise<string> {
	const { folder, uid_validity, uid, ...known } = message;
	const { id, watermark, received_at, state } = newRow(tx, heir);
	const fresh = {
		attempt: 0,
		delivery: null,
		due_at: tx.now,
		reason: null,
		send_at: null,
		tokens: 0,
	};
	const row: MessageRow = { ...known, id, watermark, received_at, state, organize, ...fresh };
	await insert(tx.sql, 'messages', [row]);
	if (row.decision ?? row.approval) {
		const ids = [id, row.decision, row.approval];
		await tx.sql.run('UPDATE decisions SET message = ? WHERE id IN (?, ?)', ids);
		await update(tx.sql, 'messages', message.id, { decision: null, approval: null });
	}
	await tx.sql.run(
		'UPDATE replies SET message = ? WHERE mailbox = ? AND fingerprint = ? AND message = ?',
		[id, row.mailbox, row.fingerprint, message.id],
	);
	await placeMessages(tx, heir, [{ id, uid }]);
	tx.audit({ event: 'handled', outcome: 'takenOver', about: aboutMessage(row) });
	return row.id;
}
