// Draft Reply's work.
import { DAY } from '../../duration';
import { MODEL_PATIENCE } from '../../ledger/lifecycle';
import { mailboxState, noteModelWait } from '../../ledger/mailboxes';
import { aboutMessage, type Message } from '../../ledger/messages';
import { addUsage, type Usage, usageSince } from '../../ledger/usage';
import { ModelOutage } from '../../model/model';
import { Problem } from '../../problem';
import { askForPlan, type Planned } from '../../reply/ask-for-plan';
import type { DraftSettings, GateSettings } from '../../reply/inquiry';
import { mailDigest } from '../../reply/mail-digest';
import { type Drafter, type Offer, offerFor } from '../../reply/offer';
import type { Plan } from '../../reply/plan';
import { planPrompt } from '../../reply/prompt';
import { reason, type Rule } from '../../reply/reasons';
import type { Run } from '../run';
import { shortDigest } from './facts';
import { metered, noUsage } from './meter';
import { type InquiryRequest, type OpenInquiry, openInquiry } from './open-inquiry';
import { resumptionOf } from './resumption';

export interface PlanningSettings {
	draft: DraftSettings;
	/** Those of the gate that follows, so that mail which it would hold costs no call. */
	gate?: GateSettings;
	/** With none, the prompt goes on the item for another node. */
	model?: Drafter;
	maxCallsPerDay?: number;
}

/** The `plan` of Draft Reply's item. */
export interface PlanResult extends Partial<Plan> {
	/** Why there is no plan. */
	failure?: Rule;
	prompt?: string;
	question?: string;
	/** By these the gate knows which mail the plan is for, and how it was made. */
	madeFor: string;
	settings: DraftSettings;
	/** The ids of the facts that the model was shown, unless it was shown all. */
	offered?: string[];
}

/** Short enough for a small model to repeat. */
export const tagOf = (madeFor: string): string => madeFor.slice(0, 6);

export async function planReply(
	run: Run,
	request: InquiryRequest,
	settings: PlanningSettings,
): Promise<PlanResult> {
	const { asked } = request;
	if ('question' in asked && !asked.question && !asked.isReport) {
		throw new Problem(
			'noQuestion',
			'There is no mail to answer. Put an Inbox Trigger and a Fact Sheet before this node, or set the option Question.',
		);
	}
	const opened = await openInquiry(run, request, { ...settings.gate, ...settings.draft });
	const { inquiry, known } = opened;
	const { model } = settings;
	const usage = noUsage();
	const isNeeded = !inquiry.settled && (await resumptionOf(run.store, opened)).needsDraft;
	const { offer, planned } = !model
		? { offer: await offerFor(inquiry) }
		: isNeeded
			? await ask(run, opened, metered(model, usage), settings.maxCallsPerDay)
			: {};
	const failure = planned && 'violation' in planned ? planned.violation.rule : undefined;
	await run.store.transaction(run.actor, async (tx) => {
		if (known) await addUsage(tx, known.mail.mailbox, opened.live?.id, usage);
		tx.audit({
			event: 'plan',
			outcome: !model ? 'prompted' : !planned ? 'skipped' : failure ? 'failed' : 'made',
			details: { ...detailsOf(opened, usage), facts: offer?.facts.length, rule: failure },
			about: known?.message ? aboutMessage(known.message) : undefined,
		});
	});

	const madeFor = mailDigest(inquiry.mail);
	const binding = {
		...('question' in asked && { question: asked.question }),
		madeFor,
		settings: settings.draft,
		...(offer && !offer.isWhole && { offered: offer.facts.map(({ id }) => id) }),
	};
	if (!model && offer)
		return { prompt: planPrompt(inquiry, offer, tagOf(madeFor)).prompt, ...binding };
	if (planned && 'plan' in planned) return { ...planned.plan, mail: undefined, ...binding };
	// The gate puts out again what it decided before.
	if (!isNeeded && !inquiry.settled) return binding;
	return {
		route: inquiry.settled?.route ?? 'person',
		asks: [],
		...(failure && { failure }),
		...binding,
	};
}

function detailsOf({ inquiry }: OpenInquiry, { calls, inputTokens, outputTokens }: Usage): object {
	return {
		digest: shortDigest(inquiry.sheet),
		records: inquiry.records.length,
		modelCalls: calls,
		tokens: inputTokens + outputTokens || undefined,
	};
}

/** An outage throws, so that the mail comes again, until it has waited long enough. */
async function ask(
	run: Run,
	{ inquiry, live }: OpenInquiry,
	model: Drafter,
	maxCallsPerDay: number = Infinity,
): Promise<{ offer?: Offer; planned?: Planned }> {
	const { store, actor } = run;
	if (live && (await usageSince(store.sql, live.mailbox, store.now - DAY)).calls >= maxCallsPerDay)
		return { planned: { violation: reason('modelLimit') } };
	try {
		if (live) await assertNoWait(run, live);
		const offer = await offerFor(inquiry, model);
		return { offer, planned: await askForPlan(model, inquiry, offer) };
	} catch (error) {
		if (!live || !(error instanceof ModelOutage)) throw error;
		if (error.wait)
			await store.transaction(actor, (tx) => noteModelWait(tx, live.mailbox, error.wait));
		if (store.now - (live.fault_at ?? store.now) < MODEL_PATIENCE) throw error;
		return { planned: { violation: reason('modelDown') } };
	}
}

async function assertNoWait({ store }: Run, { mailbox }: Message): Promise<void> {
	const left = ((await mailboxState(store.sql, mailbox)).model_after ?? 0) - store.now;
	// A time far ahead is from before the clock was set back.
	if (left <= 0 || left > MODEL_PATIENCE) return;
	throw new ModelOutage(
		"The model's provider has asked for a pause (status 429). The mail comes again after it.",
	);
}
