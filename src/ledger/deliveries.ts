// The transitions between a message and its trigger.

import { newId } from '../store/cipher';
import { insert, marks, update } from '../store/database';
import type { Transaction } from '../store/store';
import type { Watermark } from './watermarks';
import {
	isDeferral,
	HOURLY_ATTEMPT,
	LEASE,
	MODEL_PATIENCE,
	RETRY_DELAYS,
	retryDelay,
	type Reason,
	type Setback,
} from './lifecycle';
import {
	aboutMessage,
	hasPersonsReply,
	type Message,
	type MessageRow,
	messagesWhere,
	type OrganizeWhen,
	UNSETTLED,
} from './messages';
import { placeMessages } from './positions';
import { answersInFull, isAnswered, mayHaveLeft, repliesTo } from './replies';
import { byId, moveMessages, type Which } from './transition';
import { dropTerms, keptTerms } from './decisions';
import { dueUnlessPaused, mailboxState } from './mailboxes';
import { noteAnsweredByHand } from './waiting';

/** What reading a message adds to its row. */
export type Content = Pick<
	MessageRow,
	| 'fingerprint'
	| 'content_key'
	| 'header_key'
	| 'copy_key'
	| 'text_key'
	| 'message_id_key'
	| 'envelope_key'
	| 'correspondent'
	| 'label'
	| 'notice'
	| 'hold'
	| 'arrived_at'
	| 'organize'
>;

export interface Received {
	id: string;
	uid: number;
	content: Content;
	bodyBytes: number;
	/** A notice behind which a person may be waiting. */
	doubtful?: boolean;
}

/** A message that is known only by its place, and is due after the first wait. */
export function newRow(
	{ now }: Transaction,
	watermark: Watermark,
	id: string = newId(),
): MessageRow {
	return {
		id,
		watermark: watermark.id,
		mailbox: watermark.mailbox,
		fingerprint: null,
		content_key: null,
		header_key: null,
		copy_key: null,
		text_key: null,
		message_id_key: null,
		envelope_key: null,
		correspondent: null,
		label: null,
		notice: null,
		hold: null,
		arrived_at: now,
		received_at: now,
		state: 'pending',
		attempt: 1,
		delivery: null,
		due_at: now + RETRY_DELAYS[0],
		outcome: null,
		reason: null,
		decided_in: null,
		decision: null,
		route: null,
		assurance: null,
		reasons: null,
		cited: null,
		author: 'gate',
		approval: null,
		approved_at: null,
		handoff: null,
		replayed: 0,
		send_at: null,
		fault: null,
		fault_at: null,
		tokens: 0,
		waiting_since: null,
		organize: null,
	};
}

function auditReceived(tx: Transaction, row: MessageRow, bodyBytes: number): void {
	const { notice, hold, attempt } = row;
	tx.audit({
		event: 'received',
		outcome: notice ? 'notice' : 'mail',
		details: {
			reason: notice ?? undefined,
			bodyBytes,
			attempt,
			...(hold === 'migrated' ? { migrated: true } : { hold: hold ?? undefined }),
		},
		about: aboutMessage(row),
	});
}

/** New messages start out running, in their first delivery. */
export async function receive(
	tx: Transaction,
	watermark: Watermark,
	received: Received[],
	delivery: string,
): Promise<void> {
	const running = { state: 'running', delivery, due_at: tx.now + LEASE } as const;
	const rows = received.map(({ id, content, bodyBytes, doubtful }) => {
		const row = Object.assign(newRow(tx, watermark, id), content, running);
		if (doubtful) row.waiting_since = tx.now;
		auditReceived(tx, row, bodyBytes);
		return row;
	});
	await insert(tx.sql, 'messages', rows);
	await placeMessages(tx, watermark, received);
}

/** A message that the server lists but would not hand over. It is tried again like any other. */
export async function setAside(
	tx: Transaction,
	watermark: Watermark,
	uid: number,
	organize: OrganizeWhen | null,
): Promise<void> {
	const row: MessageRow = { ...newRow(tx, watermark), reason: 'unread', organize };
	await insert(tx.sql, 'messages', [row]);
	await placeMessages(tx, watermark, [{ id: row.id, uid }]);
	tx.audit({ event: 'received', outcome: 'unread', about: aboutMessage(row) });
}

/** With nothing `received`, it comes only for its trigger to send a person's reply. */
export async function redeliver(
	tx: Transaction,
	message: Message,
	delivery: string,
	received?: Received,
): Promise<void> {
	const changes = {
		...received?.content,
		attempt: message.attempt + 1,
		delivery,
		due_at: tx.now + LEASE,
		send_at: null,
		// The cap must know that this reply has had its wait.
		reason: isDeferral(message.reason) ? message.reason : null,
		waiting_since: message.waiting_since ?? (received?.doubtful ? tx.now : null),
	};
	await moveMessages(tx, 'deliver', byId(message.id), changes);
	if (!received) return;
	auditReceived(tx, { ...message, ...changes }, received.bodyBytes);
	const isFlagged = received.content.notice === 'alreadyAnswered' && message.outcome !== null;
	if (
		isFlagged &&
		!(await repliesTo(tx.sql, message))
			.filter(mayHaveLeft)
			.some((it) => it.message !== message.id || answersInFull(it))
	)
		await noteAnsweredByHand(tx, message);
}

export async function renewLeases({ sql, now }: Transaction, ids: string[]): Promise<void> {
	await sql.run(
		`UPDATE messages SET due_at = ? WHERE state = 'running' AND id IN (${marks(ids)})`,
		[now + LEASE, ...ids],
	);
}

export interface Delivery {
	mailbox: string;
	delivery: string;
	ids: string[];
}

