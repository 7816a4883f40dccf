// The gate alone, on any model's draft.
import type { FactSheet } from '../facts/fact';
import { loadFacts } from '../facts/fact-sheet';
import { Problem } from '../problem';
import { checkQuotedDraft, checkReviewedDraft } from '../reply/check-draft';
import { type GateMail, mailOfQuestion } from '../reply/check-mail';
import { type Draft, type DraftReading, readDraft } from '../reply/draft';
import { type GateSettings, type Inquiry, inquiryOf } from '../reply/inquiry';
import type { Reason } from '../reply/reasons';
import type { Reviewer } from '../reply/review';
import { forPerson } from '../reply/routing';
import { type Verdict, withoutReply } from '../reply/verdict';

export interface GateInput extends GateSettings {
	/** The fact file's text, or a loaded sheet. */
	facts: string | FactSheet;
	/** It may also be a model's text, or an item that holds one. */
	draft: Draft;
	mail?: GateMail;
	/** The only quotable sections of a fact file that is given as text. */
	sections?: string[];
	/** As 2026-12-31. Default: today in UTC. */
	today?: string;
}

export interface GateResult {
	verdict: 'approved' | 'held';
	assurance: Verdict['assurance'];
	violations: Reason[];
	/** For a draft that is held for its words: the quoted reply from the facts that it cites. */
	repaired?: Draft;
	/** Null without a mail, or if the mail has no address that may be answered. */
	recipient: string | null;
	/** The ids of the valid citations. */
	cited: string[];
}

const LISTS = ['signatures', 'sections', 'categories', 'courtesies', 'replyToSenders'] as const;

/** Approves only whole facts and fixed lines. Throws only for a bad fact file or bad options. */
export function checkDraft(input: GateInput): GateResult {
	return checkReading(readDraft(input.draft), input);
}

export function checkReading(reading: DraftReading, input: Omit<GateInput, 'draft'>): GateResult {
	const inquiry = inquiryFor(input);
	if ('violation' in reading) return resultOf(withoutReply(forPerson(reading.violation)), inquiry);
	return resultOf(checkQuotedDraft(reading.draft, inquiry), inquiry, reading.draft);
}

/** Also approves other words, where code finds nothing in them and the reviewer supports each sentence. */
export async function reviewDraft(input: GateInput & { reviewer: Reviewer }): Promise<GateResult> {
	const { reviewer } = input;
	if (typeof reviewer !== 'function')
		throw new Problem(
			'badInput',
			'reviewDraft needs "reviewer", a function that gives the answer to a prompt.',
		);
	const reading = readDraft(input.draft);
	if ('violation' in reading) return checkReading(reading, input);
	const inquiry = inquiryFor(input);
	const verdict = await checkReviewedDraft(reading.draft, inquiry, reviewer);
	return resultOf(verdict, inquiry, reading.draft);
}

function inquiryFor(input: Omit<GateInput, 'draft'>): Inquiry {
	const { facts, mail, sections, today, minConfidence = 0 } = input;
	if (typeof minConfidence !== 'number' || !(minConfidence >= 0 && minConfidence <= 1))
		throw new Problem('badOption', 'The option "minConfidence" must be a number from 0 to 1.');
	for (const name of LISTS) {
		const list: unknown = input[name] ?? [];
		if (Array.isArray(list) && list.every((entry) => typeof entry === 'string')) continue;
		throw new Problem('badOption', `The option "${name}" must be a list of texts.`);
	}
	const isLoaded = typeof facts === 'object' && facts && 'facts' in facts;
	if (isLoaded && sections?.length)
		throw new Problem('badOption', 'Give "sections" to loadFacts: this sheet is already loaded.');
	const sheet = isLoaded ? facts : loadFacts(facts, { sections, today });
	const asked = mail
		? { ...mail, subject: mail.subject ?? '', text: mail.text ?? '' }
		: mailOfQuestion('');
	return inquiryOf({ mail: asked, sheet, settings: input, today });
}

function resultOf(
	{ assurance, reasons, reply, cited }: Verdict,
	{ recipient }: Inquiry,
	draft?: Draft,
): GateResult {
	return {
		verdict: assurance ? 'approved' : 'held',
		assurance,
		violations: reasons,
		...(!assurance && reply && draft && { repaired: { ...draft, reply } }),
		recipient,
		cited: cited.map(({ id }) => id),
	};
}
