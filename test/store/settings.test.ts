import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openStore } from '../../src/store/open';
import { storeSettings } from '../../src/store/settings';
import { SECRET } from './backend';

const URL = 'postgres://n8n:password@127.0.0.1:5432/n8n';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-settings-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

function fileWith(name: string, content: string | Buffer): string {
	fs.writeFileSync(path.join(scratch, name), content);
	return path.join(scratch, name);
}

test.each([
	[{}, path.join(os.homedir(), '.n8n/safe-reply')],
	[{ N8N_USER_FOLDER: '/data', SAFE_REPLY_FOLDER: '' }, '/data/.n8n/safe-reply'],
	[{ N8N_USER_FOLDER: '/data', SAFE_REPLY_FOLDER: '/store\r' }, '/store'],
	[{ SAFE_REPLY_FOLDER: '/store', SAFE_REPLY_DATABASE_URL: ' ', SAFE_REPLY_SECRET: '' }, '/store'],
])('with %j the store is in %s', (env, folder) => {
	expect(storeSettings(env)).toEqual({ folder });
});

test.each([
	['no line end', (text: string) => text],
	['CRLF', (text: string) => `${text}\r\n`],
	['a byte order mark', (text: string) => `\uFEFF${text}\n`],
	['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le')],
])('the _FILE forms read a file with %s', (_, saved) => {
	const env = {
		EXECUTIONS_MODE: 'queue',
		SAFE_REPLY_DATABASE_URL_FILE: fileWith('url', saved(URL)),
		SAFE_REPLY_SECRET_FILE: fileWith('secret', saved(SECRET)),
	};
	expect(storeSettings(env)).toEqual({ databaseUrl: URL, secret: SECRET });
});

test('a secret of random bytes is read as UTF-8, whatever text it resembles', () => {
	const bytes = Buffer.from('Grüße aus Köln, schöne Grüße', 'latin1');
	const { secret } = storeSettings({ SAFE_REPLY_SECRET_FILE: fileWith('random', bytes) });
	expect(secret).toBe('Gr\uFFFD\uFFFDe aus K\uFFFDln, sch\uFFFDne Gr\uFFFD\uFFFDe');
});

test('a variable goes before its _FILE form', () => {
	const env = { SAFE_REPLY_SECRET: SECRET, SAFE_REPLY_SECRET_FILE: '/nowhere' };
	expect(storeSettings(env).secret).toBe(SECRET);
});

test.each([
	['noSharedStore', /every worker/, { EXECUTIONS_MODE: 'queue', SAFE_REPLY_FOLDER: '/shared' }],
	['noSharedStore', /every worker/, { EXECUTIONS_MODE_FILE: fileWith('mode', 'queue\n') }],
	['noSecret', /without SAFE_REPLY_SECRET/, { SAFE_REPLY_DATABASE_URL: URL }],
	['weakSecret', /16 characters/, { SAFE_REPLY_SECRET: 'short' }],
	['badSetting', /_URL_FILE names \/nowhere/, { SAFE_REPLY_DATABASE_URL_FILE: '/nowhere' }],
	['badSetting', /empty/, { SAFE_REPLY_SECRET_FILE: fileWith('empty', '\n') }],
])('%s: %s', (code, words, env) => {
	const problem = expect.objectContaining({ code, message: expect.stringMatching(words) });
	expect(() => storeSettings(env)).toThrow(problem);
});

test.each([
	'mysql://n8n:hunter2@127.0.0.1/n8n',
	'host=127.0.0.1 password=hunter2',
	'postgres://n8n:a/hunter2@127.0.0.1/n8n',
	'postgres://n8n:12/hunter2@127.0.0.1/n8n',
	'postgres://n8n:12#hunter2@127.0.0.1/n8n',
])('%s is refused without showing the password', async (databaseUrl) => {
	await expect(openStore({ databaseUrl, secret: SECRET })).rejects.toMatchObject({
		code: 'badDatabaseUrl',
		message: expect.not.stringContaining('hunter2'),
	});
});
