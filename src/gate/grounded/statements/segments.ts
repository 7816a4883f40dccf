import type { Language } from '../../../languages/language';
import type { Token } from '../../../text/tokens';
import { SegmentReader } from './segment-reader';
import { hasVerb, type Clause, type Joint, type Segment, type Term } from './term';
import { readWords, type Word } from './words';

/** Where two joints meet, as in ", but", the earlier one on this list counts. */
const JOINTS: Joint[] = ['if', 'stop', 'but', 'or', 'and', 'colon', 'bracket', 'comma'];

/** Reads a statement as segments of terms, grouped into clauses. */
export function readSegments(tokens: Token[], language: Language): Segment[] {
	const segments = cut(readWords(tokens, language), language).map(({ joint, words }) =>
		new SegmentReader(words, language).read(joint),
	);
	const said = segments.filter((segment, at) => !passesOn(segment, segments[at + 1]));
	said.forEach((segment, at) => joinClause(segment, said[at - 1]));
	return said;
}

function cut(words: Word[], { lists }: Language): { joint: Joint; words: Word[] }[] {
	const runs: { joint: Joint; words: Word[] }[] = [{ joint: 'stop', words: [] }];
	for (const word of words) {
		const joint = word.joint ?? JOINTS.find((name) => name === word.role);
		const run = runs[runs.length - 1];
		const cuts = !lists.contrasting.has(word.key) && run.words.some(isSpoken);
		if (joint && cuts) runs.push({ joint, words: [] });
		else if (joint) run.joint = stronger(run.joint, joint);
		if (!joint || joint === 'if' || joint === 'or') runs[runs.length - 1].words.push(word);
	}
	return runs.filter((run) => run.words.some(isSpoken));
}

function isSpoken({ role }: Word): boolean {
	return role !== 'filler' && role !== 'please';
}

function stronger(one: Joint, other: Joint): Joint {
	return JOINTS.indexOf(one) < JOINTS.indexOf(other) ? one : other;
}

/** "We offer:" and "The address is:" have no terms, and belong to what follows. */
function passesOn(segment: Segment, next: Segment | undefined): boolean {
	if (segment.terms.length || next?.joint !== 'colon') return false;
	segment.moods.forEach((mood) => next.moods.add(mood));
	segment.parties.forEach((party) => next.parties.add(party));
	Object.assign(next, {
		joint: segment.joint,
		verb: segment.verb ?? next.verb,
		hasLightVerb: segment.hasLightVerb || next.hasLightVerb,
	});
	return true;
}

function joinClause(segment: Segment, previous: Segment | undefined): void {
	if (previous && !opensClause(segment, previous.clause)) segment.clause = previous.clause;
	const { clause } = segment;
	clause.segments.push(segment);
	segment.moods.forEach((mood) => clause.moods.add(mood));
	segment.parties.forEach((party) => clause.parties.add(party));
	clause.isNegated ||= segment.terms.some((term) => term.kind === 'not');
	clause.condition ??= segment.terms.find((term) => term.kind === 'if')?.key;
}

function opensClause(segment: Segment, open: Clause): boolean {
	const { joint, terms, verb } = segment;
	if (joint === 'if' || joint === 'but') return true;
	if (joint === 'or' || joint === 'colon') return false;
	if (terms[0]?.kind === 'not' || (joint === 'stop' && hasVerb(open))) return true;
	if (repeatsPattern(segment, open)) return true;
	const isVerbal = verb !== undefined || (segment.parties.size > 0 && terms.length > 0);
	return isVerbal && (hasVerb(open) || open.condition !== undefined);
}

/** "A car costs €39 a day, a van €79 a day": a new subject with its own value, and no verb. */
function repeatsPattern({ joint, terms, verb }: Segment, open: Clause): boolean {
	const [model] = open.segments;
	const isPlain =
		open.segments.length === 1 && !open.isNegated && !open.condition && !open.moods.size;
	if (!isPlain || verb !== undefined || joint === 'bracket' || !terms[0] || !model.terms[0])
		return false;
	const hasSubject = ([first]: Term[]): boolean =>
		first.kind === 'word' && !first.preposition && first.isBeforeVerb;
	const amountIn = (list: Term[]): boolean => list.some((term) => term.type === 'money');
	return hasSubject(terms) && hasSubject(model.terms) && amountIn(terms) && amountIn(model.terms);
}
