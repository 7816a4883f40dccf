// Reads the one JSON object that a model meant as its answer, or nothing.
import { jsonrepair } from 'jsonrepair';
import { parse } from 'lossless-json';

export type Fields = Record<string, unknown>;

const MAX_LENGTH = 1_000_000;
/** Braces in prose that never close cost a scan to the end each. */
const MAX_FALSE_STARTS = 20;
/** The marks of chat templates: XML-like tags, special tokens, and Harmony's channels. */
const REASONING_OPENS =
	/[<[◁]\|?[\w:]{0,12}(?:think|thought|reason)\w{0,8}\|?[>\]▷]|<\|channel\|?>(?:analysis|thought)/i;
const REASONING_ENDS =
	/[<[◁]\|?(?:\/|end_)[\w:]{0,12}(?:think|thought|reason)\w{0,8}\|?[>\]▷]|<\|channel\|>final|<channel\|>/i;
/** A fence, closing marks, and at most a finished line of chat. More is a thought that went on. */
const ENDING = /^[\s`\]]*(?:<[^<>]{1,30}>\s*)*(?:[^{}]{0,200}[.!?。)\p{Emoji_Presentation}]\s*)?$/u;

export function isFields(value: unknown): value is Fields {
	return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * `read` gives null for an object of another shape. Null too for an answer that was cut off, has
 * a key twice, or offers two different objects of that shape.
 */
export function readModelJson<T>(text: unknown, read: (fields: Fields) => T | null): T | null {
	if (typeof text !== 'string' || text.length > MAX_LENGTH) return null;
	// A mark inside a plain answer is the customer's text, and ends no reasoning.
	const isPlain = /^\s*(?:```\w*\s*)?\{/.test(text) && objectsIn(text).length === 1;
	const answer = isPlain ? text : (text.split(REASONING_ENDS).at(-1) as string);
	const spans = objectsIn(answer);
	const last = spans.at(-1);
	if (!last || REASONING_OPENS.test(answer.slice(0, last.start))) return null;
	if (!ENDING.test(answer.slice(last.end))) return null;

	const found = spans.map(({ start, end }) => {
		const fields = parseLoosely(answer.slice(start, end));
		return isFields(fields) ? read(fields) : null;
	});
	const meant = found.at(-1) ?? null;
	const agrees = (other: T | null): boolean =>
		other === null || JSON.stringify(other) === JSON.stringify(meant);
	return found.every(agrees) ? meant : null;
}

/** jsonrepair would also close what was cut off, so it only gets text whose braces match. */
function parseLoosely(json: string): unknown {
	try {
		// Unlike JSON.parse, this throws on a key that stands twice.
		return parse(jsonrepair(json), null, Number);
	} catch {
		return undefined;
	}
}

function objectsIn(text: string): { start: number; end: number }[] {
	const spans = [];
	let falseStarts = 0;
	for (let start = text.indexOf('{'); start >= 0 && falseStarts < MAX_FALSE_STARTS;) {
		const end = objectEnd(text, start);
		if (end) spans.push({ start, end });
		else falseStarts++;
		start = text.indexOf('{', end ?? start + 1);
	}
	return spans;
}

function objectEnd(text: string, start: number): number | undefined {
	let [depth, quote, previous] = [0, '', ''];
	for (let at = start; at < text.length; at++) {
		const sign = text[at];
		if (quote) {
			if (sign === '\\') at++;
			else if (sign === quote) quote = '';
		} else if (sign === '"' || (sign === "'" && '{[,:'.includes(previous))) quote = sign;
		else if (sign === '{') depth++;
		else if (sign === '}' && --depth === 0) return at + 1;
		if (sign.trim()) previous = sign;
	}
	return undefined;
}
