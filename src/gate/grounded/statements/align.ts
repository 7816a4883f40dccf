import type { Finding } from '../finding';
import { spanOf } from '../../../text/tokens';
import { findDisagreement, type Fault } from './agreement';
import type { ParsedFact } from './claim';
import { describeDifferences } from './differences';
import { isImplied, isPremises } from './omissions';
import type { Part } from './parts';
import { pairTerms, type Pairs } from './pairs';
import { findRivalVerb } from './senses';
import { focusOf, termsOf, type Segment, type Term } from './term';

/** What the reply has said just before, and need not say again. */
export interface Carried {
	/** The subject of the statement before. */
	subject: Set<string>;
	/** The words of the line that leads into a list. */
	leadIn: Set<string>;
	/** The business's own name. */
	business: Set<string>;
}

export interface Alignment {
	claim: ParsedFact;
	segments: Segment[];
	/** The parts of the fact that the segments state. */
	parts: Set<Part>;
	/** Empty if the segments say what those parts say, no more and no less. */
	findings: Finding[];
}

const MAX_LABEL_TERMS = 3;

export function align(segments: Segment[], claim: ParsedFact, carried: Carried): Alignment {
	const whole = alignExactly(segments, claim, carried);
	if (!whole.findings.length || !startsWithLabel(segments, claim)) return whole;
	const unlabelled = alignExactly(segments.slice(1), claim, carried);
	return unlabelled.findings.length ? whole : unlabelled;
}

/** "Returns: unused items can be returned ...". */
function startsWithLabel([label, next]: Segment[], claim: ParsedFact): boolean {
	if (next?.joint !== 'colon' || label.moods.size || label.terms.length > MAX_LABEL_TERMS)
		return false;
	const isTopic = ({ kind, key, word }: Term): boolean =>
		kind === 'word' &&
		!claim.language.isLoaded(word) &&
		(claim.headingKeys.has(key) || claim.byKey.has(key));
	return label.terms.every(isTopic);
}

function alignExactly(segments: Segment[], claim: ParsedFact, carried: Carried): Alignment {
	const terms = termsOf(segments);
	const pairs = pairTerms(terms, claim);
	const parts = statedParts(pairs, claim);
	const added = terms.filter((term) => !pairs.has(term) && !mayBeAdded(term, claim, carried));
	for (const part of replacedParts(added, pairs, claim)) parts.add(part);
	const missing = missingTerms(segments, pairs, parts, claim, carried);

	const stretch = spanOf(segments);
	const findings = describeDifferences(added, missing, stretch, claim.fact);
	const fault = findings.length ? undefined : findFault(segments, pairs, claim, carried);
	return { claim, segments, parts, findings: fault ? [{ ...fault, fact: claim.fact }] : findings };
}

function findFault(
	segments: Segment[],
	pairs: Pairs,
	claim: ParsedFact,
	carried: Carried,
): Fault | undefined {
	const idle = segments.find((segment) => isIdle(segment, pairs, claim));
	const foreign = idle ?? findRivalVerb(termsOf(segments), claim);
	if (foreign) return { rule: 'unsupportedWords', span: foreign };
	if (borrowsWrongSubject(segments, claim, carried))
		return { rule: 'wrongAttachment', span: spanOf(segments) };
	return findDisagreement(pairs, claim);
}

/** "Costs £120" under the heading "Gold" may not follow a statement about Bronze. */
function borrowsWrongSubject([first]: Segment[], claim: ParsedFact, carried: Carried): boolean {
	const needsHeading = claim.segments[0].borrowsSubject && !claim.segments[0].parties.size;
	if (!needsHeading || !first.borrowsSubject || !carried.subject.size) return false;
	return ![...carried.subject].some((key) => claim.headingKeys.has(key));
}

function statedParts(pairs: Pairs, claim: ParsedFact): Set<Part> {
	const parts = new Set<Part>();
	for (const term of pairs.values()) {
		const part = claim.partOf.get(term)!;
		const isShared = part.subject.includes(term) && claim.parts.some(({ head }) => head === part);
		if (!isShared) parts.add(part);
	}
	return parts.size ? parts : new Set(claim.parts.slice(0, 1));
}

/** A wrong value stands for an unsaid one of its type, which the finding should name. */
function replacedParts(added: Term[], pairs: Pairs, claim: ParsedFact): Part[] {
	const said = new Set(pairs.values());
	return added.flatMap(({ type }) => {
		const replaced = type && claim.terms.find((term) => term.type === type && !said.has(term));
		return replaced ? claim.partOf.get(replaced)! : [];
	});
}

