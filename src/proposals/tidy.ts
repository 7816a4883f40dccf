import type { Ask, Entry } from '../drafting/ask-for-list';
import { listPassages, resolveCitation } from '../drafting/offer';
import { type Passage, shownText } from '../drafting/passages/passage';
import { passagesOf } from '../drafting/passages/sections';
import { isAnswerWord, splitSentences } from '../drafting/sentences';
import { layoutOf } from '../facts/citations';
import type { Fact, FactSheet } from '../facts/fact';
import { withLeadIn } from '../facts/lead-ins';
import { retirementOfLine } from '../facts/validity';
import { askFor, fullText, passageBatches } from './ask';
import { lossProblem, proposal, type Proposals, visibleLine, wordingProblem } from './proposal';
import { comment, fileOf, markdownOf, standaloneBlocks, titleOf } from './write-facts';

interface Rewording {
	from: Passage[];
	text: string;
	problem: string;
}

const TASK = `You reword the facts of a business. A program answers its customers' email by picking one or a few of your sentences and printing them word for word, with no heading and nothing around them but a greeting. So each must read like a line that a friendly member of staff has just written to this customer.

- Write in the language of the facts, as "we" to "you". Where the language has a polite form, use it, unless the facts do not.
- Write whole, natural sentences. Spell out abbreviations, and turn notes and table cells into prose. Be warm and plain, with no sales talk.
- Each entry stands alone: it names its subject, and takes in what its heading, question, row and column tell. It never starts with yes or no, nor with a word that points back, such as "it", "they" or "also".
- One entry answers one question that a customer might ask, and answers it fully, best in one sentence. Join what anyone who asks would want together, such as a price and what it includes. Part what is asked separately.
- A rule carries its own exception, limit or extra cost, so that it is true for whoever reads it. Give the exception an entry of its own as well, worded for the customer to whom it applies.
- Say a refusal kindly, with a word such as "unfortunately", and with the alternative if the facts name one. Vary such words, since several entries may be printed together.
- Keep every statement, and add none: no promise, offer, reason or advice of your own.
- Copy each number, amount, date, time, link and code as it is, with its unit. Work nothing out.
- For the steps of a how-to, write a line that ends in a colon, and each numbered step on a line of its own.

## Your answer
One JSON object and nothing else. "from" has the id of every line that the entry takes something from. Use each id at least once.
{"facts":[{"from":["F1","F2a"],"text":"..."}]}`;

const STEPS = /^.+:(?:\n\d+\. .+)+$/;

/** Rewords each fact to stand alone. A fact whose rewording fails a check stays as it is. */
export async function tidy(
	sheet: FactSheet,
	model: Ask,
	{ instructions = '', keptHeadings = [] }: { instructions?: string; keptHeadings?: string[] } = {},
): Promise<Proposals> {
	const named = new Set(keptHeadings.map((it) => it.toLowerCase()));
	const isNamed = ({ context }: Fact): boolean =>
		context.split(' > ').some((it) => named.has(it.toLowerCase()));
	const kept = withTiedFacts(
		sheet,
		sheet.facts.filter((it) => isNamed(it) || hasLastDay(it)),
	);
	const passages = sheet.facts.flatMap((fact) => (kept.has(fact) ? [] : passagesOf(sheet, fact)));
	const all: Rewording[] = [];
	for (const batch of passageBatches(passages)) {
		all.push(...(await reword(sheet, batch, model, instructions)));
	}
	keepFailed(sheet, all, kept);

	const proposals = all.map(({ from, text, problem }) =>
		proposal({ section: sectionOf(from[0]), old: oldText(from), new: text, problem }),
	);
	const left = `${sheet.withheld.length} withheld lines of the old file are not in this one. Copy those that you still need.`;
	const file = fileOf([
		...titleOf(sheet.title),
		...(sheet.withheld.length ? [comment(left)] : []),
		...standaloneBlocks(proposals.filter(({ problem }) => !problem)),
		...keptBlocks(sheet, kept),
	]);
	return { proposals, file };
}

/** In other words, its marker would no longer retire it. */
function hasLastDay({ text, context }: Fact): boolean {
	return [text, context].some((it) => retirementOfLine(it, '9999-12-31'));
}

/** What must go out whenever the passage does. A "No" is dissolved by the rewording. */
function limitsOf(passage: Passage): Passage[] {
	return passage.brings.filter((it) => it !== passage && it.answerWord !== it);
}

/** One call, and one more for the sections in which a check failed. */
async function reword(
	sheet: FactSheet,
	batch: Passage[],
	model: Ask,
	instructions: string,
): Promise<Rewording[]> {
	const attempt = async (passages: Passage[], faults: Rewording[]): Promise<Rewording[]> => {
		const prompt = promptFor(sheet, passages, instructions, faults);
		return checked(sheet, passages, await askFor(model, prompt, 'facts'));
	};
	const first = await attempt(batch, []);
	const faults = first.filter(({ problem }) => problem);
	if (!faults.length) return first;

	const again = new Set(faults.flatMap(({ from }) => from.map(({ fact }) => fact?.context)));
	const isAgain = ({ fact }: Passage): boolean => again.has(fact?.context);
	const second = await attempt(batch.filter(isAgain), faults);
	const sound = first.filter(({ from, problem }) => !problem && !from.every(isAgain));
	return [...sound, ...second].sort((one, other) => one.from[0].position - other.from[0].position);
}

