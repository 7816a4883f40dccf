import { REPLY_MARKER_HEADER, type ReadOptions } from '../message';
import type { Headers } from '../mime/headers';
import type { NoticeReason } from '../notice-reasons';
import { threadRole } from '../quotes/thread-role';
import { callsItselfAutomatic, isAutoReply, isGenerated } from './auto-replies';
import { hasNullSender, isBounce, isFeedbackReport, type Candidate } from './reports';
import { isNamedList, isNamedSender, isNoReply, isOwn, isWebForm } from './senders';
import { LIST_HEADERS } from './words';

/** Why the message is no question from a person; undefined when it is one. */
export function findNotice(candidate: Candidate, options: ReadOptions): NoticeReason | undefined {
	const counts = (reason: NoticeReason): boolean => !options.ignoredNotices?.includes(reason);
	const marked = candidate.root.headers.has(REPLY_MARKER_HEADER.toLowerCase());
	if (marked && counts('ownMail')) return 'ownMail';

	// These carry the marks of the other reasons too, which must not undo switching one off.
	const response = responseKind(candidate);
	if (response) return counts(response) ? response : undefined;
	return senderReasons(candidate, options).find(counts);
}

function responseKind(candidate: Candidate): NoticeReason | undefined {
	if (isFeedbackReport(candidate)) return 'feedbackReport';
	if (isBounce(candidate)) return 'bounce';
	if (isAutoReply(candidate)) return 'autoReply';
	// RFC 3834 section 2: nothing is to be sent in answer to a null return path.
	const { headers } = candidate.root;
	if (hasNullSender(headers))
		return isGenerated(headers) || callsItselfAutomatic(candidate.text) ? 'autoReply' : 'bounce';
	return undefined;
}

function senderReasons(candidate: Candidate, options: ReadOptions): NoticeReason[] {
	const { root, envelope, text } = candidate;
	const form = isWebForm(envelope, options);
	const reasons: NoticeReason[] = [];
	if (isOwn(envelope.from, options) && !form) reasons.push('ownMail');
	if (isNamedSender(envelope.from, options)) return reasons;

	if (isBulk(root.headers) && !isNamedList(root.headers, options)) reasons.push('bulk');
	// A site may call its form mail automatic, but a visitor wrote what is in it.
	const fromVisitor = form && threadRole(envelope) === 'first';
	if (isGenerated(root.headers) || (callsItselfAutomatic(text) && !fromVisitor))
		reasons.push('autoReply');
	if (isNoReply(envelope.from) && !form) reasons.push('noReplySender');
	return reasons;
}

function isBulk(headers: Headers): boolean {
	if (/^(bulk|list|junk)\b/i.test(headers.get('precedence'))) return true;
	return LIST_HEADERS.some((name) => headers.has(name));
}
