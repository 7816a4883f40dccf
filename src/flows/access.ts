import type { Account } from '../account/account';
import { assertAllowed, denial, grantDenial, type Operation } from '../account/grants';
import { listFolders } from '../imap/folders';
import { ImapSession } from '../imap/session';
import { withImap } from '../imap/shared-session';
import { assertPlainAddress } from '../outgoing/reply';
import { Problem } from '../problem';
import { SmtpSession } from '../smtp/session';
import { withSmtp } from '../smtp/submit';

/** Anyone can type a host and a user into a credential, so records are shown only after a login. */
export async function proveAccess(account: Account, operation: Operation): Promise<void> {
	assertAllowed(account.permissions, operation);
	await withImap(account, async () => undefined);
}

/** An account lasts for one run of a node, so a batch costs one login even when it is refused. */
const smtpTrials = new WeakMap<Account, Promise<Problem | null>>();

/** What would keep a live run from logging in to SMTP. Nothing is tried until Send is granted. */
export async function trySmtpLogin(account: Account): Promise<Problem | null> {
	if (denial(account.permissions, 'sendReply.live')) return null;
	const trial =
		smtpTrials.get(account) ??
		withSmtp(account, async () => null).catch((error: unknown) => {
			if (error instanceof Problem) return error;
			throw error;
		});
	smtpTrials.set(account, trial);
	return await trial;
}

/** The folders that a picker may offer: exactly those that a run of the operation accepts. */
export async function allowedFolders(account: Account, operation: string): Promise<string[]> {
	assertAllowed(account.permissions, operation);
	const folders = await withImap(account, listFolders);
	return folders.filter((folder) => !denial(account.permissions, operation, { folder }));
}

/** Tries IMAP and, once Send is granted, SMTP. Nothing is sent. */
export async function testAccount(account: Account): Promise<{ ok: boolean; message: string }> {
	// No mail arrives without Read, so a login alone would be a false comfort.
	const unread = grantDenial(account.permissions, 'read');
	if (unread) return { ok: false, message: unread.message };
	const attempt = async (
		protocol: string,
		open: () => Promise<{ close(): Promise<void> }>,
	): Promise<{ ok: boolean; text: string }> => {
		try {
			await (await open()).close();
			return { ok: true, text: `${protocol} works.` };
		} catch (error) {
			return { ok: false, text: `${protocol} failed: ${(error as Error).message}` };
		}
	};
	const results = await Promise.all([
		attempt('IMAP', () => ImapSession.open(account.imap)),
		denial(account.permissions, 'sendReply.live')
			? { ok: true, text: 'SMTP was not tried, since Send is not allowed.' }
			: attempt('SMTP', () => {
					assertPlainAddress(account.from.address, 'The From Address');
					return SmtpSession.open(account.smtp);
				}),
	]);
	return { ok: results.every(({ ok }) => ok), message: results.map(({ text }) => text).join(' ') };
}
