import { accountFrom } from '../../src/account/from-credential';
import { type MailboxRun, onMailbox } from '../../src/flows/run';
import { shutdown } from '../../src/flows/shutdown';
import { openStore } from '../../src/store/open';
import { ACKNOWLEDGEMENT, approveFacts } from '../../testkit/flow-settings';
import {
	chatModelNode,
	connect,
	type Dovecot,
	mailboxCredential,
	type MockSmtp,
	type N8n,
	node,
	type Postgres,
	queueMode,
	startDovecot,
	startMockSmtp,
	startModelServer,
	startN8n,
	startPostgres,
	startRedis,
	startWorker,
	type Worker,
	type WorkflowJson,
} from '../../testkit/real';
import { SHOP_FACTS, shopModel } from '../../testkit/real/shop-model';
import { replyChain } from '../../testkit/reply-chain';
import { People } from './people';

function workflowFor(people: People): WorkflowJson {
	const sending = { mode: 'live', options: { maxPerDay: 100_000 } };
	const json = replyChain(
		{
			trigger: { batchSize: 5, options: { sweepSeconds: 10, maxExecutionMinutes: 2 } },
			facts: { factSource: 'approved' },
			draft: { options: { maxCallsPerDay: 100_000 } },
			gate: { options: { acknowledgement: ACKNOWLEDGEMENT } },
			model: chatModelNode(),
		},
		node('Send', 'sendReply', sending),
		node('Readback', 'sentReadback'),
		node('Mask', 'auditTrail'),
	);
	const url = `=${people.origin}/{{ $json.mail.subject.split(' ')[1] }}`;
	const conditions = { boolean: [{ value1: '={{ $json.answers }}', value2: true }] };
	connect(
		json,
		'Gate',
		node('Ask', 'n8n-nodes-base.httpRequest', { url }, { typeVersion: 4.2 }),
		1,
	);
	connect(json, 'Ask', node('Answered', 'n8n-nodes-base.filter', { conditions }));
	connect(
		json,
		'Answered',
		node('Review', 'reviewReply', { text: '={{ $json.text }}', reviewer: 'Owner' }),
	);
	connect(json, 'Review', node('Send Theirs', 'sendReply', sending));
	// n8n runs the upper branch first.
	for (const [at, each] of json.nodes.entries()) each.position = [0, 100 * at];
	return json;
}

/** By default n8n takes up to 90 seconds to notice that a worker has died. */
const QUICK_TO_NOTICE = {
	QUEUE_WORKER_LOCK_DURATION: '10000',
	QUEUE_WORKER_LOCK_RENEW_TIME: '2000',
	QUEUE_WORKER_STALLED_INTERVAL: '3000',
};

/** n8n in queue mode with its servers, and the reply workflow running. */
export interface Cluster {
	postgres: Postgres;
	dovecot: Dovecot;
	smtp: MockSmtp;
	people: People;
	main: N8n;
	workers: Worker[];
	/** The test's own way into the store. */
	observer: MailboxRun;
	/** Added to the observer's clock. */
	ahead: { time: number };
}

export async function withCluster<T>(work: (cluster: Cluster) => Promise<T>): Promise<T> {
	const started: { close(): Promise<void> }[] = [];
	const kept = async <S extends (typeof started)[number]>(starting: Promise<S>): Promise<S> => {
		const server = await starting;
		started.unshift(server);
		return server;
	};
	try {
		const postgres = await kept(startPostgres());
		const redis = await kept(startRedis());
		const dovecot = await kept(startDovecot());
		const smtp = await kept(startMockSmtp());
		smtp.onMessage = ({ raw }) => dovecot.account().deliver(raw, { folder: 'Sent' });

		const model = await kept(startModelServer(shopModel));
		const people = await kept(new People().start());

		const settings = { databaseUrl: postgres.url(), secret: 'a secret for scratch stores only' };
		const env = {
			...queueMode(postgres, redis),
			...QUICK_TO_NOTICE,
			SAFE_REPLY_DATABASE_URL: settings.databaseUrl,
			SAFE_REPLY_SECRET: settings.secret,
		};
		const main = await kept(startN8n({ env }));
		const workers = await Promise.all([1, 2].map(() => kept(startWorker({ env, concurrency: 3 }))));

		const fields = mailboxCredential({ imap: dovecot, smtp });
		const credentials = {
			...(await main.createCredential('safeReplyMailboxApi', fields)),
			...(await main.createCredential('openAiApi', model.credential)),
		};
		await (await main.createWorkflow(workflowFor(people), credentials)).activate();

		const ahead = { time: 0 };
		const clock = (): number => Date.now() + ahead.time;
		const store = await kept(openStore(settings, { mustExist: true, clock }));
		const observer = onMailbox({ store, actor: {} }, accountFrom({ name: 'Observer', fields }));
		await approveFacts(observer, SHOP_FACTS);
		return await work({ postgres, dovecot, smtp, people, main, workers, observer, ahead });
	} finally {
		await shutdown();
		for (const server of started) await server.close();
	}
}

/** Starts whichever n8n process is down, as Docker or systemd would. */
export async function revive({ main, workers }: Cluster): Promise<void> {
	await Promise.all([main, ...workers].map((process) => process.start()));
}
