import { isUnspaced, type Token } from '../text/tokens';
import { HAN_DIGITS, type Lexicon, type Numerals } from './lexicon';

export interface NumberReading {
	amount: number;
	next: number;
}

/** India groups by hundreds above the first thousand: 1,25,000. */
const GROUPED = /^([1-9]\d{0,2}([.,])(?:\d{2,3}\2){0,3}\d{3})(?:(?!\2)[.,](\d{1,6}))?$/;
const MAX_NUMBER_TOKENS = 16;
const MAX_COMPOUND_LENGTH = 60;

/** A number in digits or in words. Digits that are no quantity, such as 007 or 1.2.3, give none. */
export function readNumber(
	tokens: Token[],
	at: number,
	lexicon: Lexicon,
): NumberReading | undefined {
	const token = tokens[at];
	if (token?.kind !== 'word' || isUnspaced(token)) return readScaled(tokens, at, lexicon);
	const readings = lexicon.numerals.flatMap((numerals) => readWords(tokens, at, numerals) ?? []);
	const reading = readings.sort((one, other) => other.next - one.next)[0];
	// "um" and "un" are articles or prepositions, in whichever language.
	return reading?.amount === 1 && !/^(eins|één)$/.test(token.key) ? undefined : reading;
}

/** Without what binary fractions add to a product: 1.1 * 3 is 3.3. */
export function exact(amount: number): number {
	return +amount.toPrecision(15);
}

/** "2.5 million", "1万2000", "2만 5천", "三十". */
function readScaled(tokens: Token[], from: number, lexicon: Lexicon): NumberReading | undefined {
	const parts: number[] = [];
	let next = from;
	for (let last = Infinity; next < from + MAX_NUMBER_TOKENS;) {
		const han = HAN_DIGITS.get(tokens[next]?.key);
		const digits = han ? { amount: han, next: next + 1 } : readDigits(tokens, next, lexicon);
		const scale = lexicon.scales.find(tokens, digits?.next ?? next);
		if (next === from && !digits && !/^[十百千]$/.test(tokens[from]?.key)) return undefined;
		const goesOn = tokens[next]?.glued || (digits && (scale || isUnspaced(tokens[next - 1])));
		if (next > from && (!goesOn || (digits?.amount ?? 0) >= last || !(digits ?? scale))) break;
		if (scale?.meanings[0] === last) break;
		if (digits) parts.push(digits.amount);
		next = scale?.next ?? digits!.next;
		if (!scale) break;
		last = scale.meanings[0];
		if (digits && parts.length === 1) parts[0] *= last;
		else multiply(parts, last);
	}
	return { amount: total(parts), next };
}

/** Only before exactly three digits does the language say whether a mark is the decimal one. */
export function readDigits(
	tokens: Token[],
	at: number,
	{ decimalMark }: Pick<Lexicon, 'decimalMark'>,
): NumberReading | undefined {
	if (tokens[at]?.kind !== 'number') return undefined;
	let [digits, next] = [tokens[at].key, at + 1];
	while (/^[1-9]\d{0,2}$/.test(tokens[at].key) && isGroup(tokens, next, digits))
		digits += tokens[next++].key;
	const [, above, below] = (tokens[next]?.glued && /^(\d)⁄(\d)$/.exec(tokens[next].key)) || [];
	if (above && /^\d{1,6}$/.test(digits))
		return { amount: +digits + +above / +below, next: next + 1 };
	const plain = /^(0\d?|[1-9]\d{0,14})(?:([.,])(\d{1,6}))?$/.exec(digits);
	const [, whole, , fraction] = GROUPED.exec(digits) ?? [];
	if (plain && (!whole || plain[2] === decimalMark)) {
		return { amount: +`${plain[1]}.${plain[3] ?? 0}`, next };
	}
	return whole ? { amount: +`${whole.replace(/\D/g, '')}.${fraction ?? 0}`, next } : undefined;
}

/** "1 000" and "1'000". */
function isGroup(tokens: Token[], at: number, before: string): boolean {
	const isNext = tokens[at]?.start === tokens[at - 1].end + 1;
	return isNext && /^\d{1,12}$/.test(before) && /^\d{3}([.,]\d\d?)?$/.test(tokens[at].key);
}

function readWords(tokens: Token[], from: number, numerals: Numerals): NumberReading | undefined {
	const compound = parseCompound(tokens[from].key, numerals);
	if (compound) return { amount: compound, next: from + 1 };

	const parts: number[] = [];
	let next = from;
	for (let at = from; at < from + MAX_NUMBER_TOKENS;) {
		const match = numerals.words.find(tokens, at);
		if (!match || !follows(match.meanings[0], parts.at(-1))) break;
		parts.push(match.meanings[0]);
		at = next = match.next;
		if (tokens[at]?.key === '-') at++;
		// Dutch and German put the ones first, so there "and" joins words only after a hundred.
		const mayJoin = match.meanings[0] >= (numerals.parts.length ? 100 : 20);
		if (mayJoin && numerals.joints.has(tokens[at]?.key)) at += tokens[at + 1]?.key === '-' ? 2 : 1;
	}
	return parts.length ? { amount: sum(parts), next } : undefined;
}

/** "twenty five" and "soixante-quinze" are one number, "five six" two. */
function follows(part: number, last: number | undefined): boolean {
	if (last === undefined) return true;
	if (part >= 100) return part !== last;
	if (last >= 100) return true;
	return last % 10 === 0 && last > 0 && part < (last === 60 || last === 80 ? 20 : 10);
}

/** "zweihundertfünfundvierzig", "ventotto". */
function parseCompound(word: string, { parts }: Numerals): number | undefined {
	const found: number[] = [];
	for (let rest = word.slice(0, MAX_COMPOUND_LENGTH); rest;) {
		const part = parts.find(([spelling]) => rest.startsWith(spelling));
		if (!part) return undefined;
		found.push(part[1]);
		rest = rest.slice(part[0].length);
	}
	return found.length > 1 && found[0] && found.at(-1) ? sum(found) : undefined;
}

function sum(words: number[]): number {
	const parts: number[] = [];
	for (const word of words) {
		if (word === 100 || word >= 1000) multiply(parts, word);
		else parts.push(word);
	}
	return total(parts);
}

/** A scale multiplies the smaller parts before it. */
function multiply(parts: number[], scale: number): void {
	const smaller = parts.splice(parts.findLastIndex((part) => part >= scale) + 1);
	parts.push((total(smaller) || 1) * scale);
}

function total(parts: number[]): number {
	return exact(parts.reduce((all, part) => all + part, 0));
}
