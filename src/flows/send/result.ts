import type { Deferral, Refusal } from '../../ledger/lifecycle';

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
	/** How many Cc and Bcc recipients the server refused. */
	refusedCopies?: number;
	/** When the reply is tried again; null during a pause, and once its attempts are used up. */
	retryAt?: string | null;
	/** The message as it would be sent, in a dry run. */
	raw?: string;
}

/** Why a reply does not go now. */
export interface Obstacle {
	reason: Deferral | Refusal;
	detail: string;
	/** Milliseconds before which another try is useless. */
	wait?: number;
	smtpCode?: number;
}
