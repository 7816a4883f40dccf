import { Problem } from '../problem';

/** `{total}`, or `{total as EUR}` with a currency's code or the field that holds one. */
export interface Slot {
	field: string;
	currency?: string;
}

export interface Template {
	parts: (string | Slot)[];
	condition?: { field: string; values: string[]; negated: boolean };
}

const CONDITION = /^when \{?([^{}:]{1,100}?)\}? is (not )?([^{}:]{1,200}): +(?=\S)/i;

export function readSlot(text: string): Slot {
	const [field, currency] = text.trim().split(/ as (?=\S+$)/);
	return { field, currency };
}

/** Reads `when status is cancelled or refunded: Order {order} is closed.` */
export function readTemplate(source: string, index: number): Template {
	const line = source.replace(/\s+/g, ' ').trim();
	const [prefix = '', field, not, values] = CONDITION.exec(line) ?? [];
	const pieces = line.slice(prefix.length).split(/\{([^{}]+)\}/);
	if (pieces.some((piece) => /[{}]/.test(piece))) {
		throw new Problem(
			'badTemplate',
			`Record template ${index + 1} has a stray brace. Write a field as {name}, with one brace on each side.`,
		);
	}
	return {
		parts: pieces.map((piece, at) => (at % 2 ? readSlot(piece) : piece)),
		condition: prefix
			? { field, values: values.trim().toLowerCase().split(' or '), negated: Boolean(not) }
			: undefined,
	};
}

export function slotsOf({ parts }: Template): Slot[] {
	return parts.filter((part) => typeof part !== 'string');
}
