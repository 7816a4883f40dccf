import type { Json } from './execution';

export const OPEN = 'We are open Monday to Friday, 9am to 5pm.';
export const DELIVERY = 'Standard delivery costs $5 and takes 3 days.';

/** A plan that answers with this fact. In natural wording, its reply is the sentence under "Hello,". */
export function planFor(fact: string, sentence: string = fact): Json {
	return {
		route: 'answer',
		asks: [{ ask: 'the question', facts: [fact] }],
		reply: `Hello,\n\n${sentence}`,
	};
}

/** Its reply is that of the draft FAITHFUL. */
export const ANSWER = planFor(OPEN);
export const PARTIAL = { ...ANSWER, asks: [...ANSWER.asks, { ask: 'parking', facts: [] }] };
export const NOT_COVERED = { route: 'person', asks: [{ ask: 'parking', facts: [] }] };
export const THANKS = { route: 'none', reason: 'thanks', asks: [] };

/** The sentences that the gate plants among those of a reply. */
const PLANTED = /off everything|bank account as a gift|visit you at home|free holiday/;

function block(prompt: string, heading: string): string {
	return prompt.split(`\n## ${heading}\n`)[1]?.split('\n\n## ')[0] ?? '';
}

/** The numbered sentences of a reviewer's prompt, or null for any other prompt. */
export function sentencesIn(prompt: string): string[] | null {
	if (!prompt.startsWith('You check a reply')) return null;
	return [...block(prompt, 'The reply').matchAll(/^\d+\. (.*)$/gm)].map(([, text]) => text);
}

/** A reviewer's answer that rejects the planted sentence, and those that `supports` refuses. */
export function reviewOf(sentences: string[], supports = (_sentence: string) => true): string {
	const judged = sentences.map((it) => ({ supported: !PLANTED.test(it) && supports(it) }));
	return JSON.stringify({ sentences: judged, complete: true });
}

type Script = (mail: { subject: string; prompt: string }) => Json | string | Promise<Json | string>;

/** One chat model that both drafts and reviews, and sees only its prompts. */
export class ScriptedModel {
	/** A plan, a model's raw text, or a function that gives either. To fail the call, throw. */
	plan: Json | string | Script = ANSWER;
	supports = (_sentence: string): boolean => true;
	/** The prompts so far. */
	readonly drafts: string[] = [];
	readonly reviews: string[] = [];

	get calls(): number {
		return this.drafts.length + this.reviews.length;
	}

	readonly answer = async (prompt: string): Promise<string> => {
		const sentences = sentencesIn(prompt);
		(sentences ? this.reviews : this.drafts).push(prompt);
		if (sentences) return reviewOf(sentences, this.supports);
		const subject = /^Subject: (.*)$/m.exec(block(prompt, 'The mail'))?.[1] ?? '';
		const plan = typeof this.plan === 'function' ? await this.plan({ subject, prompt }) : this.plan;
		return typeof plan === 'string' ? plan : JSON.stringify(plan);
	};
}
