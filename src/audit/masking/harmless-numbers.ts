import { anyOf } from './any-of';
import { CURRENCY_WORDS, MONTH_WORDS } from './scrub-words';

const YEAR = String.raw`(?:19|20)\d\d`;
const MONTH = String.raw`(?:0?[1-9]|1[0-2])`;
const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const DAY_AND_MONTH = anyOf(`${DAY}[./-]${MONTH}`, `${MONTH}[./-]${DAY}`);
/** Forms that a phone number's last groups could take count only where no group comes before. */
const ALONE = String.raw`(?<![\d)]\s)`;
const LAST = String.raw`(?!\s\d)`;

const DATE = anyOf(
	`${YEAR}[./-]${MONTH}[./-]${DAY}`,
	`${DAY_AND_MONTH}[./-]${YEAR}`,
	String.raw`${DAY}\. ${MONTH}\. ${YEAR}`,
	String.raw`${ALONE}${YEAR}\. ${MONTH}\. ${DAY}`,
	String.raw`${ALONE}${DAY_AND_MONTH}[./]\d\d`,
	String.raw`${ALONE}${DAY}[./]${MONTH}\.?(?= ?[–-] ?${DAY_AND_MONTH}(?!\d))`,
	`${ALONE}${MONTH}/${YEAR}`,
	String.raw`(?<=\d{12} )${MONTH}/\d\d${LAST}`, // A card's expiry.
	String.raw`(?<=\b${anyOf(...MONTH_WORDS)}\.? )(?:${DAY}(?:[–-]${DAY})?,? )?${YEAR}`,
);
const TIME = String.raw`[0-2]?\d:[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?(?: ?[+-][01]\d:?[0-5]\d)?`;

const CURRENCY = anyOf(/\p{Sc}/u, String.raw`(?<!\p{L})${anyOf(...CURRENCY_WORDS)}(?!\p{L})`);
const CENTS = String.raw`[.,]\d{1,2}`;
const SUM = anyOf(String.raw`\d{1,3}(?:[\s.,'’]\d{3}){1,3}${LAST}`, /\d{1,9}/) + `(?:${CENTS})?`;
const AMOUNT = anyOf(
	String.raw`(?<=${CURRENCY}\.?\s?)(?!0\d)${SUM}(?: ?[–-] ?(?!0)${SUM})?`,
	String.raw`${ALONE}(?!0\d)${SUM}(?:\s?[–-]\s?${SUM})?(?=\s?(?:${CURRENCY}|%)(?!\s?\d))`,
	String.raw`\d{1,3}(?:[,'’]\d{3}){1,4}(?:\.\d{1,2})?`,
	String.raw`[1-9]\d{0,2}(?:[.\s]\d{3}){1,3},\d\d`,
	String.raw`${ALONE}[1-9](?:\.\d{3}){2}`,
	String.raw`${ALONE}[1-9]\d{0,2}(?:[.\s]000){2,3}${LAST}`,
	String.raw`(?!0\d\d)\d{1,7}${CENTS}`,
	String.raw`${ALONE}\d\.\d{3,15}${LAST}`,
);

const ROUND = String.raw`\d{1,2}00`;
const RANGE = anyOf(
	String.raw`${ALONE}${YEAR}(?: ?[–/-] ?${YEAR}| ${YEAR}){1,9}${LAST}`,
	`${ALONE}${ROUND} ?[–-] ?${ROUND}${LAST}`,
);
const MAIL_STATUS = String.raw`[245]\d\d[ -][245]\.\d{1,3}\.\d{1,3}`;
/** As `10.0.19045`. No phone number has a lone zero for its second group. */
const VERSION = String.raw`${ALONE}[1-9]\d{0,2}\.0(?:\.\d{1,5}){1,2}${LAST}`;
export const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;

const ONE = anyOf(DATE, TIME, AMOUNT, RANGE, MAIL_STATUS, VERSION);

/** Dates, times, prices and the like, alone or as a range, and never part of a longer number. */
export const HARMLESS_NUMBER = new RegExp(
	anyOf(
		UUID,
		String.raw`(?=\d)(?<![\d+]|\d[./-])${ONE}(?:[–/-]${anyOf(DATE, TIME, `\\d{1,7}${CENTS}`)})?(?![./-]?\d)`,
	),
	'giu',
);
