import { type Block } from './block';
import { isTableRuler, type Table, tableAt, tableRow } from './text-tables';
import { ATTRIBUTES } from './word-lists';
import { continues, isGuess, terseLines } from './wrapping';

const HEADING = /^ {0,3}(#{1,6})(?!#|\d)\s*(.*)$/;
/** Word saves nested bullets as "o" or "§" and a tab, with no indent. */
const WORD_NESTED = new Map([
	['o\t', 1],
	['§\t', 2],
]);
const SIGN = String.raw`[-*+–—]\s|[o§]\t|[•◦▪▫■●○‣⁃·➢►→✓✔☑]|-(?=\p{L})`;
const NUMBERING = String.raw`(?:\d{1,4}(?:\.\d{1,2}){0,3}[.)]|\(\w{1,3}\)|[a-z]\)|[a-h]\.|[ivx]{1,4}[.)])\s`;
const BULLET = new RegExp(String.raw`^(?:${SIGN}|${NUMBERING})\s*`, 'u');
const DAY_AND_MONTH =
	/^\d{1,2}\. (jan|feb|mär|apr|mai|jun|jul|aug|sep|okt|nov|dez)(uar|ruar|z|il|i|y|ust|tember|ober|ember)?\b/i;
const HTML_HEADING = /^\s*<h([1-6])\b[^<>]*>(.*)<\/h\1>$/i;
const ATTRIBUTE = new RegExp(`^${ATTRIBUTES} ?: `, 'iu');
const PRICE_ALONE = /^([$€£] ?\d[\d.,]*|\d[\d.,]*-?\s?[$€£])$/;
/** A heading in plain text: "----- Prices -----". */
const FRAMED = /^[-=]{3,} ?([\p{L}\d][^*]{0,60}?) ?[-=]{3,}$/u;
const RULER = /^[-=*_ ]{3,}$/;

export function readBlocks(source: string[]): Block[] {
	const lines = source.map((line) =>
		line
			.replace(/^(?: {0,3}> ?){1,5}/, '')
			.trimEnd()
			.replace(FRAMED, '**$1**'),
	);
	const blocks: Block[] = [];
	let open: Block | undefined;
	let table: Table | undefined;
	const terse = terseLines(lines, (line) => BULLET.test(line.trimStart()) || HEADING.test(line));

	for (let index = 0; index < lines.length; index++) {
		const text = lines[index].trimStart();
		const margin = lines[index].slice(0, -text.length).replaceAll('\t', '    ').length;
		const indent = margin + (WORD_NESTED.get(text.slice(0, 2)) ?? 0);
		const afterRule = RULER.test(lines[index - 1] || lines[index - 2] || '');
		const place = { line: index + 1, depth: indent, afterBlank: !lines[index - 1], afterRule };
		const next = lines[index + 1]?.trim() ?? '';
		const heading = HEADING.exec(lines[index].replace(HTML_HEADING, asMarkdownHeading));
		const bullet = DAY_AND_MONTH.test(text) ? null : BULLET.exec(text);
		if (table && !source[index].includes(table.separator)) table = undefined;
		const started =
			table || heading || (bullet && !text.includes('|')) ? undefined : tableAt(lines, index);

		if (!/[\p{L}\p{N}]/u.test(text) && !isTableRuler(next)) {
			open = undefined;
		} else if (heading || (!bullet && !open && isUnderlined(text, next))) {
			const depth = heading?.[1].length ?? (next.startsWith('=') ? 1 : 2);
			const title = (heading?.[2] ?? text).replace(/ (#{1,6}|\{#[^{}]{1,200}\})$/, '');
			blocks.push({ ...place, kind: 'heading', depth, lines: [title] });
			open = undefined;
		} else if (table) {
			const margin = table.separator === '|' ? indent : 0;
			blocks.push({ ...place, depth: margin, kind: 'row', ...tableRow(table, lines[index]) });
		} else if (started) {
			table = started;
			open = undefined;
		} else if (PRICE_ALONE.test(text) && isName(blocks.at(-1))) {
			blocks[blocks.length - 1].lines[0] += `: ${text}`;
			open = undefined;
		} else if (!bullet && describes(text, open)) {
			open = { ...place, kind: 'bullet', depth: indent + 1, lines: [text] };
			blocks.push(open);
		} else if (open && !bullet && continues(open, text, indent, terse[index])) {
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

/** "Fahrstunde", then "Preis: 59 €" on the next line. */
function describes(text: string, above: Block | undefined): boolean {
	return ATTRIBUTE.test(text) && (isName(above) || (above?.kind === 'bullet' && !above.sign));
}

function isName(block: Block | undefined): boolean {
	return (
		block?.kind === 'text' &&
		block.lines.length === 1 &&
		/^\p{Lu}[^.!?:]{1,40}$/u.test(block.lines[0])
	);
}

function isUnderlined(text: string, next: string): boolean {
	return RULER.test(next) && /^[-=]/.test(next) && !/[.!]$/.test(text);
}

function asMarkdownHeading(_: string, level: string, text: string): string {
	return `${'#'.repeat(Number(level))} ${text}`;
}
