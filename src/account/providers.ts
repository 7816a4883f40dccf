import type { Security } from './account';

export interface Endpoint {
	host: string;
	port: number;
	security: Security;
}

export interface Provider {
	name: string;
	imap: Endpoint;
	smtp: Endpoint;
	/** Where this is false, the first reply finds out. */
	filesSentCopy: boolean;
}

const imaps = (host: string): Endpoint => ({ host, port: 993, security: 'tls' });
const smtps = (host: string): Endpoint => ({ host, port: 465, security: 'tls' });
const submission = (host: string): Endpoint => ({ host, port: 587, security: 'starttls' });

export const PROVIDERS = {
	fastmail: {
		name: 'Fastmail',
		imap: imaps('imap.fastmail.com'),
		smtp: smtps('smtp.fastmail.com'),
		filesSentCopy: false,
	},
	gmail: {
		name: 'Gmail',
		imap: imaps('imap.gmail.com'),
		smtp: smtps('smtp.gmail.com'),
		filesSentCopy: true,
	},
	gmx: {
		name: 'GMX (gmx.net, gmx.de)',
		imap: imaps('imap.gmx.net'),
		smtp: submission('mail.gmx.net'),
		filesSentCopy: false,
	},
	icloud: {
		name: 'iCloud',
		imap: imaps('imap.mail.me.com'),
		smtp: submission('smtp.mail.me.com'),
		filesSentCopy: false,
	},
	// Shared mailboxes get no Sent copy, so it cannot be assumed.
	microsoft: {
		name: 'Microsoft 365',
		imap: imaps('outlook.office365.com'),
		smtp: submission('smtp.office365.com'),
		filesSentCopy: false,
	},
	yahoo: {
		name: 'Yahoo',
		imap: imaps('imap.mail.yahoo.com'),
		smtp: smtps('smtp.mail.yahoo.com'),
		filesSentCopy: false,
	},
	zoho: {
		name: 'Zoho (Personal, US Region)',
		imap: imaps('imap.zoho.com'),
		smtp: smtps('smtp.zoho.com'),
		filesSentCopy: true,
	},
	zohoOrganization: {
		name: 'Zoho (Organization, US Region)',
		imap: imaps('imappro.zoho.com'),
		smtp: smtps('smtppro.zoho.com'),
		filesSentCopy: true,
	},
} satisfies Record<string, Provider>;

export function providerNamed(name: string): Provider | undefined {
	return Object.entries(PROVIDERS).find(([key]) => key === name)?.[1];
}

/** A provider files only what is sent through its own SMTP server. */
export function filesSentCopy(imapHost: string, smtpHost: string): boolean {
	return Object.values(PROVIDERS).some(
		(known) => known.filesSentCopy && known.imap.host === imapHost && known.smtp.host === smtpHost,
	);
}