/** Those of a delivery that nothing else has rescheduled or taken over since. */
function stillRunning({ ids, delivery }: Delivery): Which {
	return [`state = 'running' AND delivery = ? AND id IN (${marks(ids)})`, delivery, ...ids];
}

/** The hand-offs of the delivery have succeeded, and a reply that waited for that goes on waiting. */
export async function settleDelivery(tx: Transaction, delivery: Delivery): Promise<void> {
	const { sql, now } = tx;
	const { mailbox, ids } = delivery;
	const [running, ...values] = stillRunning(delivery);
	const decided = await sql.all<MessageRow>(
		`SELECT * FROM messages WHERE ${running} AND (handoff = 'due' OR attempt > 1 OR reason IS NOT NULL)`,
		values,
	);
	for (const row of decided) {
		const { id, handoff, send_at, decision, approval } = row;
		await update(sql, 'messages', id, {
			handoff: handoff && 'done',
			reason: send_at === null && isDeferral(row.reason) ? null : row.reason,
			send_at: null,
			fault: null,
			fault_at: null,
		});
		if (send_at !== null)
			await moveMessages(tx, 'defer', byId(id), {
				due_at: await dueUnlessPaused(tx, row, send_at),
			});
		// No Send Reply has deferred it again, so the workflow no longer sends.
		else for (const each of [decision, approval]) await dropTerms(tx, each);
	}
	const messages = await moveMessages(tx, 'settle', stillRunning(delivery), { due_at: null });
	const waited = `mailbox = ? AND ${UNSETTLED} AND reason = 'laterMail'
		AND correspondent IN (SELECT correspondent FROM messages WHERE state = 'settled' AND id IN (${marks(ids)}))`;
	await moveMessages(tx, 'wake', [waited, mailbox, ...ids], { due_at: now });
	tx.audit({ event: 'handled', outcome: 'settled', details: { messages }, about: { mailbox } });
}

/** `fault` says what failed, and holds nothing of a mail. */
export async function failDelivery(
	tx: Transaction,
	delivery: Delivery,
	fault: string | null = null,
): Promise<void> {
	const [condition, ...values] = stillRunning(delivery);
	const running = `m.id IN (SELECT id FROM messages WHERE ${condition})`;
	const { model_after } = await mailboxState(tx.sql, delivery.mailbox);
	for (const message of await messagesWhere(tx.sql, running, values)) {
		const fault_at = message.fault_at ?? tx.now;
		await update(tx.sql, 'messages', message.id, { fault, fault_at });
		const isOwed = message.handoff === 'due' || hasPersonsReply(message);
		const attempt = isOwed ? Math.min(message.attempt, HOURLY_ATTEMPT) : message.attempt;
		// If it is the model that fails, the mail goes to a person at that moment.
		const patienceEnds = fault_at + MODEL_PATIENCE;
		const latest = patienceEnds > tx.now ? patienceEnds : Infinity;
		await retryLater(tx, message, 'executionFailed', attempt, [model_after ?? 0, latest]);
	}
}

/** For a delivery that never began, and so was no attempt. */
export async function undoDelivery(
	tx: Transaction,
	delivery: Delivery,
	attempt: number,
): Promise<void> {
	const changes = { attempt: attempt - 1, due_at: tx.now };
	const messages = await moveMessages(tx, 'retry', stillRunning(delivery), changes);
	const details = { reason: 'deactivated', messages };
	tx.audit({ event: 'handled', outcome: 'again', details, about: { mailbox: delivery.mailbox } });
}

/** After the last attempt the message is due at once, for its trigger to give up on it. */
export async function retryLater(
	tx: Transaction,
	message: Message,
	reason: Setback,
	attempt: number = message.attempt,
	[earliest, latest]: [number, number] = [0, Infinity],
): Promise<void> {
	const due_at = Math.min(Math.max(tx.now + (retryDelay(attempt) ?? 0), earliest), latest);
	if (!(await moveMessages(tx, 'retry', byId(message.id), { attempt, due_at, reason }))) return;
	tx.audit({
		event: 'handled',
		outcome: 'again',
		details: { reason },
		about: aboutMessage(message),
	});
}

/** True when the message has failed, and false when it has or will get its answer all the same. */
export async function giveUp(tx: Transaction, message: Message, reason: Reason): Promise<boolean> {
	// A person's reply has waited only for the partial answer, and needs no execution.
	if ((await keptTerms(tx, message.approval)) && (await keptTerms(tx, message.decision))) {
		await dropTerms(tx, message.decision);
		await moveMessages(tx, 'defer', byId(message.id), { attempt: 1, due_at: tx.now });
		return false;
	}
	const failed = !(await isAnswered(tx.sql, message));
	const isLeft = failed && reason !== 'gone' && !message.notice && message.correspondent !== null;
	const waiting_since = message.waiting_since ?? (isLeft ? tx.now : null);
	const changes = { due_at: null, reason, waiting_since };
	await dropTerms(tx, message.decision);
	if (!(await moveMessages(tx, failed ? 'fail' : 'close', byId(message.id), changes))) return false;
	const outcome = failed ? 'failed' : 'settled';
	tx.audit({ event: 'handled', outcome, details: { reason }, about: aboutMessage(message) });
	return failed;
}

/** Keeps each wait as long as it was meant to be, after the clock was set back by `step`. */
export async function followClockBack(
	{ sql, now }: Transaction,
	watermark: string,
	step: number,
): Promise<void> {
	await sql.run(
		`UPDATE messages SET due_at = due_at - ? WHERE watermark = ? AND due_at > ? AND state <> 'running'`,
		[step, watermark, now],
	);
	await sql.run(
		`UPDATE messages SET due_at = ? WHERE watermark = ? AND due_at > ? AND state = 'running'`,
		[now + LEASE, watermark, now + LEASE],
	);
}
