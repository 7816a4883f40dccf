import { askForPlan, type Model } from '../../drafting/ask-model';
import { letterFor } from '../../drafting/compose';
import { offerFor } from '../../drafting/offer';
import type { Plan } from '../../drafting/plan';
import { planPrompt, type PromptSettings } from '../../drafting/prompt';
import type { FactSheet } from '../../facts/fact';
import { checkMail } from '../../gate/check-mail';
import { type AnsweredMail, routeWithoutPlan } from '../../gate/quoted';
import { mailDigest } from '../../drafting/mail-digest';
import { aboutMessage } from '../../ledger/messages';
import { Problem } from '../../problem';
import { recordsFor, shortDigest } from '../facts';
import type { ReceivedMail } from '../receive/inbox';
import type { Run } from '../run';
import { knownMail } from './decision';

/** Mail from the Inbox Trigger, or a question that came some other way and has no sender. */
export type Inquiry = { mail: ReceivedMail } | { question: string; isReport?: boolean };

export interface PlanRequest {
	sheet: FactSheet;
	recordsId?: string;
	inquiry: Inquiry;
}

export interface PlanningSettings extends Omit<PromptSettings, 'tag'> {
	factBudget: number;
	/** With none, the prompt goes on the item for another node. */
	model?: Model;
}

/** The `plan` of Draft Reply's item. */
export interface PlanResult extends Partial<Plan> {
	/** The model's answer was no plan, twice. */
	unreadable?: true;
	prompt?: string;
	question?: string;
	/** By these the gate knows which mail the plan is for, and which facts were offered. */
	madeFor: string;
	factBudget: number;
}

export function mailOfQuestion({
	question,
	isReport,
}: Exclude<Inquiry, { mail: unknown }>): AnsweredMail {
	const notice = isReport ? { reason: 'report' } : null;
	return { from: { address: '' }, subject: '', text: question, notice, unaddressed: true };
}

/** Short enough for a small model to repeat. */
export const tagOf = (madeFor: string): string => madeFor.slice(0, 6);

export async function planReply(
	run: Run,
	request: PlanRequest,
	settings: PlanningSettings,
): Promise<PlanResult> {
	const { sheet, inquiry } = request;
	const { model, factBudget } = settings;
	if ('question' in inquiry && !inquiry.question && !inquiry.isReport) {
		throw new Problem(
			'noQuestion',
			'There is no mail to answer. Put an Inbox Trigger and a Fact Sheet before this node, or set the option Question.',
		);
	}
	const known = 'mail' in inquiry ? await knownMail(run, inquiry.mail) : undefined;
	const mail: AnsweredMail =
		'mail' in inquiry ? (known?.mail ?? inquiry.mail) : mailOfQuestion(inquiry);
	// Whether a Reply-To may be answered is the gate's setting, so the plan is made either way.
	const lenient = { replyToSenders: [mail.from.address] };
	const recipient = checkMail(mail, lenient).recipient ?? '';
	const records = await recordsFor(run, request.recordsId, recipient, letterFor(sheet).language);
	const offer = offerFor(sheet, records, mail, factBudget);
	const madeFor = mailDigest(mail);

	const settled = routeWithoutPlan(mail, lenient);
	const asked = model && !settled ? await askForPlan(model, offer, mail, settings) : undefined;
	await run.store.audit(run.actor, {
		event: 'plan',
		outcome: !model ? 'prompted' : !asked ? 'skipped' : asked.plan ? 'made' : 'unreadable',
		details: {
			digest: shortDigest(sheet),
			facts: offer.facts.length,
			records: records.length,
			modelCalls: asked?.calls ?? 0,
		},
		about: known?.message ? aboutMessage(known.message) : undefined,
	});

	const binding = {
		...('question' in inquiry && { question: inquiry.question }),
		madeFor,
		factBudget,
	};
	if (!model)
		return { prompt: planPrompt(offer, mail, { ...settings, tag: tagOf(madeFor) }), ...binding };
	if (asked?.plan)
		return { ...asked.plan, ...(asked.plan.mail && { mail: undefined }), ...binding };
	return {
		route: settled?.route ?? 'person',
		asks: [],
		...(asked && { unreadable: true }),
		...binding,
	};
}
