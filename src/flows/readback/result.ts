import type { AuditEvent } from '../../audit/events';
import type { Account } from '../../account/account';
import type { Comparison } from '../../readback/comparison';
import type { Evidence } from '../../ledger/replies';

export interface ReadbackSettings {
	source: 'sent' | 'witness';
	/** The mailbox to look in: the sender's own, or the witness's. */
	reader: Account;
	/** Empty for the Sent folder, or a witness's inbox. */
	folder?: string;
	/** Milliseconds to wait for a copy. */
	wait: number;
	allowedFooters: string[];
	pauseOnDifference: boolean;
}

/** The `readback` of Sent Readback's item. */
export interface ReadbackResult extends Partial<Omit<Comparison, 'verdict'>> {
	verdict: 'match' | 'differs' | 'unverified';
	/** What the verdict rests on. Null when no copy was found. */
	evidence: Evidence | null;
	reason?: keyof typeof UNVERIFIED;
	detail?: string;
	replyId?: string;
}

const UNVERIFIED = {
	notSent: 'The item has no sent reply from this mailbox, so there is nothing to read back.',
	textExpired: 'The approved text has expired or was erased, so there is nothing to compare with.',
	noMessageId:
		'The item has no Message-ID to look for. After Send Email, set Message-ID to {{ $json.messageId }}.',
	notFound:
		'No copy was found in time. A later check of all unverified replies may find it; if the provider files none, set a witness address.',
	notWitnessed:
		'No copy reached the witness mailbox in time. Check that it is a recipient and that the copy is not in its spam folder; a later check of all unverified replies may find it.',
	unreadable:
		'A copy was found, but it is too large or too unusual to compare, and nothing shows it to differ.',
	ownCopy:
		'Only our own copy is in Sent, which shows nothing about delivery. A witness address would.',
};

export function unverified(reason: keyof typeof UNVERIFIED): ReadbackResult {
	const evidence = reason === 'ownCopy' ? reason : null;
	return { verdict: 'unverified', evidence, reason, detail: UNVERIFIED[reason] };
}

export function readbackEvent(result: ReadbackResult): AuditEvent {
	const { reason, approvedBytes, landedBytes, addedBytes, removedBytes } = result;
	return {
		event: 'readback',
		outcome: result.verdict,
		details: {
			evidence: result.evidence ?? undefined,
			reason,
			differences: result.differences && [...new Set(result.differences.map(({ kind }) => kind))],
			approvedBytes,
			landedBytes,
			addedBytes,
			removedBytes,
		},
	};
}
