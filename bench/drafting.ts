import { setTimeout as sleep } from 'node:timers/promises';
import { example, LIVE, MAIN_EXAMPLE } from '../scripts/examples';
import { DESK_LOGIN, withScriptedModel } from '../scripts/playground';
import { questions, startModelServer, startN8n, until } from '../testkit/real';
import { MailServers } from '../testkit/real/mail/mail-servers';
import { SHOP_FACTS, shopModel } from '../testkit/real/shop-model';

const MAILS = 200;
const MODEL_TIME = 3000;
const FACTS = { factSource: 'text', factsText: `- ${SHOP_FACTS.join('\n- ')}`, confirmed: true };

/** The main example, set live, on a full inbox and with a slow model. */
export async function benchDrafting(): Promise<string[]> {
	const n8n = await startN8n();
	const mailServers = await MailServers.open(n8n);
	const model = await startModelServer((request) => sleep(MODEL_TIME, shopModel(request)));
	try {
		const others = {
			...(await n8n.createCredential('openAiApi', model.credential)),
			...(await n8n.createCredential('safeReplyDeskApi', DESK_LOGIN)),
		};
		const lines = [`${MAILS} waiting mails in real n8n, with a model that takes ${MODEL_TIME} ms`];
		for (const wording of ['natural', 'quoted']) {
			const { account, credential } = await mailServers.testMailbox();
			await account.deliverMany(questions(1, MAILS, { to: account.user }));
			model.requests.length = mailServers.postfix.messages.length = 0;
			const workflow = example(MAIN_EXAMPLE, {
				...LIVE,
				'Fact Sheet': { parameters: FACTS },
				'Draft Reply': { parameters: { wording } },
			});

			const started = performance.now();
			await mailServers.activate(withScriptedModel(workflow), { ...credential, ...others });
			await until(() => mailServers.postfix.messages.length >= MAILS, {
				timeoutMs: 600_000,
				everyMs: 100,
			});
			const rate = MAILS / ((performance.now() - started) / 1000);
			await mailServers.reset();
			lines.push(
				`${wording}: ${rate.toFixed(1)} replies a second, ${model.requests.length} model calls`,
			);
		}
		return lines;
	} finally {
		await model.close();
		await mailServers.close();
		await n8n.close();
	}
}
