import {
	aboutMessage,
	findMessage,
	type Message,
	messagesWithHeaders,
} from '../../ledger/messages';
import { acceptDifference, dismissMessage, replayMessage } from '../../ledger/corrections';
import {
	isOpen,
	changedReplies,
	answersInFull,
	mayHaveLeft,
	repliesTo,
} from '../../ledger/replies';
import { releaseClaim, resolveAsNotSent, resolveAsSent } from '../../ledger/sending';
import { adopt, handOver, isStopped, retire } from '../../ledger/triggers';
import { upkeep } from '../../ledger/upkeep';
import { Problem } from '../../problem';
import type { Reader, Transaction } from '../../store/store';
import { findWatermark, watermarksOf } from '../../ledger/watermarks';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';
import { allow, allowed } from '../allow-lists';
import { lookForAnswer } from '../reply/review';

export interface Replayed {
	/** Another one than was asked for, where another trigger brings the message. */
	id: string;
	state: 'waiting';
	triggerRunning: boolean;
	detail?: string;
}

/** A message that is not brought again. It is a result, so that the rest of a list goes on. */
export interface NotReplayed {
	id: string;
	state: 'refused';
	reason: 'alreadyAnswered' | 'answeredMeanwhile';
	detail: string;
}

export async function messageIn({ sql }: Reader, mailbox: string, id: string): Promise<Message> {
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
	const replayed = (await findMessage(tx.sql, message.id)) as Message;
	await handOver(tx, message);
	const known = await messagesWithHeaders(
		tx.sql,
		heir.id,
		message.header_key ? [message.header_key] : [],
	);
	// Only this row knows of a partial answer or a person's reply.
	const own =
		message.decision || message.approval ? undefined : known.find(({ uid }) => uid === message.uid);
	if (own) await replayMessage(tx, own, hold);
	const id = own?.id ?? (await adopt(tx, heir, replayed, message.organize));
	return {
		...waiting,
		id,
		detail: `Its own trigger has stopped, so the workflow ${heir.workflow} gets the message.`,
	};
}

/** Has a trigger bring a message again. Asking for it also vouches for one that the trigger holds. */
export async function replay(run: MailboxRun, id: string): Promise<Replayed | NotReplayed> {
	await proveAccess(run.account, 'replyLedger.replay');
	await lookForAnswer(run, await messageIn(run.store, run.mailbox, id));
	return await run.store.transaction(run.actor, (tx) => replayIn(tx, run.mailbox, id));
}

/** After a partial answer, only the rest is answered. */
export async function replayIn(
	tx: Transaction,
	mailbox: string,
	id: string,
): Promise<Replayed | NotReplayed> {
	const message = await messageIn(tx, mailbox, id);
	const replies = await repliesTo(tx.sql, message);
	const refused = (reason: NotReplayed['reason'], detail: string): NotReplayed => {
		tx.audit({
			event: 'operation',
			outcome: 'refused',
			details: { operation: 'replyLedger.replay', reason },
			about: aboutMessage(message),
		});
		return { id: message.id, state: 'refused', reason, detail };
	};
	if (replies.some((it) => isOpen(it) || (mayHaveLeft(it) && answersInFull(it)))) {
		return refused(
			'alreadyAnswered',
			'A reply to this message has been sent, or may have been, so it is not replayed. If it is uncertain, use Resolve Uncertain.',
		);
	}
	if (message.outcome === 'answered' || message.notice === 'alreadyAnswered')
		return refused(
			'answeredMeanwhile',
			'A person has answered this message, so it is not replayed.',
		);
	for (const reply of replies) if (!mayHaveLeft(reply)) await releaseClaim(tx, reply.id);
	return await bringAgain(tx, message, null);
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
		const reply = (await repliesTo(tx.sql, message)).find(({ state }) => state === 'uncertain');
		if (!reply) {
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
		if ((await repliesTo(tx.sql, message)).some(isOpen)) {
			throw new Problem(
				'stillUncertain',
				'The reply to this message may or may not have gone out. Use Resolve Uncertain instead.',
			);
		}
		await dismissMessage(tx, message);
	});
	return { id, dismissed: true };
}

/** Allows the footer that a readback found under the message's reply, so that nobody has to type it. */
export async function allowFooter(
	run: MailboxRun,
	id: string,
): Promise<{ id: string; footers: string[] }> {
	await proveAccess(run.account, 'replyLedger.allowFooter');
	return await run.store.transaction(run.actor, async (tx) => {
		const message = await messageIn(tx, run.mailbox, id);
		const changed = await changedReplies(tx, run.mailbox);
		const footers = changed
			.filter(({ reply }) => reply.message === message.id)
			.flatMap((it) => it.footers);
		if (!footers.length) {
			throw new Problem(
				'noFooter',
				'No reply to this message landed with only a footer added, so there is nothing to allow. List Sent but Changed to see what differed.',
			);
		}
		await allow(tx, run.mailbox, 'footers', footers);
		const all = await allowed(tx, run.mailbox, 'footers');
		for (const { reply, footers: own } of changed) {
			if (own.length && own.every((it) => all.includes(it))) await acceptDifference(tx, reply);
		}
		return { id: message.id, footers };
	});
}
