// A person's decision on a mail.

import type { Reply } from '../outgoing/reply';
import type { Correspondent } from '../store/correspondents';
import { one, type Sql } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import { decide, type Decision, findDecision } from './decisions';
import { REVIEW_TIME, type ReviewRefusal } from './lifecycle';
import { type Message, messagesWhere } from './messages';
import { answersInFull, mayHaveLeft, repliesTo } from './replies';

/** What the ledger has against a decision on this mail, from any trigger's row of it. */
export async function reviewRefusal(sql: Sql, message: Message): Promise<ReviewRefusal | null> {
	const rows = await messagesWhere(sql, 'fingerprint = ? AND m.mailbox = ?', [
		message.fingerprint,
		message.mailbox,
	]);
	const replies = await repliesTo(sql, message);
	if (replies.some(({ author }) => author === 'person') || rows.some(isDecided))
		return 'alreadyDecided';
	if (message.notice === 'alreadyAnswered' || message.reason === 'answeredMeanwhile')
		return 'answeredMeanwhile';
	if (message.notice) return 'notice';
	return replies.some((reply) => answersInFull(reply) && mayHaveLeft(reply))
		? 'alreadyAnswered'
		: null;
}

/** An approval that Send Reply turned down stands in nobody's way. */
function isDecided({ state, assurance, outcome }: Message): boolean {
	return state === 'dismissed' || (assurance === 'person' && outcome !== 'refused');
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

/** The message's latest decision, if it has a person's text that has not left. */
export async function unsentEdit(
	reader: Reader,
	message: Message | null,
): Promise<Decision | null> {
	const decision = message?.decision ? await findDecision(reader, message.decision, 'kept') : null;
	if (!message || decision?.text?.edit === undefined) return null;
	const replies = await repliesTo(reader.sql, message);
	return replies.some((reply) => reply.author === 'person' && mayHaveLeft(reply)) ? null : decision;
}

/** The partial answer that was still deferred when a person approved the rest. */
export async function deferredPartial(reader: Reader, { id }: Decision): Promise<Decision | null> {
	const row = await one<{ id: string }>(
		reader.sql,
		`SELECT earlier.id FROM decisions d JOIN decisions earlier ON earlier.id = d.supersedes
		WHERE d.id = ? AND earlier.route = 'partial' AND earlier.terms IS NOT NULL`,
		[id],
	);
	return row && (await findDecision(reader, row.id));
}
