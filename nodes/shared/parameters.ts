import { Problem } from '../../src/problem';

// The editor checks typed values, but an expression or an imported workflow can give anything.

export function badParameter(label: string, wanted: string): Problem {
	return new Problem('badParameter', `${label} must be ${wanted}. Correct it in the node.`);
}

export function numberIn(value: unknown, label: string, least: number, most: number): number {
	const number = value === '' || value === null ? NaN : Number(value);
	if (number >= least && number <= most) return number;
	throw badParameter(label, `a number from ${least} to ${most}`);
}

export function wholeNumberIn(value: unknown, label: string, least: number, most: number): number {
	return Math.floor(numberIn(value, label, least, most));
}

export function choiceOf<T extends string>(
	value: unknown,
	label: string,
	choices: readonly T[],
): T {
	const choice = choices.find((known) => known === value);
	if (choice) return choice;
	throw badParameter(label, `one of: ${choices.join(', ')}`);
}

export function textOf(value: unknown): string {
	return String(value ?? '').trim();
}

/** For a parameter that takes no expression, which n8n would hand over as it is written. */
export function fixedText(value: unknown, label: string): string {
	const text = textOf(value);
	if (!/\{\{[^]*\}\}/.test(text)) return text;
	throw new Problem(
		'expressionRefused',
		`${label} cannot be an expression, since a model could have written the item. Type it as fixed text${label === 'Signature' ? ', or use the option Signature From Heading' : ''}.`,
	);
}
