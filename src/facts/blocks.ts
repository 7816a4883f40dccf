import { ANSWER, QUESTION } from './columns';
import { MAX_FACT_LENGTH } from './fact';
import { spreadsheet } from './formats/csv';
import type { Line } from './formats/document';
import { isHeader } from './formats/header';
import { isBareMarker, isInternal } from './internal';

/** A heading, or a paragraph, bullet, table or piece of code with all that is nested in it. */
export interface Block extends Line {
	/** Its bullet or number, which `text` does not have. */
	sign?: string;
	/** A heading that only its look gives away. */
	isTyped?: boolean;
	/** It was labelled as a question, so all up to the next one answers it. */
	isQuestion?: boolean;
	isWrapped?: boolean;
	/** Its number only counts the items of a list. */
	isCounted?: boolean;
	/** A row of the table that it is nested in, with the heading that it has there. */
	isRow?: boolean;
	section?: string;
	children: Block[];
}

/** "-20%" and "+ 5 €" start with a sign of their own. */
const BULLET =
	/^(?:[-*–—]\s|\+\s(?![\d\p{Sc}])|[o§]\t|[•◦▪▫■●○‣⁃·➢►→✓✔]|-(?=\p{L}\p{L})|(\d{1,9}[.)]|[a-z]\))\s)\s*/u;
