import { createHash } from 'node:crypto';
import { readingOf } from '../facts/citations';
import type { FactSheet } from '../facts/fact';
import { plainText } from '../facts/inline';
import { markerOfLine } from '../facts/markers';
import { arrange } from './arrange';
import { type Answer, type Letter, letterFor, type printAnswers, type Style } from './compose';
import { cuesFor } from './cues';
import { FRAME_LANGUAGES, type FrameLanguage } from './frames';
import { languageName } from './language-name';
import { contextOf, type Passage, shownText } from './passages/passage';
import { passagesOf } from './passages/sections';
import { printGroups } from './print';

type Translations = Map<FrameLanguage, Map<string, string>>;

const FENCE = /^\s*(?:```|~~~)\s*(?:translation (\w+)\s*$)?/;
const ENTRY = /^\s*- (.+)<!-- ([\da-f]{12}) -->\s*$/;

const bySheet = new WeakMap<FactSheet, Translations>();
const warnings = new WeakMap<FactSheet, string[]>();

/** Changes with any word of the passage's fact or headings, so an outdated translation matches nothing. */
export function sourceKey(passage: Passage): string {
	const source = [contextOf(passage), passage.fact?.text, shownText(passage)];
	return createHash('sha256').update(source.join('\n')).digest('hex').slice(0, 12);
}

/** A translation is a fenced block in any source of the sheet, so no model is offered it as a fact. */
export function translationsOf(sheet: FactSheet): Translations {
	const known = bySheet.get(sheet);
	if (known) return known;
	const translations: Translations = new Map();
	let language: FrameLanguage | undefined;
	for (const { withheld } of readingOf(sheet).lines) {
		if (withheld?.reason !== 'code') continue;
		const fence = FENCE.exec(withheld.text);
		if (fence) language = FRAME_LANGUAGES.find((it) => it === fence[1]);
		const [, text, key] = ENTRY.exec(withheld.text) ?? [];
		if (!language || !key || markerOfLine(text)) continue;
		const entries = translations.get(language) ?? new Map<string, string>();
		translations.set(language, entries.set(key, plainText(text).trim()));
	}
	bySheet.set(sheet, translations);
	return translations;
}

/** The answers in the customer's language. Null unless all that they print has a current translation. */
export function translateAnswers(
	sheet: FactSheet,
	answers: Answer[],
	customerLanguage: string | undefined,
	{ signature }: Style,
): (ReturnType<typeof printAnswers> & { letter: Letter }) | null {
	const language = customerLanguage as FrameLanguage;
	const entries = translationsOf(sheet).get(language);
	if (!entries) return null;
	// What travels together is settled on the source, so no translation can part a rule from its limit.
	const arranged = arrange(answers.map(({ passages }) => passages));
	const printed = arranged.flat(2);
	if (!printed.every((it) => it.fact && entries.get(sourceKey(it)))) return null;

	const translated = (passage: Passage): Passage => ({
		...passage,
		text: entries.get(sourceKey(passage)) as string,
		form: passage.form === 'step' ? 'step' : 'sentence',
		inline: passage.form === 'step' && passage.inline,
		headings: [],
		row: undefined,
	});
	const questions = arranged.map((groups) => groups.map((group) => group.map(translated)));
	const paragraphs = printGroups(questions, cuesFor(language))
		.map((text, at) => ({ text, line: answers[at].line }))
		.filter(({ text }) => text);
	return { paragraphs, printed, letter: letterFor(sheet, { language, signature }) };
}

export function translationWarnings(sheet: FactSheet): string[] {
	if (!warnings.has(sheet)) warnings.set(sheet, findOutdated(sheet));
	return warnings.get(sheet) as string[];
}

function findOutdated(sheet: FactSheet): string[] {
	return [...translationsOf(sheet)].flatMap(([language, entries]) => {
		const lacking = sheet.facts.filter((fact) =>
			passagesOf(sheet, fact).some((it) => !entries.has(sourceKey(it))),
		);
		return lacking.length
			? `Facts with no current ${languageName(language)} translation: ${lacking.length}. A reply that needs one stays in the language of the facts. Run Translate again.`
			: [];
	});
}
