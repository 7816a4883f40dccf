import { setTimeout as sleep } from 'node:timers/promises';
import { example, RELEASED } from '../scripts/examples';
import { questions, startModelServer, startN8n, until } from '../testkit/real';
import { MailServers } from '../testkit/real/mail/mail-servers';

const MAILS = 200;
const MODEL_TIME = 3000;
const OPEN = 'The shop is open Tuesday to Saturday, 9am to 6pm.';

const CONTENDERS = [
	{ name: "version 0.1.0's example", folder: RELEASED, answer: { reply: OPEN, facts: [OPEN] } },
	{
		name: 'the main example',
		answer: { route: 'answer', asks: [{ ask: 'hours', facts: [OPEN] }] },
	},
];

/** Both examples as they are shipped, set live, on a full inbox and with a slow model. */
export async function benchDrafting(): Promise<string[]> {
	const n8n = await startN8n();
	const mailServers = await MailServers.open(n8n);
	const model = await startModelServer(() => '');
	try {
		const modelCredential = await n8n.createCredential('openAiApi', model.credential);
		const lines = [`${MAILS} waiting mails in real n8n, with a model that takes ${MODEL_TIME} ms`];
		for (const { name, folder, answer } of CONTENDERS) {
			const { account, credential } = await mailServers.testMailbox();
			await account.deliverMany(questions(1, MAILS));
			model.script = () => sleep(MODEL_TIME, JSON.stringify(answer));
			model.requests.length = mailServers.postfix.messages.length = 0;
			const changes = {
				'Inbox Trigger': { parameters: { startFrom: 'everything' } },
				'Send Reply': { parameters: { mode: 'live' } },
			};

			const started = performance.now();
			await mailServers.activate(example('answer-with-a-model', changes, folder), {
				...credential,
				...modelCredential,
			});
			await until(() => mailServers.postfix.messages.length >= MAILS, {
				timeoutMs: 600_000,
				everyMs: 100,
			});
			const rate = MAILS / ((performance.now() - started) / 1000);
			await mailServers.reset();
			lines.push(
				`${name}: ${rate.toFixed(1)} replies a second, ${model.requests.length} model calls`,
			);
		}
		return lines;
	} finally {
		await model.close();
		await mailServers.close();
		await n8n.close();
	}
}
