// A person's reply that has waited is sent by the trigger itself: it needs no facts, and not even its mail.
import { denial } from '../../account/grants';
import { type Decision, findDecision, keptTerms } from '../../ledger/decisions';
import { findMessage, hasPersonsReply, type Message } from '../../ledger/messages';
import { recipientsOf } from '../../outgoing/reply';
import type { Reader } from '../../store/store';
import { findChain } from '../chain';
import { readBackReplies } from '../readback/replies';
import type { MailboxRun } from '../run';
import { withSendBatch } from './batch';
import { sendLive } from './live';
import type { SendResult } from './result';
import { senderKey, type Terms } from './turn-down';

/** Null where the workflow has to send it: after a partial answer that waits too, or with another credential. */
export async function sendableReply(
	reader: Reader,
	{ account }: MailboxRun,
	message: Message,
): Promise<{ decision: Decision; terms: Terms } | null> {
	if (!hasPersonsReply(message) || (await keptTerms(reader, message.decision))) return null;
	const terms = await keptTerms<Terms>(reader, message.approval);
	const decision = terms && (await findDecision(reader, message.approval as string));
	if (!decision?.text || terms?.sender !== senderKey(reader, account)) return null;
	const { witness } = terms.settings;
	const recipients = [...recipientsOf(decision.text.reply), ...(witness ? [witness] : [])];
	const isDenied = (recipient: string): boolean =>
		denial(account.permissions, 'sendReply.live', { recipient }) !== null;
	return recipients.some(isDenied) ? null : { decision, terms };
}

/** Sends the message's waiting reply, and reads it back as the workflow would. */
export async function sendDeferred(run: MailboxRun, id: string): Promise<SendResult | null> {
	const message = await findMessage(run.store.sql, id);
	const found = message && (await sendableReply(run.store, run, message));
	if (!message || !found?.decision.text) return null;
	const { decision, terms } = found;
	const approved = {
		decision,
		message,
		reply: found.decision.text.reply,
		settings: terms.settings,
	};
	const result = await withSendBatch((batch) => sendLive(run, approved, batch));
	if (result.status === 'sent') await readBackAsChain(run, result);
	return result;
}

export async function readBackAsChain(run: MailboxRun, { replyId }: SendResult): Promise<void> {
	const readback = (await findChain(run.store, run.mailbox))?.readback;
	if (readback) await readBackReplies(run, [replyId], { ...readback, reader: run.account });
}
