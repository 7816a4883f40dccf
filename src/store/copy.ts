import { Problem } from '../problem';
import { count, type Database, insert, marks, type Sql, type Value } from './database';
import { readMeta, writeMeta } from './meta';
import { migrate } from './migrate';
import { TABLES } from './schema';
import type { Store } from './store';

const PAGE_ROWS = 2000;

/**
 * Copies every table in one transaction on each side, and resolves to the rows of each. The source
 * then refuses all work, since two stores in use could each answer the same message.
 */
export function moveStore(source: Store, target: Database): Promise<Record<string, number>> {
	return source.transaction({}, async ({ sql: from }) => {
		const copied = await target.transaction(async (to) => {
			await migrate(to, target);
			if (await readMeta(to, 'id')) {
				throw new Problem(
					'targetNotEmpty',
					`${target.location} already holds a Safe Reply store. Choose another database, or drop its safe_reply schema if that store is not needed.`,
				);
			}
			await to.run('DELETE FROM meta');
			const rows: Record<string, number> = {};
			for (const [table, order] of Object.entries(TABLES)) {
				await copyTable(from, to, table, order);
				rows[table] = await count(to, table);
				if (rows[table] !== (await count(from, table))) {
					throw new Error(`The copy of ${table} is incomplete.`);
				}
			}
			return rows;
		});
		await writeMeta(from, 'moved', target.location);
		return copied;
	});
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
