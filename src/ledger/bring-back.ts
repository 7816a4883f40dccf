import { update } from '../store/database';
import type { Transaction } from '../store/store';
import type { Message } from './messages';
import { isAnswered } from './replies';
import { byId, moveMessages } from './transition';

/** Puts mail that was set aside or dismissed on the waiting list. False if it is neither, or has its answer. */
export async function bringBack(tx: Transaction, message: Message): Promise<boolean> {
	const { id, state, notice, route, outcome, correspondent, waiting_since } = message;
	const isAside = state === 'dismissed' || (state === 'settled' && (notice || route === 'none'));
	if (!isAside || waiting_since !== null || !correspondent || outcome === 'answered') return false;
	if (await isAnswered(tx.sql, message)) return false;
	// Only a replay leads out of a dismissal. It is closed before any trigger can see it.
	await moveMessages(tx, 'replay', byId(id), { due_at: null });
	await moveMessages(tx, 'close', byId(id), { due_at: null });
	// A draft went with the dismissal, and so did an approval that had not been sent.
	const isVoid = outcome === 'drafted' || outcome === 'approved';
	await update(tx.sql, 'messages', id, {
		waiting_since: tx.now,
		...(isVoid && { outcome: 'held' }),
	});
	return true;
}
