import { Outage } from '../../account/connection-problem';
import { assertAllowed } from '../../account/grants';
import { Refusal } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { aboutDecision, type Decision, findDecision } from '../../ledger/decisions';
import type { ReviewRefusal } from '../../ledger/lifecycle';
import { findMessage, type Message } from '../../ledger/messages';
import { dismissMessage } from '../../ledger/corrections';
import { approveAsPerson, reviewRefusal, unsentEdit } from '../../ledger/reviews';
import { type Reply, threadOf } from '../../outgoing/reply';
import { withExtras } from '../../outgoing/extras';
import { Problem } from '../../problem';
import { keysOf } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import { removeOutdatedDrafts } from '../drafts/remove-drafts';
import { onMailboxOf } from '../mailbox-name';
import type { MailboxRun } from '../run';
import { HandAnswers } from '../waiting/hand-answers';
import { MAX_REPLY_LENGTH } from '../../reply/limits';
import { pseudonymOf } from '../person';
import { hasChangedFacts } from './changed-facts';

export interface GateIds {
	holdId?: unknown;
	approvalId?: unknown;
}

export interface ReviewRequest {
	gate?: GateIds;
	decision: 'send' | 'dismiss';
	text: unknown;
	reviewer: string;
}

/** Review Reply's item. An approved one has the shape of the gate's, for Send Reply and Save Draft. */
export interface Reviewed {
	review: {
		status: 'approved' | 'dismissed' | 'refused';
		/** The pseudonym that the trail has. */
		reviewer: string;
		edited?: boolean;
		reason?: ReviewRefusal;
		detail?: string;
	};
	/** Also on a refused item, so that the person's work is not lost. */
	reply: string | null;
	gate?: {
		verdict: 'approved';
		assurance: 'person';
		approvalId: string;
		to: string;
		subject: string;
	};
}

interface Review {
	held: Decision;
	/** Null to dismiss. */
	text: string | null;
	reviewer: string;
	test: boolean;
}

/** A person may write more than a model is let to. */
const MAX_TEXT_LENGTH = 5 * MAX_REPLY_LENGTH;

const DETAILS: Record<ReviewRefusal, string> = {
	alreadyDecided:
		'Someone has decided on this mail already. To say more, write from your mail program.',
	alreadyAnswered:
		'A full reply to this mail has been sent, or may have been. See the Reply Ledger.',
	answeredMeanwhile:
		'Someone has answered this mail meanwhile, as its flag or the Sent folder shows.',
	notice:
		'The mail is a bounce, an automatic reply or another notice. If a person wrote it, answer from your mail program.',
	noRecipient:
		"The mail has no sender's address that reaches its writer. Answer from your mail program.",
	stale:
		'A fact in the suggested reply has changed since it was drafted, so the mail still waits. Answer it on the Desk, or use Replay in the Reply Ledger.',
	expired:
		'The mail has waited too long to be answered from here. Answer from your mail program, or use Replay in the Reply Ledger.',
};

export async function reviewReply(named: MailboxRun, request: ReviewRequest): Promise<Reviewed> {
	const { store, actor, account } = named;
	assertAllowed(account.permissions, 'reviewReply.decide');
	const text = request.decision === 'send' ? textToSend(request.text) : null;
	const reviewer = pseudonymOf(store, request.reviewer);

	const id = request.gate?.holdId ?? request.gate?.approvalId;
	const held = typeof id === 'string' ? await findDecision(store, id, 'kept') : null;
	const run = await onMailboxOf(named, held?.message);
	assertHeld(run, held);
	const test = held.test || actor.manual === true;
	await lookForAnswer(run, test ? null : held.message);

	const result = await store.transaction(actor, (tx) =>
		record(tx, run, { held, text, reviewer, test }),
	);
	if (result.review.status === 'dismissed' && !test) await removeOutdatedDrafts(run);
	return result;
}

