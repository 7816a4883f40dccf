import { addFlag, moveMessages } from '../../imap/change';
import { openFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { changeMessage, messagesToOrganize } from '../../store/messages';
import type { Inbox } from './inbox';

const FLAGS = { markRead: '\\Seen', flag: '\\Flagged' };

/** Marks or moves one page of the mail that is done with. False when there is none. */
export async function organize(
	session: ImapSession,
	inbox: Inbox,
	uidValidity: string,
): Promise<boolean> {
	const { store, actor, settings, mailbox } = inbox;
	if (!settings.organize) return false;
	const messages = await messagesToOrganize(store.sql, inbox.id, uidValidity);
	if (!messages.length) return false;

	const folder = await openFolder(session, settings.folder, 'write');
	// Renumbered just now: the UIDs mean other messages, and the next look will notice.
	if (folder.uidValidity !== uidValidity) return false;
	const uids = [...new Set(messages.map(({ uid }) => uid))].sort((one, other) => one - other);
	if (settings.organize.action === 'move') {
		await moveMessages(session, uids, settings.organize.folder);
	} else {
		await addFlag(session, uids, FLAGS[settings.organize.action]);
	}
	await store.transaction(actor, async (tx) => {
		for (const { id } of messages) await changeMessage(tx.sql, id, { organize: null });
		const details = { messages: messages.length };
		tx.audit({ event: 'handled', outcome: 'organized', details, about: { mailbox } });
	});
	return true;
}
