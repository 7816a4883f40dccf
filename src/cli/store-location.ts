import fs from 'node:fs';
import path from 'node:path';
import { Problem } from '../problem';
import { openStore, STORE_FILE } from '../store/open';
import { secretSetting, type StoreSettings, storeSettings } from '../store/settings';
import type { Store } from '../store/store';

export const STORE_OPTION = { store: { type: 'string' } } as const;

export const STORE_HELP =
	"  --store FOLDER    A SQLite store's folder. By default the store is found as n8n finds it,\n" +
	'                    by SAFE_REPLY_DATABASE_URL, SAFE_REPLY_FOLDER or N8N_USER_FOLDER.';

export function locate(given: string | undefined): StoreSettings {
	if (given === undefined) return storeSettings();
	const isFile = fs.statSync(given, { throwIfNoEntry: false })?.isFile();
	if (isFile && path.basename(given) !== STORE_FILE) {
		throw new Problem(
			'notStoreFile',
			`A store is a folder that holds ${STORE_FILE}. Copy ${given} into an empty folder under that name.`,
		);
	}
	const folder = isFile ? path.dirname(given) : given;
	return { folder, secret: secretSetting(process.env, 'SAFE_REPLY_SECRET') };
}

export async function withStore<T>(
	settings: StoreSettings,
	work: (store: Store) => Promise<T>,
): Promise<T> {
	const store = await openStore(settings, { mustExist: true });
	try {
		return await work(store);
	} finally {
		await store.close();
	}
}
