// The image's scripts, with a stand-in for n8n. .github/workflows/docker.yml starts the real image.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { storeSettings } from '../../src/store/settings';
import { N8N_VERSION } from '../../testkit/real/n8n/install';

let folder: string;
const at = (file: string) => path.join(folder, file);
const LINK = '.n8n/nodes/node_modules/n8n-nodes-safe-reply';

beforeEach(() => {
	folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply docker-')));
	fs.cpSync('docker', at('docker'), { recursive: true });
	fs.mkdirSync(at('docker/package'));
	const n8n = '#!/bin/sh\necho "${1:-start}"\n[ "${1:-}" != "${FAILING:-none}" ]\n';
	fs.writeFileSync(at('n8n'), n8n, { mode: 0o755 });
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

/** Gives the commands that n8n was run with. */
function start(args: string[] = [], env = {}) {
	const options = { env: { PATH: process.env.PATH, HOME: folder, ...env } };
	const { stdout } = spawnSync('sh', [at('docker/start.sh'), at('n8n'), ...args], options);
	return String(stdout).trim().split('\n');
}

test('the example is imported once for each database, by the main process, until that succeeds', () => {
	expect(start(['worker'])).toEqual(['worker']);
	expect(start([], { FAILING: 'import:workflow' })).toEqual(['import:workflow', 'start']);
	expect(start(['start'])).toEqual(['import:workflow', 'start']);
	expect(start()).toEqual(['start']);
	expect(start([], { DB_TYPE: 'postgresdb' })).toEqual(['import:workflow', 'start']);
});

test("the image's package takes the place of one on the volume, and all else there stays", () => {
	const kept = ['.n8n/safe-reply/store.sqlite', '.n8n/nodes/node_modules/n8n-nodes-other/index.js'];
	for (const file of [`${LINK}/index.js`, ...kept]) {
		fs.mkdirSync(path.dirname(at(file)), { recursive: true });
		fs.writeFileSync(at(file), 'old');
	}
	fs.writeFileSync(at('docker/package/index.js'), 'new');

	start();
	start();

	expect(fs.readFileSync(at(`${LINK}/index.js`), 'utf8')).toBe('new');
	expect(fs.readdirSync(at('docker/package'))).toEqual(['index.js']);
	expect(kept.map((file) => fs.readFileSync(at(file), 'utf8'))).toEqual(['old', 'old']);
});

test('queue mode gets a shared store and secrets of its own, which a second run leaves alone', () => {
	fs.writeFileSync(at('.env'), 'GENERIC_TIMEZONE=Europe/Berlin');
	const useQueue = () => spawnSync('sh', [at('docker/use-queue.sh')]).status;

	expect(useQueue()).toBe(0);
	const written = fs.readFileSync(at('.env'), 'utf8');
	expect(useQueue()).toBe(1);

	const env = parseEnv(written);
	expect(env).toMatchObject({ GENERIC_TIMEZONE: 'Europe/Berlin', COMPOSE_PROFILES: 'queue' });
	expect(storeSettings(env)).toEqual({
		databaseUrl: expect.stringContaining(`:${env.POSTGRES_PASSWORD}@`),
		secret: expect.stringMatching(/^[0-9a-f]{64}$/),
	});
	expect(fs.readFileSync(at('.env'), 'utf8')).toBe(written);
	expect(fs.statSync(at('.env')).mode & 0o077).toBe(0);
});

test('the image has the n8n that the tests run', () => {
	expect(fs.readFileSync('Dockerfile', 'utf8')).toContain(`ARG N8N_VERSION=${N8N_VERSION}\n`);
});
