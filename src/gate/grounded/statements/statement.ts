import type { Finding } from '../finding';
import type { Language } from '../../../languages/language';
import { spanOf, type Token } from '../../../text/tokens';
import { align, mayBeAdded, type Alignment, type Carried } from './align';
import type { Budget } from './budget';
import type { ParsedFact } from './claim';
import { findEmphasis } from './emphasis';
import { readSegments } from './segments';
import { findRespelling } from './senses';
import { hasVerb, termsOf, type Segment, type Term } from './term';

export interface Grounding {
	alignments: Alignment[];
	/** Empty if every word of the statement is accounted for. */
	findings: Finding[];
}

/** A longer sentence or fact passes only word for word. This keeps the time linear. */
export const MAX_STATEMENT_TOKENS = 120;
const MAX_CLAIM_TERMS = 120;

/** Cuts a statement into stretches so that each says what one cited fact says. */
export function groundStatement(
	tokens: Token[],
	claims: ParsedFact[],
	carried: Carried,
	budget: Budget,
): Grounding {
	const unread: Grounding = {
		alignments: [],
		findings: [{ rule: 'unsupportedStatement', span: spanOf(tokens) }],
	};
	if (budget.isSpent) return unread;
	const usable = claims.filter(({ terms }) => terms.length > 0 && terms.length <= MAX_CLAIM_TERMS);
	const languages = new Set(
		tokens.length > MAX_STATEMENT_TOKENS ? [] : usable.map((claim) => claim.language),
	);
	let closest = unread;
	for (const language of languages) {
		const search = new Search(tokens, language, usable, carried, budget);
		const alignments = search.cover(0, carried);
		if (alignments?.length) return { alignments, findings: wordFaults(tokens, alignments) };
		if (budget.isSpent) break;
		const diagnosis = search.diagnose();
		if (diagnosis.alignments.length > closest.alignments.length) closest = diagnosis;
	}
	return closest;
}

/** What the terms do not show: a word's spelling, and the small words between them. */
function wordFaults(tokens: Token[], alignments: Alignment[]): Finding[] {
	return alignments.flatMap(({ segments, claim }, at): Finding[] => {
		const respelled = findRespelling(tokens, spanOf(segments), claim);
		if (respelled) return [{ rule: 'wrongValue', span: respelled, fact: claim.fact }];
		const start = alignments[at - 1]?.segments.at(-1)?.end ?? 0;
		const end = alignments[at + 1] ? spanOf(segments).end : Infinity;
		const span = findEmphasis(tokens, { start, end }, claim);
		return span ? [{ rule: 'unsupportedWords', span, fact: claim.fact }] : [];
	});
}

export function carryOn(
	carried: Carried,
	{ claim, parts }: Pick<Alignment, 'claim' | 'parts'>,
): Carried {
	const { subject } = [...parts].at(-1) ?? claim.parts[0];
	return { ...carried, subject: new Set(subject.map((term) => term.key)) };
}

class Search {
	private readonly segments: Segment[];
	private readonly claims: ParsedFact[];
	private readonly deadEnds = new Set<number>();

	constructor(
		private readonly tokens: Token[],
		language: Language,
		claims: ParsedFact[],
		private readonly carried: Carried,
		private readonly budget: Budget,
	) {
		this.segments = readSegments(tokens, language);
		this.claims = claims.filter((claim) => claim.language === language);
	}

	cover(from: number, carried: Carried): Alignment[] | undefined {
		if (from === this.segments.length) return [];
		if (this.deadEnds.has(from)) return undefined;
		for (const alignment of this.soundStretches(from, carried)) {
			const rest = this.cover(alignment.next, carryOn(carried, alignment));
			if (rest) return [alignment, ...rest];
		}
		this.deadEnds.add(from);
		return undefined;
	}

