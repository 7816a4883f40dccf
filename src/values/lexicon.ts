import type { Token } from '../text/tokens';
import * as shared from './words';
import { LANGUAGES, VALUE_WORDS, type LanguageCode, type ValueWords } from './words';

export interface Match<Meaning> {
	meanings: Meaning[];
	/** The index of the token after the phrase. */
	next: number;
}

/** Finds the longest known phrase at a place in a run of tokens. */
export class Phrases<Meaning> {
	private readonly meanings = new Map<string, Meaning[]>();
	private readonly openings = new Set<string>();

	constructor(entries: [phrase: string, meaning: Meaning][]) {
		for (const [phrase, meaning] of entries) {
			this.meanings.set(phrase, [...new Set([...(this.meanings.get(phrase) ?? []), meaning])]);
			const words = phrase.split(' ');
			words.forEach((_, at) => this.openings.add(words.slice(0, at + 1).join(' ')));
		}
	}

	find(tokens: Token[], from: number): Match<Meaning> | undefined {
		let match: Match<Meaning> | undefined;
		let phrase = tokens[from]?.key;
		for (let next = from + 1; this.openings.has(phrase); phrase += ` ${tokens[next++]?.key}`) {
			const meanings = this.meanings.get(phrase);
			if (meanings) match = { meanings, next };
		}
		return match;
	}

	/** The index after the phrase at `from`, or `from` if there is none. */
	skip(tokens: Token[], from: number): number {
		return this.find(tokens, from)?.next ?? from;
	}
}

/** The number words of one language. */
export interface Numerals {
	words: Phrases<number>;
	joints: Set<string>;
	/** The parts of a number that is written as one word, the longest first. A joint is 0. */
	parts: [string, number][];
}

/** The words of every language, as a text in one of them reads them. */
export interface Lexicon {
	/** Undefined if the text is too short to tell. */
	language?: LanguageCode;
	/** Those of the text's own language first. */
	numerals: Numerals[];
	articles: Set<string>;
	beforeHour: Set<string>;
	ordinals: Phrases<number>;
	months: Phrases<number>;
	shortMonths: Phrases<number>;
	weekdays: Phrases<number>;
	shortWeekdays: Phrases<number>;
	units: Phrases<string>;
	phrases: Phrases<string>;
	loosePhrases: Phrases<string>;
	idioms: Phrases<true>;
}

const INTL_UNITS = `second minute hour day week month year percent gram kilogram ounce millimeter
	centimeter meter kilometer inch mile milliliter liter celsius fahrenheit megabyte gigabyte terabyte`;

export const RANGE_WORDS = listOf(shared.RANGE_WORDS);
export const LIST_WORDS = new Set(shared.LIST_WORDS.split(' '));
export const BEFORE_UNIT = listOf(shared.BEFORE_UNIT);
export const BEFORE_MONTH = listOf(shared.BEFORE_MONTH);
export const BEFORE_AGE = new Set(spellings(shared.BEFORE_AGE));
export const ORDINAL_ENDINGS = new Set(spellings(shared.ORDINAL_ENDINGS));
export const ORDINAL_NOUNS = new Set(spellings(shared.ORDINAL_NOUNS));
export const STOREYS = new Set(spellings(shared.STOREYS));
export const BEFORE_PERIOD = new Set(shared.BEFORE_PERIOD.split(' '));

const FALSE_FRIENDS = new Set(spellings(shared.FALSE_FRIENDS));

const lexicons = new Map<LanguageCode | undefined, Lexicon>();
const tables = new Map<LanguageCode, Tables>();

export function lexiconFor(language: LanguageCode | undefined): Lexicon {
	const lexicon = lexicons.get(language) ?? compile(language);
	lexicons.set(language, lexicon);
	return lexicon;
}

/** The language that most of the words belong to, if one does. */
export function detectLanguage(tokens: Token[]): LanguageCode | undefined {
	const scores = LANGUAGES.map((language) => {
		const { telling } = tablesOf(language);
		return tokens.filter(({ key }) => telling.has(key)).length;
	});
	const best = Math.max(...scores);
	const at = scores.indexOf(best);
	return at === scores.lastIndexOf(best) ? LANGUAGES[at] : undefined;
}

function compile(language: LanguageCode | undefined): Lexicon {
	const own = language ?? 'en';
	const order = [own, ...LANGUAGES.filter((code) => code !== own)];
	const readable = <Meaning>(code: LanguageCode, list: Entry<Meaning>[]): Entry<Meaning>[] =>
		list.filter(([phrase]) => code === own || !FALSE_FRIENDS.has(phrase));
	const merged = <Meaning>(pick: (from: Tables) => Entry<Meaning>[]): Phrases<Meaning> =>
		new Phrases(order.flatMap((code) => readable(code, pick(tablesOf(code)))));
	return {
		language,
		numerals: order.map((code) => ({
			words: new Phrases(readable(code, tablesOf(code).numbers)),
			joints: new Set(spellings(VALUE_WORDS[code].joints)),
			parts: compoundParts(VALUE_WORDS[code], tablesOf(code).numbers),
		})),
		articles: new Set(spellings(VALUE_WORDS[own].articles)),
		beforeHour: new Set(spellings(VALUE_WORDS[own].beforeHour)),
		ordinals: merged((from) => from.ordinals),
		months: merged((from) => from.months),
		shortMonths: new Phrases(tablesOf(own).shortMonths),
		weekdays: merged((from) => from.weekdays),
		shortWeekdays: new Phrases(
			(language ? [own] : order).flatMap((code) => counted(VALUE_WORDS[code].shortWeekdays, 1)),
		),
		units: merged((from) => from.units),
		phrases: merged((from) => from.phrases),
		loosePhrases: merged((from) => from.loosePhrases),
		idioms: merged((from) => from.idioms),
	};
}

