const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+|\p{N}+/gu;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** From 0 to 1 (Dice's coefficient). */
function likeness(one: Set<string>, other: Set<string>): number {
	let shared = 0;
	for (const word of one) if (other.has(word)) shared++;
	return (2 * shared) / (one.size + other.size || 1);
}

/** Gives each fresh one the old one that its texts are most like. No old one is given twice. */
export function pairUp<T extends { text: string; lines: string[] }, Old extends T>(
	fresh: T[],
	old: Old[],
): Map<T, Old> {
	const setsOf = ({ text, lines }: T): Set<string>[] =>
		[text, lines.join(' ')].map((it) => new Set(wordsOf(it)));
	const oldSets = old.map(setsOf);
	const pairs = fresh.flatMap((one) => {
		const [text, lines] = setsOf(one);
		return oldSets
			.map((sets, at) => ({ one, at, score: likeness(text, sets[0]) + likeness(lines, sets[1]) }))
			.filter(({ score }) => score >= 0.8);
	});
	const [paired, taken] = [new Map<T, Old>(), new Set<number>()];
	for (const { one, at } of pairs.sort((a, b) => b.score - a.score)) {
		if (paired.has(one) || taken.has(at)) continue;
		paired.set(one, old[at]);
		taken.add(at);
	}
	return paired;
}
