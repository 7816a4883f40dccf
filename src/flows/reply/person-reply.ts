// A person's reply from the Desk: approved and sent in one step, and by the trigger if that step dies.
import { assertAllowed } from '../../account/grants';
import { DAY } from '../../duration';
import { findDecision, keptTerms } from '../../ledger/decisions';
import { REVIEW_TIME } from '../../ledger/lifecycle';
import { aboutMessage, findMessage, type Message } from '../../ledger/messages';
import { answersInFull, mayHaveLeft, repliesTo } from '../../ledger/replies';
import { approveAsPerson, holdForSending } from '../../ledger/reviews';
import { releaseClaim } from '../../ledger/sending';
import { withExtras } from '../../outgoing/extras';
import { recipientsOf, type Reply } from '../../outgoing/reply';
import { keysOf } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import { findChain } from '../chain';
import { pseudonymOf } from '../person';
import type { MailboxRun } from '../run';
import { withSendBatch } from '../send/batch';
import { sendLive } from '../send/live';
import type { SendResult, SendSettings } from '../send/result';
import { senderKey, type Terms } from '../send/turn-down';
import { lookForAnswer, textToSend } from './review';

export interface PersonReply {
	message: Message;
	/** An empty reply to the customer, in their thread. */
	thread: Reply;
	text: string;
	/** Their name. */
	person: string;
}

export type TooLate = 'alreadyDecided' | 'alreadyAnswered' | 'answeredMeanwhile' | 'erased';

/** No cap or age limits a person. */
const DEFAULTS: SendSettings = {
	mode: 'live',
	sentCopy: 'auto',
	caps: { perCorrespondent: 1, overall: 1 },
	maxAge: REVIEW_TIME + DAY,
};

/** It takes the place of an automatic reply that still waits, since the person has seen that none went. */
export async function sendPersonReply(
	run: MailboxRun,
	{ message: shown, thread, text: typed, person }: PersonReply,
): Promise<SendResult | { status: 'tooLate'; reason: TooLate }> {
	const { store, actor, account, mailbox } = run;
	assertAllowed(account.permissions, 'desk.decide');
	const text = textToSend(typed);
	const reviewer = pseudonymOf(store, person);
	const held = shown.decision ? await findDecision(store, shown.decision, 'kept') : null;
	const reply = withExtras({ ...thread, body: text }, held?.text?.extras);
	const settings: SendSettings = {
		...DEFAULTS,
		...(await findChain(store, mailbox))?.send,
		mode: 'live',
	};
	for (const recipient of [...recipientsOf(reply), ...(settings.witness ? [settings.witness] : [])])
		assertAllowed(account.permissions, 'sendReply.live', { recipient });
	await lookForAnswer(run, shown);

	const approved = await store.transaction(actor, async (tx) => {
		const message = await findMessage(tx.sql, shown.id);
		const key = (await keysOf(tx, [shown.correspondent])).get(shown.correspondent ?? '');
		if (!message || !key) return 'erased';
		const about = aboutMessage(message);
		const reason = await tooLate(tx, message);
		if (reason) {
			tx.audit({ event: 'review', outcome: 'refused', details: { reviewer, reason }, about });
			return reason;
		}
		for (const earlier of await repliesTo(tx.sql, message))
			if (earlier.author === 'person') await releaseClaim(tx, earlier.id);
		const correspondent = { id: message.correspondent as string, key };
		const id = await approveAsPerson(tx, {
			message,
			correspondent,
			reply,
			edit: text,
			reviewer,
			test: false,
		});
		await holdForSending(tx, message, id, {
			settings,
			sender: senderKey(tx, account),
		} satisfies Terms);
		const edited = text !== (held?.text?.suggestion || held?.text?.approved);
		const details = {
			reviewer,
			edited,
			assurance: 'person',
			bodyBytes: Buffer.byteLength(reply.body),
		};
		tx.audit({ event: 'review', outcome: 'approved', details, about });
		return await findDecision(tx, id);
	});
	if (typeof approved === 'string' || !approved?.message)
		return { status: 'tooLate', reason: typeof approved === 'string' ? approved : 'erased' };
	const sending = { decision: approved, message: approved.message, reply, settings };
	return await withSendBatch((batch) => sendLive(run, sending, batch));
}

async function tooLate(tx: Transaction, message: Message): Promise<TooLate | null> {
	const replies = (await repliesTo(tx.sql, message)).filter(
		(it) => mayHaveLeft(it) && answersInFull(it),
	);
	if (replies.length)
		return replies.some((it) => it.author === 'person') ? 'alreadyDecided' : 'alreadyAnswered';
	if (message.outcome === 'answered' || message.notice === 'alreadyAnswered')
		return 'answeredMeanwhile';
	return message.state === 'dismissed' || (await keptTerms(tx, message.approval))
		? 'alreadyDecided'
		: null;
}
