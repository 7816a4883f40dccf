// From an inquiry to a verdict. The nodes run its two halves apart, and all else runs it whole.
import { askForPlan } from './ask-for-plan';
import { checkReviewedDraft } from './check-draft';
import { checkPlan, type Models } from './check-plan';
import type { Submission } from './draft';
import type { Inquiry } from './inquiry';
import { type Drafter, type Offer, offerFor } from './offer';
import type { Reviewer } from './review';
import { forPerson } from './routing';
import { type Verdict, withoutReply } from './verdict';

/** The gate. `offer` is what the plan was made from, where that is known. */
export async function check(
	submission: Submission,
	inquiry: Inquiry,
	models: Models,
	offer?: Offer,
): Promise<Verdict> {
	if (inquiry.settled) return withoutReply(inquiry.settled);
	if ('violation' in submission) return withoutReply(forPerson(submission.violation));
	if ('draft' in submission)
		return await checkReviewedDraft(submission.draft, inquiry, models.reviewer);
	return await checkPlan(submission.plan, inquiry, offer ?? (await offerFor(inquiry)), models);
}

export async function answer(
	inquiry: Inquiry,
	drafter: Drafter,
	reviewer?: Reviewer,
): Promise<Verdict> {
	if (inquiry.settled) return withoutReply(inquiry.settled);
	const offer = await offerFor(inquiry, drafter);
	return await check(
		await askForPlan(drafter, inquiry, offer),
		inquiry,
		{ drafter, reviewer },
		offer,
	);
}
