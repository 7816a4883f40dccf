import { createHash } from 'node:crypto';
import { Problem } from '../problem';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import type { Block } from './files/block';
import { assertWithin, MAX_CHARACTERS, MAX_COLUMNS, MAX_LINES } from './limits';
import { withhold } from './withhold';

export interface Line {
	/** Its place among the source's lines, from 0. */
	at: number;
	text: string;
	/** A table's title and header are headings too. */
	kind: 'heading' | 'row' | 'text' | 'internal';
	/** The places of the headings above it. */
	above: number[];
	/** Equal for the same words under the same headings, wherever they stand. */
	key: string;
}

/** A long paragraph goes in pieces, which end with a sentence where they can. */
const PIECE = /.{1,2000}$|.{1,1999}(?:[.!?](?=\s)|。)|.{1,2000}(?=\s)|.{1,2000}/gsu;
/** How far above its header a table's title may stand. */
const TITLE_ROWS = 6;

const hasColumns = ({ cells = [] }: Block): boolean => cells.filter(Boolean).length > 1;

/** A row whose cells span columns, or a title of a few cells, has the real header below it. */
function leadsToHeader({ cells = [] }: Block, below: Block[]): boolean {
	const next = below.find(hasColumns);
	if (cells.some((cell, at) => cell && cell === cells[at - 1])) return true;
	const isWider = !!next?.cells && next.cells.filter(Boolean).length > cells.filter(Boolean).length;
	return isWider && !/\d/.test(next.text);
}

const clean = (text: string): string =>
	withoutHiddenCharacters(text.toWellFormed().replace(/[\v\f\u2028\u2029]/g, '\n')).normalize();

/** A rule or a row of empty cells is a blank line. */
function cleaned(block: Block): Block {
	assertWithin(block.cells?.length ?? 0, MAX_COLUMNS, 'columns');
	const text = /[\p{L}\p{N}]/u.test(block.text) ? clean(block.text) : '';
	return { ...block, text, cells: block.cells?.map(clean) };
}

/** A heading's digits are left out, so that a new date in the title does not change every line. */
function keyOf(text: string, kind: Line['kind'], above: Line[]): string {
	const context = above.map((it) => it.text.replace(/\d[\d.,]*|\s+/g, ''));
	const words = JSON.stringify([text.replace(/\s+/g, ' '), kind === 'internal', context]);
	return createHash('sha256').update(words).digest('base64url').slice(0, 12);
}

export function linesOf(blocks: Block[]): Line[] {
	const lines: Line[] = [];
	let headings: { level: number; line: Line }[] = [];
	/** The titles and the header of the table at hand, and a later header after a blank row. */
	let [head, later]: Line[][] = [[], []];
	let [hasHeader, isAfterBlank, characters] = [false, false, 0];

	function add(text: string, kind: Line['kind'], above: Line[]): Line {
		assertWithin((characters += text.length), MAX_CHARACTERS, 'characters');
		const start = lines.length;
		for (const piece of text.trim().replaceAll('\n', ' ').match(PIECE) ?? []) {
			// The rest of a long row would otherwise lose its subject.
			const over = kind === 'row' && lines[start] ? [...above, lines[start]] : above;
			const [at, key] = [lines.length, keyOf(piece, kind, over)];
			lines.push({ at, text: piece.trim(), kind, above: over.map((it) => it.at), key });
			assertWithin(lines.length, MAX_LINES, 'lines');
		}
		return lines[start];
	}

	const marked = withhold(blocks.map(cleaned));
	for (const [at, block] of marked.entries()) {
		const { text, level, cells, isItem, isWithheld } = block;
		if (level) headings = headings.filter((it) => it.level < level);
		if (!cells) [head, later, hasHeader] = [[], [], false];
		if (!text) {
			isAfterBlank = true;
			continue;
		}
		const above = headings.map(({ line }) => line);
		if (isWithheld) {
			add(text, 'internal', above);
			continue;
		}
		const isWide = hasColumns(block);
		if (level) headings.push({ level, line: add(text, 'heading', above) });
		else if (!cells || isItem) add(text, isItem ? 'row' : 'text', above);
		else if (!hasHeader && marked.slice(at, at + TITLE_ROWS).some(hasColumns)) {
			head.push(add(text, 'heading', above));
			hasHeader =
				isWide &&
				(head.length >= TITLE_ROWS || !leadsToHeader(block, marked.slice(at + 1, at + TITLE_ROWS)));
		} else if (isWide && isAfterBlank && !/\d/.test(text) && text.length < 100) {
			later = [add(text, 'heading', [...above, ...head])];
		} else add(text, isWide ? 'row' : 'text', [...above, ...head, ...later]);
		isAfterBlank &&= !isWide;
	}
	if (lines.length) return lines;
	throw new Problem(
		'sourceEmpty',
		'The source has no text. Choose another file, or paste your notes.',
	);
}
