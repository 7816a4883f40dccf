import { findReply, type ReplyRow, type SentText, unverifiedReplies } from '../../ledger/replies';
import { openSealed } from '../../store/correspondents';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';
import { type Expectation, inspect } from './inspect';
import { recordAll } from './record';
import { readbackEvent, type ReadbackResult, type ReadbackSettings, unverified } from './result';

const MAX_UNVERIFIED = 500;

/** Reads back the replies that items name, in their order. A manual run changes no reply's record. */
export async function readBackReplies(
	run: MailboxRun,
	ids: unknown[],
	settings: ReadbackSettings,
): Promise<ReadbackResult[]> {
	await proveAccess(run.account, 'sentReadback.reply');
	const rows: (ReplyRow | null)[] = [];
	for (const id of ids) {
		rows.push(typeof id === 'string' ? await findReply(run.store.sql, run.mailbox, id) : null);
	}
	const results = await readBack(run, rows, settings, 'sentReadback.reply');
	await run.store.transaction(run.actor, async (tx) => {
		if (!run.actor.manual) return await recordAll(tx, run, results, settings);
		for (const result of results)
			tx.audit({ ...readbackEvent(result), about: { mailbox: run.mailbox } });
	});
	return results;
}

/** Looks once more for every reply that this source has not shown yet. */
export async function readBackUnverified(
	run: MailboxRun,
	settings: ReadbackSettings,
): Promise<ReadbackResult[]> {
	const { store, actor, mailbox } = run;
	const operation = 'sentReadback.unverified';
	await proveAccess(run.account, operation);
	const rows = await unverifiedReplies(store, mailbox, settings.source, MAX_UNVERIFIED);
	const all = await readBack(run, rows, { ...settings, wait: 0 }, operation);
	// That only our own copy is there is said once.
	const results = all.filter(
		({ verdict }, index) =>
			verdict !== 'unverified' || settings.source === 'witness' || !rows[index].evidence,
	);
	await store.transaction(actor, async (tx) => {
		await recordAll(tx, run, results, settings);
		const details = { operation, results: results.length };
		tx.audit({ event: 'operation', outcome: 'done', details, about: { mailbox } });
	});
	return results;
}

async function readBack(
	run: MailboxRun,
	rows: (ReplyRow | null)[],
	settings: ReadbackSettings,
	operation: string,
): Promise<ReadbackResult[]> {
	const sameMailbox = settings.reader.identity === run.account.identity;
	const texts = await openSealed<SentText>(
		run.store,
		rows.map((row) => row ?? { correspondent: null, sealed: null }),
	);
	const expectations = rows.map((row, index) => {
		const text = texts[index];
		return row && text ? expectationOf(row, text, sameMailbox) : null;
	});
	const found = await inspect(run, expectations, settings, operation);
	return rows.map((row, index): ReadbackResult => {
		if (!row || row.state === 'rejected') return unverified('notSent');
		return { ...(found[index] ?? unverified('textExpired')), replyId: row.id };
	});
}

function expectationOf(row: ReplyRow, text: SentText, sameMailbox: boolean): Expectation {
	return {
		ids: [row.id, ...text.messageIds],
		sentAt: row.claimed_at,
		before: sameMailbox ? text.sentFolder : undefined,
		approved: text.reply,
		options: { witness: text.witness },
		ownCopy: sameMailbox && row.own_copy ? { folder: text.sentFolder?.path } : undefined,
	};
}
