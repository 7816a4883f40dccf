import { setTimeout as sleep } from 'node:timers/promises';
import type { MockAccount } from './account';
import { folderCommands } from './folder-commands';
import type { Line } from './line';
import { loginCommands } from './login-commands';
import { messageCommands } from './message-commands';
import type { ImapFault, MockImap } from './server';
import { Refusal, type Token, tokenize } from './syntax';
import type { View } from './view';

export interface Command {
	tag: string;
	/** Upper case, without "UID". */
	name: string;
	byUid: boolean;
	args: Token[];
	/** As sent, without the tag, up to its first literal. */
	line: string;
}

/** Returns the text of the tagged OK, if it has any, or throws a Refusal. */
export type Handler = (session: Session, command: Command) => Outcome | Promise<Outcome>;
type Outcome = string | void;

const HANDLERS = { ...loginCommands, ...folderCommands, ...messageCommands };
/** RFC 3501, 7.4.1: no EXPUNGE while the client relies on sequence numbers. */
const KEEP_NUMBERS = ['FETCH', 'STORE', 'SEARCH'];

/** One connection: reads commands, applies scripted faults, and answers. */
export class Session {
	account?: MockAccount;
	view?: View;
	idling = false;
	/** Where the selected folder ended when this connection stopped seeing new mail. */
	frozenAt?: number;
	/** The BAD that every command gets, after a login that only seemed to work. */
	lockedOut?: string;
	/** Collects the response of a command whose fault will spoil it. */
	private withheld?: string;

	constructor(
		readonly server: MockImap,
		readonly line: Line,
		private readonly id: number,
	) {}

	async run(): Promise<void> {
		const fault = await this.server.faults.take('GREETING', '');
		await this.respond(fault, async () => {
			if (!fault?.refuse) return this.untagged(`OK [CAPABILITY ${this.capabilities()}] Ready`);
			this.untagged(`BYE ${refusalText(fault)}`);
			this.line.end();
		});
		for (;;) await this.serve(await this.readCommand());
	}

	private async readCommand(): Promise<Command> {
		const first = await this.line.readLine();
		let source = first;
		let literal = /\{(\d+)(\+?)\}$/.exec(first);
		while (literal) {
			if (!literal[2]) this.line.write('+ Go ahead\r\n');
			const content = await this.line.read(Number(literal[1]));
			const rest = await this.line.readLine();
			source += `\r\n${content}${rest}`;
			literal = /\{(\d+)(\+?)\}$/.exec(rest);
		}
		const [tag = '*', ...args] = tokenize(source);
		const byUid = String(args[0]).toUpperCase() === 'UID';
		const name = String(args.splice(0, byUid ? 2 : 1).pop()).toUpperCase();
		return { tag: String(tag), name, byUid, args, line: first.slice(first.indexOf(' ') + 1) };
	}

	private async serve(command: Command): Promise<void> {
		const { tag, name, line } = command;
		this.server.commands.push({ connection: this.id, user: this.account?.user, name, line });
		const fault = await this.server.faults.take(name.replace('AUTHENTICATE', 'LOGIN'), line);
		if (this.line.dead) return;
		let result = '';
		await this.respond(fault, async () => {
			result = await this.execute(command, fault);
			this.write(this.view?.catchUp(command.byUid || !KEEP_NUMBERS.includes(name)) ?? '');
			this.write(`${tag} ${result}\r\n`);
		});
		if (!result.startsWith('OK')) return;
		if (name === 'LOGOUT') this.line.end();
		if (name === 'STARTTLS') {
			// The OK must leave in the clear before the socket changes hands.
			await new Promise((done) => process.nextTick(done));
			this.line.startTls();
		}
	}

	private async execute(command: Command, fault?: ImapFault): Promise<string> {
		if (fault?.refuse) return `NO ${refusalText(fault)}`;
		const bad = fault?.bad ?? (command.name === 'LOGOUT' ? undefined : this.lockedOut);
		if (bad) return `BAD ${bad}`;
		if (fault?.answer) {
			for (const response of fault.answer) this.untagged(response);
			return 'OK Done';
		}
		try {
			const handler = HANDLERS[command.name];
			if (!handler) throw new Refusal('Unknown command', 'BAD');
			return `OK ${(await handler(this, command)) ?? 'Done'}`;
		} catch (error) {
			if (error instanceof Refusal) return `${error.status} ${error.message}`;
			throw error;
		}
	}

	private async respond(fault: ImapFault | undefined, answer: () => Promise<void>): Promise<void> {
		if (fault?.silent) this.line.silent = true;
		if (fault?.drop) this.line.drop();
		if (fault?.stall || this.line.dead) return;
		if (!fault?.cut && !fault?.trickleMs) return answer();
		this.withheld = '';
		await answer();
		if (!fault.cut) {
			for (const byte of this.withheld) {
				if (this.line.dead) break;
				this.line.write(byte);
				await sleep(fault.trickleMs);
			}
			return void (this.withheld = undefined);
		}
		const share = fault.cut === true ? 0.5 : fault.cut.keep;
		this.line.write(this.withheld.slice(0, Math.floor(this.withheld.length * share)));
		this.line.end();
	}

	write(bytes: string): void {
		if (this.withheld === undefined) this.line.write(bytes);
		else this.withheld += bytes;
	}

	untagged(response: string): void {
		this.write(`* ${response}\r\n`);
	}

	drained(): Promise<void> {
		return this.line.drained();
	}

	/** Sends a continuation request and waits for the client's line. */
	ask(prompt: string): Promise<string> {
		this.line.write(`+ ${prompt}\r\n`);
		return this.line.readLine();
	}

	get offersStartTls(): boolean {
		return this.server.security === 'starttls' && !this.line.secure;
	}

	capabilities(): string {
		const startTls = this.offersStartTls ? ['STARTTLS'] : [];
		return ['IMAP4rev1', ...startTls, ...this.server.capabilities].join(' ');
	}

	offers(capability: string): boolean {
		return this.server.capabilities.has(capability);
	}

	require(capability: string): void {
		if (!this.offers(capability)) throw new Refusal(`${capability} is not supported`, 'BAD');
	}

	loggedIn(): MockAccount {
		if (!this.account) throw new Refusal('Log in first', 'BAD');
		return this.account;
	}

	selected(): View {
		if (!this.view) throw new Refusal('No mailbox selected', 'BAD');
		return this.view;
	}

	freeze(): void {
		if (this.view) this.frozenAt = this.view.frozenAt = this.view.folder.uidNext;
	}

	select(view: View | undefined): void {
		this.view?.folder.off('change', this.push).off('gone', this.sayGoodbye);
		this.view = view;
		view?.folder.on('change', this.push).on('gone', this.sayGoodbye);
	}

	readonly push = (): void => {
		if (this.idling && this.view) this.write(this.view.catchUp(true));
	};

	private readonly sayGoodbye = (): void => {
		this.untagged('BYE The selected mailbox was deleted');
		this.line.end();
	};
}

function refusalText({ refuse }: ImapFault): string {
	return typeof refuse === 'string' ? refuse : '[UNAVAILABLE] Refused as scripted';
}
