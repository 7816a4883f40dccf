import type { Block } from './block';
import { plainText } from './inline';
import { markerOfLine, opensSection } from './markers';

const MIN_PARAGRAPHS = 3;

/**
 * Joins a marked note and the lines right under it, where those cannot be facts of their own,
 * since the file's facts are bullets or paragraphs.
 */
export function joinRunOns(blocks: Block[]): Block[] {
	const marked = new Set(blocks.filter(({ lines }) => markerOfLine(lines.join(' '))));
	if (!marked.size) return blocks;
	const hasLineFacts = isOneFactALine(blocks, marked);
	const joined: Block[] = [];
	for (const block of blocks) {
		const note = joined.at(-1);
		if (note && marked.has(note) && !marked.has(block) && runsOn(note, block, hasLineFacts)) {
			note.lines.push(...block.lines);
			note.guessedLine ??= block.line;
		} else joined.push(block);
	}
	return joined;
}

function runsOn(note: Block, block: Block, hasLineFacts: boolean): boolean {
	if (note.kind === 'heading' || note.kind === 'row' || block.kind === 'heading') return false;
	if (note.question || block.question) return false;
	if (block.kind !== 'text' || block.afterBlank || isLabel(note)) return false;
	return note.kind === 'bullet' || !hasLineFacts;
}

/** A label hides more than its next line, and must stay as it is to do so. */
function isLabel({ lines }: Block): boolean {
	return lines.length === 1 && opensSection(plainText(lines[0].slice(0, 300)), true);
}

function isOneFactALine(blocks: Block[], marked: Set<Block>): boolean {
	const count = { bullets: 0, paragraphs: 0, stacked: 0 };
	let inNote = false;
	blocks.forEach((block, index) => {
		const isStacked = block.kind === 'text' && !block.afterBlank;
		inNote = marked.has(block) || (inNote && isStacked);
		if (inNote || block.lines[0].endsWith(':')) return;
		if (block.kind === 'bullet') count.bullets++;
		else if (isStacked && blocks[index - 1]?.kind === 'text') count.stacked++;
		else if (block.kind === 'text') count.paragraphs++;
	});
	if (count.bullets > count.paragraphs + count.stacked) return false;
	if (count.stacked) return true;
	return !count.bullets && count.paragraphs < MIN_PARAGRAPHS;
}
