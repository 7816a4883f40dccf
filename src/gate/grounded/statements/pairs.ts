import type { ParsedFact } from './claim';
import { isImplied } from './omissions';
import type { Term } from './term';

/** From each term of the reply, in the reply's order, to the term of the fact that it repeats. */
export type Pairs = Map<Term, Term>;

/** Pairs terms by key. Only a word of a subject can be paired twice. */
export function pairTerms(terms: Term[], claim: ParsedFact): Pairs {
	const keys = keysInFactOrder(terms, claim);
	const pairs: Pairs = new Map();
	const used = new Set<Term>();

	terms.forEach((term, at) => {
		const previous = pairs.get(terms[at - 1]);
		const fit = (candidate: Term): number => {
			const place = claim.terms.indexOf(candidate);
			let ahead = 0;
			while (
				ahead < 3 &&
				keys[at + ahead + 1] &&
				keys[at + ahead + 1] === claim.terms[place + ahead + 1]?.key
			)
				ahead++;
			const follows = !!previous && claim.terms[place - 1] === previous;
			return (used.has(candidate) ? 0 : 8) + (follows ? 4 : 0) + ahead;
		};
		const candidates = (claim.byKey.get(keys[at]) ?? []).filter(
			(candidate) =>
				!used.has(candidate) || claim.partOf.get(candidate)!.subject.includes(candidate),
		);
		const [best] =
			candidates.length > 1 ? candidates.toSorted((a, b) => fit(b) - fit(a)) : candidates;
		if (!best) return;
		// A "costs" beside any amount is no sign of which part of the fact is meant.
		if (claim.parts.length > 1 && [term, best].every((one) => isImplied(one, claim.language)))
			return;
		pairs.set(term, best);
		used.add(best);
	});
	return pairs;
}

/** Reads "sell or buy" as the fact's "buy or sell". */
function keysInFactOrder(terms: Term[], claim: ParsedFact): string[] {
	const keys = terms.map((term) => term.key);
	const listed = new Set(
		couples(claim.terms).map(([a, b]) => `${claim.terms[a].key}\n${claim.terms[b].key}`),
	);
	for (const [one, other] of listed.size ? couples(terms) : []) {
		if (listed.has(`${keys[other]}\n${keys[one]}`))
			[keys[one], keys[other]] = [keys[other], keys[one]];
	}
	return keys;
}

/** The places of two like terms with nothing but "and" or "or" between them. */
function couples(terms: Term[]): [number, number][] {
	return terms.flatMap((left, at): [number, number][] => {
		const rightAt = terms[at + 1]?.kind === 'or' ? at + 2 : at + 1;
		const right = terms[rightAt];
		if (!right || right.segment === left.segment || right.segment.clause !== left.segment.clause)
			return [];
		const isJoined = right.segment.joint === 'and' || right.segment.joint === 'or';
		const isAlike = left.kind === right.kind && left.type === right.type && !right.preposition;
		// In "£10 for adults and children £5" the two are no couple.
		const hasOwnValue = right.segment.terms.some(
			({ type }, place) =>
				place > 0 && type && left.segment.terms.some((term) => term.type === type),
		);
		const isItem = left.kind === 'word' || left.type === 'weekday';
		return isJoined && isAlike && isItem && !hasOwnValue ? [[at, rightAt]] : [];
	});
}
