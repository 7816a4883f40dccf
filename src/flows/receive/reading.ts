import type { Source } from '../../imap/fetch';
import { handleOf } from '../../imap/handle';
import type { Hold } from '../../ledger/lifecycle';
import { readMailWithFiles } from '../../mail/read-mail';
import { copyKey, keysOfMessage, textKey } from '../mail-keys';
import type { Arrival, Inbox, ReceivedMail } from './inbox';

/** A message that has been fetched and read, but not yet recorded. */
export interface ReadMessage extends Arrival {
	/** Its `contentKey`, until it is found to be a copy of an earlier mail. */
	fingerprint: string;
	contentKey: string;
	headerKey: string;
	copyKey: string | null;
	textKey: string;
	arrivedAt: number;
	/** Someone has read it. */
	seen: boolean;
	hold: Hold | null;
}

export async function read(
	inbox: Inbox,
	uidValidity: string,
	source: Source,
): Promise<ReadMessage> {
	const { folder, reading, attachments } = inbox.settings;
	const { uid, size, arrivedAt } = source;
	const ownAddresses = [inbox.account.from.address];
	const { mail, files } = await readMailWithFiles(source.raw, { ...reading, ownAddresses });
	const received: ReceivedMail = {
		id: null,
		...mail,
		notice: source.tooLarge ? { reason: 'tooLarge' } : mail.notice,
		folder,
		uid,
		handle: handleOf({ folder, uidValidity, uid }),
		receivedAt: new Date(arrivedAt).toISOString(),
		size,
		attempt: 1,
		test: false,
		migrated: false,
		holds: [],
		answered: false,
	};
	if (source.flags.has('\\Answered')) markAnswered(inbox, received);
	const keys = keysOfMessage(inbox.store, source.raw);
	return {
		mail: received,
		files: attachments ? files : [],
		arrivedAt,
		...keys,
		fingerprint: keys.contentKey,
		copyKey: copyKey(inbox.store, mail),
		textKey: textKey(inbox.store, mail),
		seen: source.flags.has('\\Seen'),
		hold: null,
	};
}

export function markAnswered({ settings }: Inbox, mail: ReceivedMail): void {
	mail.answered = true;
	if (!settings.reading.ignoredNotices?.includes('alreadyAnswered')) {
		mail.notice ??= { reason: 'alreadyAnswered' };
	}
}

/** How a hold shows on the item. */
export function markHeld(hold: Hold | null): Pick<ReceivedMail, 'migrated' | 'holds'> {
	return {
		migrated: hold === 'migrated' || hold === 'oldMail',
		holds: hold && hold !== 'migrated' ? [hold] : [],
	};
}
