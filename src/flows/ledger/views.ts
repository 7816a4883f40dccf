import type { Label } from '../../audit/export-format';
import type { Operation } from '../../guard/grants';
import { openSealed } from '../../store/correspondents';
import { type LedgerFilter, type LedgerRow, ledgerRows } from '../../store/ledger';
import { upkeep } from '../../store/upkeep';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';

export interface LedgerEntry extends Pick<
	LedgerRow,
	'id' | 'state' | 'reason' | 'folder' | 'uid' | 'attempt' | 'workflow' | 'verdict' | 'evidence'
> {
	/** Masked, as in the audit trail; null after erasure. */
	address: string | null;
	subject: string | null;
	receivedAt: string;
	retryAt: string | null;
	migrated: boolean;
}

/** For an operation that only looks. The row is written before anything is shown. */
export async function viewed<T>(
	run: MailboxRun,
	operation: Operation,
	look: () => Promise<T>,
): Promise<T> {
	const { store, actor, mailbox } = run;
	await proveAccess(run.account, operation);
	await upkeep(store);
	const result = await look();
	const details = { operation, results: Array.isArray(result) ? result.length : undefined };
	await store.audit(actor, { event: 'operation', outcome: 'done', details, about: { mailbox } });
	return result;
}

export function listMessages(
	run: MailboxRun,
	filter: LedgerFilter,
	limit: number,
): Promise<LedgerEntry[]> {
	return viewed(run, 'replyLedger.list', async () => {
		const rows = await ledgerRows(run.store.sql, run.mailbox, filter, limit);
		const sealed = rows.map(({ correspondent, label }) => ({ correspondent, sealed: label }));
		const labels = await openSealed<Label>(run.store, sealed);
		return rows.map((row, index) => ({
			id: row.id,
			state: row.state,
			reason: row.state === 'notice' ? row.notice : row.reply ? null : row.reason,
			address: labels[index]?.address ?? null,
			subject: labels[index]?.subject ?? null,
			receivedAt: new Date(row.received_at).toISOString(),
			folder: row.folder,
			uid: row.uid,
			workflow: row.workflow,
			attempt: row.attempt,
			retryAt: row.state === 'waiting' && row.due_at ? new Date(row.due_at).toISOString() : null,
			migrated: row.migrated === 1,
			verdict: row.verdict,
			evidence: row.evidence,
		}));
	});
}
