import type { Database, Sql } from './database';
import { readMeta, writeMeta } from './meta';
import { StoreProblem } from './problems';
import { MIGRATIONS, POSTGRES_SCHEMA } from './schema';

export const STORE_VERSION = MIGRATIONS.length;

export function assertKnownVersion(version: number, location: string): void {
	if (version <= STORE_VERSION) return;
	throw new StoreProblem(
		'storeTooNew',
		`The Safe Reply store (${location}) has format ${version}, and this release reads up to ${STORE_VERSION}. Update n8n-nodes-safe-reply here; the store was not changed.`,
	);
}

/** Runs in the caller's transaction, so processes that start together take turns. */
export async function migrate(sql: Sql, { dialect, location }: Database): Promise<void> {
	if (dialect === 'postgres') await ensureSchema(sql);
	await sql.run('CREATE TABLE IF NOT EXISTS meta (id TEXT PRIMARY KEY, value TEXT NOT NULL)');
	const version = Number((await readMeta(sql, 'version')) ?? 0);
	assertKnownVersion(version, location);
	if (version === STORE_VERSION) return;
	for (const migration of MIGRATIONS.slice(version)) {
		for (const statement of migration(dialect)) await sql.run(statement);
	}
	await writeMeta(sql, 'version', String(STORE_VERSION));
}

/** IF NOT EXISTS would ask for the right to create schemas, even where there is one. */
async function ensureSchema(sql: Sql): Promise<void> {
	const found = await sql.all('SELECT 1 FROM pg_namespace WHERE nspname = ?', [POSTGRES_SCHEMA]);
	if (!found.length) await sql.run(`CREATE SCHEMA ${POSTGRES_SCHEMA}`);
}
