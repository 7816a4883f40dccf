import { oneAddressIn } from '../../audit/one-address';
import { eraseCorrespondent } from '../../ledger/erasure';
import { pseudonymsOf } from '../../store/correspondents';
import { type About, trailScopes } from '../../store/trail';
import { type Run, workflowScope } from '../run';

export interface Erasure {
	erased: boolean;
	/** A person has one record in each mailbox or workflow that knows them. */
	records: number;
	/** Their messages that are still to be handled, if there are any. */
	waiting?: number;
	detail?: string;
}

export async function erase(
	{ store, actor }: Run,
	scopes: string[],
	given: string,
	about: About = {},
): Promise<Erasure> {
	const address = oneAddressIn(given, 'The address to erase');
	const { records, waiting } = await store.transaction(actor, async (tx) => {
		const ids = await pseudonymsOf(tx, scopes, address);
		let waiting = 0;
		for (const id of ids) waiting += await eraseCorrespondent(tx, id);
		// Without the pseudonym, which the request for erasure would tie to a person again.
		tx.audit({ event: 'trail', outcome: 'erased', details: { records: ids.length }, about });
		return { records: ids.length, waiting };
	});
	await store.database.wipeDeleted();
	const detail = `Messages of this person that are still waiting: ${waiting}. Each makes a new record of them when it comes again, and may be answered. Delete them from the mailbox, or erase again once they are handled.`;
	return { erased: records > 0, records, ...(waiting > 0 && { waiting, detail }) };
}

/** Every mailbox and workflow in the store, for its administrator. */
export async function allScopes({ store }: Run): Promise<string[]> {
	const { mailboxes, workflows } = await trailScopes(store.sql);
	return [...mailboxes, ...[...workflows, undefined].map(workflowScope)];
}
