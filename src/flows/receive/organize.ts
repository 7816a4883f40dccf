import { addFlag, moveMessages } from '../../imap/change';
import { openFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { messagesToOrganize, noteOrganized } from '../../ledger/positions';
import type { Watermark } from '../../ledger/watermarks';
import type { Inbox } from './inbox';

const FLAGS = { markRead: '\\Seen', flag: '\\Flagged' };

/** Marks or moves one page of the mail that is done with. False when there is none. */
export async function organize(
	session: ImapSession,
	inbox: Inbox,
	watermark: Watermark,
): Promise<boolean> {
	const { store, actor, settings } = inbox;
	if (!settings.organize) return false;
	const messages = await messagesToOrganize(store.sql, watermark);
	if (!messages.length) return false;

	const folder = await openFolder(session, settings.folder, 'write');
	// Renumbered just now: the UIDs mean other messages, and the next look will notice.
	if (folder.uidValidity !== watermark.uid_validity) return false;
	const uids = [...new Set(messages.map(({ uid }) => uid))].sort((one, other) => one - other);
	if (settings.organize.action === 'move') {
		await moveMessages(session, uids, settings.organize.folder);
	} else {
		await addFlag(session, uids, FLAGS[settings.organize.action]);
	}
	const moved = settings.organize.action === 'move';
	await store.transaction(actor, (tx) => noteOrganized(tx, messages, moved));
	return true;
}
