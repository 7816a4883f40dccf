import type { MailWords } from '../courtesy/slots';
import { splitSentences } from '../text/sentences';
import type { Fact } from '../facts/fact';
import type { Judgement } from '../finding';
import type { Token } from '../text/tokens';
import type { Claim } from './claim';
import { readWords, type Word } from './words';

/** Numbers alone are mostly references, and the customer's links and addresses claim nothing. */
const CLAIMED = new Set(['money', 'percent', 'duration', 'date', 'time', 'weekday', 'measure']);

const SAYING = new Set(['content', 'value', 'not', 'bound', 'only']);

/**
 * A yes or no answers the customer's words, which are no source. It passes only right before a
 * fact that bears it out, and a yes only if the mail asks nothing that the fact does not say.
 */
export function checkYesAndNo(
	judgements: Judgement[],
	claims: Claim[],
	mail: MailWords | undefined,
): void {
	const verdicts = new Map<Claim, boolean>();
	const fitsMail = (claim: Claim): boolean => {
		if (!verdicts.has(claim)) verdicts.set(claim, !mail || asksOnlyAbout(mail, claim));
		return verdicts.get(claim)!;
	};

	const asksSeveral = (mail?.text.filter(({ key }) => key === '?').length ?? 0) > 1;

	judgements.forEach(({ piece, findings, facts }, at) => {
		const { agreement } = piece;
		if (!agreement) return;
		const next = judgements[at + 1];
		const following = next?.piece.line === piece.line ? next.facts[0] : undefined;
		const fact: Fact | undefined = piece.tokens.length ? facts[0] : following;
		const claim = claims.find((candidate) => candidate.fact === fact);
		if (
			!claim ||
			!bearsOut(agreement.kind, claim) ||
			(agreement.kind === 'yes' ? !fitsMail(claim) : asksSeveral)
		) {
			findings.unshift({ rule: 'bareAgreement', span: agreement });
		}
	});
}

function bearsOut(kind: 'yes' | 'no' | 'confirmation', { segments, terms }: Claim): boolean {
	if (kind === 'confirmation') return false;
	const main = segments.find((segment) => !segment.clause.condition);
	if (kind === 'yes') return !main?.clause.isNegated;
	return terms.some((term) => term.kind === 'not');
}

/** Every word of every question must be in the fact. A mail with no "?" counts as one question. */
function asksOnlyAbout({ text, subject }: MailWords, claim: Claim): boolean {
	const { language, byKey, headingKeys } = claim;
	const sentences = splitSentences(text.length ? text : subject, {
		abbreviations: language.lists.abbreviations,
		months: language.months,
	});
	const questions = sentences.filter((sentence) => sentence.at(-1)?.key === '?');
	const isKnown = ({ key }: Word): boolean => byKey.has(key) || headingKeys.has(key);
	const wordsOf = (tokens: Token[]): Word[] =>
		readWords(
			tokens.filter(({ key }) => key !== '?'),
			language,
		).filter(({ role, word }) => SAYING.has(role) && !language.lists.asking.has(word));

	const asked = (questions.length ? questions : sentences).flatMap(wordsOf);
	const isDemand = ({ value, word }: Word): boolean =>
		value ? CLAIMED.has(value.type) : language.isLoaded(word);
	const foreign = wordsOf([...subject, ...text]).filter((word) => !isKnown(word));
	return asked.length > 0 && asked.every(isKnown) && !foreign.some(isDemand);
}
