import Big from 'big.js';
import { MAX_EXPRESSION_LENGTH, parseExpression } from './expression';
import type { Expression, Operand, Operator } from './expression';
import type { FoundValue } from './reading';

export interface Sum {
	expression: string;
	result: string;
}

/** A number with all that it may be: the 4 of "4 nights at £4" is a count and a price. */
export interface Term {
	amount: Big;
	/** Empty unless it may be money. */
	currencies: string[];
	mayBeCount: boolean;
	mayBePercent: boolean;
	/** A fact or an earlier sum has a part in it. */
	isFounded: boolean;
}

/** The currency of a bare number in a fact. */
export const ANY_CURRENCY = '¤';

const MAX_SUMS = 40;
/** People write such counts in words, or leave them to be worked out from two dates. */
const MAX_FREE_COUNT = 31;
/** They turn one unit into another. */
const FACTORS = [52, 60, 100, 365, 1000];
const MAX_AMOUNT = 1e15;
/** A result with fewer digits than cents may be this far from the exact one. */
const MAX_ROUNDING = 0.01;
const WITHOUT_CENTS = ['JPY', 'KRW', 'VND', 'CLP', 'ISK', 'HUF', 'IDR'];

class WrongSum extends Error {}

/** Works a plan's sums out again, in order, and keeps what they come to. */
export class Sums {
	/** Of each right sum: its operands, its steps and its result. */
	readonly terms: Term[] = [];
	private readonly known = new Map<number, Term>();
	private count = 0;

	/** `given` are the counts that the mail gives, and `prices` the amounts that it must not. */
	constructor(
		facts: FoundValue[],
		private readonly given: Set<number>,
		private readonly prices: Set<number>,
	) {
		for (const { kind, amounts = [], conversions = [], currencies = [], isLoose } of facts) {
			const isBare = kind === 'number' && !isLoose;
			for (const amount of [...amounts, ...conversions].filter(Number.isFinite)) {
				this.learn({
					amount: new Big(amount),
					currencies: isBare ? [ANY_CURRENCY] : currencies,
					mayBeCount: kind !== 'money',
					mayBePercent: isBare || kind === 'percent',
					isFounded: true,
				});
			}
		}
	}

	/** Why the sum is wrong, or undefined if it is right. */
	check(sum: Sum): string | undefined {
		if (++this.count > MAX_SUMS) return `A reply may rest on at most ${MAX_SUMS} sums.`;
		const causes: string[] = [];
		// "1,250" has two readings, and the facts have only one of them.
		for (const decimalMark of ['.', ',']) {
			try {
				this.workOut(sum, decimalMark);
				return undefined;
			} catch (error) {
				if (!(error instanceof WrongSum)) throw error;
				causes.push(error.message);
			}
		}
		return causes[0];
	}

	private workOut(sum: Sum, decimalMark: string): void {
		const expression = parseExpression(sum.expression, decimalMark);
		const stated = parseExpression(sum.result, decimalMark);
		if (!expression || !stated || !('amount' in stated)) {
			throw new WrongSum(
				`It cannot be read. Write numbers, + - * / % and brackets, in at most ${MAX_EXPRESSION_LENGTH} characters, and one number as the result.`,
			);
		}
		const steps: Term[] = [];
		const term = this.evaluate(expression, steps);
		if (!term.isFounded && !isFreeCount(term.amount.toNumber())) {
			throw new WrongSum('It starts from no amount of a cited fact or an earlier sum.');
		}
		const shown = stated.isPercent ? [stated.amount, stated.amount.div(100)] : [stated.amount];
		const showsCents = /[.,]\d\d(?!\d)/.test(sum.result);
		if (!shown.some((amount) => isRounded(term, amount, showsCents))) {
			throw new WrongSum(`It comes to ${term.amount.round(4).toFixed()}.`);
		}
		const results = [term, ...shown.map((amount) => ({ ...term, amount }))];
		for (const result of results) this.learn(result);
		this.terms.push(...steps, ...results);
	}

	private evaluate(expression: Expression, steps: Term[]): Term {
		const term =
			'amount' in expression ? this.operand(expression) : this.operation(expression, steps);
		if (term.amount.abs().gte(MAX_AMOUNT)) throw new WrongSum('It is too large.');
		steps.push(term);
		return term;
	}

	private operation({ operator, left, right }: Exclude<Expression, Operand>, steps: Term[]): Term {
		const [one, other] = [this.evaluate(left, steps), this.evaluate(right, steps)];
		// "80 - 10%" is 72, as on a calculator.
		const isSurcharge = '+-'.includes(operator) && isPercent(right) && !isPercent(left);
		const share = isSurcharge ? combine('*', one, other) : undefined;
		if (share) steps.push(share);
		return combine(operator, one, share ?? other);
	}

