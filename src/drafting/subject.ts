import { isDenial, needsHeading } from '../facts/lead-ins';
import { isLimiting } from '../facts/limiting-headings';
import { leansOnQuestion } from '../facts/questions';
import { CONJUNCTION, type Cues, wordsOf } from './cues';
import type { Heading, Passage } from './passages/passage';

const MAX_ENDING = 4;

/** The same word, or one with an ending more, in any language that inflects at the end. */
export function sameWord(one: string, other: string): boolean {
	const [short, long] = [one, other]
		.map((word) => word.replace(/(?<=\p{L}{3})s$/u, ''))
		.sort((a, b) => a.length - b.length);
	return (
		short === long ||
		(short.length > 3 && long.startsWith(short) && long.length - short.length <= MAX_ENDING)
	);
}

/**
 * The headings to print above a text. One is left out only if the text names its subject itself, or
 * if it is a mere topic such as "General". A terse line keeps even its topic: "Payment: cards only".
 */
export function headingsToPrint(
	headings: Heading[],
	text: string,
	terse: boolean,
	cues: Cues,
): string[] {
	const said = wordsOf(
		[...headings.filter(({ needed }) => needed).map((it) => it.text), text].join(' '),
	);
	const isSaid = (words: string[]): boolean =>
		words.length > 0 && words.every((word) => said.some((it) => sameWord(word, it)));
	const adds = ({ text: heading, needed, isRecord }: Heading, at: number): boolean => {
		if (needed || isRecord) return needed;
		const subjects = heading.split(CONJUNCTION).map((part) => cues.subjectWords(part));
		if (subjects.some((words) => words.length)) return !subjects.some(isSaid);
		return terse && at === headings.length - 1 && !isSaid(wordsOf(heading));
	};
	return headings.filter(adds).map((heading) => heading.text);
}

/**
 * Whether a plan may leave a heading out. No rule can tell that "Odds and ends" names no subject,
 * so the model says so; but a heading stays wherever a rule can tell that it matters.
 */
export function mayWaive(heading: string, block: Passage[]): boolean {
	if (isLimiting(heading) || isDenial(heading) || /\d/.test(heading)) return false;
	return block.every((passage, at) => {
		const { text, row, form, headings, leansOn, answerWord } = passage;
		const own = headings.find((it) => it.text === heading);
		const isAnswered = answerWord === passage && own === headings.at(-1);
		if (form === 'step' || own?.isRecord || isAnswered) return false;
		if (!own || (at > 0 && leansOn)) return true;
		if (heading.endsWith('?')) return !leansOnQuestion(text, heading, false);
		const hasSubject = row !== undefined || headings.at(-1)?.text.endsWith('?');
		return !own.needed && (hasSubject || !needsHeading(text, heading, false));
	});
}
