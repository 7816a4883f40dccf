import type { Socket } from 'node:net';
import { FaultScript, type Schedule } from '../fault-script';
import { HOST, Listener } from '../loopback';
import { DEFAULT_USER, type ImapServer, type Security } from '../mail-server';
import { MockAccount } from './account';
import { Line } from './line';
import { Session } from './session';

export interface ImapFault extends Schedule {
	/** Answers NO (BYE at the greeting), with this text if it is one. */
	refuse?: true | string;
	/** Answers BAD with this text. */
	bad?: string;
	/** Answers OK after these untagged responses and does nothing: `['SEARCH']` finds no mail. */
	answer?: string[];
	/** Closes the connection without carrying out the command. */
	drop?: true;
	/** Carries it out, sends half the response (or the share `keep`, from 0 to 1) and closes. */
	cut?: true | { keep: number };
	/** Sends the response a byte at a time, with this many milliseconds between them. */
	trickleMs?: number;
	/** Never answers this command; the connection otherwise lives. */
	stall?: true;
	/** From here on the connection stays open, but reads and writes nothing. */
	silent?: true;
}

const CAPABILITIES = [
	'IDLE',
	'UIDPLUS',
	'MOVE',
	'SPECIAL-USE',
	'NAMESPACE',
	'LITERAL+',
	'SASL-IR',
	'AUTH=PLAIN',
	'AUTH=XOAUTH2',
] as const;

export interface MockImapOptions {
	/** Capabilities to leave out. Without AUTH=PLAIN, clients use LOGIN. */
	without?: (typeof CAPABILITIES)[number][];
	/** Default 'none'. The others use `loopbackCertificate()`. */
	security?: Security;
	/** Past `count` for one account, a login gets `answer`. With `late`, every command after it does. */
	maxConnections?: { count: number; answer: string; late?: true };
	loginsPerHour?: { count: number; answer: string };
	/** A command handles only this many messages, the newest (RFC 9738). */
	messageLimit?: number;
	/** A folder shows only this many messages, the newest. */
	window?: number;
	/** Leaves UIDNEXT out of SELECT and STATUS. */
	noUidNext?: true;
	/** SEARCH HEADER finds nothing. */
	noHeaderSearch?: true;
}

/**
 * An in-memory IMAP server on loopback.
 *
 *     const imap = await startMockImap();
 *     await imap.account().deliver(question(1));
 *     imap.fault('FETCH', { cut: true, match: 'BODY.PEEK[]' });
 */
export async function startMockImap(options: MockImapOptions = {}): Promise<MockImap> {
	const server = new MockImap(options);
	await server.start();
	return server;
}

export class MockImap implements ImapServer {
	readonly host = HOST;
	readonly security: Security;
	readonly capabilities = new Set<string>(CAPABILITIES);
	readonly accounts = new Map<string, MockAccount>();
	readonly faults = new FaultScript<ImapFault>();
	/** Every command received, oldest first. `name` has no "UID"; `line` has. */
	readonly commands: { connection: number; user?: string; name: string; line: string }[] = [];
	/** How many connections were ever made. */
	accepted = 0;
	/** Every login that was let in, on the clock of `performance.now`. */
	readonly logins: { user: string; at: number }[] = [];
	readonly sessions = new Set<Session>();
	private readonly listener = new Listener((socket) => this.accept(socket));

	constructor(readonly options: MockImapOptions) {
		const { without = [], security = 'none', messageLimit } = options;
		if (messageLimit) this.capabilities.add(`MESSAGELIMIT=${messageLimit}`);
		this.security = security;
		for (const capability of without) this.capabilities.delete(capability);
		this.account();
	}

	get port(): number {
		return this.listener.port;
	}

	/** Connections that are open now. */
	get connections(): number {
		return this.listener.connections;
	}

	/** Connections that are in IDLE now, and would hear of new mail. */
	get idling(): number {
		return [...this.sessions].filter(({ idling, line }) => idling && !line.dead).length;
	}

	account(user = DEFAULT_USER): MockAccount {
		const account = this.accounts.get(user.toLowerCase()) ?? new MockAccount(user);
		this.accounts.set(user.toLowerCase(), account);
		return account;
	}

	/** Scripts a fault for 'GREETING' or a command ('FETCH' covers UID FETCH; 'LOGIN' covers AUTHENTICATE). */
	fault(command: string, fault: ImapFault): void {
		this.faults.add(command.toUpperCase().replace('AUTHENTICATE', 'LOGIN'), fault);
	}

	clearFaults(): void {
		this.faults.clear();
	}

	dropConnections(): void {
		this.listener.dropConnections();
	}

	/** The open connections go silent without closing, as behind a NAT that forgot them. */
	silenceConnections(): void {
		for (const { line } of this.sessions) line.silent = true;
	}

	/** The open connections go on answering, but never see mail that comes from now on. */
	freezeViews(): void {
		for (const session of this.sessions) session.freeze();
	}

	start(): Promise<void> {
		return this.listener.start();
	}

	stop(): Promise<void> {
		return this.listener.stop();
	}

	close(): Promise<void> {
		return this.stop();
	}

	private accept(socket: Socket): void {
		const line = new Line(socket);
		if (this.security === 'tls') line.startTls();
		const session = new Session(this, line, ++this.accepted);
		this.sessions.add(session);
		socket.on('close', () => {
			this.sessions.delete(session);
			session.select(undefined);
		});
		void session.run();
	}
}
