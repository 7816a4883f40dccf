import { labelProblem } from '../labels';
import type { Document, Line } from './document';

export function indentOf(line: string): number {
	return line.slice(0, line.length - line.trimStart().length).replaceAll('\t', '    ').length;
}

/** Of Markdown it knows only `#` before a heading. Every other sign is text. */
export function readPlain(source: string): Document {
	const lines = source.split('\n').flatMap((text, at, all): Line[] => {
		const number = at + 1;
		if (text.includes('<!--')) throw labelProblem(`Line ${number}`);
		const [, marks, heading] = /^\s*(#{1,6})\s+(\S.*)/.exec(text) ?? [];
		if (marks) return [{ kind: 'heading', text: heading, number, depth: marks.length }];
		const isAdjacent = Boolean(all[at - 1]?.trim());
		return text.trim() ? [{ kind: 'text', text, number, depth: indentOf(text), isAdjacent }] : [];
	});
	return { lines };
}
