import type { Question } from './briefing';
import type { Draft } from './draft';
import { businessName, type FactSheet } from './facts/fact';
import { sheetLanguage } from './facts/sheet-language';
import { loadLanguages } from './languages/languages';
import { searchFacts, searchWords } from './search';

/** Drafts a reply with no model, by quoting the facts that answer the mail. Null if none does. */
export function quoteDraft(
	sheet: FactSheet,
	mail: Question,
	options: { signature?: string } = {},
): Draft | null {
	const language = sheetLanguage(sheet, loadLanguages());
	const question = mail.text.trim() || mail.subject;
	const [best] = searchFacts(sheet, question);
	if (!best) return null;
	const asked = new Set(searchWords(question, language));
	const shared = new Set(searchWords(best.text, language).filter((word) => asked.has(word)));
	if (shared.size < 2) return null;
	const reply = [best.text, options.signature ?? businessName(sheet)].filter(Boolean).join('\n\n');
	return { reply, facts: [best.id] };
}
