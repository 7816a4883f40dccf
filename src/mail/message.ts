import type { NoticeReason } from './notice-reasons';

export interface Address {
	/** Empty when the header holds no usable address. */
	address: string;
	name?: string;
}

export interface Attachment {
	name: string;
	contentType: string;
	/** Decoded bytes. */
	size: number;
	/** The HTML shows it by its Content-ID, as it does a signature's logo. */
	inline?: true;
}

/** Results as RFC 8601 words them (`pass`, `fail`, `none`, ...). */
export interface Authentication {
	spf: string;
	dkim: string;
	dmarc: string;
}

export interface Notice {
	reason: NoticeReason;
	/** It rests on one weak sign. See `isDoubtful`. */
	doubtful?: boolean;
}

export interface Mail {
	from: Address;
	replyTo: Address[];
	to: Address[];
	cc: Address[];
	subject: string;
	/** The Date header as ISO 8601. The sender sets it, so nothing is decided by it. */
	date: string | null;
	/** With angle brackets, like each of `references`. */
	messageId: string | null;
	references: string[];
	/** Outlook's Thread-Index in base64, where the mail has a valid one. */
	threadIndex?: string;
	/** Without quoted history. */
	text: string;
	fullText: string;
	/** The newest quoted message has a question or a second colour, so the writer may have typed there. */
	questionInQuote?: true;
	/** The text passed a size limit and ends in a marker that says so. */
	truncated: boolean;
	/** Null for mail from a person. */
	notice: Notice | null;
	/** Set when the text is not the sender's own, so that a reply would miss its writer. */
	relayed?: 'forward' | 'webForm';
	attachments: Attachment[];
	/** Null unless a server that the owner named has stamped the message. */
	authentication: Authentication | null;
}

export interface ReadOptions {
	/** Mail from these addresses is our own. */
	ownAddresses?: string[];
	/** Senders (`a@example.com`, `@example.com`) or List-Ids that count as people. */
	people?: string[];
	/** Reasons that no longer make a message a notice. */
	ignoredNotices?: NoticeReason[];
	/** The authserv-ids whose Authentication-Results header is believed. */
	trustedAuthServers?: string[];
}

/** Marks each reply that we send, and survives a provider that replaces the Message-ID. */
export const REPLY_MARKER_HEADER = 'X-Safe-Reply-Id';
