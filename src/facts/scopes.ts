import { type Block, LABELLED } from './block';
import type { Withheld } from './entry';
import { isLimiting } from './limiting-headings';
import { standsOut } from './plain-headings';

/** A block that later blocks may stand under. */
export interface Scope {
	block: Block;
	text: string;
	/** Headings rank by level, then labels, questions and lead-ins, then bullets by indent. */
	rank: number;
	/** Why it is withheld, with all under it. */
	reason?: string;
	/** Of a note that may go on for several paragraphs. */
	note?: Withheld;
	/** The latest bullet right under it. */
	bullet?: Block;
	/** Lines of text stand right under it. */
	hasStack?: boolean;
	hasFact?: boolean;
	/** Only its place makes it a heading, so it changes no fact's text. */
	isGuess?: boolean;
	/** Of a question: the first part of its answer is over. */
	isAnswered?: boolean;
	/** Of a question in a heading: another question has followed its answer. */
	isSuperseded?: boolean;
	/** Of a label right under a heading: that heading's level. It marks the subsections too. */
	sectionRank?: number;
}

export const LABEL = 7;
export const QUESTION = 7.5;
export const LEAD_IN = 8;
export const ITEM = 9;

/** A question with its answer on the same line. */
const OWN_QUESTION = /^[^.!?]{3,200}\?\**\s+\S/;

/** The rank of a plain heading. It ends neither what a mark withholds nor a label that stands out. */
export function guessRank(block: Block, scopes: Scope[]): number | undefined {
	if (!block.isPlainHeading || scopes.some((it) => it.reason && it.rank < ITEM)) return undefined;
	const isUnderLabel = scopes.some((it) => it.rank === LABEL && standsOut(it.block));
	return isUnderLabel && !standsOut(block) ? LABEL + 0.2 : LABEL;
}

/** Drops the scopes that `block` does not stand under. */
export function closeScopes(scopes: Scope[], block: Block, rank: number): void {
	const left = scopes.findIndex((scope) => holdsItsIndent(scope) && !isInside(block, scope));
	if (left >= 0) scopes.length = left;

	for (let top = scopes.at(-1); top && !holdsItsIndent(top); top = scopes.at(-1)) {
		// Only a real heading ends a section that a label has marked.
		const isMarked = top.reason === 'internal' || top.reason === 'todo';
		if (top.rank === LABEL && isMarked && rank > (top.sectionRank ?? LABEL - 1)) return;
		const listFollows = top.reason && top.block.kind === 'text' && block.kind === 'bullet';
		if (listFollows && !block.afterBlank) return;
		if (top.rank < rank && !endsList(top, block, rank)) return;
		scopes.pop();
	}
}

/** A withheld bullet or a question keeps all that is indented under it, even a label. */
function holdsItsIndent({ block, reason, rank }: Scope): boolean {
	return block.kind === 'bullet' && rank !== LABEL && Boolean(reason ?? block.question);
}

function isInside(block: Block, { block: bullet }: Scope): boolean {
	return block.kind !== 'heading' && block.depth > bullet.depth;
}

function endsList(top: Scope, block: Block, rank: number): boolean {
	if (top.isGuess && !standsOut(top.block)) return block.afterBlank || Boolean(block.afterRule);
	if (top.rank === LABEL) {
		// A label over a stack of notes is not the heading of the questions or the list after it.
		const isPlain = !top.reason && !isLimiting(top.text) && !/\bonly\b/i.test(top.text);
		return (
			isPlain &&
			Boolean(top.hasStack && (block.question || rank === LEAD_IN)) &&
			block.afterBlank &&
			!block.depth
		);
	}
	if (top.rank !== LEAD_IN && top.rank !== QUESTION) return false;
	const hasItems =
		top.bullet !== undefined || block.line > top.block.line + top.block.lines.length + 1;
	const asksAnew = block.afterBlank && block.kind === 'text' && OWN_QUESTION.test(block.lines[0]);
	if (!top.reason && (top.hasFact || top.bullet || top.hasStack) && (block.afterRule || asksAnew))
		return true;
	const { question } = top.block;
	const isNumbered = ({ sign = '' }: Block): boolean => /[.)]/.test(sign);
	const isOtherList =
		block.kind === 'bullet' &&
		top.bullet &&
		block.depth <= top.bullet.depth &&
		isNumbered(block) !== isNumbered(top.bullet);
	const startsAnew = block.afterBlank && (block.kind === 'row' || block.question || isOtherList);
	if (top.rank === LEAD_IN && top.bullet && !top.reason && startsAnew) return true;
	const isOver = block.kind === 'text' && block.afterBlank && hasItems && !block.isAnswer;
	if (question && (isOver || rank === LEAD_IN)) top.isAnswered = true;
	// An answer goes on in sentences. Terse lines are facts of their own.
	const text = block.lines.join(' ');
	const goesOn =
		top.reason || (/[.!:][*_)"”]*$|:\/\/\S+$/.test(text.slice(-300)) && !LABELLED.test(text));
	return isOver && !(question === 'certain' && goesOn);
}
