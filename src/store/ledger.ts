import type { Sql, Value } from './database';
import type { Message } from './messages';
import type { ReplyRow } from './replies';

export type LedgerState =
	| 'sending'
	| 'sent'
	| 'uncertain'
	| 'rejected'
	| 'failed'
	| 'waiting'
	| 'notice'
	| 'handled'
	| NonNullable<Message['outcome']>;

/** Two more ways to pick among the sent. */
export type LedgerFilter = LedgerState | 'unverified' | 'differs' | 'all';

/** A message together with its reply, if it has one. */
export interface LedgerRow extends Omit<Message, 'state'> {
	state: LedgerState;
	folder: string;
	workflow: string;
	reply: string | null;
	verdict: ReplyRow['verdict'];
	evidence: ReplyRow['evidence'];
}

const LEDGER = `SELECT m.id, m.mailbox, m.uid, m.correspondent, m.label, m.notice, m.migrated,
	m.fingerprint, m.received_at, m.attempt, m.due_at, m.reason, w.folder, w.workflow,
	r.id AS reply, r.verdict, r.evidence, r.own_copy, r.witness,
	CASE
		WHEN r.state = 'claimed' THEN 'sending'
		WHEN r.state IS NOT NULL THEN r.state
		WHEN m.state = 'failed' THEN 'failed'
		WHEN m.state <> 'settled' THEN 'waiting'
		WHEN m.notice IS NOT NULL THEN 'notice'
		ELSE coalesce(m.outcome, 'handled')
	END AS state
	FROM messages m
	JOIN watermarks w ON w.id = m.watermark
	LEFT JOIN replies r ON r.mailbox = m.mailbox AND r.fingerprint = m.fingerprint
	WHERE m.mailbox = ? AND m.received_at >= ?`;

function conditionOf(filter: LedgerFilter): [string, Value[]] {
	if (filter === 'all') return ['1 = 1', []];
	if (filter === 'unverified') return [`state = 'sent' AND verdict IS NULL`, []];
	if (filter === 'differs') return [`verdict = 'differs'`, []];
	return ['state = ?', [filter]];
}

/** The newest first. */
export function ledgerRows(
	sql: Sql,
	mailbox: string,
	filter: LedgerFilter,
	limit: number,
): Promise<LedgerRow[]> {
	const [condition, values] = conditionOf(filter);
	return sql.all<LedgerRow>(
		`SELECT * FROM (${LEDGER}) ledger WHERE ${condition}
		ORDER BY received_at DESC, uid DESC LIMIT ?`,
		[mailbox, 0, ...values, limit],
	);
}

export interface LedgerCount extends Pick<LedgerRow, 'state' | 'notice' | 'verdict'> {
	/** 1 when the only copy is ours and there was no witness. */
	unverifiable: number | null;
	messages: number;
}

/** A message that several workflows have read counts once, by the state that says the most. */
export function ledgerCounts(sql: Sql, mailbox: string, since: number): Promise<LedgerCount[]> {
	return sql.all<LedgerCount>(
		`SELECT state, notice, verdict, own_copy * (1 - witness) AS unverifiable, count(*) AS messages
		FROM (SELECT *, row_number() OVER (PARTITION BY coalesce(fingerprint, id)
			ORDER BY state <> 'failed', state = 'handled', received_at DESC) AS place
			FROM (${LEDGER}) ledger) ranked
		WHERE place = 1 GROUP BY 1, 2, 3, 4`,
		[mailbox, since],
	);
}
