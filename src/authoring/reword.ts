import { askForList, numbered } from '../model/ask-for-list';
import type { Model } from '../model/model';
import { unsupportedValues } from '../values/unsupported-values';
import { enclosed, promptOf, unreadableAnswer } from './prompt';
import { eachInTurns } from '../turns';
import { type Wording, wordingOf, wordingProblem } from './wording';

export interface Reworded extends Wording {
	problem?: string;
}

/** The answer repeats them all, and must fit the model's limit of output. */
const BATCH_CHARACTERS = 5000;

const RULES = `- Write whole, natural, friendly sentences, as "we" to "you", in the polite form. A program may print one fact word for word with nothing around it, so each names its subject and never starts with yes or no.
- Keep every statement and every limit, and add none.
- Keep each number, amount, date and time, with its unit or currency. Convert nothing. Copy names, links and codes.

## Your answer
One JSON object and nothing else, with one entry for each fact.
{"facts":[{"id":1,"topic":"...","text":"..."}]}`;

function languageName(code: string): string {
	return new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
}

export function* rewordingBatches<T extends Wording>(facts: T[]): Iterable<T[]> {
	for (let at = 0; at < facts.length;) {
		const start = at;
		for (let room = BATCH_CHARACTERS; room > 0 && facts[at]; at++)
			room -= facts[at].text.length + 60;
		yield facts.slice(start, at);
	}
}

function checked(old: Wording, { topic, text }: Wording, into?: string): Reworded {
	const { link, validFrom, validUntil, language: sourceLanguage } = old;
	// A translation takes its link and its days from its original, whenever it is used.
	const rest = into
		? { language: into }
		: { link, validFrom, validUntil, language: sourceLanguage };
	const fresh = { ...rest, topic: topic || old.topic, text };
	const { language } = fresh;
	const added = unsupportedValues(text, [old.text, old.topic], { language, sourceLanguage });
	const lost = unsupportedValues(old.text, [text], {
		language: sourceLanguage,
		sourceLanguage: language,
	});
	const change = added.length ? `It adds ${added.join(', ')}.` : `It loses ${lost.join(', ')}.`;
	return {
		...fresh,
		problem: wordingProblem(fresh) ?? (added.length || lost.length ? change : undefined),
	};
}

/** Tidies one batch, or translates it. What adds or loses a value gets one more try. */
export async function reword<T extends Wording>(
	facts: T[],
	model: Model,
	{ into, instructions }: { into?: string; instructions?: string },
): Promise<Map<T, Reworded>> {
	const task = into
		? `You translate the facts of a business, and their topics, into ${languageName(into)}.`
		: 'You tidy the wording of the facts of a business, each in its own language. Repeat one that reads well as it is.';
	const made = new Map<T, Reworded>();
	for (let tries = 0, open = facts; tries < 2 && open.length; tries++) {
		const listed = open.map((fact, at) => {
			const { text: failedTry, problem } = made.get(fact) ?? {};
			return JSON.stringify({ id: at + 1, topic: fact.topic, text: fact.text, failedTry, problem });
		});
		const given = `## The facts\n${enclosed('facts', listed.join('\n'))}`;
		const entries = await askForList(
			model,
			promptOf(`${task}\n\n${RULES}`, instructions, given),
			'facts',
		);
		if (!entries && !tries) throw unreadableAnswer();
		await eachInTurns(entries ?? [], (entry) => {
			const [[fact], wording] = [numbered(entry.id, open), wordingOf(entry)];
			if (fact && wording.text) made.set(fact, checked(fact, wording, into));
		});
		open = open.filter((fact) => !made.has(fact) || made.get(fact)?.problem);
	}
	return made;
}
