import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { decodeText } from '../text/decode';
import { StoreProblem } from './problems';

export type StoreSettings =
	{ folder: string; secret?: string } | { databaseUrl: string; secret: string };

const MIN_SECRET_LENGTH = 16;

/** A variable, or the file that its `_FILE` form names, as with n8n's own. */
export function setting(env: NodeJS.ProcessEnv, name: string): string | undefined {
	const file = env[`${name}_FILE`];
	if (env[name]?.trim() || !file) return env[name]?.trim() || undefined;
	let value: string;
	try {
		// A key is made from a secret, so no guess at its charset may change how it is read.
		value = decodeText(fs.readFileSync(file), 'utf-8').trim();
	} catch {
		value = '';
	}
	if (value) return value;
	throw new StoreProblem(
		'badSetting',
		`${name}_FILE names ${file}, which is empty or cannot be read. Check the path and its permissions.`,
	);
}

export function secretSetting(env: NodeJS.ProcessEnv, name: string): string | undefined {
	const secret = setting(env, name);
	if (secret === undefined || secret.length >= MIN_SECRET_LENGTH) return secret;
	throw new StoreProblem(
		'weakSecret',
		`${name} needs at least ${MIN_SECRET_LENGTH} characters. Make one with: openssl rand -hex 32`,
	);
}

export function storeFolder(env: NodeJS.ProcessEnv): string {
	const home = env.N8N_USER_FOLDER ?? os.homedir();
	return env.SAFE_REPLY_FOLDER?.trim() || path.join(home, '.n8n/safe-reply');
}

export function storeSettings(env: NodeJS.ProcessEnv = process.env): StoreSettings {
	const databaseUrl = setting(env, 'SAFE_REPLY_DATABASE_URL');
	const secret = secretSetting(env, 'SAFE_REPLY_SECRET');
	if (databaseUrl && secret) return { databaseUrl, secret };
	if (databaseUrl) {
		throw new StoreProblem(
			'noSecret',
			'SAFE_REPLY_DATABASE_URL is set without SAFE_REPLY_SECRET. Set the same secret on the main process and on every worker.',
		);
	}
	if (setting(env, 'EXECUTIONS_MODE') === 'queue') {
		throw new StoreProblem(
			'noSharedStore',
			'In queue mode all n8n processes need one Safe Reply store. Set SAFE_REPLY_DATABASE_URL and SAFE_REPLY_SECRET on the main process and on every worker.',
		);
	}
	return { folder: storeFolder(env), secret };
}
