import { imapSessions } from '../imap/shared-session';
import { smtpSessions } from '../smtp/session';
import { closeSharedStores } from '../store/shared';

/** Closes what the nodes keep open between executions, for a program that runs them itself. */
export async function shutdown(): Promise<void> {
	await Promise.all([imapSessions.closeAll(), smtpSessions.closeAll()]);
	await closeSharedStores();
}
