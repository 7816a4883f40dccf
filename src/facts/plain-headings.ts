import type { Block } from './block';
import { isDenial, wordCount } from './lead-ins';

const ASIDE = / \([^()]*\)$| (?:19|20)\d\d\b/g;
const NAME = /^\p{Lu}[\p{L}&/'’ -]*$/u;
const MAX_WORDS = 4;

/**
 * Finds the lines that head a paragraph with no mark but their place: "Payment", with the terms
 * right under it. One such line may be a short fact. Several are the writer's habit.
 */
export function markPlainHeadings(blocks: Block[]): Block[] {
	const headings = blocks.filter((_, at) => at > 0 && headsParagraph(blocks, at));
	const hasMarkup = blocks.some(({ kind, depth }) => kind === 'heading' && depth > 1);
	const isHabit = headings.length > 1 && !hasMarkup;
	for (const block of headings) block.isPlainHeading = isHabit || standsOut(block);
	return blocks;
}

/** In bold or in capitals. */
export function standsOut({ lines }: Block): boolean {
	return /^(\*\*|__)/.test(lines[0]) || !/\p{Ll}/u.test(nameIn(lines[0]));
}

function headsParagraph(blocks: Block[], at: number): boolean {
	const [block, next] = [blocks[at], blocks[at + 1]];
	if (!(block.afterBlank || block.afterRule) || !isName(block) || isDenial(block.lines[0]))
		return false;
	if (!next || next.afterBlank) return false;
	// On a menu, each dish has a line about it, and the first is no heading of the others.
	for (let below = at + 1; blocks[below] && !blocks[below].afterBlank; below++) {
		if (blocks[below].afterRule) break;
		if (isName(blocks[below]) && !standsOut(block)) return false;
	}
	return next.kind !== 'text' || /\d/.test(next.lines[0]) || wordCount(next.lines[0]) > MAX_WORDS;
}

function isName({ kind, question, isAnswer, lines }: Block): boolean {
	if (kind !== 'text' || question || isAnswer || lines.length > 1) return false;
	const name = nameIn(lines[0]);
	return NAME.test(name) && wordCount(name) <= MAX_WORDS;
}

function nameIn(line: string): string {
	return line.slice(0, 200).replace(ASIDE, '');
}
