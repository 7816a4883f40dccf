import type { FactSheet } from '../facts/fact';
import {
	ABBREVIATIONS,
	AND,
	CUE_WORDS,
	APOLOGIES,
	DENIALS,
	INSTEAD_OF,
	DIFFERS,
	EXCEPTION,
	NO,
	THANKS,
	UNIVERSALS,
	YES,
} from './cue-words';
import { FRAME_LANGUAGES, type FrameLanguage } from './frames';

type Test = (text: string) => boolean;

export interface Cues {
	/** On the sentence before it in its paragraph. */
	leans: Test;
	/** On the line before it, which takes a sign in its first clause. */
	opensLeaning: Test;
	isContrast: Test;
	hasLimit: Test;
	isNoteColumn: Test;
	isHowTo: Test;
	/** A full stop after a number may make it an ordinal. */
	hasOrdinals: boolean;
	/** The words of a text that can name a subject. */
	subjectWords(text: string): string[];
}

const entriesOf = (list: string): string[] => list.split(/,\s+/);
const anyOf = (list: string): string => `(?:${entriesOf(list).join('|').replaceAll("'", "['’]")})`;
const WORD_END = String.raw`(?![\p{L}\p{N}-])`;
const starting = (list: string, end: string = WORD_END): RegExp =>
	new RegExp(String.raw`^[(*"“]?${anyOf(list)}${end}`, 'iu');
const anywhere = (list: string): RegExp =>
	new RegExp(String.raw`(?<![\p{L}\p{N}-])${anyOf(list)}${WORD_END}`, 'iu');

// "No dogs" and "No. 5" answer nothing.
const ANSWER_END = String.raw`\s?(?:[,!:;–—]|-\s|\.(?!\s?\d+\s?[,\p{Lu}]?$)|$)`;
export const STARTS_WITH_YES = starting(YES, ANSWER_END);
export const STARTS_WITH_NO = starting(NO, ANSWER_END);
export const EXCEPTION_MARKER = starting(EXCEPTION, String.raw`\s?:\s*`);
export const STARTS_WITH_DENIAL = starting(DENIALS);
export const NAMES_EXCEPTION = anywhere(EXCEPTION);
export const SAYS_DIFFERENT = anywhere(DIFFERS);
export const REPLACED_NUMBER = new RegExp(
	String.raw`(?<!\p{L})${anyOf(INSTEAD_OF)} \D{0,4}(\d+)`,
	'iu',
);
export const APOLOGISES = anywhere(APOLOGIES);
export const INNER_EXCEPTION_MARKER = new RegExp(
	String.raw` ${anyOf(EXCEPTION.toUpperCase())} ?: ?`,
	'u',
);
export const SAYS_ALL = anywhere(UNIVERSALS);
export const GIVES_THANKS = anywhere(THANKS);
export const CONJUNCTION = new RegExp(String.raw`\s${anyOf(AND)}\s|[,&/]`, 'iu');
export const ABBREVIATION = new Set(entriesOf(ABBREVIATIONS));

export function wordsOf(text: string): string[] {
	return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const compiled = new Map<FrameLanguage, Cues>();

export function cuesFor(language: FrameLanguage): Cues {
	if (!compiled.has(language)) compiled.set(language, compile(language));
	return compiled.get(language) as Cues;
}

function compile(language: FrameLanguage): Cues {
	const words = CUE_WORDS[language];
	const test = (pattern: RegExp): Test => pattern.test.bind(pattern);
	const opener = starting(`${words.openers}, ${words.contrasts}`);
	const [pronoun, pointer] = [anywhere(words.pronouns), anywhere(words.pointers)];
	const empty = new Set(entriesOf(`${words.filler}, ${words.topics}`));
	const firstClause = (text: string): string =>
		text
			.split(/[,;:.]/, 1)[0]
			.split(' ', 6)
			.join(' ');
	const opensLeaning: Test = (text) =>
		opener.test(text) || [pronoun, pointer].some((it) => it.test(firstClause(text)));
	return {
		leans: (text) => opensLeaning(text) || pointer.test(text),
		opensLeaning,
		isContrast: test(starting(words.contrasts)),
		hasLimit: test(anywhere(words.limits)),
		isNoteColumn: test(anywhere(words.notes)),
		isHowTo: test(anywhere(words.howTo)),
		hasOrdinals: language === 'de',
		subjectWords: (text) => wordsOf(text).filter((word) => !empty.has(word)),
	};
}

/** In any of the languages, more words than this are common ones. */
const LEAST_COMMON_SHARE = 0.03;

/** Null when the text is in none of the frame's languages. */
export function languageOfText(text: string): FrameLanguage | null {
	const words = wordsOf(text.slice(0, 8000));
	const scores = FRAME_LANGUAGES.map((language) => {
		const common = new Set(entriesOf(CUE_WORDS[language].common));
		const found = words.filter((word) => common.has(word));
		// One short word that another language shares must not decide, however often it comes.
		return { language, share: found.length / words.length, kinds: new Set(found).size };
	});
	const best = scores.reduce((one, other) =>
		other.share * other.kinds > one.share * one.kinds ? other : one,
	);
	const enough =
		best.share >= LEAST_COMMON_SHARE &&
		best.kinds >= Math.min(5, 2 + Math.floor(words.length / 100));
	return enough ? best.language : null;
}

const sheetLanguages = new WeakMap<FactSheet, FrameLanguage | null>();

export function languageOfSheet(sheet: FactSheet): FrameLanguage | null {
	if (!sheetLanguages.has(sheet)) {
		const sample = sheet.facts.slice(0, 200).map(({ text }) => text);
		const headings = new Set(sheet.facts.slice(0, 200).map(({ context }) => context));
		sheetLanguages.set(sheet, languageOfText([...headings, ...sample].join(' ')));
	}
	return sheetLanguages.get(sheet) ?? null;
}
