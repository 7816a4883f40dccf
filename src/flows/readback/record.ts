import { DAY } from '../../duration';
import { changeMailbox } from '../../store/mailboxes';
import { aboutReply, changeReply, findReply, type ReplyRow } from '../../store/replies';
import type { Transaction } from '../../store/store';
import { pause } from '../ledger/pause';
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
		const row = result.replyId ? await findReply(tx.sql, mailbox, result.replyId) : null;
		tx.audit({ ...readbackEvent(result), about: row ? aboutReply(row) : { mailbox } });
		if (row) await recordOne(tx, row, result);
	}
	// A copy in a folder of the owner's choice does not show that the provider fills Sent.
	if (!folder && results.some(({ evidence }) => evidence === 'providerCopy')) {
		await changeMailbox(tx.sql, mailbox, { files_copy: 1, files_copy_at: tx.now });
	}
	if (pauseOnDifference && results.some(({ verdict }) => verdict === 'differs')) {
		await pause(tx, mailbox, 'readback');
	}
}

async function recordOne(
	tx: Transaction,
	row: ReplyRow,
	{ verdict, evidence }: ReadbackResult,
): Promise<void> {
	if (!evidence) return;
	const found = { verdict: verdict === 'unverified' ? null : verdict, evidence };
	const changes: Partial<ReplyRow> = weight(found) > weight(row) ? found : {};
	if (evidence !== 'ownCopy' && row.state !== 'sent') {
		changes.state = 'sent';
		const details = { by: 'evidence' };
		tx.audit({ event: 'resolved', outcome: 'sent', details, about: aboutReply(row) });
	}
	// The text is needed no longer once the best copy there will be has been compared.
	if (found.verdict && (evidence === 'witness' || !row.witness) && row.sealed_until) {
		changes.sealed_until = Math.min(row.sealed_until, tx.now + DAY);
	}
	if (Object.keys(changes).length) await changeReply(tx.sql, row.id, changes);
}

/** A difference stays on record whatever another copy shows. After that, the better evidence does. */
function weight({ verdict, evidence }: Pick<ReplyRow, 'verdict' | 'evidence'>): number {
	const evidences = [null, 'ownCopy', 'providerCopy', 'witness'];
	const verdicts = [null, 'match', 'differs'];
	return verdicts.indexOf(verdict) * evidences.length + evidences.indexOf(evidence);
}
