// What the model has been asked, by the hour.
import { HOUR } from '../duration';
import { insert, type Sql } from '../store/database';
import type { Transaction } from '../store/store';

export interface Usage {
	calls: number;
	/** As the provider reports them, so 0 where it does not. */
	inputTokens: number;
	outputTokens: number;
}

export async function addUsage(
	{ sql, now }: Transaction,
	mailbox: string,
	message: string | undefined,
	{ calls, inputTokens, outputTokens }: Usage,
): Promise<void> {
	if (!calls) return;
	const counts = { calls, input_tokens: inputTokens, output_tokens: outputTokens };
	const sums = Object.keys(counts).map((it) => `${it} = model_usage.${it} + excluded.${it}`);
	const again = `ON CONFLICT (mailbox, hour_start) DO UPDATE SET ${sums.join(', ')}`;
	await insert(sql, 'model_usage', [{ mailbox, hour_start: now - (now % HOUR), ...counts }], again);
	if (!message) return;
	await sql.run('UPDATE messages SET tokens = tokens + ? WHERE id = ?', [
		inputTokens + outputTokens,
		message,
	]);
}

/** From the start of the hour that `since` lies in. */
export async function usageSince(sql: Sql, mailbox: string, since: number): Promise<Usage> {
	const sumOf = (column: string): string =>
		`CAST(coalesce(sum(${column}), 0) AS BIGINT) AS ${column}`;
	const [row] = await sql.all<Record<string, number>>(
		`SELECT ${['calls', 'input_tokens', 'output_tokens'].map(sumOf).join(', ')}
		FROM model_usage WHERE mailbox = ? AND hour_start > ?`,
		[mailbox, since - HOUR],
	);
	return { calls: row.calls, inputTokens: row.input_tokens, outputTokens: row.output_tokens };
}
