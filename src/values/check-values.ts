import { languageOf } from '../text/language';
import { Calendar } from './calendar';
import { lexiconFor } from './lexicon';
import { bare, quantity } from './quantities';
import type { FoundValue, ValueKind, ValueMatch } from './reading';
import { ANY_CURRENCY, Sums, type Sum, type Term } from './sums';
import { Support, valuesOfAll } from './support';
import { findValues } from './values-in';

export interface ValueFault {
	kind: 'unsupportedValue' | 'wrongSum';
	/** The value as the reply writes it, or the sum. */
	text: string;
	/** The value's offset in the reply. */
	start?: number;
	message: string;
}

export interface ValueCheck {
	reply: string;
	/** The cited facts with their headings and links, the records, and the signature. */
	facts: string[];
	/** Words that are known to stand in the mail. */
	quotations: string[];
	sums: Sum[];
	/** The whole mail. It supports nothing, and shows that a quoted "300" was cut from "£300". */
	mail?: string;
	customerName?: string;
	/** As 2026-12-31. */
	today?: string;
	/** The reply's. */
	language?: string;
	factsLanguage?: string;
}

/** What only the business can say, with its name in a message. */
const ONLY_FROM_FACTS: Partial<Record<ValueKind, string>> = {
	money: 'A price',
	percent: 'A percentage',
	link: 'A link',
	email: 'An email address',
	phone: 'A phone number',
};

const MAX_SMALL_COUNT = 12;
const MAX_GREETING_LENGTH = 60;
const MAX_SHOWN_LENGTH = 120;
/** A longer text from a customer would only cost time. */
const MAX_MAIL_LENGTH = 20_000;

/** The wrong sums of a plan, and the values in its reply that nothing supports. */
export function checkValues(input: ValueCheck): ValueFault[] {
	const { reply } = input;
	const factsLanguage = input.factsLanguage ?? languageOf(input.facts.join('\n'));
	const language = input.language ?? languageOf(reply);
	const values = findValues(reply, language, factsLanguage);
	const facts = valuesOfAll(input.facts, factsLanguage, language);
	const { quoted, prices } = readMail(input, language ?? factsLanguage);

	const given = quoted.flatMap(({ amounts = [], conversions = [] }) => [
		...amounts,
		...conversions,
	]);
	const sums = new Sums(facts, new Set(given), prices);
	const wrongSums = input.sums.flatMap((sum): ValueFault[] => {
		const cause = sums.check(sum);
		const text = `${sum.expression} = ${sum.result}`.slice(0, MAX_SHOWN_LENGTH);
		return cause
			? [{ kind: 'wrongSum', text, message: `The sum "${text}" is wrong. ${cause}` }]
			: [];
	});

	const calendar = new Calendar(input.today);
	const stated = [...facts, ...sums.terms.flatMap(pricesOf)];
	const known = [
		...stated,
		...quoted,
		...calendar.comingDays(),
		...calendar.deadlines(quoted, facts),
	];
	const [fromFacts, fromAll] = [new Support(stated), new Support(known)];
	const dates = values.filter((value) => fromAll.has(value));
	const support = new Support([...known, ...calendar.weekdaysOf([...quoted, ...dates])]);
	const counts = new Support(
		sums.terms.filter((term) => term.mayBeCount).map((term) => bare(term.amount.toNumber(), 0)),
	);
	const { hasWords } = lexiconFor(language, factsLanguage);
	const lacking = new Set(support.lacking(values));
	const unsupported = values.filter((value) => {
		if (value.kind in ONLY_FROM_FACTS) return !value.isLoose && !fromFacts.has(value);
		if (!lacking.has(value) || isGreetedName(value, reply, input.customerName)) return false;
		if (!['number', 'duration', 'measure'].includes(value.kind)) return true;
		return !counts.has(value) && !isSmallCount(value, prices, hasWords);
	});
	return [...wrongSums, ...unsupported.map(faultOf)];
}

/** The values that the quotations may lend, and the amounts that the mail names as prices. */
function readMail(
	{ quotations, mail = '' }: ValueCheck,
	language: string | undefined,
): { quoted: FoundValue[]; prices: Set<number> } {
	const read = (texts: string[]): FoundValue[] =>
		valuesOfAll(
			texts.map((text) => text.slice(0, MAX_MAIL_LENGTH)),
			language,
		);
	const values = read(quotations);
	const prices = new Set(
		[...values, ...read([mail])]
			.filter(({ kind, isLoose }) => (kind === 'money' || kind === 'percent') && !isLoose)
			.flatMap(({ amounts = [] }) => amounts),
	);
	const isPrice = ({ kind, amounts: [amount] = [] }: FoundValue): boolean =>
		kind === 'number' && prices.has(amount) && !isSmall(amount);
	const quoted = values.filter((value) => !(value.kind in ONLY_FROM_FACTS) && !isPrice(value));
	return { quoted, prices };
}

function pricesOf({ amount, currencies, mayBePercent, isFounded }: Term): ValueMatch[] {
	if (!isFounded) return [];
	const number = amount.toNumber();
	const named = currencies.filter((currency) => currency !== ANY_CURRENCY);
	const percentages = mayBePercent && number < 1 ? [amount.times(100).toNumber()] : [number];
	return [
		...(named.length ? [quantity(number, named, 0)] : []),
		...(!named.length && currencies.length ? [bare(number, 0)] : []),
		...(mayBePercent
			? percentages.map((it) => ({ ...quantity(it, ['%'], 0), conversions: [] }))
			: []),
	];
}

function isSmall(amount: number): boolean {
	return Number.isInteger(amount) && amount >= 0 && amount <= MAX_SMALL_COUNT;
}

/**
 * "3 nights" may follow from two dates, and "2 adults" from "my wife and I". A measure or a number of
 * working days follows from nothing, but the mail may have it in words that are not read.
 */
function isSmallCount(
	{ kind, keys, text, amounts: [amount] = [] }: FoundValue,
	prices: Set<number>,
	readsWords: boolean,
): boolean {
	// "5.00" is a price or a time, and "10 h" most often a time.
	if (/[.,]/.test(text) || (amount > 6 && keys.some((key) => key.includes(':')))) return false;
	if (kind === 'number') return isSmall(amount) && !prices.has(amount);
	const isStated = kind === 'measure' || keys[0].endsWith('workday');
	return isSmall(amount) && !(isStated && readsWords);
}

/** "Dear April,". Further down, a sender called Friday would make a date of their name. */
function isGreetedName({ text, start }: FoundValue, reply: string, name = ''): boolean {
	const isInGreeting = start < MAX_GREETING_LENGTH && !/\S\s*\n/.test(reply.slice(0, start));
	const words = name.toLowerCase().split(/[^\p{L}\p{N}]+/u);
	return isInGreeting && /\p{L}/u.test(text) && words.includes(text.toLowerCase());
}

function faultOf({ kind, text, start }: FoundValue): ValueFault {
	const shown = text.slice(0, MAX_SHOWN_LENGTH);
	const message = ONLY_FROM_FACTS[kind]
		? `"${shown}" is in no cited fact${/money|percent/.test(kind) ? ' and is the result of no right sum' : ''}. ${ONLY_FROM_FACTS[kind]} cannot come from the mail.`
		: `"${shown}" is in no cited fact, right sum or quotation from the mail.`;
	return { kind: 'unsupportedValue', text, start, message };
}
