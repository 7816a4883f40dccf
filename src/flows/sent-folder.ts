import type { Account } from '../account/account';
import { type FolderState, openFolder, specialFolder } from '../imap/folders';
import { findSentMail, type SentMail, type SentQuery } from '../imap/sent-mail';
import type { ImapSession } from '../imap/session';
import { Problem } from '../problem';
import { envelopeAddress } from '../smtp/mime';

const NO_FOLDER = ['noSentFolder', 'folderMissing'];

/** Null for a mailbox without one, which has sent nothing. */
export async function openSent(
	session: ImapSession,
	account: Account,
): Promise<FolderState | null> {
	try {
		return await openFolder(session, await specialFolder(session, account, 'sent'));
	} catch (error) {
		if (error instanceof Problem && NO_FOLDER.includes(error.code)) return null;
		throw error;
	}
}

/** Leaves Sent as the open folder. */
export async function searchSent(
	session: ImapSession,
	account: Account,
	queries: SentQuery[],
): Promise<SentMail[]> {
	const found: SentMail[] = [];
	for (const query of (await openSent(session, account))?.messages ? queries : []) {
		const recipients = [...new Set(query.recipients.map(spelledInSent))];
		found.push(...(await findSentMail(session, { ...query, recipients })));
	}
	return found.map((sent) => withOwnersWord(account, sent));
}

/** A shop's order confirmations lie in Sent with no header that calls them automatic. */
export function withOwnersWord({ automaticMail }: Account, sent: SentMail): SentMail {
	const names = (entry: string): boolean => sent.from === entry || sent.subject.startsWith(entry);
	const isNamed = !sent.marker && automaticMail.some((entry) => names(entry.toLowerCase()));
	return isNamed ? { ...sent, automatic: true } : sent;
}

export function spelledInSent(address: string): string {
	return envelopeAddress(address).toLowerCase();
}

/** Whether the message is one of the `thread`'s ids, or follows one. */
export function belongsTo({ messageId, references }: SentMail, thread: string[]): boolean {
	return thread.some((id) => id === messageId || references.includes(id));
}
