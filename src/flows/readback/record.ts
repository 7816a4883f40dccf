import { noteProviderCopy, pause } from '../../ledger/mailboxes';
import { findReply } from '../../ledger/replies';
import { recordReadback } from '../../ledger/sending';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import { readbackEvent, type ReadbackResult, type ReadbackSettings } from './result';

/** Writes what was found to the trail and the ledger, and acts on it. */
export async function recordAll(
	tx: Transaction,
	{ mailbox }: MailboxRun,
	results: ReadbackResult[],
	{ folder, pauseOnDifference }: ReadbackSettings,
): Promise<void> {
	for (const result of results) {
		const { replyId, evidence, added, footers } = result;
		const row = replyId ? await findReply(tx.sql, mailbox, replyId) : null;
		const verdict = result.verdict === 'unverified' ? null : result.verdict;
		if (row)
			await recordReadback(tx, row, { verdict, evidence, added, footers }, readbackEvent(result));
		else tx.audit({ ...readbackEvent(result), about: { mailbox } });
	}
	// A copy in a folder of the owner's choice does not show that the provider fills Sent.
	if (!folder && results.some(({ evidence }) => evidence === 'providerCopy')) {
		await noteProviderCopy(tx, mailbox, true);
	}
	if (pauseOnDifference && results.some(({ verdict }) => verdict === 'differs')) {
		await pause(tx, mailbox, 'readback');
	}
}
