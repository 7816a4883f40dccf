import STOP_WORDS from 'stopwords-iso';

/** Languages that their script tells. Kanji count as Japanese only beside kana. */
const BY_SCRIPT = Object.entries({
	ko: 'Hangul',
	el: 'Greek',
	he: 'Hebrew',
	th: 'Thai',
	bn: 'Bengali',
	ta: 'Tamil',
	te: 'Telugu',
	gu: 'Gujarati',
	ka: 'Georgian',
	hy: 'Armenian',
}).map(([language, script]) => ({ language, letters: new RegExp(`\\p{sc=${script}}`, 'gu') }));

/** Languages that share a script, and that their commonest words tell. */
const BY_WORDS =
	`en de fr es it pt nl sv da no fi et lv lt pl cs sk sl hr hu ro tr ca id vi tl sw af
	ru uk bg ar fa ur hi mr`.split(/\s+/) as (keyof typeof STOP_WORDS)[];

/** The English list holds those of the internet, such as "kr" and "fr". */
const COUNTRY_CODE = /^(?!a[mnst]|b[ey]|do|go|[hmw]e|i[fnst]|my|[nst]o|o[fnr]|u[ps])..$/;

const MAX_LENGTH = 2000;
const MIN_WORDS = 2;
/** How far the best language must lead the second. */
const MIN_LEAD = 1.5;

/** Of a text's words in plain Latin letters. A few among many may be there by chance. */
const MIN_SHARE = 0.2;
/** A letter that more languages have tells nothing. */
const MAX_LANGUAGES_OF_LETTER = 3;

/** By stop word, and by each letter beyond ASCII that the stop words have. */
let index: Map<string, string[]> | undefined;

/** The two-letter code of a text's language, or undefined where the text leaves a doubt. */
export function languageOf(text: string): string | undefined {
	const prose = text
		.slice(0, MAX_LENGTH)
		.normalize('NFC')
		.split(/\s+/)
		.map((word) => word.replace(/(?:https?:\/\/|www\.|@)[!-~]+/g, ''))
		.join(' ');
	const count = (letters: RegExp): number => prose.match(letters)?.length ?? 0;
	const half = count(/\p{L}/gu) / 2;
	const [han, kana] = [count(/\p{sc=Han}/gu), count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu)];
	// One of these signs says as much as several letters.
	if (han + kana > half / 2) return kana > han / 10 ? 'ja' : isChinese(prose) ? 'zh' : undefined;
	return BY_SCRIPT.find(({ letters }) => count(letters) > half)?.language ?? byWords(prose);
}

/** A Japanese heading may have no kana either. */
function isChinese(prose: string): boolean {
	const words = STOP_WORDS.zh.filter((word) => /\p{L}/u.test(word) && prose.includes(word));
	return words.length >= MIN_WORDS;
}

function byWords(prose: string): string | undefined {
	const scores = new Map<string, { words: number; weight: number }>();
	const all = new Set(prose.match(/[\p{L}\p{M}]{2,}/gu));
	for (const word of all) {
		const languages = languagesOf(word);
		for (const language of languages) {
			const { words, weight } = scores.get(language) ?? { words: 0, weight: 0 };
			scores.set(language, { words: words + 1, weight: weight + languages.length ** -0.5 });
		}
	}
	const [best, second] = [...scores].sort(([, one], [, other]) => other.weight - one.weight);
	if (!best) return undefined;
	const [language, { words, weight }] = best;
	const next = second?.[1] ?? { words: 0, weight: 0 };
	const plain = [...all].filter((word) => /^[a-z]+$/i.test(word)).length;
	// The English list holds "ring", and other lists hold "start" and "at".
	const accented = [...all].filter((word) => /^\p{Ll}/u.test(word) && /[^a-z]/i.test(word)).length;
	const against = language === 'en' ? accented : (scores.get('en')?.words ?? 0);
	const leads = words - against >= MIN_WORDS && words > next.words && words >= MIN_SHARE * plain;
	return leads && weight >= MIN_LEAD * next.weight ? language : undefined;
}

/** The letters of a word with a capital may be those of a foreign name. */
function languagesOf(word: string): string[] {
	const known = (index ??= indexWords());
	const [rarest = []] = [...(/^\p{Lu}/u.test(word) ? '' : word)]
		.map((letter) => known.get(letter) ?? [])
		.filter(({ length }) => length && length <= MAX_LANGUAGES_OF_LETTER)
		.sort((one, other) => one.length - other.length);
	return known.get(word.toLowerCase()) ?? rarest;
}

function indexWords(): Map<string, string[]> {
	const known = new Map<string, string[]>();
	for (const language of BY_WORDS) {
		const words = STOP_WORDS[language].filter((it) => language !== 'en' || !COUNTRY_CODE.test(it));
		// The Lithuanian list has lost its accents. In other scripts a short list lacks common letters.
		const spelling = language === 'lt' ? 'ąčęėįšųūž' : words.join('');
		const letters = new Set(spelling.match(/(?![a-z])(?=\p{sc=Latin})\p{Ll}/gu));
		for (const key of [...words.filter(({ length }) => length > 1), ...letters]) {
			known.set(key, [...(known.get(key) ?? []), language]);
		}
	}
	return known;
}
