import type { Language } from '../../../languages/language';
import type { Rewritten } from '../../../languages/phrase-table';
import { isCapitalised } from '../../../text/tokens';

const FINITE_ENDING = /(en|ern|eln|t|e)$/;
const MAX_DISTANCE = 25;

/** Reads "geben Sie den Wagen zurück" as "zurückgeben Sie den Wagen". */
export function joinSeparableVerbs(tokens: Rewritten[], language: Language): Rewritten[] {
	if (!language.lists.separable.size) return tokens;
	const joined: Rewritten[] = [];
	let clauseStart = 0;
	tokens.forEach((token, at) => {
		const next = tokens[at + 1];
		const endsClause = !next || isBoundary(next, language);
		const isParticle = endsClause && language.lists.separable.has(token.key) && !token.glued;
		const from = Math.max(clauseStart, joined.length - MAX_DISTANCE);
		const verbAt = isParticle ? findVerb(joined, from, language) : -1;
		if (verbAt >= 0)
			joined[verbAt] = {
				...joined[verbAt],
				key: token.key + joined[verbAt].key,
				written: undefined,
			};
		else joined.push(token);
		if (token.key === ',' || token.key === '.') clauseStart = joined.length;
	});
	return joined;
}

function isBoundary({ key }: Rewritten, { roles }: Language): boolean {
	return /^[,.;:!]$/.test(key) || roles.get(key) === 'and';
}

/** The verb stands beside its pronoun or, unlike an adjective, before a word with no capital. */
function findVerb(tokens: Rewritten[], from: number, { roles }: Language): number {
	const isPronoun = (at: number): boolean => /^(we|you)$/.test(roles.get(tokens[at]?.key) ?? '');
	for (let at = from; at < tokens.length; at++) {
		const { kind, key } = tokens[at];
		const role = roles.get(key) ?? 'light';
		if (kind !== 'word' || role !== 'light') continue;
		// "Bitte bring den Pass mit".
		const followsPlease = roles.get(tokens[at - 1]?.key) === 'please';
		if (followsPlease && !isCapitalised(tokens[at])) return at;
		if (!FINITE_ENDING.test(key)) continue;
		const isLowerCase = !isCapitalised(tokens[at]);
		if (isPronoun(at + 1) && (isLowerCase || at === from)) return at;
		const standsBeforeNoun =
			!!tokens[at + 1] && isCapitalised(tokens[at + 1]) && !key.endsWith('t');
		if (isLowerCase && (isPronoun(at - 1) || !standsBeforeNoun)) return at;
	}
	return -1;
}

/** Reads "Versandkosten" as "Versand Kosten", so that it meets "der Versand kostet". */
export function splitPriceCompounds(tokens: Rewritten[], language: Language): Rewritten[] {
	if (!language.capitalisesNouns) return tokens;
	const endings = [...language.lists.price];
	return tokens.flatMap((token) => {
		const { kind, key } = token;
		const isNoun = kind === 'word' && isCapitalised(token);
		const ending =
			isNoun && endings.find((word) => key.length > word.length + 3 && key.endsWith(word));
		if (!ending) return token;
		return [key.slice(0, -ending.length), ending].map((part) => ({ ...token, key: part }));
	});
}
