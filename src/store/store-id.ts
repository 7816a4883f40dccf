import { Problem } from '../problem';
import { readMeta, writeMeta } from './meta';
import { StoreProblem } from './problems';
import type { Store } from './store';
import type { Actor } from './trail';

/** Kept outside the store, in the workflow's static data. */
export interface KnownStore {
	safeReplyStoreId?: unknown;
}

/** A lost store must not look like a first start: mail would be skipped, or answered again. */
export async function checkStoreId(store: Store, known: KnownStore): Promise<void> {
	const expected = known.safeReplyStoreId;
	if (expected === store.id) return;
	if (typeof expected === 'string' && !(await readMeta(store.sql, `lost ${expected}`))) {
		throw new StoreProblem(
			'storeSwapped',
			`This workflow last ran with the Safe Reply store ${expected}, but found another (${store.database.location}). Restore that store; a container needs a volume for it. If it is gone for good, enter ${expected} under the Inbox Trigger's option Lost Store ID, or run: safe-reply store accept ${expected}`,
		);
	}
	known.safeReplyStoreId = store.id;
}

/** The owner's word that a store is gone, after which every workflow carries on with this one. */
export async function acceptLoss(store: Store, actor: Actor, lostId: string): Promise<void> {
	if (!/^[0-9a-f]{16}$/.test(lostId) || lostId === store.id) {
		throw new Problem(
			'notLostStore',
			"That is not the ID of a lost store. Copy the 16 characters from the workflow's error message.",
		);
	}
	await store.transaction(actor, async (tx) => {
		if (await readMeta(tx.sql, `lost ${lostId}`)) return;
		await writeMeta(tx.sql, `lost ${lostId}`, String(tx.now));
		tx.audit({ event: 'trail', outcome: 'accepted' });
	});
}
