import { appendMessage } from '../../imap/change';
import { specialFolder } from '../../imap/folders';
import { handleOf } from '../../imap/handle';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import type { Decision } from '../../ledger/decisions';
import {
	claimDraft,
	type DraftKind,
	hasDraft,
	markFiled,
	outdateDraft,
	releaseDraft,
} from '../../ledger/drafts';
import { answersInFull, isAnswered, mayHaveLeft, repliesTo } from '../../ledger/replies';
import type { Reply } from '../../outgoing/reply';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import { findFiles } from '../../store/files';
import type { Transaction } from '../../store/store';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';
import { removeOutdatedDrafts } from './remove-drafts';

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
	willRetry: 'The reply waits to be sent, or the mail comes again, so no draft was filed.',
	noReplyNeeded: 'The mail needs no reply, so no draft was filed.',
	acknowledgement: 'This is an acknowledgement, which is never filed as a draft.',
	gone: 'The message was deleted, moved or dismissed, so no draft was filed.',
};

export type Skip = keyof typeof SKIPS;

export function skipDraft(tx: Transaction, reason: Skip, about: About): DraftResult {
	tx.audit({ event: 'draft', outcome: 'skipped', details: { reason }, about });
	return { status: 'skipped', reason, detail: SKIPS[reason] };
}

function kindOf({ reply, decision, remainder }: DraftRequest): DraftKind {
	if (remainder) return 'remainder';
	if (decision?.author === 'person') return 'reviewed';
	return !reply.body.trim() ? 'empty' : 'draft';
}

/** Files a reply in Drafts, once for each message and kind. */
export function fileDraft(run: MailboxRun, request: DraftRequest): Promise<DraftResult> {
	const { store, actor, account, mailbox } = run;
	const { reply, decision, remainder, about } = request;
	const message = decision?.message;
	const fingerprint = message?.fingerprint ?? request.fingerprint ?? null;
	// A test's draft does not use up the message's own, and takes the place of the last test's.
	const isTest = actor.manual || decision?.test;
	const kind = kindOf(request);
	const testId = (isRest: boolean): string =>
		store.keys.keyFor('test', mailbox, reply.to, reply.inReplyTo ?? reply.subject, isRest);
	const idOf = (wanted: DraftKind): string =>
		store.keys.keyFor(wanted, mailbox, fingerprint || reply);
	const id = isTest ? testId(kind === 'remainder') : idOf(kind);
	const claimed = message ?? { mailbox, fingerprint, copy_key: null };
	const claim = async (tx: Transaction): Promise<Skip | null> => {
		if (decision?.author === 'acknowledgement') return 'acknowledgement';
		// These two stand beside a partial answer.
		const answered =
			kind === 'remainder' || kind === 'reviewed'
				? message?.reason === 'answeredMeanwhile' ||
					(await repliesTo(tx.sql, claimed)).filter(mayHaveLeft).some(answersInFull)
				: decision?.reasons.includes('alreadyAnswered') || (await isAnswered(tx.sql, claimed));
		if (answered) return 'alreadyAnswered';
		if (!isTest && kind === 'empty' && (await hasDraft(tx.sql, idOf('draft'))))
			return 'alreadyDrafted';
		return (await claimDraft(tx, id, about)) ? null : 'alreadyDrafted';
	};

	return withImap(account, async (session) => {
		const folder = await specialFolder(session, account, 'drafts');
		const origin = { from: account.from, id: newId(), date: new Date(store.now), automatic: false };
		const { raw } = await composeMessage(reply, origin, await findFiles(store, reply.files));
		if (isTest) {
			// Only a partial answer has a second draft beside it.
			const earlier = decision?.route === 'partial' ? [id] : [id, testId(true)];
			await store.transaction(actor, async (tx) => {
				for (const each of earlier) await outdateDraft(tx, each);
			});
			await removeOutdatedDrafts(run, session);
		}
		const skipped = await store.transaction(actor, async (tx) => {
			const skip = await claim(tx);
			return skip && skipDraft(tx, skip, about);
		});
		if (skipped) return skipped;

		let place;
		try {
			await request.beforehand?.(session);
			place = await appendMessage(session, folder, raw, ['\\Draft', '\\Seen']);
		} catch (error) {
			await store.transaction(actor, (tx) => releaseDraft(tx, id, about));
			throw error;
		}
		const drafted = isTest || remainder ? null : (message?.id ?? null);
		const filed = { message: drafted, bodyBytes: Buffer.byteLength(reply.body), about };
		const draft = {
			kind,
			mailbox,
			fingerprint: isTest ? null : fingerprint,
			handle: place && handleOf(place),
		};
		await store.transaction(actor, (tx) => markFiled(tx, id, draft, filed));
		if (!isTest) await removeOutdatedDrafts(run, session);
		return { status: 'filed', folder, detail: `The reply waits in "${folder}" for a person.` };
	});
}
