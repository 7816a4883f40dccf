import { isIPv6 } from 'node:net';
import { scrubSubject } from '../audit/masking/scrub-text';
import { Problem } from '../problem';
import type { Login, Server } from './account';

export type Protocol = 'IMAP' | 'SMTP';

/** A failure of the line or the server, which may pass by itself. */
export class Outage extends Problem {}

export function assertComplete(protocol: Protocol, { host, port }: Server): void {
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

export function loginRefused(protocol: Protocol, server: Server, answer: string): Problem {
	return new Problem(
		'loginRefused',
		`The ${protocol} server ${server.host} refused the login (${scrubSubject(answer)}). Check the user and password in the credential; many providers ask for an app password, and an OAuth2 account may need connecting again.`,
	);
}

export function connectionProblem(protocol: Protocol, server: Server, error: Error): Problem {
	if (error instanceof Problem) return error;
	const where = `${protocol} server ${server.host}:${server.port}`;
	const cause = scrubSubject(error.message);
	if (/certificate|altnames/i.test(error.message)) {
		return new Problem(
			'badCertificate',
			`The certificate of the ${where} could not be verified (${cause}). Check the host name, or add your own Certificate Authority to the credential.`,
		);
	}
	if (/ssl routines|wrong version|starttls/i.test(error.message)) {
		return new Problem(
			'noTls',
			`The ${where} did not start TLS (${cause}). Check that ${protocol} Security fits the port.`,
		);
	}
	return new Outage(
		'unreachable',
		`The ${where} could not be reached or stopped answering (${cause}). Check the host, port and security in the credential, and that the server is up.`,
	);
}

/** An access token can expire at any time, so a refused one is renewed and tried once more. */
export async function withLogin<T>(
	server: Server,
	connect: (login: Login) => Promise<T>,
): Promise<T> {
	const login = await server.login(false);
	try {
		return await connect(login);
	} catch (error) {
		const refused = error instanceof Problem && error.code === 'loginRefused';
		if (!refused || !('accessToken' in login)) throw error;
		return await connect(await server.login(true));
	}
}
