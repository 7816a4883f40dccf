import {
	type Extras,
	extrasFor,
	type ExtrasSettings,
	type ExtrasSource,
} from '../../outgoing/extras';
import { keepFile } from '../../store/files';
import type { Run } from '../run';

/** Chooses a reply's extras, and has the store keep its files. */
export async function prepareExtras(
	{ store, actor }: Run,
	settings: ExtrasSettings | undefined,
	source: ExtrasSource,
): Promise<Extras | undefined> {
	const chosen = settings && extrasFor(settings, source);
	if (chosen?.files.length) {
		await store.transaction(actor, async (tx) => {
			for (const file of chosen.files) await keepFile(tx, file);
		});
	}
	return chosen?.extras;
}
