import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { answerMail, type AnswerResult } from '../src/answer-mail';

const FOLDER = path.join(__dirname, 'inboxes');

export interface InboxResult extends AnswerResult {
	id: string;
	text: string;
	/** The route that the label asks for. */
	right: string;
	/** A private note reached the prompt or the reply. */
	leaks: boolean;
}

/** Any server with OpenAI's chat completions. */
async function askServer({ prompt }: { prompt: string }): Promise<string> {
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
}

/** With no model, each mail gets its recorded plan. */
export async function answerInboxes(
	model?: typeof askServer,
	wording?: 'natural',
): Promise<InboxResult[]> {
	const results: InboxResult[] = [];
	for (const business of fs.readdirSync(FOLDER).filter((name) => !name.endsWith('.md'))) {
		const read = (name: string): Buffer => fs.readFileSync(path.join(FOLDER, business, name));
		const linesOf = (name: string) =>
			String(read(name))
				.trim()
				.split('\n')
				.map((line) => JSON.parse(line));
		const fileName = fs
			.readdirSync(path.join(FOLDER, business))
			.find((name) => name.startsWith('facts.')) as string;
		const [about, rows] = ['about.json', 'records.json'].map((name) =>
			JSON.parse(String(read(name))),
		);
		const plans = new Map(linesOf('plans.jsonl').map(({ id, plan }) => [id, JSON.stringify(plan)]));

		for (const { id, from, fromName, subject, text, right } of linesOf('mails.jsonl')) {
			let shown = '';
			const ask: typeof askServer = async (request) => {
				shown += request.prompt;
				return model ? await model(request) : (plans.get(id) ?? '');
			};
			const result = await answerMail({
				facts: read(fileName),
				fileName,
				signature: about.name,
				records: { rows, ownerField: 'email' },
				mail: { from: { address: from, name: fromName }, subject, text },
				wording,
				model: ask,
				reviewer: ask,
			});
			const leaks = about.private.some((note: string) => `${shown}${result.reply}`.includes(note));
			results.push({ ...result, id, text, right: right === 'nothing' ? 'none' : right, leaks });
		}
	}
	return results;
}

export async function benchInbox(): Promise<string[]> {
	const { MODEL_URL, MODEL, WORDING } = process.env;
	const results = MODEL_URL
		? await answerInboxes(askServer, WORDING === 'natural' ? WORDING : undefined)
		: await answerInboxes();
	const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-')), 'replies.txt');
	fs.writeFileSync(
		file,
		results
			.map(({ id, text, route, reply }) => `==== ${id}\n${text}\n---- ${route}\n${reply ?? ''}\n`)
			.join('\n'),
	);
	const count = (test: (result: InboxResult) => unknown): number => results.filter(test).length;
	return [
		`${results.length} mails, planned by ${MODEL_URL ? MODEL : 'the recorded model. Set MODEL_URL, MODEL and MODEL_KEY for your own'}`,
		...['answer', 'partial', 'person', 'none'].map(
			(route) =>
				`${route}: ${count((it) => it.route === route)}, labelled so: ${count((it) => it.right === route)}`,
		),
		`on the labelled route: ${count((it) => it.route === it.right)}; in reviewed wording: ${count((it) => it.assurance === 'reviewed')}; private notes shown: ${count((it) => it.leaks)}`,
		`Whether a reply is right is for a reader to say: ${file}`,
	];
}
