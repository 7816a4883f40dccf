import { findMessage, type Message } from '../../ledger/messages';
import { isAnswered } from '../../ledger/replies';
import { Problem } from '../../problem';
import { addressingKey } from '../mail-keys';
import type { ReceivedMail } from '../receive/inbox';
import { markHeld } from '../receive/reading';
import type { Run } from '../run';

/** An item's mail, corrected by what the store knows. `message` is null in a manual test. */
export interface KnownMail {
	mail: ReceivedMail;
	message: Message | null;
}

/** What decides whether mail may be answered comes from the store, where no item can change it. */
export async function knownMail({ store }: Run, mail: ReceivedMail): Promise<KnownMail> {
	if (!mail.id) return { mail, message: null };
	const message = await findMessage(store.sql, String(mail.id));
	if (!message) {
		throw new Problem(
			'unknownMessage',
			'This store has no record of the message. Its sender may have been erased; in queue mode, check that every worker has the same SAFE_REPLY_DATABASE_URL.',
		);
	}
	if (message.envelope_key !== addressingKey(store, mail)) {
		throw new Problem(
			'mailEdited',
			'The sender, subject or thread of "mail" was changed after the Inbox Trigger. Leave that field as it is.',
		);
	}
	const recorded = {
		mailbox: message.mailbox,
		notice: message.notice && { reason: message.notice, doubtful: message.waiting_since !== null },
		...markHeld(message.hold),
		answered: mail.answered || (await isAnswered(store.sql, message)),
	};
	return { mail: { ...mail, ...recorded }, message };
}
