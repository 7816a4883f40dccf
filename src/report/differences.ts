import type { Fact } from '../facts/fact';
import { isRecord } from '../reply/inquiry';
import { splitSentences } from '../text/sentences';
import { wordsOf } from '../text/words';
import { unsupportedValues } from '../values/unsupported-values';
import { type Value, valuesIn } from '../values/values-in';

/** A fact has one value where the person who answered gave another. */
export interface Difference {
	fact: string;
	ours: string;
	theirs: string;
}

const MAX_REPLY_LENGTH = 5000;
const CLAUSE_BREAK = /[,;] /;
/** A reply has these for many reasons: "see you on Friday", "both bikes", an order's number. */
const INCIDENTAL: Value['kind'][] = ['date', 'weekday', 'number', 'code'];

/**
 * A value that the person left out is no difference, nor is one that they added. It takes both,
 * of one kind, in a sentence on the same subject. "That is $70" names none, and counts only where
 * nothing else was asked.
 */
export function differencesOf(
	cited: Fact[],
	personsReply: string,
	{ question, hasOpenAsks }: { question: string; hasOpenAsks: boolean },
): Difference[] {
	const facts = cited.filter((fact) => !isRecord(fact));
	if (!facts.length) return [];
	const reply = personsReply.slice(0, MAX_REPLY_LENGTH);
	const known = [...cited.map(({ text }) => text), question];
	const foreign = new Set(unsupportedValues(reply, known));
	if (!foreign.size) return [];

	const sentences = reply
		.split(/\n\s*\n|\n(?=[-*•] )/)
		.flatMap((paragraph) => splitSentences(paragraph.replace(/\s+/g, ' ').trim()))
		.map(({ text }) => text);
	const added = sentences.flatMap((sentence) =>
		valuesIn(sentence)
			.filter(({ kind, text }) => foreign.has(text) && !INCIDENTAL.includes(kind))
			.map((value) => ({ value, sentence })),
	);
	const omitted = facts.flatMap((fact) => {
		const lacking = unsupportedValues(fact.text, [reply]);
		return valuesIn(fact.text)
			.filter(({ text }) => lacking.includes(text))
			.map((value) => ({ value, fact }));
	});

	const pairs = omitted.flatMap((ours) =>
		added
			.filter(({ value }) => value.kind === ours.value.kind)
			.map((theirs) => {
				const subject = `${ours.fact.context} ${ours.fact.text}`;
				return { ours, theirs, shared: sharedWords(subject, theirs) };
			}),
	);
	const isOnlyAmount = (kind: string): boolean =>
		!hasOpenAsks &&
		(kind === 'money' || kind === 'percent') &&
		pairs.filter(({ ours }) => ours.value.kind === kind).length === 1;
	const used = new Set<object>();
	return pairs
		.filter(({ ours, shared }) => shared >= 2 || isOnlyAmount(ours.value.kind))
		.sort((one, other) => other.shared - one.shared)
		.flatMap(({ ours, theirs }) => {
			if (used.has(ours) || used.has(theirs)) return [];
			used.add(ours).add(theirs);
			return { fact: ours.fact.text, ours: ours.value.text, theirs: theirs.value.text };
		});
}

/** A clause with a subject of its own is judged alone. "And costs $7" has that of its sentence. */
function sharedWords(
	fact: string,
	{ value, sentence }: { value: Value; sentence: string },
): number {
	const longWords = (text: string): string[] => [
		...new Set(wordsOf(text).filter((word) => /^\p{L}{4}/u.test(word))),
	];
	const known = longWords(fact);
	const isKnown = (word: string): boolean =>
		known.some((it) => word.startsWith(it) || it.startsWith(word));
	const before = sentence.slice(0, value.start).split(CLAUSE_BREAK).at(-1);
	const [after] = sentence.slice(value.start + value.text.length).split(CLAUSE_BREAK);
	const clause = longWords(`${before} ${after}`);
	return (clause.every(isKnown) ? longWords(sentence) : clause).filter(isKnown).length;
}
