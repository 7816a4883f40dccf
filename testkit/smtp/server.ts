import type { Socket } from 'node:net';
import { SMTPServer, type SMTPServerAuthentication, type SMTPServerSession } from 'smtp-server';
import { loopbackCertificate } from '../certificate';
import { FaultScript, type Schedule } from '../fault-script';
import { HOST, listen } from '../loopback';
import { PASSWORD, type Security } from '../mail-server';

/**
 * DATA is the command, before any content. END is the final dot: a message that is refused there
 * is not kept, but one whose line drops or stalls there is, unless the fault says `keep: false`.
 */
export type SmtpStage = 'GREETING' | 'EHLO' | 'AUTH' | 'MAIL' | 'RCPT' | 'DATA' | 'END';

export interface SmtpFault extends Schedule {
	/** Answers with this 4xx or 5xx code. */
	refuse?: number;
	/** The text of the answer, a 250 at END included. */
	text?: string;
	drop?: true;
	stall?: true;
	keep?: false;
}

export interface Submitted {
	/** The envelope, with the recipients that were accepted. */
	from: string;
	to: string[];
	raw: Buffer;
	user?: string;
	secure: boolean;
}

export interface MockSmtpOptions {
	/** Default 'none'. The others use `loopbackCertificate()`. */
	security?: Security;
	onMessage?: MockSmtp['onMessage'];
	/** Takes mail from clients that have not logged in. */
	loginOptional?: boolean;
}

/**
 * An SMTP server on loopback that keeps what it is given and sends nothing on.
 *
 *     const smtp = await startMockSmtp();
 *     smtp.onMessage = ({ raw }) => imap.account().deliver(raw, { folder: 'Sent' });
 *     smtp.fault('RCPT', { refuse: 450, match: 'witness@' });
 */
export async function startMockSmtp(options: MockSmtpOptions = {}): Promise<MockSmtp> {
	const server = new MockSmtp(options);
	await server.start();
	return server;
}

export class MockSmtp {
	readonly host = HOST;
	readonly security: Security;
	port = 0;
	/** Any user may log in with this password, or with this XOAUTH2 token. */
	password = PASSWORD;
	accessToken = 'access-token';
	readonly messages: Submitted[] = [];
	/** How many connections were ever made. */
	accepted = 0;
	/** The name in each EHLO, oldest first. */
	readonly greetings: string[] = [];
	/** Awaited for each message that is kept, before the client hears 250. */
	onMessage?: (message: Submitted) => unknown;
	private readonly faults = new FaultScript<SmtpFault>();
	private readonly sockets = new Map<number | undefined, Socket>();
	private server?: SMTPServer;

	constructor(private readonly options: MockSmtpOptions) {
		this.security = options.security ?? 'none';
		this.onMessage = options.onMessage;
	}

	/** Connections that are open now. */
	get connections(): number {
		return this.sockets.size;
	}

	fault(stage: SmtpStage, fault: SmtpFault): void {
		this.faults.add(stage, fault);
	}

	clearFaults(): void {
		this.faults.clear();
	}

	dropConnections(): void {
		for (const socket of this.sockets.values()) socket.destroy();
		this.sockets.clear();
	}

	/** Also after `stop()`, on the same port. */
	async start(): Promise<void> {
		if (this.server) return;
		this.server = this.createServer();
		// Clients that hang up are part of the tests.
		this.server.on('error', () => undefined);
		this.server.server.on('connection', (socket) => {
			const { remotePort } = socket.setNoDelay();
			this.accepted++;
			this.sockets.set(remotePort, socket);
			socket.on('close', () => this.sockets.delete(remotePort));
		});
		this.port = await listen(this.server.server, this.port);
	}

	async stop(): Promise<void> {
		const listener = this.server?.server;
		if (!listener) return;
		this.server = undefined;
		const closed = new Promise((done) => listener.close(done));
		this.dropConnections();
		await closed;
	}

	close(): Promise<void> {
		return this.stop();
	}

