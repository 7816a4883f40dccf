import type { Finding, Judgement } from '../finding';
import type { Piece } from '../pieces';
import { spanOf, type Token } from '../../../text/tokens';
import type { Alignment, Carried } from './align';
import { Budget } from './budget';
import type { ParsedFact } from './claim';
import type { Part } from './parts';
import { readSegments } from './segments';
import { carryOn, groundStatement, type Grounding } from './statement';
import { termsOf } from './term';

/** Statements in a row about one fact, which together must keep all of its conditions. */
interface FactSpan {
	claim: ParsedFact;
	parts: Set<Part>;
	last: Judgement;
}

/** After a sentence about two things, an "it" stands for neither. */
const UNCLEAR = new Set(['']);

/** Judges each piece of a reply in `grounded` mode. */
export class GroundedJudge {
	private readonly budget = new Budget();
	private carried: Carried;
	private run?: FactSpan;
	private introduction?: Token[];

	constructor(
		private readonly claims: ParsedFact[],
		business: Token[],
	) {
		this.carried = { subject: new Set(), leadIn: new Set(), business: this.keysOf(business) };
	}

	judge(pieces: Piece[]): Judgement[] {
		const judgements: Judgement[] = [];
		while (judgements.length < pieces.length) {
			const piece = pieces[judgements.length];
			const items = itemsUnder(pieces, judgements.length);
			const list = items.length ? this.judgeList(piece, items) : undefined;
			judgements.push(...(list ?? [this.judgePiece(piece)]));
		}
		this.endRun();
		return judgements;
	}

	private judgePiece(piece: Piece): Judgement {
		if (piece.kind === 'leadIn') this.carried.leadIn = this.topicOf(piece.tokens);
		else if (!piece.line.bulleted) this.carried.leadIn = new Set();

		// "Thanks for asking about the Gold plan. It costs ..."
		if (piece.kind === 'courtesy') this.introduction = piece.tokens;
		else if (this.introduction && !this.carried.subject.size)
			this.carried.subject = this.topicOf(this.introduction);

		const quoted = this.claims.find((claim) => claim.fact === piece.fact);
		if (quoted) {
			this.endRun();
			if (quoted.parts.length)
				this.carried = carryOn(this.carried, { claim: quoted, parts: new Set(quoted.parts) });
			return { piece, findings: [], facts: [quoted.fact] };
		}
		if (piece.kind !== 'statement' || !piece.tokens.length)
			return { piece, findings: [], facts: [] };
		return this.record(piece, this.ground(piece.tokens));
	}

	/** "We accept:" and its bullets are read as one sentence, or as one for each bullet. */
	private judgeList(leadIn: Piece, items: Piece[]): Judgement[] | undefined {
		const colon = leadIn.tokens[leadIn.tokens.length - 1];
		const comma = { ...colon, key: ',', text: ',' };
		const isCourtesy = leadIn.kind === 'leadIn';
		this.carried.leadIn = isCourtesy ? this.topicOf(leadIn.tokens) : new Set();
		const openings = isCourtesy ? [[]] : [leadIn.tokens.slice(0, -1), leadIn.tokens];
		if (isCourtesy && items.every((item) => item.fact || !this.ground(item.tokens).findings.length))
			return undefined;
		for (const opening of openings) {
			const each = items.map((item) => this.ground([...opening, ...item.tokens]));
			if (each.every(({ findings }) => !findings.length)) {
				const judged = items.map((item, at) => this.record(item, each[at]));
				return [
					{ piece: leadIn, findings: [], facts: judged.flatMap(({ facts }) => facts) },
					...judged,
				];
			}
		}
		const together = this.ground([
			...openings[0],
			...items.flatMap((item) => [...item.tokens, comma]),
		]);
		if (together.findings.length) return undefined;
		const judged = this.record(leadIn, together);
		return [judged, ...items.map((piece) => ({ piece, findings: [], facts: judged.facts }))];
	}

	private ground(tokens: Token[]): Grounding {
		return groundStatement(tokens, this.claims, this.carried, this.budget);
	}

	private record(piece: Piece, { alignments, findings }: Grounding): Judgement {
		const facts = [...new Set(alignments.map(({ claim }) => claim.fact))];
		const judgement = { piece, findings: [...findings], facts };
		for (const alignment of alignments) this.extendRun(alignment, judgement);
		if (!alignments.length) this.carried.subject = new Set();
		const named = alignments.filter(({ segments: [first] }) => first.terms[0]?.isBeforeVerb);
		if (new Set(named.map(({ claim }) => claim)).size > 1) this.carried.subject = UNCLEAR;
		return judgement;
	}

	private extendRun(alignment: Alignment, last: Judgement): void {
		const { claim, parts } = alignment;
		if (this.run?.claim !== claim) this.endRun();
		this.run = { claim, last, parts: new Set([...(this.run?.parts ?? []), ...parts]) };
		this.carried = carryOn(this.carried, alignment);
	}

	private endRun(): void {
		const { run } = this;
		this.run = undefined;
		if (!run || run.last.findings.length) return;
		run.last.findings.push(...droppedParts(run));
	}

	/** "the Basic plan and the Pro plan" names two things, and so lends its words to no statement. */
	private topicOf(tokens: Token[]): Set<string> {
		const joins = ({ key }: Token): boolean =>
			this.claims.some(({ language }) => /^(and|or)$/.test(language.roles.get(key) ?? ''));
		return tokens.some(joins) ? new Set() : this.keysOf(tokens);
	}

	private keysOf(tokens: Token[]): Set<string> {
		const languages = new Set(this.claims.map((claim) => claim.language));
		const terms = [...languages].flatMap((language) => termsOf(readSegments(tokens, language)));
		return new Set(terms.map((term) => term.key));
	}
}

function itemsUnder(pieces: Piece[], at: number): Piece[] {
	const { kind, tokens, line } = pieces[at];
	if (!/statement|leadIn/.test(kind) || tokens.at(-1)?.key !== ':' || pieces[at + 1]?.line === line)
		return [];
	let end = at + 1;
	const isItem = (piece: Piece | undefined): boolean =>
		!!piece && /statement|quote/.test(piece.kind) && !piece.agreement && piece.tokens.length > 0;
	while (isItem(pieces[end]) && pieces[end].line.bulleted && pieces[end].tokens.at(-1)?.key !== ':')
		end++;
	// A link or an address often stands on a line of its own, without a bullet.
	return pieces.slice(at + 1, end === at + 1 && isItem(pieces[end]) ? end + 1 : end);
}

function droppedParts({ claim, parts, last }: FactSpan): Finding[] {
	const [first] = claim.parts;
	// Only a description of the same subject can do without the fact's opening.
	const needsFirst = [...parts].some(
		(part) => (part.head !== first && !part.isParallel) || part.isMandatory,
	);
	const dropped = claim.parts.filter(
		(part) => !parts.has(part) && (part.isMandatory || (part === first && needsFirst)),
	);
	const unsaid = dropped.map((part) =>
		part.terms.filter((term) => !part.subject.includes(term) || part !== first),
	);
	return unsaid
		.filter((terms) => terms.length > 0)
		.map((terms) => {
			const { start, end } = spanOf(terms.map((term) => term.segment));
			return {
				rule: 'conditionDropped',
				span: last.piece,
				fact: claim.fact,
				expected: claim.fact.text.slice(start, end),
			};
		});
}
