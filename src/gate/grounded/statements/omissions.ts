import type { Language } from '../../../languages/language';
import { termsOf, type Segment, type Term } from './term';

/** "costs" before an amount, "plan" after its name, "includes" before its list. */
export function goesWithoutSaying(term: Term, language: Language): boolean {
	const { lists } = language;
	const { terms, clause, verb } = term.segment;
	if (term.kind !== 'word') return false;
	if (isImplied(term, language)) return true;
	const at = terms.indexOf(term);
	if (lists.all.has(term.word)) return !clause.isNegated && term.isBeforeVerb;
	if (lists.kinds.has(term.word)) return !!terms[at - 1]?.isName;

	// "and takes up to 10 people".
	const isCapacity =
		lists.lasting.has(term.word) &&
		terms[at + 1]?.kind === 'bound' &&
		terms[at + 2]?.type === 'number';
	if (isCapacity) return !clause.isNegated;

	const isListed = lists.including.has(term.word) && term.word === verb && at < terms.length - 1;
	return isListed && term.segment.borrowsSubject && !clause.isNegated;
}

/** The "shop" of "the shop is open", but not of "the gift shop" or "in the shop". */
export function isPremises(term: Term, { lists }: Language, businessName: Set<string>): boolean {
	const { terms } = term.segment;
	const before = terms[terms.indexOf(term) - 1];
	const isBare = !term.preposition && (before?.kind !== 'word' || !!before.preposition);
	const isOpening = terms.some(({ word }) => lists.timing.has(word));
	// The "Schule" of a "Fahrschule".
	const isInName = [...businessName].some(
		(key) => key === term.key || (term.key.length > 4 && key.endsWith(term.key)),
	);
	return isBare && (lists.premises.has(term.word) || (isOpening && isInName));
}

const IMPLIED_BY = {
	money: 'price',
	duration: 'lasting',
	link: 'contact',
	email: 'contact',
	phone: 'contact',
	number: 'place',
} as const;

function startsPeriod({ type, direction }: Term): boolean {
	return direction === 'from' && (type === 'time' || type === 'date');
}

/** A word that a value in the same clause already says. */
export function isImplied({ word, segment: { clause } }: Term, { lists }: Language): boolean {
	if (clause.isNegated) return false;
	if (lists.timing.has(word) && termsOf(clause.segments).some(startsPeriod)) return true;
	return Object.entries(IMPLIED_BY).some(
		([type, list]) =>
			lists[list].has(word) && termsOf(clause.segments).some((term) => term.type === type),
	);
}

/** "single sign-on (SSO)": the abbreviation, and the words that it stands for. */
export function findAbbreviations(segments: Segment[]): Map<Term, Term[]> {
	const found = new Map<Term, Term[]>();
	segments.forEach(({ joint, terms }, at) => {
		if (joint !== 'bracket' || terms.length !== 1 || !terms[0].isName || at === 0) return;
		const { word } = terms[0];
		for (const count of [word.length, word.length - 1]) {
			const words = segments[at - 1].terms.slice(-count);
			const initials = words.map((term) => term.word[0]).join('');
			if (count > 1 && words.length === count && word.startsWith(initials))
				found.set(terms[0], words);
		}
	});
	return found;
}

/**
 * The items of a closing list that hold one by one: "we accept Visa and PayPal", "closed on
 * Sundays and holidays", "we do not treat horses or goats". In "with receipt and tags" they do not.
 */
export function findChoices(segments: Segment[], { lists }: Language): Term[][] {
	const [first, ...others] = segments;
	const isPlain = ({ kind, word, type }: Term): boolean =>
		type !== 'money' &&
		kind !== 'if' &&
		kind !== 'only' &&
		kind !== 'bound' &&
		!lists.limiting.has(word);
	if (!others.length || !termsOf(segments).every(isPlain) || first.clause.moods.has('must'))
		return [];

	const items = others.map(({ terms }) => terms.filter((term) => term.kind !== 'or'));
	const { joint } = others[others.length - 1];
	const isItem = (segment: Segment, at: number): boolean =>
		segment.clause === first.clause &&
		segment.verb === undefined &&
		items[at].length <= 2 &&
		items[at].every(
			(term) => !term.preposition && (term.kind === 'word' || term.type === 'weekday'),
		);
	const opening = first.terms.slice(first.terms.findLastIndex((term) => !term.isName) + 1);
	const last = first.terms.at(-1);
	if (!last || !others.every(isItem) || (joint !== 'and' && joint !== 'or')) return [];

	const isDenied =
		first.clause.isNegated && joint === 'or' && items.every((item) => item.length === 1);
	const isNamed = opening.length > 0 && !last.preposition && items.every((item) => item[0]?.isName);
	if (joint === 'or' && !first.clause.isNegated) return [];
	if (isNamed) return [opening, ...items];
	const isDay = last.type === 'weekday' && !last.direction;
	return isDay || (isDenied && last.kind === 'word') ? [[last], ...items] : [];
}
