import { type Block, FOOTNOTE, LABELLED } from './block';
import { markerOfLine, opensSection } from './markers';
import { hasSpeaker } from './questions';
import { JOINING_WORDS, OPEN_ENDINGS } from './word-lists';

const TAG = /^[([][^()[\]]{1,100}[)\]]\.?$/;
const OPEN_ENDING = new RegExp(` ${OPEN_ENDINGS}$`);
const JOINING = new RegExp(String.raw`^(?:${JOINING_WORDS} |\()`, 'u');
const SENTENCE_END = /[.!?:。！？][*_"'”’)]{0,3}$/;
const ENDS_WITH_ADDRESS = /(:\/\/|@|www\.)\S{1,200}$/;
const ENDS_IN_MID_SENTENCE = /[,;(&-]$/;
/** A shorter line was not cut by wrapping. */
const WRAP_WIDTH = 55;

/** For each line, whether its paragraph is a stack of short notes rather than wrapped prose. */
export function terseLines(lines: string[], startsParagraph: (line: string) => boolean): boolean[] {
	const terse = lines.map(() => false);
	let start = 0;
	for (let end = 1; end <= lines.length; end++) {
		if (lines[end] && lines[end - 1] && !startsParagraph(lines[end]) && lines[start][0] !== '#') {
			continue;
		}
		if (end - start > 1) terse.fill(isTerse(lines.slice(start, end)), start, end);
		start = end;
	}
	return terse;
}

function isTerse(paragraph: string[]): boolean {
	const width = paragraph.reduce((most, line) => Math.max(most, line.length), 0);
	const stopsShort = paragraph.slice(0, -1).filter((line, at) => {
		const nextWord = paragraph[at + 1].trimStart().split(' ', 1)[0];
		const fillsLine = line.length + nextWord.length >= Math.max(WRAP_WIDTH, 0.85 * width);
		const isFull = fillsLine && !LABELLED.test(paragraph[at + 1]);
		const end = line.slice(-20);
		return !isFull && ![SENTENCE_END, ENDS_IN_MID_SENTENCE, OPEN_ENDING].some((it) => it.test(end));
	});
	const last = paragraph[paragraph.length - 1].slice(-300);
	const endsAsSentence = SENTENCE_END.test(last);
	// Two lines are too few to show that they were wrapped.
	if (!endsAsSentence && paragraph.length === 2 && !ENDS_WITH_ADDRESS.test(last)) return true;
	return stopsShort.length > (endsAsSentence ? Math.max(1, paragraph.length / 3) : 0);
}

/** Whether a line that continues a marked note may as well be a fact. */
export function isGuess(block: Block, text: string, indent: number): boolean {
	const previous = block.lines[block.lines.length - 1].slice(-300);
	return indent <= block.depth && /^\P{Ll}/u.test(text) && !OPEN_ENDING.test(previous);
}

/** Tells a wrapped line from the next fact in a file with one fact a line. */
export function continues(block: Block, text: string, indent: number, isTerse: boolean): boolean {
	const previous = block.lines[block.lines.length - 1].slice(-300);
	const isWrapped = block.lines.length > 1;
	if (hasSpeaker(text)) return false;
	if (FOOTNOTE.test(text) && SENTENCE_END.test(previous.replace(/\\$/, ''))) return false;
	if (FOOTNOTE.test(text) && !text.startsWith('**')) return false;
	// "(internal)" under a fact marks that fact.
	if (markerOfLine(text) && TAG.test(text) && indent > block.depth) return true;
	if (markerOfLine(text) && !/^\p{Ll}+ /u.test(text)) return false;
	if (indent > block.depth) return !previous.endsWith(':') || block.kind === 'bullet';
	if (SENTENCE_END.test(previous)) {
		const afterAbbreviation = /^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(block.lines[0]);
		const fillsLine = isWrapped && previous.length + text.indexOf(' ') >= block.lines[0].length;
		const isNote = (): boolean => markerOfLine(block.lines[0].slice(0, 300)) !== undefined;
		if (isTerse && !JOINING.test(text) && !isNote()) return false;
		return !previous.endsWith(':') && (afterAbbreviation || fillsLine);
	}
	if (ENDS_IN_MID_SENTENCE.test(previous) && !/\d[,.]-$/.test(previous)) return true;
	if (markerOfLine(block.lines[0].slice(0, 300)) === 'internal') {
		if (!isWrapped && opensSection(previous, true)) return false;
		if (OPEN_ENDING.test(previous) || !/^\p{Lu}/u.test(text)) return true;
	}
	const endsOpen = / (the|an?|of|to|and|or|und|oder|der|die|das)$/.test(previous);
	const isCut = previous.length >= WRAP_WIDTH && OPEN_ENDING.test(previous);
	if (isTerse) return endsOpen || isCut || JOINING.test(text);
	if (/^\p{Ll}/u.test(text) && /^\P{Ll}/u.test(block.lines[0])) return true;
	if (ENDS_WITH_ADDRESS.test(previous)) return false;
	const looksCut = previous.length >= WRAP_WIDTH || endsOpen;
	return looksCut && (isWrapped || SENTENCE_END.test(text) || !/^\p{Lu}/u.test(text));
}
