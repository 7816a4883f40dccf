import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Filter } from '../../gateway-filters';
import { HOST } from '../../loopback';
import { type MockSmtp, startMockSmtp, type Submitted } from '../../smtp/server';
import { until } from '../../until';
import { Daemon } from '../daemon';
import { program, requireRoot } from '../programs';
import { accepts, freePort, removeFolder, scratchFolder } from '../scratch';
import type { Dovecot } from './dovecot';
import { mainConfig, masterConfig } from './postfix-config';

export interface Delivered {
	from: string;
	to: string;
	raw: Buffer;
}

/**
 * Real Postfix from a scratch folder, with Dovecot's logins. Its only next hop is a gateway in this
 * process, which files the Sent copy, then applies the filter, then delivers. A recipient for whom
 * `dovecot.account(address)` was called gets the mail in INBOX; any other is only counted.
 */
export async function startPostfix(
	dovecot: Dovecot,
	options: Partial<Pick<Postfix, 'filesSentCopy' | 'filter'>> = {},
): Promise<Postfix> {
	requireRoot('Postfix');
	const command = await program('postfix');
	const folder = scratchFolder('postfix');
	const [port, gateway] = await Promise.all([freePort(), startMockSmtp({ loginOptional: true })]);
	const config = path.join(folder, 'config');
	for (const name of ['config', 'queue']) fs.mkdirSync(path.join(folder, name));
	// Postfix waits for a configuration file that is only seconds old to stop changing.
	const earlier = new Date(Date.now() - 60_000);
	const files = {
		'main.cf': mainConfig(folder, gateway.port, dovecot.saslPort),
		'master.cf': masterConfig(port),
	};
	for (const [name, text] of Object.entries(files)) {
		fs.writeFileSync(path.join(config, name), text);
		fs.utimesSync(path.join(config, name), earlier, earlier);
	}
	// Creates the queue's folders, each with its owner.
	execFileSync(command, ['-c', config, 'check'], { stdio: 'pipe' });
	const postconf = path.join(path.dirname(command), 'postconf');
	const daemons = execFileSync(postconf, ['-c', config, '-h', 'daemon_directory'], {
		encoding: 'utf8',
	});
	const daemon = new Daemon({
		command: path.join(daemons.trim(), 'master'),
		args: ['-c', config, '-d'],
		logFile: path.join(folder, 'postfix.log'),
		isReady: () => accepts(port),
	});
	const postfix = Object.assign(new Postfix(port, folder, daemon, gateway, dovecot), options);
	await postfix.start();
	return postfix;
}

export class Postfix {
	readonly host = HOST;
	readonly security = 'none';
	/** Whether the envelope sender's Sent folder gets a copy, as at Gmail. */
	filesSentCopy = false;
	/** Such as `addFooter('Scanned.')`. It may be changed at any time. */
	filter?: Filter;
	/** One entry for each recipient, after the filter. */
	readonly delivered: Delivered[] = [];

	constructor(
		readonly port: number,
		private readonly folder: string,
		private readonly daemon: Daemon,
		private readonly gateway: MockSmtp,
		private readonly dovecot: Dovecot,
	) {
		gateway.onMessage = (message) => this.deliver(message);
	}

	/** One entry for each message that Postfix passed on, before the filter. */
	get messages(): Submitted[] {
		return this.gateway.messages;
	}

	deliveredTo(address: string): Delivered[] {
		return this.delivered.filter(({ to }) => to.toLowerCase() === address.toLowerCase());
	}

	/** Waits until all that Postfix has accepted is delivered, after which the counts are final. */
	async drained(timeoutMs = 60_000): Promise<void> {
		const isEmpty = (queue: string): boolean =>
			fs
				.readdirSync(path.join(this.folder, 'queue', queue), {
					recursive: true,
					withFileTypes: true,
				})
				.every((entry) => entry.isDirectory());
		// In the order a message moves, and round again, so that none slips between two looks.
		const queues = ['incoming', 'active', 'deferred', 'incoming', 'active'];
		await until(() => queues.every(isEmpty), { timeoutMs, what: "Postfix's queue to empty" });
	}

	log(): string {
		return this.daemon.log();
	}

	start(): Promise<void> {
		return this.daemon.start();
	}

	stop(): Promise<void> {
		return this.daemon.stop();
	}

	async close(): Promise<void> {
		await this.daemon.kill();
		await this.gateway.close();
		removeFolder(this.folder);
	}

	private async deliver({ from, to, raw }: Submitted): Promise<void> {
		const { accounts } = this.dovecot;
		if (this.filesSentCopy) {
			await accounts.get(from.toLowerCase())?.deliver(raw, { folder: 'Sent', flags: ['\\Seen'] });
		}
		const filtered = this.filter?.(raw) ?? raw;
		for (const recipient of to) {
			await accounts.get(recipient.toLowerCase())?.deliver(filtered);
			this.delivered.push({ from, to: recipient, raw: filtered });
		}
	}
}
