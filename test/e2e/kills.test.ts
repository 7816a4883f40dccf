// The main example, live, while n8n is killed. SAFE_REPLY_FULL=1 runs it with 300 mails and five kills.
import type { ServerResponse } from 'node:http';
import { simpleParser } from 'mailparser';
import { approveNotes } from '../../scripts/approve-notes';
import { example, LIVE, MAIN_EXAMPLE } from '../../scripts/examples';
import { DESK_LOGIN, withScriptedModel } from '../../scripts/playground';
import { scriptedAnswer } from '../../scripts/scripted-model';
import { MINUTE } from '../../src/duration';
import { listMessages } from '../../src/flows/ledger/views';
import type { LedgerFilter } from '../../src/ledger/rows';
import { type HttpRequest, LoopbackHttp, sendJson } from '../../testkit/http-server';
import {
	connect,
	type ModelServer,
	type N8n,
	node,
	sleep,
	startModelServer,
	startN8n,
	until,
} from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';
import { FACTS } from '../../testkit/set-model';
import { asOwner } from './owner';

const IS_FULL = Boolean(process.env.SAFE_REPLY_FULL);
const [MAILS, KILLS] = IS_FULL ? [300, 5] : [60, 1];
const TIME = (IS_FULL ? 30 : 5) * MINUTE;
const ACKNOWLEDGEMENT = 'We have your mail, and a person will answer it.';

const KINDS = [
	{ route: 'answer', text: 'What does delivery cost?', reply: 'costs $5' },
	{ route: 'partial', text: 'When are you open? Do you buy maps?', reply: 'A colleague will' },
	{ route: 'person', text: 'Do you buy maps?', reply: ACKNOWLEDGEMENT },
];
const CUSTOMERS = Array.from({ length: MAILS }, (_, n) => ({
	n,
	subject: `Question ${n}`,
	...KINDS[n % KINDS.length],
}));

/** Stands for a chat or ticket system behind For a Person. */
class Colleague extends LoopbackHttp {
	readonly heard: string[] = [];

	protected handle({ url }: HttpRequest, response: ServerResponse) {
		this.heard.push(url.searchParams.get('subject')!);
		sendJson(response, 200, {});
	}
}

let n8n: N8n;
let mailServers: MailServers;
let model: ModelServer;
let colleague: Colleague;

beforeAll(async () => {
	n8n = await startN8n();
	[mailServers, model, colleague] = await Promise.all([
		MailServers.open(n8n),
		startModelServer(({ prompt }) => sleep(100).then(() => scriptedAnswer(prompt))),
		new Colleague().start(),
	]);
});
afterAll(async () => {
	await n8n?.close();
	const { postfix, dovecot } = mailServers;
	await Promise.all([postfix, dovecot, model, colleague].map((it) => it.close()));
});

test(
	`of ${MAILS} mails under ${KILLS} × kill -9, none is answered twice and no open question is lost`,
	async () => {
		const { postfix } = mailServers;
		postfix.filesSentCopy = true;
		const { account, credential, data, question } = await mailServers.testMailbox();
		await asOwner(n8n, data, (run) => approveNotes(run, { content: FACTS, fileName: 'facts.md' }));
		await account.deliverMany(CUSTOMERS.map(({ n, text }) => question(n, { text })));
		const json = example(MAIN_EXAMPLE, {
			...LIVE,
			'Citation Gate': { parameters: { options: { acknowledgement: ACKNOWLEDGEMENT } } },
			'Send Reply': { parameters: { mode: 'live', options: { maxPerDay: 1000 } } },
		});
		// It stands lowest, so n8n runs it after the customer has been promised a person.
		const url = `=${colleague.origin}/?subject={{ $json.mail.subject }}`;
		const tell = node(
			'Tell',
			'n8n-nodes-base.httpRequest',
			{ url },
			{ typeVersion: 4.2, position: [1200, 600] },
		);
		connect(json, 'Citation Gate', tell, 1);
		const list = (filter: LedgerFilter) =>
			asOwner(n8n, data, (run) => listMessages(run, filter, MAILS));
		const subjectsIn = async (filter: LedgerFilter) => (await list(filter)).map((it) => it.subject);
		const open = CUSTOMERS.filter(({ route }) => route !== 'answer').map(({ subject }) => subject);

		await mailServers.activate(withScriptedModel(json), {
			...credential,
			...(await n8n.createCredential('openAiApi', model.credential)),
			...(await n8n.createCredential('safeReplyDeskApi', DESK_LOGIN)),
		});
		let owed = 0;
		for (let kill = 1; kill <= KILLS; kill++) {
			const due = (MAILS * kill) / (KILLS + 2);
			await until(() => postfix.messages.length >= due, { timeoutMs: TIME / 3, everyMs: 5 });
			await n8n.kill();
			const promised = ({ n, subject }) =>
				open.includes(subject) && postfix.deliveredTo(`c${n}@example.com`).length;
			owed += CUSTOMERS.filter(
				(it) => promised(it) && !colleague.heard.includes(it.subject),
			).length;
			await n8n.start();
		}
		const patience = { timeoutMs: TIME / 2, everyMs: 1000 };
		await until(
			async () => !(await list('waiting')).length && (await list('all')).length === MAILS,
			patience,
		);
		// A reply that a kill cut off is called uncertain after five minutes, which only the full run waits for.
		if (IS_FULL) await until(async () => !(await list('sending')).length, patience);
		await postfix.drained();

		const inDoubt = [...(await subjectsIn('sending')), ...(await subjectsIn('uncertain'))];
		const waiting = await subjectsIn('forPerson');
		const outcomes = await Promise.all(
			CUSTOMERS.map(async (it) => {
				const replies = postfix
					.deliveredTo(`c${it.n}@example.com`)
					.map(({ raw }) => simpleParser(raw));
				return { ...it, texts: (await Promise.all(replies)).map(({ text = '' }) => text) };
			}),
		);
		const unanswered = outcomes.filter(({ texts }) => !texts.length);
		if (IS_FULL) {
			const counts = {
				sent: postfix.messages.length,
				uncertain: inDoubt.length,
				unanswered: unanswered.map(({ route }) => route),
				open: open.length,
				waiting: waiting.length,
				told: colleague.heard.length,
				owed,
				modelCalls: model.requests.length,
			};
			process.stderr.write(`${JSON.stringify(counts)}\n`);
		}
		expect(owed).toBeGreaterThan(0);
		expect(outcomes.filter(({ texts }) => texts.length > 1)).toEqual([]);
		expect(outcomes.filter(({ texts, reply }) => texts.some((it) => !it.includes(reply)))).toEqual(
			[],
		);
		expect(open.filter((subject) => !colleague.heard.includes(subject))).toEqual([]);
		expect(open.filter((subject) => !waiting.includes(subject))).toEqual([]);
		// An acknowledgement that may have gone is not repeated. Its mail waits for a person all the same.
		expect(
			unanswered.filter((it) => it.route !== 'person' && !inDoubt.includes(it.subject)),
		).toEqual([]);
		// Each of the four executions that run at once submits one reply at a time.
		expect(unanswered.length).toBeLessThanOrEqual(4 * KILLS);
	},
	TIME,
);
