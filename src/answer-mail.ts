import { askForPlan, type Model } from './drafting/ask-model';
import { letterFor } from './drafting/compose';
import { FRAME_LANGUAGES } from './drafting/frames';
import { offerFor } from './drafting/offer';
import { prepareSheet } from './drafting/prepare';
import { type Wording, WORDINGS } from './drafting/prompt';
import type { Fallback } from './drafting/reasons';
import type { Route } from './drafting/route';
import { readFacts } from './facts/fact-sheet';
import { offeredRecords, type Records } from './facts/records';
import { checkMail } from './gate/check-mail';
import { type CheckedPlan, checkPlan, type PlanSettings } from './gate/check-plan';
import { type AnsweredMail, routeWithoutPlan } from './gate/quoted';
import { Problem } from './problem';

export interface AnswerInput extends PlanSettings {
	facts: string | Buffer;
	/** Its extension tells the format. Default: Markdown. */
	fileName?: string;
	records?: Records;
	mail: AnsweredMail;
	/** Default: `quoted`. `natural` needs a reviewer. */
	wording?: Wording;
	/** The same input gives the same prompt. If it throws, so does `answerMail`. */
	model: Model;
	/** The owner's own words to the model. */
	instructions?: string;
	/** Characters of facts that the prompt may hold. */
	factBudget?: number;
}

export interface AnswerResult {
	route: Route;
	/** Null unless the route is `answer` or `partial`. */
	reply: string | null;
	assurance: CheckedPlan['assurance'];
	/** In words, the main one first. Empty for a full answer. */
	reasons: string[];
	codes: string[];
	/** The questions that a person must answer, in the model's words. */
	open: string[];
	fallback?: Fallback;
}

/** Fact Sheet, Draft Reply and the Citation Gate as one call. It stores and sends nothing. */
export async function answerMail(input: AnswerInput): Promise<AnswerResult> {
	refuseBadInput(input);
	const { wording = 'quoted', instructions } = input;
	const mail = { ...input.mail, subject: input.mail.subject ?? '' };
	const sheet = await prepareSheet(await readFacts(input.facts, { fileName: input.fileName }));
	const recipient = checkMail(mail, input).recipient ?? '';
	const { language } = letterFor(sheet, input);
	const records = input.records ? offeredRecords(input.records, recipient, language) : [];
	const offer = offerFor(sheet, records, mail, input.factBudget);

	const asked = routeWithoutPlan(mail, input)
		? null
		: await askForPlan(input.model, offer, mail, { wording, instructions });
	const settings = { ...input, reviewer: wording === 'natural' ? input.reviewer : undefined };
	const { route, reply, assurance, reasons, open, fallback } = await checkPlan(
		asked?.plan ?? 'unreadablePlan',
		offer,
		mail,
		settings,
	);
	return {
		route,
		reply: assurance && reply,
		assurance,
		reasons: reasons.map(({ message }) => message),
		codes: [...new Set(reasons.map(({ code }) => code))],
		open,
		...(fallback && { fallback }),
	};
}

function refuseBadInput(input: AnswerInput): void {
	const { mail, model, wording = 'quoted', reviewer, language = 'en' } = input ?? {};
	const needs: [boolean, string][] = [
		[
			typeof mail?.text === 'string' && typeof mail.from?.address === 'string',
			'"mail" with "from.address", "subject" and "text"',
		],
		[typeof model === 'function', '"model", a function that gives the answer to a prompt'],
		[WORDINGS.includes(wording), `"wording" to be one of: ${WORDINGS.join(', ')}`],
		[
			wording !== 'natural' || typeof reviewer === 'function',
			'"reviewer", a function like "model", for natural wording',
		],
		[FRAME_LANGUAGES.includes(language), `"language" to be one of: ${FRAME_LANGUAGES.join(', ')}`],
	];
	const unmet = needs.find(([met]) => !met);
	if (unmet) throw new Problem('badInput', `answerMail needs ${unmet[1]}.`);
}
