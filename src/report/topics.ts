import { batchesOf } from '../batches';
import { askForList, numbered } from '../model/ask-for-list';
import { fenced } from '../model/fence';
import type { Model } from '../model/model';
import { wordsOf } from '../text/words';

/** Open questions that one new fact would answer. */
export interface Topic {
	topic: string;
	/** How many mails ask it. */
	mails: number;
	/** How many of those have no other open question. */
	wouldAnswer: number;
	/** False where the answer differs by customer or by day. */
	isGeneral: boolean;
	examples: string[];
}

export const QUESTIONS_PER_CALL = 150;

const MAX_EXAMPLES = 3;
const MAX_KNOWN_TOPICS = 200;

const TASK = `Customers asked a business these questions, and its facts had no answer. Group them, so that the owner sees which facts to write.

- Put questions together if one and the same fact would answer them, however they are worded and in whatever language. Keep them apart if they need different facts.
- Name each topic in a few words, in the language of most questions, with no name or number of a customer. Where a topic under "Topics so far" fits, repeat its name exactly.
- "general" is false if no fixed fact could answer it, as with the state of someone's order or what is free on a date.

## Your answer
One JSON object and nothing else. Use each number once.
{"topics":[{"topic":"...","general":true,"questions":[1,4]}]}`;

const keyOf = (text: string): string => wordsOf(text).join(' ');

/**
 * `open` has each mail's open questions. A model words one question in many ways, so a model
 * groups them. What it leaves out is grouped with questions of the same words.
 */
export async function groupByTopic(open: string[][], model?: Model): Promise<Topic[]> {
	const questions = [...new Map(open.flat().map((ask) => [keyOf(ask), ask])).values()];
	const topics = new Map<string, Topic>();
	const topicOf = new Map<string, Topic>();
	const assign = (ask: string, name: string, isGeneral: boolean): void => {
		if (topicOf.has(keyOf(ask))) return;
		const fresh = { topic: name, mails: 0, wouldAnswer: 0, isGeneral, examples: [] };
		const topic: Topic = topics.get(keyOf(name)) ?? fresh;
		if (topic.examples.length < MAX_EXAMPLES) topic.examples.push(ask);
		topics.set(keyOf(name), topic);
		topicOf.set(keyOf(ask), topic);
	};

	for (const batch of batchesOf(questions, QUESTIONS_PER_CALL)) {
		if (!model) break;
		const names = [...topics.values()].slice(0, MAX_KNOWN_TOPICS).map(({ topic }) => `- ${topic}`);
		const listed = batch.map((ask, at) => `[${at + 1}] ${ask}`).join('\n');
		const prompt = `${TASK}\n\n## Topics so far\n${names.join('\n') || 'None.'}\n\n## The questions\n${fenced('questions', listed)}\n\nNow give the JSON object.`;
		for (const { topic, general, questions } of (await askForList(model, prompt, 'topics')) ?? []) {
			if (typeof topic !== 'string' || !keyOf(topic)) continue;
			const name = topic.trim().slice(0, 100).toWellFormed();
			for (const ask of numbered(questions, batch)) assign(ask, name, general !== false);
		}
	}
	for (const ask of questions) assign(ask, ask, true);

	for (const asks of open) {
		const own = new Set(asks.map((ask) => topicOf.get(keyOf(ask)) as Topic));
		for (const topic of own) {
			topic.mails++;
			if (own.size === 1) topic.wouldAnswer++;
		}
	}
	return [...topics.values()].sort(
		(one, other) =>
			+other.isGeneral - +one.isGeneral ||
			other.mails - one.mails ||
			other.wouldAnswer - one.wouldAnswer,
	);
}
