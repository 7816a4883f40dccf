import { DAY } from '../../duration';
import { denial } from '../../guard/grants';
import { addressKey } from '../../store/correspondents';
import type { Decision } from '../../store/decisions';
import { mailboxState } from '../../store/mailboxes';
import type { Message } from '../../store/messages';
import { mayHaveLeft, repliesSince, repliesTo } from '../../store/replies';
import type { Reader } from '../../store/store';
import type { GateResult } from '../approve';
import type { MailboxRun } from '../run';
import type { Obstacle, SendSettings } from './result';

/** What an item says. None of it is trusted, and none of it is sent. */
export interface Presented {
	gate?: Partial<GateResult>;
	draft: string | null;
}

const DETAILS = {
	noApproval:
		'The item has no approval. Connect this node to the Approved output of an enabled Citation Gate that follows an Inbox Trigger, and keep the "gate" field on the item.',
	held: 'The Citation Gate held this draft, so there is nothing to send. Connect this node to its Approved output.',
	unknownApproval:
		'This store has no such approval. Its correspondent may have been erased; in queue mode, check that every worker has the same SAFE_REPLY_DATABASE_URL.',
	otherMailbox:
		'The message came to another mailbox. Use a credential with the same IMAP host and user as the Inbox Trigger.',
	expired: 'The approval has expired. Replay the message in the Reply Ledger to draft it again.',
	edited:
		'The reply was edited after the Citation Gate. Make changes before the gate, so that they are checked.',
	testItem:
		'The item is from a manual test, which is never sent live. Publish the workflow, and send the mailbox a new message.',
	alreadyAnswered: 'A reply to this message has been sent, or may have been. See the Reply Ledger.',
	rejectedBefore:
		'The server rejected an earlier reply to this message. Replay it in the Reply Ledger to try again.',
	tooOld: 'The message is older than Max Message Age. Answer it yourself, or raise that option.',
	paused: 'Sending from this mailbox is paused. Resume it in the Reply Ledger.',
	correspondentCap:
		'This correspondent has had as many replies in 24 hours as Max Replies per Correspondent allows.',
	overallCap: 'This mailbox has sent as many replies in 24 hours as Max Replies per Day allows.',
};

export function obstacle(reason: keyof typeof DETAILS, temporary: boolean = false): Obstacle {
	return { reason, detail: DETAILS[reason], temporary };
}

/** Whether the item really carries this approval, unchanged, and the credential may act on it. */
export function approvalObstacle(
	{ mailbox, account }: MailboxRun,
	{ gate, draft }: Presented,
	decision: Decision | null,
	operation: string,
): Obstacle | null {
	if (!gate?.approvalId) return obstacle(gate?.verdict === 'held' ? 'held' : 'noApproval');
	if (!decision) return obstacle('unknownApproval');
	if (!decision.approved) return obstacle('held');
	if (decision.message && decision.message.mailbox !== mailbox) return obstacle('otherMailbox');
	if (!decision.text) return obstacle('expired');

	const { reply, approved } = decision.text;
	const pairs = [
		[gate.to, reply.to],
		[gate.subject, reply.subject],
		[gate.body, reply.body],
		[gate.reply, approved],
		[draft, decision.text.draft],
	];
	// A field may be dropped on the way, but one that is there must be unchanged.
	if (pairs.some(([onItem, stored]) => (onItem ?? stored) !== stored)) return obstacle('edited');

	const denied = denial(account.permissions, operation, { recipient: reply.to });
	return denied && { reason: denied.code, detail: denied.message };
}

/** Tags are left out, so that a+1@ and a+2@ share a cap. */
export function recipientKey(reader: Reader, mailbox: string, address: string): string {
	return addressKey(reader, mailbox, address.replace(/\+[^@]*@/, '@'));
}

/** All but the caps, which cost a count. */
export async function standingObstacle(
	{ sql, now }: Reader,
	message: Message,
	{ maxAge }: SendSettings,
): Promise<Obstacle | null> {
	const { mailbox } = message;
	const [earlier] = await repliesTo(sql, mailbox, [message.fingerprint]);
	if (earlier) return obstacle(mayHaveLeft(earlier) ? 'alreadyAnswered' : 'rejectedBefore');
	if (now - message.arrived_at > maxAge) return obstacle('tooOld');
	return (await mailboxState(sql, mailbox)).paused_at === null ? null : obstacle('paused', true);
}

/** Decides for good only inside the transaction that makes the claim. */
export async function liveObstacle(
	reader: Reader,
	message: Message,
	recipient: string,
	settings: SendSettings,
): Promise<Obstacle | null> {
	const standing = await standingObstacle(reader, message, settings);
	if (standing) return standing;

	const { caps } = settings;
	const key = recipientKey(reader, message.mailbox, recipient);
	const sent = await repliesSince(reader.sql, message.mailbox, reader.now - DAY, key);
	if (sent.toRecipient >= caps.perCorrespondent) return obstacle('correspondentCap', true);
	return sent.overall >= caps.overall ? obstacle('overallCap', true) : null;
}
