import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

// n8n-core writes a settings file into its user folder, which must not be the developer's ~/.n8n.
if (!process.env.N8N_USER_FOLDER) {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-engine-'));
	process.env.N8N_USER_FOLDER = folder;
	const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
	// Inside Jest, exit handlers never run.
	if (typeof afterAll === 'function') afterAll(remove);
	else process.once('exit', remove);
}
process.env.N8N_LOG_LEVEL ??= 'silent';
