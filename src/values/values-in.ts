import { languageOf } from '../text/language';
import { readPhone } from '../text/phone';
import { isUnspaced, tokenize, type Token } from '../text/tokens';
import { date, orDate, readDate, readWeekday } from './dates';
import { HAN_DIGITS, lexiconFor, LIST_WORDS, type Lexicon } from './lexicon';
import { bare, quantity, readQuantity } from './quantities';
import type { FoundValue, Reader, ValueMatch, ValueKind } from './reading';
import { readTime } from './times';

export interface Value {
	kind: ValueKind;
	/** The same for every spelling of the same value, in every language. */
	key: string;
	/** As written. */
	text: string;
	start: number;
}

const FILE_NAME = /^[^/]+\.(pdf|docx?|xlsx?|pptx?|csv|txt|jpe?g|png|svg|eps|psd)$/;
/** "tot en met" is the longest way to say "to". */
const MAX_RANGE_GAP = 12;

/** The first that reads a value decides, so the particular ones come first. */
const READERS: Reader[] = [
	readAddress,
	readDate,
	readPhoneNumber,
	readPhrase,
	readTime,
	readQuantity,
	readCode,
	readWeekday,
	readOrdinal,
];

/** Every value that a text states, in order. */
export function valuesIn(text: string, language = languageOf(text)): Value[] {
	return findValues(text, language)
		.filter(({ isLoose }) => !isLoose)
		.map(({ kind, keys, text: written, start }) => ({ kind, key: keys[0], text: written, start }));
}

/** The values of a text, with those that may be none. `assumed` stands in for an unknown language. */
export function findValues(
	text: string,
	language: string | undefined,
	assumed?: string,
): FoundValue[] {
	const lexicon = lexiconFor(language, assumed);
	const values: FoundValue[] = [];
	let step = 0;
	for (const line of text.matchAll(/.+/g)) {
		const tokens = tokenize(line[0], line.index);
		const numbersStep = /^[.)]$/.test(tokens[1]?.key) && [1, step + 1].includes(+tokens[0].key);
		if (numbersStep) step = +tokens[0].key;
		for (let at = 0; at < tokens.length;) {
			const idiom = lexicon.idioms.find(tokens, at);
			const reading = idiom ? undefined : firstReading(tokens, at, lexicon);
			if (reading) {
				const { next, ...rest } = withDottedDate(reading, tokens[at]);
				const { start } = tokens[at];
				const value = { ...rest, start, text: text.slice(start, tokens[next - 1].end) };
				if (at === 0 && numbersStep && value.kind === 'number') value.isLoose = true;
				if (isPartOfWord(tokens[at], value)) value.isLoose = true;
				if (value.kind === 'weekday') addDaysBetween(values.at(-1), value, text);
				values.push(value);
			}
			at = (idiom ?? reading)?.next ?? at + 1;
		}
	}
	return values;
}

function firstReading(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	for (const read of READERS) {
		const reading = read(tokens, at, lexicon);
		if (reading) return reading;
	}
	return undefined;
}

/** "一緒", "十分" and "千葉" are words. Only a currency makes such a numeral certain. */
function isPartOfWord({ key }: Token, { kind, amounts }: FoundValue): boolean {
	const isNumeral = HAN_DIGITS.has(key) || /^[十百千]$/.test(key);
	return isNumeral && (kind !== 'money' || amounts?.[0] === 1);
}

/** "24.12" is a date too. */
function withDottedDate(reading: ValueMatch, { key }: Token): ValueMatch {
	const [, day, month] = /^([0-3]?\d)\.(0?[1-9]|1[0-2])$/.exec(key) ?? [];
	return day && reading.kind === 'number' ? orDate(reading, date(+day, +month)) : reading;
}

