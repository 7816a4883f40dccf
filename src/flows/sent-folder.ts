import type { Account } from '../account/account';
import { openFolder, specialFolder } from '../imap/folders';
import { findSentMail, type SentMail, type SentQuery } from '../imap/sent-mail';
import type { ImapSession } from '../imap/session';
import { Problem } from '../problem';
import { envelopeAddress } from '../smtp/mime';

const NO_FOLDER = ['noSentFolder', 'folderMissing'];

/** Leaves Sent as the open folder. A mailbox without one has sent nothing. */
export async function searchSent(
	session: ImapSession,
	account: Account,
	queries: SentQuery[],
): Promise<SentMail[]> {
	try {
		const { messages } = await openFolder(session, await specialFolder(session, account, 'sent'));
		const found: SentMail[] = [];
		for (const query of messages ? queries : []) {
			const recipients = [...new Set(query.recipients.map(spelledInSent))];
			found.push(...(await findSentMail(session, { ...query, recipients })));
		}
		return found;
	} catch (error) {
		if (error instanceof Problem && NO_FOLDER.includes(error.code)) return [];
		throw error;
	}
}

export function spelledInSent(address: string): string {
	return envelopeAddress(address).toLowerCase();
}

/** Whether the message is one of the `thread`'s ids, or follows one. */
export function belongsTo({ messageId, references }: SentMail, thread: string[]): boolean {
	return thread.some((id) => id === messageId || references.includes(id));
}
