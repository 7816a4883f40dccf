import { REPLY_MARKER_HEADER, type Notice, type ReadOptions } from '../message';
import { isInlineText, leavesOf } from '../mime/part';
import type { NoticeReason } from '../notice-reasons';
import { threadRole } from '../quotes/thread-role';
import { callsItselfAutomatic, isAutoReply, isGenerated } from './auto-replies';
import { findGesture } from './gestures';
import { bulkSigns } from './lists';
import { hasNullSender, isBounce, isFeedbackReport, type Candidate } from './reports';
import { isNamedSender, isNoReply, isOwn, isWebForm } from './senders';
import { isMarkedAsSpam } from './spam';

/** Parts that hold a message's text in a form that is not opened. */
const CLOSED_PART =
	/pkcs7-mime|tnef|^text\/(calendar|enriched|rtf)$|^(winmail\.dat|smime\.p7m)$|\.(ics|pgp|gpg)$/i;

/** Why the message is no question from a person; null when it is one. */
export function findNotice(
	candidate: Candidate,
	options: ReadOptions,
	fault?: NoticeReason,
): Notice | null {
	const robot = fault ? undefined : robotNotice(candidate, options);
	if (robot && !robot.doubtful) return robot;
	if (!options.ignoredNotices?.includes('spam') && isMarkedAsSpam(candidate))
		return { reason: 'spam' };
	if (fault) return { reason: fault };
	return robot ?? (isClosed(candidate) ? { reason: 'unreadable' } : null);
}

function robotNotice(candidate: Candidate, options: ReadOptions): Notice | undefined {
	const counts = (reason: NoticeReason): boolean => !options.ignoredNotices?.includes(reason);
	const marked = candidate.root.headers.has(REPLY_MARKER_HEADER.toLowerCase());
	if (marked && counts('ownMail')) return { reason: 'ownMail' };

	// These carry the marks of the other reasons too, which must not undo switching one off.
	const response = responseKind(candidate);
	const gesture = response ? undefined : findGesture(candidate);
	if (response) return counts(response) ? noticeOf(response, candidate.hasVisitor) : undefined;
	if (gesture) return counts('autoReply') ? noticeOf('autoReply', gesture.doubtful) : undefined;

	const signs = senderSigns(candidate, options).filter(({ reason }) => counts(reason));
	const doubtful = candidate.hasVisitor || (signs.length === 1 && signs[0].weak);
	return signs[0] && noticeOf(signs[0].reason, doubtful);
}

function noticeOf(reason: NoticeReason, doubtful = false): Notice {
	return doubtful ? { reason, doubtful } : { reason };
}

function responseKind(candidate: Candidate): NoticeReason | undefined {
	if (isFeedbackReport(candidate)) return 'feedbackReport';
	if (isBounce(candidate)) return 'bounce';
	if (isAutoReply(candidate)) return 'autoReply';
	// RFC 3834 section 2: nothing is to be sent in answer to a null return path.
	const { headers } = candidate.root;
	if (!hasNullSender(headers)) return undefined;
	const automatic = isGenerated(headers) || suppressesAll(candidate);
	return automatic || callsItselfAutomatic(candidate.text) ? 'autoReply' : 'bounce';
}

/** A sign is weak when people's mail carries it too, as it does when sent from a CRM. */
function senderSigns(
	candidate: Candidate,
	options: ReadOptions,
): { reason: NoticeReason; weak?: boolean }[] {
	const { root, head, text, relayed } = candidate;
	const form = isWebForm(head, options);
	const weak = relayed === 'webForm';
	const own = isOwn(head.from, options) && !form ? [{ reason: 'ownMail' as const, weak }] : [];
	if (isNamedSender(head.from, options)) return own;

	const signs: ReturnType<typeof senderSigns> = own;
	for (const name of bulkSigns(candidate, options)) {
		signs.push({ reason: 'bulk', weak: name === 'list-unsubscribe' });
	}
	// A site may call its form mail automatic, but a visitor wrote what is in it.
	const fromVisitor = (form || weak) && threadRole(head) === 'first';
	if (isGenerated(root.headers) || (callsItselfAutomatic(text) && !fromVisitor)) {
		signs.push({ reason: 'autoReply' });
	}
	if (suppressesAll(candidate)) signs.push({ reason: 'autoReply', weak: true });
	if (isNoReply(head.from) && !form) signs.push({ reason: 'noReplySender', weak });
	return signs;
}

/** Exchange puts narrower values on people's mail to a group. */
function suppressesAll({ root }: Candidate): boolean {
	return /^all$/i.test(root.headers.get('x-auto-response-suppress'));
}

/** A gateway may add a banner to signed or encrypted mail, so text beside it proves nothing. */
function isClosed({ root, ownText }: Candidate): boolean {
	if (/^-----BEGIN PGP MESSAGE-----/m.test(ownText)) return true;
	return leavesOf(root).some((part) => {
		const { type, filename } = part;
		if (/pgp-encrypted|pkcs7-mime/.test(type) && /^(smime\.p7m)?$/i.test(filename)) return true;
		return (
			!ownText && !isInlineText(part) && (CLOSED_PART.test(type) || CLOSED_PART.test(filename))
		);
	});
}
