import type { Language } from '../../../languages/language';
import { hasVerb, termsOf, type Clause, type Segment, type Term } from './term';

/** What a fact says with one verb. */
export interface Part {
	terms: Term[];
	/** The terms before its verb; for "and includes ...", those of the part before. */
	subject: Term[];
	/** The part that has the subject. */
	head?: Part;
	/** No other part may be stated without it. */
	isMandatory: boolean;
	/** It says the same as the fact's first part, but of another subject. */
	isParallel: boolean;
}

export function readParts(segments: Segment[], language: Language): Part[] {
	const groups: Clause[][] = [];
	for (const clause of new Set(segments.map((segment) => segment.clause))) {
		const group = groups.at(-1);
		const followsCondition = group?.every(
			(earlier) => earlier.condition || (!hasVerb(earlier) && !hasAmount(earlier.segments)),
		);
		if (group && (clause.condition || followsCondition)) group.push(clause);
		else groups.push([clause]);
	}

	const runs = groups.map((group) => group.flatMap((clause) => clause.segments));
	const isSeries = runs.every((run) => run.length === 1 && mirrors(run[0], runs[0][0]));
	const parts: Part[] = [];
	for (const own of runs) {
		const previous = parts.at(-1);
		const head = own[0].borrowsSubject ? (previous?.head ?? previous) : undefined;
		const subject = head?.subject ?? subjectOf(own);
		const isParallel = !!previous && isSeries;
		const isExtraCharge = hasAmount(own) && runs.some((run) => run !== own && hasAmount(run));
		const mayGo = isParallel || (!isExtraCharge && onlyDescribes(own, language));
		const isMandatory = restricts(own, language) || (!!previous && !mayGo);
		parts.push({ terms: termsOf(own), subject, head, isMandatory, isParallel });
	}
	return parts;
}

function hasAmount(segments: Segment[]): boolean {
	return termsOf(segments).some((term) => term.type === 'money');
}

function subjectOf(segments: Segment[]): Term[] {
	const main = segments.findIndex(
		(segment) => segment.verb !== undefined && !segment.clause.condition,
	);
	if (main < 0) return [];
	const beforeVerb = segments[main].terms.filter((term) => term.isBeforeVerb);
	return [...termsOf(segments.slice(0, main)), ...beforeVerb];
}

/** "Cats cost £55 and dogs cost £65", with nothing before or after that could hold for both. */
function mirrors(segment: Segment, first: Segment): boolean {
	const shapeOf = ({ terms }: Segment): string[] =>
		terms
			.filter((term) => !term.isVerb)
			.map((term) => `${term.preposition} ${term.type ?? term.key}`);
	const [own, model] = [shapeOf(segment), shapeOf(first)];
	const hasValue = segment.terms.some((term) => term.kind === 'value');
	if (!hasValue || segment.joint === 'but' || own.length !== model.length) return false;
	// Only the first word may differ, or "member rates are ... and guests are ..." loses a word.
	return !first.terms[0]?.preposition && own.every((shape, at) => at === 0 || shape === model[at]);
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
	// "covers addresses within 10 miles".
	const isRange = (term: Term, at: number): boolean =>
		term.kind === 'bound' && !term.isRate && terms[at + 1]?.type === 'measure';
	return (
		terms.some(isRange) ||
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
	// So may "and run in summer", where the phrase is all that the part says.
	const [object] = terms.filter((term) => !term.isVerb);
	if (object?.kind === 'word' && object.preposition) return false;
	if (
		rest.some(
			(segment) => segment.joint !== 'and' && segment.terms.some((term) => term.preposition),
		)
	)
		return false;
	if (first.clause.isNegated || lists.describing.has(first.verb ?? '')) return true;
	return first.joint === 'and' && terms.every((term) => term.kind === 'word');
}
