import { assertAllowed, denial } from '../../account/grants';
import { addFlag } from '../../imap/change';
import { openFolder } from '../../imap/folders';
import type { Place } from '../../imap/handle';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import {
	aboutDecision,
	type Decision,
	type DecisionText,
	findDecision,
} from '../../ledger/decisions';
import { retryDelay } from '../../ledger/lifecycle';
import { placeOfMessage } from '../../ledger/messages';
import { buildReply, isPlainAddress, threadOf } from '../../outgoing/reply';
import { readMail } from '../../mail/read-mail';
import { reviewNote } from '../../outgoing/review-note';
import { Problem } from '../../problem';
import { type DraftResult, fileDraft, type Skip, skipDraft } from '../drafts/file-draft';
import { fileNote } from '../drafts/file-note';
import { keysOfMessage } from '../mail-keys';
import { onMailboxOf } from '../mailbox-name';
import type { MailboxRun } from '../run';
import { aboutMail, fetchAt } from './read';
import { findDesk, linkToMail } from '../desk-address';
import type { GateFields } from '../reply/decided';

const OPERATION = 'mailbox.saveDraft';
const MAX_DRAFT_LENGTH = 100_000;

export interface DraftSettings {
	flagOriginal: boolean;
	reviewFolder: string;
}

function assertMayDraft({ account }: MailboxRun, { flagOriginal }: DraftSettings): void {
	assertAllowed(account.permissions, OPERATION);
	if (flagOriginal) assertAllowed(account.permissions, 'mailbox.flag');
}

/**
 * Files what the gate stored: the approved reply, or for a held one its repair and a note. The
 * held side of a partial answer gets a note and an empty draft, since its text goes as a reply.
 */
export async function saveGateDraft(
	named: MailboxRun,
	gate: Partial<GateFields> | undefined,
	settings: DraftSettings,
): Promise<DraftResult> {
	const { store, actor, account } = named;
	assertMayDraft(named, settings);
	const id = gate?.approvalId ?? gate?.holdId;
	const decision = typeof id === 'string' ? await findDecision(store, id) : null;
	const run = await onMailboxOf(named, decision?.message);
	assertUsable(run, decision);
	const { message, text, route } = decision;
	const remainder = route === 'partial' && !gate?.approvalId;
	const about = aboutDecision(run.mailbox, decision);
	const skip = reasonToSkip(run, decision, remainder);
	if (skip) return await store.transaction(actor, (tx) => skipDraft(tx, skip, about));
	const isTest = decision.test || actor.manual;
	// A test's reasons are on its item, and the mail may have its note already.
	const held = !isTest && (route === 'person' || remainder) ? text.held : undefined;
	if (held) assertAllowed(account.permissions, OPERATION, { folder: settings.reviewFolder });

	const flags = settings.flagOriginal && !isTest;
	const original = flags && message ? placeOfMessage(message) : null;
	return await fileDraft(run, {
		reply: remainder ? threadOf(text.reply) : text.reply,
		decision,
		remainder,
		about,
		beforehand: async (session) => {
			if (original) await flag(run, session, original);
			if (!held) return;
			const desk = await findDesk(store, run.mailbox);
			const link = desk && message ? linkToMail(desk, message.id) : undefined;
			// Of a model's own draft, the note shows what it wrote. Drafts has the repair.
			const shown = remainder ? held : { ...held, text: text.draft ?? held.text };
			const note = reviewNote(account.from.address, text.reply, shown, remainder, link);
			await fileNote(run, session, settings.reviewFolder, note);
		},
	});
}

/** Files the given text as a reply. Its recipient and thread come from the message, never the caller. */
export async function saveTextDraft(
	run: MailboxRun,
	place: Place,
	text: string,
	settings: DraftSettings,
): Promise<DraftResult> {
	const { store, actor, account } = run;
	assertMayDraft(run, settings);
	assertAllowed(account.permissions, OPERATION, { folder: place.folder });
	if (text.length > MAX_DRAFT_LENGTH) {
		throw new Problem(
			'draftTooLong',
			`A draft can have at most ${MAX_DRAFT_LENGTH} characters. Shorten the text.`,
		);
	}
	const { raw } = await withImap(account, (session) => fetchAt(session, place));
	const mail = await readMail(raw);
	const to = isPlainAddress(mail.from.address) ? mail.from.address : '';
	if (to) assertAllowed(account.permissions, OPERATION, { recipient: to });
	return await fileDraft(run, {
		reply: buildReply(mail, to, text),
		fingerprint: keysOfMessage(store, raw).contentKey,
		about: await store.transaction(actor, (tx) => aboutMail(tx, run, mail)),
		beforehand: async (session) => {
			if (settings.flagOriginal) await flag(run, session, place);
		},
	});
}

function reasonToSkip(
	{ account }: MailboxRun,
	{ author, route, approved, message, text }: Decision & { text: DecisionText },
	remainder: boolean,
): Skip | null {
	if (route === 'none') return 'noReplyNeeded';
	if (author === 'acknowledgement') return 'acknowledgement';
	if (message?.state === 'dismissed' || message?.reason === 'gone') return 'gone';
	const waits = message?.state === 'deferred' || message?.state === 'pending' || !!message?.send_at;
	if (approved && !remainder && waits && retryDelay(message.attempt)) return 'willRetry';
	if (route === 'partial' && message?.route === 'person' && waits) return 'willRetry';
	// Anyone can write in, so this is an outcome: an error would fail the whole batch.
	const recipient = text.reply.to || undefined;
	return denial(account.permissions, OPERATION, { recipient }) && 'recipientNotAllowed';
}

function assertUsable(
	{ mailbox }: MailboxRun,
	decision: Decision | null,
): asserts decision is Decision & { text: DecisionText } {
	if (!decision || (decision.message && decision.message.mailbox !== mailbox)) {
		throw new Problem(
			'noDecision',
			'The item has no result of a Citation Gate for this mailbox. Connect this node after an enabled gate that follows an Inbox Trigger, or set Draft From to Text.',
		);
	}
	if (decision.text) return;
	throw new Problem(
		'expired',
		"The gate's result has expired. Replay the message in the Reply Ledger to draft it again.",
	);
}

async function flag({ account }: MailboxRun, session: ImapSession, place: Place): Promise<void> {
	assertAllowed(account.permissions, 'mailbox.flag', { folder: place.folder });
	const { uidValidity } = await openFolder(session, place.folder, 'write');
	if (uidValidity === place.uidValidity) await addFlag(session, [place.uid], '\\Flagged');
}
