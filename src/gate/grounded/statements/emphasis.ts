import type { Language } from '../../../languages/language';
import { tokenize, type Span, type Token } from '../../../text/tokens';
import type { ParsedFact } from './claim';
import { readWords, type Word } from './words';

/**
 * A small word that makes more of a fact than it says, and that the fact lacks. "Dogs are also
 * allowed in the yard" says yes to the café, and "just $40" says that nothing comes on top.
 */
export function findEmphasis(
	tokens: Token[],
	span: Span,
	{ fact, language }: ParsedFact,
): Span | undefined {
	const added = emphasesIn(tokens, language).filter(
		({ start, end }) => start >= span.start && end <= span.end,
	);
	if (!added.length) return undefined;
	const own = emphasesIn(tokenize(fact.text), language).map(({ key }) => key);
	return added.find(({ key }) => !own.includes(key));
}

function emphasesIn(tokens: Token[], language: Language): Word[] {
	const words = readWords(tokens, language);
	return words.filter(({ role, key }, at) => {
		const next = words[at + 1];
		// "These boots" are the customer's, and "only we" is not "we only".
		if (language.lists.pointing.has(key))
			return next?.role === 'content' && !language.lists.verbs.has(next.word);
		if (role === 'only') return next?.role === 'we' || next?.role === 'you';
		return role !== 'content' && language.lists.emphasis.has(key);
	});
}
