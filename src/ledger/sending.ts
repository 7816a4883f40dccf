// The transitions of a reply, from its claim to its readback.

import type { AuditEvent } from '../audit/events';
import { DAY } from '../duration';
import { seal, unseal } from '../store/cipher';
import { keysOf } from '../store/correspondents';
import { insert, marks, update } from '../store/database';
import type { Transaction } from '../store/store';
import type { About } from '../store/trail';
import { type Decision, dropTerms, hasWaitingReply, standBy } from './decisions';
import { CLAIM_SILENCE, RELEASABLE } from './lifecycle';
import { aboutMessage, findMessage, type Message } from './messages';
import { leaveToPerson } from './not-sent';
import {
	aboutReply,
	answersInFull,
	findReply,
	type ReplyRow,
	type SentText,
	TEXT_KEPT,
} from './replies';
import { byId, moveMessages, moveReply } from './transition';
import { endWait } from './waiting';

export interface Claim {
	id: string;
	decision: Decision;
	message: Message;
	recipientKey: string;
	/** The correspondent's. */
	key: Buffer;
	text: SentText;
}

export async function claimReply(tx: Transaction, claim: Claim): Promise<void> {
	const { decision, text } = claim;
	const message = await standBy(tx, claim.message, decision);
	const row: ReplyRow = {
		id: claim.id,
		mailbox: message.mailbox,
		fingerprint: message.fingerprint as string,
		author: decision.author,
		route: decision.route,
		copy_key: null,
		message: message.id,
		correspondent: decision.correspondent,
		label: message.label,
		recipient_key: claim.recipientKey,
		state: 'claimed',
		claimed_at: tx.now,
		sealed: seal(claim.key, text),
		sealed_until: tx.now + TEXT_KEPT,
		witness: Number(Boolean(text.witness)),
		own_copy: 0,
		verdict: null,
		evidence: null,
		dismissed: 0,
	};
	await insert(tx.sql, 'replies', [row]);
	await dropTerms(tx, decision.id);
	const isLast = answersInFull(row) || !(await hasWaitingReply(tx, message));
	if (message.state === 'deferred' && isLast && decision.author !== 'acknowledgement')
		await moveMessages(tx, 'close', byId(message.id), { due_at: null });
	const details = { bodyBytes: Buffer.byteLength(text.reply.body), witness: row.witness === 1 };
	tx.audit({ event: 'send', outcome: 'claimed', details, about: aboutMessage(message) });
}

/** Mail that got only a partial answer stays in sight, for the person who has the rest. */
async function markSent(
	tx: Transaction,
	reply: ReplyRow,
	changes: Partial<ReplyRow> = {},
): Promise<void> {
	await moveReply(tx, 'accept', reply.id, changes);
	if (answersInFull(reply)) await endWait(tx, reply, true);
}

async function amendText(
	tx: Transaction,
	reply: ReplyRow,
	changes: Partial<SentText>,
): Promise<void> {
	const key = (await keysOf(tx, [reply.correspondent])).get(reply.correspondent ?? '');
	if (!key || !reply.sealed) return;
	const sealed = seal(key, { ...unseal<SentText>(key, reply.sealed), ...changes });
	await update(tx.sql, 'replies', reply.id, { sealed });
}

/** What the SMTP server said for good. */
export type Answer =
	| { status: 'sent'; witnessed: boolean; messageIds: string[] }
	| { status: 'uncertain' }
	| { status: 'rejected'; smtpCode?: number };

