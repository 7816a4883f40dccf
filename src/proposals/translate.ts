import type { Ask } from '../drafting/ask-for-list';
import type { FrameLanguage } from '../drafting/frames';
import { languageName } from '../drafting/language-name';
import { listPassages, resolveCitation } from '../drafting/offer';
import { contextOf, type Passage, shownText } from '../drafting/passages/passage';
import { passagesOf } from '../drafting/passages/sections';
import { isAnswerWord } from '../drafting/sentences';
import { sourceKey, translationsOf } from '../drafting/translations';
import type { FactSheet } from '../facts/fact';
import { askFor, fullText, passageBatches } from './ask';
import {
	lossProblem,
	type Proposal,
	proposal,
	type Proposals,
	visibleLine,
	wordingProblem,
} from './proposal';
import { comment, fileOf, markdownOf } from './write-facts';

const taskFor = (language: string): string =>
	`You translate the facts of a business into ${language}. A program answers its customers' email by printing a few of your lines word for word, with no heading and nothing around them but a greeting.

- Translate each line into whole, natural sentences, as "we" to "you", in the polite form.
- Each translation names its subject: take in what its heading, question, row and column tell. It never starts with yes or no. Leave out the number of a step.
- Keep every statement and every limit, and add none.
- Keep each number, amount, date and time, with its unit or currency. Convert nothing. Copy names, links and codes.

## Your answer
One JSON object and nothing else, with one entry for each id.
{"facts":[{"id":"F1","text":"..."}]}`;

/** A translation that the sheet already has, and whose source is unchanged, is kept and costs no call. */
export async function translate(
	sheet: FactSheet,
	language: FrameLanguage,
	model: Ask,
	instructions = '',
): Promise<Proposals> {
	const passages = sheet.facts.flatMap((fact) => passagesOf(sheet, fact));
	const accepted = translationsOf(sheet).get(language) ?? new Map<string, string>();
	const made = new Map<Passage, Proposal>();

	const attempt = async (batch: Passage[]): Promise<void> => {
		const faults = batch.flatMap((it) => {
			const earlier = made.get(it);
			return earlier ? `- ${it.id}: ${JSON.stringify(earlier.new)} ${earlier.problem}` : [];
		});
		const prompt = [
			taskFor(languageName(language)),
			instructions && `## From the owner\n${instructions}`,
			`## The facts of ${sheet.title ?? 'the business'}\n${listPassages(batch)}`,
			faults.length && `## Faults of an earlier attempt\n${faults.join('\n')}`,
			'Now give the JSON object.',
		];
		const entries = await askFor(model, prompt.filter(Boolean).join('\n\n'), 'facts');
		const offer = { sheet, facts: batch, records: [] };
		const texts = new Map(
			entries.map(({ id, text }) => [resolveCitation(offer, String(id))[0], visibleLine(text)]),
		);
		for (const passage of batch) made.set(passage, checked(passage, texts.get(passage) ?? ''));
	};
	for (const batch of passageBatches(passages.filter((it) => !accepted.has(sourceKey(it))))) {
		await attempt(batch);
		const failed = batch.filter((it) => made.get(it)?.problem);
		if (failed.length) await attempt(failed);
	}

	const lines = passages.flatMap((passage) => {
		const [key, fresh] = [sourceKey(passage), made.get(passage)];
		const text = accepted.get(key) ?? (fresh?.problem ? undefined : fresh?.new);
		return text ? `- ${markdownOf(text)} ${comment(key)}` : [];
	});
	const block = [`\`\`\`translation ${language}`, ...lines, '```'].join('\n');
	return { proposals: [...made.values()], file: fileOf([block]) };
}

function checked(passage: Passage, text: string): Proposal {
	const own = fullText({ ...passage, sign: undefined });
	const problem =
		wordingProblem(text, [own, passage.leansOn?.text ?? '']) ||
		lossProblem(own, [text]) ||
		(isAnswerWord(text) ? 'It starts with a yes or no, which needs its question.' : '');
	return proposal({ section: contextOf(passage), old: shownText(passage), new: text, problem });
}