/** "Monday to Friday" supports Wednesday. */
function addDaysBetween(first: FoundValue | undefined, last: FoundValue, text: string): void {
	if (first?.kind !== 'weekday') return;
	const gap = text.slice(first.start + first.text.length, last.start);
	const joint = gap.length <= MAX_RANGE_GAP && gap.replace('.', '').trim().toLowerCase();
	if (joint === false || LIST_WORDS.has(joint) || /[\n,;、]/.test(gap)) return;
	const [from, to] = [+first.keys[0].slice(-1), +last.keys.at(-1)!.slice(-1)];
	const length = (to - from + 7) % 7;
	last.implies = Array.from({ length }, (_, at) => `weekday ${((from + at - 1) % 7) + 1}`);
}

function readAddress(tokens: Token[], at: number): ValueMatch | undefined {
	const { kind, key } = tokens[at];
	if (kind === 'email') return { kind, keys: [key], next: at + 1 };
	if (kind !== 'link') return undefined;
	if (FILE_NAME.test(key)) return { kind: 'code', keys: [key], next: at + 1 };
	return { kind, keys: [key], implies: [key.split(/[/?#]/)[0]], next: at + 1 };
}

/** Its key is its digits, as that of the same number without groups is. */
function readPhoneNumber(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const phone = readPhone(tokens, at);
	if (!phone || readQuantity(tokens, at, lexicon)?.kind === 'money') return undefined;
	const { digits, next } = phone;
	const isReference =
		tokens[at - 1]?.key === '#' || (next === at + 1 && !/^0(?!00)\d{8,13}$/.test(digits));
	// "100 250 500 1000" may be a row of a table.
	const conversions = /^[1-9]/.test(digits) ? tokens.slice(at, next).map(({ key }) => +key) : [];
	return { kind: isReference ? 'code' : 'phone', keys: [digits], conversions, next };
}

function readPhrase(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const firm = lexicon.phrases.find(tokens, at);
	const phrase = firm ?? lexicon.loosePhrases.find(tokens, at);
	if (!phrase) return undefined;
	const { meanings: keys, next } = phrase;
	const [amount, unit] = keys[0].split(' ');
	const time: ValueMatch = { kind: 'time', keys, amounts: [parseInt(amount)], next };
	return { ...(unit ? quantity(+amount, [unit], next) : time), isLoose: !firm };
}

/** "first" and "second" are often mere words. */
function readOrdinal(tokens: Token[], at: number, lexicon: Lexicon): ValueMatch | undefined {
	const ordinal = lexicon.ordinals.find(tokens, at);
	return ordinal && { ...bare(ordinal.meanings[0], ordinal.next, true), isLoose: true };
}

/** Whatever else has a digit: "B197", "WK-2041", "1.2.3". Only the same spelling supports it. */
function readCode(tokens: Token[], at: number): ValueMatch | undefined {
	const isPart = (token: Token | undefined): boolean =>
		token?.kind === 'number' || (/^[a-z]+$/.test(token?.key ?? '') && !isUnspaced(token));
	const isLoud = (token: Token | undefined): boolean =>
		token?.kind === 'number' || /^\p{Lu}+$/u.test(token?.text ?? '');
	// "x" is a times sign, and "kl15" a word with its space left out.
	if (!isLoud(tokens[at]) && !/^(?!x$|kl$)[a-z]{1,2}$/.test(tokens[at].key)) return undefined;
	let next = at + 1;
	while (tokens[next]?.glued && next < at + 12) {
		const isHyphen = tokens[next].key === '-' && tokens[next + 1]?.glued;
		if (isPart(tokens[next])) next++;
		else if (isHyphen && isLoud(tokens[next - 1]) && isLoud(tokens[next + 1])) next += 2;
		else break;
	}
	const parts = tokens.slice(at, next);
	const numbers = parts.filter(({ kind }) => kind === 'number').map(({ key }) => key);
	if (!numbers.length) return undefined;
	const key = parts.flatMap((part) => (part.kind === 'mark' ? [] : part.key)).join('');
	// "6A" may be six amperes, and "order WK-2041" is "order 2041".
	const isNumber = numbers.length === 1 && (tokens[at].kind === 'number' || numbers[0].length > 3);
	return { kind: 'code', keys: [`code ${key}`], amounts: isNumber ? [+numbers[0]] : [], next };
}
