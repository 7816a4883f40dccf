/** Birth dates, identity numbers and card codes look harmless, so only a label gives them away. */
import { anyOf } from './any-of';
import {
	BIRTH_LABELS,
	CARD_CODE_LABELS,
	IDENTITY_LABELS,
	LINKING_WORDS,
	MONTH_STEMS,
} from './scrub-words';

/** Punctuation, a hint such as "(dd/mm/yyyy)", and small words such as "number is". */
const LINK = String.raw`(?:[\s:：=#.,"'’*|_–-]|\([^()\n]{1,30}\)|${anyOf(...LINKING_WORDS)}(?!\p{L})){0,16}`;

function labelled(labels: string[], value: string, link = LINK): RegExp {
	const label = anyOf(...labels).replaceAll(' ', String.raw`[\s_-]?`);
	return new RegExp(String.raw`((?<![a-zà-ÿа-я])${label}(?![a-zà-ÿа-я])${link})(${value})`, 'giu');
}

const DAY = String.raw`\d\d?(?:st|nd|rd|th|er|º|\.)?`;
const MONTH = String.raw`${anyOf(...MONTH_STEMS)}\p{L}{0,9}\.?`;
const GAP = '(?:,? (?:of |de |del )?|[./-])?';
const YEAR = String.raw`(?:\d{4}|['’]?\d\d)`;
const DATE = `${anyOf(
	String.raw`\d{1,4} ?[./年년 -] ?\d\d? ?[./月월 -] ?\d{1,4}[日일]?`,
	`${DAY}${GAP}${MONTH}(?:${GAP}${YEAR})?`,
	`${MONTH}${GAP}${DAY}(?:${GAP}${YEAR})?`,
	String.raw`${DAY} \p{L}{3,12} \d{4}`,
	String.raw`(?:${MONTH} |\d\d?[./])?(?:19|20)\d\d`,
	String.raw`\d\d?[./]\d\d?|\d{6}|\d{8}`,
)}(?!\\d)`;

/** "born in Leeds on" names the place first. */
const PLACE = String.raw`(?: (?:in|à|a|en|em|te) [\p{L} -]{2,30}?,? (?:on|am|le|il|el|em|op)(?= ))?`;
const BIRTH_DATE = labelled(BIRTH_LABELS, DATE, PLACE + LINK);
/** Groups of letters and digits. `identityLength` decides where the number ends. */
const IDENTITY = labelled(
	IDENTITY_LABELS,
	String.raw`(?=(?:[a-z]{1,5}[ -])?[a-z]{0,9}\d)[a-z\d]{1,20}(?:[ ./-][a-z\d]{1,20}){0,7}`,
);
const CARD_CODE = labelled(CARD_CODE_LABELS, String.raw`\d{3,4}(?![.,/]?\d)`);
const CARD_CODE_FIRST = new RegExp(
	String.raw`(?<![\d.,/-]|\d )\d{3,4}(?= (?:\(|is the |ist der )(?:cvv|cvc|security code))`,
	'gi',
);
/** Behind a card's number, three digits are its code, whatever they are called. */
const AFTER_CARD =
	/(\[card\](?:[^\d[]{1,25}\d\d? ?[/.-] ?\d{2,4}[^\d[$€£#]{1,25}?|[\s,;/|]{1,4}(?:code:? )?))\d{3,4}(?![.,/]?\d| ?[$€£%]| (?:eur|usd|gbp|chf|dollar|pound))/giu;

export function scrubLabelled(text: string): string {
	return text
		.replace(BIRTH_DATE, '$1[birthdate]')
		.replace(IDENTITY, (found, label: string, value: string) => {
			const length = identityLength(value);
			return length > 0 ? `${label}[id]${value.slice(length)}` : found;
		})
		.replace(CARD_CODE, '$1[secret]')
		.replace(CARD_CODE_FIRST, '[secret]');
}

/** Runs once card numbers have become `[card]`. */
export function scrubCodeAfterCard(text: string): string {
	return text.replace(AFTER_CARD, '$1[secret]');
}

/** The number ends at the first ordinary word. A date or a year beside the label is none. */
function identityLength(value: string): number {
	const number = /^(?:[A-Za-z]{1,5}[ -])?(?:(?:[A-Za-z]*\d\w*|[A-Z]{1,5}\b)[ ./-]?)+/.exec(value);
	const whole = number?.[0].replace(/[ ./-]$/, '') ?? '';
	const isWords = /^[A-Za-z]?[a-z]+ /.test(whole) && !/^[a-z]{2} \d\d ?\d\d ?\d\d/.test(whole);
	const isDate = /^\d{1,4}([./-])\d\d?\1\d{1,4}$/.test(whole);
	return whole.replace(/\W/g, '').length >= 5 && !isWords && !isDate ? whole.length : 0;
}
