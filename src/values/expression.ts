import Big from 'big.js';
import { tokenize, type Token } from '../text/tokens';
import { readDigits } from './numbers';

export type Operator = '+' | '-' | '*' | '/';

export interface Operand {
	amount: Big;
	isPercent: boolean;
}

export type Expression = Operand | { operator: Operator; left: Expression; right: Expression };

export const MAX_EXPRESSION_LENGTH = 300;

const SIGNS: Record<string, string> = {
	'×': '*',
	x: '*',
	'·': '*',
	'∗': '*',
	'÷': '/',
	'[': '(',
	']': ')',
};

/** Undefined unless the text is numbers, + - * / and brackets. A number may carry a unit. */
export function parseExpression(text: string, decimalMark: string): Expression | undefined {
	if (text.length > MAX_EXPRESSION_LENGTH) return undefined;
	// To the tokenizer a star is emphasis.
	const items = itemsOf(tokenize(text.replaceAll('*', '×')), decimalMark);
	let at = 0;

	const chain = (
		operators: string[],
		part: () => Expression | undefined,
	): Expression | undefined => {
		let left = part();
		for (let sign = items[at]; left && typeof sign === 'string' && operators.includes(sign);) {
			at++;
			const right = part();
			left = right && { operator: sign as Operator, left, right };
			sign = items[at];
		}
		return left;
	};
	const factor = (): Expression | undefined => {
		const item = items[at++];
		if (typeof item !== 'string') return item;
		const inner = item === '(' ? sum() : undefined;
		return items[at++] === ')' ? inner : undefined;
	};
	const sum = (): Expression | undefined => chain(['+', '-'], () => chain(['*', '/'], factor));

	const expression = sum();
	return at === items.length ? expression : undefined;
}

function itemsOf(tokens: Token[], decimalMark: string): (Operand | string)[] {
	const items: (Operand | string)[] = [];
	for (let at = 0; at < tokens.length;) {
		const number = readDigits(tokens, at, { decimalMark });
		const { key, kind } = tokens[at];
		at = number?.next ?? at + 1;
		if (number) {
			const isPercent = tokens[at]?.key === '%';
			items.push({ amount: new Big(number.amount), isPercent });
			if (isPercent) at++;
		} else if (Object.hasOwn(SIGNS, key)) {
			items.push(SIGNS[key]);
		} else {
			const isBesideNumber = typeof items.at(-1) === 'object' || tokens[at]?.kind === 'number';
			const isUnit = kind === 'word' ? isBesideNumber : /^\p{Sc}$/u.test(key);
			if (!isUnit) items.push(key);
		}
	}
	return items;
}
