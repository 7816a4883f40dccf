/** Stands for a chat model in the demo and in `npm run dev`, which have no key. It sees only its prompts. */
import { splitSentences } from '../src/text/sentences';
import { wordsOf } from '../src/text/words';
import { type Ask, MAIL_READINGS, NOTE_READINGS, type Reading } from './sample-readings';

const OWN_WORDS = {
	greeting: 'Hello,',
	handOff: 'A colleague will come back to you on the rest.',
	closing: 'Kind regards',
};
const total = (amount: string | number): string => `That comes to $${amount}.`;

const FILLERS = new Set(
	wordsOf(`about and any are can could does for from have hello how long many much our please
	that the there this what when where which will with would you your`),
);

export function scriptedAnswer(prompt: string): string {
	const has = (heading: string): boolean => prompt.includes(`\n## ${heading}\n`);
	if (has('The notes')) return JSON.stringify(importOf(prompt));
	if (has("The writer's notes")) return JSON.stringify(reviewOf(prompt));
	if (has("The customer's records")) return JSON.stringify(planOf(prompt));
	// A script cannot write: Tidy and Translate get each fact back, and all else gets nothing.
	const facts = inside('facts', prompt).split('\n').filter(Boolean);
	return JSON.stringify({ facts: facts.map((line) => JSON.parse(line)), topics: [] });
}

function inside(fence: string, prompt: string): string {
	return new RegExp(`^<(${fence}-\\w+)>\n([^]*?)\n</\\1>$`, 'm').exec(prompt)?.[2] ?? '';
}

function factsIn(text: string): { id: string; text: string }[] {
	return [...text.matchAll(/^\[(\w+)\] (.*)$/gm)].map(([, id, text]) => ({ id, text }));
}

/** It cannot tell what is private, so a line that it does not know is proposed as it stands. */
function importOf(prompt: string): object {
	const [rows, left]: object[][] = [[], []];
	let topic = 'Notes';
	for (const { id, text } of factsIn(inside('notes', prompt))) {
		const line = Number(id);
		const known = NOTE_READINGS.get(text);
		const bare = text.replace(/^(#+|[-*•]) /, '');
		if (known?.length) rows.push(...known.map((it) => ({ topic, text: it, lines: [line] })));
		else if (known) left.push({ line, why: 'staff' });
		else if (text.startsWith('#') || (wordsOf(bare).length < 3 && !/\d/.test(bare))) {
			topic = bare;
			left.push({ line, why: 'heading' });
		} else rows.push({ topic, text: bare, lines: [line] });
	}
	return { rows, left };
}

function stemsOf(text: string): string[] {
	const words = wordsOf(text).filter((word) => word.length > 2 && !FILLERS.has(word));
	return [...new Set(words.map((word) => word.slice(0, 4)))];
}

/** Each sentence with a question mark is an ask, and is looked for by its own words. */
function readingOf(mail: string): Reading {
	const subject = /^Subject: (.*)$/m.exec(mail)?.[1] ?? '';
	const text = mail.slice(mail.indexOf('\n\n')).trim();
	const questions = splitSentences(text)
		.map((it) => it.text.trim())
		.filter((it) => it.endsWith('?'));
	const asks = (questions.length ? questions : [subject]).map((ask) => ({ ask, words: ask }));
	return MAIL_READINGS.get(text) ?? { asks };
}

function planOf(prompt: string): object {
	const facts = factsIn(prompt.slice(0, prompt.indexOf('\n## The date\n')));
	const { asks, ...verdict } = readingOf(inside('mail', prompt));
	const answerTo = ({ words, invented }: Ask): typeof facts => {
		if (invented) return [{ id: invented, text: invented }];
		const wanted = stemsOf(words);
		const scores = facts.map(
			({ text }) => stemsOf(text).filter((it) => wanted.includes(it)).length,
		);
		const best = scores.reduce((one, other) => Math.max(one, other), 0);
		return best > wanted.length / 2 ? [facts[scores.indexOf(best)]] : [];
	};
	const picks = asks.map((it) => ({ ...it, found: answerTo(it) }));
	const cited = picks.map(({ ask, found }) => ({ ask, facts: found.map(({ id }) => id) }));
	if (verdict.route) return { ...verdict, asks: cited };
	if (picks.every(({ found }) => !found.length))
		return { route: 'person', reason: 'notCovered', asks: cited };

	const sums = picks.flatMap(({ times, found }) => {
		const price = /\$(\d+)(?![.,]?\d)/.exec(found[0]?.text ?? '')?.[1];
		return times && price ? { expression: `${times} * ${price}`, result: times * +price } : [];
	});
	const handOff = picks.some(({ found }) => !found.length) ? OWN_WORDS.handOff : undefined;
	const paragraphs = [
		OWN_WORDS.greeting,
		...new Set(picks.flatMap(({ found }) => found.map(({ text }) => text))),
		...sums.map(({ result }) => total(result)),
		handOff,
		OWN_WORDS.closing,
	];
	const reply = paragraphs.filter(Boolean).join('\n\n');
	return { route: 'answer', asks: cited, sums, reply, handOff };
}

/** A sentence is supported if it stands in a cited fact, gives a listed sum, or states nothing. */
function reviewOf(prompt: string): object {
	const cited = factsIn(prompt.split('\n## Cited facts\n')[1].split('\n\n## ')[0]);
	const sums = [...inside('notes', prompt).matchAll(/^Sum: .* = (.*)$/gm)];
	const sources = [
		...cited.map(({ text }) => text),
		...sums.map(([, result]) => total(result)),
		...Object.values(OWN_WORDS),
	];
	const sentences = [...inside('reply', prompt).matchAll(/^\d+\. (.*)$/gm)].map(([, text]) => ({
		supported: sources.some((source) => source.includes(text)),
	}));
	return { sentences, complete: true };
}
