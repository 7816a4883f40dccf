// What a model made of one mail. Nothing in it is trusted.
import { type Fields, isFields, readModelJson } from '../model/json';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import { CHOSEN_LINES, type ChosenLine } from './frames';
import { MAX_CITATIONS } from './limits';
import { type Route, ROUTES } from './route';

export interface Ask {
	/** The model's words for it. They are shown to the owner, and never to the customer. */
	ask: string;
	facts: string[];
	line?: ChosenLine;
}

export const PERSON_REASONS = ['notCovered', 'complaint', 'legal', 'health', 'action'] as const;
const NONE_REASONS = ['thanks', 'pitch', 'receipt'] as const;

export interface Plan {
	route: Route;
	reason?: (typeof PERSON_REASONS | typeof NONE_REASONS)[number];
	asks: Ask[];
	/** Of the mail, as a two-letter code. */
	language?: string;
	/** The model's own wording, where that was asked for, with what it rests on. */
	reply?: string;
	given?: string[];
	sums?: { expression: string; result: string }[];
	/** The sentence of the reply which says that a colleague will follow. */
	handOff?: string;
	/** The prompt's tag, where it had one. */
	mail?: string;
}

const MAX_ENTRIES = 30;
const MAX_ASK_LENGTH = 200;
/** A parser's `output` may sit inside a JSON string inside an agent's own `output`. */
const MAX_WRAPPERS = 5;

/** Applies `read` to an object or a model's text, also inside n8n's `output` or `text`. */
export function unwrap<T>(
	value: unknown,
	read: (fields: Fields) => T | null,
	depth: number = 0,
): T | null {
	if (depth > MAX_WRAPPERS) return null;
	const deeper = (inner: unknown): T | null => unwrap(inner, read, depth + 1);
	if (typeof value === 'string') return readModelJson(value, deeper);
	if (Array.isArray(value)) return value.length === 1 ? deeper(value[0]) : null;
	if (!isFields(value)) return null;
	return read(value) ?? deeper(value.draft ?? value.output ?? value.text ?? value.plan);
}

export function readPlan(value: unknown): Plan | null {
	return unwrap(value, planOf);
}

function oneOf<T extends string>(value: unknown, allowed: readonly T[]): T | undefined {
	const given = typeof value === 'string' && value.trim().toLowerCase();
	return allowed.find((it) => it.toLowerCase() === given);
}

/** Null unless every entry can be read. */
function listOf<T>(value: unknown, read: (entry: unknown) => T | null): T[] | null {
	const entries: unknown[] = [value ?? []].flat();
	const list = entries.length > MAX_ENTRIES ? [null] : entries.map(read);
	return list.includes(null) ? null : (list as T[]);
}

function askOf(entry: unknown): Ask | null {
	if (!isFields(entry)) return null;
	const facts: unknown[] = [entry.facts ?? []].flat();
	if (facts.length > MAX_CITATIONS || !facts.every((it) => typeof it === 'string')) return null;
	const ask = typeof entry.ask === 'string' ? entry.ask.slice(0, MAX_ASK_LENGTH) : '';
	const line = oneOf(entry.line, CHOSEN_LINES);
	return {
		ask: withoutHiddenCharacters(ask.toWellFormed()).replace(/\s+/g, ' ').trim(),
		facts,
		...(line && { line }),
	};
}

export function planOf(fields: Fields): Plan | null {
	const route = oneOf(fields.route, ROUTES);
	const asks = listOf(fields.asks, askOf);
	// With a list of facts beside its reply, and no asks, it is a draft.
	if (!route || !asks || (!('asks' in fields) && Array.isArray(fields.facts))) return null;

	// What cannot be read here is missed by the check of values, which costs only the wording.
	const given = listOf(fields.given, (it) => (typeof it === 'string' ? it : null));
	const sums = listOf(fields.sums, (it) =>
		isFields(it) ? { expression: String(it.expression), result: String(it.result) } : null,
	);
	const { reply, handOff, mail } = fields;
	const reason = oneOf(fields.reason, [...PERSON_REASONS, ...NONE_REASONS]);
	const language =
		typeof fields.language === 'string' && /^[a-z]{2}(?![a-z])/.exec(fields.language.toLowerCase());
	return {
		route,
		...(reason && { reason }),
		asks,
		...(language && { language: language[0] }),
		...(typeof reply === 'string' && reply && { reply }),
		...(given?.length && { given }),
		...(sums?.length && { sums }),
		...(typeof handOff === 'string' && handOff.trim() && { handOff: handOff.trim() }),
		...(typeof mail === 'string' && { mail }),
	};
}
