import { appendMessage } from '../../imap/change';
import { ensureFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import type { Reply } from '../../outgoing/reply';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import type { MailboxRun } from '../run';

/** Files a note to the owner, unread. */
export async function fileNote(
	{ store, account }: MailboxRun,
	session: ImapSession,
	folder: string,
	note: Reply,
): Promise<void> {
	const origin = { from: account.from, id: newId(), date: new Date(store.now), automatic: true };
	const { raw } = await composeMessage(note, origin);
	await appendMessage(session, await ensureFolder(session, folder), raw, []);
}
