import { Outage } from '../../account/connection-problem';
import { isDeferral } from '../../ledger/lifecycle';
import { mailboxState, noteCopyFailure } from '../../ledger/mailboxes';
import { aboutMessage, findMessage } from '../../ledger/messages';
import { repliesTo, type SentText } from '../../ledger/replies';
import { claimReply } from '../../ledger/sending';
import { composeMessage, envelopeAddress } from '../../smtp/mime';
import type { Submission } from '../../smtp/session';
import { withSmtp } from '../../smtp/submit';
import { newId } from '../../store/cipher';
import { keysOf, openSealed } from '../../store/correspondents';
import { findFiles } from '../../store/files';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import type { SendBatch } from './batch';
import { ledgerObstacle, liveObstacle, obstacle, recipientKey } from './obstacles';
import { type Approved, type Attempt, CONNECTION_LOST, recordSubmission } from './record';
import type { Obstacle, SendResult } from './result';
import { fileSentCopy, noteSentFolder, planSentCopy } from './sent-copy';
import { turnDown } from './turn-down';

/** A server that is down can take half a minute to say so, for each item of a batch. */
const MAX_OUTAGES = 3;

export async function sendLive(
	run: MailboxRun,
	approved: Approved,
	batch: SendBatch,
): Promise<SendResult> {
	const { decision, message } = approved;
	const result = await sendOne(run, approved, batch);
	if (result.status === 'sent' && decision.route === 'answer') {
		batch.originals.noteAnswered(run.account, message);
		batch.answeredOn = run;
	}
	return result;
}

/** Connects, looks at the original, claims, submits once, and records the answer, in that order. */
async function sendOne(
	run: MailboxRun,
	approved: Approved,
	{ outages, originals }: SendBatch,
): Promise<SendResult> {
	const { store, actor, account } = run;
	const { decision, message, reply, settings } = approved;
	const refuse = (why: Obstacle): Promise<SendResult> =>
		store.transaction(actor, (tx) => turnDown(tx, run, approved, why));

	// Checked again with the claim; this spares a connection for a reply that cannot go.
	const blocked = await ledgerObstacle(store, message, settings, decision);
	if (blocked) return (await earlierResult(run, approved)) ?? (await refuse(blocked));
	if (outages.length >= MAX_OUTAGES) return await refuse(obstacleOf(outages[0]));

	let attempt: Attempt;
	let outcome: Submission | SendResult;
	try {
		attempt = await prepare(run, approved);
		// Connected first, so that only the submission itself lies between the claim and its result.
		outcome = await withSmtp(account, async (submit) => {
			const taken = await originals.obstacleTo(run, message, reply);
			const refusal = await store.transaction(actor, (tx) => claim(tx, run, attempt, taken));
			return refusal ?? (await submit(attempt.composed, attempt.text.witness));
		});
		outages.length = 0;
	} catch (error) {
		if (!(error instanceof Outage)) throw error;
		outages.push(error);
		return await refuse(obstacleOf(error));
	}
	if ('mode' in outcome) return outcome;

	// Outlook.com names the Message-ID that it put in place of ours.
	const named = outcome.status === 'accepted' && /<[^<>\s]+@[^<>\s]+>/.exec(outcome.response);
	if (named) attempt.text.messageIds.push(named[0]);
	const result = await recordSubmission(run, attempt, outcome);
	if (result.status !== 'sent') return result;
	const refused = outcome.status === 'accepted' && outcome.refusedCopies.length;
	return {
		...result,
		...(refused && { refusedCopies: refused }),
		...(await fileCopy(run, attempt)),
	};
}

function obstacleOf({ code, message, wait }: Outage): Obstacle {
	return { reason: isDeferral(code) ? code : 'unreachable', detail: message, wait };
}

/** Retry On Fail throws away what the node had put out, so an item that it had sent says so again. */
async function earlierResult(
	{ store }: MailboxRun,
	{ decision, message, claimant }: Approved,
): Promise<SendResult | null> {
	const row =
		claimant &&
		(await repliesTo(store.sql, message)).find(({ author }) => author === decision.author);
	const [text] = row ? await openSealed<SentText>(store, [row]) : [];
	if (!row || !text || text.claimant !== claimant) return null;
	const known = { mode: 'live', replyId: row.id, messageId: text.messageIds[0] } as const;
	return row.state === 'sent'
		? { status: 'sent', ...known, witnessed: row.witness === 1 }
		: { status: 'uncertain', ...known, ...CONNECTION_LOST };
}

async function prepare(run: MailboxRun, approved: Approved): Promise<Attempt> {
	const { store, account } = run;
	const { reply, claimant, settings } = approved;
	const id = newId();
	const origin = {
		from: account.from,
		id,
		date: new Date(store.now),
		automatic: true,
		byPerson: approved.decision.author === 'person',
	};
	const composed = await composeMessage(reply, origin, await findFiles(store, reply.files));
	const text: SentText = {
		reply,
		claimant,
		asked: approved.decision.text?.asked,
		messageIds: [composed.messageId],
		witness: settings.witness && envelopeAddress(settings.witness),
		sentFolder: await noteSentFolder(account),
	};
	return { ...approved, id, composed, text, copy: await planSentCopy(run, settings) };
}

/** Null once the claim is ours. `taken` is what the mailbox has against it. */
async function claim(
	tx: Transaction,
	run: MailboxRun,
	attempt: Attempt,
	taken: Obstacle | null,
): Promise<SendResult | null> {
	const { id, decision, reply, text, settings } = attempt;
	const message = await findMessage(tx.sql, attempt.message.id);
	const key = (await keysOf(tx, [decision.correspondent])).get(decision.correspondent);
	if (!message || !key) return await turnDown(tx, run, attempt, obstacle('unknownApproval'));
	const blocked = await liveObstacle(tx, message, reply.to, settings, decision, taken);
	if (blocked) return await turnDown(tx, run, attempt, blocked);
	await claimReply(tx, {
		id,
		decision,
		message,
		key,
		text,
		recipientKey: recipientKey(tx, run.mailbox, reply.to),
	});
	return null;
}

/** Never throws: the reply has left, and the item must say so. */
async function fileCopy(
	run: MailboxRun,
	attempt: Attempt,
): Promise<Pick<SendResult, 'copy' | 'detail'>> {
	const { store, actor, mailbox } = run;
	const { id, composed, text, message } = attempt;
	const sent = { id, raw: composed.raw, text, about: aboutMessage(message) };
	const filed = await fileSentCopy(run, sent, attempt.copy, attempt.settings);
	const failed = filed.detail !== undefined;
	const remember = async (): Promise<void> => {
		if (!failed && (await mailboxState(store.sql, mailbox)).copy_failed_at === null) return;
		await store.transaction(actor, (tx) => noteCopyFailure(tx, mailbox, failed));
	};
	await remember().catch(() => undefined);
	return filed;
}
