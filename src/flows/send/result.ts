import type { Outage } from '../../account/connection-problem';
import { aboutMessage } from '../../store/messages';
import type { Decision } from '../../store/decisions';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';

export type SendMode = 'dryRun' | 'draft' | 'live';

export interface SendSettings {
	mode: SendMode;
	witness?: string;
	sentCopy: 'auto' | 'always' | 'never';
	/** Replies in 24 hours. */
	caps: { perCorrespondent: number; overall: number };
	/** Milliseconds since the message arrived. */
	maxAge: number;
	/** How long the first reply waits to see whether the provider files a copy. */
	copyWait?: number;
}

/** Where an item stands in one run of the node. */
export interface Turn {
	/** The same when Retry On Fail runs the node again, and different for any other item or run. */
	id?: string;
	/** The failures to connect since the last success, shared by the run's items. */
	outages: Outage[];
}

export type SentCopy = 'provider' | 'own' | 'none';

/** The `send` of Send Reply's item. Only `sent` leaves by the Sent output. */
export interface SendResult {
	status: 'sent' | 'dryRun' | 'drafted' | 'refused' | 'deferred' | 'rejected' | 'uncertain';
	mode: SendMode;
	reason?: string;
	detail?: string;
	replyId?: string;
	messageId?: string;
	/** Who files the Sent copy. */
	copy?: SentCopy;
	witnessed?: boolean;
	/** When the message comes again; null once its attempts are used up. */
	retryAt?: string | null;
	/** The message as it would be sent, in a dry run. */
	raw?: string;
}

/** Why a reply does not go now. */
export interface Obstacle {
	reason: string;
	detail: string;
	temporary?: boolean;
}

export function aboutDecision({ mailbox }: MailboxRun, decision: Decision | null): About {
	return decision?.message?.mailbox === mailbox
		? aboutMessage(decision.message)
		: { mailbox, correspondent: decision?.message ? null : decision?.correspondent };
}
