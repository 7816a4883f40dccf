import { type Offer, resolveCitation } from './offer';
import { contextOf, shownText } from './passages/passage';
import { type Plan, readPlan } from './plan';
import { type CustomerMail, planPrompt, type PromptSettings, retryPrompt } from './prompt';

export interface ModelRequest {
	prompt: string;
	/** All that the prompt offers. */
	facts: { id: string; text: string; context: string }[];
}

export type Model = (request: ModelRequest) => Promise<string>;

/** One call, and one more if the answer is no plan. What the model throws is passed on. */
export async function askForPlan(
	model: Model,
	offer: Offer,
	mail: CustomerMail,
	settings: PromptSettings,
): Promise<{ plan: Plan | null; calls: number }> {
	const prompt = planPrompt(offer, mail, settings);
	const facts = [...offer.facts, ...offer.records].map((passage) => ({
		id: passage.id,
		text: shownText(passage),
		context: contextOf(passage),
	}));
	const first = readPlan(await model({ prompt, facts }));
	const isKnown = (citation: string): boolean => resolveCitation(offer, citation).length > 0;
	if (first?.asks.every((ask) => ask.facts.every(isKnown))) return { plan: first, calls: 1 };
	const plan = readPlan(await model({ prompt: retryPrompt(prompt), facts })) ?? first;
	// Natural wording may cost two calls a mail, and the second was the reviewer's.
	return { plan: plan && { ...plan, reply: undefined }, calls: 2 };
}
