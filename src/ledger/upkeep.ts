import { setImmediate as yieldTurn } from 'node:timers/promises';
import { MINUTE } from '../duration';
import type { Store } from '../store/store';
import { REVIEW_TIME } from './lifecycle';
import { pruneMessages } from './retention';
import { doubtAbandonedClaims } from './sending';
import { QUESTIONS_KEPT } from './questions';

/** A node may be waiting for the upkeep, so a long history is deleted over many rounds. */
const PRUNED_PAGES = 20;

const started = new WeakMap<Store, Promise<void>>();

/** Runs the upkeep now and then every minute, once for each store and until it is closed. */
export function startUpkeep(store: Store): Promise<void> {
	let first = started.get(store);
	if (!first) {
		// A store that fails here fails the next node too, which reports it.
		const round = (): Promise<void> => upkeep(store).catch(() => undefined);
		const timer = setInterval(() => void round(), MINUTE).unref();
		store.onClose(() => clearInterval(timer));
		started.set(store, (first = round()));
	}
	return first;
}

/** Deletes text that no reply needs any more and rows past their retention, and shows abandoned claims as uncertain. */
export async function upkeep(store: Store): Promise<void> {
	const limited = await store.transaction({}, async (tx) => {
		const { sql, now } = tx;
		await sql.run(
			`UPDATE decisions SET sealed = NULL, terms = NULL WHERE expires_at <= ? AND sealed IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.id = decisions.message AND m.waiting_since IS NOT NULL)`,
			[now],
		);
		// An expired decision keeps its row, so that a late send is told why it is refused.
		await sql.run('DELETE FROM decisions WHERE expires_at <= ?', [now - REVIEW_TIME]);
		// Whoever answers the rest must see the part that went.
		await sql.run(
			`UPDATE replies SET sealed = NULL, sealed_until = NULL WHERE sealed_until <= ?
			AND (claimed_at <= ? OR NOT EXISTS (
				SELECT 1 FROM messages m WHERE m.id = replies.message AND m.waiting_since IS NOT NULL))`,
			[now, now - REVIEW_TIME],
		);
		await sql.run('DELETE FROM questions WHERE asked_at <= ?', [now - QUESTIONS_KEPT]);
		await sql.run('DELETE FROM fact_sheets WHERE expires_at <= ?', [now]);
		await sql.run('DELETE FROM files WHERE expires_at <= ?', [now]);
		await sql.run('DELETE FROM records WHERE expires_at <= ?', [now]);
		await doubtAbandonedClaims(tx);
		return await sql.all<{ id: string; keep_for: number }>(
			'SELECT id, keep_for FROM mailboxes WHERE keep_for IS NOT NULL',
		);
	});
	for (const { id, keep_for } of limited) {
		for (let pages = 0; pages < PRUNED_PAGES; pages++) {
			await yieldTurn();
			if (!(await store.transaction({}, (tx) => pruneMessages(tx, id, tx.now - keep_for)))) break;
		}
	}
}
