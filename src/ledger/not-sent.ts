// The transitions of a message whose reply did not go.
import { SECOND } from '../duration';
import { update } from '../store/database';
import type { Transaction } from '../store/store';
import type { About } from '../store/trail';
import {
	type Decision,
	dropTerms,
	hasWaitingReply,
	keepApproval,
	oweHandoff,
	standBy,
} from './decisions';
import {
	type Deferral,
	DEFERRALS,
	HOURLY_ATTEMPT,
	type Refusal,
	REFUSALS,
	retryDelay,
} from './lifecycle';
import { dueUnlessPaused } from './mailboxes';
import { aboutMessage, hasPersonsReply, isClosedByPerson, type Message } from './messages';
import { byId, moveMessages } from './transition';
import { noteAnsweredByHand, wasPromised } from './waiting';

/** A server that is down is not back in two seconds. */
const LEAST_WAIT = 30 * SECOND;
/** These wait for no server. The end of a later mail's execution wakes the reply sooner. */
const SHORT_WAITS: Partial<Record<Deferral, number>> = {
	laterMail: 10 * SECOND,
	factsChanged: 0,
	paused: 0,
};

export interface Deferred {
	reason: Deferral;
	/** Milliseconds before which another try is useless. */
	wait?: number;
	smtpCode?: number;
	/** How the reply was to be sent, and until when it may be. */
	terms: object;
	until: number;
}

/** Resolves to when the reply is tried again: null during a pause, and after the last attempt. */
export async function deferReply(
	tx: Transaction,
	found: Message,
	decision: Decision,
	{ reason, wait = 0, smtpCode, terms, until }: Deferred,
): Promise<number | null> {
	const about = aboutMessage(found);
	tx.audit({ event: 'send', outcome: 'deferred', details: { reason, smtpCode }, about });
	if (isClosedByPerson(found)) return null;
	const message = await standBy(tx, found, decision);

	const usesAttempt = DEFERRALS[reason] === 'attempt';
	const highest = !usesAttempt ? 1 : hasPersonsReply(message) ? HOURLY_ATTEMPT : Infinity;
	const attempt = Math.min(message.attempt, highest);
	const delay = retryDelay(attempt);
	const next = tx.now + (delay ? Math.max(delay, wait, SHORT_WAITS[reason] ?? LEAST_WAIT) : 0);
	let due_at = await dueUnlessPaused(tx, { ...message, reason }, next);
	let changes: Partial<Message> = { attempt, reason };

	if (reason === 'partFirst') {
		// The partial answer keeps its own wait, but for the cap, which a person's reply lifts.
		const keeps = message.state === 'deferred' && message.reason !== 'overallCap';
		[due_at, changes] = keeps ? [message.due_at, {}] : [tx.now + wait, changes];
	}
	// A second execution has met this reply's claim, which is now given up.
	if (
		message.reason === 'alreadyAnswered' &&
		(decision.author === 'person') === (message.author === 'person')
	)
		changes.outcome = 'approved';
	// The hand-off has yet to succeed, and its attempts go on counting.
	if (message.handoff === 'due' && (message.state === 'running' || message.state === 'pending'))
		await update(tx.sql, 'messages', message.id, { reason, send_at: next });
	else await moveMessages(tx, 'defer', byId(message.id), { ...changes, due_at });
	await keepApproval(tx, decision.id, terms, until);
	return delay ? due_at : null;
}

/** Without a `message`, only the trail hears of it. One that waits to come again for another cause is left so. */
export async function refuseReply(
	tx: Transaction,
	message: Message | null,
	decision: Decision | null,
	reason: Refusal,
	about: About,
): Promise<void> {
	tx.audit({ event: 'send', outcome: 'refused', details: { reason }, about });
	if (!message || !decision) return;
	const isLatest =
		decision.id === (decision.author === 'person' ? message.approval : message.decision);
	const { state } = message;
	if (state !== 'running' && state !== 'settled' && !(isLatest && state !== 'pending')) return;
	if (isClosedByPerson(message) || state === 'handedOver') return;
	if (reason === 'answeredMeanwhile') return await noteAnsweredByHand(tx, message);

	await dropTerms(tx, decision.id);
	// Whatever a person has approved decides what becomes of the message.
	if (hasPersonsReply(message) && !(decision.author === 'person' && isLatest)) return;
	if (state === 'deferred' && !(await hasWaitingReply(tx, message)))
		await moveMessages(tx, 'close', byId(message.id), { due_at: null });
	// The row goes on showing that the person's reply was rejected.
	if (reason === 'rejectedBefore' && hasPersonsReply(message)) return;
	const forNobody =
		reason === 'repeated'
			? decision.route === 'answer'
			: reason === 'gone' && !(await wasPromised(tx.sql, message));
	await update(tx.sql, 'messages', message.id, {
		outcome: 'refused',
		reason,
		...(forNobody && { waiting_since: null, handoff: null }),
	});
	if (REFUSALS[reason] === 'person') await leaveToPerson(tx, message, decision);
}

/** The hand-off comes anew where it spoke of this partial answer, or this full one was to keep its promise. */
export async function leaveToPerson(
	tx: Transaction,
	message: Message,
	{ route }: Pick<Decision, 'route'>,
): Promise<void> {
	if (isClosedByPerson(message)) return;
	await update(tx.sql, 'messages', message.id, { waiting_since: message.waiting_since ?? tx.now });
	const isOwed =
		route === 'partial' ? message.route === 'partial' : await wasPromised(tx.sql, message);
	if (isOwed && !hasPersonsReply(message)) await oweHandoff(tx, message, { route: 'person' });
}
