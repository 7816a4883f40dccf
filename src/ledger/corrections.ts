// The transitions that the owner asks for.

import { update } from '../store/database';
import type { Transaction } from '../store/store';
import { dropTerms } from './decisions';
import { REVIEW_TIME } from './lifecycle';
import { aboutMessage, hasPersonsReply, type Message } from './messages';
import { repliesTo, type ReplyRow } from './replies';
import { byId, moveMessages } from './transition';
import { endWait } from './waiting';

/** Has the message drafted anew, at once and with fresh attempts. A person's reply is sent as it is. */
export async function replayMessage(
	tx: Transaction,
	message: Message,
	hold: Message['hold'],
): Promise<void> {
	await dropTerms(tx, message.decision);
	const isValid = hasPersonsReply(message) && tx.now < (message.approved_at ?? 0) + REVIEW_TIME;
	const outcome = isValid ? message.outcome : null;
	const fresh = { attempt: 0, reason: null, handoff: null, fault: null, fault_at: null };
	const changes = { ...fresh, due_at: tx.now, outcome, hold, replayed: 1 };
	await moveMessages(tx, 'replay', byId(message.id), changes);
	tx.audit({ event: 'handled', outcome: 'replayed', about: aboutMessage(message) });
}

/** Nothing more happens to the message, and it asks for no attention. A claim stays. */
export async function dismissMessage(tx: Transaction, message: Message): Promise<void> {
	for (const id of [message.decision, message.approval]) await dropTerms(tx, id);
	for (const { id } of await repliesTo(tx.sql, message))
		await update(tx.sql, 'replies', id, { dismissed: 1 });
	const changes = { due_at: null, waiting_since: null, handoff: null };
	await moveMessages(tx, 'dismiss', byId(message.id), changes);
	await endWait(tx, message, false);
	tx.audit({ event: 'handled', outcome: 'dismissed', about: aboutMessage(message) });
}

/** The difference stays on record, and asks for no more attention. */
export async function acceptDifference({ sql }: Transaction, { id }: ReplyRow): Promise<void> {
	await update(sql, 'replies', id, { dismissed: 1 });
}
