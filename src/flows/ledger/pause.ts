import { pause, resume, setRetention } from '../../ledger/mailboxes';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';

export async function pauseSending(run: MailboxRun): Promise<{ paused: true }> {
	await proveAccess(run.account, 'replyLedger.pause');
	await run.store.transaction(run.actor, (tx) => pause(tx, run.mailbox, 'person'));
	return { paused: true };
}

/** The replies that wait, for the pause or anything else, are tried at once. */
export async function resumeSending(run: MailboxRun): Promise<{ paused: false; replayed: number }> {
	await proveAccess(run.account, 'replyLedger.resume');
	return {
		paused: false,
		replayed: await run.store.transaction(run.actor, (tx) => resume(tx, run.mailbox)),
	};
}

/** 0 keeps every row. */
export async function keepRecordsFor(
	run: MailboxRun,
	days: number,
): Promise<{ retentionDays: number }> {
	await proveAccess(run.account, 'replyLedger.setRetention');
	await run.store.transaction(run.actor, (tx) => setRetention(tx, run.mailbox, days));
	return { retentionDays: days };
}
