import { markerOfHeading, markerOfLine, opensSection } from './markers';

/** A heading, a bullet, a table row or a line of text, with the lines that it was wrapped onto. */
export interface Block {
	kind: 'heading' | 'bullet' | 'row' | 'text';
	line: number;
	/** The level of a heading, or the indent of anything else. */
	depth: number;
	/** Markdown, one entry for each line of the file. */
	lines: string[];
	afterBlank: boolean;
}

const HEADING = /^ {0,3}(#{1,6})(?!#|\d)\s*(.*)$/;
const SIGN = String.raw`[-*+–—]\s|[•◦▪▫■●○‣⁃·➢►→✓✔]|-(?=\p{L})`;
const NUMBERING = String.raw`(?:\d{1,4}(?:\.\d{1,2}){0,3}[.)]|\(\w{1,3}\)|[a-z]\)|[a-h]\.|[ivx]{1,4}[.)])\s`;
const BULLET = new RegExp(String.raw`^(?:${SIGN}|${NUMBERING})\s*(?:\[[xX]\]\s+)?`, 'u');
const DAY_AND_MONTH =
	/^\d{1,2}\. (jan|feb|mär|apr|mai|jun|jul|aug|sep|okt|nov|dez)(uar|ruar|z|il|i|y|ust|tember|ober|ember)?\b/i;
const RULER = /^[-=*_ ]{3,}$/;
const TABLE_RULER = /^[-|: ]+$/;
const SENTENCE_END = /[.!?:。！？][*_"'”’)]{0,3}$/;
const ENDS_WITH_ADDRESS = /(:\/\/|@|www\.)\S{1,200}$/;
/** A shorter line was not cut by wrapping. */
const WRAP_WIDTH = 55;

export function readBlocks(source: string[]): Block[] {
	const lines = source.map((line) => line.replace(/^(?: {0,3}> ?){1,5}/, '').trimEnd());
	const blocks: Block[] = [];
	let open: Block | undefined;
	let header: string[] | undefined;

	for (let index = 0; index < lines.length; index++) {
		const text = lines[index].trimStart();
		const indent = lines[index].slice(0, -text.length).replaceAll('\t', '    ').length;
		const place = { line: index + 1, depth: indent, afterBlank: !lines[index - 1] };
		const next = lines[index + 1]?.trim() ?? '';
		const heading = HEADING.exec(lines[index]);
		const bullet = DAY_AND_MONTH.test(text) ? null : BULLET.exec(text);
		if (!text.includes('|')) header = undefined;

		if (!/[\p{L}\p{N}]/u.test(text) && !isTableRuler(next)) {
			open = undefined;
		} else if (heading || (!bullet && !open && isUnderlined(text, next))) {
			const depth = heading?.[1].length ?? (next.startsWith('=') ? 1 : 2);
			const title = (heading?.[2] ?? text).replace(/ #{1,6}$/, '');
			blocks.push({ ...place, kind: 'heading', depth, lines: [title] });
			open = undefined;
		} else if (header) {
			blocks.push({ ...place, kind: 'row', lines: [rowText(header, cellsOf(text))] });
		} else if (text.includes('|') && isTableRuler(next)) {
			header = cellsOf(text);
			open = undefined;
		} else if (open && !bullet && continues(open, text, indent)) {
			open.lines.push(text);
		} else {
			const content = text.slice(bullet?.[0].length);
			open = { ...place, kind: bullet ? 'bullet' : 'text', lines: [content] };
			blocks.push(open);
		}
	}
	return blocks;
}

function isUnderlined(text: string, next: string): boolean {
	return RULER.test(next) && /^[-=]/.test(next) && !/[.!]$/.test(text);
}

function isTableRuler(line: string): boolean {
	return TABLE_RULER.test(line) && line.includes('|') && line.includes('-');
}

function cellsOf(row: string): string[] {
	const inner = row.replace(/^\|/, '').replace(/(?<!\\)\|$/, '');
	return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

function rowText(header: string[], cells: string[]): string {
	const named = cells.map((cell, at) => (cell && header[at] ? `${header[at]}: ${cell}` : cell));
	const marker = header.some((name) => markerOfHeading(name) === 'internal') ? ['INTERNAL'] : [];
	return [...marker, ...named].filter(Boolean).join('; ');
}

/** Tells a wrapped line from the next fact in a file with one fact a line. */
function continues(block: Block, text: string, indent: number): boolean {
	const previous = block.lines[block.lines.length - 1].slice(-300);
	const isWrapped = block.lines.length > 1;
	if (markerOfLine(text) && !/^\p{Ll}+ /u.test(text)) return false;
	if (indent > block.depth) return !previous.endsWith(':') || block.kind === 'bullet';
	if (SENTENCE_END.test(previous)) {
		const afterAbbreviation = /^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(block.lines[0]);
		const fillsLine = isWrapped && previous.length + text.indexOf(' ') >= block.lines[0].length;
		return !previous.endsWith(':') && (afterAbbreviation || fillsLine);
	}
	// An internal note that has not ended takes the next line with it, in case that is its rest.
	if (
		/[,;(&-]$/.test(previous) ||
		(markerOfLine(previous) === 'internal' && !opensSection(previous, true))
	)
		return true;
	if (/^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(block.lines[0])) return true;
	if (ENDS_WITH_ADDRESS.test(previous)) return false;
	const looksCut =
		previous.length >= WRAP_WIDTH || / (the|an?|of|to|and|or|und|oder|der|die|das)$/.test(previous);
	return looksCut && (isWrapped || SENTENCE_END.test(text) || !/^\p{Lu}/u.test(text));
}
