import { DEFAULT_USER, PASSWORD, type Security } from './mail-server';

interface Endpoint {
	host: string;
	port: number;
	security: Security;
}

/** The data of a `safeReplyMailboxApi` credential for these servers, mock or real, with every grant. */
export function mailboxCredential(
	{ imap, smtp }: { imap: Endpoint; smtp?: Endpoint },
	overrides: { user?: string } & Record<string, unknown> = {},
): Record<string, unknown> {
	const { user = DEFAULT_USER } = overrides;
	return {
		user,
		password: PASSWORD,
		fromAddress: user,
		grants: ['read', 'organize', 'draft', ...(smtp ? ['send', 'review'] : [])],
		imapHost: imap.host,
		imapPort: imap.port,
		imapSecurity: imap.security,
		...(smtp && { smtpHost: smtp.host, smtpPort: smtp.port, smtpSecurity: smtp.security }),
		...overrides,
	};
}
