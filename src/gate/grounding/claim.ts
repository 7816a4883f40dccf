import type { Fact } from '../facts/fact';
import type { Language } from '../languages/language';
import { tokenize } from '../text/tokens';
import { readSegments } from './segments';
import { hasVerb, termsOf, type Clause, type Segment, type Term } from './term';

/** A fact, cut into the parts that a reply may state one at a time. */
export interface Claim {
	fact: Fact;
	language: Language;
	segments: Segment[];
	terms: Term[];
	byKey: Map<string, Term[]>;
	parts: Part[];
	partOf: Map<Term, Part>;
	/** Terms that a reply may leave out. */
	optional: Set<Term>;
	/** An abbreviation in brackets, and the words that it may stand in for. */
	spelledOut: Map<Term, Term[]>;
	/** The keys of its headings. */
	headingKeys: Set<string>;
	/** Those from headings that name one thing, and so may join the subject. */
	subjectHeadingKeys: Set<string>;
}

export interface Part {
	terms: Term[];
	/** The terms before its verb; for "and includes ...", those of the part before. */
	subject: Term[];
	/** The part that has the subject. */
	head?: Part;
	/** No other part may be stated without it. */
	isMandatory: boolean;
}

const claims = new WeakMap<Language, WeakMap<Fact, Claim>>();

export function claimOf(fact: Fact, language: Language): Claim {
	const known = claims.get(language) ?? new WeakMap<Fact, Claim>();
	const claim = known.get(fact) ?? readClaim(fact, language);
	claims.set(language, known.set(fact, claim));
	return claim;
}

function readClaim(fact: Fact, language: Language): Claim {
	const segments = readSegments(tokenize(fact.text), language);
	const terms = termsOf(segments);
	const parts = readParts(segments, language);
	const byKey = new Map<string, Term[]>();
	for (const term of terms) byKey.set(term.key, [...(byKey.get(term.key) ?? []), term]);

	const headings = fact.context.split(' > ').map((text) => readSegments(tokenize(text), language));
	const keysOf = (list: Segment[][]): Set<string> =>
		new Set(termsOf(list.flat()).flatMap((term) => (term.kind === 'word' ? term.key : [])));
	const spelledOut = findAbbreviations(segments);
	return {
		fact,
		language,
		segments,
		terms,
		byKey,
		parts,
		partOf: new Map(parts.flatMap((part) => part.terms.map((term) => [term, part] as const))),
		optional: new Set(
			terms.filter((term) => spelledOut.has(term) || goesWithoutSaying(term, language)),
		),
		spelledOut,
		headingKeys: keysOf(headings),
		subjectHeadingKeys: keysOf(
			headings.filter((heading) => heading.length === 1 && !heading[0].clause.isNegated),
		),
	};
}

function readParts(segments: Segment[], language: Language): Part[] {
	const groups: Clause[][] = [];
	for (const clause of new Set(segments.map((segment) => segment.clause))) {
		const group = groups.at(-1);
		const followsCondition = group?.every((earlier) => earlier.condition || !hasVerb(earlier));
		if (group && (clause.condition || followsCondition)) group.push(clause);
		else groups.push([clause]);
	}

	const parts: Part[] = [];
	for (const group of groups) {
		const own = group.flatMap((clause) => clause.segments);
		const previous = parts.at(-1);
		const head = own[0].borrowsSubject ? (previous?.head ?? previous) : undefined;
		const subject = head?.subject ?? subjectOf(own);
		const isMandatory = restricts(own, language) || (!!previous && !onlyDescribes(own, language));
		parts.push({ terms: termsOf(own), subject, head, isMandatory });
	}
	return parts;
}

function subjectOf(segments: Segment[]): Term[] {
	const main = segments.findIndex(
		(segment) => segment.verb !== undefined && !segment.clause.condition,
	);
	if (main < 0) return [];
	const beforeVerb = segments[main].terms.filter((term) => term.isBeforeVerb);
	return [...termsOf(segments.slice(0, main)), ...beforeVerb];
}

/** A condition, a duty or a denial may bear on every other part of the fact. */
function restricts(segments: Segment[], { lists }: Language): boolean {
	const terms = termsOf(segments).filter(
		(term) => !term.isBeforeVerb || term.segment !== segments[0],
	);
	const limits = terms.filter((term) => lists.limiting.has(term.word));
	const isNegated = terms.some((term) => term.kind === 'not');
	// "and needs no credit card" lifts a limit.
	if (isNegated !== limits.length > 0 || limits.length > 1) return true;
	if (isNegated && !lists.needing.has(limits[0].word)) return true;
	return (
		segments.some((segment) => segment.moods.has('must')) ||
		terms.some((term) => term.kind === 'if' || term.kind === 'only')
	);
}

/** What follows the first part must stay, unless it is known to add a mere description. */
function onlyDescribes([first, ...rest]: Segment[], { lists }: Language): boolean {
	if (first.joint === 'but' || !first.borrowsSubject) return false;
	const terms = termsOf([first, ...rest]);
	// "and takes 3 days, for members" may limit the whole fact.
	if (terms.some((term) => lists.audience.has(term.preposition))) return false;
	if (
		rest.some(
			(segment) => segment.joint !== 'and' && segment.terms.some((term) => term.preposition),
		)
	)
		return false;
	if (first.clause.isNegated || lists.describing.has(first.verb ?? '')) return true;
	return first.joint === 'and' && terms.every((term) => term.kind === 'word');
}

/** "costs" before an amount, "plan" after its name, "includes" before its list. */
function goesWithoutSaying(term: Term, language: Language): boolean {
	const { lists } = language;
	const { terms, clause, verb } = term.segment;
	if (term.kind !== 'word') return false;
	if (isImplied(term, language)) return true;
	const at = terms.indexOf(term);
	if (lists.kinds.has(term.word)) return !!terms[at - 1]?.isName;
	if (lists.people.has(term.word)) return term.isBeforeVerb && !terms[at + 1]?.isBeforeVerb;
	const isListed = lists.including.has(term.word) && term.word === verb && at < terms.length - 1;
	return isListed && term.segment.borrowsSubject && !clause.isNegated;
}

const IMPLIED_BY = {
	money: 'price',
	duration: 'lasting',
	link: 'contact',
	email: 'contact',
	phone: 'contact',
} as const;

/** A word that a value in the same clause already says. */
export function isImplied({ word, segment: { clause } }: Term, { lists }: Language): boolean {
	if (clause.isNegated) return false;
	return Object.entries(IMPLIED_BY).some(
		([type, list]) =>
			lists[list].has(word) && termsOf(clause.segments).some((term) => term.type === type),
	);
}

function findAbbreviations(segments: Segment[]): Map<Term, Term[]> {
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
