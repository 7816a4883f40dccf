// The Citation Gate's work.
import { type Decision, extendDecision, findDecision } from '../../ledger/decisions';
import { aboutMessage, hasPersonsReply } from '../../ledger/messages';
import type { Model } from '../../model/model';
import { Problem } from '../../problem';
import { draftOn, findSubmission, readSubmission, type Submission } from '../../reply/draft';
import { type GateSettings, type Inquiry, isRecord } from '../../reply/inquiry';
import { mailDigest } from '../../reply/mail-digest';
import type { Offer } from '../../reply/offer';
import { check } from '../../reply/pipeline';
import { reason, REASONS } from '../../reply/reasons';
import type { Reviewer } from '../../reply/review';
import { forPerson } from '../../reply/routing';
import { type Verdict, withoutReply } from '../../reply/verdict';
import { shortenRecords } from '../../store/records';
import type { Run } from '../run';
import { cardFor } from './card';
import { type Decided, type DraftFields, itemOf } from './decided';
import { metered, noUsage } from './meter';
import { type InquiryRequest, type OpenInquiry, openInquiry } from './open-inquiry';
import { type PlanResult, tagOf } from './plan';
import { type ApprovalSettings, record, type Recorded, rulesOf } from './record';
import { type Resumption, resumptionOf, standing } from './resumption';

export interface DecideRequest extends InquiryRequest {
	/** The item's JSON, in which the plan or draft is looked for unless `given` is set. */
	item: object;
	given?: unknown;
	/** Draft Reply's own output, where there is one. */
	planned?: PlanResult;
}

export interface DecideSettings extends ApprovalSettings {
	gate: GateSettings;
	approveRepair?: boolean;
	/** It also writes the second try, after a wording has failed. */
	reviewer?: Reviewer;
}

/** One result for each output that the item leaves by: a partial answer has two, and so has mail that is acknowledged. */
export async function decide(
	run: Run,
	request: DecideRequest,
	settings: DecideSettings,
): Promise<Decided[]> {
	const { item, given, planned, facts } = request;
	const found = given === undefined ? findSubmission(item) : readSubmission(given);
	const submission: Submission = planned?.failure ? { violation: reason(planned.failure) } : found;
	const isWorded = settings.reviewer && 'plan' in submission && submission.plan.reply;
	const drafting = planned?.settings ?? { wording: isWorded ? 'natural' : 'quoted' };
	const opened = await openInquiry(run, request, { ...settings.gate, ...drafting });
	const { inquiry } = opened;
	assertOwnPlan(submission, inquiry);
	// The rows must not outlast the approval.
	const recordsId = 'recordsId' in facts && facts.recordsId;
	if (recordsId) {
		await run.store.transaction(run.actor, (tx) =>
			shortenRecords(tx, run.actor.workflow, recordsId, settings.validFor),
		);
	}

	const resumption = await resumptionOf(run.store, opened);
	const { needsDraft, lost, persons } = resumption;
	if (!needsDraft && !lost) return await resume(run, opened, resumption, settings);
	if (needsDraft && planned && !planned.route && !planned.prompt && !inquiry.settled) {
		throw new Problem(
			'changedMeanwhile',
			'A reply that had waited was still good when Draft Reply ran, and is not now. The mail comes again by itself, and is drafted anew.',
		);
	}

	const usage = noUsage();
	const reviewer = settings.reviewer && metered(settings.reviewer, usage);
	const models = { reviewer, drafter: reviewer as Model | undefined };
	const checked = lost
		? verdictOnLost(lost, inquiry)
		: await check(submission, inquiry, models, offerOf(inquiry, planned));
	const isDraft = !lost && !planned && !('plan' in submission);
	const repaired =
		isDraft && settings.approveRepair === true && !checked.assurance && !!checked.reply;
	const verdict = withPromises(
		repaired ? { ...checked, route: 'answer', reasons: [], assurance: 'quoted' } : checked,
		opened,
	);
	const draft = isDraft ? draftOn(item) : undefined;
	const recorded = await record(run, opened, { verdict, draft, repaired, usage }, settings);

	const results = await resultsOf(run, opened, verdict, recorded);
	if (persons)
		return [
			...results.filter(({ gate }) => gate.verdict === 'approved'),
			itemOf(persons, 'approved'),
		];
	return isDraft ? results.map((it) => asDraftItem(it, checked, repaired)) : results;
}

function assertOwnPlan(submission: Submission, { mail }: Inquiry): void {
	const tag = 'plan' in submission && submission.plan.mail;
	if (!tag || tag === tagOf(mailDigest(mail))) return;
	throw new Problem(
		'otherMail',
		"The model's plan names another mail than the one that it is paired with, so a customer would get someone else's answer. Unpin the model's node and run again.",
	);
}

