import type { Block } from './blocks';
import { plainText } from './inline';
import { isRider, isSentence, needsHeading, pointsBack, wordCount } from './lead-ins';
import { markerOfHeading, markerOfLine, opensSection } from './markers';

/** A statement of the file, with what stands above it. */
export interface Entry {
	line: number;
	/** As it stands on its own line or bullet. */
	ownText: string;
	/** With the lead-in that it cannot be read without. */
	text: string;
	headings: string[];
	/** It stands right under a marked line, and may be the rest of that note. */
	mayContinueNote: boolean;
}

export interface Outline {
	title: string | null;
	entries: Entry[];
	headings: string[];
	withheld: { line: number; reason: string; text: string }[];
}

interface Scope {
	block: Block;
	text: string;
	/** Headings rank by level, then labels, then lead-ins, then bullets by indent. */
	rank: number;
	reason?: string;
	hasBullets?: boolean;
}

export const MAX_FACT_LENGTH = 2000;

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
		const text = tooLong ? source : plainText(source).replace(/^(Q|A|F): /, '');
		const isTitle = index === 0 && isPlainTitle(block, text, blocks[1]);
		const rank = isTitle ? 1 : rankOf(block, source, text, blocks[index + 1]);
		closeScopes(scopes, block, rank);

		const marker = rank <= LABEL ? markerOfHeading(text) : markerOfLine(source, text);
		const inherited = scopes.at(-1)?.reason;
		const reason = inherited ?? marker ?? (tooLong ? 'too long' : undefined);
		if (reason) outline.withheld.push({ line: block.line, reason, text });
		else if (rank === 1 && !outline.title && !outline.entries.length) outline.title = text;
		if (!reason && rank <= LEAD_IN) outline.headings.push(withoutColon(text));

		const next = blocks[index + 1];
		const hasChildren = next?.kind === 'bullet' && next.depth > block.depth;
		const introduces = rank <= LEAD_IN || (hasChildren && !/[.!]$/.test(text));
		if (!reason && !introduces && text) {
			const note = outline.withheld.at(-1);
			const followsNote = note?.reason === 'internal' && note.line === blocks[index - 1]?.line;
			const mayContinueNote = followsNote && block.kind === 'text' && !block.afterBlank;
			const entry = { ...entryOf(block, text, scopes, outline.title), mayContinueNote };
			addEntry(outline.entries, entry, scopes.at(-1));
		}
		if (block.kind === 'bullet' && scopes.length) scopes[scopes.length - 1].hasBullets = true;
		if (scopes.length < MAX_NESTING || reason !== inherited) {
			scopes.push({ block, text, rank, reason });
		}
	});
	nameTwins(outline.entries);
	return outline;
}

function isPlainTitle(block: Block, text: string, next: Block | undefined): boolean {
	if (block.kind !== 'text' || !next || !(next.afterBlank || next.kind !== 'text')) return false;
	return wordCount(text) <= 6 && !/[.!?:]$|: |\d/.test(text);
}

function rankOf(block: Block, source: string, text: string, next: Block | undefined): number {
	if (block.kind === 'heading') return block.depth;
	if (next && opensSection(text, block.kind === 'text')) return LABEL;
	if (block.kind !== 'text' || !next) return ITEM + block.depth;
	const isShort = wordCount(text) <= 4 && !/[.!?]$|: |\d/.test(text);
	const isBold = /^(\*\*|__)[^*_]+(\*\*|__):?$/.test(source) && !/[.!?]$|\d/.test(text);
	const isShouted = /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
	const standsOut = isShouted || (block.afterBlank && next.kind !== 'text');
	// A marker on a line of its own opens a section; "TODO call Sam" does not.

	if (isBold || (isShort && standsOut)) return LABEL;
	return /[:?]$/.test(text) && next.kind !== 'heading' ? LEAD_IN : ITEM + block.depth;
}

function closeScopes(scopes: Scope[], block: Block, rank: number): void {
	for (let top = scopes.at(-1); top; top = scopes.at(-1)) {
		// Only a real heading ends a section that a label has marked.
		if (top.rank === LABEL && top.reason && rank >= LABEL) return;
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
		if (scope.text === title || !needsLeadIn(text, scope)) continue;
		text = /[:?.!]$/.test(scope.text) ? `${scope.text} ${text}` : `${scope.text}: ${text}`;
	}
	const names = headings.map((scope) => withoutColon(scope.text));
	return { line: block.line, ownText, text, headings: names };
}

function needsLeadIn(text: string, { text: leadIn, rank }: Scope): boolean {
	if (text.length + leadIn.length > MAX_FACT_LENGTH) return false;
	if (leadIn.endsWith('?'))
		return /^(yes|no|ja|nein)\b/i.test(text) || pointsBack(text) || wordCount(text) <= 4;
	if (rank >= ITEM) return true;
	if (rank === LEAD_IN && (!isSentence(text) || wordCount(leadIn) > 2)) return true;
	return needsHeading(text, leadIn);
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

/** "We open at 9am" under Leeds and "We open at 10am" under York each need their heading. */
function nameTwins(entries: Entry[]): void {
	const shapeOf = ({ text }: Entry): string => text.replace(/\d[\d.,:]*/g, '0');
	const places = new Map<string, Set<string>>();
	for (const entry of entries) {
		const shape = shapeOf(entry);
		places.set(shape, (places.get(shape) ?? new Set()).add(entry.headings.join()));
	}
	const twins = entries.filter(
		(entry) => entry.headings.length && places.get(shapeOf(entry))!.size > 1,
	);
	for (const twin of twins) {
		const heading = twin.headings.at(-1)!;
		if (!twin.text.startsWith(heading)) twin.text = `${heading}: ${twin.text}`;
	}
}

function withoutColon(text: string): string {
	return text.replace(/:$/, '');
}
