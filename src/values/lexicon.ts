import { tokenize, type Token } from '../text/tokens';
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
		for (const [written, meaning] of entries) {
			const words = /^[a-z]+$/.test(written) ? [written] : tokenize(written).map(({ key }) => key);
			const phrase = words.join(' ');
			this.meanings.set(phrase, [...new Set([...(this.meanings.get(phrase) ?? []), meaning])]);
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

/** The words that spell values in a text of one language. */
export interface Lexicon {
	/** Whether its numbers in words are read, and all its units of time. */
	hasWords: boolean;
	/** Undefined where either mark may be the decimal one. */
	decimalMark?: string;
	numerals: Numerals[];
	/** "万", "lakh": they multiply the digits before them. */
	scales: Phrases<number>;
	articles: Set<string>;
	beforeHour: Set<string>;
	ordinals: Phrases<number>;
	months: Names;
	weekdays: Names;
	units: Phrases<string>;
	phrases: Phrases<string>;
	loosePhrases: Phrases<string>;
	idioms: Phrases<true>;
}

/** The names of the months, or of the days from Monday on, counted from 1. */
export interface Names {
	long: Phrases<number>;
	short: Phrases<number>;
	/** The long ones of the text's own language. */
	own: Entry<number>[];
}

type Entry<Meaning> = [phrase: string, meaning: Meaning];

const INTL_UNITS = `second minute hour day week month year percent gram kilogram ounce millimeter
	centimeter meter kilometer inch foot mile milliliter liter celsius fahrenheit megabyte gigabyte terabyte`;

/** Between them they call for each form of a noun, in the languages that have several. */
const COUNTS = [1, 2, 5, 11, 1.5];

/** The "de" of "dollar de Singapour" is too short for one. */
const NOUN = /^(?:[\p{L}\p{M}]{3,}|[\u3040-\ud7ff]{2})$/u;

export const CURRENCIES = spellings(shared.CURRENCIES);
export const RANGE_WORDS = listOf(shared.RANGE_WORDS);
export const LIST_WORDS = new Set(shared.LIST_WORDS.split(' '));
export const BEFORE_UNIT = listOf(shared.BEFORE_UNIT);
export const BEFORE_MONTH = listOf(shared.BEFORE_MONTH);
export const ORDINAL_ENDINGS = new Set(spellings(shared.ORDINAL_ENDINGS));
export const BEFORE_PERIOD = new Set(shared.BEFORE_PERIOD.split(' '));
export const HAN_DIGITS = new Map(counted(shared.HAN_DIGITS, 0));

const FALSE_FRIENDS = new Set(spellings(shared.FALSE_FRIENDS));

const certainLexicon = cached((language) => compile(language, false));
const assumedLexicon = cached((language) => compile(language, true));
const unitsOf = cached(intlUnits);
const currenciesOf = cached(intlCurrencies);

/** A language that Intl does not know counts as unknown. */
export function lexiconFor(language?: string, assumed?: string): Lexicon {
	const [code, likely] = [language, assumed].map((tag) => {
		const subtag = /^[a-z]{2,3}(?=$|[-_])/.exec(tag?.toLowerCase() ?? '')?.[0];
		return subtag && Intl.NumberFormat.supportedLocalesOf(subtag)[0];
	});
	return code ? certainLexicon(code) : assumedLexicon(likely ?? '');
}

/** Any text may hold English, and one whose language is only assumed may be in any that has words. */
function compile(language: string, isAssumed: boolean): Lexicon {
	const own = language || 'en';
	const spoken = LANGUAGES.filter((code) => code === own || (isAssumed && own in VALUE_WORDS));
	const listed = [...new Set([...spoken, 'en' as const])];
	const named = [...new Set([own, ...listed])];
	const merged = <Code extends string, Meaning>(
		codes: Code[],
		pick: (code: Code) => Entry<Meaning>[],
	): Entry<Meaning>[] =>
		codes.flatMap((code) =>
			pick(code).filter(([phrase]) => code === own || !FALSE_FRIENDS.has(phrase)),
		);
	const phrasesOf = <Meaning>(pick: (words: ValueWords) => Entry<Meaning>[]): Phrases<Meaning> =>
		new Phrases(merged(spoken, (code) => pick(VALUE_WORDS[code])));
	const namesOf = (field: 'month' | 'weekday', short: Entry<number>[]): Names => ({
		long: new Phrases(merged(named, (code) => calendarNames(code, field, 'long'))),
		short: new Phrases([...calendarNames(own, field, 'short'), ...short]),
		own: calendarNames(own, field, 'long'),
	});
	const words = VALUE_WORDS[own as LanguageCode] as ValueWords | undefined;
	return {
		hasWords: !!words,
		// Spanish has a decimal comma in Spain and a decimal point in Mexico.
		decimalMark:
			isAssumed || own === 'es' ? undefined : (1.5).toLocaleString(`${own}-u-nu-latn`)[1],
		numerals: spoken.map((code) => ({
			words: new Phrases(merged([code], () => numberWords(VALUE_WORDS[code]))),
			joints: new Set(spellings(VALUE_WORDS[code].joints)),
			parts: compoundParts(VALUE_WORDS[code]),
		})),
		scales: new Phrases([...byNumber(shared.SCALE_SIGNS), ...intlScales(own), ['lakh', 1e5]]),
		articles: new Set(spellings(words?.articles ?? '')),
		beforeHour: new Set(spellings(words?.beforeHour ?? '')),
		ordinals: phrasesOf(({ ordinals }) => counted(ordinals, 1)),
		months: namesOf('month', [['sept', 9]]),
		weekdays: namesOf(
			'weekday',
			listed.flatMap((code) => counted(VALUE_WORDS[code].shortWeekdays, 1)),
		),
		units: new Phrases([
			...merged(named, unitsOf),
			...merged(listed, (code) => byMeaning(VALUE_WORDS[code].units)),
			...byMeaning(shared.SYMBOLS),
			...merged([own, 'en'], currenciesOf),
			...(words ? [] : dayPeriods(own)),
		]),
		phrases: phrasesOf(({ phrases }) => byMeaning(phrases)),
		loosePhrases: phrasesOf(({ loosePhrases }) => byMeaning(loosePhrases)),
		idioms: phrasesOf(({ idioms }) => spellings(idioms).map((phrase) => [phrase, true])),
	};
}

function cached<Result>(make: (language: string) => Result): (language: string) => Result {
	const known = new Map<string, Result>();
	return (language) => known.get(language) ?? known.set(language, make(language)).get(language)!;
}

function partOf(parts: { type: string; value: string }[], wanted: string): string {
	return parts.findLast(({ type }) => type === wanted)?.value.toLowerCase() ?? '';
}

/** A month has another form after a day in many languages: "maj", "3 maja". */
function calendarNames(
	language: string,
	field: 'month' | 'weekday',
	style: 'long' | 'short',
): Entry<number>[] {
	const options = { [field]: style, timeZone: 'UTC', calendar: 'gregory' };
	const alone = new Intl.DateTimeFormat(language, options);
	const dated = new Intl.DateTimeFormat(language, { month: 'long', day: 'numeric', ...options });
	return Array.from({ length: field === 'month' ? 12 : 7 }, (_, at) => {
		// 2024 began on a Monday.
		const date = field === 'month' ? Date.UTC(2024, at, 1) : Date.UTC(2024, 0, at + 1);
		const names = [alone.format(date).toLowerCase(), partOf(dated.formatToParts(date), field)];
		const signs = field === 'month' ? [`${at + 1}月`, `${at + 1}월`] : [];
		return [...new Set([...names, ...signs])]
			.filter((name) => /\p{L}/u.test(name))
			.map((name): Entry<number> => [name.replace(/\.$/, ''), at + 1]);
	}).flat();
}

function intlUnits(language: string): Entry<string>[] {
	// With no list of its words, a language's "days" may be working days, and its "hours" o'clock.
	const further: Record<string, string> =
		language in VALUE_WORDS ? {} : { day: 'workday', hour: 'clock' };
	const relative = new Intl.RelativeTimeFormat(language);
	return spellings(INTL_UNITS).flatMap((unit) => {
		const formsOf = (unitDisplay: 'long' | 'short'): string[] => {
			const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay });
			const forms = COUNTS.map((count) => format.formatToParts(count));
			return forms.filter((it) => partOf(it, 'integer')).map((it) => partOf(it, 'unit'));
		};
		const names = formsOf('long');
		if (/^(minute|hour|day|week|month|year)$/.test(unit)) {
			// "in 5 days" and "5 days ago" show further cases of the noun.
			const phrases = [5, -5].map((count) => relative.format(count, unit as 'day'));
			names.push(...phrases.flatMap((it) => /\d (\p{L}{3,})/u.exec(it)?.[1] ?? []));
			names.push(...formsOf('short').flatMap((it) => /^\p{L}{3,}(?=\.?$)/u.exec(it) ?? []));
		}
		const meanings = [unit === 'percent' ? '%' : unit, further[unit] ?? []].flat();
		return [...new Set(names)].flatMap((name) =>
			meanings.map((meaning): Entry<string> => [name, meaning]),
		);
	});
}

