import { setTimeout as sleep } from 'node:timers/promises';
import { scrubSubject } from '../../audit/masking/scrub-text';
import { HOUR, SECOND } from '../../duration';
import type { Decision } from '../../ledger/decisions';
import { pause } from '../../ledger/mailboxes';
import type { Message } from '../../ledger/messages';
import type { SentText } from '../../ledger/replies';
import { announceOwnCopy, recordAnswer, releaseClaim } from '../../ledger/sending';
import type { Reply } from '../../outgoing/reply';
import { Problem } from '../../problem';
import type { Composed } from '../../smtp/mime';
import type { Submission } from '../../smtp/session';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import type { Obstacle, SendResult } from './result';
import type { CopyPlan } from './sent-copy';
import { type Sending, turnDown } from './turn-down';

export interface Approved extends Sending {
	decision: Decision;
	message: Message;
	reply: Reply;
	claimant?: string;
}

export interface Attempt extends Approved {
	id: string;
	composed: Composed;
	text: SentText;
	copy: CopyPlan;
}

export const CONNECTION_LOST = {
	reason: 'connectionLost',
	detail:
		'The connection ended before the server answered, so the reply may have gone out. It is never resent by itself: a Sent Readback or the Reply Ledger can resolve it.',
};

const RECORD_WAITS = [SECOND / 4, SECOND, 3 * SECOND, 6 * SECOND];

/** The server's answer exists only in this process, so a store that is briefly away is waited for. */
export async function recordSubmission(
	run: MailboxRun,
	attempt: Attempt,
	submission: Submission,
): Promise<SendResult> {
	for (let tries = 0; ; await sleep(RECORD_WAITS[tries++])) {
		try {
			return await run.store.transaction(run.actor, (tx) => record(tx, run, attempt, submission));
		} catch (error) {
			if (tries < RECORD_WAITS.length) continue;
			throw new Problem(
				'unrecorded',
				`The reply was submitted (${submission.status}), but the store could not record that, so the Reply Ledger will show it as uncertain. ${(error as Error).message}`,
			);
		}
	}
}

async function record(
	tx: Transaction,
	run: MailboxRun,
	attempt: Attempt,
	submission: Submission,
): Promise<SendResult> {
	const { mailbox } = run;
	const { id, composed, text, copy } = attempt;
	const known = { mode: 'live', replyId: id, messageId: composed.messageId } as const;

	if (submission.status === 'accepted') {
		const { witnessed } = submission;
		const about = await recordAnswer(tx, mailbox, id, {
			status: 'sent',
			witnessed,
			messageIds: text.messageIds,
		});
		if (copy === 'own') await announceOwnCopy(tx, id, about);
		return { status: 'sent', ...known, witnessed };
	}
	if (submission.status === 'uncertain') {
		await recordAnswer(tx, mailbox, id, submission);
		return { status: 'uncertain', ...known, ...CONNECTION_LOST };
	}

	const detail = `The SMTP server did not take the reply: ${scrubSubject(submission.response)}`;
	const passing = passingObstacle(submission, detail);
	if (!passing) {
		await recordAnswer(tx, mailbox, id, { status: 'rejected', smtpCode: submission.code });
		return { status: 'rejected', mode: 'live', reason: 'smtpPermanent', detail };
	}
	await releaseClaim(tx, id);
	// Every other reply would meet the same refusal.
	if (passing.reason === 'smtpSender') await pause(tx, mailbox, 'server');
	return await turnDown(tx, run, attempt, { ...passing, smtpCode: submission.code });
}

/** Null for a refusal that is about this message, and for good. */
function passingObstacle(
	{ cause, permanent }: Submission & { status: 'rejected' },
	answer: string,
): Obstacle | null {
	if (cause === 'quota') {
		const detail = `${answer} The provider's sending limit is reached; the reply waits and is tried again.`;
		return { reason: 'smtpQuota', detail, wait: HOUR };
	}
	if (cause === 'sender') {
		const detail = `${answer} The server does not let this login send from the From Address. Mend that, then resume sending in the Reply Ledger.`;
		return { reason: 'smtpSender', detail };
	}
	return permanent ? null : { reason: 'smtpTemporary', detail: answer };
}
