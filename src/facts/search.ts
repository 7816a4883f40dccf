import { eachInTurns } from '../turns';
import type { Fact, FactSheet } from './fact';

const MAX_QUERY_LENGTH = 5000;
const MAX_WORD_LENGTH = 40;
const GRAM_LENGTH = 4;
/** A larger page is searched by its sections, and a larger section by its facts. */
const MAX_GROUP_LENGTH = 20_000;
/** BM25's k1. */
const SATURATION = 1.2;
/** A heading says more of a passage's subject than its text does. */
const HEADING_WEIGHT = 2;
/** Scripts that put no space between words. */
const UNSPACED = String.raw`\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');

const factIndexes = new WeakMap<Fact[], Promise<Index>>();
const groupIndexes = new WeakMap<Fact[], Promise<Index>>();

/** The facts that match, the best first. */
export async function searchFacts({ facts }: FactSheet, query: string): Promise<Fact[]> {
	const index = await indexOf(factIndexes, facts, () => facts.map((fact) => [fact]));
	return (await index.ranked(query)).filter(({ score }) => score).map(({ group }) => group[0]);
}

/** All the facts, by page or else by heading: the best match first, and those with none in file order. */
export async function searchSections({ facts }: FactSheet, query: string): Promise<Fact[][]> {
	const index = await indexOf(groupIndexes, facts, () => groupsOf(facts));
	return (await index.ranked(query)).map(({ group }) => group);
}

function indexOf(
	indexes: typeof factIndexes,
	facts: Fact[],
	groups: () => Fact[][],
): Promise<Index> {
	const build = async (): Promise<Index> => {
		const index = new Index(groups());
		await eachInTurns(index.build());
		return index;
	};
	if (!indexes.has(facts)) indexes.set(facts, build());
	return indexes.get(facts)!;
}

function groupsOf(facts: Fact[]): Fact[][] {
	const split = (all: Fact[], keyOf: (fact: Fact) => string): Fact[][] => {
		const groups = new Map<string, Fact[]>();
		for (const fact of all)
			if (!groups.get(keyOf(fact))?.push(fact)) groups.set(keyOf(fact), [fact]);
		return [...groups.values()];
	};
	const fits = (group: Fact[]): boolean =>
		group.reduce((sum, { text }) => sum + text.length, 0) <= MAX_GROUP_LENGTH;
	return split(facts, ({ page, link, context }) => (page ? `${page}\n${link}` : context))
		.flatMap((page) => (fits(page) ? [page] : split(page, ({ context }) => context)))
		.flatMap((section) => (fits(section) ? [section] : section.map((fact) => [fact])));
}

/**
 * BM25 over words and their runs of letters, which match inflections, compounds and typing errors in
 * any language. Runs point to words and not to facts, which keeps the index about as small as the text.
 */
class Index {
	/** For each word, the groups that have it, once for each time. */
	private readonly postings = new Map<string, number[]>();
	private readonly wordsByTerm = new Map<string, number[][]>();
	private readonly lengths: number[] = [];

	constructor(private readonly groups: Fact[][]) {}

	*build(): Generator<void> {
		for (const [at, group] of this.groups.entries()) {
			const headings = [...new Set(group.flatMap(({ page = '', context }) => [page, context]))];
			const texts = [
				...Array<string[]>(HEADING_WEIGHT).fill(headings).flat(),
				...group.map(({ text }) => text),
			];
			const words = wordsOf(texts.join('\n'));
			this.lengths.push(words.length);
			yield words.forEach((word) => this.postingsOf(word).push(at));
		}
	}

	async ranked(query: string): Promise<{ group: Fact[]; score: number }[]> {
		const results = this.groups.map((group) => ({ group, score: 0 }));
		await eachInTurns(this.score(query, results));
		return results.sort((one, other) => other.score - one.score);
	}

	private *score(query: string, results: { score: number }[]): Generator<void> {
		const { lengths } = this;
		const average = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
		for (const term of new Set(wordsOf(query.slice(0, MAX_QUERY_LENGTH)).flatMap(termsOf))) {
			const counts = new Map<number, number>();
			for (const postings of this.wordsByTerm.get(term) ?? []) {
				for (const at of postings) counts.set(at, (counts.get(at) ?? 0) + 1);
			}
			const rarity = Math.log(1 + (lengths.length - counts.size + 0.5) / (counts.size + 0.5));
			for (const [at, count] of counts) {
				results[at].score += (rarity * count) / (count + (SATURATION * lengths[at]) / average);
			}
			yield;
		}
	}

	private postingsOf(word: string): number[] {
		const known = this.postings.get(word);
		if (known) return known;
		const postings: number[] = [];
		this.postings.set(word, postings);
		for (const term of termsOf(word))
			if (!this.wordsByTerm.get(term)?.push(postings)) this.wordsByTerm.set(term, [postings]);
		return postings;
	}
}

/** In a script with no spaces, each character and each pair of them stands for a word. */
function wordsOf(text: string): string[] {
	const plain = text
		.normalize('NFKD')
		.replace(/[\u0300-\u036f]/g, '')
		.normalize('NFC')
		.toLowerCase();
	return [...plain.matchAll(WORD)].flatMap(([word, unspaced]) =>
		unspaced
			? [...word].flatMap((it, at, all) => (at ? [it, all[at - 1] + it] : it))
			: word.slice(0, MAX_WORD_LENGTH),
	);
}

function termsOf(word: string): string[] {
	const padded = `^${word}$`;
	if (padded.length <= GRAM_LENGTH || /\d/.test(word)) return [padded];
	return [
		padded,
		...Array.from({ length: padded.length - GRAM_LENGTH + 1 }, (_, at) =>
			padded.slice(at, at + GRAM_LENGTH),
		),
	];
}