	private createServer(): SMTPServer {
		return new PromptServer({
			...(this.security === 'none' ? { disabledCommands: ['STARTTLS'] } : loopbackCertificate()),
			secure: this.security === 'tls',
			authMethods: ['PLAIN', 'LOGIN', 'XOAUTH2'],
			authOptional: this.options.loginOptional,
			allowInsecureAuth: true,
			disableReverseLookup: true,
			onConnect: (session, done) => {
				this.intercept(session);
				this.pass('GREETING', '', session).then(() => done(), done);
			},
			onAuth: (auth, session, done) => {
				this.logIn(auth, session).then((user) => done(null, { user }), done);
			},
			onMailFrom: ({ address }, session, done) => {
				this.pass('MAIL', address, session).then(() => done(), done);
			},
			onRcptTo: ({ address }, session, done) => {
				this.pass('RCPT', address, session).then(() => done(), done);
			},
			onData: (stream, session, done) => {
				const chunks: Buffer[] = [];
				stream.on('data', (chunk: Buffer) => chunks.push(chunk));
				stream.on('end', () => {
					this.receive(Buffer.concat(chunks), session).then((text) => done(null, text), done);
				});
			},
		});
	}

	/** smtp-server has no hook for EHLO, and none between the DATA command and its 354. */
	private intercept(session: SMTPServerSession): void {
		const connection = [...(this.server?.connections ?? [])].find(({ id }) => id === session.id);
		if (!connection) return;
		const before = (stage: 'EHLO' | 'DATA', detail: (command: string) => string): void => {
			const proceed = connection[`handler_${stage}`].bind(connection);
			connection[`handler_${stage}`] = (command, next) => {
				this.pass(stage, detail(String(command)), session).then(
					() => proceed(command, next),
					(error) => {
						connection.send(error.responseCode ?? 451, error.message);
						next();
					},
				);
			};
		};
		before('DATA', () => recipients(session).join());
		before('EHLO', (command) => {
			this.greetings.push(command.slice(5));
			return command.slice(5);
		});
	}

	private async logIn(auth: SMTPServerAuthentication, session: SMTPServerSession): Promise<string> {
		const { username = '' } = auth;
		await this.pass('AUTH', username, session);
		const isValid =
			auth.method === 'XOAUTH2'
				? auth.accessToken === this.accessToken
				: auth.password === this.password;
		if (!isValid) throw refusal(535, 'Authentication failed');
		return username;
	}

	private async receive(raw: Buffer, session: SMTPServerSession): Promise<string | undefined> {
		const { mailFrom } = session.envelope;
		const message = {
			from: mailFrom ? mailFrom.address : '',
			to: recipients(session),
			raw,
			user: session.user as string | undefined,
			secure: session.secure,
		};
		const fault = await this.faults.take('END', message.to.join());
		if (!fault?.refuse && fault?.keep !== false) {
			this.messages.push(message);
			await this.onMessage?.(message);
		}
		await this.strike(fault, session);
		return fault?.text;
	}

	private async pass(stage: SmtpStage, detail: string, session: SMTPServerSession): Promise<void> {
		await this.strike(await this.faults.take(stage, detail), session);
	}

	private async strike(fault: SmtpFault | undefined, session: SMTPServerSession): Promise<void> {
		if (fault?.refuse) throw refusal(fault.refuse, fault.text ?? 'Refused as scripted');
		if (fault?.drop) this.sockets.get(session.remotePort)?.destroy();
		if (fault?.drop || fault?.stall) await new Promise(() => undefined);
	}
}

/** smtp-server waits 100 ms before each greeting to catch spammers, which would skew every timing. */
class PromptServer extends SMTPServer {
	override connect(...details: Parameters<SMTPServer['connect']>): void {
		super.connect(...details);
		const connection = [...this.connections].at(-1);
		if (!connection) return;
		connection.connectionReady();
		connection.connectionReady = () => undefined;
	}
}

function recipients(session: SMTPServerSession): string[] {
	return session.envelope.rcptTo.map(({ address }) => address);
}

function refusal(responseCode: number, text: string): Error {
	return Object.assign(new Error(text), { responseCode });
}
