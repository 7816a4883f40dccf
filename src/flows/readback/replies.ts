import { DAY } from '../../duration';
import { openSealed } from '../../store/correspondents';
import { changeMailbox } from '../../store/mailboxes';
import {
	aboutReply,
	changeReply,
	findReply,
	type ReplyRow,
	type SentText,
	unverifiedReplies,
} from '../../store/replies';
import type { Transaction } from '../../store/store';
import { proveAccess } from '../access';
import { pause } from '../ledger/pause';
import type { MailboxRun } from '../run';
import { type Expectation, inspect } from './inspect';
import { readbackEvent, type ReadbackResult, type ReadbackSettings, unverified } from './result';

const MAX_UNVERIFIED = 500;

/** Reads back the replies that items name, in their order. */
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
	return await readBack(run, rows, settings, 'sentReadback.reply');
}

/** Looks once more for every reply that this source has not shown yet. */
export async function readBackUnverified(
	run: MailboxRun,
	settings: ReadbackSettings,
): Promise<ReadbackResult[]> {
	const { store, actor, mailbox } = run;
	const operation = 'sentReadback.unverified';
	await proveAccess(run.account, operation);
	const rows = await unverifiedReplies(store.sql, mailbox, settings.source, MAX_UNVERIFIED);
	const results = await readBack(run, rows, { ...settings, wait: 0 }, operation);
	const details = { operation, results: results.length };
	await store.audit(actor, { event: 'operation', outcome: 'done', details, about: { mailbox } });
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
	const sought = expectations.filter((expected) => expected !== null);
	const found = await inspect(sought, settings, operation);

	const results = rows.map((row, index): ReadbackResult => {
		if (!row || row.state === 'rejected') return unverified('notSent');
		const expected = expectations[index];
		const result = expected ? found[sought.indexOf(expected)] : unverified('textExpired');
		return { ...result, replyId: row.id };
	});
	await run.store.transaction(run.actor, async (tx) => {
		for (const result of results) await record(tx, run, result, settings);
	});
	return results;
}

function expectationOf(row: ReplyRow, text: SentText, sameMailbox: boolean): Expectation {
	const ownCopy = { folder: text.sentFolder?.path, place: row.own_copy_place };
	return {
		ids: [row.id, ...text.messageIds],
		sentAt: row.claimed_at,
		before: sameMailbox ? text.sentFolder : undefined,
		approved: text.reply,
		options: { witness: text.witness },
		ownCopy: sameMailbox && row.own_copy ? ownCopy : undefined,
	};
}

async function record(
	tx: Transaction,
	{ mailbox }: MailboxRun,
	result: ReadbackResult,
	{ pauseOnDifference }: ReadbackSettings,
): Promise<void> {
	const { verdict, evidence, replyId } = result;
	const row = replyId ? await findReply(tx.sql, mailbox, replyId) : null;
	const about = row ? aboutReply(row) : { mailbox };
	tx.audit({ ...readbackEvent(result), about });
	if (!row || !evidence) return;
	if (verdict === 'unverified') {
		if (!row.evidence) await changeReply(tx.sql, row.id, { evidence });
		return;
	}

	if (row.state !== 'sent') {
		tx.audit({ event: 'resolved', outcome: 'sent', details: { by: 'evidence' }, about });
	}
	const final = evidence === 'witness' || !row.witness;
	await changeReply(tx.sql, row.id, {
		state: 'sent',
		// A difference stays on record, whatever another copy shows.
		verdict: row.verdict === 'differs' ? 'differs' : verdict,
		evidence: row.evidence === 'witness' ? 'witness' : evidence,
		sealed_until:
			final && row.sealed_until ? Math.min(row.sealed_until, tx.now + DAY) : row.sealed_until,
	});
	if (evidence === 'providerCopy') {
		await changeMailbox(tx.sql, mailbox, { files_copy: 1, files_copy_at: tx.now });
	}
	if (verdict === 'differs' && pauseOnDifference) await pause(tx, mailbox, 'readback');
}
