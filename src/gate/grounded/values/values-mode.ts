import type { Finding, Judgement } from '../finding';
import type { ParsedFact } from '../statements/claim';
import { readSegments } from '../statements/segments';
import { termsOf, type Term } from '../statements/term';
import type { Language } from '../../../languages/language';
import type { Piece } from '../pieces';
import type { Rule } from '../../rules';
import type { Token } from '../../../text/tokens';

/** A value or a name where a cited fact has it. */
interface Mention {
	term: Term;
	claim: ParsedFact;
}

/** Long sentences are read in slices, which keeps the time linear. */
const MAX_SLICE_TOKENS = 400;
/** How many terms to either side say what a value is about. */
const REACH = 6;

/** Judges each piece of a reply in `values` mode: its values, names and denials, and no other word. */
export class ValuesJudge {
	private readonly mentions = new Map<string, Mention[]>();
	private readonly names: Set<string>;
	private readonly languages: Language[];

	/** `names` are the business's own. */
	constructor(
		private readonly claims: ParsedFact[],
		names: Token[],
	) {
		this.languages = [...new Set(claims.map((claim) => claim.language))];
		const own = this.languages.flatMap((language) => termsOf(readSegments(names, language)));
		const headings = claims.flatMap((claim) => [...claim.headingKeys]);
		const words = own.filter((term) => term.kind === 'word').map((term) => term.key);
		this.names = new Set([...words, ...headings]);
		for (const claim of claims) {
			for (const term of claim.terms) {
				const known = this.mentions.get(term.key) ?? [];
				this.mentions.set(term.key, known);
				known.push({ term, claim });
			}
		}
	}

	judge(piece: Piece): Judgement {
		if (piece.kind !== 'statement' || !this.languages.length) {
			return { piece, findings: [], facts: piece.fact ? [piece.fact] : [] };
		}
		const readings = this.languages.map((language) => this.check(piece.tokens, language));
		const [findings] = readings.sort((one, other) => one.length - other.length);
		return { piece, findings, facts: [...new Set(findings.flatMap(({ fact }) => fact ?? []))] };
	}

	private check(tokens: Token[], language: Language): Finding[] {
		const findings: Finding[] = [];
		for (let from = 0; from < tokens.length; from += MAX_SLICE_TOKENS) {
			const terms = termsOf(readSegments(tokens.slice(from, from + MAX_SLICE_TOKENS), language));
			terms.forEach((term, at) => {
				const near = terms.slice(Math.max(0, at - REACH), at + REACH + 1);
				const rule = this.faultOf(term, near);
				if (rule) findings.push({ rule, span: term, fact: this.closest(near)?.fact });
			});
		}
		return findings;
	}

	private faultOf(term: Term, near: Term[]): Rule | undefined {
		const mentions = this.mentions.get(term.key) ?? [];
		if (term.isName) {
			if (!mentions.length) return this.names.has(term.key) ? undefined : 'wrongValue';
			return this.isPartOfName(term, mentions) ? undefined : 'wrongValue';
		}
		if (term.kind === 'not') return this.isDeniedToo(term) ? undefined : 'negationChanged';
		if (term.kind === 'word' && this.dropsDenial(term, near, mentions)) return 'negationChanged';
		if (term.kind !== 'value') return undefined;
		const alike = mentions.filter((mention) => isQualifiedAlike(term, mention.term));
		if (!alike.length) return 'wrongValue';
		return this.belongsElsewhere(term, near, alike) ? 'wrongAttachment' : undefined;
	}

	/** "Gold Plus" is a wrong name even if one fact has "Gold" and another "Plus". */
	private isPartOfName(term: Term, mentions: Mention[]): boolean {
		const before = neighbour(term, -1);
		if (!before?.isName || term.start - before.end > 1 || this.names.has(before.key)) return true;
		if (!this.mentions.has(before.key)) return true;
		return mentions.some(({ claim }) => claim.byKey.has(before.key));
	}

	/** The value's subject is that of another cited fact, which has another value of its type. */
	private belongsElsewhere(value: Term, near: Term[], mentions: Mention[]): boolean {
		const { clause } = value.segment;
		const isAbout = (term: Term): boolean =>
			(term.isName && term.segment === value.segment) ||
			(term.kind === 'word' && term.isBeforeVerb && term.segment === clause.segments[0]);
		const subject = near.filter((term) => isAbout(term) && !isPastValue(term, value, near));
		const fit = ({ byKey, headingKeys }: ParsedFact): number =>
			subject.filter(({ key }) => byKey.has(key) || headingKeys.has(key)).length;
		const own = Math.max(...mentions.map(({ claim }) => fit(claim)));
		const isRival = (claim: ParsedFact): boolean =>
			claim.terms.some(({ type }) => type === value.type);
		return this.claims.some((claim) => fit(claim) > own && isRival(claim));
	}

	/** Whether a cited fact denies one of the words that this "not" denies. */
	private isDeniedToo(not: Term): boolean {
		const words = termsOf(not.segment.clause.segments).filter((term) => term.kind === 'word');
		const denied = words.filter((term) => !term.isBeforeVerb || term.start > not.start);
		return (denied.length ? denied : words).some(({ key }) =>
			this.mentions.get(key)?.some(({ term }) => term.segment.clause.isNegated),
		);
	}

	/** The facts have this word only right after a "not", and about the same thing. */
	private dropsDenial(word: Term, near: Term[], mentions: Mention[]): boolean {
		const isDenied = ({ term }: Mention): boolean => neighbour(term, -1)?.kind === 'not';
		const isAboutSame = ({ claim }: Mention): boolean =>
			near.some((term) => term !== word && claim.byKey.has(term.key));
		return !word.segment.clause.isNegated && mentions.every(isDenied) && mentions.some(isAboutSame);
	}

	private closest(near: Term[]): ParsedFact | undefined {
		const scores = this.claims.map(
			({ byKey }) => near.filter((term) => byKey.has(term.key)).length,
		);
		const best = Math.max(...scores);
		return best > 0 ? this.claims[scores.indexOf(best)] : undefined;
	}
}

function neighbour(term: Term, step: number): Term | undefined {
	const { terms } = term.segment;
	return terms[terms.indexOf(term) + step];
}

/** Another value of the same type stands between the two, so the word is that one's. */
function isPastValue(word: Term, value: Term, near: Term[]): boolean {
	const [from, to] = [near.indexOf(word), near.indexOf(value)].sort((one, other) => one - other);
	const isRival = (term: Term): boolean => term !== value && term.type === value.type;
	return (
		near.slice(from, to).some(isRival) ||
		(word.segment !== value.segment && word.segment.terms.some(isRival))
	);
}

/** "up to", "per month" and "until" are part of a value. A reply may not swap one for another. */
function isQualifiedAlike(said: Term, meant: Term): boolean {
	const differ = (one?: string, other?: string): boolean => !!one && !!other && one !== other;
	return (
		!differ(boundOf(said), boundOf(meant)) &&
		!differ(said.direction, meant.direction) &&
		ratesOf(said).every((rate) => !ratesOf(meant).length || ratesOf(meant).includes(rate))
	);
}

function boundOf(value: Term): string | undefined {
	const before = neighbour(value, -1);
	return before?.kind === 'bound' ? before.key : undefined;
}

function ratesOf(value: Term): string[] {
	const rates: string[] = [];
	for (let step = 1; neighbour(value, step)?.isRate; step += 2) {
		rates.push(neighbour(value, step + 1)?.key ?? '');
	}
	return rates;
}
