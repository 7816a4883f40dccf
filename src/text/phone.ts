import type { Token } from './tokens';

const PHONE_SHAPE = /^(\+|\(?0|\(\d{3}\)|(1-)?\d{3}-\d{3,4}\b|\d{3}\.\d{3}\.\d{4}$)/;
const PHONE_SIGNS = new Set('+()-/');
const MAX_PHONE_TOKENS = 14;

/** Only the grouping may differ. With or without a country code, it is another number. */
export function readPhone(
	tokens: Token[],
	from: number,
): { type: 'phone'; key: string; next: number } | undefined {
	let [text, number, next] = ['', '', from];
	for (let at = from; at < Math.min(tokens.length, from + MAX_PHONE_TOKENS); at++) {
		const { kind, key } = tokens[at];
		const isGroup = kind === 'number' && /^(\d+|\d{3}\.\d{3}\.\d{4})$/.test(key);
		if (!isGroup && !PHONE_SIGNS.has(key)) break;
		// A bracket after a whole number opens a remark: "0113 496 0274 (9am to 5pm)".
		if (key === '(' && number.length >= 7) break;
		text += key;
		if (isGroup) [number, next] = [text.replace(/[^\d+]/g, ''), at + 1];
	}
	const hasOpenBracket = text.startsWith('(') && !/^\([^)]{1,6}\)/.test(text);
	if (number.length < 7 || hasOpenBracket || !PHONE_SHAPE.test(text)) return undefined;
	return { type: 'phone', key: `phone ${number}`, next };
}
