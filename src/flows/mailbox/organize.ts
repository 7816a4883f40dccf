import { assertAllowed } from '../../account/grants';
import { addFlag, moveMessages, removeFlag } from '../../imap/change';
import { fetchHeaders } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { handleOf, messageGone, openPlace, type Place } from '../../imap/handle';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { noteMoved } from '../../ledger/positions';
import type { MailboxRun } from '../run';

export const FLAG_CHANGES = {
	flagged: [addFlag, '\\Flagged'],
	unflagged: [removeFlag, '\\Flagged'],
	read: [addFlag, '\\Seen'],
	unread: [removeFlag, '\\Seen'],
} as const;

export type FlagChange = keyof typeof FLAG_CHANGES;

/** The `organized` of the Mailbox's item: where the message is now. */
export interface Organized {
	folder: string;
	/** Null where the server does not say where it moved the message. */
	handle: string | null;
}

export async function flagMessage(
	{ store, actor, account, mailbox }: MailboxRun,
	place: Place,
	change: FlagChange,
): Promise<Organized> {
	const operation = 'mailbox.flag';
	assertAllowed(account.permissions, operation, place);
	const [apply, flag] = FLAG_CHANGES[change];
	await withImap(account, async (session) => {
		await openMessage(session, place);
		await apply(session, [place.uid], flag);
	});
	await store.audit(actor, {
		event: 'operation',
		outcome: 'done',
		details: { operation },
		about: { mailbox },
	});
	return { folder: place.folder, handle: handleOf(place) };
}

export async function moveMessage(
	{ store, actor, account, mailbox }: MailboxRun,
	place: Place,
	folder: string,
): Promise<Organized> {
	const operation = 'mailbox.move';
	assertAllowed(account.permissions, operation, place);
	assertAllowed(account.permissions, operation, { folder });
	const [moved] = await withImap(account, async (session) => {
		// For its error, which names a missing folder.
		await openFolder(session, folder);
		await openMessage(session, place);
		return folder === place.folder ? [place] : await moveMessages(session, [place.uid], folder);
	});
	await store.transaction(actor, async (tx) => {
		if (folder !== place.folder) await noteMoved(tx, mailbox, place);
		tx.audit({ event: 'operation', outcome: 'done', details: { operation }, about: { mailbox } });
	});
	return { folder, handle: moved ? handleOf(moved) : null };
}

/** A server answers OK to a change of a UID that it does not have. */
async function openMessage(session: ImapSession, place: Place): Promise<void> {
	await openPlace(session, place, 'write');
	if (!(await fetchHeaders(session, { uids: [place.uid] }, false)).length) throw messageGone();
}
