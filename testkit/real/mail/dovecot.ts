import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { loopbackCertificate } from '../../certificate';
import { HOST } from '../../loopback';
import { DEFAULT_USER, type ImapServer } from '../../mail-server';
import type { Security } from '../../mail-server';
import { until } from '../../until';
import { Daemon } from '../daemon';
import { idsOf, program, requireRoot } from '../programs';
import { accepts, freePort, removeFolder, scratchFolder } from '../scratch';
import type { TokenServer } from '../token-server';
import { DovecotAccount } from './dovecot-account';
import { dovecotConfig, type Instance, oauth2Config } from './dovecot-config';

export interface DovecotOptions {
	/** Default 'none'. The others use `loopbackCertificate()`. */
	security?: Security;
	/** Also accepts XOAUTH2, with the tokens that this server vouches for. */
	tokens?: TokenServer;
	/** More lines for dovecot.conf, such as `imap_capability = IMAP4rev1`. */
	config?: string;
}

/** doveadm's exit code when there was nobody to kick. */
const NOT_FOUND = 68;

/** Real Dovecot from a scratch folder, controlled like the mock. Any user may log in with PASSWORD. */
export async function startDovecot(options: DovecotOptions = {}): Promise<Dovecot> {
	requireRoot('Dovecot');
	const command = await program('dovecot');
	const version = execFileSync(command, ['--version'], { encoding: 'utf8' }).trim();
	if (!version.startsWith('2.3.')) {
		throw new Error(`These tests need Dovecot 2.3, as in Debian 12, and found ${version}.`);
	}
	const { security = 'none', tokens, config } = options;
	const folder = scratchFolder('dovecot');
	if (tokens) fs.writeFileSync(path.join(folder, 'oauth2.conf'), oauth2Config(tokens.origin));
	if (security !== 'none') {
		fs.writeFileSync(path.join(folder, 'cert.pem'), loopbackCertificate().cert);
		fs.writeFileSync(path.join(folder, 'key.pem'), loopbackCertificate().key);
	}
	const instance = async (name: string): Promise<Instance> => ({
		folder,
		runFolder: path.join(folder, name),
		port: await freePort(),
		security: 'none',
		oauth2: Boolean(tokens),
	});
	const dovecot = new Dovecot(
		command,
		{ ...(await instance('public')), security, extra: config },
		{ ...(await instance('backstage')), saslPort: await freePort() },
	);
	await dovecot.start();
	dovecot.account();
	return dovecot;
}

/**
 * Two instances over the same mail. Clients use the public one. Tests and Postfix use the other,
 * so that mail can still arrive while the public one is stopped.
 */
export class Dovecot implements ImapServer {
	readonly host = HOST;
	readonly port: number;
	readonly security: Security;
	readonly saslPort?: number;
	/** Those that a test has asked for. */
	readonly accounts = new Map<string, DovecotAccount>();
	private readonly publicDaemon: Daemon;
	private readonly backstageDaemon: Daemon;

	constructor(
		command: string,
		private readonly instance: Instance,
		private readonly backstage: Instance,
	) {
		({ port: this.port, security: this.security } = instance);
		this.saslPort = backstage.saslPort;
		this.publicDaemon = daemonFor(command, instance);
		this.backstageDaemon = daemonFor(command, backstage);
	}

	account(user = DEFAULT_USER): DovecotAccount {
		const name = user.toLowerCase();
		const known = this.accounts.get(name);
		if (known) return known;
		const home = path.join(this.instance.folder, 'mail', name);
		createMaildirs(home);
		const kick = (meanwhile: () => void): Promise<void> => this.kick(name, meanwhile);
		const account = new DovecotAccount(user, { port: this.backstage.port, home, kick });
		this.accounts.set(name, account);
		return account;
	}

	log(): string {
		return this.publicDaemon.log();
	}

	async start(): Promise<void> {
		await Promise.all([this.publicDaemon.start(), this.backstageDaemon.start()]);
	}

	/** Asked to stop, Dovecot would let open sessions linger. */
	stop(): Promise<void> {
		return this.publicDaemon.kill();
	}

	async close(): Promise<void> {
		await Promise.all([this.publicDaemon.kill(), this.backstageDaemon.kill()]);
		removeFolder(this.instance.folder);
	}

	private async kick(user: string, meanwhile: () => void): Promise<void> {
		if (!this.publicDaemon.pid) return meanwhile();
		const doveadm = (...args: string[]): Promise<{ stdout: string }> =>
			promisify(execFile)('doveadm', ['-c', configFile(this.instance), ...args, user]);
		const sessions = async (): Promise<string[]> =>
			(await doveadm('who', '-1')).stdout.trim().split('\n').slice(1);
		const kicked = await sessions();
		await doveadm('kick').catch((error) => {
			if (error.code !== NOT_FOUND) throw error;
		});
		meanwhile();
		// A kick only sends a signal.
		await until(async () => !(await sessions()).some((it) => kicked.includes(it)));
	}
}

const configFile = ({ runFolder }: Instance): string => path.join(runFolder, 'dovecot.conf');

function daemonFor(command: string, instance: Instance): Daemon {
	fs.mkdirSync(instance.runFolder);
	fs.writeFileSync(configFile(instance), dovecotConfig(instance));
	return new Daemon({
		command,
		args: ['-F', '-c', configFile(instance)],
		logFile: path.join(instance.runFolder, 'dovecot.log'),
		isReady: (log) => log.includes('starting up') && accepts(instance.port),
	});
}

function createMaildirs(home: string): void {
	for (const folder of ['INBOX', 'Sent', 'Drafts']) {
		for (const part of ['cur', 'new', 'tmp']) {
			fs.mkdirSync(path.join(home, folder, part), { recursive: true });
		}
	}
	const { uid, gid } = idsOf('nobody');
	execFileSync('chown', ['-R', `${uid}:${gid}`, path.dirname(home)]);
}
