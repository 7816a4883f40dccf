import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { HOST, listen } from '../loopback';

/** A new temporary folder, which daemons may enter after they drop their privileges. */
export function scratchFolder(name: string): string {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), `safe-reply-${name}-`));
	fs.chmodSync(folder, 0o755);
	return folder;
}

export function removeFolder(folder: string): void {
	fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

const handedOut = new Set<number>();

/** Below the ports that the kernel gives to clients, so that it is still free after a restart. */
export async function freePort(): Promise<number> {
	for (;;) {
		const port = randomInt(12_000, 32_000);
		if (handedOut.has(port)) continue;
		handedOut.add(port);
		const probe = net.createServer();
		if (await listen(probe, port).catch(() => false)) {
			await new Promise((done) => probe.close(done));
			return port;
		}
	}
}

export function accepts(port: number): Promise<boolean> {
	return new Promise((resolve) => {
		const socket = net.connect(port, HOST, () => {
			socket.destroy();
			resolve(true);
		});
		socket.on('error', () => resolve(false));
	});
}
