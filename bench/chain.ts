import { ACKNOWLEDGEMENT } from '../testkit/flow-settings';
import {
	chain,
	chatModelNode,
	connect,
	type MailAccount,
	type ModelServer,
	node,
	PASSWORD,
	question,
	type RemoteWorkflow,
	startModelServer,
	startN8n,
	until,
	type WorkflowJson,
} from '../testkit/real';
import { MailServers } from '../testkit/real/mail/mail-servers';
import { SHOP_FACTS, shopModel } from '../testkit/real/shop-model';
import { replyChain } from '../testkit/reply-chain';
import { imapClient } from './imap-client';

const REPLIES = 300;
const ROUNDS = 3;
const WARM_UP = 10;
const PATIENCE = { timeoutMs: 150_000, everyMs: 100 };

/** Of ten, one is answered in part and one is acknowledged, so each gets one reply. */
function mails(to: string, first: number, count: number): Buffer[] {
	const texts = ['When are you open? Do you repair violins?', 'Do you repair violins?'];
	return Array.from({ length: count }, (_, at) =>
		question(first + at, { to, text: texts[at % 10] }),
	);
}

function stock(fromEmail: string): WorkflowJson {
	const email = {
		fromEmail,
		toEmail: "={{ $('Mail').item.json.from.value[0].address }}",
		subject: "=Re: {{ $('Mail').item.json.subject }}",
		emailFormat: 'text',
		text: '={{ $json.text }}',
		options: { appendAttribution: false },
	};
	const prompt = { promptType: 'define', text: `=${SHOP_FACTS.join('\n')}\n\n{{ $json.text }}` };
	const json = chain(
		node('Mail', 'n8n-nodes-base.emailReadImap', { format: 'resolved' }, { typeVersion: 2.2 }),
		node('Write', '@n8n/n8n-nodes-langchain.chainLlm', prompt, { typeVersion: 1.7 }),
		node('Send', 'n8n-nodes-base.emailSend', email, { typeVersion: 2.1 }),
	);
	return connect(json, chatModelNode(), 'Write', 'ai_languageModel');
}

interface Variant {
	name: string;
	wording: 'quoted' | 'natural';
	/** Only a provider's copy can be read back. Where there is none, we file our own. */
	readback: boolean;
}

const VARIANTS: Variant[] = [
	{ name: 'quoted, filing our own Sent copy', wording: 'quoted', readback: false },
	{ name: "quoted, with readback of the provider's copy", wording: 'quoted', readback: true },
	{ name: 'reviewed, in two model calls, with readback', wording: 'natural', readback: true },
];

function ours({ wording, readback }: Variant): WorkflowJson {
	return replyChain(
		{
			trigger: { startFrom: 'new' },
			facts: { factsText: `# Harbour Books\n- ${SHOP_FACTS.join('\n- ')}\n` },
			draft: { wording, options: { maxCallsPerDay: 100_000 } },
			gate: { options: { acknowledgement: ACKNOWLEDGEMENT } },
			model: chatModelNode(),
		},
		node('Send', 'sendReply', { mode: 'live', options: { maxPerDay: 100_000 } }),
		...(readback ? [node('Readback', 'sentReadback')] : []),
	);
}

/** One workflow on a mailbox of its own. */
class Contender {
	private answered = 0;

	private constructor(
		private readonly mailServers: MailServers,
		private readonly account: MailAccount,
		private readonly workflow: RemoteWorkflow,
		/** The node whose first output every reply must leave by. */
		private readonly last: string,
	) {}

