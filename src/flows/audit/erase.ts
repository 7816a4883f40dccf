import { oneAddressIn } from '../../audit/one-address';
import { eraseCorrespondent, pseudonymsOf } from '../../store/correspondents';
import { type About, trailScopes } from '../../store/trail';
import { type Run, workflowScope } from '../run';

export interface Erasure {
	erased: boolean;
	/** A person has one record in each mailbox or workflow that knows them. */
	records: number;
}

export async function erase(
	{ store, actor }: Run,
	scopes: string[],
	given: string,
	about: About = {},
): Promise<Erasure> {
	const address = oneAddressIn(given, 'The address to erase');
	const records = await store.transaction(actor, async (tx) => {
		const ids = await pseudonymsOf(tx, scopes, address);
		for (const id of ids) await eraseCorrespondent(tx, id);
		// Without the pseudonym, which the request for erasure would tie to a person again.
		tx.audit({ event: 'trail', outcome: 'erased', details: { records: ids.length }, about });
		return ids.length;
	});
	await store.database.wipeDeleted();
	return { erased: records > 0, records };
}

/** Every mailbox and workflow in the store, for its administrator. */
export async function allScopes({ store }: Run): Promise<string[]> {
	const { mailboxes, workflows } = await trailScopes(store.sql);
	return [...mailboxes, ...[...workflows, undefined].map(workflowScope)];
}
