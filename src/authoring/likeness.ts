import { eachInTurns } from '../turns';

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+|\p{N}+/gu;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** From 0 to 1 (Dice's coefficient). */
function likeness(one: Set<string>, other: Set<string>): number {
	let shared = 0;
	for (const word of one) if (other.has(word)) shared++;
	return (2 * shared) / (one.size + other.size || 1);
}

interface Sourced {
	text: string;
	lines: string[];
}

/** Of the sum of the likeness of the texts and that of their source lines. */
const LEAST_SCORE = 0.8;

function profileOf({ text, lines }: Sourced): { words: string[]; sets: Set<string>[] } {
	const words = wordsOf(text);
	return { words, sets: [new Set(words), new Set(wordsOf(lines.join(' ')))] };
}

/** Gives each fresh one the old one that it is most like. No old one is given twice. */
export async function pairUp<Fresh extends Sourced, Old extends Sourced>(
	fresh: Fresh[],
	old: Old[],
): Promise<Map<Fresh, Old>> {
	const profiles: ReturnType<typeof profileOf>[] = [];
	await eachInTurns(old, (it) => profiles.push(profileOf(it)));
	const pairs: { one: Fresh; at: number; score: number }[] = [];
	await eachInTurns(fresh, (one) => {
		const { words, sets } = profileOf(one);
		profiles.forEach((other, at) => {
			const score = likeness(sets[0], other.sets[0]) + likeness(sets[1], other.sets[1]);
			// The subject comes first, so a longer common start counts for more.
			const start = [...words, ''].findIndex((word, index) => word !== other.words[index]);
			if (score >= LEAST_SCORE) pairs.push({ one, at, score: score + Math.min(start, 10) / 20 });
		});
	});
	const [paired, taken] = [new Map<Fresh, Old>(), new Set<number>()];
	for (const { one, at } of pairs.sort((a, b) => b.score - a.score)) {
		if (paired.has(one) || taken.has(at)) continue;
		paired.set(one, old[at]);
		taken.add(at);
	}
	return paired;
}
