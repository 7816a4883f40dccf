import type { MailboxRun } from '../run';

/** Written before the mailbox is touched, so that a call that is killed has left a row too. */
export async function auditStart(run: MailboxRun, operation: string): Promise<void> {
	await run.store.audit(run.actor, {
		event: 'operation',
		outcome: 'started',
		details: { operation },
		about: { mailbox: run.mailbox },
	});
}
