import type { Operation } from '../../account/grants';
import type { MailboxRun, Run } from '../run';

export async function auditDone(
	run: Run | MailboxRun,
	operation: Operation,
	results: number,
): Promise<void> {
	await run.store.audit(run.actor, {
		event: 'operation',
		outcome: 'done',
		details: { operation, results },
		about: { mailbox: 'mailbox' in run ? run.mailbox : null },
	});
}
