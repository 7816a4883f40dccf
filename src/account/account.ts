import type { Permissions } from './grants';
import type { OwnAddress } from '../reply/addressing';

export type Protocol = 'IMAP' | 'SMTP';

export type Security = 'tls' | 'starttls' | 'none';

export type Login = { user: string; password: string } | { user: string; accessToken: string };

export interface Server {
	protocol: Protocol;
	host: string;
	port: number;
	security: Security;
	verifyCertificate: boolean;
	/** PEM of a private certificate authority. */
	authority?: string;
	user: string;
	/** The name that we greet an SMTP server with (EHLO). */
	clientName?: string;
	/** `renew` asks for a new access token, after the server refused the last one. */
	login(renew: boolean): Promise<Login>;
}

/** A mailbox, as one credential describes it. */
export interface Account {
	/** Names the mailbox, whichever credential leads to it. */
	identity: string;
	/** Differs whenever the credential does, so that no connection is shared across credentials. */
	connectionKey: string;
	from: { address: string; name?: string };
	/** All that mail may be written to, the From Address first. */
	addresses: OwnAddress[];
	/** Addresses and domains whose mail is no customer's. */
	colleagues: string[];
	/** Senders, or words of a subject, that mark mail in Sent as written by no person. */
	automaticMail: string[];
	imap: Server;
	smtp: Server;
	permissions: Permissions;
	/** Both servers are those of a provider that is known to file a Sent copy by itself. */
	filesSentCopy: boolean;
	sentFolder?: string;
	draftsFolder?: string;
}
