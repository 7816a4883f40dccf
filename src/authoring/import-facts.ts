import { Problem } from '../problem';
import { partsOf } from './parts';
import { readLines } from './read-lines';
import { type ImportModel, type LeftReason, leftOut, type Reading, readPart } from './read-part';
import type { Wording } from './wording';

export interface ImportInput {
	/** Text, a file's bytes, or items such as the rows of a sheet. */
	source: string | Buffer | object[];
	fileName?: string;
	model: ImportModel;
	/** The owner's own words to the model, such as the tone to use. */
	instructions?: string;
	/** Told of each finished part, so that a later failure need lose none. */
	onPart?: (progress: { done: number; parts: number; proposals: ImportedFact[] }) => unknown;
}

export interface ImportedFact extends Wording {
	source: string[];
	status: 'proposed' | 'rejected';
	problem?: string;
}

export interface ImportResult {
	proposals: ImportedFact[];
	/** Every line that is in no proposal. */
	left: { text: string; why: LeftReason }[];
}

/** Has a model propose facts from any file. It reads all of the file, but for what is marked INTERNAL. */
export async function importFacts(input: ImportInput): Promise<ImportResult> {
	const { source, fileName, model, instructions, onPart } = input;
	const content = Array.isArray(source) ? JSON.stringify(source) : source;
	if ((typeof content !== 'string' && !Buffer.isBuffer(content)) || typeof model !== 'function') {
		throw new Problem(
			'badInput',
			'importFacts needs "source" to be text, a Buffer or a list of items, and "model" to be a function.',
		);
	}
	const lines = await readLines({ content, fileName });
	const parts = [...partsOf(lines)];
	const all: Reading = { rows: [], left: new Map() };
	const proposals: ImportedFact[] = [];
	for (const [at, part] of parts.entries()) {
		const { rows, left } = await readPart(part, model, instructions);
		const made = rows.map(({ lines: texts, ...row }): ImportedFact => {
			return { ...row, source: texts, status: row.problem ? 'rejected' : 'proposed' };
		});
		proposals.push(...made);
		all.rows.push(...rows);
		for (const [place, why] of left) if (part.open.includes(place)) all.left.set(place, why);
		await onPart?.({ done: at + 1, parts: parts.length, proposals: made });
	}
	return {
		proposals,
		left: leftOut(lines, all).map(({ line, why }) => ({ text: line.text, why })),
	};
}
