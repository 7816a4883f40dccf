import MarkdownIt from 'markdown-it';
import { assertWithin, MAX_LINES } from '../limits';
import { type Block, rowOf } from './block';

/** The line under a Markdown table's header. */
const isRule = (line: string): boolean => /^[\s|:-]+$/.test(line) && /\|/.test(line);

/** Plain text or Markdown. Each line stays as it was written; only the structure is parsed. */
export function readNotes(text: string): Block[] {
	const lines = text.split(/\r\n?|\n/);
	assertWithin(lines.filter((line) => line.trim()).length, MAX_LINES, 'lines');
	const levels = new Map<number, number>();
	const rows = new Set<number>();
	for (const { type, tag, map, level } of new MarkdownIt().disable('inline').parse(text, {})) {
		if (!map) continue;
		// A rule under a paragraph of several lines is only a rule.
		if (type === 'heading_open' && !level && map[1] - map[0] <= 2) levels.set(map[0], +tag[1]);
		if (type === 'tr_open' && lines[map[0]].includes('|')) rows.add(map[0]);
	}
	return lines.flatMap((line, at): Block[] => {
		if (isRule(line)) return [];
		if (levels.has(at)) return [{ text: line, level: levels.get(at) }];
		if (rows.has(at) || /^\s*\|/.test(line)) {
			const cells = line.trim().replace(/^\|/, '');
			return [{ ...rowOf(cells.split(/(?<!\\)\|/)), text: line }];
		}
		// A tab after a bullet or a step's number parts no cells.
		const isPasted = /[\p{L}\d]\P{L}*\t/u.test(line.replace(/^\s*\w{1,2}[.)]\t/, '').slice(0, 500));
		return [isPasted ? rowOf(line.split('\t')) : { text: line }];
	});
}
