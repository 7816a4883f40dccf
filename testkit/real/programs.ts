import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../scripts/setup/places';
import { step } from '../../scripts/setup/step';
import { removeFolder, scratchFolder } from './scratch';

/** Each program with the Debian package that has it. */
const PACKAGES = {
	dovecot: 'dovecot-imapd',
	postfix: 'postfix',
	chromium: 'chromium',
	'redis-server': 'redis-server',
	postgres: 'postgresql',
};

export type Program = keyof typeof PACKAGES;
export const ALL_PROGRAMS = Object.keys(PACKAGES) as Program[];
export const isRoot = process.getuid?.() === 0;

function locate(program: Program): string | undefined {
	return findProgram(program, ['/usr/sbin', ...fs.globSync('/usr/lib/postgresql/*/bin').reverse()]);
}

/** The path of a program, which is installed first if it is missing. */
export async function program(name: Program): Promise<string> {
	await installPrograms([name]);
	const file = locate(name);
	if (!file) throw new Error(`${PACKAGES[name]} is installed, but ${name} is not on PATH.`);
	return file;
}

let lastInstall: Promise<unknown> = Promise.resolve();

/** Installs those that are missing. Calls wait for each other, as apt runs one at a time. */
export function installPrograms(names: Program[]): Promise<void> {
	const install = lastInstall.then(() => installMissing(names));
	lastInstall = install.catch(() => undefined);
	return install;
}

async function installMissing(names: Program[]): Promise<void> {
	const packages = names.filter((name) => !locate(name)).map((name) => PACKAGES[name]);
	if (packages.length === 0) return;
	if (!isRoot || !findProgram('apt-get')) {
		throw new Error(
			`Install ${packages.join(', ')}, or run this as root on Debian 12, which does.`,
		);
	}
	const folder = scratchFolder('apt');
	try {
		// Debian starts a service on install through invoke-rc.d, which it looks up on PATH.
		for (const starter of ['invoke-rc.d', 'deb-systemd-invoke']) {
			fs.writeFileSync(path.join(folder, starter), '#!/bin/sh\n', { mode: 0o755 });
		}
		execFileSync('debconf-set-selections', {
			input: 'postfix postfix/main_mailer_type select No configuration\n',
		});
		const env = { DEBIAN_FRONTEND: 'noninteractive' };
		await step('Updating the package lists', 'apt-get', ['update'], { env });
		const options = [
			...['--yes', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=600'],
			...['-o', `DPkg::Path=${folder}:/usr/sbin:/usr/bin:/sbin:/bin`],
		];
		await step(
			`Installing ${packages.join(', ')}`,
			'apt-get',
			['install', ...options, ...packages],
			{ env },
		);
	} finally {
		removeFolder(folder);
	}
}

export function idsOf(user: string): { uid: number; gid: number } {
	const id = (flag: string): number =>
		Number(execFileSync('id', [flag, user], { encoding: 'utf8' }));
	return { uid: id('-u'), gid: id('-g') };
}

export function requireRoot(server: string): void {
	if (!isRoot)
		throw new Error(`${server} must be started by root. Run this in a Debian 12 container.`);
}
