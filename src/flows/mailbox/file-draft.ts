import { appendMessage } from '../../imap/change';
import { specialFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import type { Reply } from '../../mail/compose';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import { claimDraft, markFiled, releaseDraft } from '../../store/drafts';
import { changeMessage } from '../../store/messages';
import { mayHaveLeft, repliesTo } from '../../store/replies';
import type { Transaction } from '../../store/store';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';

export interface DraftRequest {
	reply: Reply;
	/** Of the message answered. Null in a manual test. */
	fingerprint: string | null;
	about: About;
	/** Runs first, so that a failure in it leaves no draft and the whole can be tried again. */
	beforehand?: (session: ImapSession) => Promise<void>;
}

/** The `draft` part of an item's `mailbox`. */
export interface DraftResult {
	status: 'filed' | 'skipped';
	reason?: keyof typeof SKIPS;
	detail: string;
	folder?: string;
}

const SKIPS = {
	alreadyDrafted: 'A draft for this message was filed before, so no second one was.',
	alreadyAnswered:
		'A reply to this message has been sent, or may have been, so no draft was filed.',
	recipientNotAllowed:
		"The recipient's domain is not among the credential's Allowed Recipient Domains, so no draft was filed.",
	willRetry: 'Send Reply will try this message again, so no draft was filed.',
};

export function skipDraft(tx: Transaction, reason: keyof typeof SKIPS, about: About): DraftResult {
	tx.audit({ event: 'draft', outcome: 'skipped', details: { reason }, about });
	return { status: 'skipped', reason, detail: SKIPS[reason] };
}

/** Files a reply in Drafts, once for each message. */
export function fileDraft(run: MailboxRun, request: DraftRequest): Promise<DraftResult> {
	const { store, actor, account, mailbox } = run;
	const { reply, fingerprint, about } = request;
	const id = store.keys.keyFor('draft', mailbox, fingerprint ?? reply);

	return withImap(account, async (session) => {
		const folder = await specialFolder(session, account, 'drafts');
		const origin = { from: account.from, id: newId(), date: new Date(store.now), automatic: false };
		const { raw } = await composeMessage(reply, origin);
		const skipped = await store.transaction(actor, async (tx) => {
			const replies = await repliesTo(tx.sql, mailbox, [fingerprint]);
			if (replies.some(mayHaveLeft)) return skipDraft(tx, 'alreadyAnswered', about);
			if (!(await claimDraft(tx, id))) return skipDraft(tx, 'alreadyDrafted', about);
			tx.audit({ event: 'draft', outcome: 'filing', about });
			return null;
		});
		if (skipped) return skipped;

		try {
			await request.beforehand?.(session);
			await appendMessage(session, folder, raw, ['\\Draft', '\\Seen']);
		} catch (error) {
			await store.transaction(actor, async (tx) => {
				await releaseDraft(tx.sql, id);
				tx.audit({ event: 'draft', outcome: 'failed', about });
			});
			throw error;
		}
		await store.transaction(actor, async (tx) => {
			await markFiled(tx.sql, id);
			if (about.message) await changeMessage(tx.sql, about.message, { outcome: 'drafted' });
			const details = { bodyBytes: Buffer.byteLength(reply.body) };
			tx.audit({ event: 'draft', outcome: 'filed', details, about });
		});
		return { status: 'filed', folder, detail: `The reply waits in "${folder}" for a person.` };
	});
}