/** Signs, names, and the noun in a name: the "kronor" of "svenska kronor". */
function intlCurrencies(language: string): Entry<string>[] {
	const segmenter = new Intl.Segmenter(language, { granularity: 'word' });
	const wordsOf = (name: string): string[] =>
		[...segmenter.segment(name)].map((it) => it.segment).filter((it) => NOUN.test(it));
	const { region = 'US' } = new Intl.Locale(language).maximize();
	const country = new Intl.DisplayNames(language, { type: 'region' }).of(region)!.toLowerCase();
	return shared.CURRENCIES.split(/\s+/).flatMap((family) => {
		const codes = family.split('/');
		const seen = new Set<string>();
		return codes.flatMap((code) => {
			const names = currencyForms(language, code, 'name');
			const words = [...new Set(names.flatMap(wordsOf))];
			// The country's own currency has no second name to show which word is the noun.
			const isOwn = codes.length === 1 && code.startsWith(region);
			const nouns = isOwn
				? names.flatMap(
						(name) => wordsOf(name).find((it) => !country.includes(it.slice(0, 3))) ?? [],
					)
				: words.filter((it) => seen.has(it));
			words.forEach((word) => seen.add(word));
			return [
				...[...names, ...currencyForms(language, code, 'symbol')]
					// In small letters a code may be a word: "try", "mad".
					.filter((form) => form !== code.toLowerCase() && !/^[a-z]$/.test(form))
					.map((form): Entry<string> => [form, code]),
				...nouns.map((it): Entry<string> => [it, codes.join(' ')]),
			];
		});
	});
}

