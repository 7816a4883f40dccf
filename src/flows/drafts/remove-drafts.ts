import { denial } from '../../account/grants';
import { deleteMessages } from '../../imap/change';
import { openFolder } from '../../imap/folders';
import { placeOf } from '../../imap/handle';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { markRemoved, outdatedDrafts } from '../../ledger/drafts';
import { Problem } from '../../problem';
import type { MailboxRun } from '../run';

/**
 * Deletes our drafts for mail that needs them no more. A message never changes under its UID
 * (RFC 9051, 2.3.1.1), so a draft that someone has edited is another message, and stays.
 * One that the server will not delete is tried again next time.
 */
export async function removeOutdatedDrafts(run: MailboxRun, session?: ImapSession): Promise<void> {
	const { store, actor, account, mailbox } = run;
	if (denial(account.permissions, 'mailbox.saveDraft')) return;
	const drafts = await outdatedDrafts(store.sql, mailbox);
	if (!drafts.length) return;

	const remove = async (open: ImapSession): Promise<void> => {
		for (const { id, handle } of drafts) {
			const { folder, uidValidity, uid } = placeOf(handle);
			const opened = await openFolder(open, folder, 'write').catch((error: unknown) => {
				if (error instanceof Problem && error.code === 'folderMissing') return null;
				throw error;
			});
			if (opened?.uidValidity === uidValidity) await deleteMessages(open, [uid]);
			await store.transaction(actor, (tx) => markRemoved(tx, mailbox, id));
		}
	};
	await (session ? remove(session) : withImap(account, remove)).catch((error: unknown) => {
		if (!(error instanceof Problem)) throw error;
	});
}
