import { ImapFlow, type Logger } from 'imapflow';
import type { Login, Server } from '../account/account';
import { connectionProblem, type Greeting, Outage } from '../account/connection-problem';
import { loginRefused, withLogin } from '../account/login';
import { isThrottling, throttled } from '../account/throttle';
import { SECOND } from '../duration';
import { Problem } from '../problem';
import { watchProgress } from './watchdog';

/** How long a server may say nothing while it owes us an answer. */
const SILENCE = 30 * SECOND;
/** A suggested wait up to this is left to imapflow, which sits it out on the open connection. */
const SHORT_WAIT = 5 * SECOND;

interface ImapError extends Error {
	authenticationFailed?: boolean;
	mailboxMissing?: boolean;
	response?: unknown;
	responseStatus?: string;
	responseText?: string;
	serverResponseCode?: string;
	/** The text of the server's BYE. */
	reason?: string;
	throttleReset?: number;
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
	/** Why we ended the connection, which says more than imapflow's error about its end. */
	private fault?: Error;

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
			logger: this.logger(),
			disableAutoIdle: true,
			disableCompression: true,
			// Renewed within the socket's timeout, and well before servers drop it (RFC 2177).
			maxIdleTime: 240 * SECOND,
		});
		// An error event with no listener would end n8n. The command in progress reports it.
		this.client.on('error', () => {});
		this.client.once('response', () => this.expectGreeting());
		const drop = (): void => this.drop();
		signal?.addEventListener('abort', drop, { once: true });
		this.client.once('close', () => signal?.removeEventListener('abort', drop));
	}

	static async open(server: Server, options: SessionOptions = {}): Promise<ImapSession> {
		return await withLogin(server, async (login) => {
			options.signal?.throwIfAborted();
			const session = new ImapSession(server, login, options);
			try {
				await session.watched(session.client.connect(), () => 0);
				return session;
			} catch (error) {
				session.drop();
				throw session.explainConnect(session.fault ?? (error as ImapError));
			}
		});
	}

	get usable(): boolean {
		return this.client.usable;
	}

	supports(extension: 'IDLE' | 'MOVE' | 'UIDPLUS'): boolean {
		return this.client.capabilities.has(extension) || this.client.enabled.has('IMAP4REV2');
	}

	/** The most messages that the server handles in one command (RFC 9738), if it says so. */
	get messageLimit(): number | undefined {
		const named = [...this.client.capabilities.keys()].find((it) => it.startsWith('MESSAGELIMIT='));
		return Number(named?.split('=')[1]) || undefined;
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
			throw this.explain(doing, this.fault ?? (error as ImapError));
		}
		if (result !== false && result !== undefined) return result;
		throw this.explain(
			doing,
			this.fault ?? Object.assign(new Error('connection lost'), { responseStatus: 'NO' }),
		);
	}

	/** Ends a connection that does not answer within `time`, as one that a router has forgotten. */
	async dropIfSilent(time: number): Promise<void> {
		if (!this.usable) return;
		await this.watched(this.client.noop(), () => 0, time).catch(() => this.drop());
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

	private abandon(fault: Error): void {
		this.fault ??= fault;
		this.drop();
	}

	/** Logs nothing. imapflow tells of a suggested wait, and of a line it cannot read, only here. */
	private logger(): Logger & { isLevelEnabled(): boolean } {
		const ignore = (): void => {};
		return {
			isLevelEnabled: () => false,
			debug: ignore,
			info: ignore,
			fatal: ignore,
			warn: ({ err }: { err?: ImapError }): void => {
				if (!err?.throttleReset || err.throttleReset <= SHORT_WAIT) return;
				// Noted here, since under IDLE no command would report it.
				const outage = throttled(this.server, answerIn(err), err.throttleReset);
				// Later, since imapflow is about to begin its wait, which only a close cuts short.
				setImmediate(() => this.abandon(outage));
			},
			error: ({ src }: { src?: string }): void => {
				if (src === 's') this.expectGreeting();
			},
		};
	}

	/** For a line that is no IMAP greeting, such as an SMTP server's. */
	private expectGreeting(): void {
		if (this.client.greeting !== undefined || this.client.stats().sent) return;
		this.abandon(connectionProblem(this.server, new Error(), 'foreign'));
	}

	/** Fails when the connection closes, or `progress` is too slow. */
	private watched<T>(
		pending: Promise<T>,
		progress: () => number,
		silence: number = this.silence,
	): Promise<T> {
		return new Promise<T>((resolve, reject) => {
			const endWatch = watchProgress(progress, silence, (stall) => {
				end(reject, stall);
				this.abandon(stall);
			});
			// A moment later, so that imapflow's own error, which says more, comes first.
			const closed = (): unknown => setImmediate(() => end(reject, new Error('connection lost')));
			const end = <V>(settle: (value: V) => void, value: V): void => {
				endWatch();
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
		if (error instanceof Problem) return error;
		const { server } = this;
		const answer = answerIn(error);
		if (error.serverResponseCode === 'LIMIT' || isThrottling(answer)) {
			return throttled(server, answer, error.throttleReset);
		}
		if (!error.authenticationFailed || /connection/i.test(error.message)) {
			const greeting: Greeting = this.client.stats().received ? 'heard' : 'none';
			return connectionProblem(server, error.reason ? new Error(error.reason) : error, greeting);
		}
		// RFC 5530: the server cannot check logins just now.
		if (error.serverResponseCode !== 'UNAVAILABLE') return loginRefused(server, answer);
		const { message } = loginRefused(server, answer, 'It cannot take this login just now.');
		return new Outage('unreachable', message);
	}

	private explain(doing: string, error: ImapError): Problem {
		if (error instanceof Problem) return error;
		// A folder's name may come back in the answer, and hold any words.
		if (!error.mailboxMissing && isThrottling(answerIn(error))) {
			this.drop();
			return throttled(this.server, answerIn(error), error.throttleReset);
		}
		if (!error.responseStatus || !this.usable) {
			this.drop();
			return connectionProblem(this.server, error);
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

/** The server's own words, which imapflow keeps in a different place for each kind of failure. */
function answerIn({ responseText, response, reason, message }: ImapError): string {
	return responseText ?? (typeof response === 'string' ? response : (reason ?? message));
}
