// A message's life: its states, the legal transitions, and every reason that steers them.
// Only src/ledger writes this state, and each of its transitions writes its own audit row.

import { DAY, HOUR, MINUTE, SECOND } from '../duration';
import type { MailHold } from '../reply/reasons';

/** Where a message stands with its trigger. What became of it is its `Outcome` and its reply. */
export type MessageState =
	/** In an execution, under a lease that its trigger renews. */
	| 'running'
	/** Due to come again, and to be drafted anew. */
	| 'pending'
	/** Its reply is approved, and waits for an obstacle to pass. */
	| 'deferred'
	| 'settled'
	/** Given up on, until the owner replays or dismisses it. */
	| 'failed'
	| 'dismissed'
	/** Its trigger has stopped, and another one has the message now. */
	| 'handedOver';

export const OPEN = ['running', 'pending', 'deferred'] as const;

interface Transition<State> {
	from: readonly State[];
	to: State;
}

export const MESSAGE_TRANSITIONS = {
	deliver: { from: OPEN, to: 'running' },
	settle: { from: ['running'], to: 'settled' },
	retry: { from: OPEN, to: 'pending' },
	// An execution can outlast its delivery: after a Wait node, or a hand-off that does not wait.
	defer: { from: [...OPEN, 'settled', 'failed', 'handedOver'], to: 'deferred' },
	wake: { from: ['deferred'], to: 'deferred' },
	close: { from: OPEN, to: 'settled' },
	answer: { from: ['pending', 'deferred', 'failed'], to: 'settled' },
	fail: { from: [...OPEN, 'settled'], to: 'failed' },
	replay: { from: [...OPEN, 'settled', 'failed', 'dismissed', 'handedOver'], to: 'pending' },
	dismiss: { from: [...OPEN, 'settled', 'failed', 'handedOver'], to: 'dismissed' },
	handOver: { from: [...OPEN, 'failed'], to: 'handedOver' },
	takeBack: { from: ['handedOver'], to: 'pending' },
} as const satisfies Record<string, Transition<MessageState>>;

export type ReplyState = 'claimed' | 'sent' | 'uncertain' | 'rejected';

/** A claim that was taken for abandoned can still get its answer from the server. */
export const REPLY_TRANSITIONS = {
	accept: { from: ['claimed', 'uncertain'], to: 'sent' },
	doubt: { from: ['claimed'], to: 'uncertain' },
	reject: { from: ['claimed', 'uncertain'], to: 'rejected' },
} as const satisfies Record<string, Transition<ReplyState>>;

/** Releasing a claim lets the message be answered again, so a sent reply's never is. */
export const RELEASABLE: readonly ReplyState[] = ['claimed', 'uncertain', 'rejected'];

/**
 * A message gets at most one reply of each author. The `rest` is an automatic answer to what a
 * partial one left open, after the owner has added the fact.
 */
export type Author = 'gate' | 'rest' | 'person' | 'acknowledgement';

/**
 * Passing a mail to the nodes after For a Person. It is `due` until an execution that did so has
 * succeeded, and the message comes again for as long. Only Replay takes it back.
 */
export type Handoff = 'due' | 'done';

/** The last thing that a node after the trigger did with a message, or a person who `answered` by hand. */
export type Outcome = 'approved' | 'held' | 'noReply' | 'refused' | 'drafted' | 'answered';

/** Why the trigger left a message to a person. Only Replay lifts it. */
export type Hold = MailHold | 'migrated';

/** Why a message did not get through its execution. */
export type Setback = 'executionFailed' | 'interrupted' | 'unread' | 'gone';

/**
 * Why an approved reply waits, and for what: the owner to `resume`, a `limit` to lift, or the next
 * `attempt`. Only the last uses attempts up.
 */
export const DEFERRALS = {
	paused: 'resume',
	smtpSender: 'resume',
	overallCap: 'limit',
	smtpQuota: 'limit',
	laterMail: 'limit',
	factsChanged: 'limit',
	partFirst: 'limit',
	smtpTemporary: 'attempt',
	unreachable: 'attempt',
	throttled: 'attempt',
	greetingRefused: 'attempt',
	mailboxUnchecked: 'attempt',
} as const;

export type Deferral = keyof typeof DEFERRALS;

/** Why a reply does not go, and whether the mail then waits for a `person` or for `nobody`. */
export const REFUSALS = {
	noApproval: 'person',
	held: 'person',
	unknownApproval: 'person',
	otherMailbox: 'person',
	expired: 'person',
	edited: 'person',
	recipientNotAllowed: 'person',
	unlistedSender: 'person',
	laterForPerson: 'person',
	rejectedBefore: 'person',
	tooOld: 'person',
	// A reply that waited for this cap would keep a robot's loop alive.
	correspondentCap: 'person',
	colleagueInThread: 'person',
	testItem: 'nobody',
	alreadyAnswered: 'nobody',
	answeredMeanwhile: 'nobody',
	gone: 'nobody',
	dismissed: 'nobody',
	reviewed: 'nobody',
	repeated: 'nobody',
	alreadyAcknowledged: 'nobody',
} as const;

export type Refusal = keyof typeof REFUSALS;

/** Why Review Reply does not take a person's decision. */
export type ReviewRefusal =
	| 'alreadyDecided'
	| 'alreadyAnswered'
	| 'answeredMeanwhile'
	| 'notice'
	| 'noRecipient'
	| 'expired'
	| 'stale';

/** How long a person has for a review once the gate's result has expired, and how long their approval lasts. */
export const REVIEW_TIME = 30 * DAY;

export type Reason = Setback | Deferral | Refusal;

export function isDeferral(reason: string | null): reason is Deferral {
	return reason !== null && Object.hasOwn(DEFERRALS, reason);
}

export function waitsForResume(reason: string | null): boolean {
	return isDeferral(reason) && DEFERRALS[reason] === 'resume';
}

export type PausedBy = 'person' | 'readback' | 'server';

export const LEASE = 20 * SECOND;

/** Longer than any submission may take, so a claim this old belongs to a process that died. */
export const CLAIM_SILENCE = 5 * MINUTE;

/** The wait after each attempt: about 16 hours in all. */
export const RETRY_DELAYS = [
	2 * SECOND,
	30 * SECOND,
	2 * MINUTE,
	10 * MINUTE,
	30 * MINUTE,
	HOUR,
	2 * HOUR,
	4 * HOUR,
	8 * HOUR,
];

/** A person's reply and a hand-off are owed, so they go back to this attempt's wait and never run out. */
export const HOURLY_ATTEMPT = RETRY_DELAYS.indexOf(HOUR) + 1;

/** Undefined once the attempts are used up. */
export function retryDelay(attempt: number): number | undefined {
	return RETRY_DELAYS[Math.max(attempt, 1) - 1];
}

/** Once a mail has failed for this long because the model is down, it goes to a person. */
export const MODEL_PATIENCE = 30 * MINUTE;
