import type { Token } from '../text/tokens';
import type { Lexicon, Numerals } from './lexicon';

export interface NumberReading {
	amount: number;
	next: number;
}

const GROUPED = /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3}){0,3})(?:(?!\2)[.,](\d{1,6}))?$/;
const MAX_NUMBER_TOKENS = 16;
const MAX_COMPOUND_LENGTH = 60;

/** A number in digits or in words. Digits that are no quantity, such as 007 or 1.2.3, give none. */
export function readNumber(
	tokens: Token[],
	at: number,
	lexicon: Lexicon,
): NumberReading | undefined {
	const token = tokens[at];
	if (token?.kind === 'word') {
		const readings = lexicon.numerals.flatMap((numerals) => readWords(tokens, at, numerals) ?? []);
		const reading = readings.sort((one, other) => other.next - one.next)[0];
		// "um" and "un" are articles or prepositions, in whichever language.
		return reading?.amount === 1 && !/^(eins|één)$/.test(token.key) ? undefined : reading;
	}
	if (token?.kind !== 'number') return undefined;
	let [digits, next] = [token.key, at + 1];
	while (/^[1-9]\d{0,2}$/.test(token.key) && isGroup(tokens, next, digits))
		digits += tokens[next++].key;
	const amount = parseDigits(digits, lexicon);
	if (amount === undefined) return undefined;
	const scale = tokens[next]?.kind === 'word' ? readNumber(tokens, next, lexicon) : undefined;
	const isScale = scale && [1e3, 1e6, 1e9].includes(scale.amount);
	return isScale ? { amount: amount * scale.amount, next: scale.next } : { amount, next };
}

/** "1 000" and "1'000". */
function isGroup(tokens: Token[], at: number, before: string): boolean {
	const isNext = tokens[at]?.start === tokens[at - 1].end + 1;
	return isNext && /^\d{1,12}$/.test(before) && /^\d{3}([.,]\d\d?)?$/.test(tokens[at].key);
}

/** Only before exactly three digits does the language say whether a mark is the decimal one. */
function parseDigits(digits: string, { language }: Lexicon): number | undefined {
	const plain = /^(0|[1-9]\d{0,14})(?:([.,])(\d{1,6}))?$/.exec(digits);
	const decimalMark = language && (language === 'en' ? '.' : ',');
	const [, whole, , fraction] = GROUPED.exec(digits) ?? [];
	if (plain && (!whole || plain[2] === decimalMark)) return +`${plain[1]}.${plain[3] ?? 0}`;
	return whole ? +`${whole.replace(/\D/g, '')}.${fraction ?? 0}` : undefined;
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

function sum(parts: number[]): number {
	let [total, group] = [0, 0];
	for (const part of parts) {
		if (part >= 1000) [total, group] = [total + (group || 1) * part, 0];
		else group = part === 100 ? (group || 1) * 100 : group + part;
	}
	return total + group;
}