/** Word saves nested bullets as "o" or "§" and a tab, with no indent. */
const NESTED_BULLET = /^[o§◦]\s/;
const QUESTION_LABEL = new RegExp(
	String.raw`^(?:q|${QUESTION}|[fpdv](?=.*\?$))(?: ?\d{0,3} ?:|\d{0,3}\.) +(?=\S)`,
	'iu',
);
const ANSWER_LABEL = new RegExp(
	String.raw`^(?:[ar]|${ANSWER})(?: ?\d{0,3} ?:|\d{1,3}\.)(?: +|$)`,
	'iu',
);
export const EXCEPTION = /^(EXCEPTION|AUSNAHME|EXCEPCIÓN|ECCEZIONE|UITZONDERING|EXCEÇÃO) ?:/i;
const LABEL = /^\P{L}{0,20}(INTERNAL|TO-?DO|[Ii]nternal( \p{L}+)? ?[:–—-])/u;
const RULER = /^[-=*_~ ]{3,}$/;
const FRAMED = /^[-=*]{3,} ?([\p{L}\d].{0,60}?) ?[-=*]{3,}$/u;
const ENDED = /([.!。！]["'”’)]{0,2}|(:\/\/|@|www\.)\S{1,200}|\d{4}[-\d]{0,6}\))$/;
/** A shorter line was not cut by wrapping. */
const WRAP_WIDTH = 55;
/** Below the six levels of Markdown and HTML. */
const TYPED_LEVEL = 7;
const MAX_NESTING = 20;

/** Reads what people type in any format: bullets, wrapped lines, questions, and pasted cells. */
export function readBlocks(given: Line[]): Block[] {
	const lines = withPastedTables(given);
	const blocks: Block[] = [];
	const parents: Block[] = [];
	let last: Block | undefined;
	let count = 0;
	lines.forEach((line, at) => {
		const block = blockOf(line, lines[at + 1], last);
		const separator = last && separatorBetween(last, block);
		if (last && separator) {
			if (last.text.length <= MAX_FACT_LENGTH) last.text += separator + block.text;
			last.isWrapped ||= separator === ' ' && block.depth <= last.depth;
			last.withheld ??= block.withheld;
			return;
		}
		while (
			parents.length &&
			(block.kind === 'heading' || parents[parents.length - 1].depth >= block.depth)
		)
			parents.pop();
		(parents.at(-1)?.children ?? blocks).push(block);
		const number = Number.parseInt(block.sign ?? '');
		if (!parents.length && (number === 1 || number === count + 1))
			[block.isCounted, count] = [true, number];
		if ((block.sign || block.kind === 'term') && parents.length < MAX_NESTING) parents.push(block);
		last = block;
	});
	return blocks;
}

function blockOf(line: Line, next: Line | undefined, last: Block | undefined): Block {
	const block: Block = { ...line, children: [] };
	if (line.kind === 'code' || line.kind === 'table') return block;
	const [bullet = '', number] = (line.kind === 'text' && BULLET.exec(`${line.text.trim()} `)) || [];
	block.text = line.text.trim().slice(bullet.length).replace(/\s+/g, ' ');
	if (line.kind !== 'text') return block;
	if (bullet)
		Object.assign(block, { sign: number ?? '-', depth: line.depth + +NESTED_BULLET.test(bullet) });
	if (!line.withheld && (RULER.test(block.text) || !block.text)) return { ...block, kind: 'break' };

	const [label] =
		QUESTION_LABEL.exec(block.text) ??
		(last?.isQuestion ? ANSWER_LABEL.exec(block.text) : null) ??
		[];
	if (label) {
		const isQuestion = QUESTION_LABEL.test(block.text);
		return { ...block, text: block.text.slice(label.length), isQuestion, isAdjacent: false };
	}
	if (bullet || !next || block.text.length > 150 || /[.!:,]$|\p{Sc}|: /u.test(block.text))
		return block;
	const { text } = block;
	if (
		next.isAdjacent &&
		/^(-{3,}|={3,})$/.test(next.text.trim()) &&
		!(line.isAdjacent && last?.kind === 'text')
	) {
		return { ...block, kind: 'heading', depth: next.text.includes('=') ? 1 : 2, isTyped: true };
	}
	const isInCapitals = /^[\p{Lu} &/'’-]{4,60}$/u.test(text) && !line.isAdjacent;
	const heading =
		FRAMED.exec(text)?.[1] ?? ((line.isBold && !line.depth) || isInCapitals ? text : '');
	return heading
		? {
				...block,
				kind: 'heading',
				text: heading,
				depth: TYPED_LEVEL + +text.endsWith('?'),
				isTyped: true,
			}
		: block;
}

/** What joins a line to the one above. A line that ends a sentence is a fact of its own. */
function separatorBetween(above: Block, line: Block): string | undefined {
	if (above.kind !== 'text' || line.kind !== 'text' || !line.isAdjacent || line.sign)
		return undefined;
	const [end, { text }] = [above.text.slice(-220), line];
	const isIndented = line.depth > above.depth;
	if (/^[([][^()[\]]*[)\]]\.?$/.test(text)) return ' ';
	if (LABEL.test(text) || isBareMarker(above.text) || (EXCEPTION.test(text) && !isIndented))
		return undefined;
	const isCut =
		!ENDED.test(end) && (end.length - end.lastIndexOf('\n') > WRAP_WIDTH || end.endsWith(','));
	const goesOn = /^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(above.text);
	if (isInternal(text) && !(isCut && goesOn) && !above.isWrapped) return undefined;
	if (
		end.endsWith(':') ||
		(/^[^:]{1,30}: /.test(text) && !isIndented && !ENDED.test(end) && !above.sign)
	)
		return '\n';
	if (isIndented || isCut || goesOn || above.isWrapped) return ' ';
	return ENDED.test(end) || above.sign || /[?？]$/.test(end) ? undefined : '\n';
}

/** Lines with tabs between their words were copied from a spreadsheet. */
function withPastedTables(lines: Line[]): Line[] {
	const isRow = (line?: Line): boolean =>
		line?.kind === 'text' && line.text.trim().includes('\t') && !BULLET.test(line.text.trimStart());
	const result: Line[] = [];
	for (let at = 0; at < lines.length;) {
		const first = at++;
		while (isRow(lines[first]) && isRow(lines[at]) && lines[at].isAdjacent) at++;
		const rows = lines
			.slice(first, at)
			.map(({ number, text }) => ({ number, cells: text.split('\t').map((it) => it.trim()) }));
		// With no header, tabs only line things up.
		if (rows.length > 1 && isHeader(rows[0].cells)) result.push(spreadsheet(rows));
		else lines.slice(first, at).forEach((line) => result.push(line));
	}
	return result;
}