	/** Says what is wrong with each stretch, measured against the fact that it is closest to. */
	diagnose(): Grounding {
		const alignments: Alignment[] = [];
		const findings: Finding[] = [];
		let { carried } = this;
		for (const stretch of this.guessStretches()) {
			const alignment = stretch.claim && align(stretch.segments, stretch.claim, carried);
			if (alignment) {
				alignments.push(alignment);
				carried = carryOn(carried, alignment);
			}
			findings.push(
				...(alignment?.findings ?? [
					{ rule: 'unsupportedStatement', span: spanOf(stretch.segments) },
				]),
			);
		}
		if (!findings.length) findings.push({ rule: 'wrongAttachment', span: spanOf(this.tokens) });
		return { alignments, findings };
	}

	private *soundStretches(from: number, carried: Carried): Generator<Alignment & { next: number }> {
		for (const claim of this.claims) {
			if (!this.budget.affords(1)) return;
			for (let next = this.reach(from, claim); next > from; next--) {
				if (!this.mayCutAt(next)) continue;
				const segments = this.segments.slice(from, next);
				if (!this.standsAlone(segments, claim)) continue;
				if (!this.budget.affords(termsOf(segments).length + claim.terms.length)) return;
				const alignment = align(segments, claim, carried);
				if (!alignment.findings.length) yield { ...alignment, next };
			}
		}
	}

	/** The end of the segments that use no other words than the fact's. */
	private reach(from: number, claim: ParsedFact): number {
		const limit = Math.min(this.segments.length, from + claim.segments.length + 4);
		const isKnown = ({ terms }: Segment): boolean =>
			terms.every((term) => claim.byKey.has(term.key) || mayBeAdded(term, claim, this.carried));
		let next = this.segments[from + 1]?.joint === 'colon' ? from + 1 : from;
		while (next < limit && isKnown(this.segments[next])) next++;
		return next;
	}

	private mayCutAt(at: number): boolean {
		const segment = this.segments[at];
		if (!segment) return true;
		// Without a verb of its own, what follows a denial or a condition falls under it.
		const { clause } = segment;
		if (clause.segments[0] !== segment && (clause.isNegated || clause.condition)) return false;
		return /^(stop|but|and|comma)$/.test(segment.joint);
	}

	/** In "repairs and test rides are free", "repairs" is not the fact "We offer repairs". */
	private standsAlone(segments: Segment[], claim: ParsedFact): boolean {
		if (segments.length === this.segments.length) return true;
		const isVerbal = segments.some(({ verb, parties }) => verb !== undefined || parties.size > 0);
		const terms = termsOf(segments);
		const hasUnknownVerb = terms.length >= 3 && !hasVerb(claim.segments[0].clause);
		return isVerbal || hasUnknownVerb || terms.some((term) => term.kind === 'value');
	}

	private guessStretches(): { segments: Segment[]; claim?: ParsedFact }[] {
		const stretches: { segments: Segment[]; claim?: ParsedFact }[] = [];
		const whole = this.closestClaim(this.segments);
		for (const { segments, condition } of new Set(this.segments.map((segment) => segment.clause))) {
			const last = stretches.at(-1);
			const continues = last && (condition || segments[0].borrowsSubject);
			const claim = continues ? last.claim : this.closestClaim(segments, whole);
			if (last && last.claim === claim) last.segments.push(...segments);
			else stretches.push({ segments: [...segments], claim });
		}
		return stretches;
	}

	/** Words weigh more than values, since a wrong value is often another fact's. */
	private closestClaim(segments: Segment[], favourite?: ParsedFact): ParsedFact | undefined {
		const terms = termsOf(segments);
		let best: { claim?: ParsedFact; score: number } = { score: 0 };
		for (const claim of this.claims) {
			const known = terms.filter((term) => claim.byKey.has(term.key));
			const isReplaced = (term: Term): boolean =>
				!!term.type &&
				!claim.byKey.has(term.key) &&
				claim.terms.some(({ type }) => type === term.type);
			const close = known.length + terms.filter(isReplaced).length;
			if (!known.length || close * (close > 1 ? 3 : 2) <= terms.length) continue;
			const weight = known.reduce(
				(sum, term) => sum + (term.kind === 'value' ? 1 : term.isBeforeVerb ? 3 : 2),
				0,
			);
			const score = weight + (claim === favourite ? 0.5 : 0) + 0.4 / claim.terms.length;
			if (score > best.score) best = { claim, score };
		}
		return best.claim;
	}
}
