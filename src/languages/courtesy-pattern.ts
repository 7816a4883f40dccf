import { Problem } from '../problem';
import {
	anyOf,
	optional,
	repeated,
	sequence,
	slot,
	SLOTS,
	word,
	type Matcher,
} from './courtesy-matchers';

export type CourtesyGrammar = Map<string, Matcher>;

interface Rule {
	name: string;
	resolve(name: string): Matcher;
}

const SYMBOL = /<[^<>]+>|[()[\]|+*]|[\p{L}\p{M}\d']+/gu;

/**
 * Patterns are words with `a|b` for a choice, `( )` for a group, `[ ]` for an option, `<rule>`
 * for another rule or a slot, and `+` or `*` for repetition.
 */
export function compileGrammar(rules: Record<string, string[]>): CourtesyGrammar {
	const grammar: CourtesyGrammar = new Map(SLOTS.map((name) => [name, slot(name)]));
	const open = new Set<string>();

	function resolve(name: string): Matcher {
		const known = grammar.get(name);
		if (known) return known;
		if (!Object.hasOwn(rules, name)) throw badPattern(name, 'is used but not defined');
		if (open.has(name)) throw badPattern(name, 'refers to itself');
		open.add(name);
		const symbols = rules[name].join('|').normalize('NFC').replaceAll('’', "'").match(SYMBOL) ?? [];
		const matcher = parseChoice(symbols.reverse(), undefined, { name, resolve });
		grammar.set(name, matcher);
		return matcher;
	}

	Object.keys(rules).forEach(resolve);
	return grammar;
}

/** Takes symbols off the end of `rest`, up to and including the closing bracket. */
function parseChoice(rest: string[], closer: string | undefined, rule: Rule): Matcher {
	const choices: Matcher[][] = [[]];
	for (let symbol = rest.pop(); symbol !== closer; symbol = rest.pop()) {
		const steps = choices[choices.length - 1];
		if (!symbol || symbol === ')' || symbol === ']') {
			throw badPattern(rule.name, 'has a bracket without its partner');
		}
		if (symbol === '|') choices.push([]);
		else if (symbol === '(') steps.push(parseChoice(rest, ')', rule));
		else if (symbol === '[') steps.push(optional(parseChoice(rest, ']', rule)));
		else if (symbol.startsWith('<')) steps.push(rule.resolve(symbol.slice(1, -1)));
		else if (symbol !== '+' && symbol !== '*') steps.push(word(symbol.toLowerCase()));
		else if (!steps.length) throw badPattern(rule.name, `has a ${symbol} after nothing`);
		else if (symbol === '+') steps.push(repeated(steps.pop()!));
		else steps.push(optional(repeated(steps.pop()!)));
	}
	return anyOf(choices.filter((steps) => steps.length).map(sequence));
}

function badPattern(rule: string, fault: string): Problem {
	return new Problem(
		'badLanguagePack',
		`The courtesy rule "${rule}" ${fault}. Mend it in Language Packs.`,
	);
}
