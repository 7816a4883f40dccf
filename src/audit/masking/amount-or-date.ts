import { anyOf } from './any-of';
import { CURRENCY_WORDS } from './scrub-words';

const MAX_LENGTH = 40;
/** Nine digits make a social security number or a phone number. */
const MAX_BARE_DIGITS = 8;

const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?$/;
const UNIT = anyOf(/\p{Sc}|%/u, ...CURRENCY_WORDS);
const WHOLE = anyOf(/[1-9]\d{0,2}(?:[\s.,'’]\d{3}){1,3}/, /0|[1-9]\d{0,11}/);
const AMOUNT = new RegExp(String.raw`^-?(${UNIT}\s?)?-?(${WHOLE})([.,]\d+)?(\s?${UNIT})?$`, 'iu');

/** True if that is all the text holds, so that it has no room for a name or a sentence. */
export function isAmountOrDate(text: string): boolean {
	if (text.length > MAX_LENGTH) return false;
	if (ISO_DATE.test(text)) return true;
	const [found, before, whole, fraction, after] = AMOUNT.exec(text.trim()) ?? [];
	if (!found) return false;
	const hasCents = fraction !== undefined && fraction.length <= 3;
	const digits = whole.replace(/\D/g, '').length;
	// `202.555.0143` would otherwise pass as thousands with a fraction.
	if (fraction && !hasCents && digits < whole.length) return false;
	return Boolean(before || after || hasCents) || digits <= MAX_BARE_DIGITS;
}
