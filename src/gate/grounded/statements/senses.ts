import type { Language } from '../../../languages/language';
import { tokenize, type Span, type Token } from '../../../text/tokens';
import type { ParsedFact } from './claim';
import { focusOf, type Term } from './term';

/** Two words with one key may still differ: "parking" and "park", "rings" and "phones". */
export function changesSense(said: Term, meant: Term, language: Language): boolean {
	if (said.kind !== 'word' || said.word === meant.word) return false;
	if (language.stem(said.word) !== language.stem(meant.word)) {
		const isUnsure = ({ word, isNoun, segment }: Term): boolean =>
			language.lists.ambiguous.has(word) && (isNoun || segment.clause.isNegated);
		return isUnsure(said) || isUnsure(meant);
	}
	const areNouns = said.isNoun && meant.isNoun;
	if (areNouns) return !isInflection(said.word, meant.word, language);
	const isAdjective = (term: Term): boolean =>
		!term.isNoun && !term.isVerb && !!focusOf(term)?.isNoun && !!focusOf(term)?.isTight;
	if (!language.capitalisesNouns || !isAdjective(said) || !isAdjective(meant)) return false;
	// "kleine" and "kleinen" differ in their ending alone. "kleinste" does not.
	const baseOf = ({ word }: Term): string => word.replace(/e[mnrs]?$/, '');
	return focusOf(said)!.key === focusOf(meant)!.key && baseOf(said) !== baseOf(meant);
}

/** The longer form is the shorter one with an ending, and perhaps with an umlaut. */
function isInflection(one: string, other: string, { lists }: Language): boolean {
	const [short, long] = one.length <= other.length ? [one, other] : [other, one];
	const withoutUmlauts = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '');
	if (withoutUmlauts(long) === short || withoutUmlauts(short) === long) return true;
	return [...lists.endings].some((entry) => {
		const [ending, replaced = ''] = entry.split('/');
		const base = long.slice(0, -ending.length) + replaced;
		return long.endsWith(ending) && (base === short || withoutUmlauts(base) === short);
	});
}

/** "The battery lasts 8 hours" is not "the battery takes 8 hours", though either may be left out. */
export function findRivalVerb(
	terms: Term[],
	{ terms: own, language }: ParsedFact,
): Term | undefined {
	const isRival = ({ word }: Term): boolean => language.lists.rivals.has(word);
	const meant = new Set(own.filter(isRival).map(({ word }) => language.stem(word)));
	return terms.find((term) => meant.size && isRival(term) && !meant.has(language.stem(term.word)));
}

/** A code or a unit that the reply writes in another case than the fact: "100 MB" for "100 Mb". */
export function findRespelling(tokens: Token[], span: Span, claim: ParsedFact): Token | undefined {
	const { roles, lists } = claim.language;
	const written = tokenize(claim.fact.text).filter(({ kind }) => kind === 'word');
	const hasSecret = written.some(({ key }) => lists.secret.has(key));
	const isCode = ({ text }: Token): boolean => /.\p{Lu}|\d/u.test(text);
	return tokens.find((token, at) => {
		if (token.start < span.start || token.end > span.end) return false;
		if (roles.has(token.key) || lists.caseless.has(token.key)) return false;
		const same = written.filter(({ key }) => key === token.key);
		if (!same.length || same.some(({ text }) => text === token.text)) return false;
		const isInside = at > 0 && same[0] !== written[0];
		const isUnit = tokens[at - 1]?.kind === 'number' && token.key.length <= 3;
		return isCode(token) || same.some(isCode) || isUnit || (hasSecret && isInside);
	});
}
