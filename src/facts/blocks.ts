import type { Cell } from './fact';
import { markerOfHeading, markerOfLine, opensSection } from './markers';
import { OPEN_ENDINGS } from './word-lists';

/** A heading, a bullet, a table row or a line of text, with the lines that it was wrapped onto. */
export interface Block {
	kind: 'heading' | 'bullet' | 'row' | 'text';
	line: number;
	/** The level of a heading, or the indent of anything else. */
	depth: number;
	/** Markdown, one entry for each line of the file. */
	lines: string[];
	afterBlank: boolean;
	/** The bullet or number in front of it. */
	sign?: string;
	/** The first line that was taken for the rest of a marked note, but may be a fact. */
	guessedLine?: number;
	/** Of a table row, the empty ones too. */
	cells?: Cell[];
}

const HEADING = /^ {0,3}(#{1,6})(?!#|\d)\s*(.*)$/;
/** Word saves nested bullets as "o" or "§" and a tab, with no indent. */
const WORD_NESTED = new Map([
	['o\t', 1],
	['§\t', 2],
]);
const SIGN = String.raw`[-*+–—]\s|[o§]\t|[•◦▪▫■●○‣⁃·➢►→✓✔☑]|-(?=\p{L})`;
const NUMBERING = String.raw`(?:\d{1,4}(?:\.\d{1,2}){0,3}[.)]|\(\w{1,3}\)|[a-z]\)|[a-h]\.|[ivx]{1,4}[.)])\s`;
const BULLET = new RegExp(String.raw`^(?:${SIGN}|${NUMBERING})\s*(?:\[[xX]\]\s+)?`, 'u');
const DAY_AND_MONTH =
	/^\d{1,2}\. (jan|feb|mär|apr|mai|jun|jul|aug|sep|okt|nov|dez)(uar|ruar|z|il|i|y|ust|tember|ober|ember)?\b/i;
const FOOTNOTE =
	/^(?:\[\^[^\]\s]{1,40}\]:|\[\d{1,2}\] |<sup>|[†‡¹²³⁴-⁹]|[*_]?\\\*|\(\*+\)|\*{1,3}[^*]+$)/;
const TAG = /^[([][^()[\]]{1,100}[)\]]\.?$/;
const OPEN_ENDING = new RegExp(` ${OPEN_ENDINGS}$`);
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
		const margin = lines[index].slice(0, -text.length).replaceAll('\t', '    ').length;
		const indent = margin + (WORD_NESTED.get(text.slice(0, 2)) ?? 0);
		const place = { line: index + 1, depth: indent, afterBlank: !lines[index - 1] };
		const next = lines[index + 1]?.trim() ?? '';
		const heading = HEADING.exec(lines[index]);
		const bullet = DAY_AND_MONTH.test(text) ? null : BULLET.exec(text);
		if (!text.includes('|')) header = undefined;

		if (!/[\p{L}\p{N}]/u.test(text) && !isTableRuler(next)) {
			open = undefined;
		} else if (heading || (!bullet && !open && isUnderlined(text, next))) {
			const depth = heading?.[1].length ?? (next.startsWith('=') ? 1 : 2);
			const title = (heading?.[2] ?? text).replace(/ (#{1,6}|\{#[^{}]{1,200}\})$/, '');
			blocks.push({ ...place, kind: 'heading', depth, lines: [title] });
			open = undefined;
		} else if (header) {
			const values = cellsOf(text);
			const cells = values.map((value, at) => ({ column: header?.[at] ?? '', value }));
			blocks.push({ ...place, kind: 'row', lines: [rowText(header, values)], cells });
		} else if (text.includes('|') && isTableRuler(next)) {
			header = cellsOf(text);
			open = undefined;
		} else if (open && !bullet && continues(open, text, indent)) {
			if (isGuess(open, text, indent)) open.guessedLine ??= index + 1;
			open.lines.push(text);
		} else {
			const content = text.slice(bullet?.[0].length);
			open = { ...place, kind: bullet ? 'bullet' : 'text', lines: [content], sign: bullet?.[0] };
			blocks.push(open);
		}
	}
	return blocks;
}

export function isFootnote({ kind, lines }: Block): boolean {
	return kind === 'text' && FOOTNOTE.test(lines[0]);
}

function isGuess(block: Block, text: string, indent: number): boolean {
	const previous = block.lines[block.lines.length - 1].slice(-300);
	return indent <= block.depth && /^\P{Ll}/u.test(text) && !OPEN_ENDING.test(previous);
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
	if (FOOTNOTE.test(text) && SENTENCE_END.test(previous.replace(/\\$/, ''))) return false;
	if (FOOTNOTE.test(text) && !text.startsWith('**')) return false;
	// "(internal)" under a fact marks that fact.
	if (markerOfLine(text) && TAG.test(text) && indent > block.depth) return true;
	if (markerOfLine(text) && !/^\p{Ll}+ /u.test(text)) return false;
	if (indent > block.depth) return !previous.endsWith(':') || block.kind === 'bullet';
	if (SENTENCE_END.test(previous)) {
		const afterAbbreviation = /^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(block.lines[0]);
		const fillsLine = isWrapped && previous.length + text.indexOf(' ') >= block.lines[0].length;
		return !previous.endsWith(':') && (afterAbbreviation || fillsLine);
	}
	if (/[,;(&-]$/.test(previous)) return true;
	if (markerOfLine(block.lines[0].slice(0, 300)) === 'internal') {
		if (!isWrapped && opensSection(previous, true)) return false;
		if (OPEN_ENDING.test(previous) || !/^\p{Lu}/u.test(text)) return true;
	}
	if (/^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(block.lines[0])) return true;
	if (ENDS_WITH_ADDRESS.test(previous)) return false;
	const looksCut =
		previous.length >= WRAP_WIDTH || / (the|an?|of|to|and|or|und|oder|der|die|das)$/.test(previous);
	return looksCut && (isWrapped || SENTENCE_END.test(text) || !/^\p{Lu}/u.test(text));
}