type Entry<Meaning> = [phrase: string, meaning: Meaning];

interface Tables
	extends
		Record<'numbers' | 'ordinals' | 'months' | 'shortMonths' | 'weekdays', Entry<number>[]>,
		Record<'units' | 'phrases' | 'loosePhrases', Entry<string>[]> {
	idioms: Entry<true>[];
	/** Words that speak for this language. */
	telling: Set<string>;
}

function tablesOf(language: LanguageCode): Tables {
	const known = tables.get(language) ?? readTables(language);
	tables.set(language, known);
	return known;
}

function readTables(language: LanguageCode): Tables {
	const words = VALUE_WORDS[language];
	const units = [...intlUnits(language), ...byMeaning(words.units)];
	const weekdays = calendarNames(language, 'weekday', 'long').flatMap(withPlurals);
	return {
		numbers: [
			...counted(words.ones, 0),
			...counted(words.tens, 20, 10),
			...counted(words.hundreds, 100, 100),
			...counted(words.scales, 1).map(([word, power]): Entry<number> => [word, 1000 ** power]),
			...byMeaning(words.numbers).map(([word, value]): Entry<number> => [word, +value]),
		],
		ordinals: counted(words.ordinals, 1),
		months: calendarNames(language, 'month', 'long'),
		shortMonths: [...calendarNames(language, 'month', 'short'), ['sept', 9]],
		weekdays,
		units: [...units, ...byMeaning(shared.SYMBOLS)],
		phrases: byMeaning(words.phrases),
		loosePhrases: byMeaning(words.loosePhrases),
		idioms: spellings(words.idioms).map((phrase) => [phrase, true]),
		telling: new Set(
			[...spellings(words.common), ...[...units, ...weekdays].map(([word]) => word)].filter(
				(word) => !FALSE_FRIENDS.has(word),
			),
		),
	};
}

function calendarNames(
	language: LanguageCode,
	field: 'month' | 'weekday',
	style: 'long' | 'short',
): Entry<number>[] {
	const format = new Intl.DateTimeFormat(language, { [field]: style, timeZone: 'UTC' });
	// 2024 began on a Monday.
	const dateOf = (at: number): number =>
		field === 'month' ? Date.UTC(2024, at, 1) : Date.UTC(2024, 0, at + 1);
	return Array.from({ length: field === 'month' ? 12 : 7 }, (_, at) => [
		format.format(dateOf(at)).toLowerCase().replace('.', '').replace('-', ' - '),
		at + 1,
	]);
}

/** "Mondays", "montags", "Montagen", "Montagabend", "segundas-feiras". */
function withPlurals([name, day]: Entry<number>): Entry<number>[] {
	const endings = [
		'',
		's',
		'en',
		'morgen',
		'vormittag',
		'nachmittag',
		'abend',
		'ochtend',
		'middag',
		'avond',
	];
	const forms = [...endings.map((ending) => name + ending), `${name.replace(' -', 's -')}s`];
	return forms.map((form) => [form, day]);
}

function intlUnits(language: LanguageCode): Entry<string>[] {
	return spellings(INTL_UNITS).flatMap((unit) => {
		const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay: 'long' });
		return [1, 2].map((count): Entry<string> => {
			const name = format.formatToParts(count).find(({ type }) => type === 'unit')?.value ?? unit;
			return [name.toLowerCase().replace(/\s/g, ' '), unit === 'percent' ? '%' : unit];
		});
	});
}

function compoundParts(
	{ compound, joints }: ValueWords,
	numbers: Entry<number>[],
): Entry<number>[] {
	if (!compound) return [];
	const parts: Entry<number>[] = [
		...numbers.filter(([, value]) => value > 0),
		...counted(compound.one, 1),
		...counted(compound.tens ?? '', 20, 10),
		...spellings(joints).map((joint): Entry<number> => [joint, 0]),
	];
	return parts.sort(([one], [other]) => other.length - one.length);
}

function spellings(words: string): string[] {
	return words
		.split(/\s+|(?<!_)\//)
		.filter(Boolean)
		.map((phrase) => phrase.replaceAll('_', ' '));
}

function counted(words: string, first: number, step = 1): Entry<number>[] {
	return words
		.split(/\s+/)
		.flatMap((entry, at) =>
			spellings(entry).map((word): Entry<number> => [word, first + at * step]),
		);
}

function byMeaning(record: Record<string, string>): Entry<string>[] {
	return Object.entries(record).flatMap(([meaning, words]) =>
		spellings(words).map((phrase): Entry<string> => [phrase, meaning]),
	);
}

function listOf(words: string): Phrases<true> {
	return new Phrases(spellings(words).map((phrase) => [phrase, true]));
}
