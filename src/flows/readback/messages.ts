import { pause } from '../../ledger/mailboxes';
import { findReply } from '../../ledger/replies';
import type { CompareOptions } from '../../readback/comparison';
import { proveAccess } from '../access';
import type { MailboxRun } from '../run';
import { type Expectation, inspect } from './inspect';
import { readbackEvent, type ReadbackResult, type ReadbackSettings, unverified } from './result';

/** A message that another node has just sent. An empty `to` or `subject` is not checked. */
export interface SentElsewhere {
	messageId: string;
	body: string;
	html?: string;
	format: 'text' | 'html';
	to: string;
	subject: string;
}

export async function readBackMessages(
	run: MailboxRun,
	messages: SentElsewhere[],
	settings: ReadbackSettings,
): Promise<ReadbackResult[]> {
	const { store, actor, mailbox } = run;
	const operation = 'sentReadback.message';
	await proveAccess(run.account, operation);
	const expectations: (Expectation | null)[] = [];
	for (const message of messages) expectations.push(await expectationOf(run, message, settings));
	const found = await inspect(run, expectations, settings, operation);
	const results = found.map((result) => result ?? unverified('noMessageId'));
	await store.transaction(actor, async (tx) => {
		for (const result of results) tx.audit({ ...readbackEvent(result), about: { mailbox } });
		const differs = results.some(({ verdict }) => verdict === 'differs');
		if (differs && settings.pauseOnDifference && !actor.manual)
			await pause(tx, mailbox, 'readback');
	});
	return results;
}

async function expectationOf(
	{ store, mailbox }: MailboxRun,
	{ messageId, format, ...approved }: SentElsewhere,
	{ source }: ReadbackSettings,
): Promise<Expectation | null> {
	const [id] = /[^<>@\s]+/.exec(messageId) ?? [];
	if (!id) return null;
	const skip: CompareOptions['skip'] = [];
	if (!approved.to) skip.push('recipients');
	if (!approved.subject) skip.push('subject');
	// It may be a reply of Send Reply's after all, whose own copy proves nothing here either.
	const reply = source === 'sent' ? await findReply(store.sql, mailbox, id) : null;
	const ownCopy = reply?.own_copy ? {} : undefined;
	return { ids: [messageId], sentAt: store.now, approved, options: { format, skip }, ownCopy };
}
