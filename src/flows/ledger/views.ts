import type { Label } from '../../audit/export-format';
import type { Operation } from '../../account/grants';
import { handleOf } from '../../imap/handle';
import { Refusal } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { codesIn } from '../../ledger/decisions';
import { isDeferral, REFUSALS } from '../../ledger/lifecycle';
import type { SentText } from '../../ledger/replies';
import { type LedgerFilter, ledgerPages, type LedgerRow, waitingPages } from '../../ledger/rows';
import { upkeep } from '../../ledger/upkeep';
import { messagesAwaitingAnswer } from '../../ledger/waiting';
import { openSealed } from '../../store/correspondents';
import type { Reader } from '../../store/store';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';
import { HandAnswers } from '../waiting/hand-answers';

export interface LedgerEntry extends Pick<
	LedgerRow,
	| 'id'
	| 'state'
	| 'route'
	| 'assurance'
	| 'folder'
	| 'uid'
	| 'attempt'
	| 'workflow'
	| 'verdict'
	| 'evidence'
> {
	/** Why it is in that state. */
	reason: string | null;
	/** The gate's reasons, the main one first. */
	reasons: string[];
	/** Masked, as in the audit trail; null after erasure. */
	address: string | null;
	subject: string | null;
	receivedAt: string;
	retryAt: string | null;
	/** Since when it waits for a person. */
	waitingSince: string | null;
	/** For the Mailbox node. Null after a renumbering. */
	handle: string | null;
	migrated: boolean;
	/** What was added to a reply that landed changed, while its text is kept. */
	added: string | null;
	/** Why its last execution failed. */
	fault: string | null;
	/** That models have read and written for it, as far as their provider says. */
	tokens: number;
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

/** So that the waiting list is true also between two sweeps, and while no trigger runs. */
export async function noteHandAnswers(run: MailboxRun): Promise<void> {
	const waiting = await messagesAwaitingAnswer(run.store.sql, run.mailbox);
	if (!waiting.length) return;
	await withImap(run.account, (session) => new HandAnswers().note(run, session, waiting)).catch(
		(error: unknown) => {
			// The list is then as the last sweep left it.
			if (!(error instanceof Refusal)) throw error;
		},
	);
}

export function listMessages(
	run: MailboxRun,
	filter: LedgerFilter,
	limit: number,
): Promise<LedgerEntry[]> {
	return viewed(run, 'replyLedger.list', async () => {
		await noteHandAnswers(run);
		const pages =
			filter === 'forPerson' || filter === 'approvedDrafts'
				? waitingPages(run.store, run.mailbox, filter)
				: ledgerPages(run.store, run.mailbox, filter);
		const entries: LedgerEntry[] = [];
		for await (const page of pages) {
			entries.push(...(await entriesOf(run.store, page.slice(0, limit - entries.length))));
			if (entries.length >= limit) break;
		}
		return entries;
	});
}

function reasonOf(row: LedgerRow): string | null {
	const { state, notice, reply, reason, reasons, route } = row;
	if (state === 'notice') return notice;
	if (state === 'waiting' && isDeferral(reason)) return reason;
	if (row.waiting_since !== null && state !== 'failed') {
		const refusal =
			reason !== null &&
			Object.hasOwn(REFUSALS, reason) &&
			REFUSALS[reason as keyof typeof REFUSALS] === 'person';
		const why = refusal ? reason : (notice ?? codesIn(reasons)[0]);
		if (why) return why;
	}
	if (reply || state === 'approved' || state === 'handled') return null;
	const gateDecided =
		state === 'held' || state === 'noReply' || (state === 'drafted' && route === 'person');
	return gateDecided ? (codesIn(reasons)[0] ?? null) : reason;
}

/** Rows are often sent on to a spreadsheet, which would take these for the start of a formula. */
function asText(text: string | undefined): string | null {
	return text?.replace(/^[=+\-@]/, `'$&`) ?? null;
}

async function entriesOf(reader: Reader, rows: LedgerRow[]): Promise<LedgerEntry[]> {
	const labels = await openSealed<Label>(
		reader,
		rows.map((row) => ({ correspondent: row.correspondent, sealed: row.label })),
	);
	const texts = await openSealed<SentText>(
		reader,
		rows.map((row) => ({ correspondent: row.recipient, sealed: row.difference })),
	);
	const timeOf = (time: number | null): string | null =>
		time ? new Date(time).toISOString() : null;
	return rows.map((row, index) => ({
		id: row.id,
		state: row.state,
		reason: reasonOf(row),
		route: row.route,
		assurance: row.assurance,
		reasons: codesIn(row.reasons),
		address: asText(labels[index]?.address),
		subject: asText(labels[index]?.subject),
		receivedAt: new Date(row.received_at).toISOString(),
		folder: row.folder,
		uid: row.uid,
		workflow: row.workflow,
		attempt: row.attempt,
		retryAt: row.state === 'waiting' ? timeOf(row.due_at) : null,
		waitingSince: timeOf(row.waiting_since),
		handle: row.uid_validity && handleOf({ ...row, uidValidity: row.uid_validity }),
		migrated: row.hold === 'migrated' || row.hold === 'oldMail',
		verdict: row.verdict,
		evidence: row.evidence,
		added: asText(texts[index]?.added),
		fault: row.fault,
		tokens: row.tokens,
	}));
}
