import type { Steps } from '../../steps';
import {
	type Cues,
	NAMES_EXCEPTION,
	REPLACED_NUMBER,
	SAYS_ALL,
	SAYS_DIFFERENT,
	STARTS_WITH_DENIAL,
	STARTS_WITH_NO,
	wordsOf,
} from '../cues';
import { isAnswerWord } from '../sentences';
import { sameWord } from '../subject';
import type { CutFact } from './cut';
import { contextOf, type Passage } from './passage';

const NUMBERED = /^\(?\d{1,2}[.)]/;
/** A numbered list this short goes out whole even if nothing says that it is a how-to. */
const SHORT_LIST_WORDS = 50;

/** Ties together what must not be parted, among the facts of one section. */
export function* tie(section: CutFact[], cues: Cues | null): Steps {
	const byLine = new Map(section.map((cut) => [cut.fact.line, cut]));
	let rules: CutFact[] = [];
	for (const [at, cut] of section.entries()) {
		const previous = section[at - 1];
		const parent = byLine.get(cut.layout.parentLine ?? -1);
		if (cues) tieSentences(cut.passages, cues);
		if (parent && parent !== cut) cut.passages[0].leansOn = parent.passages.at(-1);
		else if (previous && !cut.marked) tieToPrevious(cut, previous, cues);

		if (cut.marked || (previous && cues && limitsPrevious(cut, previous, cues))) {
			const ruled = (parent ? [parent] : rules).flatMap(({ passages }) => passages);
			tieException(cut.passages[0], ruled, cut.marked ? null : cues);
		} else if (cut.layout.cells && previous?.layout.cells) rules.push(cut);
		else rules = [cut];
		yield;
	}
	for (const list of numberedLists(section)) if (isHowTo(list, cues)) tieSteps(list);
	yield;
	tieAnswerWords(section);
}

function tieSentences(passages: Passage[], cues: Cues): void {
	passages.forEach((passage, at) => {
		const before = passages[at - 1];
		if (!before || passage.form !== 'sentence') return;
		const { text } = passage;
		const leaningLimit =
			cues.isContrast(text) || STARTS_WITH_DENIAL.test(text) || NAMES_EXCEPTION.test(text);
		if (leaningLimit || cues.leans(text)) passage.leansOn ??= before;
		if (leaningLimit || SAYS_DIFFERENT.test(text) || limitsSubject(passage, before, cues)) {
			tieException(passage, [before], cues);
		}
		// In a short answer, "It does not cover…" may speak of the "Yes" two sentences up.
		const [first] = passages;
		if (at === 2 && passage.leansOn && isAnswerWord(first.text)) {
			passage.brings.push(first);
			if (passage.isException) first.brings.push(passage);
		}
	});
}

/** "Only", "not valid" and the like, in a sentence that points back or shares a subject. */
function limitsSubject({ text }: Passage, rule: Passage, cues: Cues): boolean {
	if (!cues.hasLimit(text)) return false;
	const named = (words: string): string[] => cues.subjectWords(words).filter((it) => it.length > 3);
	const subjects = named(rule.text);
	// The subject of a limit stands at its start, unless it picks one out of all.
	const shares = named(text)
		.slice(0, SAYS_ALL.test(rule.text) ? undefined : 2)
		.some((word) => subjects.some((it) => sameWord(word, it)));
	return shares || cues.leans(text);
}

function replacesNumber({ text }: Passage, rule: Passage): boolean {
	return wordsOf(rule.text).includes(REPLACED_NUMBER.exec(text)?.[1] ?? '');
}

function limitsPrevious({ passages: [first] }: CutFact, previous: CutFact, cues: Cues): boolean {
	const last = previous.passages.at(-1) as Passage;
	if (first.form === 'cell') return false;
	if (replacesNumber(first, last)) return true;
	return (
		cues.isContrast(first.text) || (last.form === 'sentence' && limitsSubject(first, last, cues))
	);
}

function tieToPrevious(cut: CutFact, previous: CutFact, cues: Cues | null): void {
	const [first] = cut.passages;
	const last = previous.passages.at(-1) as Passage;
	if (first.form === 'cell' || last.form === 'cell') return;
	if (last.text.endsWith('?')) {
		first.leansOn = last;
		last.brings.push(first);
	} else if (cut.pointsBack || cues?.opensLeaning(first.text) || replacesNumber(first, last))
		first.leansOn = last;
}

/** Without `cues`, the exception always brings its rule. */
function tieException(exception: Passage, rules: Passage[], cues: Cues | null): void {
	for (const rule of rules) rule.brings.push(exception);
	exception.isException = true;
	// One that names its own subject may go alone: the rule would tell this customer what is not so.
	const standsAlone = cues && !cues.hasLimit(exception.text.split(' ', 2).join(' '));
	const rule = rules.at(-1);
	// Under a table, no one row is the rule.
	if (rule && rule.form !== 'cell' && !standsAlone) exception.brings.push(rule);
}

/** Each run of numbered facts, with what is nested under its items. */
function numberedLists(section: CutFact[]): CutFact[][] {
	const lists: CutFact[][] = [];
	let lines = new Set<number | undefined>();
	for (const cut of section) {
		const { sign = '', parentLine } = cut.layout;
		const nested = lines.has(parentLine);
		if (!nested && !NUMBERED.test(sign)) lines = new Set();
		else if (nested || lines.size) lists[lists.length - 1].push(cut);
		else lists.push([cut]);
		if (nested || NUMBERED.test(sign)) lines.add(cut.fact.line);
	}
	return lists.filter((list) => list.length > 1);
}

function isHowTo(list: CutFact[], cues: Cues | null): boolean {
	const heading = list[0].passages[0].headings.at(-1);
	if (heading && (heading.needed || cues?.isHowTo(heading.text))) return true;
	const words = list.reduce((sum, { layout }) => sum + wordsOf(layout.ownText).length, 0);
	return words <= SHORT_LIST_WORDS;
}

function tieSteps(list: CutFact[]): void {
	const level = list[0].layout.parentLine;
	const { headings } = list[0].passages[0];
	let count = 0;
	let before: Passage | undefined;
	for (const { layout, passages } of list) {
		// Markdown lets every item be written as "1."
		const sign = layout.parentLine === level ? `${++count}. ` : '   - ';
		passages.forEach((passage, part) => {
			Object.assign(passage, { form: 'step', headings, sign: part ? undefined : sign });
			Object.assign(passage, { leansOn: before ?? passage.leansOn, inline: part > 0 });
			before?.brings.push(passage);
			before = passage;
		});
	}
}

/** A yes or no keeps what it answers. The rest of a "No" reads as a yes without it. */
function tieAnswerWords(section: CutFact[]): void {
	let opener: Passage | undefined;
	for (const cut of section) {
		const [first, ...rest] = cut.passages;
		if (opener && contextOf(opener) !== contextOf(first)) opener = undefined;
		if (first.form !== 'cell' && isAnswerWord(first.text) && !first.leansOn?.text.endsWith('?')) {
			const heading = first.headings.at(-1);
			if (!heading) {
				cut.passages = rest.filter(({ leansOn }) => !leansOn);
				continue;
			}
			heading.needed = true;
			if (opener) first.leansOn = opener;
			opener ??= first;
			if (STARTS_WITH_NO.test(first.text)) for (const passage of rest) passage.brings.push(first);
		}
		for (const passage of cut.passages) passage.answerWord = opener;
	}
}
