import type { Fact } from '../facts/fact';
import type { Judgement } from '../finding';
import type { Token } from '../text/tokens';
import type { Claim } from './claim';
import { readWords } from './words';

/** Numbers alone are mostly references, and the customer's links and addresses claim nothing. */
const CLAIMED = new Set(['money', 'percent', 'duration', 'date', 'time', 'weekday', 'measure']);

/**
 * A yes or no answers the customer's words, which are no source. It passes only right before a
 * fact that bears it out, and only if the mail holds no value or demand that the fact lacks.
 */
export function checkYesAndNo(
	judgements: Judgement[],
	claims: Claim[],
	mail: Token[] | undefined,
): void {
	const verdicts = new Map<Claim, boolean>();
	const fitsMail = (claim: Claim): boolean => {
		if (!verdicts.has(claim)) verdicts.set(claim, !mail || asksOnlyAbout(mail, claim));
		return verdicts.get(claim)!;
	};

	judgements.forEach(({ piece, findings, facts }, at) => {
		const { agreement } = piece;
		if (!agreement) return;
		const next = judgements[at + 1];
		const following = next?.piece.line === piece.line ? next.facts[0] : undefined;
		const fact: Fact | undefined = piece.tokens.length ? facts[0] : following;
		const claim = claims.find((candidate) => candidate.fact === fact);
		if (!claim || !bearsOut(agreement.kind, claim) || !fitsMail(claim)) {
			findings.unshift({ rule: 'bareAgreement', span: agreement });
		}
	});
}

function bearsOut(kind: 'yes' | 'no' | 'confirmation', { segments, terms }: Claim): boolean {
	if (kind === 'confirmation') return false;
	const main = segments.find((segment) => !segment.clause.condition);
	if (kind === 'yes') return !main?.clause.isNegated;
	return terms.some((term) => term.kind === 'not' || term.kind === 'only');
}

function asksOnlyAbout(mail: Token[], { language, byKey, headingKeys }: Claim): boolean {
	const words = readWords(mail, language).filter(
		({ role }) => role === 'content' || role === 'value',
	);
	const foreign = words.filter(({ key }) => !byKey.has(key));
	const isOnTopic = foreign.length < words.length || words.some(({ key }) => headingKeys.has(key));
	const isDemand = ({ value, word }: (typeof words)[number]): boolean =>
		value ? CLAIMED.has(value.type) : language.isLoaded(word);
	return isOnTopic && !foreign.some(isDemand);
}
