import type { ReplyFile } from '../outgoing/reply';
import type { DifferenceKind } from './difference-kinds';

export interface ApprovedMessage {
	/** One address, or several with commas between them. */
	to: string;
	subject: string;
	body: string;
	/** The HTML part of a message that was sent in both formats. */
	html?: string;
	/** Each by its name and its SHA-256. */
	files?: ReplyFile[];
	cc?: string[];
	bcc?: string[];
}

export interface CompareOptions {
	/** Exact texts that may follow the body, in either part. A line break may be written as `\n`. */
	allowedFooters?: string[];
	/** The extra envelope recipient, which a Sent copy may show as Bcc. */
	witness?: string;
	/** With `html`, the approved body is HTML and is compared to the HTML part. */
	format?: 'text' | 'html';
	/** What the caller does not know, and so cannot have checked. */
	skip?: ('recipients' | 'subject')[];
}

export interface Difference {
	kind: DifferenceKind;
	/** For a person to read. It may quote the message, so it is not for logs or the audit trail. */
	detail: string;
}

/** Bytes are those of the compared bodies in UTF-8, with LF line ends and no final newline. */
export interface Comparison {
	verdict: 'match' | 'differs';
	approvedBytes: number;
	landedBytes: number;
	addedBytes: number;
	removedBytes: number;
	differences: Difference[];
	/** Empty when the bodies are the same. */
	diff: string;
	/** The text that was added to the body. */
	added: string;
	/** Added to `allowedFooters`, these make the copy a match. Empty when more than a footer differs. */
	footers: string[];
	/** One of `allowedFooters` followed the body. Its bytes still count as added. */
	allowedFooter: boolean;
}
