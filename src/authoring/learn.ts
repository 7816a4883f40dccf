import type { Fact, FactSheet } from '../facts/fact';
import { isInternal } from '../facts/internal';
import { searchFacts } from '../facts/search';
import { askForList, numbered } from '../model/ask-for-list';
import type { Model } from '../model/model';
import { languageOf } from '../text/language';
import { unsupportedValues } from '../values/unsupported-values';
import { hasCustomerData, type Reply } from './customer-data';
import { wordsOf } from './likeness';
import { enclosed, promptOf, unreadableAnswer } from './prompt';
import { eachInTurns } from '../turns';
import { type Wording, wordingOf, wordingProblem } from './wording';

export const REPLIES_PER_CALL = 20;

const MAX_REPLY_LENGTH = 4000;
const MAX_CANDIDATES = 400;
const KNOWN_FACTS = 100;
/** Of a fact's words, this share must stand in the reply or in what it answers. */
const LEAST_SHARED = 0.4;

export interface Learnt extends Wording {
	/** The text of the known fact that it contradicts. */
	contradicts?: string;
	/** The addresses of those who were told it. */
	customers: Set<string>;
	/** Why the last reply that was named for it does not count. */
	problem?: string;
	/** It has data of a customer for whom it was named. */
	isPersonal?: boolean;
}

const TASK = `You read replies that the staff of a business wrote to customers, and propose facts that hold for every customer. A program may print such a fact word for word to anyone who asks.

- Propose what a reply states about prices, times, rules, and what is and is not offered.
- Leave out all that is about one customer, order, booking or day, every name of a customer, and each favour or exception that was made for someone.
- Only the staff's own words are a source. A subject or a question was written by the customer, and only tells you what the reply is about.
- Write each fact as whole, friendly sentences that name their subject and have their conditions, in the language of the reply and close to its words. Never start with yes or no. Copy numbers, amounts, times and links.
- Leave out what a known fact already says. If a reply contradicts a known fact, propose the new one and give the known one's id as "replaces".
- If a reply states a fact that has been proposed already, repeat that fact exactly, with the reply's number.

## Your answer
One JSON object and nothing else. "replies" has the number of every reply that states the fact.
{"facts":[{"topic":"a few words","text":"...","replies":[1,4]}]}`;

export const wordingKey = (text: string): string => wordsOf(text).join(' ');

/** Gathers facts from replies, a batch at a time, and keeps none of the replies. */
export class Learner {
	private readonly found = new Map<string, Learnt>();

	constructor(
		private readonly sheet: FactSheet,
		private readonly model: Model,
		/** The model reads what the customer asked only where a person chose the one reply. */
		private readonly settings: { instructions?: string; showsQuestion?: boolean },
	) {}

	get facts(): Learnt[] {
		return [...this.found.values()];
	}

	async read(batch: Reply[]): Promise<void> {
		const replies = batch.map(shortened).filter(({ text }) => text);
		if (!replies.length) return;
		const known = await this.knownFacts(replies);
		const entries = await askForList(this.model, this.promptFor(replies, known), 'facts');
		if (!entries) throw unreadableAnswer();
		await eachInTurns(entries, (entry) => {
			const { topic, text } = wordingOf(entry);
			const key = wordingKey(text);
			if (!key || (!this.found.has(key) && this.found.size >= MAX_CANDIDATES)) return;
			const fact = this.found.get(key) ?? {
				...{ topic, text, language: languageOf(text), customers: new Set<string>() },
				contradicts: known.find(({ id }) => id === entry.replaces)?.text,
				problem: 'The model named no reply that states it.',
			};
			this.found.set(key, fact);
			for (const reply of replies.length === 1 ? replies : numbered(entry.replies, replies)) {
				this.weigh(fact, reply);
			}
		});
	}

	private async knownFacts(replies: Reply[]): Promise<Fact[]> {
		if (this.sheet.facts.length <= KNOWN_FACTS) return this.sheet.facts;
		const known: Fact[] = [];
		for (const { subject, text } of replies) {
			const found = await searchFacts(this.sheet, `${subject}\n${text}`);
			known.push(...found.slice(0, KNOWN_FACTS / replies.length));
		}
		return [...new Set(known)];
	}

	private promptFor(replies: Reply[], known: Fact[]): string {
		const list = (lines: string[]): string => lines.join('\n') || 'None.';
		const proposed = this.facts.filter(({ customers }) => customers.size);
		const listed = replies.map((it, at) => `[${at + 1}] ${this.asked(it)}\nReply: ${it.text}`);
		return promptOf(
			TASK,
			this.settings.instructions,
			`## Known facts\n${list(known.map(({ id, text }) => `${id}: ${text}`))}`,
			`## Proposed already\n${list(proposed.map(({ text }) => `- ${text}`))}`,
			`## The replies\n${enclosed('replies', listed.join('\n\n'))}`,
		);
	}

	private asked({ subject, question }: Reply): string {
		return `Subject: ${subject}${this.settings.showsQuestion ? `\nQuestion: ${question}` : ''}`;
	}

	private weigh(fact: Learnt, reply: Reply): void {
		if (hasCustomerData(`${fact.topic}\n${fact.text}`, reply)) {
			fact.isPersonal = true;
			return;
		}
		const added = unsupportedValues(fact.text, [reply.text]);
		fact.problem =
			wordingProblem(fact) ??
			(added.length ? `The reply does not have ${added.join(', ')}.` : undefined) ??
			(this.isStated(fact.text, reply) ? undefined : 'The reply does not have its words.');
		if (!fact.problem) fact.customers.add(reply.to[0]?.address.toLowerCase() ?? '');
	}

	/** A subject may supply the topic, but never most of a fact. */
	private isStated(text: string, reply: Reply): boolean {
		const stemsOf = (it: string): string[] => wordsOf(it).map((word) => word.slice(0, 5));
		const stems = stemsOf(text);
		const shareIn = (source: string): number => {
			const said = new Set(stemsOf(source));
			return stems.filter((it) => said.has(it)).length / stems.length;
		};
		const all = shareIn(`${this.asked(reply)} ${reply.text}`);
		return all >= LEAST_SHARED && (!!this.settings.showsQuestion || shareIn(reply.text) >= all / 2);
	}
}

function shortened({ to, subject, text, question }: Reply): Reply {
	const lines = text.slice(0, MAX_REPLY_LENGTH).split('\n');
	return {
		to,
		subject: subject.slice(0, 200),
		text: lines
			.filter((line) => !isInternal(line))
			.join('\n')
			.trim(),
		question: question.slice(0, MAX_REPLY_LENGTH),
	};
}
