import { denial } from '../../account/grants';
import { SECOND } from '../../duration';
import { capReached } from '../../ledger/caps';
import { type Decision, keptTerms } from '../../ledger/decisions';
import { otherMailAgainst } from '../../ledger/later-mail';
import { mailboxState } from '../../ledger/mailboxes';
import { hasPersonsReply, type Message } from '../../ledger/messages';
import { answersInFull, isUnderWay, mayHaveLeft, repliesTo } from '../../ledger/replies';
import { isAcknowledged } from '../../ledger/waiting';
import { recipientsOf } from '../../outgoing/reply';
import { isSameAddress } from '../../reply/check-mail';
import { addressKey } from '../../store/correspondents';
import type { Reader } from '../../store/store';
import type { Decided } from '../reply/decided';
import { hasChangedFacts } from '../reply/changed-facts';
import type { MailboxRun } from '../run';
import type { Obstacle, SendSettings } from './result';

/** What an item says. None of it is trusted, and none of it is sent. */
export interface Presented {
	gate?: Partial<Decided['gate']>;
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
		'The reply was edited after the Citation Gate. Make changes before the gate, so that they are checked, or have a person approve them with Review Reply.',
	testItem:
		'This is a manual run, or an item from one, and those are never sent live. Publish the workflow, and send the mailbox a new message.',
	alreadyAnswered: 'A reply to this message has been sent, or may have been. See the Reply Ledger.',
	answeredMeanwhile:
		'The message has been answered meanwhile, as its flag or the Sent folder shows.',
	colleagueInThread:
		'A person has written in this thread since the message came, so it stays with them.',
	gone: 'The message has been deleted or moved out of its folder meanwhile.',
	dismissed: 'The message was dismissed in the Reply Ledger. Replay it there to have it answered.',
	reviewed: 'A person has approved a reply of their own to this message.',
	repeated: 'The customer has asked the same again, and gets one reply.',
	laterMail: 'The customer has written again. The reply waits until that mail has been read.',
	laterForPerson: 'The customer has written again, and that mail is for a person. So is this one.',
	factsChanged: 'A fact in the reply has changed since it was approved, so it is drafted anew.',
	partFirst: 'The reply goes right after the partial answer, which is still waiting.',
	unlistedSender:
		"The address that the customer wrote to is not among this credential's Other Addresses. Add it, or use the Inbox Trigger's credential.",
	alreadyAcknowledged:
		'This customer has had an acknowledgement, and still waits for their answer.',
	rejectedBefore:
		'The server rejected an earlier reply to this message. Replay it in the Reply Ledger to try again.',
	tooOld: 'The message is older than Max Message Age. Answer it yourself, or raise that option.',
	paused: 'Sending from this mailbox is paused. Resume it on the Desk or in the Reply Ledger.',
	correspondentCap:
		'This correspondent has had as many replies in 24 hours as Max Replies per Correspondent allows. If it is a person, answer them yourself.',
	overallCap:
		'This mailbox has sent as many replies in 24 hours as Max Replies per Day allows. The reply goes when the cap lifts.',
};

export function obstacle(reason: keyof typeof DETAILS): Obstacle {
	return { reason, detail: DETAILS[reason] };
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
		// An approval that has waited comes on an item without its draft.
		[draft === reply.body ? null : draft, decision.text.draft],
	];
	// A field may be dropped on the way, but one that is there must be unchanged.
	if (pairs.some(([onItem, stored]) => (onItem ?? stored) !== stored)) return obstacle('edited');

	const from = reply.from?.address;
	if (from && !account.addresses.some(({ address }) => isSameAddress(address, from)))
		return obstacle('unlistedSender');
	const denials = recipientsOf(reply).map((recipient) =>
		denial(account.permissions, operation, { recipient }),
	);
	const denied = denials.find(Boolean) ?? null;
	return denied && { reason: 'recipientNotAllowed', detail: denied.message };
}

/** Tags are left out, so that a+1@ and a+2@ share a cap. */
export function recipientKey(reader: Reader, mailbox: string, address: string): string {
	return addressKey(reader, mailbox, address.replace(/\+[^@]*@/, '@'));
}

/** These leave a mail to a person, or take it that one has dealt with it. A reviewer is that person. */
const NOT_FOR_PEOPLE: Obstacle['reason'][] = ['colleagueInThread', 'gone', 'laterMail'];

const SUBMISSION_TIME = 10 * SECOND;

/** All that the ledger has against a reply, but for the caps, which cost a count. */
export async function ledgerObstacle(
	reader: Reader,
	message: Message,
	{ maxAge }: SendSettings,
	decision: Decision,
): Promise<Obstacle | null> {
	const { sql, now } = reader;
	const { author, route } = decision;
	const byPerson = author === 'person';
	// A person, or the answer to the rest, may follow a partial answer, and one that never left.
	const follows = byPerson || author === 'rest';
	const replies = await repliesTo(sql, message);
	const earlier = replies.filter(
		(reply) => !follows || reply.author === author || (answersInFull(reply) && mayHaveLeft(reply)),
	);
	if (earlier.length)
		return obstacle(earlier.some(mayHaveLeft) ? 'alreadyAnswered' : 'rejectedBefore');
	if (message.state === 'dismissed') return obstacle('dismissed');
	if (message.outcome === 'answered') return obstacle('answeredMeanwhile');
	const isReplaced = route === 'answer' || author === 'acknowledgement';
	if (!byPerson && isReplaced && hasPersonsReply(message)) return obstacle('reviewed');
	if (author === 'acknowledgement' && (await isAcknowledged(sql, message)))
		return obstacle('alreadyAcknowledged');
	if (!byPerson && now - message.arrived_at > maxAge) return obstacle('tooOld');
	if ((await mailboxState(sql, message.mailbox)).paused_at !== null) return obstacle('paused');
	if (byPerson) {
		// The person wrote the rest of a partial answer, so that goes first.
		if (replies.some((reply) => isUnderWay(reply, now)))
			return { ...obstacle('partFirst'), wait: SUBMISSION_TIME };
		const earlierPart = message.route === 'partial' && (await keptTerms(reader, message.decision));
		// It has had its turn in this execution, so a workflow that drops it holds nobody up.
		const isPassedOver = message.state === 'running' && message.reason === 'partFirst';
		return earlierPart && !isPassedOver ? obstacle('partFirst') : null;
	}
	const isOwn = author === 'acknowledgement' || hasPersonsReply(message);
	const other = isOwn ? null : await otherMailAgainst(reader, message, decision);
	return other && { ...obstacle(other.reason), wait: other.wait };
}

/** Decides for good only inside the transaction that makes the claim. `taken` is what the mailbox showed. */
export async function liveObstacle(
	reader: Reader,
	message: Message,
	recipient: string,
	settings: SendSettings,
	decision: Decision,
	taken: Obstacle | null = null,
): Promise<Obstacle | null> {
	const byPerson = decision.author === 'person';
	const blocked = await ledgerObstacle(reader, message, settings, decision);
	if (blocked) return blocked;
	const isThanks = decision.author === 'acknowledgement' && taken?.reason === 'laterMail';
	if (taken && !isThanks && !(byPerson && NOT_FOR_PEOPLE.includes(taken.reason))) return taken;
	if (await hasChangedFacts(reader, decision)) return obstacle('factsChanged');
	// The caps are against a model or a robot that runs wild.
	if (byPerson || hasPersonsReply(message)) return null;
	const key = recipientKey(reader, message.mailbox, recipient);
	const cap = await capReached(reader, message, key, settings.caps, decision.author);
	return cap && { ...obstacle(cap.reason), wait: cap.wait };
}
