// The mail that waits for a person, and how it leaves that list.

import { count, type Sql } from '../store/database';
import type { Transaction } from '../store/store';
import { outdateDrafts } from './drafts';
import { aboutMessage, type Message, type MessageRow, messagesWhere } from './messages';

/** A whole reply lies in Drafts, and needs only to be sent. */
const IS_APPROVED_DRAFT = `(coalesce(m.outcome, '') = 'drafted' AND m.reason IS NULL
	AND (coalesce(m.route, '') = 'answer' OR coalesce(m.assurance, '') = 'person'))`;

/** A person's reply that is deferred waits for the server, and no longer for them. */
const WAITS = `m.waiting_since IS NOT NULL AND NOT (m.state = 'deferred' AND coalesce(m.assurance, '') = 'person')`;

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

/** Those that have waited since `before` or longer. */
export async function countWaiting(
	sql: Sql,
	mailbox: string,
	list: WaitingList,
	before: number,
): Promise<WaitingCount> {
	const [found] = await sql.all<WaitingCount>(
		`SELECT count(DISTINCT fingerprint) AS count, min(waiting_since) AS since FROM messages m
		WHERE mailbox = ? AND waiting_since <= ? AND ${WAITING_LISTS[list]}`,
		[mailbox, before],
	);
	return found;
}

/** Of both lists. One that is still on its way is looked at by Send Reply. */
export function messagesAwaitingAnswer(sql: Sql, mailbox: string): Promise<Message[]> {
	return messagesWhere(
		sql,
		`m.mailbox = ? AND waiting_since IS NOT NULL AND state IN ('settled', 'failed')`,
		[mailbox],
	);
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
	await outdateDrafts(tx, mail);
}

/** A person has answered in a mail program. */
export async function noteAnsweredByHand(tx: Transaction, message: Message): Promise<void> {
	const changed = await tx.sql.run(
		`UPDATE messages SET outcome = 'answered', reason = 'answeredMeanwhile'
		WHERE fingerprint = ? AND mailbox = ? AND waiting_since IS NOT NULL AND state <> 'deferred'`,
		[message.fingerprint, message.mailbox],
	);
	if (!changed) return;
	await endWait(tx, message, true);
	tx.audit({ event: 'handled', outcome: 'answered', about: aboutMessage(message) });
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
