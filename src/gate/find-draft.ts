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
const SHAPE = 'Give one JSON object such as {"reply": "...", "facts": ["..."]}.';

/** Finds the draft in an n8n item's JSON. */
export function findDraft(item: unknown): DraftReading {
	if (!isFields(item)) return readDraft(item);
	const place = PLACES.find((name) => item[name] !== undefined && item[name] !== null);
	// Next to a top-level reply, `text` is more likely the question than a second draft.
	if (place && !(place === 'text' && 'reply' in item)) return readDraft(item[place]);
	if ('reply' in item) return readDraft(item);
	if (item.draft === null) return { violation: violation('declined') };

	// A model that failed or answered in another shape must not be covered up by a quoted draft.
	const modelRan = ['output', 'text', 'data', 'error'].some((name) => name in item);
	if (modelRan) return unreadable('The model gave an error or no usable output.');
	if (isFields(item.facts) && 'draft' in item.facts) {
		if (item.facts.draft !== null) return readDraft(item.facts.draft);
		return { violation: violation('declined', 'No fact matches the question well enough.') };
	}
	return { violation: violation('noDraft', 'Put it in "draft", "output" or "text".') };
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
		return { violation: violation('declined') };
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

function unreadable(advice: string): DraftReading {
	return { violation: violation('unreadableDraft', advice) };
}

function isFields(value: unknown): value is Fields {
	return typeof value === 'object' && value !== null && !Array.isArray(value);
}
