import type { Source } from '../../imap/fetch';
import { handleOf } from '../../imap/handle';
import { identityOf } from '../../mail/identity';
import { readMailWithFiles } from '../../mail/read-mail';
import type { Reader } from '../../store/store';
import type { Arrival, Inbox, ReceivedMail } from './inbox';

/** A message that has been fetched and read, but not yet recorded. */
export interface Reading extends Arrival {
	fingerprint: string;
	headerKey: string;
	arrivedAt: number;
}

export function keysOfMessage(
	{ keys }: Reader,
	raw: Buffer,
): Pick<Reading, 'fingerprint' | 'headerKey'> {
	const { content, headers } = identityOf(raw);
	return {
		fingerprint: keys.keyFor('fingerprint', content),
		headerKey: keys.keyFor('headers', headers),
	};
}

export async function read(inbox: Inbox, uidValidity: string, source: Source): Promise<Reading> {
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
		answered: false,
	};
	if (source.flags.has('\\Answered')) markAnswered(inbox, received);
	return {
		mail: received,
		files: attachments ? files : [],
		arrivedAt,
		...keysOfMessage(inbox.store, source.raw),
	};
}

export function markAnswered({ settings }: Inbox, mail: ReceivedMail): void {
	mail.answered = true;
	if (!settings.reading.ignoredNotices?.includes('alreadyAnswered')) {
		mail.notice ??= { reason: 'alreadyAnswered' };
	}
}
