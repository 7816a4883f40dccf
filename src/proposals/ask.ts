import { type Ask, askForList, type Entry } from '../drafting/ask-for-list';
import { contextOf, type Passage, shownText } from '../drafting/passages/passage';
import { Problem } from '../problem';

/** A model's answer repeats them all, and must fit its limit of output. */
const PASSAGES_PER_CALL = 80;
const MAX_PASSAGES = 4000;

export async function askFor(model: Ask, prompt: string, name: string): Promise<Entry[]> {
	const list = await askForList(model, prompt, name);
	if (list) return list;
	throw new Problem(
		'unreadableProposals',
		"The model's answer could not be read, twice. Raise its limit of output tokens, or use a stronger model.",
	);
}

/** Parted between sections where there is one near, and never within a fact. */
export function passageBatches(passages: Passage[]): Passage[][] {
	if (passages.length > MAX_PASSAGES) {
		throw new Problem(
			'tooManyFacts',
			`The facts have ${passages.length} sentences and cells, and one run takes ${MAX_PASSAGES}. Choose a part under the Fact Sheet's Quotable Sections.`,
		);
	}
	const batches: Passage[][] = [];
	passages.forEach((passage, at) => {
		const { length } = batches.at(-1) ?? { length: Infinity };
		const before = passages[at - 1]?.fact;
		const room = before?.context === passage.fact?.context ? 1 : 0.75;
		if (before !== passage.fact && length >= PASSAGES_PER_CALL * room) batches.push([]);
		batches[batches.length - 1].push(passage);
	});
	return batches;
}

/** With its headings, which a fact that stands alone has to take in. */
export function fullText(passage: Passage): string {
	return [contextOf(passage), shownText(passage)].filter(Boolean).join('\n');
}
