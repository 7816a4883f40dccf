import type { Account } from '../account/account';
import { isCode } from '../audit/events';
import { Denial, isOperation } from '../account/grants';
import { mailboxName, mailboxNamed } from '../ledger/mailboxes';
import { startUpkeep } from '../ledger/upkeep';
import { Problem } from '../problem';
import { sharedStore } from '../store/shared';
import type { Store } from '../store/store';
import type { Actor } from '../store/trail';
import { acceptLoss, checkStoreId, type KnownStore } from '../store/store-id';

/** One node at work: where it keeps its state, and under whose name. */
export interface Run {
	store: Store;
	actor: Actor;
}

export interface MailboxRun extends Run {
	account: Account;
	/** The mailbox's id in the store. */
	mailbox: string;
}

export async function startRun(actor: Actor, known: KnownStore, lostId?: string): Promise<Run> {
	const store = await sharedStore();
	await startUpkeep(store);
	if (lostId && lostId === known.safeReplyStoreId) await acceptLoss(store, actor, lostId);
	const run = { store, actor };
	await audited(run, undefined, () => checkStoreId(store, known));
	return run;
}

/** By the credential's host and user alone. A node uses `openMailbox`. */
export function onMailbox(run: Run, account: Account): MailboxRun {
	return { ...run, account, mailbox: mailboxName(run.store, account) };
}

/** Follows a new name of the mailbox to its records. */
export async function openMailbox(run: Run, account: Account): Promise<MailboxRun> {
	const named = onMailbox(run, account);
	return { ...named, mailbox: await mailboxNamed(run.store.sql, named.mailbox) };
}

/** Whose correspondents a run deals with: its mailbox's, or else its workflow's. */
export function scopeOf(run: Run | MailboxRun): string {
	return 'mailbox' in run ? run.mailbox : workflowScope(run.actor.workflow);
}

export function workflowScope(workflow: string | undefined): string {
	return `workflow ${workflow}`;
}

const alreadyAudited = new WeakSet<object>();

/** The backstop: whatever `work` throws leaves one row, which holds a code and never its text. */
export async function audited<T>(
	run: Run | MailboxRun,
	operation: string | undefined,
	work: () => Promise<T>,
): Promise<T> {
	try {
		return await work();
	} catch (error) {
		await auditFailure(run, operation, error);
		throw error;
	}
}

export async function auditFailure(
	run: Run | MailboxRun,
	operation: string | undefined,
	error: unknown,
): Promise<void> {
	if (error instanceof Object) {
		if (alreadyAudited.has(error)) return;
		alreadyAudited.add(error);
	}
	const expected = error instanceof Problem;
	const outcome = error instanceof Denial ? 'denied' : expected ? 'refused' : 'error';
	const details = {
		operation: operation && isOperation(operation) ? operation : undefined,
		reason: expected && isCode(error.code) ? error.code : undefined,
	};
	const about = { mailbox: 'mailbox' in run ? run.mailbox : null };
	// When the store is what failed, the first error is the one worth showing.
	await run.store
		.audit(run.actor, { event: 'operation', outcome, details, about })
		.catch(() => undefined);
}
