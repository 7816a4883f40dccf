import type { Language } from '../../../languages/language';
import { isHyphen, type Token } from '../../../text/tokens';

export interface NumberReading {
	/** Undefined for digits that are no quantity in this language, such as 007 or 1.2.3. */
	amount: number | undefined;
	/** The index of the next token. */
	next: number;
}

const WITH_DECIMAL_POINT = /^(0|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d{1,6})?$/;
const WITH_DECIMAL_COMMA = /^(0|[1-9]\d{0,14}|[1-9]\d{0,2}(\.\d{3}){1,4})(,\d{1,6})?$/;
const MAX_NUMBER_WORDS = 12;

/** Reads a number in digits or in words. */
export function readNumber(
	tokens: Token[],
	at: number,
	language: Language,
): NumberReading | undefined {
	const token = tokens[at];
	if (token?.kind !== 'number') return token && readWords(tokens, at, language);
	const amount = parseDigits(token.key, language);
	const scale = language.numbers.get(tokens[at + 1]?.key) ?? 0;
	if (amount !== undefined && scale >= 1000) return { amount: amount * scale, next: at + 2 };
	return { amount, next: at + 1 };
}

function parseDigits(digits: string, { pack }: Language): number | undefined {
	if (pack.values?.decimalMark === ',') {
		return WITH_DECIMAL_COMMA.test(digits)
			? +digits.replaceAll('.', '').replace(',', '.')
			: undefined;
	}
	if (!pack.values && /\D/.test(digits)) return undefined;
	return WITH_DECIMAL_POINT.test(digits) ? +digits.replaceAll(',', '') : undefined;
}

function readWords(tokens: Token[], from: number, language: Language): NumberReading | undefined {
	const compound = parseCompound(tokens[from].key, language);
	if (compound !== undefined) return { amount: compound, next: from + 1 };

	let [total, group, next] = [0, 0, from];
	// The largest number that may still follow: "twenty five" is one number, "five six" two.
	let room = Infinity;
	for (let at = from; at < from + MAX_NUMBER_WORDS; at++) {
		const afterScale = at > from && room >= 99;
		const isJoint =
			isHyphen(tokens, at) || (afterScale && language.roles.get(tokens[at]?.key) === 'and');
		if (isJoint && at === next && at > from) continue;
		const value = language.numbers.get(tokens[at]?.key);
		if (value === undefined || (value < 100 && value > room)) break;
		if (value >= 1000) [total, group, room] = [total + (group || 1) * value, 0, 999];
		else if (value === 100) [group, room] = [(group || 1) * 100, 99];
		else [group, room] = [group + value, value >= 20 ? 9 : -1];
		next = at + 1;
	}
	return next > from ? { amount: total + group, next } : undefined;
}

/** "zweihundertfünfundvierzig": thousands, hundreds, then the ones before the tens. */
function parseCompound(word: string, language: Language): number | undefined {
	const joint = language.pack.grammar?.numberJoint;
	const { values } = language.pack;
	if (!joint || !values || word.length > 60) return undefined;

	// Inside a compound, "eins" loses its last letter.
	const simple = (part: string): number | undefined =>
		language.numbers.get(part) ?? (language.numbers.get(`${part}s`) === 1 ? 1 : undefined);
	const parse = (part: string): number => {
		for (const [name, scale] of [
			[values.thousand, 1000],
			[values.hundred, 100],
		] as const) {
			const at = part.indexOf(name);
			if (at < 0) continue;
			const rest = part.slice(at + name.length);
			return (at ? parse(part.slice(0, at)) : 1) * scale + (rest ? parse(rest) : 0);
		}
		const [ones, tens, ...more] = part.split(joint);
		if (tens === undefined) return simple(ones) ?? NaN;
		return more.length ? NaN : (simple(ones) ?? NaN) + (simple(tens) ?? NaN);
	};
	const amount = simple(word) === undefined ? parse(word) : NaN;
	return Number.isNaN(amount) ? undefined : amount;
}
