import fs from 'node:fs';
import path from 'node:path';
import type { Verification } from '../audit/verifier';
import { pause } from '../ledger/mailboxes';
import { Problem } from '../problem';
import { moveStore } from '../store/copy';
import { count } from '../store/database';
import { rootKey } from '../store/keyring';
import { STORE_VERSION } from '../store/migrate';
import { openDatabase, openStore, STORE_FILE } from '../store/open';
import type { StoreSettings } from '../store/settings';
import type { Store } from '../store/store';
import { trailHead, trailScopes } from '../store/trail';
import { verifyStore } from './audit/verify';
import type { Run } from './run';

// What the store's administrator does from the command line. No credential limits these.

export async function describeStore(store: Store): Promise<Record<string, string | number>> {
	return {
		id: store.id,
		location: store.database.location,
		format: STORE_VERSION,
		messages: await count(store.sql, 'messages'),
		replies: await count(store.sql, 'replies'),
		'paused mailboxes': await count(store.sql, 'mailboxes WHERE paused_at IS NOT NULL'),
		'audit rows': (await trailHead(store.sql))?.seq ?? 0,
		'audit key': store.keys.chainId,
	};
}

export async function backUp({ database }: Store, folder: string): Promise<void> {
	if (database.dialect !== 'sqlite') {
		throw new Problem('notSqlite', 'Back up a PostgreSQL store with: pg_dump --schema=safe_reply');
	}
	const file = path.join(folder, STORE_FILE);
	if (fs.existsSync(file))
		throw new Problem('backupExists', `${file} exists. Choose another folder.`);
	fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
	fs.writeFileSync(file, '', { mode: 0o600 });
	try {
		await database.all('VACUUM INTO ?', [file]);
	} catch (error) {
		// Half a file must not be taken for a backup.
		fs.rmSync(file, { force: true });
		throw error;
	}
}

export async function pauseEverything({ store, actor }: Run): Promise<number> {
	const { mailboxes } = await trailScopes(store.sql);
	await store.transaction(actor, async (tx) => {
		for (const mailbox of mailboxes) await pause(tx, mailbox, 'person');
	});
	return mailboxes.length;
}

/** Resolves to the id of the new chain key. */
export async function rotateKeys({ store, actor }: Run, newSecret?: string): Promise<number> {
	const root = newSecret === undefined ? undefined : await rootKey(newSecret, store.id);
	const chainId = await store.transaction(actor, async (tx) => {
		// The row that records it is the first under the new key, which retires the old one.
		tx.keys = await tx.keys.rotate(tx.sql, root);
		tx.audit({ event: 'trail', outcome: 'rotated' });
		return tx.keys.chainId;
	});
	// The log still holds the keys as the old secret wrapped them.
	if (root) await store.database.wipeDeleted();
	return chainId;
}

export async function moveToPostgres(
	source: Store,
	target: StoreSettings,
): Promise<{ rows: Record<string, number>; verification: Verification }> {
	const before = await verifyStore(source);
	if (!before.ok) {
		throw new Problem(
			'chainBroken',
			`${before.summary} Nothing was copied. Restore the store from a backup first.`,
		);
	}
	const database = await openDatabase(target);
	const rows = await moveStore(source, database).finally(() => database.close());
	const copy = await openStore(target, { mustExist: true });
	const verification = await verifyStore(copy, before.anchor ?? undefined).finally(() =>
		copy.close(),
	);
	if (verification.ok) return { rows, verification };
	throw new Problem(
		'chainBroken',
		`The copy does not verify. ${verification.summary} Do not use it.`,
	);
}
