import type { Account } from '../account/account';
import { ConnectionPool } from '../connection-pool';
import { ImapSession } from './session';

export const imapSessions = new ConnectionPool<ImapSession>();

/** `work` must not ask for a session itself: it would wait for its own turn to end. */
export function withImap<T>(
	account: Account,
	work: (session: ImapSession) => Promise<T>,
): Promise<T> {
	return imapSessions.use(account.connectionKey, () => ImapSession.open(account.imap), work);
}
