/** Recognises what mail systems send about other mail: bounces and feedback reports. */
import type { MailHead } from '../head';
import type { Mail } from '../message';
import { Headers } from '../mime/headers';
import { leavesOf, type Part } from '../mime/part';
import { anyOf } from '../phrases';
import { threadRole } from '../quotes/thread-role';
import { asksQuestion, OPENING_CHARS, openingWith } from './opening';
import { isAdministrator, isMailSystem, isNoReply, isPostmaster } from './senders';
import {
	BOUNCE_HEADERS,
	BOUNCE_OPENINGS,
	FAILURE,
	FEEDBACK_HEADERS,
	FEEDBACK_OPENINGS,
} from './words';

export interface Candidate {
	root: Part;
	head: MailHead;
	text: string;
	/** Without quoted history. */
	ownText: string;
	relayed?: Mail['relayed'];
	/** A field or a header names a person whose words a robot has passed on. */
	hasVisitor?: boolean;
}

const BOUNCE_OPENING = openingWith(BOUNCE_OPENINGS);
const FEEDBACK_OPENING = openingWith(FEEDBACK_OPENINGS);
const FAILURE_WORDS = new RegExp(anyOf(FAILURE), 'i');
/** An SMTP reply such as "550 5.1.1", or qmail's "(#5.1.1)". */
const STATUS_CODE =
	/\b[45]\d\d[ -]#?[45]\.\d{1,3}\.\d|\(#[45]\.\d\.\d+\)|(?:<<<|said:|smtp;) ?[45]\d\d\b/i;
/** A line of a delivery report (RFC 3464), or of the returned message's header. */
const REPORT_FIELD =
	/^[ \t]{0,8}(?:Final-Recipient|Reporting-MTA|Diagnostic-Code|Received|Message-ID):/im;
const RETURNED_MESSAGE = /^(?:message\/(?:rfc822|global)|text\/rfc822-headers)/;
const DELIVERY_STATUS = /^message\/(?:global-)?delivery-status$/;
/** The subject that RFC 7489 section 7.2.1.1 and RFC 8460 section 5.3 prescribe. */
const DOMAIN_REPORT = /^(?:\[\w+\] )?report domain: ?\S+ submitter:/i;

/** A person who forwards a report brings its parts along. */
export function ownParts({ root, head }: Candidate): Part[] {
	return threadRole(head) === 'forward' ? [] : leavesOf(root);
}

export function reportType({ root }: Candidate): string | undefined {
	if (root.type !== 'multipart/report' && !root.params['report-type']) return undefined;
	return root.params['report-type']?.toLowerCase() ?? '';
}

export function hasNullSender(headers: Headers): boolean {
	return /^<\s*>$|^<?mailer-daemon\b/i.test(headers.get('return-path'));
}

export function isFeedbackReport(candidate: Candidate): boolean {
	const { root, head, text } = candidate;
	const type = reportType(candidate);
	if (type === 'feedback-report' || type === 'tlsrpt') return true;
	if (DOMAIN_REPORT.test(head.subject) || hasFeedbackHeader(root.headers)) return true;
	if (leavesOf(root).some((part) => part.type === 'message/feedback-report')) return true;
	if (FEEDBACK_OPENING.test(text) && !asksQuestion(text)) return true;
	// Outlook.com sends the bare message back, with a header of its own inside.
	return ownParts(candidate).some(
		(part) => RETURNED_MESSAGE.test(part.type) && hasFeedbackHeader(headersOfReturned(part)),
	);
}

function hasFeedbackHeader(headers: Headers): boolean {
	return FEEDBACK_HEADERS.some((name) => headers.has(name));
}

function headersOfReturned({ content }: Part): Headers {
	return new Headers(content.subarray(0, OPENING_CHARS));
}

export function isBounce(candidate: Candidate): boolean {
	const { root, head } = candidate;
	const type = reportType(candidate);
	if (type !== undefined) return type !== 'disposition-notification';
	if (isMailSystem(head.from)) return true;
	if (BOUNCE_HEADERS.some((name) => root.headers.has(name))) return true;
	if (ownParts(candidate).some((part) => DELIVERY_STATUS.test(part.type))) return true;
	return isFreeFormBounce(candidate);
}

/**
 * Customers write about failed deliveries and paste bounces. The less the sender looks like a
 * mail server, the more the message has to look like a bounce.
 */
function isFreeFormBounce(candidate: Candidate): boolean {
	const { root, head, text } = candidate;
	const { from, subject, replyTo } = head;
	if (hasNullSender(root.headers) || /^<\s*>$/.test(root.headers.get('from'))) {
		return hasTechnicalDetail(candidate) || speaksOfFailure(candidate);
	}
	if (isPostmaster(from)) {
		return hasTechnicalDetail(candidate) || (speaksOfFailure(candidate) && !asksQuestion(text));
	}

	const desk = !from.address || isAdministrator(from) || (isNoReply(from) && replyTo.length === 0);
	const looksThePart =
		(desk && hasTechnicalDetail(candidate)) || (BOUNCE_OPENING.test(text) && !asksQuestion(text));
	return looksThePart && FAILURE_WORDS.test(subject) && threadRole(head) !== 'forward';
}

function speaksOfFailure({ head, text }: Candidate): boolean {
	return FAILURE_WORDS.test(head.subject) || FAILURE_WORDS.test(text.slice(0, OPENING_CHARS));
}

function hasTechnicalDetail({ root, text }: Candidate): boolean {
	const opening = text.slice(0, OPENING_CHARS);
	return (
		STATUS_CODE.test(opening) ||
		REPORT_FIELD.test(opening) ||
		leavesOf(root).some((part) => RETURNED_MESSAGE.test(part.type))
	);
}
