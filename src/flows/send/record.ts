import { setTimeout as sleep } from 'node:timers/promises';
import { scrubSubject } from '../../audit/masking/scrub-text';
import { SECOND } from '../../duration';
import type { Reply } from '../../mail/compose';
import { Problem } from '../../problem';
import type { Composed } from '../../smtp/mime';
import type { Submission } from '../../smtp/session';
import { seal } from '../../store/cipher';
import { keysOf } from '../../store/correspondents';
import type { Decision } from '../../store/decisions';
import type { Message } from '../../store/messages';
import {
	aboutReply,
	changeReply,
	findReply,
	releaseClaim,
	type SentText,
} from '../../store/replies';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import type { SendResult } from './result';
import { announceOwnCopy, type CopyPlan } from './sent-copy';
import { turnDown } from './turn-down';

export interface Approved {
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
export async function recordSurely(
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
	{ id, decision, composed, text, copy }: Attempt,
	submission: Submission,
): Promise<SendResult> {
	// Read again, since the correspondent may have been erased meanwhile.
	const row = await findReply(tx.sql, run.mailbox, id);
	const about = row ? aboutReply(row) : { mailbox: run.mailbox };
	const known = { mode: 'live', replyId: id, messageId: composed.messageId } as const;

	if (submission.status === 'accepted') {
		if (text.messageIds.length > 1) {
			const key = (await keysOf(tx, [decision.correspondent])).get(decision.correspondent);
			if (key) await changeReply(tx.sql, id, { sealed: seal(key, text) });
		}
		const { witnessed } = submission;
		await changeReply(tx.sql, id, { state: 'sent', witness: Number(witnessed) });
		tx.audit({ event: 'send', outcome: 'sent', details: { witness: witnessed }, about });
		if (copy === 'own') await announceOwnCopy(tx, id, about);
		return { status: 'sent', ...known, witnessed };
	}

	if (submission.status === 'uncertain') {
		const details = { reason: CONNECTION_LOST.reason };
		await changeReply(tx.sql, id, { state: 'uncertain' });
		tx.audit({ event: 'send', outcome: 'uncertain', details, about });
		return { status: 'uncertain', ...known, ...CONNECTION_LOST };
	}

	const { permanent, code: smtpCode } = submission;
	const detail = `The SMTP server did not take the reply: ${scrubSubject(submission.response)}`;
	if (!permanent) {
		await releaseClaim(tx.sql, id);
		const why = { reason: 'smtpTemporary', detail, temporary: true };
		return await turnDown(tx, run, { mode: 'live', decision, smtpCode }, why);
	}
	const reason = 'smtpPermanent';
	await changeReply(tx.sql, id, { state: 'rejected', sealed: null, sealed_until: null });
	tx.audit({ event: 'send', outcome: 'rejected', details: { reason, smtpCode }, about });
	return { status: 'rejected', mode: 'live', reason, detail };
}
