import { Outage } from '../../account/connection-problem';
import { DAY } from '../../duration';
import { composeMessage, envelopeAddress } from '../../smtp/mime';
import type { Submission } from '../../smtp/session';
import { withSmtp } from '../../smtp/submit';
import { newId, seal } from '../../store/cipher';
import { keysOf } from '../../store/correspondents';
import { aboutMessage } from '../../store/messages';
import { addClaim, type SentText } from '../../store/replies';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import { liveObstacle, obstacle, recipientKey } from './obstacles';
import { type Approved, type Attempt, recordSurely } from './record';
import type { Obstacle, SendResult, SendSettings } from './result';
import { fileSentCopy, noteSentFolder, planSentCopy } from './sent-copy';
import { turnDown } from './turn-down';

/** How long the text waits for a readback. */
const TEXT_KEPT = 7 * DAY;
/** A server that is down can take half a minute to say so, for each item of a batch. */
const MAX_OUTAGES = 3;

/** Connects, claims, submits once, and records the answer, in that order. */
export async function sendLive(
	run: MailboxRun,
	approved: Approved,
	settings: SendSettings,
	outages: Outage[],
): Promise<SendResult> {
	const { store, actor, account } = run;
	const defer = ({ code, message }: Outage): Promise<SendResult> => {
		const why = { reason: code, detail: message, temporary: true };
		const { decision } = approved;
		return store.transaction(actor, (tx) => turnDown(tx, run, { mode: 'live', decision }, why));
	};
	if (outages.length >= MAX_OUTAGES) return await defer(outages[0]);

	let attempt: Attempt;
	let outcome: Submission | SendResult;
	try {
		attempt = await prepare(run, approved, settings);
		// Connected first, so that only the submission itself lies between the claim and its result.
		outcome = await withSmtp(account, async (submit) => {
			const refusal = await store.transaction(actor, (tx) => claim(tx, run, attempt, settings));
			return refusal ?? (await submit(attempt.composed, attempt.text.witness));
		});
		outages.length = 0;
	} catch (error) {
		if (!(error instanceof Outage)) throw error;
		outages.push(error);
		return await defer(error);
	}
	if ('mode' in outcome) return outcome;

	// Outlook.com names the Message-ID that it put in place of ours.
	const named = outcome.status === 'accepted' && /<[^<>\s]+@[^<>\s]+>/.exec(outcome.response);
	if (named) attempt.text.messageIds.push(named[0]);
	const result = await recordSurely(run, attempt, outcome);
	if (result.status !== 'sent') return result;
	const { id, composed, text, copy, message } = attempt;
	const sent = { id, raw: composed.raw, text, about: aboutMessage(message) };
	return { ...result, ...(await fileSentCopy(run, sent, copy, settings)) };
}

async function prepare(
	run: MailboxRun,
	approved: Approved,
	settings: SendSettings,
): Promise<Attempt> {
	const { store, account } = run;
	const { reply, claimant } = approved;
	const id = newId();
	const origin = { from: account.from, id, date: new Date(store.now), automatic: true };
	const composed = await composeMessage(reply, origin);
	const text: SentText = {
		reply,
		claimant,
		messageIds: [composed.messageId],
		witness: settings.witness && envelopeAddress(settings.witness),
		sentFolder: await noteSentFolder(account),
	};
	return { ...approved, id, composed, text, copy: await planSentCopy(run, settings) };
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
		verdict: null,
		evidence: null,
	});
	const details = { bodyBytes: Buffer.byteLength(reply.body), witness: Boolean(text.witness) };
	tx.audit({ event: 'send', outcome: 'claimed', details, about: aboutMessage(message) });
	return null;
}
