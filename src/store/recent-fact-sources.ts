import { unseal } from './cipher';
import type { FactSource } from './fact-sheets';
import type { Reader } from './store';

/** Those that any workflow used last, one at a time since each may be large. */
export async function* recentFactSources(reader: Reader, count: number): AsyncIterable<FactSource> {
	for (let offset = 0; offset < count; offset++) {
		const [row] = await reader.sql.all<{ sealed: string }>(
			`SELECT sealed FROM fact_sheets ORDER BY expires_at DESC, id LIMIT 1 OFFSET ${offset}`,
		);
		if (!row) return;
		yield unseal<FactSource>(reader.keys.data, row.sealed);
	}
}
