import { startDovecot } from '../testkit/real';
import { benchInN8n } from './trigger/in-n8n';
import { benchOwnWork } from './trigger/own-work';

export async function benchTrigger(): Promise<string[]> {
	const dovecot = await startDovecot();
	try {
		return [...(await benchInN8n(dovecot)), ...(await benchOwnWork(dovecot))];
	} finally {
		await dovecot.close();
	}
}
