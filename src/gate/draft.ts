import { RULES, type Rule } from './rules';

export const MODES = ['grounded', 'verbatim', 'values'] as const;

export type Mode = (typeof MODES)[number];

export interface Draft {
	reply: string;
	/** Each is a fact's whole text or its id. */
	facts: string[];
	category?: string;
	/** From 0 to 1. */
	confidence?: number;
	to?: string;
}

export interface Violation {
	rule: Rule;
	/** May quote a few words of the reply, so it does not belong in a log. */
	message: string;
	/** The place in the reply, as string offsets. */
	start?: number;
	end?: number;
	/** The text of the cited fact that comes closest. */
	fact?: string;
}

export const MAX_REPLY_LENGTH = 10_000;
export const MAX_CITATIONS = 100;

export function violation(rule: Rule, advice?: string): Violation {
	return { rule, message: advice ? `${RULES[rule]} ${advice}` : RULES[rule] };
}
