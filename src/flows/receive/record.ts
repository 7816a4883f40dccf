import type { Received } from '../../ledger/deliveries';
import { answersAmong, answersInFull } from '../../ledger/replies';
import { isDoubtful } from '../../mail/notice-reasons';
import { correspondentsFor, labelFor } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import { addressingKey, messageIdKey } from '../mail-keys';
import type { Inbox } from './inbox';
import { markAnswered, markHeld, type ReadMessage } from './reading';

export interface Entry {
	id: string;
	attempt: number;
	reading: ReadMessage;
	/** Its row waits for a person. */
	waits?: boolean;
}

/** Tells each item what the store knows, and gives what the store is to know of it. */
export async function contentsOf(
	tx: Transaction,
	inbox: Inbox,
	entries: Entry[],
): Promise<Received[]> {
	const fingerprints = entries.map(({ reading }) => reading.fingerprint);
	const answers = await answersAmong(tx.sql, inbox.mailbox, fingerprints);
	const mails = entries.map(({ reading }) => reading.mail);
	const correspondents = await correspondentsFor(tx, inbox.mailbox, mails);
	const when = inbox.settings.organize?.when ?? null;

	return entries.map(({ id, attempt, reading, waits }, index) => {
		const { mail, hold } = reading;
		const answer = answers.get(reading.fingerprint);
		// After a partial answer, its own row and any that waits still owe the rest.
		if (answer && (answersInFull(answer) || (answer.message !== id && !waits)))
			markAnswered(inbox, mail);
		Object.assign(mail, { id, attempt }, markHeld(hold));
		const isDone = answer?.state === 'sent' && answer.route === 'answer';
		return {
			id,
			uid: mail.uid,
			bodyBytes: Buffer.byteLength(mail.fullText),
			doubtful: isDoubtful(mail.notice) && !mail.answered && !reading.hold,
			content: {
				fingerprint: reading.fingerprint,
				content_key: reading.contentKey,
				header_key: reading.headerKey,
				copy_key: reading.copyKey,
				text_key: reading.textKey,
				message_id_key: mail.messageId && messageIdKey(tx, mail.messageId),
				envelope_key: addressingKey(tx, mail),
				correspondent: correspondents[index].id,
				label: labelFor(correspondents[index], mail),
				notice: mail.notice?.reason ?? null,
				hold,
				arrived_at: reading.arrivedAt,
				organize: when && isDone ? 'handled' : when,
			},
		};
	});
}
