// The transitions of a message whose reply did not go.
import { SECOND } from '../duration';
import { update } from '../store/database';
import type { Transaction } from '../store/store';
import type { About } from '../store/trail';
import { type Decision, dropTerms, hasWaitingReply, keepApproval } from './decisions';
import {
	type Deferral,
	DEFERRALS,
	HOURLY_ATTEMPT,
	type Refusal,
	REFUSALS,
	retryDelay,
} from './lifecycle';
import { aboutMessage, hasPersonsReply, type Message } from './messages';
import { byId, moveMessages } from './transition';
import { noteAnsweredByHand } from './waiting';

/** A server that is down is not back in two seconds. */
const LEAST_WAIT = 30 * SECOND;
/** The end of the later mail's execution wakes the reply sooner. */
const LATER_MAIL_WAIT = 10 * SECOND;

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
	message: Message,
	decision: Decision,
	{ reason, wait = 0, smtpCode, terms, until }: Deferred,
): Promise<number | null> {
	const waitsFor = DEFERRALS[reason];
	const highest = waitsFor !== 'attempt' ? 1 : hasPersonsReply(message) ? HOURLY_ATTEMPT : Infinity;
	const attempt = Math.min(message.attempt, highest);
	const delay = retryDelay(attempt);
	const least = reason === 'laterMail' ? LATER_MAIL_WAIT : LEAST_WAIT;
	const next = delay === undefined ? null : tx.now + Math.max(delay, wait, least);
	let due_at = waitsFor === 'resume' ? null : (next ?? tx.now);
	let changes: Partial<Message> = { attempt, reason };

	if (reason === 'partFirst') {
		// The partial answer keeps its own wait, but for the cap, which a person's reply lifts.
		const keeps = message.state === 'deferred' && message.reason !== 'overallCap';
		[due_at, changes] = keeps ? [message.due_at, {}] : [tx.now, changes];
	} else if (decision.author !== 'person' && decision.id !== message.decision) {
		await dropTerms(tx, message.decision);
		changes.decision = decision.id;
	}
	// The execution has yet to show that its hand-off succeeds, so the message keeps running.
	const deferred =
		message.state === 'running' && message.handoff === 'due'
			? await update(tx.sql, 'messages', message.id, { ...changes, send_at: due_at ?? tx.now })
			: await moveMessages(tx, 'defer', byId(message.id), { ...changes, due_at });
	if (deferred) await keepApproval(tx, decision.id, terms, until);
	const about = aboutMessage(message);
	tx.audit({ event: 'send', outcome: 'deferred', details: { reason, smtpCode }, about });
	return deferred && next !== null ? due_at : null;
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
	if (state === 'dismissed' || state === 'handedOver') return;
	if (reason === 'answeredMeanwhile') return await noteAnsweredByHand(tx, message);

	await dropTerms(tx, decision.id);
	// Whatever a person has approved decides what becomes of the message.
	if (hasPersonsReply(message) && !(decision.author === 'person' && isLatest)) return;
	if (state === 'deferred' && !(await hasWaitingReply(tx, message)))
		await moveMessages(tx, 'close', byId(message.id), { due_at: null });
	const forNobody = reason === 'gone' || reason === 'repeated';
	await update(tx.sql, 'messages', message.id, {
		outcome: 'refused',
		reason,
		...(forNobody && { waiting_since: null }),
	});
	if (REFUSALS[reason] === 'person') await leaveToPerson(tx, message, decision);
}

/** Whoever was told that a part had been answered is told again, with all of the mail. */
export async function leaveToPerson(
	tx: Transaction,
	message: Message,
	{ route }: Pick<Decision, 'route'>,
): Promise<void> {
	await update(tx.sql, 'messages', message.id, { waiting_since: message.waiting_since ?? tx.now });
	if (route !== 'partial' || message.route !== 'partial' || hasPersonsReply(message)) return;
	const changes = { route: 'person', handoff: 'due', attempt: 0, due_at: tx.now } as const;
	await moveMessages(tx, 'replay', byId(message.id), changes);
}