function promptFor(
	sheet: FactSheet,
	passages: Passage[],
	instructions: string,
	faults: Rewording[],
): string {
	const ids = (list: Passage[]): string => list.map(({ id }) => id).join(', ');
	const ties = passages
		.filter((it) => limitsOf(it).length)
		.map((it) => `- ${it.id} with ${ids(limitsOf(it))}`);
	const sections = [
		TASK,
		instructions && `## From the owner\n${instructions}`,
		`## The facts of ${sheet.title ?? 'the business'}\n${listPassages(passages)}`,
		ties.length &&
			`## Never parted\nAn entry that uses the first also uses the others, all in one single sentence or one how-to.\n${ties.join('\n')}`,
		faults.length &&
			`## Faults of an earlier attempt\nA program compared the values. Where it found one lost or added, spell it as the fact does.\n${faults.map(({ from, text, problem }) => `- ${ids(from)}: ${JSON.stringify(text)} ${problem}`).join('\n')}`,
		'Now give the JSON object.',
	];
	return sections.filter(Boolean).join('\n\n');
}

function checked(sheet: FactSheet, passages: Passage[], entries: Entry[]): Rewording[] {
	const offer = { sheet, facts: passages, records: [] };
	const all = entries.flatMap((entry): Rewording[] => {
		const cited = [entry.from].flat().flatMap((id) => resolveCitation(offer, String(id)));
		const from = [...new Set(cited)];
		const lines = typeof entry.text === 'string' ? entry.text.split('\n').map(visibleLine) : [];
		const steps = lines.filter(Boolean).join('\n');
		const text = STEPS.test(steps) ? steps : visibleLine(steps);
		return from.length ? [{ from, text, problem: problemOf(sheet, from, text) }] : [];
	});
	for (const passage of passages) {
		const own = all.filter(({ from }) => from.includes(passage));
		if (!own.length) all.push({ from: [passage], text: '', problem: 'The model left it out.' });
		const texts = own.map(({ text }) => text);
		const lost = lossProblem(fullText(passage), texts);
		for (const rewording of own) rewording.problem ||= lost;
	}
	return all;
}

function problemOf({ title }: FactSheet, from: Passage[], text: string): string {
	const problem = wordingProblem(text, [title ?? '', ...from.map(fullText)]);
	if (problem) return problem;
	if (isAnswerWord(text)) return 'It starts with a yes or no, which needs its question.';
	const limits = from.flatMap(limitsOf);
	const isWhole = STEPS.test(text) || splitSentences(text).length === 1;
	if (limits.length && !(isWhole && limits.every((it) => from.includes(it))))
		return 'It parts a rule from its limit, or a step from the next.';
	return '';
}

/** Adds each fact that has a failed rewording to `kept`, and rejects its other rewordings. */
function keepFailed(sheet: FactSheet, all: Rewording[], kept: Set<Fact>): void {
	const factsOf = ({ from }: Rewording): Fact[] => from.map(({ fact }) => fact as Fact);
	for (let size = -1; size !== kept.size;) {
		size = kept.size;
		const failed = all.filter(({ problem }) => problem).flatMap(factsOf);
		for (const fact of withTiedFacts(sheet, failed)) kept.add(fact);
		for (const rewording of all) {
			if (factsOf(rewording).some((fact) => kept.has(fact)))
				rewording.problem ||= 'Another part of this fact was rejected, so all of it stays.';
		}
	}
}

function withTiedFacts(sheet: FactSheet, facts: Fact[]): Set<Fact> {
	const all = new Set(facts);
	for (const fact of all) {
		const tied = passagesOf(sheet, fact).flatMap(({ leansOn, brings }) => [leansOn, ...brings]);
		for (const passage of tied) if (passage?.fact) all.add(passage.fact);
	}
	return all;
}

function keptBlocks(sheet: FactSheet, kept: Set<Fact>): string[] {
	const sections = new Map<string, string[]>();
	for (const fact of sheet.facts.filter((it) => kept.has(it))) {
		const { sign = '', ownText } = layoutOf(sheet, fact);
		const isStep = /^\d/.test(sign);
		// Reading the file puts the heading in front again.
		const isLedByHeading =
			fact.text === withLeadIn(fact.context.split(' > ').at(-1) ?? '', ownText);
		const text = markdownOf(isStep || isLedByHeading ? ownText : fact.text);
		const line = `${isStep ? sign.trim() : '-'} ${text}`;
		sections.set(fact.context, [...(sections.get(fact.context) ?? []), line]);
	}
	return [...sections].flatMap(([context, lines]) => [
		...(context ? context.split(' > ') : []).map(
			(heading, depth) => `${'#'.repeat(Math.min(6, depth + 2))} ${markdownOf(heading)}`,
		),
		lines.join('\n'),
	]);
}

const sectionOf = ({ fact }: Passage): string =>
	(fact?.context ?? '')
		.split(' > ')
		.filter((heading) => !heading.endsWith('?'))
		.join(' > ');

function oldText(from: Passage[]): string {
	const lines = from.flatMap((passage) => [
		...passage.headings.filter(({ needed }) => needed).map(({ text }) => text),
		shownText(passage),
	]);
	return [...new Set(lines)].join('\n');
}
