import type { Finding, Judgement } from '../finding';
import type { Claim } from '../grounding/claim';
import { readSegments } from '../grounding/segments';
import { termsOf, type Term } from '../grounding/term';
import type { Piece } from '../pieces';

/** Judges a piece in `values` mode. */
export function judgeValues(piece: Piece, claims: Claim[], known: Set<string>): Judgement {
	if (piece.kind !== 'statement' || !claims.length)
		return { piece, findings: [], facts: piece.fact ? [piece.fact] : [] };
	const terms = termsOf(readSegments(piece.tokens, claims[0].language));
	const isWrong = (term: Term): boolean =>
		(term.kind === 'value' || term.isName) &&
		!known.has(term.key) &&
		!claims.some((claim) => claim.byKey.has(term.key));
	const findings = terms.filter(isWrong).map((span): Finding => ({ rule: 'wrongValue', span }));
	return { piece, findings, facts: [] };
}
