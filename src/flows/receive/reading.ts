import type { Source } from '../../imap/fetch';
import { handleOf } from '../../imap/handle';
import type { Hold } from '../../ledger/lifecycle';
import type { ReadOptions, Mail } from '../../mail/message';
import { readMailWithFiles } from '../../mail/read-mail';
import { withListedForms } from '../allow-lists';
import { visitorOf, isListedForm } from '../../reply/check-mail';
import { type Addressing, addressingOf } from '../../reply/addressing';
import { findChain } from '../chain';
import { isOwnersThread } from '../desk-address';
import { copyKey, keysOfMessage, textKey } from '../mail-keys';
import type { MailboxRun } from '../run';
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

/** A message as this mailbox got it: whom it was written to, and whether by a form that is listed. */
export async function readAs(
	{ store, account, mailbox }: MailboxRun,
	raw: Buffer,
	reading: ReadOptions,
	forms?: string[],
): Promise<{ mail: Mail & Addressing; files: Arrival['files'] }> {
	const ownAddresses = account.addresses.map(({ address }) => address);
	const { mail, files } = await readMailWithFiles(raw, { ...reading, ownAddresses });
	const addressed = { ...mail, ...addressingOf(mail, account.addresses, account.colleagues) };
	if (mail.notice && visitorOf(mail)) {
		// A workflow that is published anew may have listed more, without restarting its trigger.
		const current = (await findChain(store, mailbox))?.reply.replyToSenders ?? [];
		const typed = { replyToSenders: [...(forms ?? []), ...current] };
		const { replyToSenders } = await withListedForms({ store, mailbox }, typed);
		if (isListedForm(mail, replyToSenders)) addressed.notice = null;
	}
	if (isOwnersThread(store, mailbox, mail)) addressed.notice = { reason: 'ownMail' };
	return { mail: addressed, files };
}

export async function read(
	inbox: Inbox,
	uidValidity: string,
	source: Source,
): Promise<ReadMessage> {
	const { folder, reading, attachments, forms } = inbox.settings;
	const { uid, size, arrivedAt } = source;
	const { mail, files } = await readAs(inbox, source.raw, reading, forms);
	const received: ReceivedMail = {
		id: null,
		mailbox: inbox.mailbox,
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
