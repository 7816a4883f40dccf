import { assertAllowed, denial } from '../../guard/grants';
import { addFlag, appendMessage } from '../../imap/change';
import { ensureFolder, openFolder } from '../../imap/folders';
import type { Place } from '../../imap/handle';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { buildReply, isPlainAddress } from '../../mail/compose';
import { readMail } from '../../mail/read-mail';
import { reviewNote } from '../../mail/review-note';
import { Problem } from '../../problem';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import { type Decision, type DecisionText, findDecision } from '../../store/decisions';
import { type Message, RETRY_DELAYS } from '../../store/messages';
import { findWatermark } from '../../store/watermarks';
import type { GateResult } from '../approve';
import { keysOfMessage } from '../receive/reading';
import type { MailboxRun } from '../run';
import { aboutDecision } from '../send/result';
import { type DraftResult, fileDraft, skipDraft } from './file-draft';
import { aboutMail, fetchAt } from './read';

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

/** Files what the gate stored: the approved reply, or for a held one its repair and a note. */
export async function saveGateDraft(
	run: MailboxRun,
	gate: Partial<GateResult> | undefined,
	settings: DraftSettings,
): Promise<DraftResult> {
	const { store, actor, account } = run;
	assertMayDraft(run, settings);
	const decision = await decisionOf(run, gate);
	const { message, text } = decision;
	const about = aboutDecision(run, decision);
	const skip = (reason: 'willRetry' | 'recipientNotAllowed'): Promise<DraftResult> =>
		store.transaction(actor, (tx) => skipDraft(tx, reason, about));
	if (decision.approved && message && comesAgain(message)) return await skip('willRetry');
	// Anyone can write in, so this is an outcome: an error would fail the whole batch.
	const recipient = text.reply.to || undefined;
	if (denial(account.permissions, OPERATION, { recipient }))
		return await skip('recipientNotAllowed');
	if (text.held) assertAllowed(account.permissions, OPERATION, { folder: settings.reviewFolder });

	const original = settings.flagOriginal && message ? await placeOfMessage(run, message) : null;
	return await fileDraft(run, {
		reply: text.reply,
		fingerprint: message?.fingerprint ?? null,
		about,
		beforehand: async (session) => {
			if (original) await flag(run, session, original);
			if (text.held) await fileNote(run, session, settings.reviewFolder, text);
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
		fingerprint: keysOfMessage(store, raw).fingerprint,
		about: await store.transaction(actor, (tx) => aboutMail(tx, run, mail)),
		beforehand: async (session) => {
			if (settings.flagOriginal) await flag(run, session, place);
		},
	});
}

function comesAgain({ state, attempt }: Message): boolean {
	return state === 'pending' && attempt <= RETRY_DELAYS.length;
}

async function decisionOf(
	{ store, mailbox }: MailboxRun,
	gate: Partial<GateResult> | undefined,
): Promise<Decision & { text: DecisionText }> {
	const id = gate?.approvalId ?? gate?.holdId;
	const decision = typeof id === 'string' ? await findDecision(store, id) : null;
	if (!decision || (decision.message && decision.message.mailbox !== mailbox)) {
		throw new Problem(
			'noDecision',
			'The item has no result of a Citation Gate for this mailbox. Connect this node after an enabled gate that follows an Inbox Trigger, or set Draft From to Text.',
		);
	}
	if (decision.text) return { ...decision, text: decision.text };
	throw new Problem(
		'expired',
		"The gate's result has expired. Replay the message in the Reply Ledger to draft it again.",
	);
}

async function placeOfMessage({ store }: MailboxRun, message: Message): Promise<Place | null> {
	const watermark = await findWatermark(store.sql, message.watermark);
	if (!watermark || message.uid_validity === null) return null;
	return { folder: watermark.folder, uidValidity: message.uid_validity, uid: message.uid };
}

async function flag({ account }: MailboxRun, session: ImapSession, place: Place): Promise<void> {
	assertAllowed(account.permissions, 'mailbox.flag', { folder: place.folder });
	const { uidValidity } = await openFolder(session, place.folder, 'write');
	if (uidValidity === place.uidValidity) await addFlag(session, [place.uid], '\\Flagged');
}

async function fileNote(
	{ store, account }: MailboxRun,
	session: ImapSession,
	folder: string,
	{ reply, held }: DecisionText,
): Promise<void> {
	if (!held) return;
	const origin = { from: account.from, id: newId(), date: new Date(store.now), automatic: true };
	const { raw } = await composeMessage(reviewNote(account.from.address, reply, held), origin);
	await appendMessage(session, await ensureFolder(session, folder), raw, []);
}
