import { once } from 'node:events';
import net from 'node:net';

export const HOST = '127.0.0.1';

/** Listens on loopback and returns the port; 0 asks for a free one. */
export async function listen(server: net.Server, port = 0): Promise<number> {
	server.listen(port, HOST);
	await once(server, 'listening');
	return (server.address() as net.AddressInfo).port;
}

/** A loopback listener that can drop every connection, and come back on the same port. */
export class Listener {
	port = 0;
	private server?: net.Server;
	private readonly sockets = new Set<net.Socket>();

	constructor(private readonly accept: (socket: net.Socket) => void) {}

	get connections(): number {
		return this.sockets.size;
	}

	async start(): Promise<void> {
		if (this.server) return;
		this.server = net.createServer({ noDelay: true }, (socket) => {
			this.sockets.add(socket);
			socket.on('close', () => this.sockets.delete(socket));
			socket.on('error', () => socket.destroy());
			this.accept(socket);
		});
		this.port = await listen(this.server, this.port);
	}

	dropConnections(): void {
		for (const socket of this.sockets) socket.destroy();
		this.sockets.clear();
	}

	async stop(): Promise<void> {
		const server = this.server;
		if (!server) return;
		this.server = undefined;
		const closed = new Promise((done) => server.close(done));
		this.dropConnections();
		await closed;
	}
}
