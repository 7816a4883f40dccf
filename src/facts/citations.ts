import { type Fact, type FactSheet, MAX_FACT_LENGTH } from './fact';

const ID = /^\[?(f[\da-f]{8})\b\]?:?(.*)$/is;

/** The fact that a citation names: by its id, its whole text, or both as a prompt lists them. */
export function findCited({ facts }: FactSheet, citation: string): Fact | undefined {
	if (citation.length > 2 * MAX_FACT_LENGTH) return undefined;
	const [, id, rest] = ID.exec(citation.trim()) ?? [];
	if (id) {
		const wanted = `F${id.slice(1).toLowerCase()}`;
		const fact = facts.find((it) => it.id === wanted);
		return fact && (!rest || wordsOf(rest) === wordsOf(fact.text)) ? fact : undefined;
	}
	const words = wordsOf(citation);
	// Only the few facts that have its longest word are worth comparing.
	const [longest = ''] = (citation.match(/[a-z\d]+/gi) ?? []).sort(
		(one, other) => other.length - one.length,
	);
	const hasWord = new RegExp(longest, 'i');
	const numbers = citation.match(/\d+/g) ?? [];
	return (
		facts.find(({ text }) => text === citation) ??
		facts.find(
			({ text }) =>
				words &&
				hasWord.test(text) &&
				numbers.every((it) => text.includes(it)) &&
				wordsOf(text) === words,
		)
	);
}

/** Without the differences that carry no meaning. */
function wordsOf(text: string): string {
	return text
		.normalize('NFC')
		.toLowerCase()
		.replace(/^\s*[-*•] |["'“”„‘’‚«»]|\*\*|\p{Cf}/gu, '')
		.replace(/[‐‑‒–—−]/g, '-')
		.replace(/\s+/g, ' ')
		.replace(/ (?!\d)|(?<!\d) /g, '')
		.replace(/[.!。]$/, '');
}