	/** It answers a few messages first, as the stock trigger takes up a backlog only once it has seen one. */
	static async warmedUp(
		mailServers: MailServers,
		model: ModelServer,
		build: (from: string) => WorkflowJson,
		providerFiles: boolean,
	): Promise<Contender> {
		const { n8n, dovecot, postfix } = mailServers;
		const { account, credential } = await mailServers.testMailbox();
		const login = { user: account.user, password: PASSWORD, host: dovecot.host, secure: false };
		const json = build(account.user);
		const workflow = await n8n.createWorkflow(json, {
			...credential,
			...(await n8n.createCredential('openAiApi', model.credential)),
			...(await n8n.createCredential('imap', { ...login, port: dovecot.port })),
			...(await n8n.createCredential('smtp', {
				...login,
				port: postfix.port,
				disableStartTls: true,
			})),
		});
		const contender = new Contender(
			mailServers,
			account,
			workflow,
			json.nodes.some(({ name }) => name === 'Readback') ? 'Readback' : 'Send',
		);
		await contender.answer(WARM_UP, providerFiles, async () => {
			await workflow.activate();
			await account.deliverMany(mails(account.user, 1, WARM_UP));
		});
		return contender;
	}

	/** From activation on a full inbox until the last execution has ended and Postfix has relayed each reply. */
	async repliesPerSecond(providerFiles: boolean): Promise<number> {
		await this.account.deliverMany(mails(this.account.user, this.answered + 1, REPLIES));
		return REPLIES / (await this.answer(REPLIES, providerFiles, () => this.workflow.activate()));
	}

	/** Resolves to the seconds that it took. */
	private async answer(
		count: number,
		providerFiles: boolean,
		start: () => Promise<void>,
	): Promise<number> {
		const { workflow, last } = this;
		const { dovecot, postfix } = this.mailServers;
		const provider = await imapClient(dovecot, this.account.user);
		const filings: Promise<unknown>[] = [];
		postfix.filter = (raw): Buffer => {
			if (providerFiles) filings.push(provider.append('Sent', raw));
			return raw;
		};
		postfix.messages.length = 0;
		const allOver = async (): Promise<boolean> =>
			(await workflow.summaries()).every(({ status }) => !['new', 'running'].includes(status));

		const started = performance.now();
		await start();
		await until(() => postfix.messages.length >= count, PATIENCE);
		await until(allOver, PATIENCE);
		const seconds = (performance.now() - started) / 1000;

		await workflow.deactivate();
		await Promise.all([postfix.drained(), ...filings]);
		await provider.logout();
		const passed = (await workflow.executions()).flatMap((execution) => execution.json(last));
		this.answered += count;
		if (passed.length !== this.answered || postfix.messages.length !== count) {
			throw new Error(
				`${postfix.messages.length} of ${count} replies were sent, and ${passed.length} of ${this.answered} in all left ${last}.`,
			);
		}
		return seconds;
	}
}

export async function benchChain(): Promise<string[]> {
	const n8n = await startN8n();
	const mailServers = await MailServers.open(n8n);
	const model = await startModelServer(shopModel);
	try {
		const lines = [
			`${REPLIES} waiting messages answered in real n8n, behind Dovecot, Postfix and a model that answers at once, in replies a second, median of ${ROUNDS}`,
		];
		const builtIn = await Contender.warmedUp(mailServers, model, stock, false);
		for (const variant of VARIANTS) {
			const { name, readback } = variant;
			const safe = await Contender.warmedUp(mailServers, model, () => ours(variant), readback);
			const rates: number[][] = [[], []];
			for (let round = 0; round < ROUNDS; round++) {
				rates[0].push(await builtIn.repliesPerSecond(readback));
				rates[1].push(await safe.repliesPerSecond(readback));
			}
			const [baseline, rate] = rates.map((all) => all.sort((a, b) => a - b)[(ROUNDS - 1) / 2]);
			lines.push(
				`${name}: ${rate.toFixed(1)}; stock IMAP trigger, LLM chain and Send Email: ${baseline.toFixed(1)} (${(rate / baseline).toFixed(2)}x)`,
			);
		}
		return lines;
	} finally {
		await model.close();
		await mailServers.close();
		await n8n.close();
	}
}
