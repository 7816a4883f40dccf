/** Tells a plain alternative that says what the HTML says from one that only fills its place. */
import { asksQuestion } from './notices/opening';

const MAX_STAND_IN_CHARS = 600;
const MARKUP =
	/<\/(?:p|div|span|a|b|td|li|font|strong|style|body|html)>|<br ?\/?>|&(?:nbsp|amp|quot|#\d+|[a-z](?:uml|acute));|\{\s*[a-z-]+ ?:[^{}]{1,200}[;}]/i;
const ABOUT_DISPLAY = /html|mime|browser|navigateur|navegador|https?:/i;

export function looksBlank(text: string): boolean {
	return !/[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800\ufffc]/u.test(text);
}

/** Spares most mail the conversion of its HTML. */
export function mayBeStandIn(plain: string): boolean {
	return plain.length <= MAX_STAND_IN_CHARS || MARKUP.test(plain);
}

/** Stand-ins come in every language, so they are known by what they lack. */
export function isStandIn(plain: string, rich: string): boolean {
	// A customer who asks about markup has it in both.
	if (!plain || (MARKUP.test(plain) && !MARKUP.test(rich))) return true;
	const [has, wanted] = [new Set(wordsOf(plain)), wordsOf(rich)];
	const lacksQuestion = asksQuestion(rich) && !asksQuestion(plain);
	const share = wanted.filter((word) => has.has(word)).length / wanted.length;
	if (share >= (lacksQuestion ? 0.9 : 0.5)) return false;
	if (asksQuestion(plain)) return ABOUT_DISPLAY.test(plain) && !ABOUT_DISPLAY.test(rich);
	return lacksQuestion || rich.length > plain.length || ABOUT_DISPLAY.test(plain);
}

function wordsOf(text: string): string[] {
	return text.replace(/https?:\S+/g, '').match(/\p{L}{3,}/gu) ?? [];
}
