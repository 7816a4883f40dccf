import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { loopbackCertificate } from '../certificate';

/** One client's socket, read a line or a literal at a time. Reads never resolve once it is dead. */
export class Line {
	/** Still open, but nothing is read or written any more. */
	silent = false;
	secure = false;
	private input = '';
	private wake?: () => void;

	constructor(private socket: Socket) {
		socket.on('data', this.receive);
	}

	private readonly receive = (chunk: Buffer): void => {
		if (this.silent) return;
		this.input += chunk.toString('latin1');
		this.wake?.();
	};

	get dead(): boolean {
		return this.silent || !this.socket.writable;
	}

	startTls(): void {
		this.socket.off('data', this.receive);
		this.socket = new TLSSocket(this.socket, { isServer: true, ...loopbackCertificate() });
		this.socket.on('data', this.receive).on('error', () => this.drop());
		this.secure = true;
	}

	async readLine(): Promise<string> {
		while (!this.input.includes('\r\n')) await this.moreInput();
		return (await this.read(this.input.indexOf('\r\n') + 2)).slice(0, -2);
	}

	async read(length: number): Promise<string> {
		while (this.input.length < length || this.dead) await this.moreInput();
		const taken = this.input.slice(0, length);
		this.input = this.input.slice(length);
		return taken;
	}

	/** Writes made in one turn of the event loop leave together. */
	write(bytes: string): void {
		if (this.dead || bytes === '') return;
		const { socket } = this;
		if (!socket.writableCorked) {
			socket.cork();
			process.nextTick(() => socket.uncork());
		}
		socket.write(bytes, 'latin1');
	}

	async drained(): Promise<void> {
		if (this.socket.writableNeedDrain) await new Promise((done) => this.socket.once('drain', done));
	}

	end(): void {
		if (!this.silent) this.socket.destroySoon();
	}

	drop(): void {
		this.socket.destroy();
	}

	private moreInput(): Promise<void> {
		return new Promise((done) => (this.wake = done));
	}
}
