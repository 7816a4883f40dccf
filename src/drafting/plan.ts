import { parseModelJson } from '../text/model-json';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import { CHOSEN_LINES, type ChosenLine } from './frames';
import { type Route, ROUTES } from './route';

export interface Ask {
	/** The model's words for it. They are shown to the owner, and never to the customer. */
	ask: string;
	facts: string[];
	line?: ChosenLine;
	/** The model finds the headings above these facts beside the point. */
	heading?: false;
}

export const PERSON_REASONS = ['notCovered', 'complaint', 'legal', 'health', 'action'] as const;

/** What a model made of one mail. Nothing in it is trusted. */
export interface Plan {
	route: Route;
	reason?: (typeof PERSON_REASONS)[number];
	asks: Ask[];
	/** Of the mail, as a two-letter code. */
	language?: string;
	/** The model's own wording, where that was asked for. */
	reply?: string;
	/** The prompt's tag, where it had one. */
	mail?: string;
}

type Fields = Record<string, unknown>;

const MAX_ASKS = 20;
const MAX_FACTS = 50;
const MAX_ASK_LENGTH = 200;
/** A parser's `output` may sit inside a JSON string inside an agent's own `output`. */
const MAX_WRAPPERS = 5;

const isFields = (value: unknown): value is Fields =>
	typeof value === 'object' && value !== null && !Array.isArray(value);

/** Reads an object, JSON or fenced JSON, also inside n8n's `output` or `text`. Null if it is no plan. */
export function readPlan(value: unknown): Plan | null {
	let inner = value;
	for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
		if (typeof inner === 'string') inner = parseModelJson(inner);
		else if (Array.isArray(inner) && inner.length === 1) inner = inner[0];
		else if (!isFields(inner)) break;
		else if ('asks' in inner || 'route' in inner) return readFields(inner);
		else inner = inner.output ?? inner.text ?? inner.plan;
	}
	return null;
}

function readFields(fields: Fields): Plan | null {
	const oneOf = <T extends string>(value: unknown, allowed: readonly T[]): T | undefined =>
		allowed.find(
			(it) => typeof value === 'string' && it.toLowerCase() === value.trim().toLowerCase(),
		);
	const route = oneOf(fields.route, ROUTES);
	const listed = fields.asks ?? [];
	if (!route || !Array.isArray(listed) || listed.length > MAX_ASKS) return null;

	const asks: Ask[] = [];
	for (const entry of listed) {
		if (!isFields(entry)) return null;
		const facts: unknown[] = [entry.facts ?? []].flat();
		if (
			facts.length > MAX_FACTS ||
			!facts.every((it) => typeof it === 'string' || Number.isInteger(it))
		)
			return null;
		const ask =
			typeof entry.ask === 'string' ? entry.ask.slice(0, MAX_ASK_LENGTH).toWellFormed() : '';
		const line = oneOf(entry.line, CHOSEN_LINES);
		asks.push({
			ask: withoutHiddenCharacters(ask).replace(/\s+/g, ' ').trim(),
			facts: facts.map(String),
			...(line && { line }),
			...(entry.heading === false && { heading: false }),
		});
	}
	const { reply, mail } = fields;
	const reason = oneOf(fields.reason, PERSON_REASONS);
	const language =
		typeof fields.language === 'string' && /^[a-z]{2}(?![a-z])/.exec(fields.language.toLowerCase());
	return {
		route,
		...(reason && { reason }),
		asks,
		...(language && { language: language[0] }),
		...(typeof reply === 'string' && { reply }),
		...(typeof mail === 'string' && { mail }),
	};
}