function currencyForms(
	language: string,
	currency: string,
	currencyDisplay: 'name' | 'symbol',
): string[] {
	const options = { currency, currencyDisplay, minimumFractionDigits: 0 };
	const format = new Intl.NumberFormat(language, { style: 'currency', ...options });
	const counts = currencyDisplay === 'name' ? COUNTS : [1];
	return [...new Set(counts.map((count) => partOf(format.formatToParts(count), 'currency')))];
}

function intlScales(language: string): Entry<number>[] {
	const options = { notation: 'compact', compactDisplay: 'long', numberingSystem: 'latn' } as const;
	const format = new Intl.NumberFormat(language, options);
	return [1e3, 1e5, 1e6, 1e7]
		.flatMap((scale) => [scale, 2 * scale, 5 * scale])
		.flatMap((amount): Entry<number>[] => {
			const parts = format.formatToParts(amount);
			const [word, count] = [partOf(parts, 'compact'), +partOf(parts, 'integer')];
			return word && count && !partOf(parts, 'group') ? [[word, amount / count]] : [];
		});
}

/** "午後", "μ.μ.", "शाम". The night lies in both halves of the day, and so tells nothing. */
function dayPeriods(language: string): Entry<string>[] {
	return [undefined, 'long' as const].flatMap((dayPeriod) => {
		const options = { hour: 'numeric', hour12: true, dayPeriod, timeZone: 'UTC' } as const;
		const format = new Intl.DateTimeFormat(language, options);
		return Array.from({ length: 24 }, (_, hour): Entry<string> => {
			const name = partOf(format.formatToParts(hour * 3_600_000 + 60_000), 'dayPeriod');
			return [name.replace(/\.$/, ''), hour < 12 ? 'am' : 'pm'];
		});
	});
}

function numberWords({ ones, tens, hundreds, scales, numbers }: ValueWords): Entry<number>[] {
	return [
		...counted(ones, 0),
		...counted(tens, 20, 10),
		...counted(hundreds, 100, 100),
		...counted(scales, 1).map(([word, power]): Entry<number> => [word, 1000 ** power]),
		...byNumber(numbers),
	];
}

function compoundParts(words: ValueWords): Entry<number>[] {
	const { compound, joints } = words;
	if (!compound) return [];
	const parts: Entry<number>[] = [
		...numberWords(words).filter(([, value]) => value > 0),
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

function byNumber(record: Record<number, string>): Entry<number>[] {
	return byMeaning(record).map(([phrase, value]) => [phrase, +value]);
}

function listOf(words: string): Phrases<true> {
	return new Phrases(spellings(words).map((phrase) => [phrase, true]));
}
