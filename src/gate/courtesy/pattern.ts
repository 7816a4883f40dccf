import { Problem } from '../../problem';

/** The parts of a pattern that are filled from the mail, the cited facts or the signatures. */
export const SLOTS = [
	'name',
	'business',
	'code',
	'topic',
	'subject',
	'echo',
	'organisation',
	'activity',
	'noun',
] as const;

export type Slot = (typeof SLOTS)[number];

/** A set of places between words, one bit for each. */
export type Places = number;

/** So that the places of a courtesy fit the bits of one small integer. */
export const MAX_COURTESY_WORDS = 29;

export interface Input {
	words: string[];
	/** The places where punctuation stands. */
	pauses: Places;
	/** The places where the slot can end if it starts at any of the given ones. */
	fill(slot: Slot, from: Places): Places;
}

/** Follows all readings at once, so the time does not depend on how ambiguous a pattern is. */
export type Matcher = (from: Places, input: Input) => Places;

export type CourtesyGrammar = Map<string, Matcher>;

/**
 * Patterns are words with `a|b` for a choice, `( )` for a group, `[ ]` for an option, `<rule>`
 * for another rule or a slot, and `+` or `*` for repetition.
 */
export function compileGrammar(rules: Record<string, string[]>): CourtesyGrammar {
	const grammar: CourtesyGrammar = new Map();
	const open = new Set<string>();

	function resolve(name: string): Matcher {
		const slot = SLOTS.find((candidate) => candidate === name);
		if (slot) return (from, input) => input.fill(slot, from);
		const known = grammar.get(name);
		if (known) return known;
		if (!Object.hasOwn(rules, name)) throw badPattern(name, 'is used but not defined');
		if (open.has(name)) throw badPattern(name, 'refers to itself');
		open.add(name);
		const parts = rules[name].join('|').normalize('NFC').toLowerCase().replaceAll('’', "'");
		const symbols = parts.match(/<[^<>]+>|[()[\]|+*]|[\p{L}\p{M}\d']+/gu) ?? [];
		const matcher = parseChoice(symbols.reverse(), undefined, { name, resolve });
		grammar.set(name, matcher);
		return matcher;
	}

	Object.keys(rules).forEach(resolve);
	return grammar;
}

/** A word, or anything else. */
type Step = string | Matcher;

interface Rule {
	name: string;
	resolve(name: string): Matcher;
}

/** Takes symbols off the end of `rest`, up to and including the closing bracket. */
function parseChoice(rest: string[], closer: string | undefined, rule: Rule): Matcher {
	const choices: Step[][] = [[]];
	for (let symbol = rest.pop(); symbol !== closer; symbol = rest.pop()) {
		const steps = choices[choices.length - 1];
		if (!symbol || symbol === ')' || symbol === ']') {
			throw badPattern(rule.name, 'has a bracket without its partner');
		}
		if (symbol === '|') choices.push([]);
		else if (symbol === '(') steps.push(parseChoice(rest, ')', rule));
		else if (symbol === '[') steps.push(optional(parseChoice(rest, ']', rule)));
		else if (symbol.startsWith('<')) steps.push(rule.resolve(symbol.slice(1, -1)));
		else if (symbol !== '+' && symbol !== '*') steps.push(symbol);
		else if (!steps.length) throw badPattern(rule.name, `has a ${symbol} after nothing`);
		else steps.push(repeated(matcherOf(steps.pop()!), symbol === '*'));
	}
	const words = choices.flatMap(([step, next]) => (typeof step === 'string' && !next ? step : []));
	const others = choices.filter(([step, next]) => next || typeof step === 'function');
	const matchers = others.map((steps) => sequence(steps.map(matcherOf)));
	return anyOf(words.length ? [oneOf(new Set(words)), ...matchers] : matchers);
}

function matcherOf(step: Step): Matcher {
	return typeof step === 'string' ? oneOf(new Set([step])) : step;
}

function oneOf(keys: Set<string>): Matcher {
	return (from, { words }) => {
		let places = 0;
		for (let rest = from; rest; rest &= rest - 1) {
			const at = 31 - Math.clz32(rest & -rest);
			if (keys.has(words[at])) places |= 2 << at;
		}
		return places;
	};
}

function optional(matcher: Matcher): Matcher {
	return (from, input) => from | matcher(from, input);
}

/** A repetition stops at a pause, so that no new clause can grow out of a courtesy's words. */
function repeated(matcher: Matcher, mayBeAbsent: boolean): Matcher {
	return (from, input) => {
		let reached = mayBeAbsent ? from : 0;
		for (let open = from; open;) {
			const fresh = matcher(open, input) & ~reached;
			reached |= fresh;
			open = fresh & ~input.pauses;
		}
		return reached;
	};
}

function sequence(steps: Matcher[]): Matcher {
	if (steps.length === 1) return steps[0];
	return (from, input) => {
		let places = from;
		for (let at = 0; places && at < steps.length; at++) places = steps[at](places, input);
		return places;
	};
}

function anyOf(choices: Matcher[]): Matcher {
	if (choices.length === 1) return choices[0];
	return (from, input) => {
		let places = 0;
		for (const choice of choices) places |= choice(from, input);
		return places;
	};
}

function badPattern(rule: string, fault: string): Problem {
	return new Problem('badLanguagePack', `The courtesy rule "${rule}" ${fault}. Mend the pack.`);
}
