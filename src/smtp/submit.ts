import type { Account } from '../account/account';
import { MINUTE } from '../duration';
import type { Composed } from './mime';
import { SmtpSession, smtpSessions, type Submission } from './session';

export type Submit = (message: Composed, witness?: string) => Promise<Submission>;

/** For a second connection too, so that a claim this old is no longer in anyone's hands. */
const SUBMIT_DEADLINE = 3 * MINUTE;
/** The server's word for closing a connection, as after its limit of messages (RFC 5321, 3.8). */
const CLOSING = 421;

/** Connects and logs in before `work` starts. */
export function withSmtp<T>(account: Account, work: (submit: Submit) => Promise<T>): Promise<T> {
	return smtpSessions.use(
		account.connectionKey,
		() => SmtpSession.open(account.smtp),
		(session, reopen) =>
			work(async (message, witness) => {
				const deadline = performance.now() + SUBMIT_DEADLINE;
				const keptOpen = session.used;
				const first = await session.submit(message, witness, deadline);
				if (!keptOpen || !lostUnsent(first)) return first;
				const fresh = await reopen().catch(() => null);
				return fresh ? await fresh.submit(message, witness, deadline) : first;
			}),
	);
}

/** The line ended, and the server is known not to have taken the message. */
function lostUnsent(submission: Submission): boolean {
	return submission.status === 'rejected' && (submission.code ?? CLOSING) === CLOSING;
}
