import { readPhone } from '../text/phone';
import { tokenize, type Token } from '../text/tokens';
import { readDate, readOrdinal, readWeekday } from './dates';
import { detectLanguage, lexiconFor, type Lexicon } from './lexicon';
import { kindOfUnit, readQuantity } from './quantities';
import type { Reader, ValueMatch, ValueKind } from './reading';
import { readTime } from './times';
import type { LanguageCode } from './words';

export interface Value {
	kind: ValueKind;
	/** The same for every spelling of the same value, in every language. */
	key: string;
	/** As written. */
	text: string;
	start: number;
}

export type FoundValue = Omit<Value, 'key'> & Omit<ValueMatch, 'next'>;

/** Digits of other scripts, fractions and the like. Only the same signs support them. */
const OTHER_NUMERAL = /^(?!\d)[\p{N}🔟💯]|[〇零一二三四五六七八九十百千万]/u;

/** A shorter word in capitals is an abbreviation, which a translation changes: VAT, TVA. */
const CODE_WORD = /\p{Lu}{5}/u;

/** The first that reads a value decides, so the particular ones come first. */
const READERS: Reader[] = [
	readAddress,
	readDate,
	readPhoneNumber,
	readPhrase,
	readWeekday,
	readTime,
	readQuantity,
	readOrdinal,
	readCode,
];

/** Every value that a text states, in order. */
export function valuesIn(text: string): Value[] {
	return findValues(text)
		.filter(({ isLoose }) => !isLoose)
		.map(({ kind, keys, text: written, start }) => ({ kind, key: keys[0], text: written, start }));
}

/** `usual` is the language to assume if the text's own words do not tell. */
export function findValues(text: string, usual?: LanguageCode): FoundValue[] {
	const lines = [...text.matchAll(/.+/g)].map((line) => tokensOf(line[0], line.index));
	const lexicon = lexiconFor(detectLanguage(lines.flat()) ?? usual);
	const values: FoundValue[] = [];
	let step = 0;
	for (const tokens of lines) {
		const numbersStep = /^[.)]$/.test(tokens[1]?.key) && [1, step + 1].includes(+tokens[0].key);
		if (numbersStep) step = +tokens[0].key;
		for (let at = 0; at < tokens.length;) {
			const idiom = lexicon.idioms.find(tokens, at);
			const reading = idiom ? undefined : firstReading(tokens, at, lexicon);
			if (reading) {
				const { next, ...value } = reading;
				if (at === 0 && numbersStep && value.kind === 'number') value.isLoose = true;
				const { start } = tokens[at];
				values.push({ ...value, start, text: text.slice(start, tokens[next - 1].end) });
			}
			at = (idiom ?? reading)?.next ?? at + 1;
		}
	}
	return values;
}

export function languageOf(text: string): LanguageCode | undefined {
	return detectLanguage(tokensOf(text, 0));
}

/** Parts "d'avril", and the "h30" of "15h30". */
function tokensOf(line: string, offset: number): Token[] {
	return tokenize(line, offset).flatMap((token) => {
		if (token.kind !== 'word' || !/['’]|^h\d\d$/.test(token.text)) return token;
		const parted = token.text.replace(/^h(?=\d)/, 'h ').replace(/['’]/g, ' ');
		const [first, ...rest] = tokenize(parted, token.start);
		const shift = parted.length - token.text.length;
		const moved = rest.map((part) => ({
			...part,
			start: part.start - shift,
			end: part.end - shift,
		}));
		return [{ ...first, glued: token.glued }, ...moved];
	});
}

function firstReading(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	for (const read of READERS) {
		const reading = read(tokens, at, lexicon);
		if (reading) return reading;
	}
	return undefined;
}

function readAddress(tokens: Token[], at: number): ValueMatch | undefined {
	const { kind, key } = tokens[at];
	if (kind === 'email') return { kind, keys: [key], next: at + 1 };
	if (kind === 'link') return { kind, keys: [key], implies: [key.split(/[/?#]/)[0]], next: at + 1 };
	// A host whose ending is in another script.
	const [dot, ending] = [tokens[at + 1], tokens[at + 2]];
	const isHost =
		kind === 'word' &&
		dot?.key === '.' &&
		dot.glued &&
		ending?.glued &&
		/^\P{Script=Latin}{2}/u.test(ending.key) &&
		ending.kind === 'word';
	return isHost ? { kind: 'link', keys: [`${key}.${ending.key}`], next: at + 3 } : undefined;
}

function readPhoneNumber(tokens: Token[], at: number): ValueMatch | undefined {
	const phone = readPhone(tokens, at);
	return phone && { kind: 'phone', keys: [phone.key], next: phone.next };
}

function readPhrase(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const firm = lexicon.phrases.find(tokens, at);
	const phrase = firm ?? lexicon.loosePhrases.find(tokens, at);
	if (!phrase) return undefined;
	const [, unit] = phrase.meanings[0].split(' ');
	const kind = unit ? kindOfUnit(unit) : 'time';
	return { kind, keys: phrase.meanings, isLoose: !firm, next: phrase.next };
}

/** Whatever else has a digit, and words in capitals. Only the same spelling supports them. */
function readCode(tokens: Token[], at: number): ValueMatch | undefined {
	const isPart = (token: Token | undefined): boolean =>
		!!token && (/^\p{Lu}+$|\d/u.test(token.text) || OTHER_NUMERAL.test(token.text));
	if (!isPart(tokens[at])) return undefined;
	let next = at + 1;
	while (tokens[next]?.glued) {
		if (tokens[next].kind !== 'mark' || isPart(tokens[next])) next++;
		else if (tokens[next].key === '-' && tokens[next + 1]?.glued && isPart(tokens[next + 1]))
			next += 2;
		else break;
	}
	const text = tokens
		.slice(at, next)
		.map((token) => (token.kind === 'mark' ? token.key : token.text))
		.join('');
	const followsCue = /(code|código|codice)$/.test(tokens[at - 1]?.key) && text.length > 2;
	const isWord = /^[\p{Lu}-]+$/u.test(text);
	if (isWord && !followsCue && !CODE_WORD.test(text)) {
		return { kind: 'code', keys: [`code ${text}`], isLoose: true, next: at + 1 };
	}
	return { kind: /\p{L}/u.test(text) ? 'code' : 'number', keys: [`code ${text}`], next };
}
