import fs from 'node:fs';
import path from 'node:path';
import { loopbackCertificate } from '../../certificate';
import { HOST } from '../../loopback';
import { PACKAGE } from '../../workflow';
import { Daemon } from '../daemon';
import { freePort, removeFolder, scratchFolder } from '../scratch';
import { type N8nAddress, N8nClient } from './client';
import { installedPackage, installN8n } from './install';

export interface N8nOptions {
	/** Kept at `close()`. Default: a scratch folder, which is not. */
	home?: string;
	env?: Record<string, string>;
	port?: number;
	/** False leaves the nodes folder as it is: empty, or as the test prepared it in `home`. */
	withPackage?: boolean;
	/** Makes n8n trust `loopbackCertificate()`. */
	trustCertificate?: boolean;
}

const NO_OUTSIDE_CALLS = {
	N8N_DIAGNOSTICS_ENABLED: 'false',
	N8N_DISABLED_MODULES: 'mcp-registry',
	N8N_DYNAMIC_BANNERS_ENABLED: 'false',
	N8N_LICENSE_AUTO_RENEW_ENABLED: 'false',
	N8N_PERSONALIZATION_ENABLED: 'false',
	N8N_TEMPLATES_ENABLED: 'false',
	N8N_VERIFIED_PACKAGES_ENABLED: 'false',
	N8N_VERSION_NOTIFICATIONS_ENABLED: 'false',
};

/** A real n8n main process on loopback, logged in. A worker has the same controls, and no API. */
export class N8n extends N8nClient {
	constructor(
		address: N8nAddress,
		private readonly daemon: Daemon,
		private readonly ownsHome: boolean,
	) {
		super(address);
	}

	get pid(): number | undefined {
		return this.daemon.pid;
	}

	/** Comes back on the same home and port after `stop()` or `kill()`. */
	start(): Promise<void> {
		return this.daemon.start();
	}

	stop(): Promise<void> {
		return this.daemon.stop();
	}

	kill(): Promise<void> {
		return this.daemon.kill();
	}

	async close(): Promise<void> {
		await this.kill();
		if (this.ownsHome) removeFolder(this.home);
	}
}

export type Worker = Pick<N8n, 'pid' | 'home' | 'log' | 'start' | 'stop' | 'kill' | 'close'>;

export async function startN8n(options: N8nOptions = {}): Promise<N8n> {
	const n8n = await launch(['start'], /Editor is now accessible/, options);
	await n8n.logIn();
	return n8n;
}

/** Give it `queueMode(...)` as `env`, and start the main first, which migrates the database. */
export function startWorker(options: N8nOptions & { concurrency?: number }): Promise<Worker> {
	return launch(
		['worker', `--concurrency=${options.concurrency ?? 10}`],
		/worker is now ready/,
		options,
	);
}

/** The n8n that all test files of an end-to-end run share. Deactivate what you activate. */
export function sharedN8n(): N8nClient {
	const address = process.env.SAFE_REPLY_E2E_N8N;
	if (!address) throw new Error('The shared n8n exists only under `npm run test:e2e`.');
	return new N8nClient(JSON.parse(address));
}

async function launch(args: string[], ready: RegExp, options: N8nOptions): Promise<N8n> {
	const command = path.join(await installN8n(), 'node_modules', 'n8n', 'bin', 'n8n');
	const home = options.home ?? scratchFolder('n8n');
	fs.mkdirSync(home, { recursive: true });
	if (options.withPackage !== false) await copyPackage(home);
	const port = options.port ?? (await freePort());
	const logFile = path.join(home, `n8n-${port}.log`);
	const daemon = new Daemon({
		command: process.execPath,
		args: [command, ...args],
		cwd: home,
		logFile,
		isReady: (log) => ready.test(log),
		env: {
			...NO_OUTSIDE_CALLS,
			...(options.trustCertificate && { NODE_EXTRA_CA_CERTS: writeCertificate(home) }),
			PATH: process.env.PATH,
			HOME: home,
			N8N_USER_FOLDER: home,
			N8N_HOST: HOST,
			N8N_LISTEN_ADDRESS: HOST,
			N8N_WORKER_SERVER_ADDRESS: HOST,
			N8N_PORT: String(port),
			N8N_RUNNERS_BROKER_PORT: String(await freePort()),
			N8N_SECURE_COOKIE: 'false',
			N8N_UNVERIFIED_PACKAGES_ENABLED: 'true',
			...options.env,
		},
	});
	await daemon.start();
	return new N8n(
		{ url: `http://${HOST}:${port}`, home, logFile, cookie: '' },
		daemon,
		!options.home,
	);
}

async function copyPackage(home: string): Promise<void> {
	const target = path.join(home, '.n8n', 'nodes', 'node_modules', PACKAGE);
	removeFolder(target);
	fs.cpSync(await installedPackage(), target, { recursive: true });
}

function writeCertificate(home: string): string {
	const file = path.join(home, 'trusted.pem');
	fs.writeFileSync(file, loopbackCertificate().cert);
	return file;
}
