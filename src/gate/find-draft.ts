import { parseModelJson } from '../text/model-json';
import { violation, type Draft, type Violation } from './draft';

export type DraftReading = { draft: Draft } | { violation: Violation };

type Fields = Record<string, unknown>;

/**
 * n8n's AI Agent, and its LLM Chain with an output parser, answer in `output`. Without a parser
 * the chain answers in `text`, or at the top level when the model is in JSON mode.
 */
const PLACES = ['draft', 'output', 'text'];

/** The parser's `output` wrapper may sit inside a JSON string inside the agent's own `output`. */
const MAX_WRAPPERS = 5;
const MAX_SHOWN_LENGTH = 200;
const SHAPE = 'Give one JSON object such as {"reply": "...", "facts": ["..."]}.';

/** Finds the draft in an n8n item's JSON. */
export function findDraft(item: unknown): DraftReading {
	if (!isFields(item)) return readDraft(item);
	const quoting = isFields(item.facts) && 'draft' in item.facts ? item.facts : undefined;
	// Beside another draft, a `text` that is no attempt at one is more likely the question.
	const isQuestion =
		'reply' in item || (quoting && !/\breply\\?["']\s*:/.test(JSON.stringify(item.text) ?? ''));
	const place = PLACES.find((name) => item[name] != null && !(name === 'text' && isQuestion));
	if (place) return readDraft(item[place]);
	if ('reply' in item) return readDraft(item);
	if (item.draft === null) return declined();

	// A model that failed must not be covered up by a quoted draft.
	const traces = quoting ? ['output', 'error'] : ['output', 'error', 'text', 'data'];
	if (traces.some((name) => name in item))
		return unreadable('The model gave an error or no usable output.');
	if (quoting) return quoting.draft === null ? declined(quoting.nearest) : readDraft(quoting.draft);
	return {
		violation: violation(
			'noDraft',
			'Put it in "draft", "output" or "text", or set the option Draft.',
		),
	};
}

/** Reads one value as a draft: an object, a JSON string or fenced JSON. */
export function readDraft(value: unknown): DraftReading {
	if (value === undefined || value === null) return { violation: violation('noDraft') };
	let inner: unknown = value;
	for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
		if (typeof inner === 'string') inner = parseModelJson(inner);
		else if (Array.isArray(inner) && inner.length === 1) inner = inner[0];
		else if (!isFields(inner)) break;
		else if ('reply' in inner) return readFields(inner);
		else inner = inner.draft ?? inner.output ?? inner.text;
	}
	return unreadable(SHAPE);
}

function readFields(fields: Fields): DraftReading {
	const { reply, category, confidence, to } = fields;
	if (reply === null || (typeof reply === 'string' && !reply.trim())) {
		return declined();
	}
	if (typeof reply !== 'string') return unreadable('"reply" must be text.');

	const cited = fields.facts ?? [];
	const facts: unknown[] = Array.isArray(cited) ? cited : [cited];
	if (!facts.every((fact) => typeof fact === 'string')) {
		return unreadable('"facts" must list ids or texts of facts.');
	}

	const draft: Draft = { reply, facts };
	if (typeof category === 'string') draft.category = category;
	const score = typeof confidence === 'string' && confidence.trim() ? +confidence : confidence;
	if (typeof score === 'number' && Number.isFinite(score)) draft.confidence = score;
	if (typeof to === 'string') draft.to = to;
	else if (to !== undefined && to !== null) return unreadable('"to" must be one address.');
	return { draft };
}

function declined(nearest?: unknown): DraftReading {
	const fact = isFields(nearest) && typeof nearest.text === 'string' ? nearest.text : undefined;
	if (!fact) return { violation: violation('declined', 'The facts do not cover this.') };
	const shown = fact.length > MAX_SHOWN_LENGTH ? `${fact.slice(0, MAX_SHOWN_LENGTH)}…` : fact;
	const advice = `The facts do not cover this in the mail's words. The nearest is "${shown}"`;
	return { violation: violation('declined', advice) };
}

function unreadable(advice: string): DraftReading {
	return { violation: violation('unreadableDraft', advice) };
}

function isFields(value: unknown): value is Fields {
	return typeof value === 'object' && value !== null && !Array.isArray(value);
}
