import type { Block } from './block';
import { plainText } from './inline';
import { pointsBack, wordCount } from './lead-ins';
import { markerOfLine, opensSection } from './markers';
import {
	ANSWER_LABELS,
	ANSWER_OPENINGS,
	ASKING_WORDS,
	NARROWING_WORDS,
	QUESTION_LABELS,
} from './word-lists';

const label = (words: string, letters: string): RegExp =>
	new RegExp(
		String.raw`^([*_]{0,2})(?:(${words})|[${letters}])(?: ?\d{1,3})?([*_]{0,2}) ?[:.)]([*_]{0,2})(?:\s+|$)`,
		'iu',
	);
const ASKER = label(QUESTION_LABELS, 'QFPDV');
const ANSWERER = label(ANSWER_LABELS, 'AR');
const ASKS = /[?？][*_\s]*(<\/\w+>)*$/;
const BOLD = /^(\*\*|__)[^*_]+(\*\*|__):?$/;
const IN_ONE_LINE = new RegExp(
	String.raw`^(?:\*\*([^*]{3,300}\?)\*\*|(?:Q|${QUESTION_LABELS}) ?: (.{3,300}?\?) (?:A|R|${ANSWER_LABELS}) ?:) +(\S.*)$`,
	'iu',
);
const OPENING = new RegExp(String.raw`^(?:${ANSWER_OPENINGS}(?![\p{L}-])|[\d$€£])`, 'u');
const ASKING = new RegExp(`^${ASKING_WORDS}$`, 'u');
const NARROWING = new RegExp(String.raw`(?<=\S )${NARROWING_WORDS} (.*)`, 'u');
const STEM_LENGTH = 4;

export function hasSpeaker(line: string): boolean {
	return /^\W{0,2}\p{Lu}[^.]{0,14}:/u.test(line) && (ASKER.test(line) || ANSWERER.test(line));
}

/** Finds a FAQ's questions, and takes off the labels "Q:" and "A:". */
export function markQuestions(blocks: Block[]): Block[] {
	let loose: Block | undefined;
	blocks.forEach((block, index) => {
		const next = blocks[index + 1];
		if (block.kind === 'heading') loose = undefined;
		// A single letter may be a licence class or a country, unless its partner is there too.
		if (blocks[index - 1]?.question || ANSWERER.exec(block.lines[0])?.[2]) {
			block.isAnswer = block.kind !== 'heading' && removeLabel(block, ANSWERER);
		}
		if (block.isAnswer || block.kind === 'row' || !next) return;
		const asks = ASKS.test(block.lines[block.lines.length - 1].slice(-40));
		const isAnswered = ANSWERER.test(next.lines[0]);
		const mayBeLabelled = asks || isAnswered || ASKER.exec(block.lines[0])?.[2];
		const isLabelled = Boolean(mayBeLabelled) && removeLabel(block, ASKER);
		if (!isLabelled && !asks) return;
		if (block.kind !== 'heading' && next.kind === 'heading') return;
		if (!isLabelled && markerOfLine(block.lines.join(' ')) && !isAnswered) return;
		const isListed = next.kind !== 'text' && next.depth <= block.depth && !isAnswered;
		if (block.kind === 'bullet' && isListed) return;

		if (loose) loose.question = 'certain';
		const isCertain =
			isLabelled || isAnswered || block.kind !== 'text' || BOLD.test(block.lines[0]);
		block.question = isCertain || loose ? 'certain' : 'loose';
		loose = block.kind === 'text' ? block : undefined;
	});
	// "A:" on a line of its own only announces the answer.
	const kept = blocks.filter((block, index) => {
		if (!block.isAnswer || block.lines.join('')) return true;
		if (blocks[index + 1] && !blocks[index + 1].question) blocks[index + 1].isAnswer = true;
		return false;
	});
	kept.forEach((_, index) => indentAnswer(kept, index));
	return kept;
}

function removeLabel({ lines }: Block, pattern: RegExp): boolean {
	const [whole, opening, , ...closing] = pattern.exec(lines[0]) ?? [];
	if (whole) lines[0] = (closing.join('') ? '' : opening) + lines[0].slice(whole.length);
	return Boolean(whole);
}

/** Under "1. How do I pay?" the answer often has no indent. */
function indentAnswer(blocks: Block[], index: number): void {
	const { kind, question, depth } = blocks[index];
	const first = blocks[index + 1];
	if (kind !== 'bullet' || !question || !first || first.depth > depth) return;
	for (let at = index + 1; at < blocks.length; at++) {
		const block = blocks[at];
		const text = plainText(block.lines[0].slice(0, 300));
		const standsOut = BOLD.test(block.lines[0]) || !/[\p{Ll}\d]/u.test(text);
		const isSibling = block.kind === 'bullet' && first.kind === 'bullet' && block.depth <= depth;
		if (block.question || block.kind === 'heading' || opensSection(text, true)) return;
		if (block !== first && (standsOut || isSibling)) return;
		block.depth += depth + 1;
	}
}

/** A bold or labelled question with its answer behind it, as plain text. */
export function splitQuestion(markdown: string): { question: string; answer: string } | undefined {
	const [, bold, labelled, answer] = IN_ONE_LINE.exec(markdown) ?? [];
	if (!answer) return undefined;
	return {
		question: plainText(bold ?? labelled).replace(ASKER, ''),
		answer: plainText(answer).replace(ANSWERER, ''),
	};
}

/** "No." and "It is free." say nothing without their question. */
export function isBareAnswer(answer: string): boolean {
	return /^(yes|no|ja|nein)\b/i.test(answer) || pointsBack(answer) || wordCount(answer) <= 4;
}

/** Whether an answer, read alone, would lose its subject or seem to hold more widely than it does. */
export function leansOnQuestion(answer: string, question: string, isFirst: boolean): boolean {
	const lower = answer.toLowerCase();
	if (isBareAnswer(answer) || OPENING.test(lower)) return true;
	const isSaid = (word: string): boolean =>
		lower.includes(word.toLowerCase().slice(0, STEM_LENGTH));
	const subjects = (text: string): string[] =>
		(text.toLowerCase().match(/\p{L}{4,}|\d+/gu) ?? []).filter((word) => !ASKING.test(word));
	const names = question.match(/(?<=\p{L} )\p{Lu}\p{L}+|\d+/gu) ?? [];
	const limits = [
		...names.filter((name) => name !== 'Sie' && !ASKING.test(name.toLowerCase())),
		...subjects(NARROWING.exec(question)?.[1] ?? ''),
		// The last words of a question are most often its point: "Do you deliver abroad?"
		...(isFirst ? subjects(question).slice(-2) : []),
	];
	return !limits.every(isSaid);
}
