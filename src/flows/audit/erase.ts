import { findAddresses } from '../../audit/masking/mask-address';
import { Problem } from '../../problem';
import { bareAddress, eraseCorrespondent, pseudonymsOf } from '../../store/correspondents';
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
	address: string,
	about: About = {},
): Promise<Erasure> {
	assertOneAddress(address);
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

/** Anything else would match nobody, or only the last of a list, and look like a finished erasure. */
function assertOneAddress(text: string): void {
	if (!bareAddress(text).includes('@')) {
		throw new Problem(
			'noAddress',
			"There is no address to erase. Enter the correspondent's email address.",
		);
	}
	if (new Set(findAddresses(text).map(bareAddress)).size > 1) {
		throw new Problem('manyAddresses', 'That is a list of addresses. Erase one at a time.');
	}
}

/** Every mailbox and workflow in the store, for its administrator. */
export async function allScopes({ store }: Run): Promise<string[]> {
	const { mailboxes, workflows } = await trailScopes(store.sql);
	return [...mailboxes, ...[...workflows, undefined].map(workflowScope)];
}
