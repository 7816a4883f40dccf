import type { Group } from './arrange';
import type { Cues } from './cues';
import { contextOf, type Passage, rowName } from './passages/passage';
import { headingsToPrint, mayWaive } from './subject';

interface Line {
	text: string;
	first: Passage;
}

/** The text for each question: prose as a paragraph, and all else as a list under its heading. */
export function printGroups(
	questions: Group[][],
	cues: Cues,
	waives: (question: number) => boolean = () => false,
): string[] {
	// The heading of the block before, which need not be printed twice in a row.
	let above: string | undefined;
	return questions.map((groups, at) => {
		const texts = blocksOf(groups).map((block) => {
			const headings = headingsOf(block, cues).filter((it) => !(waives(at) && mayWaive(it, block)));
			const place = `${contextOf(block[0])}\n${headings.join('\n')}`;
			const repeats = place === above && !opensAnswer(block[0]);
			above = place;
			return printBlock(block, repeats ? [] : headings);
		});
		return texts.join('\n\n');
	});
}

/** A yes or no needs its question right before it. */
const opensAnswer = (passage: Passage): boolean => passage.answerWord === passage;

/** Joins the groups that stand under one heading and are both prose or both a list. */
function blocksOf(groups: Group[]): Passage[][] {
	const blocks: Passage[][] = [];
	const kindOf = (it: Passage): string => `${it.form === 'sentence'} ${contextOf(it)}`;
	for (const group of groups) {
		const last = blocks.at(-1);
		if (last && kindOf(last[0]) === kindOf(group[0]) && !opensAnswer(group[0])) last.push(...group);
		else blocks.push([...group]);
	}
	return blocks;
}

function headingsOf(block: Passage[], cues: Cues): string[] {
	const [first] = block;
	const needed = (text: string): boolean =>
		block.some(({ headings }) => headings.some((it) => it.needed && it.text === text));
	const own = first.headings.map((it) => (it.isRecord ? it : { ...it, needed: needed(it.text) }));
	// Under a heading that is left out, each passage that does not lean on another names it itself.
	const standing = first.headings[0]?.isRecord
		? [first]
		: block.filter((it) => it === first || !it.leansOn);
	const printed = standing.flatMap((it) =>
		headingsToPrint(own, `${it.row ?? ''} ${it.text}`, it.form !== 'sentence', cues),
	);
	return own.map(({ text }) => text).filter((text) => printed.includes(text));
}

function printBlock(block: Passage[], headings: string[]): string {
	const [first] = block;
	const oneRow =
		block.length > 1 && block.every(({ form, fact }) => form === 'cell' && fact === first.fact);
	if (oneRow)
		return [
			label([...headings, first.row as string]),
			...block.map(({ text }) => `- ${text}`),
		].join('\n');

	const lines = linesOf(block);
	const bullet = ({ first: { form, sign } }: Line): string =>
		sign ?? (form === 'sentence' || lines.length === 1 ? '' : '- ');
	const body = lines.map((line) => bullet(line) + line.text).join('\n');
	if (!headings.length) return body;
	const title = label(headings);
	const isShort = lines.length === 1 && !/: /.test(body.slice(0, 60));
	const runsOn = title.endsWith(':') && (isShort || opensAnswer(first));
	return `${title}${runsOn ? ' ' : '\n'}${body}`;
}

function label(headings: string[]): string {
	const text = headings.join(' – ');
	return /[?:!.]$|: \S+$/.test(text) ? text : `${text}:`;
}

function linesOf(block: Passage[]): Line[] {
	const lines: Line[] = [];
	for (const passage of block) {
		const last = lines.at(-1);
		const joint = last && jointBetween(last, passage);
		if (last && joint) last.text += joint + passage.text;
		else
			lines.push({
				first: passage,
				text: ownHeadings(passage, block[0]) + rowName(passage) + passage.text,
			});
	}
	return lines;
}

/** Null where the passage starts a line of its own. */
function jointBetween({ first, text }: Line, passage: Passage): string | null {
	if (passage.inline) return ' ';
	if (passage.form === 'cell') {
		if (first.fact !== passage.fact) return null;
		return /[.!]$/.test(text) ? ' ' : '; ';
	}
	const sameSubject = contextOf(first) === contextOf(passage);
	return sameSubject && passage.form === 'sentence' && first.form === 'sentence' ? ' ' : null;
}

/** A passage that travels with another may have a lead-in which that one lacks. */
function ownHeadings({ headings }: Passage, first: Passage): string {
	const own = headings.filter(({ text }) => !first.headings.some((it) => it.text === text));
	return own.length ? `${label(own.map(({ text }) => text))} ` : '';
}
