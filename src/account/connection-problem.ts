import { isIPv6 } from 'node:net';
import { scrubSubject } from '../audit/masking/scrub-text';
import { Problem } from '../problem';
import type { Protocol, Server } from './account';

/** A failure of the line or the server, which may pass by itself. */
export class Outage extends Problem {
	/** `wait` is how many milliseconds the server is to be left alone, where it asked for that. */
	constructor(
		code: string,
		message: string,
		readonly wait: number = 0,
	) {
		super(code, message);
	}
}

/** How far a connection got: no byte from the server, another protocol's greeting, or further. */
export type Greeting = 'none' | 'foreign' | 'heard';

const PORTS: Record<Protocol, { tls: number; starttls: number; all: number[] }> = {
	IMAP: { tls: 993, starttls: 143, all: [143, 993] },
	SMTP: { tls: 465, starttls: 587, all: [25, 465, 587, 2525] },
};

export function assertComplete({ protocol, host, port }: Server): void {
	// Both libraries would fall back to localhost.
	if (!host || !Number.isInteger(port) || port < 1 || port > 65535) {
		throw new Problem(
			'badCredential',
			`The credential has no usable ${protocol} Host and Port. Enter them, or choose a Provider.`,
		);
	}
	if (/[\s/:@]/.test(host) && !isIPv6(host)) {
		throw new Problem(
			'badCredential',
			`The ${protocol} Host in the credential must be the server's name alone, such as mail.example.com. Remove any scheme, port or path.`,
		);
	}
}

/** Names the credential's field that is most likely at fault. */
export function connectionProblem(
	{ protocol, host, port, security }: Server,
	error: NodeJS.ErrnoException,
	greeting: Greeting = 'heard',
): Problem {
	if (error instanceof Problem) return error;
	const server = `${protocol} server ${host}:${port}`;
	const other = protocol === 'IMAP' ? 'SMTP' : 'IMAP';
	const { tls, starttls } = PORTS[protocol];
	const usualPorts = `${protocol} Port is usually ${tls} with TLS, or ${starttls} with STARTTLS.`;
	// nodemailer replaces the system's code with one of its own, but keeps it in the text.
	const text = `${error.code} ${error.message}`;
	const unreachable = (cause: string, advice: string): Outage =>
		new Outage('unreachable', `The ${server} could not be reached: ${cause}. ${advice}`);

	if (/ENOTFOUND|EAI_AGAIN|EAI_FAIL|EDNS/.test(text)) {
		return unreachable(
			'no host of that name was found',
			`Check the spelling of ${protocol} Host in the credential, and that n8n can look up names.`,
		);
	}
	if (greeting === 'foreign' || (greeting === 'none' && PORTS[other].all.includes(port))) {
		const cause =
			greeting === 'foreign'
				? `what answers there is not an ${protocol} server`
				: `that is a port for ${other}`;
		return unreachable(cause, `Correct the credential: ${usualPorts}`);
	}
	if (text.includes('ECONNREFUSED')) {
		return unreachable(
			'nothing listens on that port',
			`Check that the server is up, and the credential: ${usualPorts}`,
		);
	}
	if (/wrong.version.number|packet.length.too.long|unknown.protocol/i.test(text)) {
		return new Problem(
			'noTls',
			`The ${server} did not start TLS: that port begins unencrypted. Set ${protocol} Security to STARTTLS, or ${protocol} Port to ${tls}.`,
		);
	}
	if (/ssl routines|ERR_SSL_/i.test(text)) {
		return new Problem(
			'noTls',
			`The ${server} did not start TLS: it and n8n agree on no way to encrypt. The server must offer TLS 1.2 or later; check ${protocol} Host and ${protocol} Port.`,
		);
	}
	const cause = scrubSubject(error.message);
	if (/certificate|altnames/i.test(error.message)) {
		return new Problem(
			'badCertificate',
			`The certificate of the ${server} could not be verified (${cause}). Check ${protocol} Host, or add your own Certificate Authority to the credential.`,
		);
	}
	if (/starttls/i.test(error.message)) {
		return new Problem(
			'noTls',
			`The ${server} did not start TLS: it does not offer STARTTLS. Set ${protocol} Security to TLS and ${protocol} Port to ${tls}.`,
		);
	}
	// A port that expects TLS waits for the client to begin, and so says nothing.
	const advice =
		greeting === 'none' && security !== 'tls'
			? `It sent no greeting, as when a port expects TLS at once: try ${protocol} Security TLS. Also check that the server is up and no firewall blocks the port.`
			: `Check ${protocol} Host and ${protocol} Port in the credential, that the server is up, and that no firewall blocks the port.`;
	return new Outage(
		'unreachable',
		`The ${server} could not be reached or stopped answering (${cause}). ${advice}`,
	);
}
