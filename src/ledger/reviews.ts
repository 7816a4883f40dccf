// A person's decision on a mail.

import type { Reply } from '../outgoing/reply';
import type { Correspondent } from '../store/correspondents';
import { type Sql } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import { decide, type Decision, dropTerms, findDecision, keepApproval } from './decisions';
import { LEASE, REVIEW_TIME, type ReviewRefusal } from './lifecycle';
import { type Message, messagesWhere } from './messages';
import { answersInFull, mayHaveLeft, repliesTo } from './replies';
import { moveMessages, byId } from './transition';

/** What the ledger has against a decision on this mail, from any trigger's row of it. */
export async function reviewRefusal(sql: Sql, message: Message): Promise<ReviewRefusal | null> {
	const rows = await messagesWhere(sql, 'fingerprint = ? AND m.mailbox = ?', [
		message.fingerprint,
		message.mailbox,
	]);
	const replies = await repliesTo(sql, message);
	if (replies.some(({ author }) => author === 'person') || rows.some(isDecided))
		return 'alreadyDecided';
	if (message.notice === 'alreadyAnswered' || message.outcome === 'answered')
		return 'answeredMeanwhile';
	if (message.notice) return 'notice';
	return replies.some((reply) => answersInFull(reply) && mayHaveLeft(reply))
		? 'alreadyAnswered'
		: null;
}

/** An approval that Send Reply turned down stands in nobody's way. */
function isDecided({ state, approval, author, outcome }: Message): boolean {
	return (
		state === 'dismissed' || (approval !== null && author === 'person' && outcome !== 'refused')
	);
}

export function approveAsPerson(
	tx: Transaction,
	approval: {
		message: Message | null;
		correspondent: Correspondent;
		reply: Reply;
		edit: string;
		reviewer: string;
		test: boolean;
	},
): Promise<string> {
	const { message, correspondent, reply, edit, reviewer, test } = approval;
	return decide(tx, {
		author: 'person',
		route: 'answer',
		assurance: 'person',
		reasons: [],
		test,
		message: message?.id ?? null,
		correspondent,
		text: { reply, approved: edit, draft: reply.body, edit, reviewer },
		expiresAt: tx.now + REVIEW_TIME,
	});
}

/** For whoever is about to send the approval. If they never do, the message's trigger will. */
export async function holdForSending(
	tx: Transaction,
	message: Message,
	approval: string,
	terms: object,
): Promise<void> {
	await dropTerms(tx, message.decision);
	await keepApproval(tx, approval, terms, tx.now + REVIEW_TIME);
	const changes = { attempt: 1, reason: null, send_at: null, due_at: tx.now + 3 * LEASE };
	await moveMessages(tx, 'defer', byId(message.id), changes);
}

/** A person's latest approval for the message, if its text has not left. */
export async function unsentEdit(
	reader: Reader,
	message: Message | null,
): Promise<Decision | null> {
	const approval = message?.approval ? await findDecision(reader, message.approval, 'kept') : null;
	if (!message || !approval?.text) return null;
	const replies = await repliesTo(reader.sql, message);
	return replies.some((reply) => reply.author === 'person' && mayHaveLeft(reply)) ? null : approval;
}