export async function recordAnswer(
	tx: Transaction,
	mailbox: string,
	id: string,
	answer: Answer,
): Promise<About> {
	// Read again, since the correspondent may have been erased meanwhile.
	const reply = await findReply(tx.sql, mailbox, id);
	const about = reply ? aboutReply(reply) : { mailbox };
	if (answer.status === 'sent') {
		const { witnessed, messageIds } = answer;
		if (reply) await markSent(tx, reply, { witness: Number(witnessed) });
		if (reply && messageIds.length > 1) await amendText(tx, reply, { messageIds });
		tx.audit({ event: 'send', outcome: 'sent', details: { witness: witnessed }, about });
	} else if (answer.status === 'uncertain') {
		await moveReply(tx, 'doubt', id);
		tx.audit({ event: 'send', outcome: 'uncertain', details: { reason: 'connectionLost' }, about });
	} else {
		await moveReply(tx, 'reject', id, { sealed: null, sealed_until: null });
		const message = reply?.message ? await findMessage(tx.sql, reply.message) : null;
		if (reply && message && reply.author !== 'acknowledgement')
			await leaveToPerson(tx, message, reply);
		const details = { reason: 'smtpPermanent', smtpCode: answer.smtpCode };
		tx.audit({ event: 'send', outcome: 'rejected', details, about });
	}
	return about;
}

/** Only for a reply that is known not to have left. What follows it writes the audit row. */
export async function releaseClaim({ sql }: Transaction, id: string): Promise<void> {
	await sql.run(`DELETE FROM replies WHERE id = ? AND state IN (${marks(RELEASABLE)})`, [
		id,
		...RELEASABLE,
	]);
}

export async function resolveAsSent(
	tx: Transaction,
	reply: ReplyRow,
	by: 'person' | 'evidence',
): Promise<void> {
	await markSent(tx, reply);
	tx.audit({ event: 'resolved', outcome: 'sent', details: { by }, about: aboutReply(reply) });
}

export async function resolveAsNotSent(tx: Transaction, reply: ReplyRow): Promise<void> {
	await releaseClaim(tx, reply.id);
	tx.audit({
		event: 'resolved',
		outcome: 'notSent',
		details: { by: 'person' },
		about: aboutReply(reply),
	});
}

export async function doubtAbandonedClaims(tx: Transaction): Promise<void> {
	const abandoned = await tx.sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE state = 'claimed' AND claimed_at <= ?`,
		[tx.now - CLAIM_SILENCE],
	);
	for (const reply of abandoned) {
		await moveReply(tx, 'doubt', reply.id);
		const details = { reason: 'interrupted' };
		tx.audit({ event: 'send', outcome: 'uncertain', details, about: aboutReply(reply) });
	}
}

/** Committed before the copy is filed: after a crash, ours must not pass for the provider's. */
export async function announceOwnCopy(tx: Transaction, id: string, about: About): Promise<void> {
	await update(tx.sql, 'replies', id, { own_copy: 1 });
	tx.audit({ event: 'sentCopy', outcome: 'appending', about });
}

export interface Finding extends Pick<ReplyRow, 'verdict' | 'evidence'> {
	added?: string;
	footers?: string[];
}

export async function recordReadback(
	tx: Transaction,
	reply: ReplyRow,
	{ verdict, evidence, added, footers }: Finding,
	event: AuditEvent,
): Promise<void> {
	tx.audit({ ...event, about: aboutReply(reply) });
	if (!evidence) return;
	if (evidence !== 'ownCopy' && reply.state !== 'sent') await resolveAsSent(tx, reply, 'evidence');
	const changes: Partial<ReplyRow> =
		weight({ verdict, evidence }) > weight(reply) ? { verdict, evidence } : {};
	if (verdict === 'differs') await amendText(tx, reply, { added: added || undefined, footers });
	// The text is needed no longer once the best copy there will be has matched.
	const matched = verdict === 'match' && reply.verdict !== 'differs';
	if (matched && (evidence === 'witness' || !reply.witness) && reply.sealed_until) {
		changes.sealed_until = Math.min(reply.sealed_until, tx.now + DAY);
	}
	if (Object.keys(changes).length) await update(tx.sql, 'replies', reply.id, changes);
}

/** A difference stays on record whatever another copy shows. After that, the better evidence does. */
function weight({ verdict, evidence }: Finding): number {
	const evidences = [null, 'ownCopy', 'providerCopy', 'witness'];
	const verdicts = [null, 'match', 'differs'];
	return verdicts.indexOf(verdict) * evidences.length + evidences.indexOf(evidence);
}
