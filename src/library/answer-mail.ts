import { dayOf } from '../facts/dates';
import { type Fact, type FactSheet, freeId } from '../facts/fact';
import { readFacts, type Source } from '../facts/fact-sheet';
import type { Records } from '../facts/records';
import { Problem } from '../problem';
import type { GateMail } from '../reply/check-mail';
import { FRAME_LANGUAGES } from '../reply/frames';
import { type DraftSettings, type GateSettings, inquiryOf, WORDINGS } from '../reply/inquiry';
import type { Drafter } from '../reply/offer';
import { answer } from '../reply/pipeline';
import type { Rule } from '../reply/reasons';
import type { Reviewer } from '../reply/review';
import type { Route } from '../reply/route';
import type { Verdict } from '../reply/verdict';

/** One that a person has approved, and that stands alone. */
export interface ApprovedFact {
	text: string;
	topic?: string;
	link?: string;
	language?: string;
}

export interface AnswerInput extends DraftSettings, GateSettings {
	facts: ApprovedFact[] | string | Buffer | Source[];
	/** Its extension tells the format. */
	fileName?: string;
	/** Every word of the source is meant for customers. Only approved facts do without it. */
	confirmed?: boolean;
	records?: Records;
	mail: GateMail;
	/** As 2026-12-31. Default: today in UTC. */
	today?: string;
	/** The same input and day give the same prompts. If it throws, so does `answerMail`. */
	model: Drafter;
	/** Natural wording needs one. */
	reviewer?: Reviewer;
}

export interface AnswerResult {
	route: Route;
	/** Null unless the route is `answer` or `partial`. */
	reply: string | null;
	/** For a person to start from, on the route `person`. */
	suggestion?: string;
	assurance: Verdict['assurance'];
	/** In words, the main one first. Empty for a full answer. */
	reasons: string[];
	codes: Rule[];
	/** The questions that a person must answer, in the model's words. */
	open: string[];
	/** Why the model's own words gave way to the quoted reply, and what was found in them. */
	fallback?: Rule;
	faults?: string[];
}

/** Fact Sheet, Draft Reply and the Citation Gate as one call. It stores and sends nothing. */
export async function answerMail(input: AnswerInput): Promise<AnswerResult> {
	refuseBadInput(input);
	const { records, model, reviewer, today = dayOf(new Date(), 'UTC') } = input;
	const mail = { ...input.mail, subject: input.mail.subject ?? '' };
	const sheet = await sheetOf(input, today);
	const inquiry = inquiryOf({ mail, sheet, records, settings: input, today });
	const { route, reply, assurance, reasons, open, faults } = await answer(inquiry, model, reviewer);
	return {
		route,
		reply: assurance && reply,
		...(!assurance && reply && { suggestion: reply }),
		assurance,
		reasons: reasons.map(({ message }) => message),
		codes: [...new Set(reasons.map(({ rule }) => rule))],
		open,
		...(faults.length && {
			fallback: faults[0].rule,
			faults: faults.map(({ message }) => message),
		}),
	};
}

function areApproved(facts: AnswerInput['facts']): facts is ApprovedFact[] {
	return Array.isArray(facts) && facts.every((it) => 'text' in it && typeof it.text === 'string');
}

async function sheetOf(
	{ facts, fileName, confirmed }: AnswerInput,
	today: string,
): Promise<FactSheet> {
	if (areApproved(facts)) return sheetOfApproved(facts);
	if (confirmed === true) return await readFacts(facts, { fileName, today });
	throw new Problem(
		'unconfirmed',
		'answerMail needs approved facts, or "confirmed: true" to state that every word of the source is meant for customers. For notes that may hold anything else, use importFacts and have a person approve its proposals.',
	);
}

function sheetOfApproved(approved: ApprovedFact[]): FactSheet {
	const facts = new Map<string, Fact>();
	for (const { text, topic = '', link, language } of approved) {
		const id = freeId(text, facts);
		const line = facts.size + 1;
		if (!facts.has(id))
			facts.set(id, { id, text, context: topic, line, link, language, standsAlone: true });
	}
	return { title: null, digest: '', facts: [...facts.values()], withheld: [], warnings: [] };
}

function refuseBadInput(input: AnswerInput): void {
	const { mail, model, wording = 'quoted', reviewer, language = 'en', today } = input ?? {};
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
		[
			today === undefined || (/^\d{4}-\d\d-\d\d$/.test(today) && !Number.isNaN(Date.parse(today))),
			'"today" to be a day, as 2026-12-31',
		],
	];
	const unmet = needs.find(([met]) => !met);
	if (unmet) throw new Problem('badInput', `answerMail needs ${unmet[1]}.`);
}