function offerOf({ sheet }: Inquiry, planned?: PlanResult): Offer | undefined {
	if (!planned?.offered) return undefined;
	const ids = new Set(planned.offered);
	return { facts: sheet.facts.filter(({ id }) => ids.has(id)), isWhole: false };
}

/** What it would have said is suggested to the person, unless that is out of date. */
function verdictOnLost(lost: Decision, inquiry: Inquiry): Verdict {
	const open = lost.text?.held?.open ?? [];
	const why = reason(lost.route === 'partial' ? 'partNotSent' : 'stillWaiting');
	const reasons = [why, ...open.map((ask) => reason('notCovered', ask))];
	const cited = standing(lost, inquiry);
	const suggested = cited && { cited, reply: lost.text?.approved ?? null };
	return { ...withoutReply(forPerson(...reasons)), ...suggested, open };
}

/** A new draft cannot take back what a customer or a person was told. */
function withPromises(verdict: Verdict, { live, inquiry }: OpenInquiry): Verdict {
	const { route, reasons } = verdict;
	if (!live) return verdict;
	if (route === 'none' && live.waiting_since !== null && !inquiry.settled)
		return { ...verdict, ...forPerson(reason('stillWaiting')) };
	// A second partial answer would only say again that a person follows.
	if (route === 'partial' && inquiry.earlierReply)
		return { ...verdict, ...forPerson(...reasons), assurance: null };
	// The rest is a person's, unless they ask for it to be answered.
	if (route === 'answer' && inquiry.earlierReply && !live.replayed)
		return { ...verdict, ...forPerson(reason('stillWaiting')), assurance: null };
	return route === 'answer' && hasPersonsReply(live) ? { ...verdict, route: 'partial' } : verdict;
}

async function resultsOf(
	run: Run,
	opened: OpenInquiry,
	verdict: Verdict,
	{ id, text, acknowledgement, expiresAt }: Recorded,
): Promise<Decided[]> {
	const { route, assurance, reasons, open, cited, faults } = verdict;
	const result = {
		route,
		reason: reasons.map(({ message }) => message).join('\n') || null,
		reply: text.reply.body || null,
	};
	const gate = {
		assurance,
		...(faults.length && { fallback: REASONS[faults[0].rule], violations: faults }),
		rules: rulesOf(verdict),
		open,
		cited: cited.filter((it) => !isRecord(it)).map((it) => it.id),
	};
	const { to, subject } = text.reply;
	const approval = {
		verdict: 'approved',
		...gate,
		...(id && { approvalId: id, to, subject, expiresAt: new Date(expiresAt).toISOString() }),
	} as const;

	const results: Decided[] = assurance ? [{ ...result, gate: approval }] : [];
	if (acknowledgement) {
		const own = { assurance: 'quoted' as const, cited: [], approvalId: acknowledgement.id };
		results.push({ ...result, reply: acknowledgement.reply.body, gate: { ...approval, ...own } });
	}
	if (route === 'answer') return results;
	const card = text.held && (await cardFor(run, opened, text));
	return [
		...results,
		{
			...result,
			gate: { verdict: 'held', ...gate, ...(id && { holdId: id }) },
			...(card && { card }),
		},
	];
}

function asDraftItem(
	{ reply: body, ...result }: Decided,
	checked: Verdict,
	repaired: boolean,
): Decided {
	const { fallback, ...gate } = result.gate;
	const isApproved = gate.verdict === 'approved';
	const own: DraftFields = {
		violations: checked.reasons,
		reply: isApproved && result.route !== 'person' ? checked.reply : null,
		repairedReply: checked.assurance ? null : checked.reply,
		repaired,
		...(gate.approvalId && body && { body }),
	};
	return { ...result, gate: { ...gate, rules: rulesOf(checked), ...own } };
}

/** Puts out again what was decided before. */
async function resume(
	run: Run,
	opened: OpenInquiry,
	{ waited, persons, handOff }: Resumption,
	{ validFor }: ApprovalSettings,
): Promise<Decided[]> {
	const { store, actor } = run;
	await store.transaction(actor, async (tx) => {
		if (handOff) await extendDecision(tx, handOff.id, tx.now + validFor);
		tx.audit({
			event: 'gate',
			outcome: 'resumed',
			about: opened.live ? aboutMessage(opened.live) : undefined,
		});
	});
	const thanksId = handOff?.text?.acknowledgementId;
	const thanks = thanksId ? await findDecision(store, thanksId) : null;
	const approvals = [waited, persons, thanks].flatMap((it) =>
		it?.text ? itemOf(it, 'approved') : [],
	);
	if (!handOff?.text) return approvals;
	return [
		...approvals,
		{ ...itemOf(handOff, 'held'), card: await cardFor(run, opened, handOff.text) },
	];
}
