import { installN8n } from './n8n/install';
import { type N8n, startN8n } from './n8n/server';
import { installPrograms } from './programs';

/** Jest loads the set-up and the teardown apart, with only the global object in common. */
export const run = globalThis as { sharedN8n?: N8n };

export default async function setUp(): Promise<void> {
	await Promise.all([
		installN8n(),
		installPrograms(['dovecot', 'postfix', 'chromium', 'postgres']),
	]);
	run.sharedN8n = await startN8n();
	process.env.SAFE_REPLY_E2E_N8N = JSON.stringify(run.sharedN8n.address);
}
