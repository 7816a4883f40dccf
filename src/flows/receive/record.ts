import { newId } from '../../store/cipher';
import { correspondentsFor, labelFor } from '../../store/correspondents';
import { aboutMessage, LEASE, type Message, RETRY_DELAYS } from '../../store/messages';
import { mayHaveLeft, repliesTo } from '../../store/replies';
import type { Transaction } from '../../store/store';
import { envelopeKey } from '../envelope';
import type { Inbox } from './inbox';
import { markAnswered, type Reading } from './reading';

/** A message that the server lists but would not hand over. It is tried again like any other. */
export function unreadRow(
	{ now }: Transaction,
	inbox: Inbox,
	uid_validity: string,
	uid: number,
): Message {
	return {
		id: newId(),
		watermark: inbox.id,
		mailbox: inbox.mailbox,
		uid_validity,
		uid,
		fingerprint: null,
		header_key: null,
		envelope_key: null,
		correspondent: null,
		label: null,
		notice: null,
		migrated: 0,
		arrived_at: now,
		received_at: now,
		state: 'pending',
		attempt: 1,
		delivery: null,
		due_at: now + RETRY_DELAYS[0],
		outcome: null,
		reason: 'unread',
		organize: inbox.settings.organize?.when ?? null,
	};
}

/** Fills in each row for a delivery, audits it, and tells the item what the store knows. */
export async function startRunning(
	tx: Transaction,
	inbox: Inbox,
	entries: { row: Message; reading: Reading }[],
	delivery: string,
): Promise<Message[]> {
	const fingerprints = entries.map(({ reading }) => reading.fingerprint);
	const replies = await repliesTo(tx.sql, inbox.mailbox, fingerprints);
	const answered = new Set(replies.filter(mayHaveLeft).map((reply) => reply.fingerprint));
	const mails = entries.map(({ reading }) => reading.mail);
	const correspondents = await correspondentsFor(tx, inbox.mailbox, mails);

	return entries.map(({ row, reading }, index) => {
		const { mail } = reading;
		if (answered.has(reading.fingerprint)) markAnswered(inbox, mail);
		Object.assign(mail, { id: row.id, attempt: row.attempt, migrated: row.migrated === 1 });
		const running: Message = {
			...row,
			fingerprint: reading.fingerprint,
			header_key: reading.headerKey,
			envelope_key: envelopeKey(tx, mail),
			correspondent: correspondents[index].id,
			label: labelFor(correspondents[index], mail),
			notice: mail.notice?.reason ?? null,
			arrived_at: reading.arrivedAt,
			state: 'running',
			delivery,
			due_at: tx.now + LEASE,
			reason: null,
		};
		tx.audit({
			event: 'received',
			outcome: mail.notice ? 'notice' : 'mail',
			details: {
				reason: mail.notice?.reason,
				bodyBytes: Buffer.byteLength(mail.fullText),
				attempt: row.attempt,
				migrated: mail.migrated || undefined,
			},
			about: aboutMessage(running),
		});
		return running;
	});
}
