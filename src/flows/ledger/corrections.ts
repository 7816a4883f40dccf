import { findMessage, type Message, messagesWithHeaders } from '../../ledger/messages';
import { dismissMessage, replayMessage } from '../../ledger/corrections';
import { mayHaveLeft, replyTo } from '../../ledger/replies';
import { releaseClaim, resolveAsNotSent, resolveAsSent } from '../../ledger/sending';
import { adopt, handOver, isStopped, retire } from '../../ledger/triggers';
import { upkeep } from '../../ledger/upkeep';
import { Problem } from '../../problem';
import type { Transaction } from '../../store/store';
import { findWatermark, watermarksOf } from '../../store/watermarks';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';

export interface Replayed {
	/** Another one than was asked for, where another trigger brings the message. */
	id: string;
	state: 'waiting';
	triggerRunning: boolean;
	detail?: string;
}

async function messageIn({ sql }: Transaction, mailbox: string, id: string): Promise<Message> {
	const message = await findMessage(sql, id.trim());
	if (message?.mailbox === mailbox) return message;
	throw new Problem(
		'unknownMessage',
		'This mailbox has no message with that ID. Use the "id" of a row from the List operation.',
	);
}

/** By its own trigger, or else by one that runs on its folder. */
async function bringAgain(
	tx: Transaction,
	message: Message,
	hold: Message['hold'],
): Promise<Replayed> {
	await replayMessage(tx, message, hold);
	const running = (await watermarksOf(tx.sql, message.mailbox)).filter((it) => !isStopped(tx, it));
	const waiting = { id: message.id, state: 'waiting', triggerRunning: true } as const;
	if (running.some(({ id }) => id === message.watermark)) return waiting;

	const heir = running.findLast(
		(it) => it.folder === message.folder && it.uid_validity === message.uid_validity,
	);
	if (!heir) {
		const detail = `No Inbox Trigger runs on "${message.folder}", so the message comes only once its workflow is published again.`;
		return { ...waiting, triggerRunning: false, detail };
	}
	await handOver(tx, message);
	const known = await messagesWithHeaders(
		tx.sql,
		heir.id,
		message.header_key ? [message.header_key] : [],
	);
	const own = known.find(({ uid }) => uid === message.uid);
	if (own) await replayMessage(tx, own, hold);
	const id = own?.id ?? (await adopt(tx, heir, { ...message, hold }, message.organize));
	return {
		...waiting,
		id,
		detail: `Its own trigger has stopped, so the workflow ${heir.workflow} gets the message.`,
	};
}

/** Has a trigger bring a message again. Asking for it also vouches for one that the trigger holds. */
export async function replay(run: MailboxRun, id: string): Promise<Replayed> {
	await proveAccess(run.account, 'replyLedger.replay');
	return await run.store.transaction(run.actor, async (tx) => {
		const message = await messageIn(tx, run.mailbox, id);
		const reply = await replyTo(tx.sql, message);
		if (mayHaveLeft(reply)) {
			throw new Problem(
				'alreadyAnswered',
				'A reply to this message has been sent, or may have been, so it is not replayed. If it is uncertain, use Resolve Uncertain.',
			);
		}
		if (reply) await releaseClaim(tx, reply.id);
		return await bringAgain(tx, message, null);
	});
}

/** A person's word on a reply whose fate is unknown. If it did not go, its message comes again. */
export async function resolveUncertain(
	run: MailboxRun,
	id: string,
	outcome: 'sent' | 'notSent',
): Promise<Replayed | { id: string; state: 'sent' }> {
	await proveAccess(run.account, 'replyLedger.resolve');
	await upkeep(run.store);
	return await run.store.transaction(run.actor, async (tx) => {
		const message = await messageIn(tx, run.mailbox, id);
		const reply = await replyTo(tx.sql, message);
		if (reply?.state !== 'uncertain') {
			throw new Problem(
				'notUncertain',
				'This message has no uncertain reply. List the state Uncertain to see those that have; one that is still being sent can take five minutes to show there.',
			);
		}
		if (outcome === 'sent') {
			await resolveAsSent(tx, reply, 'person');
			return { id: message.id, state: 'sent' };
		}
		await resolveAsNotSent(tx, reply);
		return await bringAgain(tx, message, message.hold);
	});
}

/** The owner's word that a message, or a trigger that has stopped, needs nothing more. */
export async function dismiss(
	run: MailboxRun,
	given: string,
): Promise<{ id: string; dismissed: true }> {
	await proveAccess(run.account, 'replyLedger.dismiss');
	const id = given.trim();
	await run.store.transaction(run.actor, async (tx) => {
		const watermark = await findWatermark(tx.sql, id);
		if (watermark?.mailbox === run.mailbox) return await retire(tx, watermark);
		const message = await messageIn(tx, run.mailbox, id);
		const reply = await replyTo(tx.sql, message);
		if (reply?.state === 'uncertain' || reply?.state === 'claimed') {
			throw new Problem(
				'stillUncertain',
				'The reply to this message may or may not have gone out. Use Resolve Uncertain instead.',
			);
		}
		await dismissMessage(tx, message, reply);
	});
	return { id, dismissed: true };
}
