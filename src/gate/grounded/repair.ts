import type { Fact } from '../../facts/fact';
import type { Judgement } from './finding';
import { isStop } from '../../text/sentences';
import { tokenize } from '../../text/tokens';

/**
 * Replies to try in place of a held one, from the least changed to the most. The last is the
 * cited facts alone. None is trusted: each goes through the gate again.
 */
export function* repairs(reply: string, judgements: Judgement[], cited: Fact[]): Generator<string> {
	const facts = cited.map((fact) => fact.text);
	if (judgements.some((judgement) => judgement.facts.length)) yield mended(reply, judgements);

	const courtesies = judgements.filter(
		({ piece, findings }) => piece.kind === 'courtesy' && !findings.length,
	);
	const body = judgements.find(({ piece }) => piece.kind === 'statement' || piece.kind === 'quote');
	const bodyAt = body?.piece.start ?? courtesies[1]?.piece.start ?? Infinity;
	const before = courtesies.filter(({ piece }) => piece.start < bodyAt);
	const after = courtesies.filter(({ piece }) => piece.start >= bodyAt);
	yield [mended(reply, before), ...facts, mended(reply, after)].filter(Boolean).join('\n\n');
	yield facts.join('\n\n');
}

/** Keeps sound pieces, puts its facts in the place of each doubtful one, and drops the rest. */
function mended(reply: string, judgements: Judgement[]): string {
	const doubted = new Set(
		judgements.flatMap(({ findings, facts }) => (findings.length ? facts : [])),
	);
	const stated = new Set(judgements.flatMap(({ piece }) => piece.fact ?? []));
	let text = '';
	let previous: Judgement | undefined;

	for (const judgement of judgements) {
		const { piece, findings, facts } = judgement;
		const isSound = !findings.length && (piece.fact || !facts.some((fact) => doubted.has(fact)));
		// A lone "Good news!" was written for what the draft said, not for the facts.
		if (piece.kind === 'statement' && !piece.tokens.length) continue;
		const unstated = facts.filter((fact) => !stated.has(fact));
		if (!isSound) unstated.forEach((fact) => stated.add(fact));
		const parts = isSound
			? [reply.slice(piece.start, piece.end)]
			: unstated.map((fact) => fact.text);

		for (const [at, part] of parts.entries()) {
			const isSameLine = at > 0 || previous?.piece.line === piece.line;
			const gap = previous ? reply.slice(previous.piece.end, piece.start) : '';
			if (isSameLine) text += isStop(tokenize(text.slice(-2)).at(-1)) ? ' ' : '\n\n';
			else if (previous) text += /\n[^\S\n]*\n/.test(gap) ? '\n\n' : '\n';
			if (!isSameLine && piece.line.bulleted) text += '- ';
			text += part;
			previous = judgement;
		}
	}
	return text;
}
