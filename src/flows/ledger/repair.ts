import { Problem } from '../../problem';
import { changeMessage, findMessage, type Message, replayMessage } from '../../store/messages';
import { aboutReply, changeReply, mayHaveLeft, releaseClaim, repliesTo } from '../../store/replies';
import type { Transaction } from '../../store/store';
import { upkeep } from '../../store/upkeep';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';

async function messageIn({ sql }: Transaction, mailbox: string, id: string): Promise<Message> {
	const message = await findMessage(sql, id.trim());
	if (message?.mailbox === mailbox) return message;
	throw new Problem(
		'unknownMessage',
		'This mailbox has no message with that ID. Use the "id" of a row from the List operation.',
	);
}

/** Has the trigger bring a message again. Asking for it also vouches for one marked as migrated. */
export async function replay(
	run: MailboxRun,
	id: string,
): Promise<{ id: string; state: 'waiting' }> {
	await proveAccess(run.account, 'replyLedger.replay');
	return await run.store.transaction(run.actor, async (tx) => {
		const message = await messageIn(tx, run.mailbox, id);
		const [reply] = await repliesTo(tx.sql, run.mailbox, [message.fingerprint]);
		if (reply && mayHaveLeft(reply)) {
			throw new Problem(
				'alreadyAnswered',
				'A reply to this message has been sent, or may have been, so it is not replayed. If it is uncertain, use Resolve Uncertain.',
			);
		}
		if (reply) await releaseClaim(tx.sql, reply.id);
		await changeMessage(tx.sql, message.id, { migrated: 0 });
		await replayMessage(tx, message);
		return { id: message.id, state: 'waiting' };
	});
}

/** A person's word on a reply whose fate is unknown. If it did not go, its message comes again. */
export async function resolveUncertain(
	run: MailboxRun,
	id: string,
	outcome: 'sent' | 'notSent',
): Promise<{ id: string; state: 'sent' | 'waiting' }> {
	await proveAccess(run.account, 'replyLedger.resolve');
	await upkeep(run.store);
	return await run.store.transaction(run.actor, async (tx) => {
		const message = await messageIn(tx, run.mailbox, id);
		const [reply] = await repliesTo(tx.sql, run.mailbox, [message.fingerprint]);
		if (reply?.state !== 'uncertain') {
			throw new Problem(
				'notUncertain',
				'This message has no uncertain reply. List the state Uncertain to see those that have; one that is still being sent can take five minutes to show there.',
			);
		}
		tx.audit({ event: 'resolved', outcome, details: { by: 'person' }, about: aboutReply(reply) });
		if (outcome === 'sent') {
			await changeReply(tx.sql, reply.id, { state: 'sent' });
			return { id: message.id, state: 'sent' };
		}
		await releaseClaim(tx.sql, reply.id);
		await replayMessage(tx, message);
		return { id: message.id, state: 'waiting' };
	});
}
