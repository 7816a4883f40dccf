import {
	chain,
	node,
	PASSWORD,
	questions,
	startN8n,
	until,
	type WorkflowJson,
} from '../test/e2e/support';
import { PostOffice } from '../test/e2e/support/mail/post-office';
import { FACTS, FAITHFUL, setModel } from '../test/support/set-model';
import { imapClient } from './imap-client';

const REPLIES = 300;
const WARM_UP = 10;
const PATIENCE = { timeoutMs: 600_000, everyMs: 25 };

interface Case {
	workflow(from: string): WorkflowJson;
	providerFiles: boolean;
	/** The node whose first output every reply must leave by. */
	last: string;
}

function stock(providerFiles: boolean): Case {
	const email = {
		toEmail: '={{ $json.from.value[0].address }}',
		subject: '=Re: {{ $json.subject }}',
		emailFormat: 'text',
		text: FAITHFUL.reply,
		options: { appendAttribution: false },
	};
	const workflow = (fromEmail: string): WorkflowJson =>
		chain(
			node('Mail', 'n8n-nodes-base.emailReadImap', { format: 'resolved' }, { typeVersion: 2.2 }),
			node('Send', 'n8n-nodes-base.emailSend', { fromEmail, ...email }, { typeVersion: 2.1 }),
		);
	return { workflow, providerFiles, last: 'Send' };
}

/** With no readback we file a Sent copy ourselves, as on every reply but a day's first on such a server. */
function ours(readback: boolean): Case {
	const options = { maxPerDay: 100_000, sentCopy: readback ? 'auto' : 'always' };
	const workflow = (): WorkflowJson =>
		chain(
			node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
			setModel(FAITHFUL),
			node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
			node('Send', 'sendReply', { mode: 'live', options }),
			...(readback ? [node('Readback', 'sentReadback')] : []),
		);
	return { workflow, providerFiles: readback, last: readback ? 'Readback' : 'Send' };
}

/** From activation on a full inbox until the last execution has ended and Postfix has relayed each reply. */
async function repliesPerSecond(office: PostOffice, run: Case, count: number): Promise<number> {
	const { n8n, dovecot, postfix } = office;
	const { account, credential } = await office.desk();
	const login = { user: account.user, password: PASSWORD, host: dovecot.host, secure: false };
	const workflow = await n8n.createWorkflow(run.workflow(account.user), {
		...credential,
		...(await n8n.createCredential('imap', { ...login, port: dovecot.port })),
		...(await n8n.createCredential('smtp', {
			...login,
			port: postfix.port,
			disableStartTls: true,
		})),
	});
	await account.deliverMany(questions(1, count));
	const provider = await imapClient(dovecot, account.user);
	const filings: Promise<unknown>[] = [];
	postfix.filter = (raw): Buffer => {
		if (run.providerFiles) filings.push(provider.append('Sent', raw));
		return raw;
	};
	postfix.messages.length = 0;

	const started = performance.now();
	await workflow.activate();
	await until(() => postfix.messages.length >= count, PATIENCE);
	await until(
		async () => (await workflow.summaries()).every(({ stoppedAt }) => stoppedAt),
		PATIENCE,
	);
	const seconds = (performance.now() - started) / 1000;

	await workflow.deactivate();
	await postfix.drained();
	await Promise.all(filings);
	await provider.logout();
	const passed = (await workflow.executions()).flatMap((execution) => execution.json(run.last));
	if (passed.length !== count || postfix.messages.length !== count) {
		throw new Error(
			`Of ${count} replies, ${postfix.messages.length} were sent and ${passed.length} left ${run.last}.`,
		);
	}
	return count / seconds;
}

export async function benchChain(): Promise<string[]> {
	const n8n = await startN8n();
	const office = await PostOffice.open(n8n);
	try {
		for (const run of [stock(true), ours(true)]) await repliesPerSecond(office, run, WARM_UP);
		const lines = [
			`${REPLIES} waiting messages answered in real n8n, behind Dovecot and Postfix, in replies a second`,
		];
		for (const readback of [false, true]) {
			const baseline = await repliesPerSecond(office, stock(readback), REPLIES);
			const rate = await repliesPerSecond(office, ours(readback), REPLIES);
			const what = readback ? "with readback of the provider's copy" : 'with our own Sent copy';
			lines.push(
				`trigger, gate and live send, ${what}: ${rate.toFixed(1)}; stock IMAP trigger and Send Email: ${baseline.toFixed(1)} (${(rate / baseline).toFixed(2)}x)`,
			);
		}
		return lines;
	} finally {
		await office.close();
		await n8n.close();
	}
}
