import { HARMLESS_NUMBER } from './harmless-numbers';
import { FILLER_WORDS, PHONE_WORDS, REFERENCE_WORDS } from './scrub-words';

const FEWEST_DIGITS = 7;
const FEWEST_LABELLED_DIGITS = 5;

const GAP = String.raw`(?:[\p{Zs}\p{Pd}\p{Cf}\t./()（）−·_]|%20){1,3}`;
const EXTENSION = String.raw`(?: ?(?:x|ext\.?) ?\d{1,6})?`;
const DIGIT_RUN = new RegExp(
	String.raw`(?:\(?[+＋] ?|[(（](?=\p{Nd}{1,5}[)）]))?\p{Nd}(?:(?:${GAP})?\p{Nd}){4,255}${EXTENSION}`,
	'giu',
);

const SOCIAL_SECURITY = /^\d{3}([ .-])\d\d\1\d{4}$/;
const NORTH_AMERICAN = /^\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}$/;
const COMPACT_DATE = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:[_-]\d{4,6})?$/;
const CODE_PREFIX = /(?:^|[^A-Za-z])[A-Z]{2,5}-?$/;

const phoneWords = new Set(PHONE_WORDS);
const referenceWords = new Set(REFERENCE_WORDS);
const fillerWords = new Set(FILLER_WORDS);

/**
 * Phone numbers are written in too many ways to list, so the rule runs the other way: seven digits
 * in a row or in groups go, unless they are known to be something harmless.
 */
export function scrubNumbers(text: string): string {
	DIGIT_RUN.lastIndex = 0;
	if (!DIGIT_RUN.test(text)) return text;

	let scrubbed = '';
	let done = 0;
	for (const harmless of text.matchAll(HARMLESS_NUMBER)) {
		if (phoneWords.has(labelBefore(text, harmless.index)) && isDialable(harmless[0])) continue;
		scrubbed += scrubRuns(text, done, harmless.index) + harmless[0];
		done = harmless.index + harmless[0].length;
	}
	return scrubbed + scrubRuns(text, done, text.length);
}

/** After "phone", `2019-2024` and `20.000.000` are no range and no amount. */
function isDialable(number: string): boolean {
	return /^\d+[ -]\d+$|^\d+(?:[. ]\d{3}){2,}$/.test(number);
}

function scrubRuns(text: string, start: number, end: number): string {
	return text.slice(start, end).replace(DIGIT_RUN, (run: string, offset: number) => {
		return placeholderFor(run, text, start + offset) ?? run;
	});
}

function placeholderFor(run: string, text: string, at: number): string | undefined {
	const digits = run.replace(/\P{Nd}/gu, '');
	const label = labelBefore(text, at);
	if (phoneWords.has(label)) return digits.length >= FEWEST_LABELLED_DIGITS ? '[phone]' : undefined;
	if (digits.length < FEWEST_DIGITS) return undefined;
	if (/^\(?[+＋]/.test(run) || NORTH_AMERICAN.test(run)) return '[phone]';
	if (SOCIAL_SECURITY.test(run)) return '[ssn]';
	if (isCardNumber(digits)) return '[card]';
	if (COMPACT_DATE.test(run)) return undefined;

	// Only one unbroken word counts as a reference, so a number that follows it is not let through.
	const isReference = referenceWords.has(label) || hasCodePrefix(text, at);
	return isReference && digits.length <= 17 && !/[\s(]/.test(run) ? undefined : '[number]';
}

/** As in `INV-2026-00417`. A bare run of capitals is not enough: it could be `SSN` or a passport. */
function hasCodePrefix(text: string, at: number): boolean {
	const before = text.slice(Math.max(0, at - 7), at);
	return before.endsWith('-') && CODE_PREFIX.test(before) && !before.endsWith('SSN-');
}

/** The word that introduces the number at `at`, as `order` does in "Order no. 123". */
function labelBefore(text: string, at: number): string {
	const before = text.slice(Math.max(0, at - 40), at).toLowerCase();
	const words = before.match(/[\p{L}\p{N}]+|[,;!?\]]/gu) ?? [];
	return words.findLast((word) => !fillerWords.has(word)) ?? '';
}

/** ISO/IEC 7812: 12 to 19 digits that pass the Luhn check. */
function isCardNumber(digits: string): boolean {
	if (digits.length < 12 || digits.length > 19) return false;
	let sum = 0;
	for (let place = 0; place < digits.length; place++) {
		const digit = Number(digits[digits.length - 1 - place]) * (place % 2 === 1 ? 2 : 1);
		sum += digit > 9 ? digit - 9 : digit;
	}
	return sum % 10 === 0;
}
