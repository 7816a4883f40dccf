import type { Question } from './briefing';
import { checkDraft } from './check-draft';
import type { Draft } from './draft';
import { businessName, type Fact, type FactSheet } from '../facts/fact';
import { factLanguage, sheetLanguage } from '../facts/sheet-language';
import { answerFromFaq, lacksItsQuestion, questionAbove } from './faq';
import { kindsOfAnswer } from './grounded';
import type { Language } from '../languages/language';
import { loadLanguages } from '../languages/languages';
import { readQuestions, type Ask } from './questions';
import { nearestFacts, searchWords } from '../facts/search';

const MAX_CANDIDATES = 20;
const MAX_FACTS_PER_QUESTION = 3;
const MAX_QUESTIONS = 4;

/**
 * Drafts a reply with no model, by quoting the facts that answer the mail. Gives null unless
 * every question has a good match: a true reply to another question is worse than none.
 */
export function quoteDraft(
	sheet: FactSheet,
	mail: Question,
	options: { signature?: string } = {},
): Draft | null {
	const language = sheetLanguage(sheet, loadLanguages());
	const questions = readQuestions(mail, language);
	if (!questions.length || questions.length > MAX_QUESTIONS) return null;
	const answers = questions.map((question) => answer(question, sheet, language));
	if (answers.some((facts) => !facts.length)) return null;

	const facts = [...new Set(answers.flat())];
	if (facts.some((fact) => lacksItsQuestion(sheet, fact))) return null;
	const signature = options.signature?.trim() || businessName(sheet);
	const { opening = '', closing = '' } = language.pack.letter ?? {};
	const ending = [closing, signature].filter(Boolean).join('\n');
	const reply = [opening, ...facts.map((fact) => fact.text), ending].filter(Boolean).join('\n\n');
	const draft = { reply, facts: facts.map((fact) => fact.id) };

	const signatures = signature ? [signature] : [];
	const { verdict } = checkDraft({ facts: sheet, draft, mode: 'verbatim', signatures });
	return verdict === 'approved' ? draft : null;
}

/** For the owner of a declined mail: the fact that came nearest, if any has a word of the mail. */
export function nearestFact(sheet: FactSheet, { subject, text }: Question): Fact | null {
	return nearestFacts(sheet, `${subject}\n${text}`, 1)[0] ?? null;
}

function answer(question: Ask, sheet: FactSheet, language: Language): Fact[] {
	const name = searchWords(businessName(sheet) ?? '', language);
	if (question.words.every((word) => name.includes(word))) return [];
	const entry = answerFromFaq(sheet, question.text, language);
	if (entry.length) return entry.some((fact) => hasWanted(fact, question, sheet)) ? entry : [];
	// The words of a FAQ's answer turn up in other answers too, so only its question counts.
	const matches = nearestFacts(sheet, question.text, MAX_CANDIDATES).filter(
		(fact) => !questionAbove(sheet, fact) && answers(fact, question, sheet, language),
	);
	// Many matches mean that the question is too vague to pick from them.
	return matches.length > MAX_FACTS_PER_QUESTION ? [] : matches.sort((a, b) => a.line - b.line);
}

/** The fact has every word that is asked about, and the kind of value that is asked for. */
function answers(fact: Fact, question: Ask, sheet: FactSheet, language: Language): boolean {
	const { words } = question;
	const own = new Set(searchWords(fact.text, language));
	const headings = new Set(searchWords(fact.context, language));
	if (!words.some((word) => own.has(word))) return false;
	if (!words.every((word) => own.has(word) || headings.has(word))) return false;
	return hasWanted(fact, question, sheet);
}

function hasWanted(fact: Fact, { wants }: Ask, sheet: FactSheet): boolean {
	const kinds = kindsOfAnswer(fact, factLanguage(fact, sheet, loadLanguages()));
	return !wants || kinds.some((kind) => wants.includes(kind));
}
