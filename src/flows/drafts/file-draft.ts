import { appendMessage } from '../../imap/change';
import { specialFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import type { Decision } from '../../ledger/decisions';
import { claimDraft, markFiled, releaseDraft } from '../../ledger/drafts';
import { isAnswered } from '../../ledger/replies';
import type { Reply } from '../../mail/compose';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import { findFiles } from '../../store/files';
import type { Transaction } from '../../store/store';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';

export interface DraftRequest {
	reply: Reply;
	/** The gate's word on the message answered, or else that message's fingerprint. */
	decision?: Decision;
	fingerprint?: string;
	/** It is for what a partial answer leaves open, and so is filed beside that answer. */
	remainder?: boolean;
	about: About;
	/** Runs first, so that a failure in it leaves no draft and the whole can be tried again. */
	beforehand?: (session: ImapSession) => Promise<void>;
}

/** The `draft` part of an item's `mailbox`. */
export interface DraftResult {
	status: 'filed' | 'skipped';
	reason?: Skip;
	detail: string;
	folder?: string;
}

const SKIPS = {
	alreadyDrafted: 'A draft for this message was filed before, so no second one was.',
	alreadyAnswered:
		'A reply to this message has been sent, or may have been, so no draft was filed.',
	recipientNotAllowed:
		"The recipient's domain is not among the credential's Allowed Recipient Domains, so no draft was filed.",
	willRetry: 'The reply waits to be sent, so no draft was filed.',
	noReplyNeeded: 'The mail needs no reply, so no draft was filed.',
	gone: 'The message was deleted, moved or dismissed, so no draft was filed.',
};

export type Skip = keyof typeof SKIPS;

export function skipDraft(tx: Transaction, reason: Skip, about: About): DraftResult {
	tx.audit({ event: 'draft', outcome: 'skipped', details: { reason }, about });
	return { status: 'skipped', reason, detail: SKIPS[reason] };
}

/** Files a reply in Drafts, once for each message. */
export function fileDraft(run: MailboxRun, request: DraftRequest): Promise<DraftResult> {
	const { store, actor, account, mailbox } = run;
	const { reply, decision, remainder, about } = request;
	const message = decision?.message;
	const fingerprint = message?.fingerprint ?? request.fingerprint ?? null;
	// A test's draft does not use up the message's own.
	const isTest = actor.manual || decision?.test;
	const id = store.keys.keyFor(
		remainder ? 'remainder' : 'draft',
		mailbox,
		(!isTest && fingerprint) || reply,
	);
	const answered = async ({ sql }: Transaction): Promise<boolean> =>
		decision?.reasons.includes('alreadyAnswered') ||
		(await isAnswered(sql, message ?? { mailbox, fingerprint, copy_key: null }));

	return withImap(account, async (session) => {
		const folder = await specialFolder(session, account, 'drafts');
		const origin = { from: account.from, id: newId(), date: new Date(store.now), automatic: false };
		const { raw } = await composeMessage(reply, origin, await findFiles(store, reply.files));
		const skipped = await store.transaction(actor, async (tx) => {
			const ownAnswer = remainder && message?.reason !== 'answeredMeanwhile';
			if (!ownAnswer && (await answered(tx))) return skipDraft(tx, 'alreadyAnswered', about);
			return (await claimDraft(tx, id, about)) ? null : skipDraft(tx, 'alreadyDrafted', about);
		});
		if (skipped) return skipped;

		try {
			await request.beforehand?.(session);
			await appendMessage(session, folder, raw, ['\\Draft', '\\Seen']);
		} catch (error) {
			await store.transaction(actor, (tx) => releaseDraft(tx, id, about));
			throw error;
		}
		const drafted = isTest || remainder ? null : (message?.id ?? null);
		const filed = { message: drafted, bodyBytes: Buffer.byteLength(reply.body), about };
		await store.transaction(actor, (tx) => markFiled(tx, id, filed));
		return { status: 'filed', folder, detail: `The reply waits in "${folder}" for a person.` };
	});
}
