import { setTimeout as sleep } from 'node:timers/promises';
import { Outage } from '../../account/connection-problem';
import { scrubSubject } from '../../audit/masking/scrub-text';
import { DAY, SECOND } from '../../duration';
import type { Reply } from '../../mail/compose';
import { Problem } from '../../problem';
import { type Composed, composeMessage, envelopeAddress } from '../../smtp/mime';
import { type Submission, withSmtp } from '../../smtp/session';
import { newId, seal } from '../../store/cipher';
import { keysOf } from '../../store/correspondents';
import type { Decision } from '../../store/decisions';
import { aboutMessage, type Message } from '../../store/messages';
import {
	aboutReply,
	addClaim,
	changeReply,
	findReply,
	releaseClaim,
	type SentText,
} from '../../store/replies';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import { liveObstacle, obstacle, recipientKey } from './obstacles';
import type { Obstacle, SendResult, SendSettings } from './result';
import { fileSentCopy, noteSentFolder } from './sent-copy';
import { turnDown } from './turn-down';

export interface Approved {
	decision: Decision;
	message: Message;
	reply: Reply;
}

interface Attempt extends Approved {
	id: string;
	composed: Composed;
	text: SentText;
}

/** How long the text waits for a readback. */
const TEXT_KEPT = 7 * DAY;
const RECORD_WAITS = [SECOND / 4, SECOND, 3 * SECOND, 6 * SECOND];

/** Connects, claims, submits once, and records the answer, in that order. */
export async function sendLive(
	run: MailboxRun,
	approved: Approved,
	settings: SendSettings,
): Promise<SendResult> {
	const { store, actor, account } = run;
	const { decision, reply } = approved;
	const id = newId();
	const origin = { from: account.from, id, date: new Date(store.now), automatic: true };
	const composed = await composeMessage(reply, origin);
	const witness = settings.witness && envelopeAddress(settings.witness);
	const text: SentText = { reply, messageIds: [composed.messageId], witness };
	const attempt: Attempt = { ...approved, id, composed, text };

	let outcome: Submission | SendResult;
	try {
		text.sentFolder = await noteSentFolder(account);
		// Connected first, so that only the submission itself lies between the claim and its result.
		outcome = await withSmtp(account, async (smtp) => {
			const refusal = await store.transaction(actor, (tx) => claim(tx, run, attempt, settings));
			return refusal ?? (await smtp.submit(composed, witness));
		});
	} catch (error) {
		if (!(error instanceof Outage)) throw error;
		const why = { reason: error.code, detail: error.message, temporary: true };
		return await store.transaction(actor, (tx) =>
			turnDown(tx, run, { mode: 'live', decision }, why),
		);
	}
	if ('mode' in outcome) return outcome;

	const result = await recordSurely(run, attempt, outcome);
	if (result.status !== 'sent') return result;
	const about = aboutMessage(approved.message);
	return {
		...result,
		...(await fileSentCopy(run, { id, raw: composed.raw, text, about }, settings)),
	};
}

/** Null once the claim is ours. */
async function claim(
	tx: Transaction,
	run: MailboxRun,
	{ id, decision, message, reply, text }: Attempt,
	settings: SendSettings,
): Promise<SendResult | null> {
	const refuse = (why: Obstacle): Promise<SendResult> =>
		turnDown(tx, run, { mode: 'live', decision }, why);
	const key = (await keysOf(tx, [decision.correspondent])).get(decision.correspondent);
	if (!key) return await refuse(obstacle('unknownApproval'));
	const blocked = await liveObstacle(tx, message, reply.to, settings);
	if (blocked) return await refuse(blocked);

	await addClaim(tx.sql, {
		id,
		mailbox: run.mailbox,
		fingerprint: message.fingerprint as string,
		message: message.id,
		correspondent: decision.correspondent,
		label: message.label,
		recipient_key: recipientKey(tx, run.mailbox, reply.to),
		state: 'claimed',
		claimed_at: tx.now,
		sealed: seal(key, text),
		sealed_until: tx.now + TEXT_KEPT,
		witness: Number(Boolean(text.witness)),
		own_copy: 0,
		own_copy_place: null,
		verdict: null,
		evidence: null,
	});
	const details = { bodyBytes: Buffer.byteLength(reply.body), witness: Boolean(text.witness) };
	tx.audit({ event: 'send', outcome: 'claimed', details, about: aboutMessage(message) });
	return null;
}

/** The server's answer exists only in this process, so a store that is briefly away is waited for. */
async function recordSurely(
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
	{ id, decision, composed, text }: Attempt,
	submission: Submission,
): Promise<SendResult> {
	// Read again, since the correspondent may have been erased meanwhile.
	const row = await findReply(tx.sql, run.mailbox, id);
	const about = row ? aboutReply(row) : { mailbox: run.mailbox };
	const known = { mode: 'live', replyId: id, messageId: composed.messageId } as const;

	if (submission.status === 'accepted') {
		// Outlook.com names the Message-ID that it put in place of ours.
		const replaced = /<[^<>\s]+@[^<>\s]+>/.exec(submission.response)?.[0];
		const key =
			replaced && (await keysOf(tx, [decision.correspondent])).get(decision.correspondent);
		if (key) {
			const messageIds = [composed.messageId, replaced];
			await changeReply(tx.sql, id, { sealed: seal(key, { ...text, messageIds }) });
		}
		const { witnessed } = submission;
		await changeReply(tx.sql, id, { state: 'sent', witness: Number(witnessed) });
		tx.audit({ event: 'send', outcome: 'sent', details: { witness: witnessed }, about });
		return { status: 'sent', ...known, witnessed };
	}

	if (submission.status === 'uncertain') {
		const reason = 'connectionLost';
		await changeReply(tx.sql, id, { state: 'uncertain' });
		tx.audit({ event: 'send', outcome: 'uncertain', details: { reason }, about });
		const detail =
			'The connection ended before the server answered, so the reply may have gone out. It is never resent by itself: a Sent Readback or the Reply Ledger can resolve it.';
		return { status: 'uncertain', ...known, reason, detail };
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
