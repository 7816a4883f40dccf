import { ImapFlow } from 'imapflow';
import type { Login, Server } from '../account/account';
import {
	assertComplete,
	connectionProblem,
	loginRefused,
	Outage,
	withLogin,
} from '../account/connection-problem';
import { SECOND } from '../duration';
import { Problem } from '../problem';

/** How long a server may say nothing while it owes us an answer. */
const SILENCE = 30 * SECOND;

interface ImapError extends Error {
	authenticationFailed?: boolean;
	mailboxMissing?: boolean;
	responseStatus?: string;
	responseText?: string;
	serverResponseCode?: string;
}

export interface SessionOptions {
	silence?: number;
	/** Ends the session at once, also while it is connecting. */
	signal?: AbortSignal;
}

/** The server said no to a command, and the connection is still good. */
export class Refusal extends Problem {}

/** One logged-in connection. Every command has a deadline, and every failure is a Problem. */
export class ImapSession {
	private readonly client: ImapFlow;
	private readonly silence: number;

	private constructor(
		private readonly server: Server,
		login: Login,
		{ silence = SILENCE, signal }: SessionOptions,
	) {
		this.silence = silence;
		this.client = new ImapFlow({
			host: server.host,
			port: server.port,
			secure: server.security === 'tls',
			doSTARTTLS: server.security === 'starttls',
			tls: { rejectUnauthorized: server.verifyCertificate, ca: server.authority },
			auth: 'password' in login ? { user: login.user, pass: login.password } : login,
			logger: false,
			disableAutoIdle: true,
			disableCompression: true,
			// Renewed within the socket's timeout, and well before servers drop it (RFC 2177).
			maxIdleTime: 240 * SECOND,
		});
		// An error event with no listener would end n8n. The command in progress reports it.
		this.client.on('error', () => {});
		const drop = (): void => this.drop();
		signal?.addEventListener('abort', drop, { once: true });
		this.client.once('close', () => signal?.removeEventListener('abort', drop));
	}

	static async open(server: Server, options: SessionOptions = {}): Promise<ImapSession> {
		assertComplete('IMAP', server);
		return await withLogin(server, async (login) => {
			options.signal?.throwIfAborted();
			const session = new ImapSession(server, login, options);
			try {
				await session.watched(session.client.connect(), () => 0);
				return session;
			} catch (error) {
				session.drop();
				throw session.explainConnect(error as ImapError);
			}
		});
	}

	get usable(): boolean {
		return this.client.usable;
	}

	supports(extension: 'IDLE' | 'MOVE' | 'UIDPLUS'): boolean {
		return this.client.capabilities.has(extension) || this.client.enabled.has('IMAP4REV2');
	}

	/** `doing` completes "The IMAP server refused to ...". imapflow reports some refusals as `false`. */
	async run<T>(
		doing: string,
		command: (client: ImapFlow) => Promise<T | false | undefined>,
	): Promise<T> {
		let result: T | false | undefined;
		try {
			result = await this.watched(command(this.client), () => {
				const { sent, received } = this.client.stats();
				return sent + received;
			});
		} catch (error) {
			throw this.explain(doing, error as ImapError);
		}
		if (result !== false && result !== undefined) return result;
		throw this.explain(
			doing,
			Object.assign(new Error('connection lost'), { responseStatus: 'NO' }),
		);
	}

	/** Calls back when mail arrives or the connection ends. */
	onNews(listener: () => void): void {
		this.client.on('exists', listener);
		this.client.on('close', listener);
	}

	/** Enters IDLE where the server has it. The next command leaves it again. */
	idle(): void {
		if (this.supports('IDLE')) this.client.idle().catch(() => undefined);
	}

	/** Says goodbye, but does not wait long for a server that may be gone. */
	async close(): Promise<void> {
		const timer = setTimeout(() => this.drop(), SECOND / 2);
		if (this.usable) await this.watched(this.client.logout(), () => 0).catch(() => undefined);
		clearTimeout(timer);
		this.drop();
	}

	drop(): void {
		this.client.close();
	}

	/** Fails when the connection closes, or `progress` has stood still for too long. */
	private watched<T>(pending: Promise<T>, progress: () => number): Promise<T> {
		const checks = 10;
		let seen = progress();
		let stillFor = 0;
		return new Promise<T>((resolve, reject) => {
			const timer = setInterval(() => {
				stillFor = progress() === seen ? stillFor + 1 : 0;
				seen = progress();
				if (stillFor < checks) return;
				reject(new Error(`no answer for ${this.silence / SECOND} s`));
				this.drop();
			}, this.silence / checks);
			// A moment later, so that imapflow's own error, which says more, comes first.
			const closed = (): unknown => setImmediate(() => end(reject, new Error('connection lost')));
			const end = <V>(settle: (value: V) => void, value: V): void => {
				clearInterval(timer);
				this.client.off('close', closed);
				settle(value);
			};
			this.client.once('close', closed);
			pending.then(
				(value) => end(resolve, value),
				(error: Error) => end(reject, error),
			);
		});
	}

	private explainConnect(error: ImapError): Problem {
		const refused = error.authenticationFailed && !/connection/i.test(error.message);
		if (!refused) return connectionProblem('IMAP', this.server, error);
		const problem = loginRefused('IMAP', this.server, error.responseText ?? error.message);
		// RFC 5530: the server cannot check logins just now.
		const passing = error.serverResponseCode === 'UNAVAILABLE';
		return passing ? new Outage('unreachable', problem.message) : problem;
	}

	private explain(doing: string, error: ImapError): Problem {
		if (!error.responseStatus || !this.usable) {
			this.drop();
			return connectionProblem('IMAP', this.server, error);
		}
		if (error.mailboxMissing) {
			return new Refusal(
				'folderMissing',
				`The IMAP server could not ${doing}: there is no such folder. Choose one from the list, or create it.`,
			);
		}
		// The server's own words may repeat a search term, so only its response code is passed on.
		const code = /^[A-Z-]{1,30}$/.exec(error.serverResponseCode ?? '');
		return new Refusal(
			'imapRefused',
			`The IMAP server ${this.server.host} refused to ${doing}${code ? ` (${code[0]})` : ''}. Check the account's rights and quota, and try again.`,
		);
	}
}
