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

const MAX_LENGTH = 2000;
const MIN_WORDS = 2;
/** How far the best language must lead the second. */
const MIN_LEAD = 1.5;

let languagesByWord: Map<string, string[]> | undefined;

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
	languagesByWord ??= indexWords();
	const scores = new Map<string, { words: number; weight: number }>();
	for (const word of new Set(prose.toLowerCase().match(/[\p{L}\p{M}]{2,}/gu))) {
		const languages = languagesByWord.get(word) ?? [];
		for (const language of languages) {
			const { words, weight } = scores.get(language) ?? { words: 0, weight: 0 };
			scores.set(language, { words: words + 1, weight: weight + languages.length ** -0.5 });
		}
	}
	const [best, second] = [...scores].sort(([, one], [, other]) => other.weight - one.weight);
	if (!best) return undefined;
	const [language, { words, weight }] = best;
	const next = second?.[1] ?? { words: 0, weight: 0 };
	// The lists of other languages hold English words too, such as "start" and "at".
	const english = language === 'en' ? 0 : (scores.get('en')?.words ?? 0);
	const leads = words - english >= MIN_WORDS && words > next.words;
	return leads && weight >= MIN_LEAD * next.weight ? language : undefined;
}

function indexWords(): Map<string, string[]> {
	const index = new Map<string, string[]>();
	for (const language of BY_WORDS) {
		for (const word of STOP_WORDS[language])
			index.set(word, [...(index.get(word) ?? []), language]);
	}
	return index;
}
