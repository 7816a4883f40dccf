import { openStore } from './open';
import { storeSettings } from './settings';
import type { Store } from './store';

const opened = new Map<string, Promise<Store>>();

/** The store that the environment names, opened once in a process. */
export async function sharedStore(): Promise<Store> {
	const settings = storeSettings();
	const key = JSON.stringify(settings);
	let opening = opened.get(key);
	if (!opening) {
		opening = openStore(settings);
		opened.set(key, opening);
		opening.catch(() => opened.delete(key));
	}
	return await opening;
}

/** For a program that runs the nodes itself and wants to end cleanly. */
export async function closeSharedStores(): Promise<void> {
	const all = await Promise.allSettled(opened.values());
	opened.clear();
	for (const result of all) if (result.status === 'fulfilled') await result.value.close();
}
