import { type Verification, Verifier } from '../../audit/verifier';
import type { Store } from '../../store/store';
import { allRows, trailHead } from '../../store/trail';
import type { Run } from '../run';

/** Reads only, so it also serves for a backup. */
export async function verifyStore(store: Store, anchor?: string): Promise<Verification> {
	const head = await trailHead(store.sql);
	await store.refreshKeys();
	const verifier = new Verifier(store.keys.chain, anchor);
	for await (const page of allRows(store.sql, head?.seq ?? 0)) {
		for (const row of page) verifier.add(row);
		if (verifier.finished) break;
	}
	return verifier.result();
}

export async function verifyTrail({ store, actor }: Run, anchor?: string): Promise<Verification> {
	const result = await verifyStore(store, anchor);
	const outcome = result.ok ? 'verified' : 'broken';
	await store.audit(actor, { event: 'trail', outcome, details: { rows: result.rows } });
	return result;
}
