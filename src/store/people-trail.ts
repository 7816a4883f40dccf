// The rows of the trail that name a person.
import type { AuditRow } from '../audit/chain';
import type { Sql } from './database';
import { BY_PEOPLE } from './format-3-desk';

export interface PersonsRow extends Pick<AuditRow, 'seq' | 'at' | 'message'> {
	/** The event and its outcome, as `review approved`. */
	deed: string;
	/** The person's pseudonym. */
	reviewer: string;
	/** Facts that one person decided alike, one after another, are one row. */
	times: number;
}

const PAGE_ROWS = 2000;

/** The newest first. `next` is the `before` of the following page. */
export async function rowsByPeople(
	sql: Sql,
	mailbox: string,
	{ message, before, limit }: { message?: string; before?: number; limit: number },
): Promise<{ rows: PersonsRow[]; next?: number }> {
	const page = await sql.all<AuditRow>(
		`SELECT seq, at, event, outcome, message, details FROM audit
		WHERE mailbox = ? AND seq < ? AND ${BY_PEOPLE} ${message ? 'AND message = ?' : ''}
		ORDER BY seq DESC LIMIT ${PAGE_ROWS}`,
		[mailbox, before ?? Number.MAX_SAFE_INTEGER, ...(message ? [message] : [])],
	);
	const rows: PersonsRow[] = [];
	for (const { seq, at, event, outcome, message, details } of page) {
		const { reviewer, test, facts = 1 } = JSON.parse(details);
		if (!reviewer || test) continue;
		const [deed, last] = [`${event} ${outcome}`, rows.at(-1)];
		if (event === 'fact' && last?.deed === deed && last.reviewer === reviewer) last.times += facts;
		else if (rows.length === limit) return { rows, next: seq + 1 };
		else rows.push({ seq, at, message, deed, reviewer, times: facts });
	}
	return { rows, next: page[PAGE_ROWS - 1]?.seq };
}
