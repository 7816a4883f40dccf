import { MINUTE } from '../duration';
import { openStore } from './open';
import { storeSettings } from './settings';
import type { Store } from './store';
import { upkeep } from './upkeep';

const opened = new Map<string, Promise<{ store: Store; timer: NodeJS.Timeout }>>();

/** The store that the environment names, opened once in a process and kept tidy while it lives. */
export async function sharedStore(): Promise<Store> {
	const settings = storeSettings();
	const key = JSON.stringify(settings);
	let opening = opened.get(key);
	if (!opening) {
		opening = openStore(settings).then(async (store) => {
			// A store that fails here fails the next node too, which reports it.
			const tidy = (): Promise<void> => upkeep(store).catch(() => undefined);
			await tidy();
			return { store, timer: setInterval(() => void tidy(), MINUTE).unref() };
		});
		opened.set(key, opening);
		opening.catch(() => opened.delete(key));
	}
	return (await opening).store;
}

/** For a program that runs the nodes itself and wants to end cleanly. */
export async function closeSharedStores(): Promise<void> {
	const all = await Promise.allSettled(opened.values());
	opened.clear();
	for (const result of all) {
		if (result.status === 'rejected') continue;
		clearInterval(result.value.timer);
		await result.value.store.close();
	}
}
