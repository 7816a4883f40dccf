import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from 'pg';
import type { Json } from '../execution';
import { HOST } from '../loopback';
import { Daemon, type DaemonSpec } from './daemon';
import { idsOf, isRoot, program } from './programs';
import { freePort, removeFolder, scratchFolder } from './scratch';

/** `start()` brings it back, with its data and on its port, after `stop()`. */
class ScratchServer extends Daemon {
	readonly host = HOST;

	constructor(
		readonly port: number,
		private readonly folder: string,
		spec: Omit<DaemonSpec, 'logFile'>,
	) {
		super({ ...spec, cwd: folder, logFile: path.join(folder, 'server.log') });
	}

	async close(): Promise<void> {
		await this.stop();
		removeFolder(this.folder);
	}
}

export type Redis = ScratchServer;

export class Postgres extends ScratchServer {
	url(database = 'postgres'): string {
		return `postgres://postgres@${HOST}:${this.port}/${database}`;
	}

	async query(sql: string, database?: string): Promise<Json[]> {
		const client = new Client(this.url(database));
		await client.connect();
		try {
			return (await client.query(sql)).rows;
		} finally {
			await client.end();
		}
	}

	/** Returns its URL. */
	async createDatabase(name: string): Promise<string> {
		await this.query(`CREATE DATABASE "${name}"`);
		return this.url(name);
	}
}

/** Commits are as durable as by default. `stop()` cuts clients off, and does not wait for them. */
export async function startPostgres(): Promise<Postgres> {
	const command = fs.realpathSync(await program('postgres'));
	const folder = scratchFolder('postgres');
	// PostgreSQL refuses to run as root.
	const owner = isRoot ? idsOf('nobody') : undefined;
	if (owner) fs.chownSync(folder, owner.uid, owner.gid);
	const setup = [
		'-D',
		'data',
		'-U',
		'postgres',
		'--auth=trust',
		'--encoding=UTF8',
		'--no-locale',
		'--no-sync',
	];
	execFileSync(path.join(path.dirname(command), 'initdb'), setup, { ...owner, cwd: folder });
	const port = await freePort();
	const postgres = new Postgres(port, folder, {
		...owner,
		command,
		args: ['-D', 'data', '-h', HOST, '-p', String(port), '-k', ''],
		isReady: (log) => log.includes('ready to accept connections'),
		stopSignal: 'SIGINT',
	});
	await postgres.start();
	return postgres;
}

export async function startRedis(): Promise<Redis> {
	const port = await freePort();
	const redis = new ScratchServer(port, scratchFolder('redis'), {
		command: await program('redis-server'),
		args: ['--bind', HOST, '--port', String(port), '--appendonly', 'yes', '--save', ''],
		isReady: (log) => log.includes('Ready to accept connections'),
	});
	await redis.start();
	return redis;
}

/** The environment that an n8n main and its workers share. It says nothing of our own store. */
export function queueMode(postgres: Postgres, redis: Redis): Record<string, string> {
	return {
		EXECUTIONS_MODE: 'queue',
		DB_TYPE: 'postgresdb',
		DB_POSTGRESDB_HOST: HOST,
		DB_POSTGRESDB_PORT: String(postgres.port),
		DB_POSTGRESDB_DATABASE: 'postgres',
		DB_POSTGRESDB_USER: 'postgres',
		QUEUE_BULL_REDIS_HOST: HOST,
		QUEUE_BULL_REDIS_PORT: String(redis.port),
		N8N_ENCRYPTION_KEY: 'a key for scratch instances only',
	};
}
