// The transitions that the owner asks for.

import { update } from '../store/database';
import type { Transaction } from '../store/store';
import { dropTerms } from './decisions';
import { aboutMessage, type Message } from './messages';
import type { ReplyRow } from './replies';
import { byId, moveMessages } from './transition';
import { endWait } from './waiting';

/** Has the message drafted anew, at once and with fresh attempts. */
export async function replayMessage(
	tx: Transaction,
	message: Message,
	hold: Message['hold'],
): Promise<void> {
	await dropTerms(tx, message.decision);
	const changes = { attempt: 0, due_at: tx.now, reason: null, waiting_since: null, hold };
	await moveMessages(tx, 'replay', byId(message.id), changes);
	tx.audit({ event: 'handled', outcome: 'replayed', about: aboutMessage(message) });
}

/** Nothing more happens to the message, and it asks for no attention. A claim stays. */
export async function dismissMessage(
	tx: Transaction,
	message: Message,
	reply: ReplyRow | null,
): Promise<void> {
	await dropTerms(tx, message.decision);
	if (reply) await update(tx.sql, 'replies', reply.id, { dismissed: 1 });
	await moveMessages(tx, 'dismiss', byId(message.id), { due_at: null, waiting_since: null });
	await endWait(tx, message, false);
	tx.audit({ event: 'handled', outcome: 'dismissed', about: aboutMessage(message) });
}
