// What the marker INTERNAL covers. Where its reach is unclear it covers more: that is listed for the owner.
import { isInternal } from '../facts/internal';
import { type Block, rowOf } from './files/block';

export interface MarkedBlock extends Block {
	isWithheld?: boolean;
}

const BULLET = /^\s*([•◦▪*+–-]|\d+[.)])\s/;
/** A title may stand above a header, and a header may have two rows. */
const HEADER_ROWS = 3;
const WRAPPED_LENGTH = 60;

const isMarked = ({ text, cells = [text] }: Block): boolean =>
	cells.some((cell) => cell.split('\n').some(isInternal));
const filled = ({ text, cells = [text] }: Block): string[] => cells.filter(Boolean);
const indentOf = ({ text }: Block): number => text.search(/\S/);

/** A few words that name what follows, and say nothing themselves. */
function isLabel(text: string): boolean {
	if (text.length > 80 || BULLET.test(text) || /:.*[\p{L}\d]/u.test(text)) return false;
	return /:\W*$/.test(text) || (!/\d/.test(text) && (text.match(/\p{L}+/gu) ?? []).length <= 4);
}

/** A label in capitals or in bold stands for a heading, and so does the next one like it. */
function styleOf(text: string): string | undefined {
	if (/^\*\*.+\*\*:?$/.test(text.trim())) return 'bold';
	return /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text) ? 'capitals' : undefined;
}

/** Tells the first block that the marked one does not cover. */
function endOf(marked: Block, next: Block | undefined): (block: Block, before: Block) => boolean {
	const { level, text } = marked;
	if (level) return (block) => (block.level ?? Infinity) <= level;
	if (filled(marked).length === 1 && isLabel(filled(marked)[0])) {
		const isLeadIn = /:\W*$/.test(text) || !/^\W*internal/i.test(text);
		if (isLeadIn && next?.text) return (block) => !!block.level || !block.text;
		const style = styleOf(text);
		return (block, before) =>
			!!block.level ||
			(!!style && !before.text && isLabel(block.text) && styleOf(block.text) === style);
	}
	return (block, before) => {
		if (block.level || marked.cells) return true;
		if (!block.text || indentOf(block) > indentOf(marked)) return false;
		if (before.text.trim().endsWith(':') || (text.trim().endsWith(':') && before.text))
			return false;
		if (!before.text || block.cells || BULLET.test(block.text)) return true;
		// A sentence that was wrapped goes on.
		if (/[.!?。][\s"'”)\]*]{0,4}$|-->/.test(before.text)) return true;
		return before.text.length < WRAPPED_LENGTH && !/^\p{Ll}/u.test(block.text);
	};
}

/** Parts each row from its cells in a column that is named INTERNAL. */
function withoutMarkedColumns(blocks: Block[]): MarkedBlock[] {
	let columns = new Set<number>();
	let [sinceBlank, width] = [0, 0];
	return blocks.flatMap((block): MarkedBlock[] => {
		const { cells, text, isItem } = block;
		if (!text || !cells) sinceBlank = 0;
		if (!cells) [width, columns] = [0, new Set()];
		if (!cells || isItem || !text) return [block];
		const isWide = filled(block).length > 1;
		const isFirst = isWide && !width;
		const isNearTop = sinceBlank < HEADER_ROWS && !/\d/.test(text);
		const isHeader = isWide && (isNearTop || cells.length > width);
		if (isWide) sinceBlank++;
		const names = cells.flatMap((cell, at) => (isInternal(cell) && isLabel(cell) ? at : []));
		if (isFirst || (isHeader && names.length)) width = cells.length;
		if (isHeader) for (const at of names) columns.add(at);
		const marked = cells.filter((cell, at) => cell && columns.has(at));
		if (!marked.length) return [block];
		// A row that bears the marker itself, or whose cells a stray comma has shifted.
		const isFlagged =
			names.length > 0 && !(isFirst && !cells.some((cell) => /^\P{L}*\d\P{L}*$/u.test(cell)));
		if (isFlagged || cells.length > width) {
			return [{ ...block, isWithheld: true }];
		}
		const rest = rowOf(cells.map((cell, at) => (columns.has(at) ? '' : cell)));
		return [...(rest.text ? [rest] : []), { ...rowOf(marked), isWithheld: true }];
	});
}

export function withhold(blocks: Block[]): MarkedBlock[] {
	let ends: ReturnType<typeof endOf> | undefined;
	return withoutMarkedColumns(blocks).map((block, at, all) => {
		if (ends?.(block, all[at - 1])) ends = undefined;
		if (!ends && !block.isWithheld && isMarked(block)) ends = endOf(block, all[at + 1]);
		return ends ? { ...block, isWithheld: true } : block;
	});
}
