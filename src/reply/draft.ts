// Any model's own reply with the facts that it cites, and how the gate tells that from a plan.
import { type Fields, isFields } from '../model/json';
import { type Plan, planOf, unwrap } from './plan';
import { type Reason, reason } from './reasons';

export interface Draft {
	reply: string;
	/** Each is a fact's whole text or its id. */
	facts: string[];
	category?: string;
	/** From 0 to 1. */
	confidence?: number;
	to?: string;
}

export type DraftReading = { draft: Draft } | { violation: Reason };

/** What the gate is given to check. */
export type Submission = { plan: Plan } | DraftReading;

/**
 * n8n's AI Agent, and its LLM Chain with an output parser, answer in `output`. Without a parser
 * the chain answers in `text`, or at the top level when the model is in JSON mode.
 */
const PLACES = ['draft', 'output', 'text'];

function submissionOf(fields: Fields): Submission | null {
	const plan = planOf(fields);
	return plan ? { plan } : 'reply' in fields && !('asks' in fields) ? draftOf(fields) : null;
}

/** Reads one value: an object, or a model's text. */
export function readSubmission(value: unknown): Submission {
	if (value == null) return { violation: reason('noPlan') };
	return unwrap(value, submissionOf) ?? { violation: reason('unreadablePlan') };
}

/** Finds the plan or the draft in an n8n item's JSON. */
export function findSubmission(item: unknown): Submission {
	if (!isFields(item)) return readSubmission(item);
	const plan = isFields(item.plan) && planOf(item.plan);
	if (plan) return { plan };
	// Beside a reply, a `text` is the question.
	const place = PLACES.find((name) => item[name] != null && !(name === 'text' && 'reply' in item));
	if (place) return readSubmission(item[place]);
	if (item.draft === null) return { violation: reason('declined') };
	const modelRan = ['output', 'text', 'error', 'asks', 'route'].some((name) => name in item);
	return submissionOf(item) ?? { violation: reason(modelRan ? 'unreadablePlan' : 'noPlan') };
}

/** The text of the reply on an item, by which Send Reply notices an edit after the gate. */
export function draftOn(item: object): string | null {
	return unwrap(item, ({ reply }) => (typeof reply === 'string' ? reply : null));
}

function onlyDraft(found: Submission): DraftReading {
	const isDraft =
		'draft' in found || ('violation' in found && found.violation.rule !== 'unreadablePlan');
	return isDraft
		? found
		: unreadable('give one JSON object such as {"reply": "...", "facts": ["..."]}.');
}

export function readDraft(value: unknown): DraftReading {
	return onlyDraft(readSubmission(value));
}

export function findDraft(item: unknown): DraftReading {
	return onlyDraft(findSubmission(item));
}

function draftOf(fields: Fields): DraftReading {
	const { reply, category, confidence, to } = fields;
	if (reply === null || (typeof reply === 'string' && !reply.trim()))
		return { violation: reason('declined') };
	if (typeof reply !== 'string') return unreadable('"reply" must be text.');

	const facts: unknown[] = [fields.facts ?? []].flat();
	if (!facts.every((fact) => typeof fact === 'string'))
		return unreadable('"facts" must list ids or texts of facts.');

	const draft: Draft = { reply, facts };
	if (typeof category === 'string') draft.category = category;
	const score = typeof confidence === 'string' && confidence.trim() ? +confidence : confidence;
	if (typeof score === 'number' && Number.isFinite(score)) draft.confidence = score;
	if (typeof to === 'string') draft.to = to;
	else if (to != null) return unreadable('"to" must be one address.');
	return { draft };
}

function unreadable(advice: string): DraftReading {
	return { violation: reason('unreadableDraft', advice) };
}
