import { createHash } from 'node:crypto';
import { domainToASCII } from 'node:url';
import { entriesOf, linesOf } from '../entries';
import { Problem } from '../problem';
import type { Account, Login, Security, Server } from './account';
import { type Endpoint, filesSentCopy, providerNamed } from './providers';
import { assertPlainAddress } from '../outgoing/reply';
import type { OwnAddress } from '../reply/addressing';

export interface Credential {
	name: string;
	fields: Record<string, unknown>;
	/** Present on the OAuth2 credentials. */
	accessToken?: (renew: boolean) => Promise<string>;
}

const SECURITIES: readonly Security[] = ['tls', 'starttls', 'none'];

const text = (value: unknown): string => String(value ?? '').trim();

export function accountFrom(credential: Credential): Account {
	const { name, fields } = credential;
	const user = text(fields.user);
	if (!user) throw new Problem('badCredential', `The credential "${name}" has no User. Enter it.`);

	const imap = serverOf(credential, 'imap', user, fields.password);
	const smtpUser = text(fields.smtpUser);
	const smtp = smtpUser
		? serverOf(credential, 'smtp', smtpUser, fields.smtpPassword)
		: serverOf(credential, 'smtp', user, fields.password);
	const address = text(fields.fromAddress) || user;
	const from = { address, name: text(fields.fromName) || undefined };
	return {
		// The port is left out: moving from 143 to 993 does not make it another mailbox.
		identity: `${imap.host}\n${user.toLowerCase()}`,
		connectionKey: createHash('sha256').update(JSON.stringify(fields)).digest('hex'),
		from,
		addresses: [{ ...from, isMain: true }, ...otherAddresses(credential)],
		colleagues: entriesOf(fields.colleagues, /[\s,;]/),
		automaticMail: linesOf(fields.automaticMail),
		imap,
		smtp: { ...smtp, clientName: clientNameOf(credential, address) },
		permissions: {
			credential: name,
			grants: entriesOf(fields.grants ?? ['read']),
			folders: linesOf(fields.allowedFolders),
			domains: entriesOf(fields.allowedRecipientDomains, /[\s,;]/),
		},
		filesSentCopy: filesSentCopy(imap.host, smtp.host),
		sentFolder: text(fields.sentFolder) || undefined,
		draftsFolder: text(fields.draftsFolder) || undefined,
	};
}

function otherAddresses({ name, fields }: Credential): OwnAddress[] {
	const { entries = [] } = Object(fields.otherAddresses) as { entries?: Record<string, unknown>[] };
	return entries
		.filter((entry) => text(entry.address))
		.map((entry) => {
			assertPlainAddress(
				text(entry.address),
				`One of the Other Addresses of the credential "${name}"`,
			);
			return {
				address: text(entry.address),
				name: text(entry.name) || undefined,
				signature: text(entry.signature) || undefined,
			};
		});
}

function serverOf(
	{ fields, accessToken }: Credential,
	protocol: 'imap' | 'smtp',
	user: string,
	password: unknown,
): Server {
	const endpoint: Endpoint = providerNamed(text(fields.provider))?.[protocol] ?? {
		host: text(fields[`${protocol}Host`]).toLowerCase(),
		port: Number(fields[`${protocol}Port`]),
		security: SECURITIES.find((known) => known === fields[`${protocol}Security`]) ?? 'tls',
	};
	return {
		protocol: protocol === 'imap' ? 'IMAP' : 'SMTP',
		...endpoint,
		user,
		verifyCertificate: fields.skipCertificateCheck !== true,
		authority: pemOf(text(fields.certificateAuthority)),
		login: async (renew: boolean): Promise<Login> =>
			accessToken
				? { user, accessToken: await accessToken(renew) }
				: { user, password: String(password ?? '') },
	};
}

/** In a container nodemailer would greet as [127.0.0.1], which Google's relay refuses. */
function clientNameOf({ name, fields }: Credential, fromAddress: string): string | undefined {
	const typed = text(fields.smtpGreetingName);
	const domain = typed || (/@([^@]+)$/.exec(fromAddress)?.[1] ?? '');
	if (/^\[(?:IPv6:)?[\da-f.:]+\]$/i.test(domain)) return domain;
	const ascii = /^[\p{L}\p{M}\p{N}_.-]+$/u.test(domain) && domainToASCII(domain);
	if (ascii || !typed) return ascii || undefined;
	throw new Problem(
		'badCredential',
		`The SMTP Greeting Name in the credential "${name}" must be a domain alone, such as example.com. Correct it, or leave it empty.`,
	);
}

/** A certificate pasted into a one-line field loses the line breaks that OpenSSL needs. */
function pemOf(pasted: string): string | undefined {
	return pasted.replace(/\s*(-----(?:BEGIN|END) CERTIFICATE-----)\s*/g, '\n$1\n') || undefined;
}
