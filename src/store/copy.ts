import { Verifier } from '../audit/verifier';
import { Problem } from '../problem';
import { count, type Database, insert, marks, type Sql, type Value } from './database';
import { readMeta, writeMeta } from './meta';
import { migrate } from './migrate';
import { storeMoved } from './problems';
import { TABLES } from './schema';
import type { Store } from './store';
import { allRows } from './trail';

const PAGE_ROWS = 2000;

/** In the source, from when it is retired until the target is known to have committed. */
const UNFINISHED = 'move unfinished';

/**
 * Copies every table, and resolves to the rows of each. Two stores in use could each answer the
 * same message, so the source is retired before the target commits. A failure before that changes
 * neither; after one in between, the same move can be made again.
 */
export async function moveStore(source: Store, target: Database): Promise<Record<string, number>> {
	if (source.database.dialect !== 'sqlite') {
		throw new Problem('notSqlite', 'Move a PostgreSQL store with: pg_dump --schema=safe_reply');
	}
	const rows = await target.transaction(async (to) => {
		await migrate(to, target);
		return await source.database.transaction(async (from) => {
			const moved = await readMeta(from, 'moved');
			const resumed = moved === target.location && (await readMeta(from, UNFINISHED)) !== null;
			if (moved && !resumed) throw storeMoved(source.database.location, moved);

			const present = await readMeta(to, 'id');
			if (present && !(resumed && present === source.id)) throw notEmpty(target);
			if (!present) await copyAll(source, from, to);
			await writeMeta(from, 'moved', target.location);
			await writeMeta(from, UNFINISHED, 'yes');
			return await rowCounts(to);
		});
	});
	await source.sql.run('DELETE FROM meta WHERE id = ?', [UNFINISHED]);
	return rows;
}

function notEmpty({ location }: Database): Problem {
	return new Problem(
		'targetNotEmpty',
		`${location} already holds a Safe Reply store. Choose another database, or drop its safe_reply schema if that store is not needed.`,
	);
}

function badCopy(finding: string): Problem {
	return new Problem('badCopy', `${finding} Nothing was moved. Check the database, and try again.`);
}

async function rowCounts(sql: Sql): Promise<Record<string, number>> {
	const rows: Record<string, number> = {};
	for (const table of Object.keys(TABLES)) rows[table] = await count(sql, table);
	return rows;
}

async function copyAll(source: Store, from: Sql, to: Sql): Promise<void> {
	await to.run('DELETE FROM meta');
	for (const [table, order] of Object.entries(TABLES)) {
		await copyTable(from, to, table, order);
		if ((await count(to, table)) !== (await count(from, table))) {
			throw badCopy(`The copy of the table ${table} is incomplete.`);
		}
	}
	await to.run(`DELETE FROM meta WHERE id IN ('moved', ?)`, [UNFINISHED]);

	const verifier = new Verifier((await source.keys.reload(to)).chain);
	for await (const page of allRows(to, Number.MAX_SAFE_INTEGER)) {
		for (const row of page) verifier.add(row);
	}
	const { ok, summary } = verifier.result();
	if (!ok) throw badCopy(`The copy does not verify. ${summary}`);
}

async function copyTable(from: Sql, to: Sql, table: string, order: string[]): Promise<void> {
	const key = order.join(', ');
	for (let after: Value[] = []; ;) {
		const rest = after.length ? `WHERE (${key}) > (${marks(after)})` : '';
		const page: Record<string, Value>[] = await from.all(
			`SELECT * FROM ${table} ${rest} ORDER BY ${key} LIMIT ${PAGE_ROWS}`,
			after,
		);
		if (!page.length) return;
		await insert(to, table, page);
		after = order.map((column) => page[page.length - 1][column]);
	}
}
