// The mail that waits for a person, and how it leaves that list.

import { setImmediate as yieldTurn } from 'node:timers/promises';
import { count, one, type Sql, type Value } from '../store/database';
import type { Transaction } from '../store/store';
import { outdateDrafts } from './drafts';
import { aboutMessage, type Message, type MessageRow, messagesWhere } from './messages';
import { dropTerms } from './decisions';
import { moveMessages } from './transition';

const FOLLOWED = 1000;
const STRETCH_ROWS = 500;

/** A whole reply lies in Drafts, and needs only to be sent. */
const IS_APPROVED_DRAFT = `(coalesce(m.outcome, '') = 'drafted' AND m.reason IS NULL
	AND (coalesce(m.route, '') = 'answer' OR coalesce(m.assurance, '') = 'person'))`;

/** A full reply that is on its way waits for the server, and no longer for a person. */
const WAITS = `m.waiting_since IS NOT NULL AND NOT (m.state IN ('running', 'pending', 'deferred')
	AND coalesce(m.outcome, '') = 'approved'
	AND (coalesce(m.route, '') = 'answer' OR coalesce(m.assurance, '') = 'person'))`;

/** Conditions on `messages m`. */
export const WAITING_LISTS = {
	forPerson: `${WAITS} AND NOT ${IS_APPROVED_DRAFT}`,
	approvedDrafts: `${WAITS} AND ${IS_APPROVED_DRAFT}`,
};

export type WaitingList = keyof typeof WAITING_LISTS;

export interface WaitingCount {
	count: number;
	/** Since when the oldest waits. */
	since: number | null;
}

/** Cuts a list into stretches, the oldest first, so that no query holds up the event loop. */
export async function* waitingStretches(
	sql: Sql,
	mailbox: string,
	list: WaitingList,
	before: number = Number.MAX_SAFE_INTEGER,
): AsyncGenerator<{ condition: string; values: Value[] }> {
	const condition = `m.mailbox = ? AND ${WAITING_LISTS[list]}
		AND m.waiting_since > ? AND m.waiting_since <= ?`;
	for (let after = -1; after < before; await yieldTurn()) {
		const last = await one<{ waiting_since: number }>(
			sql,
			`SELECT waiting_since FROM messages m WHERE ${condition}
			ORDER BY waiting_since LIMIT 1 OFFSET ${STRETCH_ROWS - 1}`,
			[mailbox, after, before],
		);
		const until = last?.waiting_since ?? before;
		yield { condition, values: [mailbox, after, until] };
		after = until;
	}
}

/** Those that have waited since `before` or longer. Several triggers may have read one mail. */
export async function countWaiting(
	sql: Sql,
	mailbox: string,
	list: WaitingList,
	before: number,
): Promise<WaitingCount> {
	const mails = new Set<string>();
	let since: number | null = null;
	for await (const { condition, values } of waitingStretches(sql, mailbox, list, before)) {
		const rows = await sql.all<Pick<MessageRow, 'fingerprint' | 'waiting_since'>>(
			`SELECT fingerprint, waiting_since FROM messages m WHERE ${condition} ORDER BY waiting_since`,
			values,
		);
		since ??= rows[0]?.waiting_since ?? null;
		for (const { fingerprint } of rows) if (fingerprint) mails.add(fingerprint);
	}
	return { count: mails.size, since };
}

/**
 * Of both lists. One that is in an execution is looked at by Send Reply. Of a list that has been
 * left to grow, these are its head and the newest, which people are most likely to answer.
 */
export async function messagesAwaitingAnswer(sql: Sql, mailbox: string): Promise<Message[]> {
	const from = (order: 'ASC' | 'DESC'): Promise<Message[]> =>
		messagesWhere(
			sql,
			`m.mailbox = ? AND waiting_since IS NOT NULL AND state <> 'running'
			ORDER BY waiting_since ${order} LIMIT ${FOLLOWED}`,
			[mailbox],
		);
	const oldest = await from('ASC');
	if (oldest.length < FOLLOWED) return oldest;
	await yieldTurn();
	return [...new Map([...oldest, ...(await from('DESC'))].map((it) => [it.id, it])).values()];
}

/** For every trigger's row of the mail. Its drafts are then of no more use. */
export async function endWait(
	tx: Transaction,
	mail: Pick<MessageRow, 'mailbox' | 'fingerprint'>,
	isAnswered: boolean,
): Promise<void> {
	const organize = isAnswered ? `CASE WHEN organize IS NOT NULL THEN 'handled' END` : 'organize';
	await tx.sql.run(
		`UPDATE messages SET waiting_since = NULL, organize = ${organize}
		WHERE fingerprint = ? AND mailbox = ? AND (organize IS NOT NULL OR waiting_since IS NOT NULL)`,
		[mail.fingerprint, mail.mailbox],
	);
	await tx.sql.run(
		`UPDATE replies SET dismissed = 1 WHERE mailbox = ? AND fingerprint = ? AND state = 'rejected'`,
		[mail.mailbox, mail.fingerprint],
	);
	await outdateDrafts(tx, mail);
}

/** A person has answered in a mail program. */
export async function noteAnsweredByHand(tx: Transaction, message: Message): Promise<void> {
	const { sql } = tx;
	const { id, fingerprint, mailbox } = message;
	const rows = `fingerprint = ? AND mailbox = ? AND (waiting_since IS NOT NULL OR id = ?)
		AND coalesce(outcome, '') <> 'answered'`;
	await moveMessages(tx, 'answer', [rows, fingerprint, mailbox, id], { due_at: null });
	const changed = await sql.run(
		`UPDATE messages SET outcome = 'answered', reason = 'answeredMeanwhile', handoff = NULL,
		send_at = NULL WHERE ${rows}`,
		[fingerprint, mailbox, id],
	);
	if (!changed) return;
	for (const each of [message.decision, message.approval]) await dropTerms(tx, each);
	await endWait(tx, message, true);
	tx.audit({ event: 'handled', outcome: 'answered', about: aboutMessage(message) });
}

/** Whether its customer was told that a person follows. */
export async function wasPromised(sql: Sql, { mailbox, fingerprint }: Message): Promise<boolean> {
	const promises = `replies WHERE mailbox = ? AND fingerprint = ? AND route = 'partial'`;
	return (await count(sql, `${promises} AND state <> 'rejected'`, [mailbox, fingerprint])) > 0;
}

/** Whether this mail has had an acknowledgement, or another of the same customer that still waits. */
export async function isAcknowledged(
	sql: Sql,
	{ mailbox, fingerprint, correspondent }: Message,
): Promise<boolean> {
	const found = await count(
		sql,
		`messages m JOIN replies r ON r.mailbox = m.mailbox AND r.fingerprint = m.fingerprint
		WHERE m.correspondent = ? AND m.mailbox = ? AND r.author = 'acknowledgement'
		AND (m.waiting_since IS NOT NULL OR m.fingerprint = ?)`,
		[correspondent, mailbox, fingerprint],
	);
	return found > 0;
}
