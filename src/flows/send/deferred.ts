import { denial } from '../../account/grants';
import { findDecision, keptTerms } from '../../ledger/decisions';
import { giveUp } from '../../ledger/deliveries';
import { REFUSALS, type Refusal } from '../../ledger/lifecycle';
import { findMessage } from '../../ledger/messages';
import { recipientsOf } from '../../outgoing/reply';
import type { MailboxRun } from '../run';
import { withSendBatch } from './batch';
import { sendLive } from './live';
import type { SendResult, SendSettings } from './result';
import { senderKey, type Terms } from './turn-down';

/**
 * Sends a deferred reply from its trigger, with the approval that it has. `current` gives the
 * settings that now hold for its terms, or null if the workflow no longer sends. Null when the
 * trigger may not send it, and the message has to go through the workflow again.
 */
export async function sendDeferred(
	run: MailboxRun,
	id: string,
	current: (terms: Terms) => SendSettings | null,
): Promise<SendResult | null> {
	const { store, actor, account } = run;
	const message = await findMessage(store.sql, id);
	const terms = message && (await keptTerms<Terms>(store, message));
	if (!message?.decision || terms?.sender !== senderKey(store, account)) return null;
	const decision = await findDecision(store, message.decision);
	const settings = current(terms);
	if (!decision?.text || !settings || message.mailbox !== run.mailbox) return null;
	const { reply } = decision.text;
	const recipients = [...recipientsOf(reply), ...(settings.witness ? [settings.witness] : [])];
	if (recipients.some((recipient) => denial(account.permissions, 'sendReply.live', { recipient })))
		return null;

	const result = await withSendBatch((batch) =>
		sendLive(run, { decision, message, reply, settings, terms }, batch),
	);
	const reason = result.reason as Refusal;
	// No Not Sent branch follows here, so this is how a person hears of it.
	if (result.status === 'refused' && REFUSALS[reason] === 'person') {
		await store.transaction(actor, (tx) => giveUp(tx, message, reason));
	}
	return result;
}
