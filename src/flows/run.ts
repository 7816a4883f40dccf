import type { Account } from '../account/account';
import { isCode } from '../audit/events';
import { Denial, isOperation } from '../guard/grants';
import { Problem } from '../problem';
import { mailboxId } from '../store/mailboxes';
import { sharedStore } from '../store/shared';
import type { Store } from '../store/store';
import type { Actor } from '../store/trail';
import { acceptLoss, checkTripwire, type Tripwire } from '../store/tripwire';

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

export async function startRun(actor: Actor, tripwire: Tripwire, lostId?: string): Promise<Run> {
	const store = await sharedStore();
	if (lostId && lostId === tripwire.safeReplyStoreId) await acceptLoss(store, actor, lostId);
	const run = { store, actor };
	await audited(run, undefined, () => checkTripwire(store, tripwire));
	return run;
}

export function onMailbox(run: Run, account: Account): MailboxRun {
	return { ...run, account, mailbox: mailboxId(run.store, account) };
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
