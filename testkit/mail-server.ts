/** What a test may do to an IMAP server behind the client's back. The mock and Dovecot both offer it. */

export type Raw = Buffer | string;
export type Security = 'none' | 'tls' | 'starttls';

/** The password of every account, unless a test changes it. */
export const PASSWORD = 'secret';
export const DEFAULT_USER = 'help@example.org';

export interface Delivery {
	/** Default INBOX. */
	folder?: string;
	flags?: string[];
	/** The internal date. Default now. */
	date?: Date;
}

export interface StoredMessage {
	uid: number;
	flags: string[];
	date: Date;
	raw: Buffer;
}

/** One user's folders. A `folder` left out means INBOX; "/" separates levels. */
export interface MailAccount {
	readonly user: string;
	readonly password: string;
	/** Returns the message's UID. */
	deliver(raw: Raw, delivery?: Delivery): Promise<number>;
	deliverMany(raws: Raw[], delivery?: Delivery): Promise<void>;
	/** Gives the folder a new UIDVALIDITY and these messages from UID 1. Clients that have it open are cut off. */
	recreate(raws?: Raw[], delivery?: Delivery): Promise<void>;
	expunge(uid: number, folder?: string): Promise<void>;
	addFlags(uid: number, flags: string[], folder?: string): Promise<void>;
	createFolder(path: string): Promise<void>;
	deleteFolder(path: string): Promise<void>;
	folders(): Promise<string[]>;
	messages(folder?: string): Promise<StoredMessage[]>;
	status(folder?: string): Promise<{ uidValidity: number; uidNext: number; messages: number }>;
}

export interface ImapServer {
	readonly host: string;
	readonly port: number;
	readonly security: Security;
	/** Made on first use, with INBOX, Sent and Drafts (the last two with special-use flags). */
	account(user?: string): MailAccount;
	/** Drops every connection and stops listening. The mail stays. */
	stop(): Promise<void>;
	/** Comes back on the same port. */
	start(): Promise<void>;
	/** Stops for good, and removes what it kept. */
	close(): Promise<void>;
}
