import { isFootnote, type Block } from './blocks';
import type { Layout } from './fact';
import { plainText } from './inline';
import { isRider, isSentence, needsHeading, pointsBack, wordCount } from './lead-ins';
import { nameTwins } from './limiting-headings';
import { markerOfHeading, markerOfLine, mayBeEverydayWord, opensSection } from './markers';

/** A statement of the file, with what stands above it. */
export interface Entry extends Layout {
	line: number;
	/** With the lead-in that it cannot be read without. */
	text: string;
	/** It stands right under a marked line, and may be the rest of that note. */
	mayContinueNote: boolean;
	/** A "* " line outside a list of them, which may be a footnote. */
	isLoneStar?: boolean;
}

export interface Withheld {
	line: number;
	reason: string;
	text: string;
	/** Why the owner may not expect this, worded to follow "Line 7". It never quotes the text. */
	warning?: string;
}

export interface Outline {
	title: string | null;
	entries: Entry[];
	headings: string[];
	withheld: Withheld[];
}

interface Scope {
	block: Block;
	text: string;
	/** Headings rank by level, then labels, then lead-ins, then bullets by indent. */
	rank: number;
	reason?: string;
	hasBullets?: boolean;
	/** Of a label right under a heading: that heading's level. It marks the subsections too. */
	sectionRank?: number;
}

export const MAX_FACT_LENGTH = 2000;

const SPEAKER = /^(Q|A|F|Question|Answer|Frage|Antwort): /;
const STRUCK = /~~|<(s|del|strike)>|\u0336/i;

const DOUBTED_FACT =
	'is a to-do under a fact that is still quotable. To withhold the fact, put TODO on its line.';

const LABEL = 7;
const LEAD_IN = 8;
const ITEM = 9;
const MAX_NESTING = 20;

/** Works out what each block stands under, and withholds everything under a marker. */
export function readOutline(blocks: Block[]): Outline {
	const outline: Outline = { title: null, entries: [], headings: [], withheld: [] };
	const scopes: Scope[] = [];

	blocks.forEach((block, index) => {
		const source = block.lines.join(' ');
		const tooLong = source.length > MAX_FACT_LENGTH;
		const text = tooLong ? source : plainText(source).replace(SPEAKER, '');
		const isTitle = index === 0 && isPlainTitle(block, text, blocks[1]);
		const rank = isTitle ? 1 : rankOf(block, source, text, blocks[index + 1]);
		closeScopes(scopes, block, rank);

		const marker = rank <= LABEL ? markerOfLabel(source, text) : markerOfLine(source, text);
		const struck = !/[\p{L}\d]/u.test(text) && STRUCK.test(source) ? 'struck out' : undefined;
		const inherited = scopes.at(-1)?.reason;
		const reason = inherited ?? marker ?? struck ?? (tooLong ? 'too long' : undefined);
		if (reason) {
			const isUnderFact = scopes.at(-1)?.block.line === outline.entries.at(-1)?.line;
			const doubtsFact = reason === 'todo' && isUnderFact && scopes.length > 0;
			const surprise = doubtsFact ? DOUBTED_FACT : surpriseIn(block, text, reason);
			const warning = inherited ? undefined : surprise;
			outline.withheld.push({ line: block.line, reason, text, warning });
		} else if (rank === 1 && !outline.title && !outline.entries.length) outline.title = text;
		if (!reason && rank <= LEAD_IN) outline.headings.push(withoutColon(text));

		const next = blocks[index + 1];
		const hasChildren = next?.kind === 'bullet' && next.depth > block.depth;
		const introduces = rank <= LEAD_IN || (hasChildren && !/[.!]$/.test(text));
		if (!reason && !introduces && text) {
			const note = outline.withheld.at(-1);
			const followsNote = note?.reason === 'internal' && note.line === blocks[index - 1]?.line;
			const interruptsList = next?.kind !== 'text' && blocks[index - 2]?.kind === 'bullet';
			const entry = {
				...entryOf(block, text, scopes, outline.title),
				mayContinueNote:
					followsNote && block.kind === 'text' && (!block.afterBlank || interruptsList),
				parentLine: scopes.at(-1)?.block.line,
				isLoneStar:
					isStar(block) && !isStar(next) && (block.afterBlank || !isStar(blocks[index - 1])),
			};
			addEntry(outline.entries, entry, scopes.at(-1));
		}
		if (block.kind === 'bullet' && scopes.length) scopes[scopes.length - 1].hasBullets = true;
		if (scopes.length < MAX_NESTING || reason !== inherited) {
			const above = blocks[index - 1];
			const sectionRank = above?.kind === 'heading' && above.depth > 1 ? above.depth : undefined;
			scopes.push({ block, text, rank, reason, sectionRank });
		}
	});
	nameTwins(outline.entries);
	return outline;
}

function markerOfLabel(source: string, text: string): string | undefined {
	return markerOfHeading(text) ?? markerOfLine(source.slice(0, MAX_FACT_LENGTH));
}

function isStar(block: Block | undefined): boolean {
	return block?.sign?.trim() === '*';
}

