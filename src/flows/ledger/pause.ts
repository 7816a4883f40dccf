import { changeMailbox } from '../../store/mailboxes';
import { messagesStoppedBy, replayMessage } from '../../store/messages';
import type { Transaction } from '../../store/store';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';

export async function pause(
	tx: Transaction,
	mailbox: string,
	by: 'person' | 'readback',
): Promise<void> {
	await changeMailbox(tx.sql, mailbox, { paused_at: tx.now });
	tx.audit({ event: 'sending', outcome: 'paused', details: { by }, about: { mailbox } });
}

export async function pauseSending(run: MailboxRun): Promise<{ paused: true }> {
	await proveAccess(run.account, 'replyLedger.pause');
	await run.store.transaction(run.actor, (tx) => pause(tx, run.mailbox, 'person'));
	return { paused: true };
}

/** The messages that the pause stopped come again at once. */
export async function resumeSending(run: MailboxRun): Promise<{ paused: false; replayed: number }> {
	const { store, actor, mailbox } = run;
	await proveAccess(run.account, 'replyLedger.resume');
	return await store.transaction(actor, async (tx) => {
		await changeMailbox(tx.sql, mailbox, { paused_at: null });
		tx.audit({
			event: 'sending',
			outcome: 'resumed',
			details: { by: 'person' },
			about: { mailbox },
		});
		const stopped = await messagesStoppedBy(tx.sql, mailbox, 'paused');
		for (const message of stopped) await replayMessage(tx, message);
		return { paused: false, replayed: stopped.length };
	});
}
