import type { Offer } from '../drafting/offer';
import type { Plan } from '../drafting/plan';
import type { Fallback, PlanReason } from '../drafting/reasons';
import type { Assurance } from '../drafting/route';
import { type AnsweredMail, type QuotedReply, type QuotedSettings, quoteReply } from './quoted';
import { reviewWording } from './reviewed';
import type { Reviewer } from './reviewer';

export interface PlanSettings extends QuotedSettings {
	/** With one, the plan's own wording goes if it passes. */
	reviewer?: Reviewer;
	/** Milliseconds. */
	reviewTime?: number;
}

export interface CheckedPlan extends QuotedReply {
	/** Null unless the reply may be sent. */
	assurance: Exclude<Assurance, 'person'> | null;
	/** Why natural wording was asked for and is not used. */
	fallback?: Fallback;
}

/** The route is settled before any reviewer is asked, so a reviewer can only choose the words. */
export async function checkPlan(
	plan: Plan | PlanReason,
	offer: Offer,
	mail: AnsweredMail,
	settings: PlanSettings,
): Promise<CheckedPlan> {
	const quoted = quoteReply(plan, offer, mail, settings);
	if (quoted.route !== 'answer' && quoted.route !== 'partial')
		return { ...quoted, assurance: null };
	if (!settings.reviewer || typeof plan === 'string') return { ...quoted, assurance: 'quoted' };
	const wording = await reviewWording(plan, quoted, mail, settings.reviewer, settings.reviewTime);
	return { ...quoted, ...wording, assurance: 'reply' in wording ? 'reviewed' : 'quoted' };
}