/** Why an owner may not expect a line to be withheld. */
function surpriseIn(block: Block, text: string, reason: string): string | undefined {
	if (reason === 'too long') return `is left out: it has over ${MAX_FACT_LENGTH} characters.`;
	if (block.guessedLine) {
		return `is withheld, and line ${block.guessedLine} with it. If that is a fact, put an empty line above it.`;
	}
	if (block.kind === 'heading' && block.depth === 1 && reason === 'todo') {
		return 'is a top-level heading with a marker, so all that stands under it is withheld.';
	}
	if (reason === 'internal' && mayBeEverydayWord(text) && !opensSection(text, true)) {
		return 'is withheld for a word that may be a marker. Reword it, or start it with INTERNAL.';
	}
	return undefined;
}

function isPlainTitle(block: Block, text: string, next: Block | undefined): boolean {
	if (block.kind !== 'text' || !next || !(next.afterBlank || next.kind !== 'text')) return false;
	return wordCount(text) <= 6 && !/[.!?:*†‡]$|: |\d/.test(text);
}

function rankOf(block: Block, source: string, text: string, next: Block | undefined): number {
	if (block.kind === 'heading') return block.depth;
	if (next && opensSection(text, block.kind === 'text')) return LABEL;
	if (block.kind !== 'text' || !next || isFootnote(block)) return ITEM + block.depth;
	if (text.endsWith('*') && isStar(next)) return ITEM + block.depth;
	const isShort = wordCount(text) <= 4 && !/[.!?]$|: |\d/.test(text);
	const isBold = /^(\*\*|__)[^*_]+(\*\*|__):?$/.test(source) && !/[.!?]$|\d/.test(text);
	const isShouted = /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
	const standsOut = isShouted || (block.afterBlank && next.kind !== 'text');
	if (isBold || (isShort && standsOut)) return LABEL;
	return /[:?]$/.test(text) && next.kind !== 'heading' ? LEAD_IN : ITEM + block.depth;
}

function closeScopes(scopes: Scope[], block: Block, rank: number): void {
	for (let top = scopes.at(-1); top; top = scopes.at(-1)) {
		// Only a real heading ends a section that a label has marked.
		if (top.rank === LABEL && top.reason && rank > (top.sectionRank ?? LABEL - 1)) return;
		const listEnded = top.rank === LEAD_IN && block.kind === 'text' && block.afterBlank;
		const answered = top.hasBullets || block.line > top.block.line + top.block.lines.length + 1;
		const listFollows = top.reason && top.block.kind === 'text' && block.kind === 'bullet';
		if (listFollows && !block.afterBlank) return;
		if (top.rank < rank && !(listEnded && answered)) return;
		scopes.pop();
	}
}

function entryOf(
	block: Block,
	ownText: string,
	scopes: Scope[],
	title: string | null,
): Omit<Entry, 'mayContinueNote'> {
	const headings = scopes.filter((scope) => scope.rank <= LEAD_IN && scope.text !== title);
	let text = ownText;
	for (const scope of scopes.toReversed()) {
		if (scope.text === title || !needsLeadIn(text, scope, block.kind === 'bullet')) continue;
		text = /[:?.!]$/.test(scope.text) ? `${scope.text} ${text}` : `${scope.text}: ${text}`;
	}
	const names = headings.map((scope) => withoutColon(scope.text));
	const cells = block.cells?.map(({ column, value }) => ({
		column: plainText(column),
		value: plainText(value),
	}));
	return { line: block.line, ownText, text, headings: names, sign: block.sign, cells };
}

function needsLeadIn(text: string, { text: leadIn, rank }: Scope, isBullet: boolean): boolean {
	if (text.length + leadIn.length > MAX_FACT_LENGTH) return false;
	if (leadIn.endsWith('?'))
		return /^(yes|no|ja|nein)\b/i.test(text) || pointsBack(text) || wordCount(text) <= 4;
	if (rank >= ITEM) return true;
	if (rank === LEAD_IN && (!isSentence(text) || wordCount(leadIn) > 2)) return true;
	return needsHeading(text, leadIn, isBullet);
}

/** Joins a fact to the one before it, where either would mislead without the other. */
function addEntry(entries: Entry[], entry: Entry, parent: Scope | undefined): void {
	const previous = entries.at(-1);
	const isNeighbour = previous?.headings.join() === entry.headings.join();
	const fits = !!previous && previous.text.length + entry.ownText.length < MAX_FACT_LENGTH;
	const isChild = parent?.block.line === previous?.line;
	if (previous && fits && isChild && isRider(entry.ownText)) {
		previous.text += ` ${entry.ownText}`;
	} else if (
		previous &&
		fits &&
		isNeighbour &&
		!isChild &&
		pointsBack(entry.ownText) &&
		isSentence(previous.text)
	) {
		entries.push({ ...entry, text: `${previous.text} ${entry.ownText}` });
	} else entries.push(entry);
}

function withoutColon(text: string): string {
	return text.replace(/:$/, '');
}
