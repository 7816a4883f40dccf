import type { Account } from '../../account/account';
import { DAY } from '../../duration';
import { aboutDecision, type Decision } from '../../ledger/decisions';
import { isDeferral } from '../../ledger/lifecycle';
import { findMessage } from '../../ledger/messages';
import { deferReply, refuseReply } from '../../ledger/not-sent';
import type { Reader, Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import type { Obstacle, SendResult, SendSettings } from './result';

/** However high Max Message Age is, a deferred reply's text is kept no longer. */
const LONGEST_KEPT = 30 * DAY;

/** How a deferred reply was to be sent. */
export interface Terms {
	settings: SendSettings;
	/** Stands for the credential. */
	sender: string;
}

export interface Sending {
	decision: Decision | null;
	settings: SendSettings;
}

export function senderKey({ keys }: Reader, { permissions, from }: Account): string {
	return keys.keyFor('sender', permissions.credential, from.address);
}

/** Records that a reply did not go. After a passing obstacle it waits, with its approval. */
export async function turnDown(
	tx: Transaction,
	{ mailbox, actor, account }: MailboxRun,
	{ decision, settings }: Sending,
	{ reason, detail, wait, smtpCode }: Obstacle,
): Promise<SendResult> {
	const { mode } = settings;
	const about = aboutDecision(mailbox, decision);
	const isTest = actor.manual || decision?.test;
	const message = about.message && !isTest ? await findMessage(tx.sql, about.message) : null;
	// It does not decide what becomes of the message, so only the trail hears of it.
	if (decision?.author === 'acknowledgement') {
		tx.audit({ event: 'send', outcome: 'refused', details: { reason }, about });
		return { status: 'refused', mode, reason, detail };
	}
	if (!isDeferral(reason) || !message || !decision) {
		// A passing obstacle has no message to defer when its correspondent was erased just now.
		const refusal = isDeferral(reason) ? 'unknownApproval' : reason;
		await refuseReply(tx, message, decision, refusal, about);
		return { status: 'refused', mode, reason: refusal, detail };
	}

	const due = await deferReply(tx, message, decision, {
		reason,
		wait,
		smtpCode,
		terms: { settings, sender: senderKey(tx, account) } satisfies Terms,
		// A day more, so that it is refused as too old rather than drafted anew.
		until: Math.min(message.arrived_at + settings.maxAge + DAY, tx.now + LONGEST_KEPT),
	});
	return {
		status: 'deferred',
		mode,
		reason,
		detail,
		retryAt: due ? new Date(due).toISOString() : null,
	};
}
