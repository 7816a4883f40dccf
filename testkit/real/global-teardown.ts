import { run } from './global-setup';

export default async function tearDown(): Promise<void> {
	await run.sharedN8n?.close();
}