	private operand({ amount, isPercent: hasSign }: Operand): Term {
		const number = amount.toNumber();
		const known = this.known.get(number);
		const count = {
			amount,
			currencies: [],
			mayBeCount: true,
			mayBePercent: false,
			isFounded: false,
		};
		if (hasSign) {
			const share = amount.div(100);
			if (number === 100 || known?.mayBePercent || this.known.get(share.toNumber())?.mayBePercent) {
				return { ...count, amount: share, mayBePercent: true, isFounded: number !== 100 };
			}
			throw new WrongSum(`No cited fact has ${number}%.`);
		}
		const isFree = isFreeCount(number) || FACTORS.includes(number);
		const isCount = this.given.has(number) || (isFree && !this.prices.has(number));
		if (known) return { ...known, mayBeCount: known.mayBeCount || isCount };
		if (isCount) return number ? count : { ...count, currencies: [ANY_CURRENCY] };
		throw new WrongSum(
			this.prices.has(number)
				? `${number} comes from the mail, and a price or a percentage must come from a cited fact.`
				: `${number} is in no cited fact, earlier sum or quotation from the mail.`,
		);
	}

	private learn(term: Term): void {
		const other = this.known.get(term.amount.toNumber()) ?? term;
		this.known.set(term.amount.toNumber(), {
			amount: term.amount,
			currencies: [...new Set([...term.currencies, ...other.currencies])],
			mayBeCount: term.mayBeCount || other.mayBeCount,
			mayBePercent: term.mayBePercent || other.mayBePercent,
			isFounded: term.isFounded || other.isFounded,
		});
	}
}

function isFreeCount(amount: number): boolean {
	return Number.isInteger(amount) && amount >= 0 && amount <= MAX_FREE_COUNT;
}

function isPercent(expression: Expression): boolean {
	return 'amount' in expression && expression.isPercent;
}

/** A count may multiply or divide money, and only money of the same currency may be added to it. */
function combine(operator: Operator, one: Term, other: Term): Term {
	const named = (term: Term): string[] => term.currencies.filter((it) => it !== ANY_CURRENCY);
	const fits = (term: Term) => (currency: string) =>
		term.currencies.includes(currency) || term.currencies.includes(ANY_CURRENCY);
	const common = [...one.currencies.filter(fits(other)), ...other.currencies.filter(fits(one))];
	const isRatio = operator === '/' && common.length > 0;
	const mayBeCount = isRatio || (one.mayBeCount && other.mayBeCount);
	let currencies = common;
	if (operator === '/') currencies = other.mayBeCount ? one.currencies : other.currencies;
	if (operator === '*') {
		currencies = [...named(one), ...named(other)];
		if (!currencies.length) currencies = [...one.currencies, ...other.currencies];
	}
	if (!currencies.length && !mayBeCount) {
		throw new WrongSum(
			`${one.amount.toFixed()} and ${other.amount.toFixed()} are not both amounts of a cited fact in one currency.`,
		);
	}
	if (operator === '/' && other.amount.eq(0)) throw new WrongSum('It divides by zero.');
	const method = ({ '+': 'plus', '-': 'minus', '*': 'times', '/': 'div' } as const)[operator];
	return {
		amount: one.amount[method](other.amount).round(Big.DP),
		currencies: isRatio && !other.mayBeCount ? [] : [...new Set(currencies)],
		mayBeCount,
		mayBePercent: mayBeCount && (isRatio || one.mayBePercent || other.mayBePercent),
		isFounded: one.isFounded || other.isFounded,
	};
}

/** Half goes up. Cents are dropped only where they do not come out even, or the currency has none. */
function isRounded(
	{ amount: unrounded, currencies }: Term,
	shown: Big,
	showsCents: boolean,
): boolean {
	// 100 / 3 * 3 is 100.
	const amount = unrounded.round(12);
	const digits = shown.toFixed().split('.')[1]?.length ?? 0;
	if (amount.round(Math.max(digits, 2)).eq(shown)) return true;
	const mayDropCents =
		!amount.round(2).eq(amount) || currencies.some((it) => WITHOUT_CENTS.includes(it));
	const isNear = amount.minus(shown).abs().lte(amount.abs().times(MAX_ROUNDING));
	return !showsCents && mayDropCents && isNear && amount.round(digits).eq(shown);
}
