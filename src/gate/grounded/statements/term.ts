import type { Span } from '../../../text/tokens';
import type { ValueType } from '../values/value';

export type Party = 'we' | 'you';

export type Mood =
	'can' | 'possible' | 'may' | 'must' | 'should' | 'please' | 'will' | 'ongoing' | 'past';

/** What a sentence says is in its terms: content words, values and the words that limit them. */
export interface Term extends Span {
	kind: 'word' | 'value' | 'not' | 'or' | 'if' | 'only' | 'bound' | 'party';
	/** A stem, or a value's key. */
	key: string;
	/** As written, in lower case. */
	word: string;
	type?: ValueType;
	/** The preposition that governs it, or an empty text. */
	preposition: string;
	/** Of a value: it is a start, an end, or an amount that someone receives. */
	direction?: 'from' | 'to' | 'gain';
	/** Who does it or owns it, where a pronoun right before it says so. */
	party?: Party;
	/** The "our" or "your" before it. */
	owner?: Party;
	/** An "a" or an ordinal says that there is one of it. */
	isSingle: boolean;
	/** The article of its phrase, or an empty text. */
	article: string;
	isName: boolean;
	/** Its place or its capital shows that it is a noun, or in English a part of a noun phrase. */
	isNoun: boolean;
	isParticiple: boolean;
	isVerb: boolean;
	/** No word at all stands between it and the term before. */
	isTight: boolean;
	/** Its preposition is one of time. */
	isTemporal: boolean;
	/** It is a "per". */
	isRate: boolean;
	/** It comes before the first verb of its segment. */
	isBeforeVerb: boolean;
	/** Of "only" and "not": it stands by the verb or at the end, not before one phrase. */
	floats: boolean;
	segment: Segment;
}

/** How a segment is joined to the one before it. */
export type Joint = 'stop' | 'but' | 'if' | 'or' | 'and' | 'colon' | 'bracket' | 'comma';

/** The words between two punctuation marks or conjunctions. */
export interface Segment extends Span {
	joint: Joint;
	terms: Term[];
	moods: Set<Mood>;
	parties: Set<Party>;
	/** The first verb, as written. */
	verb?: string;
	/** It has a verb such as "offer" or "get", which a paraphrase may turn around. */
	hasLightVerb: boolean;
	/** It has a form of "to be". */
	hasBe: boolean;
	/** The pronoun that is its subject. */
	subject?: Party;
	/** Who acts. The one who gets something is not that one. */
	agent?: Party;
	/** It starts with a verb or with "it", so its subject stands elsewhere. */
	borrowsSubject: boolean;
	/** It has an "it" or a "they" that stands for something said before. */
	refersBack: boolean;
	clause: Clause;
}

/** The segments that share one verb, and so one negation and one mood. */
export interface Clause {
	segments: Segment[];
	isNegated: boolean;
	/** The key of the "if" or "unless" that opens it. */
	condition?: string;
	moods: Set<Mood>;
	parties: Set<Party>;
}

export function termsOf(segments: Segment[]): Term[] {
	return segments.flatMap((segment) => segment.terms);
}

/** The term after this one in its segment. */
export function focusOf(term: Term): Term | undefined {
	const { terms } = term.segment;
	return terms[terms.indexOf(term) + 1];
}

export function hasVerb({ segments }: Clause): boolean {
	return segments.some((segment) => segment.verb !== undefined || segment.parties.size > 0);
}
