import type { MailWords } from '../courtesy/slots';
import { splitSentences } from '../../../text/sentences';
import type { Fact } from '../../../facts/fact';
import type { Judgement } from '../finding';
import type { Language } from '../../../languages/language';
import type { Token } from '../../../text/tokens';
import type { ParsedFact } from './claim';
import type { Term } from './term';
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
	claims: ParsedFact[],
	mail: MailWords | undefined,
): void {
	const questions = new Map<Language, Question>();
	const fitsMail = (claim: ParsedFact, standsAlone: boolean): boolean => {
		if (!mail) return true;
		const { language } = claim;
		const question = questions.get(language) ?? readQuestion(mail, language);
		questions.set(language, question);
		return asksOnlyAbout(question, claim) && !limitsAnswer(question, claim, standsAlone);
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
			(agreement.kind === 'yes' ? !fitsMail(claim, !piece.tokens.length) : asksSeveral)
		) {
			findings.unshift({ rule: 'bareAgreement', span: agreement });
		}
	});
}

function bearsOut(kind: 'yes' | 'no' | 'confirmation', { segments, terms }: ParsedFact): boolean {
	if (kind === 'confirmation') return false;
	const main = segments.find((segment) => !segment.clause.condition);
	if (kind === 'yes') return !main?.clause.isNegated;
	return terms.some((term) => term.kind === 'not');
}

interface Question {
	/** The words of the questions. A mail with no "?" counts as one question. */
	asked: Set<string>;
	/** The amounts, dates and loaded words of the whole mail. */
	demands: Set<string>;
}

function readQuestion({ text, subject }: MailWords, language: Language): Question {
	const sentences = splitSentences(text.length ? text : subject, {
		abbreviations: language.lists.abbreviations,
		months: language.months,
	});
	const questions = sentences.filter((sentence) => sentence.at(-1)?.key === '?');
	const wordsOf = (tokens: Token[]): Word[] =>
		readWords(
			tokens.filter(({ key }) => key !== '?'),
			language,
		).filter(({ role, word }) => SAYING.has(role) && !language.lists.asking.has(word));
	const isDemand = ({ value, word }: Word): boolean =>
		value ? CLAIMED.has(value.type) : language.isLoaded(word);
	const keysOf = (words: Word[]): Set<string> => new Set(words.map(({ key }) => key));
	return {
		asked: keysOf((questions.length ? questions : sentences).flatMap(wordsOf)),
		demands: keysOf(wordsOf([...subject, ...text]).filter(isDemand)),
	};
}

function asksOnlyAbout({ asked, demands }: Question, { byKey, headingKeys }: ParsedFact): boolean {
	const isKnown = (key: string): boolean => byKey.has(key) || headingKeys.has(key);
	return asked.size > 0 && [...asked, ...demands].every(isKnown);
}

/**
 * "Is parking free?" gets no yes from "Parking is free on Sundays". Within one sentence, "Yes, we
 * deliver on Sundays" qualifies itself, which is enough unless the question is about money.
 */
function limitsAnswer(
	{ asked, demands }: Question,
	claim: ParsedFact,
	standsAlone: boolean,
): boolean {
	const { terms, language } = claim;
	const isGranted = ({ key, isNoun, isVerb, isParticiple }: Term): boolean =>
		asked.has(key) && demands.has(key) && !isNoun && (isParticiple || !isVerb);
	if (!standsAlone && !terms.some(isGranted)) return false;
	const coversAll = (term: Term): boolean =>
		terms.some(({ key, preposition }) => preposition === term.preposition && isWhole(key));
	const isWhole = (key: string): boolean =>
		[...language.lists.whole].some((word) => language.stem(word) === key);
	const isLimit = (term: Term): boolean =>
		/^(if|only|bound)$/.test(term.kind) ? !term.isRate : !!term.preposition && !coversAll(term);
	return terms.some((term) => !asked.has(term.key) && term.kind !== 'party' && isLimit(term));
}
