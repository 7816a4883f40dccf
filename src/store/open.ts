import fs from 'node:fs';
import path from 'node:path';
import { Problem } from '../problem';
import { newId } from './cipher';
import type { Database } from './database';
import { ensureKeyFile, readKeyFile } from './key-file';
import { Keyring, rootKey } from './keyring';
import { readMeta, writeMeta } from './meta';
import { migrate } from './migrate';
import { fileProblem, StoreProblem } from './problems';
import type { StoreSettings } from './settings';
import { openSqlite } from './sqlite';
import { Store } from './store';

export const STORE_FILE = 'store.sqlite';

export interface OpenOptions {
	clock?: () => number;
	/** Commands that inspect a store must not make an empty one and call it whole. */
	mustExist?: boolean;
}

function noStore(location: string): StoreProblem {
	return new StoreProblem(
		'noStore',
		`There is no Safe Reply store (${location}). Run this with the same environment as n8n, or name the store's folder.`,
	);
}

export function secretOf(settings: StoreSettings): string {
	return 'folder' in settings ? (settings.secret ?? readKeyFile(settings.folder)) : settings.secret;
}

export async function openDatabase(
	settings: StoreSettings,
	mustExist: boolean = false,
): Promise<Database> {
	if ('databaseUrl' in settings) {
		const { openPostgres } = await import('./postgres');
		return openPostgres(settings.databaseUrl);
	}
	const file = path.join(settings.folder, STORE_FILE);
	if (mustExist && !fs.existsSync(file)) throw noStore(file);
	try {
		fs.mkdirSync(settings.folder, { recursive: true, mode: 0o700 });
	} catch (error) {
		throw fileProblem(file, error);
	}
	return await openSqlite(file);
}

export async function openStore(
	settings: StoreSettings,
	{ clock = (): number => Date.now(), mustExist }: OpenOptions = {},
): Promise<Store> {
	const database = await openDatabase(settings, mustExist);
	try {
		return await database.transaction(async (sql) => {
			await migrate(sql, database);
			const known = await readMeta(sql, 'id');
			if (!known && mustExist) throw noStore(database.location);
			if (!known && 'folder' in settings && !settings.secret) ensureKeyFile(settings.folder);

			const id = known ?? newId().slice(0, 16);
			const root = await rootKey(secretOf(settings), id);
			if (!known) {
				await writeMeta(sql, 'id', id);
				await Keyring.create(sql, root);
			}
			return new Store(id, database, await Keyring.load(sql, root), clock);
		});
	} catch (error) {
		await database.close();
		// The key file is read and written here too.
		throw error instanceof Problem ? error : fileProblem(database.location, error);
	}
}