export function mayBeAdded(term: Term, claim: ParsedFact, carried: Carried): boolean {
	// "with us" adds nothing. "for you" says that the fact applies to this customer.
	if (term.kind === 'party') return term.key === 'we';
	if (term.kind !== 'word') return false;
	if (isImplied(term, claim.language)) return true;
	// "not any", and "send any questions to ...".
	const leadsToContact = claim.terms.some(({ type }) => type === 'email' || type === 'link');
	const isDuty = claim.segments[0].moods.has('must');
	const mayBeAny =
		term.segment.clause.isNegated ||
		((leadsToContact || isDuty) && focusOf(term)?.key === claim.terms[0].key);
	if (mayBeAny && claim.language.lists.any.has(term.word)) return true;
	const { lists } = claim.language;
	// "comes with" for "has".
	const [first] = claim.segments;
	if (lists.including.has(term.word) && claim.language.roles.get(first.verb ?? '') === 'have')
		return !first.clause.isNegated;
	if (term.isName && carried.business.has(term.key)) return true;
	return (
		term.isBeforeVerb &&
		(claim.subjectHeadingKeys.has(term.key) ||
			(carried.business.has(term.key) && !claim.language.isLoaded(term.word)))
	);
}

function missingTerms(
	segments: Segment[],
	pairs: Pairs,
	parts: Set<Part>,
	claim: ParsedFact,
	carried: Carried,
): Term[] {
	const said = new Set(pairs.values());
	for (const [short, words] of claim.spelledOut) {
		if (said.has(short)) words.forEach((word) => said.add(word));
	}
	const picked = claim.choices.filter((item) => item.some((term) => said.has(term)));
	if (picked.length) {
		const others = claim.choices.filter((item) => !picked.includes(item)).flat();
		const joints = picked.length === 1 ? claim.terms.filter((term) => term.kind === 'or') : [];
		[...others, ...joints].forEach((term) => said.add(term));
	}
	const subjects = new Set([...parts].flatMap((part) => part.subject));
	const needed = new Set([...subjects, ...[...parts].flatMap((part) => part.terms)]);
	const gapped = gappedKeys(segments);
	const saysWe = segments[0].clause.parties.has('we');
	// "The test is free. You can book it at ..."
	const isObject =
		segments[0].refersBack &&
		[...subjects].every(({ preposition }) => preposition) &&
		[...carried.subject].every((key) => claim.byKey.has(key));
	// "You get support with Pro" for "Pro includes support".
	const { receiving, including, people } = claim.language.lists;
	const saysGet = segments.some(
		({ verb = '', clause }) => receiving.has(verb) && !clause.isNegated,
	);
	// "Cats: £18" for "Cat boarding costs £18", under the heading "Boarding".
	const isHeadOfLabel = (term: Term): boolean =>
		segments[1]?.joint === 'colon' &&
		term.isTight &&
		term.isBeforeVerb &&
		term === claim.parts[0].subject.at(-1) &&
		term !== claim.terms[0] &&
		claim.headingKeys.has(term.key);
	const isCarried = (term: Term): boolean =>
		(term.kind === 'word' &&
			(gapped.has(term.key) || (isObject && carried.subject.has(term.key)))) ||
		isHeadOfLabel(term) ||
		(saysGet && including.has(term.word)) ||
		(segments[0].subject === 'you' && term.isBeforeVerb && people.has(term.word)) ||
		(saysWe && isPremises(term, claim.language, carried.business)) ||
		((segments[0].borrowsSubject || segments[0].refersBack) &&
			subjects.has(term) &&
			carried.subject.has(term.key)) ||
		(term.kind === 'word' && carried.leadIn.has(term.key) && !term.segment.clause.isNegated);
	return [...needed].filter(
		(term) => !said.has(term) && !claim.optional.has(term) && !isCarried(term),
	);
}

/**
 * In "we are open on Monday from 9, and on Friday from 10", the second stretch has the verb of
 * its clause, and the clause's subject if it names none itself.
 */
function gappedKeys(segments: Segment[]): Set<string> {
	const [{ clause, terms }] = segments;
	if (!termsOf(segments).some((term) => term.kind === 'value')) return new Set();
	const outside = termsOf(clause.segments.filter((segment) => !segments.includes(segment)));
	const namesNoSubject = terms[0]?.kind === 'value' || !!terms[0]?.preposition;
	const isSubject = (term: Term): boolean =>
		term.isBeforeVerb && term.segment === clause.segments[0];
	const shared = outside.filter((term) => term.isVerb || (namesNoSubject && isSubject(term)));
	return new Set(shared.map((term) => term.key));
}

/** "and you can too": a segment that says something, but nothing from the fact. */
function isIdle({ terms, clause }: Segment, pairs: Pairs, claim: ParsedFact): boolean {
	const paired = terms.flatMap((term) => pairs.get(term) ?? []);
	const isLeadIn =
		terms.length > 0 && terms.every((term) => !pairs.has(term) && isImplied(term, claim.language));
	if (!paired.length) return !(isLeadIn && clause.segments.length > 1);
	// A subject may be said again, but only to say something new of it.
	const firstUses = new Map([...pairs].reverse().map(([said, meant]) => [meant, said]));
	return !termsOf(clause.segments).some((term) => firstUses.get(pairs.get(term)!) === term);
}