export function textToSend(given: unknown): string {
	// A form sends CRLF, and the ledger keeps a body with LF and no final line break.
	const text =
		typeof given === 'string' ? given.toWellFormed().replace(/\r\n?/g, '\n').trimEnd() : '';
	if (!/[^\s\p{C}]/u.test(text)) {
		throw new Problem(
			'emptyText',
			'The Text of the reply is empty, so nothing was approved and the mail still waits. Give a text, or set Decision to Dismiss.',
		);
	}
	if (text.length <= MAX_TEXT_LENGTH) return text;
	throw new Problem(
		'textTooLong',
		`The Text of the reply has over ${MAX_TEXT_LENGTH} characters, so nothing was approved and the mail still waits. Shorten it, or answer from your mail program.`,
	);
}

function assertHeld({ mailbox }: MailboxRun, held: Decision | null): asserts held is Decision {
	if (!held || (held.author !== 'gate' && held.author !== 'rest')) {
		throw new Problem(
			'noHeldMail',
			'No held mail belongs to this item. Connect this node, by way of the step that asks a person, to For a Person of an enabled Citation Gate that follows an Inbox Trigger.',
		);
	}
	if (!held.message || held.message.mailbox === mailbox) return;
	throw new Problem(
		'otherMailbox',
		'The mail came to another mailbox. Use a credential with the same IMAP host and user as the Inbox Trigger.',
	);
}

/** The login also proves the credential. An outage must not cost the person their text, and Send Reply looks again. */
export async function lookForAnswer(run: MailboxRun, message: Message | null): Promise<void> {
	try {
		await withImap(run.account, async (session) => {
			if (message?.waiting_since) await new HandAnswers().note(run, session, [message]);
		});
	} catch (error) {
		if (!(error instanceof Outage || error instanceof Refusal)) throw error;
	}
}

async function record(tx: Transaction, run: MailboxRun, review: Review): Promise<Reviewed> {
	const { held, text, reviewer, test } = review;
	const message = held.message && (await findMessage(tx.sql, held.message.id));
	const key = (await keysOf(tx, [held.correspondent])).get(held.correspondent);
	const about = aboutDecision(run.mailbox, held);
	const who = { reviewer, test: test || undefined };
	const refuse = (reason: ReviewRefusal): Reviewed => {
		tx.audit({ event: 'review', outcome: 'refused', details: { ...who, reason }, about });
		return {
			review: { status: 'refused', reviewer, reason, detail: DETAILS[reason] },
			reply: text,
		};
	};
	const refusal = message
		? await reviewRefusal(tx.sql, message)
		: held.reasons.includes('notice')
			? 'notice'
			: null;

	if (text === null) {
		if (refusal && refusal !== 'notice') return refuse(refusal);
		if (message && !test) await dismissMessage(tx, message);
		tx.audit({ event: 'review', outcome: 'dismissed', details: who, about });
		return { review: { status: 'dismissed', reviewer }, reply: null };
	}

	const edited = text !== held.text?.suggestion;
	const approved = (approvalId: string, { to, subject, body }: Reply): Reviewed => ({
		review: { status: 'approved', reviewer, edited },
		reply: body,
		gate: { verdict: 'approved', assurance: 'person', approvalId, to, subject },
	});
	if (refusal) {
		// Retry On Fail runs the node again, and throws away the approval that it had put out.
		const earlier =
			refusal === 'alreadyDecided' && message?.state !== 'dismissed'
				? await unsentEdit(tx, message)
				: null;
		const isRepeat = earlier?.text?.edit === text && earlier.text.reviewer === reviewer;
		return isRepeat && earlier.text ? approved(earlier.id, earlier.text.reply) : refuse(refusal);
	}
	if (!held.text || !key) return refuse('expired');
	if (!held.text.reply.to) return refuse('noRecipient');
	const isOurs = [held.text.suggestion, held.text.approved, held.text.reply.body].includes(text);
	const isRetyped = text === (await unsentEdit(tx, message))?.text?.edit;
	if (isOurs && !isRetyped && (await hasChangedFacts(tx, held))) return refuse('stale');

	const reply = withExtras({ ...threadOf(held.text.reply), body: text }, held.text.extras);
	const correspondent = { id: held.correspondent, key };
	const id = await approveAsPerson(tx, {
		message,
		correspondent,
		reply,
		edit: text,
		reviewer,
		test,
	});
	const details = { ...who, edited, assurance: 'person', bodyBytes: Buffer.byteLength(reply.body) };
	tx.audit({ event: 'review', outcome: 'approved', details, about });
	return approved(id, reply);
}
