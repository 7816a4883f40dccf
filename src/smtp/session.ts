import { Readable } from 'node:stream';
import SMTPConnection, { type SMTPConnectionSendInfo } from 'nodemailer/lib/smtp-connection';
import XOAuth2 from 'nodemailer/lib/xoauth2';
import type { Login, Server } from '../account/account';
import { connectionProblem, type Greeting } from '../account/connection-problem';
import { withLogin } from '../account/login';
import { isThrottling, throttled } from '../account/throttle';
import { SECOND } from '../duration';
import { ConnectionPool } from '../connection-pool';
import type { Problem } from '../problem';
import type { Composed } from './mime';
import { authProblem, causeOfRefusal, greetingRefused, type RefusalCause } from './refusal';

export type Submission =
	| { status: 'accepted'; response: string; witnessed: boolean; refusedCopies: string[] }
	| { status: 'rejected'; permanent: boolean; cause: RefusalCause; code?: number; response: string }
	| { status: 'uncertain' }; // The line dropped after DATA, so a retry could send it twice.

interface SmtpError extends Error {
	code?: string;
	command?: string;
	responseCode?: number;
	response?: string;
	recipient?: string;
}

interface Envelope {
	from: string;
	to: string[];
	rejectedErrors?: SMTPConnectionSendInfo['rejectedErrors'];
}

const CONNECT_DEADLINE = 30 * SECOND;
/** A connection that was kept open may have died without a word, and is not waited for long. */
const STALE_AFTER = 10 * SECOND;

export class SmtpSession {
	private readonly connection: SMTPConnection;
	/** It has carried a message, so a failure may be the old line's and not the server's. */
	used = false;

	private constructor(private readonly server: Server) {
		this.connection = new SMTPConnection({
			host: server.host,
			port: server.port,
			name: server.clientName,
			secure: server.security === 'tls',
			requireTLS: server.security === 'starttls',
			ignoreTLS: server.security === 'none',
			tls: { rejectUnauthorized: server.verifyCertificate, ca: server.authority },
			allowInternalNetworkInterfaces: true,
		});
		// An error event with no listener would end n8n. The step in progress reports it.
		this.connection.on('error', () => {});
	}

	static async open(server: Server): Promise<SmtpSession> {
		return await withLogin(server, async (login) => {
			const session = new SmtpSession(server);
			try {
				await session.logIn(login);
				return session;
			} catch (error) {
				session.connection.close();
				throw session.explain(error as SmtpError, login);
			}
		});
	}

	get usable(): boolean {
		return !this.connection.destroyed;
	}

	/**
	 * Submits once, and never throws: the caller holds a claim and must learn what became of it.
	 * `deadline` is a time on the clock of `performance.now`.
	 */
	async submit(
		{ raw, from, to, copies }: Composed,
		witness: string | undefined,
		deadline: number,
	): Promise<Submission> {
		// nodemailer adds the server's answers to this object.
		const envelope: Envelope = {
			from,
			to: [...new Set([to, ...(witness ? [witness] : []), ...copies])],
		};
		const stale = this.used ? setTimeout(() => this.connection.close(), STALE_AFTER) : undefined;
		this.used = true;

		// nodemailer's error does not tell the stage, but it reads the message only after DATA.
		let handedOver = false;
		const message = new Readable({
			read(): void {
				clearTimeout(stale);
				// A copy that reached only the witness would pass for proof of a delivery.
				const refusal = refusalOf(to, envelope);
				if (refusal) return void this.destroy(new Error('recipient refused'));
				handedOver = true;
				this.push(raw);
				this.push(null);
			},
		});
		try {
			const info = await this.step<SMTPConnectionSendInfo>(deadline - performance.now(), (done) =>
				this.connection.send(envelope, message, done),
			);
			const refusal = refusalOf(to, info);
			if (refusal) return rejected(refusal);
			const witnessed = witness !== undefined && info.accepted.includes(witness);
			const refusedCopies = copies.filter((copy) => !info.accepted.includes(copy));
			return { status: 'accepted', response: info.response, witnessed, refusedCopies };
		} catch (thrown) {
			this.connection.close();
			const error = thrown as SmtpError;
			const answered = error.command === 'DATA' && (error.responseCode ?? 0) >= 400;
			if (handedOver && !answered) return { status: 'uncertain' };
			// After a refused sender, a pipelined RCPT gets only "503 need MAIL command".
			return rejected(error.command === 'MAIL FROM' ? error : (refusalOf(to, envelope) ?? error));
		} finally {
			clearTimeout(stale);
		}
	}

	async close(): Promise<void> {
		if (!this.usable) return;
		await this.step(SECOND / 2, () => this.connection.quit()).catch(() => undefined);
		this.connection.close();
	}

	private async logIn(login: Login): Promise<void> {
		await this.step(CONNECT_DEADLINE, (done) => this.connection.connect(done));
		// A relay on a private network may offer no login at all.
		if (!this.connection.allowsAuth) return;
		const auth =
			'password' in login
				? { user: login.user, pass: login.password }
				: { user: login.user, oauth2: new XOAuth2(login) };
		await this.step(CONNECT_DEADLINE, (done) => this.connection.login(auth, done));
	}

	private step<T>(
		deadline: number,
		start: (done: (error?: Error | null, result?: T) => void) => void,
	): Promise<T> {
		return new Promise<T>((resolve, reject) => {
			const done = (error?: Error | null, result?: T): void => {
				clearTimeout(timer);
				this.connection.off('error', done).off('end', ended);
				if (error) reject(error);
				else resolve(result as T);
			};
			const ended = (): unknown => setImmediate(() => done(new Error('connection lost')));
			const timer = setTimeout(
				() => done(new Error(`no answer for ${Math.round(deadline / SECOND)} s`)),
				deadline,
			);
			this.connection.once('error', done).once('end', ended);
			start(done);
		});
	}

	private explain(error: SmtpError, login: Login): Problem {
		const { server } = this;
		const { code, command, response = '', responseCode } = error;
		if (code === 'EAUTH') return authProblem(server, login, response || error.message);
		if (responseCode && isThrottling(response)) return throttled(server, response);
		if (responseCode && (command === 'EHLO' || command === 'HELO')) {
			return greetingRefused(server, response);
		}
		let greeting: Greeting = this.connection.lastServerResponse ? 'heard' : 'none';
		if (error.message.startsWith('Invalid greeting') && !responseCode) greeting = 'foreign';
		return connectionProblem(server, error, greeting);
	}
}

function refusalOf(
	recipient: string,
	{ rejectedErrors = [] }: { rejectedErrors?: SmtpError[] },
): SmtpError | undefined {
	return rejectedErrors.find((error) => error.recipient === recipient);
}

function rejected({ responseCode: code, command, response, message }: SmtpError): Submission {
	const permanent = (code ?? 0) >= 500;
	const cause = causeOfRefusal(command, response ?? '');
	return { status: 'rejected', permanent, cause, code, response: response ?? message };
}

export const smtpSessions = new ConnectionPool<SmtpSession>();
