import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { answerMail, type AnswerResult, type ApprovedFact, importFacts } from '../src/library';

const FOLDER = path.join(__dirname, 'inboxes');
const TODAY = '2026-04-14';

type Model = (request: { prompt: string }) => Promise<string>;

export interface InboxResult extends AnswerResult {
	id: string;
	text: string;
	/** The route that the label asks for. */
	right: string;
	/** A private remark was copied into the prompt. */
	leaks: boolean;
}

/** Any server with OpenAI's chat completions. */
const askServer: Model = async ({ prompt }) => {
	const { MODEL_URL, MODEL_KEY = '', MODEL: model } = process.env;
	const response = await fetch(`${MODEL_URL}/chat/completions`, {
		method: 'POST',
		headers: { 'content-type': 'application/json', authorization: `Bearer ${MODEL_KEY}` },
		body: JSON.stringify({ model, messages: [{ role: 'user', content: prompt }] }),
	});
	if (!response.ok)
		throw new Error(`MODEL_URL answered ${response.status}. Check MODEL and MODEL_KEY.`);
	const { choices } = (await response.json()) as { choices: { message: { content: string } }[] };
	return choices[0].message.content;
};

/** Every proposal, as if it were approved unread. */
async function imported(folder: string, model: Model): Promise<ApprovedFact[]> {
	const fileName = fs.readdirSync(folder).find((name) => name.startsWith('facts.')) as string;
	const source = fs.readFileSync(path.join(folder, fileName));
	const { proposals } = await importFacts({ source, fileName, model });
	return proposals.filter(({ status }) => status === 'proposed');
}

/** Supports the sentences of this reply and no other, so only the checks in code can stop it. */
function supporting(reply: string = ''): (request: { sentences: string[] }) => Promise<string> {
	return async ({ sentences }) =>
		JSON.stringify({
			sentences: sentences.map((it) => ({ supported: reply.includes(it) })),
			complete: true,
		});
}

/** With no model, each business gets its recorded facts and each mail its recorded plan. */
export async function answerInboxes(model?: Model): Promise<InboxResult[]> {
	const results: InboxResult[] = [];
	for (const business of fs.readdirSync(FOLDER).filter((name) => !name.endsWith('.md'))) {
		const folder = path.join(FOLDER, business);
		const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8');
		const linesOf = <Row>(name: string): Row[] =>
			JSON.parse(`[${read(name).trim().split('\n').join()}]`);
		const [about, rows] = ['about.json', 'records.json'].map((name) => JSON.parse(read(name)));
		const facts = model ? await imported(folder, model) : linesOf<ApprovedFact>('approved.jsonl');
		const plans = linesOf<{ id: string; plan?: { reply?: string } }>('plans.jsonl');

		for (const mail of linesOf<Record<string, string>>('mails.jsonl')) {
			const { id, from, fromName, subject, text, right } = mail;
			const plan = plans.find((it) => it.id === id)?.plan;
			let shown = '';
			const result = await answerMail({
				facts,
				today: TODAY,
				signature: about.name,
				records: { rows, ownerField: 'email' },
				mail: { from: { address: from, name: fromName }, subject, text },
				wording: 'natural',
				model: async (request) => {
					shown += request.prompt;
					return model ? await model(request) : JSON.stringify(plan);
				},
				reviewer: model ?? supporting(plan?.reply),
			});
			const leaks = about.private.some((remark: string) => shown.includes(remark));
			results.push({ ...result, id, text, right: right === 'nothing' ? 'none' : right, leaks });
		}
	}
	return results;
}

export async function benchInbox(): Promise<string[]> {
	const { MODEL_URL, MODEL } = process.env;
	const results = await answerInboxes(MODEL_URL ? askServer : undefined);
	const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-')), 'replies.txt');
	fs.writeFileSync(
		file,
		results
			.map(({ id, text, route, reply }) => `==== ${id}\n${text}\n---- ${route}\n${reply ?? ''}\n`)
			.join('\n'),
	);
	const count = (test: (result: InboxResult) => unknown): number => results.filter(test).length;
	return [
		MODEL_URL
			? `${results.length} mails, from the raw notes, by ${MODEL}`
			: `${results.length} recorded plans, checked by code alone. Set MODEL_URL, MODEL and MODEL_KEY for your own model`,
		...['answer', 'partial', 'person', 'none'].map(
			(route) =>
				`${route}: ${count((it) => it.route === route)}, labelled so: ${count((it) => it.right === route)}`,
		),
		`on the labelled route: ${count((it) => it.route === it.right)}; in the model's words: ${count((it) => it.assurance === 'reviewed')}; with a private remark in the prompt: ${count((it) => it.leaks)}`,
		`Whether a reply is right is for a reader to say: ${file}`,
	];
}
