import { setImmediate as yieldTurn } from 'node:timers/promises';
import { MINUTE } from '../duration';
import { one, type Value } from '../store/database';
import type { Reader } from '../store/store';
import type { Outcome } from './lifecycle';
import type { Message } from './messages';
import type { ReplyRow } from './replies';
import { type WaitingList, waitingStretches } from './waiting';

/** A message's state, outcome and reply in one word, for the owner. */
export type LedgerState =
	| 'sending'
	| 'sent'
	| 'uncertain'
	| 'rejected'
	| 'failed'
	| 'dismissed'
	| 'handedOver'
	| 'waiting'
	| 'notice'
	| 'handled'
	| Outcome;

export type LedgerFilter =
	WaitingList | LedgerState | 'unverified' | 'differs' | 'partial' | 'migrated' | 'overdue' | 'all';

/** A message together with its latest reply, if it has one. */
export interface LedgerRow extends Omit<Message, 'state'>, Pick<ReplyRow, 'verdict' | 'evidence'> {
	state: LedgerState;
	workflow: string;
	reply: string | null;
	/** 1 when the only copy is ours and there was no witness. */
	unverifiable: number | null;
	/** The reply's SentText, where it landed changed. */
	difference: string | null;
	recipient: string | null;
	/** When the reply was handed to the server. */
	sent_at: number | null;
}

/** A message that has been due for this long is not being brought. */
export const OVERDUE = 15 * MINUTE;

const PAGE_ROWS = 500;

const LEDGER = `SELECT m.id, m.correspondent, m.label, m.notice, m.hold, m.fingerprint, m.received_at,
	m.attempt, m.due_at, m.reason, m.route, m.assurance, m.reasons, m.waiting_since,
	m.arrived_at, m.cited, m.fault, m.tokens, m.author, r.claimed_at AS sent_at,
	CASE WHEN p.numbering = w.numbering THEN w.uid_validity END AS uid_validity,
	p.uid, w.folder, w.workflow, r.id AS reply, r.verdict, r.evidence, r.correspondent AS recipient,
	r.own_copy * (1 - r.witness) AS unverifiable,
	CASE WHEN r.verdict = 'differs' THEN r.sealed END AS difference,
	CASE
		WHEN r.state = 'claimed' THEN 'sending'
		WHEN m.outcome = 'answered' AND coalesce(r.state, 'rejected') = 'rejected' THEN 'answered'
		WHEN r.state IS NOT NULL THEN r.state
		WHEN m.state IN ('failed', 'dismissed', 'handedOver') THEN m.state
		WHEN m.state <> 'settled' THEN 'waiting'
		WHEN m.notice IS NOT NULL THEN 'notice'
		ELSE coalesce(m.outcome, 'handled')
	END AS state
	FROM messages m
	JOIN positions p ON p.message = m.id
	JOIN watermarks w ON w.id = m.watermark
	LEFT JOIN replies r ON r.mailbox = m.mailbox AND r.fingerprint = m.fingerprint 
		AND r.author = m.author
	WHERE m.mailbox = ?`;

function conditionOf(
	filter: Exclude<LedgerFilter, WaitingList>,
	now: number,
): [string, ...Value[]] {
	if (filter === 'all') return ['1 = 1'];
	if (filter === 'unverified') return [`state = 'sent' AND verdict IS NULL`];
	if (filter === 'differs') return [`verdict = 'differs'`];
	if (filter === 'partial') return [`route = 'partial' AND waiting_since IS NOT NULL`];
	if (filter === 'migrated') return [`hold = 'migrated' AND waiting_since IS NOT NULL`];
	if (filter === 'overdue') return [`state = 'waiting' AND due_at < ?`, now - OVERDUE];
	return ['state = ?', filter];
}

/** The newest first. Each query covers a bounded stretch, so none holds up the event loop. */
export async function* ledgerPages(
	{ sql, now }: Reader,
	mailbox: string,
	filter: Exclude<LedgerFilter, WaitingList>,
	since: number = 0,
): AsyncGenerator<LedgerRow[]> {
	const [condition, ...values] = conditionOf(filter, now);
	for (let before = Number.MAX_SAFE_INTEGER; before > since; await yieldTurn()) {
		const last = await one<{ received_at: number }>(
			sql,
			`SELECT received_at FROM messages WHERE mailbox = ? AND received_at >= ? AND received_at < ?
			ORDER BY received_at DESC LIMIT 1 OFFSET ${PAGE_ROWS - 1}`,
			[mailbox, since, before],
		);
		const from = last?.received_at ?? since;
		yield await sql.all<LedgerRow>(
			`SELECT * FROM (${LEDGER} AND m.received_at >= ? AND m.received_at < ?) ledger
			WHERE ${condition} ORDER BY received_at DESC, uid DESC`,
			[mailbox, from, before, ...values],
		);
		before = from;
	}
}

/** The oldest first, and each mail once, however many triggers have read it. */
export async function* waitingPages(
	{ sql }: Reader,
	mailbox: string,
	list: WaitingList,
): AsyncGenerator<LedgerRow[]> {
	const seen = new Set<string>();
	for await (const { condition, values } of waitingStretches(sql, mailbox, list)) {
		const page = await sql.all<LedgerRow>(
			`${LEDGER} AND ${condition} ORDER BY m.waiting_since, m.arrived_at, p.uid, m.id`,
			[mailbox, ...values],
		);
		yield page.filter(({ fingerprint, id }) => seen.size < seen.add(fingerprint ?? id).size);
	}
}
