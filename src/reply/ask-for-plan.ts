import { fenced } from '../model/fence';
import { ModelRefusal } from '../model/model';
import type { Inquiry } from './inquiry';
import { type Drafter, type Offer, resolveCitation } from './offer';
import { type Plan, readPlan } from './plan';
import { planPrompt } from './prompt';
import { type Reason, reason, REASONS, type Rule } from './reasons';

export type Planned = { plan: Plan } | { violation: Reason };

const UNREADABLE =
	'Your last answer could not be read. Give only the JSON object, with "asks" and "route", each key once, and only ids from the lists above.';

async function ask(
	model: Drafter,
	inquiry: Inquiry,
	offer: Offer,
	ending = '',
): Promise<Plan | null> {
	const { prompt, stable } = planPrompt(inquiry, offer);
	const facts = [...offer.facts, ...inquiry.records];
	return readPlan(
		await model({ prompt: ending ? `${prompt}\n\n${ending}` : prompt, stable, facts }),
	);
}

/** One call, and one more if the answer is no plan. Only an outage throws. */
export async function askForPlan(model: Drafter, inquiry: Inquiry, offer: Offer): Promise<Planned> {
	try {
		const first = await ask(model, inquiry, offer);
		const isOffered = (citation: string): boolean => !!resolveCitation(inquiry, offer, citation);
		const isSound = first?.asks.every(({ facts }) => facts.every(isOffered));
		const plan = isSound ? first : ((await ask(model, inquiry, offer, UNREADABLE)) ?? first);
		return plan ? { plan } : { violation: reason('unreadablePlan') };
	} catch (error) {
		if (!(error instanceof ModelRefusal)) throw error;
		return { violation: reason(error.code in REASONS ? (error.code as Rule) : 'modelRefused') };
	}
}

/** The second try after a failed check. Null if it gives nothing, for whatever cause. */
export function askAgain(
	model: Drafter,
	inquiry: Inquiry,
	offer: Offer,
	{ plan, faults }: { plan: Plan; faults: Reason[] },
): Promise<Plan | null> {
	const findings = faults.map(({ message }) => `- ${message}`).join('\n');
	const ending = `## Second try\nYour first answer did not pass the checks.\n${fenced('first', `${JSON.stringify(plan)}\n\n${findings}`)}\n\nGive the whole JSON object again, with those faults mended. Leave out what the facts do not support.`;
	return ask(model, inquiry, offer, ending).catch(() => null);
}
