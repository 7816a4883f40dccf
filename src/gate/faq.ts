import { layoutOf } from '../facts/citations';
import { businessName, type Fact, type FactSheet } from '../facts/fact';
import { searchWords } from '../facts/search';
import type { Language } from '../languages/language';
import { keysOf } from '../text/tokens';

/** A question of the fact file, with all that stands under it. */
interface Entry {
	facts: Fact[];
	asked: Set<string>;
	/** The words of the question, the headings above it and the answer. */
	words: Set<string>;
}

interface Faq {
	entries: Entry[];
	/** How many of the questions have each word. */
	counts: Map<string, number>;
}

/** How alike two questions must be, from 0 to 1, and how far ahead of the next entry. */
const MIN_LIKENESS = 0.5;
const MIN_LEAD = 0.15;
/** How much of what is asked the entry must mention. */
const MIN_COVERAGE = 2 / 3;

/** "Oui, ..." and "Of course." */
const SHORT_ANSWER = /^(\p{L}{2,4}(,| [-–—])|\p{L}+( \p{L}+)?[.!])(\s|$)/u;

const faqs = new WeakMap<FactSheet, Faq>();

/** The question that a fact stands under, if it is part of a FAQ. */
export function questionAbove(sheet: FactSheet, fact: Fact): string | undefined {
	return layoutOf(sheet, fact).headings.findLast((heading) => heading.endsWith('?'));
}

/** A yes or no, in whichever language, answers the file's question and not the customer's. */
export function lacksItsQuestion(sheet: FactSheet, fact: Fact): boolean {
	const question = questionAbove(sheet, fact);
	return !!question && !fact.text.includes(question) && SHORT_ANSWER.test(fact.text);
}

/** The whole answer of the one entry that asks the same, or nothing. */
export function answerFromFaq(sheet: FactSheet, question: string, language: Language): Fact[] {
	const faq = faqs.get(sheet) ?? readFaq(sheet, language);
	faqs.set(sheet, faq);
	const asked = wordsOf(question, sheet, language);
	// A word that few questions have says the most.
	const weightOf = (words: string[]): number =>
		words.reduce(
			(sum, word) => sum + Math.log(1 + faq.entries.length / (faq.counts.get(word) ?? 1)),
			0,
		);
	const own = weightOf([...asked]);
	const [best, next] = faq.entries
		.map((entry) => {
			const shared = weightOf([...asked].filter((word) => entry.asked.has(word)));
			return { entry, likeness: shared && shared / Math.sqrt(own * weightOf([...entry.asked])) };
		})
		.sort((one, other) => other.likeness - one.likeness);
	if (!best || best.likeness < MIN_LIKENESS || best.likeness - (next?.likeness ?? 0) < MIN_LEAD)
		return [];
	// "Can I export to Xero?" is not answered by an entry on exports that does not know Xero.
	const topic = [...asked].filter((word) => !language.lists.open.has(word));
	const known = topic.filter((word) => best.entry.words.has(word));
	// A word that the FAQ does not ask about may be a synonym. One that it does is another subject.
	if (topic.some((word) => !known.includes(word) && faq.counts.has(word))) return [];
	return weightOf(known) >= MIN_COVERAGE * weightOf(topic) ? best.entry.facts : [];
}

function readFaq(sheet: FactSheet, language: Language): Faq {
	const byPlace = new Map<string, Entry>();
	for (const fact of sheet.facts) {
		const question = questionAbove(sheet, fact);
		if (!question) continue;
		const place = fact.context.slice(0, fact.context.lastIndexOf(question) + question.length);
		const entry: Entry = byPlace.get(place) ?? {
			facts: [],
			asked: wordsOf(question, sheet, language),
			words: new Set(searchWords(place, language)),
		};
		byPlace.set(place, entry);
		entry.facts.push(fact);
		for (const word of searchWords(fact.text, language)) entry.words.add(word);
	}
	const counts = new Map<string, number>();
	for (const { asked } of byPlace.values()) {
		for (const word of asked) counts.set(word, (counts.get(word) ?? 0) + 1);
	}
	return { entries: [...byPlace.values()], counts };
}

function wordsOf(question: string, sheet: FactSheet, language: Language): Set<string> {
	const { asking, greeting, open } = language.lists;
	const idle = new Set([...asking, ...greeting].map((word) => language.stem(word)));
	for (const word of searchWords(businessName(sheet) ?? '', language)) idle.add(word);
	const topic = searchWords(question, language).filter((word) => !idle.has(word));
	// "Where does it start?" is not "When does it start?"
	return new Set([...topic, ...keysOf(question).filter((key) => open.has(key))]);
}
