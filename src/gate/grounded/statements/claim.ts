import type { Fact } from '../../../facts/fact';
import type { Language } from '../../../languages/language';
import { tokenize } from '../../../text/tokens';
import { findAbbreviations, findChoices, goesWithoutSaying } from './omissions';
import { readParts, type Part } from './parts';
import { readSegments } from './segments';
import { termsOf, type Segment, type Term } from './term';

/** A fact, cut into the parts that a reply may state one at a time. */
export interface ParsedFact {
	fact: Fact;
	language: Language;
	segments: Segment[];
	terms: Term[];
	byKey: Map<string, Term[]>;
	parts: Part[];
	partOf: Map<Term, Part>;
	/** Terms that a reply may leave out. */
	optional: Set<Term>;
	/** The items of a list from which a reply may pick. */
	choices: Term[][];
	/** An abbreviation in brackets, and the words that it may stand in for. */
	spelledOut: Map<Term, Term[]>;
	/** The keys of its headings. */
	headingKeys: Set<string>;
	/** Those from headings that name one thing, and so may join the subject. */
	subjectHeadingKeys: Set<string>;
}

const claims = new WeakMap<Language, WeakMap<Fact, ParsedFact>>();

export function parseFact(fact: Fact, language: Language): ParsedFact {
	const known = claims.get(language) ?? new WeakMap<Fact, ParsedFact>();
	const claim = known.get(fact) ?? readClaim(fact, language);
	claims.set(language, known.set(fact, claim));
	return claim;
}

function readClaim(fact: Fact, language: Language): ParsedFact {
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
		choices: findChoices(segments, language),
		spelledOut,
		headingKeys: keysOf(headings),
		subjectHeadingKeys: keysOf(
			headings.filter((heading) => heading.length === 1 && !heading[0].clause.isNegated),
		),
	};
}

/** The types of a fact's values, and its other words. */
export function kindsOfAnswer(fact: Fact, language: Language): string[] {
	return parseFact(fact, language).terms.map((term) => term.type ?? term.word);
}
