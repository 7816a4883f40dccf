import { anyOf } from './any-of';
import { HARMLESS_NUMBER } from './harmless-numbers';
import { FILLER_WORDS, NUMBER_WORDS, PHONE_WORDS, REFERENCE_WORDS } from './scrub-words';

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
/** How the smallest countries write their six-digit numbers. */
const THREE_PAIRS = /^\d\d \d\d \d\d$/;

const REFERENCE_LABEL = new RegExp(
	String.raw`(?<![a-z])${anyOf(...REFERENCE_WORDS)}(?:[ -]?${anyOf(...NUMBER_WORDS)}\.?)?(?: is)?[ :#=-]{0,3}$`,
	'i',
);
/** As in `INV-2026-00417`. Capitals with no hyphen are not enough: passports have those. */
const CODE_PREFIX = /(?<![A-Za-z])(?!SSN)[A-Z]{3,5}-$/;

const phoneWords = new Set(PHONE_WORDS);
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
		if (isDialable(harmless[0]) && endsInPhoneWord(textBefore(text, harmless.index))) continue;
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
	const before = textBefore(text, at);
	if (endsInPhoneWord(before))
		return digits.length >= FEWEST_LABELLED_DIGITS ? '[phone]' : undefined;
	if (THREE_PAIRS.test(run)) return '[number]';
	if (digits.length < FEWEST_DIGITS) return undefined;
	if (/^\(?[+＋]/.test(run) || NORTH_AMERICAN.test(run)) return '[phone]';
	if (SOCIAL_SECURITY.test(run)) return '[ssn]';
	if (isCardNumber(digits)) return '[card]';
	if (COMPACT_DATE.test(run)) return undefined;

	// Only one unbroken word counts as a reference, so a number that follows it is not let through.
	const isReference = REFERENCE_LABEL.test(before) || CODE_PREFIX.test(before);
	return isReference && digits.length <= 17 && !/[\s(]/.test(run) ? undefined : '[number]';
}

function textBefore(text: string, at: number): string {
	return text.slice(Math.max(0, at - 40), at);
}

/** As "Tel. no." and "call me at" do. */
function endsInPhoneWord(before: string): boolean {
	const words = before.toLowerCase().match(/[\p{L}\p{N}]+|[,;!?\]]/gu) ?? [];
	return phoneWords.has(words.findLast((word) => !fillerWords.has(word)) ?? '');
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
