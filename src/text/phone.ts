import type { Token } from './tokens';

/** A country code, a leading zero, or groups that no amount has. "100-1000" is a range. */
const PHONE_SHAPE =
	/^(\+\d|\(?0\d|\(\d{2,3}\)|(1-)?\d{3}-\d{3,4}-\d{4}$|(?!\d\d0-\d*0$)\d{3}-\d{4}$|\d{3}\.\d{3}\.\d{4}$|\d{5} \d{5}$|(?=.{11})\d{2,4}( \d{2,4}){2,4}$)/;
const PHONE_SIGNS = new Set('+()-/');
const MAX_PHONE_TOKENS = 14;

/** Only the grouping may differ. With or without a country code, it is another number. */
export function readPhone(
	tokens: Token[],
	from: number,
): { digits: string; next: number } | undefined {
	// In "800+1200+3000" the sign adds.
	if (tokens[from].glued && tokens[from - 1].kind === 'number') return undefined;
	let [text, written, next] = ['', '', from];
	for (let at = from; at < Math.min(tokens.length, from + MAX_PHONE_TOKENS); at++) {
		const { kind, key, glued } = tokens[at];
		const isGroup = kind === 'number' && /^(\d+|\d{3}\.\d{3}\.\d{4})$/.test(key);
		if (!isGroup && (!PHONE_SIGNS.has(key) || (key === '+' && /\d/.test(text)))) break;
		// A bracket after a whole number opens a remark: "0113 496 0274 (9am to 5pm)".
		if (key === '(' && written.length > 7) break;
		text += glued || at === from ? key : ` ${key}`;
		if (isGroup) [written, next] = [text, at + 1];
	}
	const digits = written.replace(/[^\d+]/g, '');
	const hasOpenBracket = written.startsWith('(') && !/^\([^)]{1,6}\)/.test(written);
	const isPhone = digits.length >= 7 && !hasOpenBracket && PHONE_SHAPE.test(written);
	return isPhone ? { digits, next } : undefined;
}
